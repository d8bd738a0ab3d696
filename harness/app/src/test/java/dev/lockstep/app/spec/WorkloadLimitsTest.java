package dev.lockstep.app.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.bench.BenchSettings;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.model.Recipes;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.DataShape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WorkloadLimitsTest {
    @TempDir
    Path folder;

    private Spec load(Purpose purpose, int seeds, String overrides) throws IOException {
        String text = "data: blobs\nsweep: {method: random, space: {lr: [0.1, 0.2]}}\nseed: "
                + IntStream.range(0, seeds).boxed().toList();
        return SpecFile.load(Files.writeString(folder.resolve("s.yaml"), text), List.of(overrides.split(" ")), purpose);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SWEEP | 1000 | sweep.trials=100000                             | 100,000,000 runs
            SWEEP | 4    | sweep.trials=100000 implementations=a,b,c       | 1,200,000 runs
            SWEEP | 1    | sweep.trials=1000 sweep.space.epochs=500000,200000 | 200,000,000 epochs
            RUN   | 1000 | epochs=1000000                                  | 3,000,000,000 epochs
            """)
    void keysThatAreHopelessTogetherAreRefused(Purpose purpose, int seeds, String overrides, String amount) {
        assertThatThrownBy(() -> load(purpose, seeds, overrides))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(amount);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SWEEP | 10   | sweep.trials=100000 epochs=100
            SWEEP | 1    | sweep.trials=1000 epochs=1000000 sweep.prune=halving
            RUN   | 1000 | sweep.trials=100000
            RUN   | 1000 | epochs=1000000 patience=5
            RUN   | 1000 | epochs=1000000 loss=perceptron
            """)
    void whatFitsOrMayEndEarlyIsTaken(Purpose purpose, int seeds, String overrides) throws IOException {
        assertThat(load(purpose, seeds, overrides).seeds()).hasSize(seeds);
    }

    @Test
    void aStoredSpecOpensWhateverItsWorkload() throws IOException {
        var stored = load(Purpose.RUN, 1000, "epochs=1").toMap();
        stored.put("epochs", 1_000_000);
        assertThat(Spec.fromJson(Json.MAPPER.valueToTree(stored)).epochs()).isEqualTo(1_000_000);
    }

    @Test
    void yearsOfArithmeticAreRefused() throws IOException {
        Spec spec = load(Purpose.RUN, 1, "epochs=1000000 hidden=9000,9000");
        DataInfo data = new DataInfo(
                "d", "", new DataShape(2, 2, 60_000, 0, 1, 0), List.of(), null, List.of(), 0, 0, List.of());
        assertThatThrownBy(() -> Recipes.of(spec, data)).hasMessageContaining("floating-point operations");
        assertThatThrownBy(() -> new BenchSettings(1000, 1000, 60)).hasMessageContaining("24 hours");
    }
}
