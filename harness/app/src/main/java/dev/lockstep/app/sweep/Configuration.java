package dev.lockstep.app.sweep;

import dev.lockstep.app.spec.Spec;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** One point of the space, with a trial for each implementation and seed. */
final class Configuration {
    /** Counted from 1. */
    final int number;

    final List<JsonNode> values;
    final Spec spec;
    /** The work of one epoch, in proportion to that of the others. */
    final double weight;

    final List<TrialRun> trials = new ArrayList<>();
    boolean pruned;

    Configuration(int number, List<JsonNode> values, Spec spec, double weight) {
        this.number = number;
        this.values = values;
        this.spec = spec;
        this.weight = weight;
    }

    boolean needs(int lastEpoch) {
        return trials.stream().anyMatch(trial -> trial.needs(lastEpoch));
    }

    /** The mean over its trials, so one that diverged or failed makes it infinite. */
    double cost(int lastEpoch) {
        double sum = 0;
        for (TrialRun trial : trials) {
            sum += trial.cost(spec.metric(), lastEpoch);
        }
        return sum / trials.size();
    }

    StoredSweep.Entry entry() {
        return new StoredSweep.Entry(
                values, trials.stream().map(trial -> trial.key).toList(), pruned);
    }
}
