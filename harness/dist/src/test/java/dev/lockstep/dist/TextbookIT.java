package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** 784-256-10 on the whole of Fashion-MNIST. */
@Tag("full")
class TextbookIT {
    // PyTorch's last epoch over ten seeds: mean and standard deviation.
    private static final double TRAIN_ACCURACY = 0.8643;
    private static final double TRAIN_DEVIATION = 0.0007;
    private static final double TEST_ACCURACY = 0.842;
    private static final double TEST_DEVIATION = 0.010;
    /** Three standard errors of the difference between a mean of five and a mean of ten. */
    private static final double DEVIATIONS_ALLOWED = 3 * Math.sqrt(1.0 / 5 + 1.0 / 10);

    @TempDir
    Path folder;

    private JsonNode runs(String first, String second) {
        return new Cli(folder)
                .run("run", Cli.experiment("fashion-mlp.yaml"), first, second, "--json")
                .exited(0)
                .json()
                .get("runs");
    }

    @Test
    void scratchLandsWherePyTorchDoes() {
        JsonNode runs = runs("implementations=scratch", "seed=1,2,3,4,5");

        assertThat(mean(runs, "/epochs/9/train_accuracy"))
                .isCloseTo(TRAIN_ACCURACY, within(DEVIATIONS_ALLOWED * TRAIN_DEVIATION));
        assertThat(mean(runs, "/epochs/9/test_accuracy"))
                .isCloseTo(TEST_ACCURACY, within(DEVIATIONS_ALLOWED * TEST_DEVIATION));
    }

    @Test
    void theFirstEpochsAgree() {
        JsonNode runs = runs("implementations=scratch,ejml,dl4j", "epochs=1");

        assertThat(runs).hasSize(3);
        for (JsonNode run : runs) {
            assertThat(run.at("/epochs/0/train_loss").asDouble())
                    .isCloseTo(runs.at("/0/epochs/0/train_loss").asDouble(), withinPercentage(0.1));
        }
    }

    private static double mean(JsonNode runs, String figure) {
        return runs.valueStream()
                .mapToDouble(run -> run.at(figure).asDouble())
                .average()
                .orElseThrow();
    }
}
