package dev.lockstep.app.cli;

import dev.lockstep.app.gate.BaselineFile;
import dev.lockstep.app.gate.Baselines;
import dev.lockstep.app.gate.GateText;
import dev.lockstep.app.gate.UnfitForBaseline;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "baseline",
        description = "Record what gate compares against, in a file to commit.",
        footer = {
            "",
            "One seed in the spec is where counting starts, and as many are trained as the thresholds need;",
            "a list is used as it is. Training uses one thread unless --threads says otherwise."
        })
final class BaselineCommand implements Callable<Integer> {
    @Mixin
    final SpecArguments spec = new SpecArguments();

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The baseline to write or replace.")
    private Path out = Path.of("");

    @Option(names = "--skip-speed", description = "Record no timings.")
    private boolean skipSpeed;

    @Override
    public Integer call() {
        common.checkReports(spec.source().inputs()).file(out, BaselineFile.KIND);
        try (Store store = Store.open(common.store)) {
            Baselines.Recorded recorded = Baselines.record(
                    store, spec.plan(Purpose.RUN), common.threadsOr(1), !skipSpeed, new TerminalWatcher());
            BaselineFile.write(recorded.baseline(), out);
            recorded.warnings().forEach(Terminal::message);
            Path report = Reports.write(store, store.experiment(recorded.experimentId()), common.reports);
            if (common.json) {
                Terminal.printJson(Map.of(
                        "experiment",
                        recorded.experimentId(),
                        "file",
                        out.toString(),
                        "report",
                        report.toString(),
                        "baseline",
                        recorded.baseline()));
            } else {
                Terminal.print(GateText.of(recorded.baseline()) + "\nBaseline: " + out + "\nReport: " + report);
            }
            return ExitStatus.SUCCESS;
        } catch (UnfitForBaseline unfit) {
            Terminal.message(String.valueOf(unfit.getMessage()));
            return ExitStatus.FAILED;
        }
    }
}
