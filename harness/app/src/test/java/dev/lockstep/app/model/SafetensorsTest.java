package dev.lockstep.app.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.app.data.Fixtures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

public class SafetensorsTest {
    public static final Model NETWORK = Model.of(new Network(List.of(2, 1, 2), Activation.RELU, Loss.CROSS_ENTROPY));

    /** In the library's own order, by name, which puts layer 10 before layer 9 and biases first. */
    private static final String HEADER = """
            {"__metadata__":{"format":"pt"},
             "net.10.bias":{"dtype":"F32","shape":[2],"data_offsets":[0,8]},
             "net.10.weight":{"dtype":"F32","shape":[2,1],"data_offsets":[8,16]},
             "net.9.bias":{"dtype":"F32","shape":[1],"data_offsets":[16,20]},
             "net.9.weight":{"dtype":"F32","shape":[1,2],"data_offsets":[20,28]}}""";

    private Fixtures files;

    @BeforeEach
    void open(@TempDir Path folder) {
        files = new Fixtures(folder);
    }

    private static byte[] file(String header, float last) {
        ByteBuffer bytes = ByteBuffer.allocate(8 + header.length() + 28).order(ByteOrder.LITTLE_ENDIAN);
        bytes.putLong(header.length()).put(header.getBytes(StandardCharsets.UTF_8));
        bytes.asFloatBuffer().put(new float[] {6, 7, 4, 5, 3, 1, last});
        return bytes.array();
    }

    public static byte[] sample() {
        return file(HEADER, 2);
    }

    @Test
    void ordersLayersByTheNumbersInTheirNames() {
        assertThat(Safetensors.read(files.write("w", sample()), NETWORK)).containsExactly(1, 2, 3, 4, 5, 6, 7);
    }

    /** Each layer's values are its place among the names, and the file lists the layers in a shuffled order. */
    private Path layers(Model network, String names) {
        List<String> tensors = new ArrayList<>();
        ByteBuffer body = ByteBuffer.allocate(4 * network.parameterCount()).order(ByteOrder.LITTLE_ENDIAN);
        for (int layer = 0; layer < network.trainableLayers().size(); layer++) {
            BuiltLayer built = network.trainableLayers().get(layer);
            String name = names.split(" ", -1)[layer];
            for (boolean weight : new boolean[] {true, false}) {
                Tensor tensor = weight ? built.weight() : built.bias();
                int start = body.position();
                for (int i = 0; i < tensor.size(); i++) {
                    body.putFloat(layer);
                }
                tensors.add("\"%s\":{\"dtype\":\"F32\",\"shape\":%s,\"data_offsets\":[%d,%d]}"
                        .formatted(
                                name.contains("?")
                                        ? name.replace("?", weight ? "W" : "b")
                                        : name + (weight ? ".weight" : ".bias"),
                                tensor.shape(),
                                start,
                                body.position()));
            }
        }
        Collections.shuffle(tensors, new Random(1));
        byte[] header = ("{" + String.join(",", tensors) + "}").getBytes(StandardCharsets.UTF_8);
        return files.write(
                "w",
                ByteBuffer.allocate(8 + header.length + body.capacity())
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .putLong(header.length)
                        .put(header)
                        .put(body.array())
                        .array());
    }

    private static Model network(String widths) {
        return Model.of(new Network(
                Stream.of(widths.split(" ")).map(Integer::valueOf).toList(), Activation.RELU, Loss.CROSS_ENTROPY));
    }

    @ParameterizedTest
    @CsvSource({
        "3 6 5 2, lin1 lin2 head",
        "3 6 5 2, stem middle classifier",
        "3 4 4 4 2, stem h9 h10 head",
        "3 3 3 2, body.0 body.2 a.0",
        "3 3 3 3, blocks.0.fc1 blocks.0.fc2 blocks.1.fc1",
        "3 3 3 3, ?1 ?2 ?3"
    })
    void numbersAndShapesTogetherOrderTheLayers(String widths, String names) {
        Model network = network(widths);
        float[] parameters = Safetensors.read(layers(network, names), network);
        for (int layer = 0; layer < network.trainableLayers().size(); layer++) {
            BuiltLayer built = network.trainableLayers().get(layer);
            assertThat(parameters[built.weight().offset()]).isEqualTo(layer);
            assertThat(parameters[built.bias().offset()]).isEqualTo(layer);
        }
    }

    @ParameterizedTest
    @CsvSource({"3 3 3 3, lin1 lin2 head", "3 3 3 3, down.0 down.2 up.0", "5 3 3 3 2, in second third out"})
    void anOrderThatNothingSettlesIsRefused(String widths, String names) {
        Path file = layers(network(widths), names);
        assertThat(files.refusal(() -> Safetensors.read(file, network(widths))))
                .contains("settle the order", names.split(" ", -1)[1] + ".weight [3, 3]");
    }

    @Test
    void writesSequentialsNamesAndReadsThemBack() throws IOException {
        Model wide = Model.of(new Network(List.of(300, 250, 2), Activation.RELU, Loss.CROSS_ENTROPY));
        float[] parameters = new float[wide.parameterCount()];
        for (int i = 0; i < parameters.length; i++) {
            parameters[i] = i / 7f;
        }
        Path file = files.folder().resolve("w.safetensors");
        Safetensors.write(file, wide, parameters);
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1).substring(0, 400))
                .contains("\"2.weight\":{\"dtype\":\"F32\",\"shape\":[2,250],\"data_offsets\":[301000,303000]}");
        assertThat(Safetensors.read(file, wide)).isEqualTo(parameters);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    F32            | BF16                      | has the type 'BF16'
                    [1,2]          | [2,1]                     | where the network needs [[1, 2], [2, 1]]
                    [20,28]        | [24,32]                   | cut off or damaged
                    [20,28]        | [1e30,"x"]                | cut off or damaged
                    [20,28]        | [0,8]                     | overlap
                    __metadata__   | extra                     | holds 5 tensors
                    net.9.bias     | net.10.bias               | damaged
                    """)
    void namesWhatDoesNotFit(String right, String wrong, String message) {
        Path file = files.write("w", file(HEADER.replace(right, wrong), 2));
        assertThat(files.refusal(() -> Safetensors.read(file, NETWORK)))
                .startsWith("w")
                .contains(message);
    }

    @Test
    void refusesOtherFormatsAndNaN() {
        Path pickle = files.write("w.pt", "PK\u0003\u0004 archive/data.pkl");
        assertThat(files.refusal(() -> Safetensors.read(pickle, NETWORK))).contains("torch.save");
        Path diverged = files.write("w", file(HEADER, Float.NaN));
        assertThat(files.refusal(() -> Safetensors.read(diverged, NETWORK))).contains("'net.9.weight' holds NaN");
    }
}
