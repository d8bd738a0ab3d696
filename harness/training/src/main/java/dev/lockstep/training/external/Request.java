package dev.lockstep.training.external;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One line of JSON, then arrays as little-endian bytes. It holds numbers and fixed words, so nothing needs escaping. */
final class Request {
    private static final int CHUNK_ELEMENTS = 1 << 14;

    private interface Copier {
        void copy(ByteBuffer target, int from, int count);
    }

    private record Array(int length, Copier copier) {}

    final String operation;
    private final StringBuilder fields = new StringBuilder();
    private final List<Array> arrays = new ArrayList<>();

    Request(String operation) {
        this.operation = operation;
    }

    Request with(String key, Number value) {
        return field(key, value.toString());
    }

    Request describing(Network network, Optimizer optimizer) {
        field("widths", network.widths().toString());
        word("activation", network.activation().name());
        word("loss", network.loss().name());
        if (optimizer instanceof Optimizer.Sgd sgd) {
            word("optimizer", "sgd").with("momentum", sgd.momentum());
        } else if (optimizer instanceof Optimizer.Adam adam) {
            word("optimizer", adam.decoupled() ? "adamw" : "adam").with("momentum", 0.0);
        }
        return with("weight_decay", optimizer.weightDecay());
    }

    Request then(float[] values) {
        arrays.add(new Array(
                values.length, (target, from, count) -> target.asFloatBuffer().put(values, from, count)));
        return this;
    }

    Request then(int[] values) {
        arrays.add(new Array(
                values.length, (target, from, count) -> target.asIntBuffer().put(values, from, count)));
        return this;
    }

    void writeTo(OutputStream out) throws IOException {
        long elements = arrays.stream().mapToLong(Array::length).sum();
        String line = "{\"op\": \"" + operation + "\"" + fields + ", \"bytes\": " + Float.BYTES * elements + "}\n";
        out.write(line.getBytes(US_ASCII));
        ByteBuffer chunk = ByteBuffer.allocate(Float.BYTES * (int) Math.min(CHUNK_ELEMENTS, elements))
                .order(ByteOrder.LITTLE_ENDIAN);
        for (Array array : arrays) {
            for (int from = 0; from < array.length(); ) {
                int count = Math.min(CHUNK_ELEMENTS, array.length() - from);
                array.copier().copy(chunk, from, count);
                out.write(chunk.array(), 0, Float.BYTES * count);
                from += count;
            }
        }
        out.flush();
    }

    private Request word(String key, String word) {
        return field(key, '"' + word.toLowerCase(Locale.ROOT) + '"');
    }

    private Request field(String key, String json) {
        fields.append(", \"").append(key).append("\": ").append(json);
        return this;
    }
}
