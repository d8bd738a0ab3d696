package dev.lockstep.app.spec;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Schedule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        return new SpecWriter(null).toMap(this);
    }

    /** As {@link #toMap()}, with paths relative to a folder. */
    public Map<String, Object> toMap(Path folder) {
        return new SpecWriter(folder).toMap(this);
    }

    /** The text of a spec file that works from {@code folder}. */
    public String toYaml(Path folder) {
        return SpecWriter.yaml(toMap(folder));
    }

    /** The files and folders that it names: data, weights and plug-ins. */
    public List<Path> files() {
        Stream<@Nullable Path> sources = switch (data) {
            case DataSpec.Csv csv -> Stream.of(csv.train(), csv.test());
            case DataSpec.Idx idx -> Stream.of(idx.folder());
            case DataSpec.BuiltIn _ -> Stream.empty();
        };
        List<Path> files = new ArrayList<>(plugins);
        Stream.concat(sources, Stream.ofNullable(weights))
                .filter(Objects::nonNull)
                .forEach(files::add);
        return files;
    }

    /** Whether the user wrote this top-level key, in the file or as an override. */
    public boolean isSet(String key) {
        return origin.given().isSet(key);
    }

    /** Where a top-level key was written, such as {@code mlp.yaml:12}, to begin a message with. */
    public String placeOf(String key) {
        return origin.given().placeOf(key).toString();
    }

    /**
     * This spec with some top-level keys replaced and without {@code sweep}. Defaults that depend on the replaced keys
     * are worked out again.
     *
     * @param values numbers, strings, enums, lists, maps or JSON trees, by the spec's key names
     */
    public Spec with(Map<String, ?> values) {
        ParseContext reading = new ParseContext(null);
        SourceLocation place = new SourceLocation(values.toString(), 0, SourceLocation.Layer.TRIAL);
        ParsedMapping replaced = Keys.ALL.read(SpecNode.of(values, place), "", reading);
        replaced.put(Keys.SWEEP, place, null);
        return Resolver.resolve(new Origin(origin.given().under(replaced), origin.purpose()), name, reading);
    }
}
