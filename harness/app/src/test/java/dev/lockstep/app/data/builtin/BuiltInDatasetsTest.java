package dev.lockstep.app.data.builtin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.data.Fixtures;
import dev.lockstep.app.data.Split;
import dev.lockstep.app.data.idx.IdxDataset;
import dev.lockstep.app.data.idx.IdxFile;
import dev.lockstep.training.DataShape;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BuiltInDatasetsTest {
    private Fixtures files;

    @BeforeEach
    void open(@TempDir Path folder) {
        files = new Fixtures(folder);
    }

    @ParameterizedTest
    @CsvSource({"or, 1, 1, 1, 0", "and, 1, 0, 0, 0", "xor, 0, 1, 1, 0"})
    void truthTablesTrainAndTestOnAllCorners(String name, int both, int first, int second, int neither) {
        Fixtures.Loaded data = files.load("data=" + name);
        assertThat(data.features()).containsExactly(1, 1, 1, -1, -1, 1, -1, -1, 1, 1, 1, -1, -1, 1, -1, -1);
        assertThat(data.labels()).containsExactly(both, first, second, neither, both, first, second, neither);
        assertThat(data.info().points()).hasSize(8);
    }

    /** Users' baselines hold these hashes: a change to a generator, the split or the fingerprint would void them. */
    @ParameterizedTest
    @CsvSource({"blobs, 7ccae946530b5f3f", "spirals, a9bb7b6bd8a561d8", "fashion-mnist-mini, 87f8d682a7443276"})
    void hashesNeverChange(String name, String start) {
        assertThat(files.load("data=" + name, "validation=0.1").info().hash()).startsWith(start);
    }

    @Test
    void theMiniSetIsBalanced() {
        Fixtures.Loaded data = files.load("data=fashion-mnist-mini");
        assertThat(data.info().shape()).isEqualTo(new DataShape(784, 10, 6000, 0, 1000, 28));
        assertThat(Split.classCounts(Split.range(0, 6000), data.labels())).containsOnly(600);
        assertThat(Split.classCounts(Split.range(6000, 7000), data.labels())).containsOnly(100);
        assertThat(data.info().classes().get(data.labels()[0])).isEqualTo("Ankle boot");
    }

    @Test
    @Tag("full")
    void theMiniSetIsCutFromTheVerifiedFullSet() {
        Path installed = PublishedDataset.FASHION_MNIST.systemCopy();
        assertThat(IdxDataset.filesIn(installed).stream().map(IdxFile::read).map(IdxFile::sha256))
                .isEqualTo(PublishedDataset.FASHION_MNIST.checksums());
        assertThat(BuiltInDatasets.mini().stream().map(IdxFile::sha256))
                .isEqualTo(
                        MiniSubset.of(installed).stream().map(IdxFile::sha256).toList());
    }
}
