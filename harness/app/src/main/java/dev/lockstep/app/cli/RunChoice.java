package dev.lockstep.app.cli;

import dev.lockstep.app.query.RunList;
import dev.lockstep.app.query.RunReference;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that choose stored runs. */
final class RunChoice {
    @Option(
            names = "--experiment",
            paramLabel = "EXPERIMENT",
            description = "The runs of an experiment or sweep: its id, 'latest', or a name for the latest so named.")
    List<String> experimentNames = new ArrayList<>();

    @Option(names = "--where", paramLabel = "FILTER", description = "Only runs that match, such as 'loss < 0.1'.")
    List<String> filters = new ArrayList<>();

    List<Experiment> experiments(Store store) {
        return experimentNames.stream().map(store::experiment).distinct().toList();
    }

    /** The named runs and those of the named experiments, or all if none is named; then the filters. */
    RunList runs(Store store, List<String> runNames) {
        List<Run> runs = runNames.isEmpty() && experimentNames.isEmpty() ? store.runs() : named(store, runNames);
        return RunList.of(store, runs).where(filters);
    }

    private List<Run> named(Store store, List<String> runNames) {
        Map<String, Run> byId = new LinkedHashMap<>();
        Stream.concat(
                        runNames.stream().map(name -> RunReference.resolve(store, name)),
                        experiments(store).stream().flatMap(experiment -> store.runs(experiment.id()).stream()))
                .forEach(run -> byId.put(run.id(), run));
        return List.copyOf(byId.values());
    }
}
