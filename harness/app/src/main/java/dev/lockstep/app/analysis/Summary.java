package dev.lockstep.app.analysis;

import dev.lockstep.app.document.Finding;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.training.SplitMetric;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A comparison as JSON. A figure that does not exist is null. */
public record Summary(@Nullable Double targetAccuracy, List<Row> rows, List<Finding> findings) {
    public record Row(
            String label,
            String implementation,
            List<String> runs,
            String status,
            BriefCheck check,
            @Nullable Double testAccuracy,
            @Nullable Double testAccuracySd,
            @Nullable Double testLoss,
            @Nullable Double epochsToTarget,
            @Nullable Double secondsToTarget,
            @Nullable Double rowsPerSecond,
            @Nullable Double warmUpSeconds,
            @Nullable Double startUpSeconds) {}

    static Summary of(Comparison comparison) {
        return new Summary(
                finite(comparison.target()),
                comparison.groups().stream().map(Summary::row).toList(),
                comparison.findings());
    }

    private static Row row(Group group) {
        TimeToTarget time = group.timeToTarget();
        return new Row(
                group.label(),
                group.implementation(),
                group.seeds().all().stream().map(one -> one.run().id()).toList(),
                group.seeds().status(),
                group.seeds().check(),
                finite(group.accuracy().mean()),
                finite(group.accuracy().deviation()),
                finite(group.seeds().kept(SplitMetric.TEST_LOSS).mean()),
                time.isReached() ? finite(time.epochs().mean()) : null,
                finite(time.meanSeconds()),
                finite(group.speed().rowsPerSecond()),
                finite(group.speed().first().max()),
                finite(group.speed().startUpSeconds()));
    }

    private static @Nullable Double finite(double value) {
        return Double.isFinite(value) ? value : null;
    }
}
