package dev.lockstep.app.gate;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What a gate compares against, as its file holds it. A change to these records needs a new {@link #FORMAT}.
 *
 * @param spec the resolved spec, only to tell what has changed since
 * @param balanced accuracy is the mean recall of the classes, because the spec's metric asked for it
 */
public record Baseline(
        int format,
        String recorded,
        Map<String, String> provenance,
        JsonNode spec,
        String dataHash,
        int threads,
        boolean balanced,
        double targetAccuracy,
        List<Entry> implementations) {

    public static final int FORMAT = 2;

    public record Entry(
            String name,
            Thresholds thresholds,
            Map<String, String> provenance,
            @Nullable Speed speed,
            List<Seed> seeds) {}

    /**
     * One run.
     *
     * @param epochsToTarget absent where the run missed the target
     * @param curve a checksum of every epoch's losses and accuracies
     */
    public record Seed(long seed, double accuracy, @Nullable Integer epochsToTarget, String curve) {}

    /**
     * Timings, which hold for one kind of machine.
     *
     * @param java the major version, whose compiler sets the calibration's pace
     * @param calibration the version of the calibration workload
     * @param costs from one process each: calibration units in the time of one training row
     * @param loadCosts from the same processes: units in the time of one load from memory. Calibration 1 has none
     */
    public record Speed(
            String cpu,
            int java,
            int calibration,
            long sliceRows,
            double rowsPerSecond,
            double unitsPerSecond,
            List<Double> costs,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<Double> loadCosts) {}

    Optional<Entry> entry(String name) {
        return implementations.stream()
                .filter(entry -> entry.name().equalsIgnoreCase(name))
                .findFirst();
    }
}
