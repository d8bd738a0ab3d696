package dev.lockstep.app.cli;

import dev.lockstep.app.analysis.ComparisonText;
import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.run.RunResult;
import dev.lockstep.app.run.SavedWeights;
import dev.lockstep.app.support.Outputs;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description =
                "Train a spec on each implementation and seed, store the runs, compare them and write the report.")
final class RunCommand implements Callable<Integer> {
    @Mixin
    final SpecArguments spec = new SpecArguments();

    @Option(names = "--save-weights", paramLabel = "DIR", description = "Also write each run's weights as safetensors.")
    private @Nullable Path weightsFolder;

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        Outputs outputs = common.checkReports();
        if (weightsFolder != null) {
            outputs.folder(weightsFolder);
        }
        try (Lockstep lockstep = common.lockstep()) {
            RunResult result = lockstep.run(spec.source());
            if (!common.json) {
                Terminal.print(ComparisonText.of(result.comparison()));
            }
            Map<String, Path> weights = weightsFolder == null
                    ? Map.of()
                    : SavedWeights.write(
                            lockstep.store(),
                            result.runs(),
                            result.plan().recipe().network(),
                            weightsFolder);
            Path report = lockstep.report(result.experiment(), common.reports);
            if (common.json) {
                Map<String, Object> json = new LinkedHashMap<>();
                json.put("experiment", result.experiment().id());
                json.put("runs", RunsJson.of(lockstep.store(), result.runs(), weights));
                json.put("comparison", result.comparison().summary());
                json.put("report", report.toAbsolutePath().toString());
                Terminal.printJson(json);
            } else {
                Terminal.print("");
                weights.values().forEach(file -> Terminal.print("Weights: " + file));
                Terminal.print("Report: " + report.toAbsolutePath());
            }
            return result.succeeded() ? ExitStatus.SUCCESS : ExitStatus.FAILED;
        }
    }
}
