package dev.lockstep.app.cli;

import dev.lockstep.app.query.RunReference;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "report", description = "Write reports from the store, or compare chosen runs.")
final class ReportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "RUN",
            description = "Runs to compare: an id or its start, latest, best, or an experiment's name or id for all of"
                    + " its runs. One experiment alone gets its own page; with no RUN, every experiment does.")
    List<String> references = new ArrayList<>();

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        try (Store store = Store.openExisting(common.store).onLongWait(Terminal::message)) {
            common.checkReports();
            String report = write(store).toAbsolutePath().normalize().toString();
            if (common.json) {
                Terminal.printJson(Map.of("report", report));
            } else {
                Terminal.print(report);
            }
        }
        return ExitStatus.SUCCESS;
    }

    private Path write(Store store) {
        if (references.isEmpty()) {
            return Reports.writeAll(store, common.reports);
        }
        if (references.size() == 1
                && RunReference.find(store, references.get(0)).isEmpty()) {
            return Reports.write(store, experiment(store, references.get(0)), common.reports);
        }
        Map<String, Run> chosen = new LinkedHashMap<>();
        for (String reference : references) {
            List<Run> runs = RunReference.find(store, reference)
                    .map(List::of)
                    .orElseGet(() -> store.runs(experiment(store, reference).id()));
            if (runs.isEmpty()) {
                throw new BadInput("The experiment " + Names.quote(reference)
                        + " has no runs to compare. Name it alone to get its page.");
            }
            runs.forEach(run -> chosen.putIfAbsent(run.id(), run));
        }
        return Reports.compare(store, List.copyOf(chosen.values()), common.reports);
    }

    private static Experiment experiment(Store store, String reference) {
        return store.findExperiment(reference)
                .orElseThrow(() -> new BadInput(
                        "The store has no run or experiment " + Names.quote(reference) + ". See 'lockstep runs'."));
    }
}
