package dev.lockstep.app.export;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.query.Fields;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunProgress;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.store.Trial;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Scores;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** All that is stored of one run, for the terminal. */
public final class RunLayout {
    private static final int EPOCHS_AT_EACH_END = 15;
    private static final int MOST_CLASSES = 12;

    private RunLayout() {}

    /** This line says enough for a user to notice that {@code best} or {@code latest} is not the model that was meant. */
    public static String oneLine(Store store, Run run) {
        RunProgress progress = run.progress();
        String score = progress == null
                ? ""
                : ", test accuracy " + Figures.percent(progress.kept().test().accuracy());
        return "run " + run.id() + " (" + store.experiment(run.experimentId()).name() + score + ")";
    }

    /** Unless {@code everyEpoch} is set, a long run shows only its first, last and kept epochs. */
    public static String text(Store store, Listed listed, boolean everyEpoch) {
        Run run = listed.run();
        DataInfo data = store.dataInfo(run, DataInfo.class);
        List<Block> parts =
                new ArrayList<>(List.of(facts(listed, data), settings(listed), new Block.Items("", data.notes())));
        if (run.epochCount() > 0) {
            parts.add(epochs(store.epochs(run), run.keptEpoch(), everyEpoch));
            parts.add(keptScores(Objects.requireNonNull(run.progress()).kept()));
        }
        if (run.status() != Run.Status.DIVERGED && data.classes().size() <= MOST_CLASSES) {
            store.confusion(run)
                    .filter(counts -> counts.length > 0)
                    .ifPresent(counts -> parts.add(confusion(counts, data.classes())));
        }
        if (run.failure() != null) {
            parts.add(new Block.Paragraph(run.failure(), Tone.BAD));
        }
        return PlainText.of(parts);
    }

    private static Block facts(Listed listed, DataInfo data) {
        Run run = listed.run();
        Trial trial = run.trial();
        Block.Facts facts = new Block.Facts("");
        facts.add(
                listed.experiment().kind().label().replace("run", "experiment"),
                listed.experiment().name() + " (" + run.experimentId() + ")"
                        + (trial == null ? "" : ", trial " + trial.number()));
        facts.add("implementation", run.implementation() + ", seed " + run.seed());
        facts.add("status", run.status().label() + ending(run));
        BriefCheck check = run.check();
        facts.add("check", Figures.words(check.verdict()) + (check.summary().isEmpty() ? "" : ": " + check.summary()));
        facts.add("started", Fields.localTime(run.started()));
        DataShape shape = data.shape();
        facts.add(
                "data",
                data.name() + ": " + Figures.count(shape.features(), "feature") + "; "
                        + Figures.count(shape.trainRows())
                        + " training, " + Figures.count(shape.validationRows()) + " validation and "
                        + Figures.count(shape.testRows()) + " test rows");
        facts.add("data hash", run.dataHash());
        Provenance provenance = run.provenance();
        facts.add("build hash", provenance.buildHash());
        if (provenance.gitCommit() != null) {
            facts.add("commit", provenance.gitCommit() + (provenance.gitDirty() ? ", with uncommitted changes" : ""));
        }
        facts.add("lockstep", provenance.lockstepVersion());
        Platform platform = run.platform();
        if (platform != null) {
            facts.add(
                    "library", platform.library() + (platform.codePath().isEmpty() ? "" : "; " + platform.codePath()));
            facts.add("platform", platform.jvm() + "; " + platform.os());
            facts.add(
                    "processor",
                    platform.cpu() + "; " + Figures.count(platform.threads(), "thread") + " on "
                            + Figures.count(platform.cores(), "core")
                            + (run.sharedMachine() ? ", shared with other runs" : ""));
        }
        facts.add("peak memory", Figures.megabytes((double) run.peakMemoryBytes()));
        return new Table<>("run", facts.facts()).text("run", Block.Fact::name).text(run.id(), Block.Fact::value);
    }

    private static String ending(Run run) {
        if (run.ending() == Outcome.Ending.SEPARATED) {
            return ": a whole epoch needed no update";
        }
        return run.ending() == Outcome.Ending.OUT_OF_PATIENCE ? ": out of patience" : "";
    }

    private static Block settings(Listed listed) {
        return new Table<>("settings", List.copyOf(listed.settings().entrySet()))
                .text("setting", Map.Entry::getKey)
                .text("value", setting -> Listed.text(setting.getValue()));
    }

    private static Block epochs(List<Epoch> epochs, int keptEpoch, boolean every) {
        boolean validated = epochs.get(0).validation() != null;
        List<SplitMetric> measures = SplitMetric.ALL.stream()
                .filter(measure -> measure.metric() == Metric.LOSS || measure.metric() == Metric.ACCURACY)
                .filter(measure -> validated || measure.split() != DataSplit.VALIDATION)
                .toList();
        List<Epoch> shown = epochs.stream()
                .filter(epoch -> every
                        || epoch.number() == keptEpoch
                        || epoch.number() <= EPOCHS_AT_EACH_END
                        || epoch.number() > epochs.size() - EPOCHS_AT_EACH_END)
                .toList();
        int leftOut = epochs.size() - shown.size();
        Table<Epoch> table = new Table<>("epochs", shown).column("epoch", epoch -> Cell.whole(epoch.number()));
        measures.forEach(measure -> table.column(measure.label(), Unit.of(measure.metric()), measure::of));
        return table.column("training", Unit.SECONDS, Epoch::trainSeconds)
                .column("evaluation", Unit.SECONDS, Epoch::evaluationSeconds)
                .text("", epoch -> epoch.number() == keptEpoch ? "kept" : "")
                .withNote(leftOut == 0 ? "" : "--all-epochs shows the other " + Figures.count(leftOut, "epoch") + ".");
    }

    /** The table of epochs has room for two metrics, and this one has them all. */
    private static Block keptScores(Scores kept) {
        Table<Metric> table = new Table<>("scores", kept.test().metrics()).text("kept model", Metric::label);
        for (DataSplit split : DataSplit.values()) {
            table.column(split.key(), metric -> Cell.of(metric.on(split).of(kept), Unit.of(metric)))
                    .onlyIf(kept.of(split) != null);
        }
        return table;
    }

    /** Columns are numbered, because class names as headings would make the table too wide. */
    private static Block confusion(int[] counts, List<String> classes) {
        List<Integer> labels = IntStream.range(0, classes.size()).boxed().toList();
        Table<Integer> table = new Table<>("confusion", labels)
                .text("test rows, predicted as", actual -> "(" + (actual + 1) + ") " + classes.get(actual));
        for (int predicted : labels) {
            table.column("(" + (predicted + 1) + ")", actual -> Cell.whole(counts[actual * labels.size() + predicted]));
        }
        return table;
    }
}
