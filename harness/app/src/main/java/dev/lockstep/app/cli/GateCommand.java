package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.gate.Gate;
import dev.lockstep.app.gate.GateJunit;
import dev.lockstep.app.gate.GateLayout;
import dev.lockstep.app.gate.GateMarkdown;
import dev.lockstep.app.gate.GateOptions;
import dev.lockstep.app.gate.GateResult;
import dev.lockstep.app.gate.Question;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Outputs;
import dev.lockstep.app.terminal.Terminal;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "gate",
        description = "Train again and give the CI verdict against a baseline.",
        footer = {
            "",
            "The questions are correctness, accuracy, convergence and speed. A change fails when it is both",
            "significant and as large as its threshold. These are the defaults of the spec's gate key:",
            "",
            "  gate:",
            "    accuracy_drop: 0.015      # 1.5 points of test accuracy",
            "    convergence_delay: 0.25   # 25%% more epochs to the baseline's target",
            "    slowdown: 0.10            # 10%% more time for each training row",
            "    implementations: {}       # such as {dl4j: {slowdown: 0.25}}",
            "",
            "Training uses the baseline's threads unless --threads says otherwise.",
            "Exit status: 0 passed, 1 failed, 2 bad input, 3 inconclusive."
        })
final class GateCommand extends ExperimentCommand {
    enum OnInconclusive {
        INCONCLUSIVE(ExitStatus.INCONCLUSIVE),
        PASS(ExitStatus.SUCCESS),
        FAIL(ExitStatus.FAILED);

        private final int status;

        OnInconclusive(int status) {
            this.status = status;
        }
    }

    @Option(names = "--baseline", paramLabel = "FILE", description = "What lockstep baseline wrote.")
    private @Nullable Path baseline;

    @Option(
            names = "--against",
            paramLabel = "OLD",
            description = "An old build of a plug-in, timed in turn with the new one. Without --baseline, it is"
                    + " also what accuracy and convergence are compared with.")
    private @Nullable Path against;

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write JUnit XML.")
    private @Nullable Path junit;

    @Option(
            names = "--markdown",
            paramLabel = "FILE",
            description = "Also write Markdown, after any text that is not a gate's.")
    private @Nullable Path markdown;

    @Option(
            names = "--require",
            paramLabel = "QUESTION",
            split = ",",
            description = "Fail if this cannot be judged, as speed on another kind of CPU.")
    private Set<Question> required = EnumSet.noneOf(Question.class);

    @Option(
            names = "--report-only",
            paramLabel = "QUESTION",
            split = ",",
            description = "Show this answer and leave it out of the verdict.")
    private Set<Question> reportOnly = EnumSet.noneOf(Question.class);

    @Option(names = "--skip-speed", description = "Time nothing.")
    private boolean skipSpeed;

    @Option(
            names = "--budget",
            paramLabel = "SECONDS",
            description = "After this long, sample no more than a first answer needs (default: ${DEFAULT-VALUE}).")
    private int budget = GateOptions.DEFAULT_BUDGET_SECONDS;

    @Option(
            names = "--on-inconclusive",
            paramLabel = "pass|fail",
            description = "Exit with 0 or 1 where the answer stays unclear, not with 3.")
    private OnInconclusive onInconclusive = OnInconclusive.INCONCLUSIVE;

    @Override
    int execute(Lockstep lockstep, SpecSource spec) throws IOException {
        int threads = common.threadsOr(0);
        GateOptions options = new GateOptions(
                baseline,
                against,
                threads == 0 ? null : threads,
                required,
                reportOnly,
                skipSpeed,
                Duration.ofSeconds(budget));
        clearOutputs(spec);
        Gate.Gated gated = lockstep.gate(spec, options);
        GateResult result = gated.result();
        write(junit, GateJunit.of(result, onInconclusive == OnInconclusive.PASS));
        write(markdown, GateMarkdown.section(result));
        if (common.json) {
            result.warnings().forEach(Terminal::message);
        }
        show(lockstep, gated.experimentId(), () -> GateLayout.text(result), () -> keysOf(result));
        return switch (result.verdict()) {
            case FAIL -> ExitStatus.FAILED;
            case INCONCLUSIVE -> onInconclusive.status;
            case PASS, NOT_JUDGED -> ExitStatus.SUCCESS;
        };
    }

    /** An earlier verdict must not outlive a gate that ends without one, so it goes before the spec is read. */
    private void clearOutputs(SpecSource spec) throws IOException {
        List<Path> inputs = new ArrayList<>(List.of(spec.file()));
        Stream.of(baseline, against).filter(Objects::nonNull).forEach(inputs::add);
        try {
            inputs.addAll(spec.inputs());
        } catch (BadInput _) {
            // The gate reports a mistake in the spec, once the earlier verdict is gone.
        }
        Outputs outputs = common.outputs(inputs);
        if (junit != null) {
            outputs.fileInPlace(junit, GateJunit.KIND);
            if (Files.isRegularFile(junit)) {
                Files.writeString(junit, "");
            }
        }
        if (markdown != null) {
            outputs.fileInPlace(markdown, GateMarkdown.KIND);
            if (Files.isRegularFile(markdown)) {
                GateMarkdown.removeSections(markdown);
            }
        }
        Reports.check(outputs, common.reports);
    }

    /** In place, since a runner's summary file may be a link or a pipe, or hold another tool's text. */
    private static void write(@Nullable Path file, String text) throws IOException {
        if (file != null) {
            if (!Files.exists(file)) {
                AtomicFile.writeString(file, "");
            }
            boolean midLine = Files.isRegularFile(file)
                    && Files.size(file) > 0
                    && !Files.readString(file, StandardCharsets.ISO_8859_1).endsWith("\n");
            Files.writeString(file, midLine ? "\n" + text : text, StandardOpenOption.APPEND);
        }
    }
}
