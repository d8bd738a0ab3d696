package dev.lockstep.app.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Schedule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A checked spec with every default filled in and every path absolute. As JSON it has the keys of a spec file.
 *
 * @param momentum 0 unless the optimizer is SGD
 * @param patience 0 never stops early
 */
public record Spec(
        String name,
        DataSpec data,
        List<Integer> hidden,
        Activation activation,
        Loss loss,
        InitKind init,
        double initStd,
        @Nullable Path weights,
        OptimizerKind optimizer,
        double lr,
        double momentum,
        double weightDecay,
        Schedule schedule,
        int batchSize,
        int epochs,
        boolean shuffle,
        List<Long> seeds,
        double validation,
        int patience,
        Metric metric,
        @Nullable Double targetAccuracy,
        List<String> implementations,
        List<Path> plugins,
        @Nullable SweepSpec sweep,
        GateSpec gate,
        Origin origin) {

    public enum InitKind {
        HE,
        XAVIER,
        NORMAL,
        ZEROS
    }

    public enum OptimizerKind {
        SGD,
        ADAM,
        ADAMW
    }

    /** Reads a stored spec. The files that it names need not exist. */
    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Spec fromJson(JsonNode json) {
        return SpecFile.resolve(
                SpecNode.of(json, new SourceLocation("stored spec", 0, SourceLocation.Layer.FILE)),
                List.of(),
                "experiment",
                Purpose.RUN,
                new ParseContext(null));
    }

    /** The keys in the documented order, with plain Java values. Keys that have no value are left out. */
    @JsonValue
    public Map<String, Object> toMap() {
        return SpecWriter.toMap(this, null);
    }

    /** As {@link #toMap()}, with paths relative to a folder. */
    public Map<String, Object> toMap(Path folder) {
        return SpecWriter.toMap(this, folder);
    }

    /** The text of a spec file that works from {@code folder}. */
    public String toYaml(Path folder) {
        return SpecWriter.yaml(toMap(folder));
    }

    /** The files and folders that it names: data, weights and plug-ins. */
    public List<Path> files() {
        return Stream.of(plugins.stream(), data.files().stream(), Stream.ofNullable(weights))
                .flatMap(paths -> paths)
                .toList();
    }

    /** Whether the user wrote this top-level key, in the file or as an override. */
    public boolean isSet(String key) {
        return origin.given().get(key) != null;
    }

    /** Where a top-level key was written, such as {@code mlp.yaml:12}, to begin a message with. */
    public String placeOf(String key) {
        return origin.given().locationOf(key).toString();
    }

    /**
     * This spec with some top-level keys replaced and without {@code sweep}. Defaults that depend on the replaced keys
     * are worked out again.
     *
     * @param values numbers, strings, enums, lists, maps or JSON trees, by the spec's key names
     */
    public Spec with(Map<String, ?> values) {
        ParseContext context = new ParseContext(null);
        SourceLocation location = new SourceLocation(values.toString(), 0, SourceLocation.Layer.TRIAL);
        ParsedMapping replaced = Keys.ALL.parse(SpecNode.of(values, location), "", context);
        replaced.put(Keys.SWEEP, location, null);
        return Resolver.resolve(new Origin(origin.given().overriddenBy(replaced), origin.purpose()), name, context);
    }
}
