package dev.lockstep.app.sweep;

import dev.lockstep.app.sweep.search.Search;
import java.util.List;

/** The field of a search that goes as far as the trials in hand take it, and changes nothing in the store. */
class StoredTrials implements Search.Field {
    private final Configurations configurations;

    StoredTrials(Configurations configurations) {
        this.configurations = configurations;
    }

    @Override
    public boolean isNew(double[] point) {
        return configurations.isNew(point);
    }

    @Override
    public void add(double[] point) {
        configurations.add(point);
    }

    @Override
    public boolean train(List<Integer> indices, int epochs) {
        return configurations.at(indices).stream().noneMatch(configuration -> configuration.needs(epochs));
    }

    @Override
    public double cost(int index, int epochs) {
        return configurations.all().get(index).cost(epochs);
    }

    @Override
    public void prune(int index) {
        configurations.all().get(index).pruned = true;
    }
}
