package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.bench.BenchLayout;
import dev.lockstep.app.bench.BenchReport;
import dev.lockstep.app.bench.BenchSettings;
import dev.lockstep.app.run.SpecSource;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "bench", description = "Time a training step and inference with JMH, on the spec's shapes.")
final class BenchCommand extends ExperimentCommand {

    @Option(names = "--forks", paramLabel = "N", description = "Fresh JVMs for each operation (default: 2).")
    private int forks = 2;

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "Measured iterations in each fork, after as many for warming up (default: 4).")
    private int iterations = 4;

    @Option(names = "--seconds", paramLabel = "S", description = "The length of an iteration (default: 0.5).")
    private double seconds = 0.5;

    @Override
    int execute(Lockstep lockstep, SpecSource spec) {

        BenchSettings settings = new BenchSettings(forks, iterations, seconds);
        common.checkReports();
        BenchReport report = lockstep.bench(spec, settings);
        show(lockstep, report.id(), () -> BenchLayout.text(report), () -> keysOf(report));
        return report.failures().isEmpty() ? ExitStatus.SUCCESS : ExitStatus.FAILED;
    }
}
