package dev.lockstep.app.sweep;

import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.spec.SweepSpec;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.sweep.search.Search;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import tools.jackson.databind.JsonNode;

/**
 * The trials that a sweep would run, as far as they can be known without training.
 *
 * @param undecided configurations that TPE will choose from results still to come
 */
public record DryRun(List<Planned> trials, List<Integer> rungs, int undecided) {
    /** A trial, which is missing unless the store has all that the sweep needs of it. */
    public record Planned(int trial, Map<String, JsonNode> values, String implementation, long seed, boolean missing) {}

    /** Reads the store if there is one, and makes none. */
    public static DryRun of(Plan plan, Path storeFolder) {
        if (!Store.exists(storeFolder)) {
            return of(new Configurations(plan, List.of()));
        }
        try (Store store = Store.open(storeFolder).onLongWait(Terminal::message)) {
            Configurations configurations = new Configurations(plan, List.of());
            store.experiments().stream()
                    .filter(experiment -> experiment.kind() == Experiment.Kind.SWEEP
                            && experiment.name().equals(plan.spec().name()))
                    .forEach(experiment -> configurations.resumeFrom(store, experiment.id()));
            return of(configurations);
        }
    }

    private static DryRun of(Configurations configurations) {
        boolean complete = new Search(
                        configurations.sampler(), configurations.halving(), new StoredTrials(configurations))
                .run(configurations.planned());
        StoredSweep sweep = configurations.toStored(complete);
        List<Planned> trials = new ArrayList<>();
        for (Configuration configuration : configurations.all()) {
            for (TrialRun trial : configuration.trials) {
                trials.add(new Planned(
                        configuration.number,
                        SweepLayout.byName(sweep.parameters(), configuration.values),
                        trial.implementation,
                        trial.seed,
                        !configuration.pruned && trial.needs(Integer.MAX_VALUE)));
            }
        }
        boolean adaptive = sweep.method() == SweepSpec.Method.TPE;
        return new DryRun(
                trials,
                sweep.rungs(),
                adaptive ? sweep.planned() - sweep.configurations().size() : 0);
    }

    public String text() {
        Table<Planned> table = new Table<>("trials", trials).column("Trial", planned -> Cell.whole(planned.trial()));
        for (String name : trials.getFirst().values().keySet()) {
            table.column(
                    name,
                    planned -> SweepLayout.setting(
                            Objects.requireNonNull(planned.values().get(name))));
        }
        table.text("Implementation", Planned::implementation)
                .column("Seed", planned -> Cell.whole(planned.seed()))
                .text("", planned -> planned.missing() ? "" : "stored");
        long missing = trials.stream().filter(Planned::missing).count();
        StringBuilder text = new StringBuilder(Figures.count((double) missing, "run") + " to train, "
                + Figures.count((double) trials.size() - missing) + " stored.");
        if (undecided > 0) {
            text.append(" TPE chooses " + Figures.count(undecided, "more configuration") + " from their results.");
        }
        if (rungs.size() > 1) {
            List<String> cuts = rungs.subList(0, rungs.size() - 1).stream()
                    .map(epoch -> "epoch " + epoch)
                    .toList();
            text.append(" Halving keeps the best third after " + Figures.list(cuts) + ".");
        }
        return PlainText.of(table, new Block.Paragraph(text.toString()));
    }
}
