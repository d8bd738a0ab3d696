package dev.lockstep.app.export;

import dev.lockstep.app.query.Listed;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunProgress;
import dev.lockstep.app.store.Trial;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Platform;
import dev.lockstep.training.SplitMetric;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run, or a sweep as the parent of its trials, as MLflow should hold it.
 *
 * @param id Lockstep's, by which a later export finds it again
 * @param metrics each key's in the order of their steps
 */
record MlflowRun(
        String id,
        String name,
        String status,
        Instant started,
        @Nullable Instant ended,
        Map<String, String> params,
        Map<String, String> tags,
        List<Point> metrics) {
    /** What the oldest servers in use take for a parameter, and every server for an experiment's name. */
    static final int LONGEST_TEXT = 500;

    record Point(String key, double value, long timestamp, int step) {}

    static MlflowRun parentOf(Experiment sweep) {
        String status = switch (sweep.status()) {
            case RUNNING -> "RUNNING";
            case FINISHED, PASSED, INCONCLUSIVE -> "FINISHED";
            case FAILED -> "FAILED";
            case INTERRUPTED -> "KILLED";
        };
        Map<String, String> tags = new LinkedHashMap<>();
        put(tags, "lockstep.status", sweep.status().label());
        put(tags, "lockstep.result", sweep.headline());
        put(tags, "lockstep.best_run", sweep.bestRunId());
        return new MlflowRun(
                sweep.id(), shortened(sweep.name()), status, sweep.started(), sweep.ended(), Map.of(), tags, List.of());
    }

    static MlflowRun of(Listed listed, List<Epoch> epochs, @Nullable String parentId) {
        Run run = listed.run();
        String status = switch (run.status()) {
            case RUNNING -> "RUNNING";
            case FINISHED, DIVERGED -> "FINISHED";
            case FAILED -> "FAILED";
            case PRUNED, INTERRUPTED -> "KILLED";
        };
        Map<String, String> params = new LinkedHashMap<>();
        put(params, "implementation", run.implementation());
        put(params, "seed", run.seed());
        listed.settings().forEach((key, value) -> put(params, key, Listed.text(value)));
        Trial trial = run.trial();
        String name =
                (trial == null ? "" : "trial " + trial.number() + " ") + run.implementation() + " seed " + run.seed();
        return new MlflowRun(
                run.id(),
                shortened(name),
                status,
                run.started(),
                run.ended(),
                params,
                tags(run, parentId),
                metrics(run, epochs));
    }

    static String shortened(String text) {
        return text.length() <= LONGEST_TEXT
                ? text
                : text.substring(0, text.offsetByCodePoints(LONGEST_TEXT, -1)) + "…";
    }

    private static Map<String, String> tags(Run run, @Nullable String parentId) {
        Map<String, String> tags = new LinkedHashMap<>();
        put(tags, "mlflow.parentRunId", parentId);
        put(tags, "mlflow.source.name", "lockstep");
        put(tags, "mlflow.source.git.commit", run.provenance().gitCommit());
        put(tags, "lockstep.git_dirty", run.provenance().gitDirty());
        put(tags, "lockstep.version", run.provenance().lockstepVersion());
        put(tags, "lockstep.build_hash", run.provenance().buildHash());
        put(tags, "lockstep.data_hash", run.dataHash());
        put(tags, "lockstep.experiment", run.experimentId());
        put(tags, "lockstep.status", run.status().label());
        put(tags, "lockstep.failure", run.failure());
        put(tags, "lockstep.check", run.check().verdict().name().toLowerCase(Locale.ROOT));
        put(tags, "lockstep.shared_machine", run.sharedMachine());
        Platform platform = run.platform();
        if (platform != null) {
            put(tags, "lockstep.library", platform.library());
            put(tags, "lockstep.jvm", platform.jvm());
            put(tags, "lockstep.cpu", platform.cpu());
            put(tags, "lockstep.threads", platform.threads());
        }
        return tags;
    }

    /** MLflow lists a metric by its last step, so the kept epoch's scores also go under names of their own. */
    private static List<Point> metrics(Run run, List<Epoch> epochs) {
        List<Point> points = new ArrayList<>();
        double seconds = 0;

        for (Epoch epoch : epochs) {
            seconds += epoch.trainSeconds() + epoch.evaluationSeconds();
            long ended = run.started().toEpochMilli() + Math.round(1000 * seconds);
            EpochColumns.forEach(epoch, (name, value) -> add(points, name, value, ended, epoch.number()));
        }
        RunProgress progress = run.progress();
        boolean hasModel = run.status() == Run.Status.FINISHED || run.status() == Run.Status.PRUNED;
        if (progress != null && !points.isEmpty() && hasModel && progress.kept().validation() != null) {
            long time = points.getLast().timestamp();
            for (SplitMetric score : SplitMetric.ALL) {
                add(points, "kept_" + score.key(), score.recordedIn(progress.kept()), time, run.keptEpoch());
            }
        }
        return points;
    }

    private static void add(List<Point> points, String key, @Nullable Double value, long time, int step) {
        if (value != null) {
            points.add(new Point(key, value, time, step));
        }
    }

    private static void put(Map<String, String> map, String key, @Nullable Object value) {
        if (value != null) {
            map.put(key, shortened(value.toString()));
        }
    }
}
