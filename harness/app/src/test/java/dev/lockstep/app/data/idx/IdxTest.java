package dev.lockstep.app.data.idx;

import static dev.lockstep.app.data.Fixtures.gzip;
import static dev.lockstep.app.data.Fixtures.idx;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.lockstep.app.data.Fixtures;
import dev.lockstep.training.DataShape;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class IdxTest {
    private Fixtures files;

    @BeforeEach
    void open(@TempDir Path folder) {
        files = new Fixtures(folder);
        files.writeIdxSet("plain");
    }

    @Test
    void readsPixelsAsUnsignedAndDividesBy255() {
        Fixtures.Loaded data = files.load("data.idx=plain");
        assertThat(data.features()).containsExactly(0, 127 / 255f, 128 / 255f, 1, 0.2f, 1 / 255f, 1, 0);
        assertThat(data.labels()).containsExactly(1, 0, 0, 1);
        assertThat(data.info().classes()).containsExactly("7", "200");
        assertThat(data.info().shape()).isEqualTo(new DataShape(2, 2, 3, 0, 1, 2));
    }

    @Test
    void neitherNamesNorCompressionChangeTheData() {
        List<byte[]> set = Fixtures.idxSet();
        files.write("odd/train-images.idx3-ubyte", gzip(set.get(0)));
        files.write("odd/train-labels-idx1-ubyte.gz", set.get(1));
        files.write("odd/emnist-digits-test-images-idx3-ubyte.gz", gzip(set.get(2)));
        files.write("odd/T10K-labels.idx1-ubyte", set.get(3));
        files.write("odd/._train-images.idx3-ubyte", "left by macOS");
        assertThat(files.load("data.idx=odd").info().hash())
                .isEqualTo(files.load("data.idx=plain").info().hash());
    }

    static Stream<Arguments> faults() {
        byte[] images = Fixtures.idxSet().get(0);
        return Stream.of(
                arguments(0, "<!DOCTYPE html><title>404</title>".getBytes(StandardCharsets.UTF_8), "HTML"),
                arguments(0, new byte[0], "an empty file"),
                arguments(0, Arrays.copyOf(images, 20), "promises 6 values and it holds 4"),
                arguments(0, Arrays.copyOf(images, 9), "cut off"),
                arguments(0, Arrays.copyOf(gzip(images), 25), "cut off"),
                arguments(0, Arrays.copyOf(images, 30), "goes on after the 3 rows"),
                arguments(0, idx(new int[] {1_000_000_000, 28, 28}), "claims the shape 1000000000 x 28 x 28"),
                arguments(0, idx(new int[] {-1, -1, 1}), "4294967295"),
                arguments(0, new byte[] {0, 0, 13, 1}, "unsigned bytes"),
                arguments(1, idx(new int[] {2}, 7, 200), "holds 3 images but"),
                arguments(1, images, "one label for each"),
                arguments(2, idx(new int[] {1, 2, 1}, 0, 0), "of one size"),
                arguments(3, idx(new int[] {1}, 9), "the class 9"));
    }

    @ParameterizedTest
    @MethodSource("faults")
    void namesTheFileAndWhatWasFound(int part, byte[] content, String found) {
        files.write("plain/" + IdxDataset.NAMES.get(part), content);
        assertThat(files.refusal(() -> files.load("data.idx=plain"))).contains(IdxDataset.NAMES.get(part), found);
    }

    @Test
    void namesEveryMissingFile() {
        assertThat(files.refusal(() -> files.load("data.idx=."))).contains(IdxDataset.NAMES);
    }
}
