package dev.lockstep.app.cli;

import dev.lockstep.app.bench.Bench;
import dev.lockstep.app.bench.BenchReport;
import dev.lockstep.app.bench.BenchSettings;
import dev.lockstep.app.bench.BenchText;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "bench", description = "Time a training step and inference with JMH, on the spec's shapes.")
final class BenchCommand implements Callable<Integer> {
    @Mixin
    final SpecArguments spec = new SpecArguments();

    @Mixin
    final CommonOptions common = new CommonOptions();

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
    public Integer call() {
        int threads = common.threads();
        BenchSettings settings = new BenchSettings(forks, iterations, seconds);
        common.checkReports();
        Plan plan = spec.plan(Purpose.RUN);
        try (Store store = Store.open(common.store)) {
            BenchReport report = Bench.run(store, plan, threads, settings, new TerminalWatcher());
            Path page = Reports.write(store, store.experiment(report.id()), common.reports)
                    .toAbsolutePath();
            if (common.json) {
                Terminal.printJson(Json.MAPPER.<ObjectNode>valueToTree(report).put("report", page.toString()));
            } else {
                Terminal.print(BenchText.of(report) + "\nReport: " + page);
            }
            return report.failures().isEmpty() ? ExitStatus.SUCCESS : ExitStatus.FAILED;
        }
    }
}
