package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.report.ComparisonLayout;
import dev.lockstep.app.run.RunResult;
import dev.lockstep.app.run.SavedWeights;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.support.Outputs;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "run",
        description =
                "Train a spec on each implementation and seed, store the runs, compare them and write the report.")
final class RunCommand extends ExperimentCommand {

    @Option(names = "--save-weights", paramLabel = "DIR", description = "Also write each run's weights as safetensors.")
    private @Nullable Path weightsFolder;

    @Override
    int execute(Lockstep lockstep, SpecSource spec) {
        Outputs outputs = common.checkReports();
        if (weightsFolder != null) {
            outputs.folder(weightsFolder);
        }
        RunResult result = lockstep.run(spec);
        Map<String, Path> weights = weightsFolder == null
                ? Map.of()
                : SavedWeights.write(
                        lockstep.store(), result.runs(), result.plan().recipe().model(), weightsFolder);
        show(
                lockstep,
                result.experiment().id(),
                () -> ComparisonLayout.text(result.comparison()) + "\n"
                        + weights.values().stream()
                                .map(file -> "\nWeights: " + file)
                                .collect(Collectors.joining()),
                () -> new TreeMap<>(Map.of(
                        "runs",
                        RunsJson.of(lockstep.store(), result.runs(), weights),
                        "comparison",
                        result.comparison().summary())));
        return result.succeeded() ? ExitStatus.SUCCESS : ExitStatus.FAILED;
    }
}
