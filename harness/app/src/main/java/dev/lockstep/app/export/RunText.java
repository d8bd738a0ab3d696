package dev.lockstep.app.export;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.query.Fields;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunProgress;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.store.Trial;
import dev.lockstep.app.terminal.TextTable;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** All that is stored of one run, for the terminal. */
public final class RunText {
    private static final int EPOCHS_AT_EACH_END = 15;
    private static final int MOST_CLASSES = 12;

    private RunText() {}

    /** Enough to notice that {@code best} or {@code latest} is not the model that was meant. */
    public static String oneLine(Store store, Run run) {
        RunProgress progress = run.progress();
        String score = progress == null
                ? ""
                : ", test accuracy " + Figures.percent(progress.kept().test().accuracy());
        return "run " + run.id() + " (" + store.experiment(run.experimentId()).name() + score + ")";
    }

    /** Unless {@code everyEpoch} is set, a long run shows only its first, last and kept epochs. */
    public static String of(Store store, Listed listed, boolean everyEpoch) {
        Run run = listed.run();
        DataInfo data = store.dataInfo(run, DataInfo.class);
        List<String> parts = new ArrayList<>(List.of(facts(listed, data), settings(listed)));
        if (!data.notes().isEmpty()) {
            parts.add(String.join("\n", data.notes()));
        }
        if (run.epochCount() > 0) {
            parts.add(epochs(store.epochs(run), run.keptEpoch(), everyEpoch));
        }
        if (run.status() != Run.Status.DIVERGED && data.classes().size() <= MOST_CLASSES) {
            store.confusion(run)
                    .filter(counts -> counts.length > 0)
                    .ifPresent(counts -> parts.add(confusion(counts, data.classes())));
        }
        if (run.failure() != null) {
            parts.add(run.failure());
        }
        return String.join("\n\n", parts);
    }

    private static String facts(Listed listed, DataInfo data) {
        Run run = listed.run();
        Trial trial = run.trial();
        TextTable table = new TextTable("run", run.id());
        table.row(
                listed.experiment().kind().label().replace("run", "experiment"),
                listed.experiment().name() + " (" + run.experimentId() + ")"
                        + (trial == null ? "" : ", trial " + trial.number()));
        table.row("implementation", run.implementation() + ", seed " + run.seed());
        table.row("status", run.status().label() + ending(run));
        BriefCheck check = run.check();
        table.row(
                "check",
                check.verdict().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                        + (check.summary().isEmpty() ? "" : ": " + check.summary()));
        table.row("started", Fields.localTime(run.started()));
        DataShape shape = data.shape();
        table.row(
                "data",
                data.name() + ": " + Figures.count(shape.features(), "feature") + "; "
                        + Figures.count(shape.trainRows())
                        + " training, " + Figures.count(shape.validationRows()) + " validation and "
                        + Figures.count(shape.testRows()) + " test rows");
        table.row("data hash", run.dataHash());
        Provenance provenance = run.provenance();
        table.row("build hash", provenance.buildHash());
        if (provenance.gitCommit() != null) {
            table.row("commit", provenance.gitCommit() + (provenance.gitDirty() ? ", with uncommitted changes" : ""));
        }
        table.row("lockstep", provenance.lockstepVersion());
        Platform platform = run.platform();
        if (platform != null) {
            table.row(
                    "library", platform.library() + (platform.codePath().isEmpty() ? "" : "; " + platform.codePath()));
            table.row("platform", platform.jvm() + "; " + platform.os());
            table.row(
                    "processor",
                    platform.cpu() + "; " + Figures.count(platform.threads(), "thread") + " on "
                            + Figures.count(platform.cores(), "core")
                            + (run.sharedMachine() ? ", shared with other runs" : ""));
        }
        table.row("peak memory", Figures.megabytes((double) run.peakMemoryBytes()));
        return table.toString();
    }

    private static String ending(Run run) {
        if (run.ending() == Outcome.Ending.SEPARATED) {
            return ": a whole epoch needed no update";
        }
        return run.ending() == Outcome.Ending.OUT_OF_PATIENCE ? ": out of patience" : "";
    }

    private static String settings(Listed listed) {
        TextTable table = new TextTable("setting", "value");
        listed.settings().forEach((key, value) -> table.row(key, Listed.text(value)));
        return table.toString();
    }

    private static String epochs(List<Epoch> epochs, int keptEpoch, boolean every) {
        boolean validated = epochs.get(0).validation() != null;
        List<SplitMetric> measures = SplitMetric.ALL.stream()
                .filter(measure -> measure.metric() == Metric.LOSS || measure.metric() == Metric.ACCURACY)
                .filter(measure -> validated || measure.split() != DataSplit.VALIDATION)
                .toList();
        List<String> headings = new ArrayList<>(List.of(">epoch"));
        measures.forEach(measure -> headings.add(">" + measure.label()));
        headings.addAll(List.of(">training", ">evaluation", ""));
        TextTable table = new TextTable(headings);
        int leftOut = 0;
        for (Epoch epoch : epochs) {
            int number = epoch.number();
            boolean atAnEnd = number <= EPOCHS_AT_EACH_END || number > epochs.size() - EPOCHS_AT_EACH_END;
            if (!every && !atAnEnd && number != keptEpoch) {
                leftOut++;
                continue;
            }
            List<String> cells = new ArrayList<>(List.of(String.valueOf(number)));
            measures.forEach(measure -> cells.add(Unit.of(measure.metric()).format(measure.of(epoch))));
            cells.add(Figures.seconds(epoch.trainSeconds()));
            cells.add(Figures.seconds(epoch.evaluationSeconds()));
            cells.add(number == keptEpoch ? "kept" : "");
            table.row(cells);
        }
        return table + (leftOut == 0 ? "" : "\n--all-epochs shows the other " + Figures.count(leftOut, "epoch") + ".");
    }

    /** Columns are numbered, because class names as headings would make the table too wide. */
    private static String confusion(int[] counts, List<String> classes) {
        List<String> headings = new ArrayList<>(List.of("test rows, predicted as"));
        IntStream.range(0, classes.size()).forEach(predicted -> headings.add(">(" + (predicted + 1) + ")"));
        TextTable table = new TextTable(headings);
        for (int actual = 0; actual < classes.size(); actual++) {
            List<String> cells = new ArrayList<>(List.of("(" + (actual + 1) + ") " + classes.get(actual)));
            for (int predicted = 0; predicted < classes.size(); predicted++) {
                cells.add(String.valueOf(counts[actual * classes.size() + predicted]));
            }
            table.row(cells);
        }
        return table.toString();
    }
}
