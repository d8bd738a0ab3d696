package dev.lockstep.app.cli;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.report.Reports;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Outputs;
import dev.lockstep.app.sweep.DryRun;
import dev.lockstep.app.sweep.Leaderboard;
import dev.lockstep.app.sweep.Sweep;
import dev.lockstep.app.sweep.SweepOptions;
import dev.lockstep.app.sweep.SweepPlans;
import dev.lockstep.app.sweep.SweepResult;
import dev.lockstep.app.sweep.SweepResult.Ending;
import dev.lockstep.app.sweep.SweepSummary;
import dev.lockstep.app.terminal.StatusLine;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "sweep",
        description = "Search the settings under the spec's sweep key; run again, it goes on from what is stored.",
        footer = "%nIn a sweep --threads defaults to 1, and the cores go to separate trials.")
final class SweepCommand implements Callable<Integer> {
    private static final int MOST_JOBS = 4096;

    @Mixin
    final SpecArguments spec = new SpecArguments();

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

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        if (jobs != null && (jobs < 1 || jobs > MOST_JOBS)) {
            throw new BadInput("--jobs takes a number from 1 to " + MOST_JOBS + ", not " + jobs + ".");
        }
        SweepOptions options = new SweepOptions(
                jobs == null ? 0 : jobs,
                common.threadsOr(1),
                sparkMaster,
                budget == null ? null : SweepOptions.parseBudget(budget));
        Plan plan = SweepPlans.load(spec.source(), options, new TerminalWatcher());
        if (dryRun) {
            DryRun listing = DryRun.of(plan, common.store);
            if (common.json) {
                Terminal.printJson(listing);
            } else {
                Terminal.print(listing.text());
            }
            return ExitStatus.SUCCESS;
        }
        Outputs outputs = common.checkReports(List.of(spec.source().file()));
        try (Store store = Store.open(common.store)) {
            // A sweep goes on under its name, and then writes its best spec again.
            store.experiments().stream()
                    .filter(earlier -> earlier.kind() == Experiment.Kind.SWEEP
                            && earlier.name().equals(plan.spec().name()))
                    .forEach(earlier -> outputs.file(bestSpecFile(earlier), SweepResult.BEST_SPEC));
            Duration showEvery = Duration.ofMillis(StatusLine.isLive() ? 200 : 2000);
            Sweep sweep = new Sweep(plan, options, store, new TerminalWatcher(), showEvery);
            return CleanStop.during(sweep::stop, () -> show(store, sweep.run()));
        }
    }

    private Path bestSpecFile(Experiment sweep) {
        return common.reports
                .resolve(Reports.fileName(sweep).replaceAll("\\.html$", "-best.yaml"))
                .toAbsolutePath();
    }

    private int show(Store store, SweepResult result) {
        Leaderboard board = result.board();
        Terminal.message("Trained " + Figures.count(result.trained()) + " of "
                + Figures.count(board.runs().size(), "run") + "."
                + switch (result.ending()) {
                    case COMPLETE -> "";
                    case OUT_OF_TIME -> " The budget is spent; the same command goes on from here.";
                    case INTERRUPTED -> " The sweep was stopped; the same command goes on from here.";
                });
        if (!common.json) {
            Terminal.print(SweepSummary.text(board));
        }
        Path report = Reports.write(store, store.experiment(result.experimentId()), common.reports)
                .toAbsolutePath();
        Optional<Path> winner = result.writeWinner(bestSpecFile(store.experiment(result.experimentId())));
        if (common.json) {
            Map<String, Object> json = new LinkedHashMap<>();
            json.put("experiment", result.experimentId());
            json.put("ending", result.ending());
            json.put("trained", result.trained());
            json.put("ranking", SweepSummary.ranking(board));
            json.put("failed_checks", board.sweep().failedChecks());
            board.bestRun().map(Run::id).ifPresent(id -> json.put("best_run", id));
            winner.ifPresent(file -> json.put("best_spec", file.toString()));
            json.put("runs", RunsJson.of(store, board.runs()));
            json.put("report", report.toString());
            Terminal.printJson(json);
        } else {
            Terminal.print("");
            winner.ifPresent(file -> Terminal.print("Best spec: " + file));
            Terminal.print("Report: " + report);
        }
        boolean failed = result.ending() == Ending.INTERRUPTED || board.hasFailures();
        return failed ? ExitStatus.FAILED : ExitStatus.SUCCESS;
    }
}
