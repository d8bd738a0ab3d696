package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.model.Model;
import dev.lockstep.app.model.Safetensors;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class RunIT {
    private static final String SCRATCH = "implementations=scratch";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void enterFolder() {
        cli = new Cli(folder);
    }

    @Test
    void thePerceptronLearnsOrInOneUpdate() {
        JsonNode run = cli.run("run", Cli.experiment("perceptron-or.yaml"), SCRATCH, "--save-weights", "w", "--json")
                .exited(0)
                .json()
                .at("/runs/0");

        Model perceptron = Model.of(new Network(List.of(2, 1), Activation.RELU, Loss.PERCEPTRON));
        assertThat(Safetensors.read(Path.of(run.get("weights").asString()), perceptron))
                .containsExactly(0.5f, 0.5f, 0.5f);
        assertThat(run.get("epochs")).hasSize(2);
    }

    @Test
    void thePerceptronSaysWhyItFailsOnXor() {
        assertThat(cli.run("run", Cli.experiment("perceptron-xor.yaml"), SCRATCH)
                        .exited(0)
                        .out())
                .contains("may not be linearly separable");
    }

    @Test
    void hiddenLayersSolveXorAndSpirals() {
        for (String spec : List.of("mlp-xor.yaml", "mlp-spirals.yaml")) {
            JsonNode epochs = cli.run("run", Cli.experiment(spec), SCRATCH, "--json")
                    .exited(0)
                    .json()
                    .at("/runs/0/epochs");
            assertThat(epochs.get(epochs.size() - 1).get("test_accuracy").asDouble())
                    .as(spec)
                    .isGreaterThan(0.97);
        }
    }

    @Test
    void aDivergedRunIsAResult() {
        cli.write("spec.yaml", "data: blobs\nhidden: [8, 8]\nlr: 1e20\nbatch_size: 8\nepochs: 50\n");

        JsonNode run =
                cli.run("run", "spec.yaml", SCRATCH, "--json").exited(0).json().at("/runs/0");

        assertThat(run.get("status").asString()).isEqualTo("diverged");
        JsonNode last = run.get("epochs").get(run.get("epochs").size() - 1);
        assertThat(last.get("test_loss").asString()).isIn("NaN", "Infinity");
    }

    @Test
    void badInputStoresNothing() {
        cli.write("spec.yaml", "data: xor\nimplementations: [scratch, tensorflow]\n");

        assertThat(cli.run("run", "spec.yaml").exited(2).err()).contains("spec.yaml:2", "'tensorflow'", "ejml");
        assertThat(folder.resolve(".lockstep")).doesNotExist();
    }

    @Test
    void reproduceMatchesTheBitsUntilTheDataChanges() {
        String rows = "x,y,kind\n" + "1,2,a\n2,1,a\n3,5,a\n7,1,b\n8,3,b\n9,9,b\n".repeat(5);
        cli.write("rows.csv", rows);
        cli.write("spec.yaml", "data: {train: rows.csv}\nhidden: [4]\nbatch_size: 5\noptimizer: adam\npatience: 3\n");
        cli.run("run", "spec.yaml", SCRATCH).exited(0);

        assertThat(cli.run("reproduce", "latest").exited(0).out()).contains("bit for bit", "final weights");

        cli.write("rows.csv", rows.replace("9,9,b", "9,8,b"));
        JsonNode result = cli.run("reproduce", "latest", "--json").exited(1).json();
        assertThat(result.get("difference").asString()).startsWith("epoch 1");
        assertThat(result.get("changes").findValuesAsString("what")).containsExactly("data");
    }
}
