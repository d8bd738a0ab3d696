package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Outputs;
import dev.lockstep.app.sweep.DryRun;
import dev.lockstep.app.sweep.Leaderboard;
import dev.lockstep.app.sweep.SweepLayout;
import dev.lockstep.app.sweep.SweepOptions;
import dev.lockstep.app.sweep.SweepResult;
import dev.lockstep.app.sweep.SweepResult.Ending;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "sweep",
        description = "Search the settings under the spec's sweep key; run again, it goes on from what is stored.",
        footer = "%nIn a sweep --threads defaults to 1, and the cores go to separate trials.")
final class SweepCommand extends ExperimentCommand {
    private static final int MOST_JOBS = 4096;

    @Option(
            names = "--jobs",
            paramLabel = "N",
            description = "Trials at a time (default: what the cores and the memory hold).")
    private @Nullable Integer jobs;

    @Option(
            names = "--spark",
            paramLabel = "MASTER",
            description = "Run the trials as Apache Spark tasks, as in spark://host:7077.")
    private @Nullable String sparkMaster;

    @Option(
            names = "--budget",
            paramLabel = "TIME",
            description = "Start no more training after this long, as in 90s, 10m or 1.5h.")
    private @Nullable String budget;

    @Option(names = "--dry-run", description = "List the trials, and train nothing.")
    private boolean dryRun;

    @Override
    int execute(Lockstep lockstep, SpecSource spec) {
        if (jobs != null && (jobs < 1 || jobs > MOST_JOBS)) {
            throw new BadInput("--jobs takes a number from 1 to " + MOST_JOBS + ", not " + jobs + ".");
        }
        SweepOptions options = new SweepOptions(
                jobs == null ? 0 : jobs,
                common.threadsOr(1),
                sparkMaster,
                budget == null ? null : SweepOptions.parseBudget(budget));

        if (dryRun) {
            DryRun listing = lockstep.dryRun(spec, options);
            if (common.json) {
                Terminal.printJson(listing);
            } else {
                Terminal.print(listing.text());
            }
            return ExitStatus.SUCCESS;
        }
        Outputs outputs = common.checkReports(List.of(spec.file()));
        // A sweep goes on under its name, and then writes its best spec again.
        SweepResult result =
                lockstep.sweep(spec, options, earlier -> outputs.file(bestSpecFile(earlier), SweepResult.BEST_SPEC));
        show(lockstep, result);
        return result.ending() == Ending.INTERRUPTED || result.board().hasFailures()
                ? ExitStatus.FAILED
                : ExitStatus.SUCCESS;
    }

    private Path bestSpecFile(Experiment sweep) {
        return common.reports
                .resolve(Reports.fileName(sweep).replaceAll("\\.html$", "-best.yaml"))
                .toAbsolutePath();
    }

    private void show(Lockstep lockstep, SweepResult result) {
        Leaderboard board = result.board();
        Terminal.message("Trained " + Figures.count(result.trained()) + " of "
                + Figures.count(board.runs().size(), "run") + "."
                + switch (result.ending()) {
                    case COMPLETE -> "";
                    case OUT_OF_TIME -> " The budget is spent; the same command goes on from here.";
                    case INTERRUPTED -> " The sweep was stopped; the same command goes on from here.";
                });
        Optional<Path> winner = result.writeWinner(bestSpecFile(lockstep.store().experiment(result.experimentId())));
        show(
                lockstep,
                result.experimentId(),
                () -> SweepLayout.text(board) + "\n"
                        + winner.map(file -> "\nBest spec: " + file).orElse(""),
                () -> {
                    Map<String, Object> json = new LinkedHashMap<>();
                    json.put("ending", result.ending());
                    json.put("trained", result.trained());
                    json.put("ranking", SweepLayout.ranking(board));
                    json.put("failed_checks", board.sweep().failedChecks());
                    board.bestRun().map(Run::id).ifPresent(id -> json.put("best_run", id));
                    winner.ifPresent(file -> json.put("best_spec", file.toString()));
                    json.put("runs", RunsJson.of(lockstep.store(), board.runs()));
                    return json;
                });
    }
}
