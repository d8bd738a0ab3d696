package dev.lockstep.app.export;

import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.store.Trial;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.Epoch;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.JacksonSerializable;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.jsontype.TypeSerializer;

/**
 * The {@code runs} array of every command's JSON. It is a value for {@link Json#MAPPER}, and reads the epochs as it is
 * written, so the store must still be open then.
 */
public final class RunsJson extends JacksonSerializable.Base {
    private final Store store;
    private final List<Run> runs;
    private final Map<String, Path> weights;

    private RunsJson(Store store, List<Run> runs, Map<String, Path> weights) {
        this.store = store;
        this.runs = runs;
        this.weights = weights;
    }

    public static RunsJson of(Store store, List<Run> runs) {
        return of(store, runs, Map.of());
    }

    /** Also names saved weights files, which are given by run id. */
    public static RunsJson of(Store store, List<Run> runs, Map<String, Path> weights) {
        return new RunsJson(store, runs, weights);
    }

    /** Writes an object that holds only this array, without building it in memory. */
    public void writeTo(Writer out) throws IOException {
        Json.MAPPER
                .writer()
                .with(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .writeValue(out, Map.of("runs", this));
        out.append('\n').flush();
    }

    @Override
    public void serialize(JsonGenerator json, SerializationContext context) {
        json.writeStartArray();
        store.forEachWithEpochs(runs, (run, epochs) -> writeRun(json, run, epochs));
        json.writeEndArray();
    }

    @Override
    public void serializeWithType(JsonGenerator json, SerializationContext context, TypeSerializer types) {
        serialize(json, context);
    }

    private void writeRun(JsonGenerator json, Run run, List<Epoch> epochs) {
        json.writeStartObject()
                .writeStringProperty("id", run.id())
                .writeStringProperty("experiment", run.experimentId())
                .writeStringProperty("implementation", run.implementation())
                .writeNumberProperty("seed", run.seed())
                .writeStringProperty("status", run.status().label())
                .writeStringProperty("started", run.started().toString());
        Instant ended = run.ended();
        writeIfPresent(json, "ended", ended == null ? null : ended.toString());
        writeIfPresent(json, "ending", run.ending());
        writeIfPresent(json, "failure", run.failure());
        Trial trial = run.trial();
        writeIfPresent(json, "trial", trial == null ? null : trial.number());
        writeIfPresent(json, "check", run.check().verdict() == BriefCheck.Verdict.NOT_CHECKED ? null : run.check());
        json.writeName("spec").writeRawValue(run.specJson());
        json.writeStringProperty("data_hash", run.dataHash()).writePOJOProperty("provenance", run.provenance());
        writeIfPresent(json, "platform", run.platform());
        json.writeBooleanProperty("shared_machine", run.sharedMachine())
                .writeNumberProperty("peak_memory_bytes", run.peakMemoryBytes())
                .writeNumberProperty("kept_epoch", run.keptEpoch())
                .writeArrayPropertyStart("epochs");
        for (Epoch epoch : epochs) {
            json.writeStartObject().writeNumberProperty("epoch", epoch.number());
            EpochColumns.forEach(epoch, (name, value) -> {
                if (value != null) {
                    json.writeNumberProperty(name, value);
                }
            });
            json.writeEndObject();
        }
        json.writeEndArray();
        Path file = weights.get(run.id());
        writeIfPresent(json, "weights", file == null ? null : file.toString());
        json.writeEndObject();
    }

    private static void writeIfPresent(JsonGenerator json, String name, @Nullable Object value) {
        if (value != null) {
            json.writePOJOProperty(name, value);
        }
    }
}
