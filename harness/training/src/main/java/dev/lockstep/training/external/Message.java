package dev.lockstep.training.external;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One line of JSON, then arrays as little-endian bytes. It holds numbers and fixed words, so nothing needs escaping. */
final class Message {
    private static final int CHUNK_BYTES = 1 << 16;
    /** Floats are copied as the ints that have their bits. */
    private static final ValueLayout WORD = ValueLayout.JAVA_INT_UNALIGNED;

    final String operation;
    private final StringBuilder fields = new StringBuilder();
    private final List<MemorySegment> arrays = new ArrayList<>();

    Message(String operation) {
        this.operation = operation;
    }

    Message with(String key, Number value) {
        return field(key, value.toString());
    }

    Message describing(Network network, Optimizer optimizer) {
        field("widths", network.widths().toString());
        word("activation", network.activation().name());
        word("loss", network.loss().name());
        switch (optimizer) {
            case Optimizer.Sgd sgd -> word("optimizer", "sgd").with("momentum", sgd.momentum());
            case Optimizer.Adam adam ->
                word("optimizer", adam.decoupled() ? "adamw" : "adam").with("momentum", 0.0);
        }
        return with("weight_decay", optimizer.weightDecay());
    }

    Message then(float[] values) {
        arrays.add(MemorySegment.ofArray(values));
        return this;
    }

    Message then(int[] values) {
        arrays.add(MemorySegment.ofArray(values));
        return this;
    }

    void writeTo(OutputStream out) throws IOException {
        long bytes = arrays.stream().mapToLong(MemorySegment::byteSize).sum();
        String line = "{\"op\": \"" + operation + "\"" + fields + ", \"bytes\": " + bytes + "}\n";
        out.write(line.getBytes(US_ASCII));
        byte[] chunk = new byte[(int) Math.min(CHUNK_BYTES, bytes)];
        for (MemorySegment array : arrays) {
            for (long from = 0; from < array.byteSize(); from += chunk.length) {
                int count = (int) Math.min(chunk.length, array.byteSize() - from);
                MemorySegment.copy(
                        array,
                        WORD,
                        from,
                        MemorySegment.ofArray(chunk),
                        WORD.withOrder(ByteOrder.LITTLE_ENDIAN),
                        0,
                        count / WORD.byteSize());
                out.write(chunk, 0, count);
            }
        }
        out.flush();
    }

    private Message word(String key, String word) {
        return field(key, '"' + word.toLowerCase(Locale.ROOT) + '"');
    }

    private Message field(String key, String json) {
        fields.append(", \"").append(key).append("\": ").append(json);
        return this;
    }
}
