package dev.lockstep.app.analysis;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.store.Run;

/**
 * One row of a {@link Comparison}.
 *
 * @param label the implementation, and whatever else tells this row from the others
 * @param accuracy on the test rows, of the kept models
 */
public record Group(
        String label,
        RunConfiguration configuration,
        DataInfo data,
        Seeds seeds,
        Sample accuracy,
        Speed speed,
        TimeToTarget timeToTarget) {

    public String implementation() {
        return configuration.implementation();
    }

    /** The run that stands for the group where seeds cannot be averaged, as in a picture. */
    public Run example() {
        return (seeds.counted().isEmpty() ? seeds.all() : seeds.counted())
                .get(0)
                .run();
    }

    /** Stays the same while the group gains runs. */
    public String key() {
        return seeds.all().get(0).run().id();
    }

    public String agreement() {
        return switch (seeds.check().verdict()) {
            case PASSED -> "agrees";
            case FAILED -> "FAILED its check";
            case NOT_CHECKED -> "not checked";
        };
    }
}
