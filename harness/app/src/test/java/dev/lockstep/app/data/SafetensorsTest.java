package dev.lockstep.app.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SafetensorsTest {
    static final Network NETWORK = new Network(List.of(2, 1, 2), Activation.RELU, Loss.CROSS_ENTROPY);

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

    static byte[] sample() {
        return file(HEADER, 2);
    }

    @Test
    void ordersLayersByTheNumbersInTheirNames() {
        assertThat(Safetensors.read(files.write("w", sample()), NETWORK)).containsExactly(1, 2, 3, 4, 5, 6, 7);
    }

    @Test
    void writesSequentialsNamesAndReadsThemBack() throws IOException {
        Network wide = new Network(List.of(300, 250, 2), Activation.RELU, Loss.CROSS_ENTROPY);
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
                    [1,2]          | [2,1]                     | has the shape [2,1], where the network needs [1, 2]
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
