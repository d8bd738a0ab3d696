package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.gate.BaselineFile;
import dev.lockstep.app.gate.Baselines;
import dev.lockstep.app.gate.GateLayout;
import dev.lockstep.app.gate.UnfitForBaseline;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "baseline",
        description = "Record what gate compares against, in a file to commit.",
        footer = {
            "",
            "One seed in the spec is where counting starts, and as many are trained as the thresholds need;",
            "a list is used as it is. Training uses one thread unless --threads says otherwise."
        })
final class BaselineCommand extends ExperimentCommand {

    @Option(names = "--out", required = true, paramLabel = "FILE", description = "The baseline to write or replace.")
    private Path out = Path.of("");

    @Option(names = "--skip-speed", description = "Record no timings.")
    private boolean skipSpeed;

    @Override
    int execute(Lockstep lockstep, SpecSource spec) {
        common.checkReports(spec.inputs()).file(out, BaselineFile.KIND);
        try {
            Baselines.Recorded recorded = lockstep.baseline(spec, out, !skipSpeed);
            show(
                    lockstep,
                    recorded.experimentId(),
                    () -> GateLayout.text(recorded.baseline()) + "\nBaseline: " + out,
                    () -> new TreeMap<>(Map.of("file", out.toString(), "baseline", recorded.baseline())));
            return ExitStatus.SUCCESS;
        } catch (UnfitForBaseline unfit) {
            Terminal.message(String.valueOf(unfit.getMessage()));
            return ExitStatus.FAILED;
        }
    }
}
