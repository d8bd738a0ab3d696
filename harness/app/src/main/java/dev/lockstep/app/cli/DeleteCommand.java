package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.export.RunListLayout;
import dev.lockstep.app.query.RunList;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.terminal.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "delete", description = "Remove runs or whole experiments from the store.")
final class DeleteCommand implements Callable<Integer> {
    private static final int PREVIEW_ROWS = 20;

    @Parameters(paramLabel = "RUN", description = "An id or its start, 'latest' or 'best'.")
    List<String> references = new ArrayList<>();

    @Mixin
    final RunChoice choice = new RunChoice();

    @Option(names = "--yes", description = "Delete what --where matches. Without it, the runs are only listed.")
    boolean confirmed;

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws IOException {
        if (references.isEmpty() && choice.experimentNames.isEmpty() && choice.filters.isEmpty()) {
            throw new BadInput("Name what to delete: runs, --experiment EXPERIMENT or --where FILTER.");
        }
        try (Lockstep lockstep = common.lockstep()) {
            Store store = lockstep.store();
            choice.experimentNames.forEach(name -> refuseSharedName(store, name));
            // Resolved once, so that 'latest' cannot mean two experiments.
            List<Experiment> experiments = choice.experiments(store);
            choice.experimentNames = experiments.stream().map(Experiment::id).toList();
            RunList runs = choice.runs(store, references);
            boolean filtered = !choice.filters.isEmpty();
            if (filtered && !confirmed && !runs.listed().isEmpty()) {
                RunList first = runs.first(PREVIEW_ROWS);
                Terminal.message(RunListLayout.text(first.listed(), RunListLayout.usualColumns(first)));
                throw new BadInput("Nothing was deleted. Add --yes to delete the "
                        + Names.count(runs.listed().size(), "matching run") + ".");
            }
            List<Experiment> whole = filtered ? List.of() : experiments;
            List<Experiment> before = store.experiments();
            List<Run> deleted = store.delete(runs.runs(), whole);
            Set<String> left = store.experiments().stream().map(Experiment::id).collect(Collectors.toSet());
            List<Experiment> gone = before.stream()
                    .filter(experiment -> !left.contains(experiment.id()))
                    .toList();
            Reports.remove(store, gone, common.reports);
            tell(deleted, gone);
        }
        return ExitStatus.SUCCESS;
    }

    private static void refuseSharedName(Store store, String name) {
        List<Experiment> named = store.experiments().stream()
                .filter(experiment -> experiment.name().equals(name))
                .toList();
        if (named.size() > 1) {
            Terminal.message(RunListLayout.text(named.subList(Math.max(0, named.size() - PREVIEW_ROWS), named.size())));
            throw new BadInput("Nothing was deleted: " + named.size() + " experiments are named " + Names.quote(name)
                    + ". Give --experiment an id.");
        }
    }

    private void tell(List<Run> runs, List<Experiment> experiments) {
        if (common.json) {
            Terminal.printJson(Map.of(
                    "deleted_runs", runs.stream().map(Run::id).toList(),
                    "deleted_experiments",
                            experiments.stream().map(Experiment::id).toList()));
        } else {
            Terminal.print(
                    "Deleted " + (experiments.isEmpty() ? "" : Names.count(experiments.size(), "experiment") + " and ")
                            + Names.count(runs.size(), "run") + ".");
        }
    }
}
