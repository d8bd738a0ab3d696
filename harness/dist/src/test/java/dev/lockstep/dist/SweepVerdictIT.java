package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What a sweep may not conclude: from a wrong implementation, a stale trial or a loss that compares nothing. */
class SweepVerdictIT {
    private static final String WRONG_TANH = "case TANH -> 1 + a * a;";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void writeSpec() {
        cli = new Cli(folder);
        cli.write("spec.yaml", """
                data: spirals
                hidden: [8]
                epochs: 3
                batch_size: 16
                sweep:
                  space:
                    activation: [relu, tanh]
                """);
    }

    private void writePlugin(String right, String wrong) throws IOException {
        String source = Files.readString(Path.of(Cli.experiment("PlainLoops.java")));
        assertThat(source).contains(right);
        cli.write("PlainLoops.java", source.replace(right, wrong));
    }

    private SweepJson sweep(int status, String arguments) {
        return new SweepJson(cli.run(("sweep spec.yaml --json " + arguments).split(" "))
                .exited(status)
                .json());
    }

    @Test
    void aPluginThatIsWrongOnlyWhereTheSearchGoesLaterLeavesNoTrace() throws IOException {
        String search = "sweep={\"method\":\"tpe\",\"trials\":18,\"space\":{\"hidden\":{\"min\":2,\"max\":60}}}";
        SweepJson alone = sweep(0, search + " --store alone");
        JsonNode eleventh = alone.runs().get(10).at("/spec/hidden/0");
        writePlugin(
                "layer.update(learningRate, size);",
                "layer.update(network.fanOut(0) == " + eleventh + " ? -learningRate : learningRate, size);");

        SweepJson beside = sweep(1, search + " --plugin PlainLoops.java");
        assertThat(beside.numbers().subList(0, 18)).isEqualTo(alone.numbers().subList(0, 18));
        assertThat(beside.json().at("/failed_checks/0/settings").asString()).isEqualTo("hidden=" + eleventh);
        assertThat(beside.runs())
                .hasSize(18)
                .allSatisfy(
                        run -> assertThat(run.at("/check/verdict").asString()).isEqualTo("passed"));

        for (String again : List.of("--jobs 1", "--budget 0.001s")) {
            SweepJson reused = sweep(1, search + " --plugin PlainLoops.java " + again);
            assertThat(reused.trained()).isZero();
            assertThat(reused.numbers()).isEqualTo(beside.numbers());
        }
    }

    @Test
    void aWrongPluginAloneWinsNothingThoughItIsRightWithOneActivation() throws IOException {
        writePlugin("case TANH -> 1 - a * a;", WRONG_TANH);

        String out = cli.run(
                        "sweep", "spec.yaml", "plugins=PlainLoops.java", "implementations=plain-loops", "--jobs", "1")
                .exited(1)
                .out();

        assertThat(out)
                .contains("plain-loops failed its check at activation=tanh")
                .doesNotContain("winner", "Best spec");
        assertThat(cli.run("show", "best").exited(2).err()).contains("none is 'best'");
    }

    @Test
    @Tag("full")
    void sparksExecutorsCheckToo() throws IOException {
        writePlugin("case TANH -> 1 - a * a;", WRONG_TANH);
        cli.with("SPARK_HOME", "").with("SPARK_LOCAL_IP", "127.0.0.1");

        SweepJson sweep = sweep(1, "--plugin PlainLoops.java --spark local[1]");

        assertThat(sweep.json().at("/failed_checks/0/settings").asString()).isEqualTo("activation=tanh");
        assertThat(sweep.runs())
                .extracting(run -> run.get("implementation").asString())
                .containsExactly("scratch", "scratch");
    }

    @Test
    void thePerceptronIsRankedByAccuracy() {
        cli.write("spec.yaml", """
                data: spirals
                epochs: 100
                batch_size: 16
                sweep:
                  space:
                    loss: [perceptron, cross_entropy]
                    lr: [1e-6, 0.3]
                """);

        SweepJson sweep = sweep(0, "--jobs 1");

        assertThat(sweep.json().at("/ranking/0/values").toString())
                .isEqualTo("{\"loss\":\"cross_entropy\",\"lr\":0.3}");
        assertThat(sweep.json().findValuesAsString("metric")).containsOnly("accuracy");
        assertThat(cli.run("sweep", "spec.yaml", "metric=loss").exited(2).err()).contains("Set metric: accuracy");
    }

    @Test
    @Tag("full")
    void trialsAreReusedAndVouchedForOnlyWhileAllTheirCodeIsKnownAndUnchanged() throws IOException {
        String pytorch = Files.readString(Path.of(Cli.experiment("../lib/implementations/pytorch/pytorch.py")));
        cli.write("mine.py", "import network\n");
        cli.write("network.py", pytorch);
        String python = "activation=relu plugins=mine.py implementations=mine";
        assertThat(sweep(0, python).trained()).isOne();
        assertThat(sweep(0, python).trained()).isZero();

        cli.write("network.py", pytorch.replace("PREDICTION_BATCH = 1024", "PREDICTION_BATCH = 20480"));
        assertThat(cli.run("reproduce", "latest").exited(0).out()).contains("build of mine");
        assertThat(sweep(0, python).trained()).isOne();

        Path wrapper = cli.write("wrapped", "#!/bin/sh\nexec \"${LOCKSTEP_PYTHON:-python3}\" mine.py\n");
        assertThat(wrapper.toFile().setExecutable(true)).isTrue();
        String wrapped = "activation=relu plugins=wrapped implementations=wrapped";
        sweep(0, wrapped);
        assertThat(sweep(0, wrapped).trained()).isOne();
        assertThat(cli.run("reproduce", "latest").exited(0).out()).contains("bit for bit", "cannot see all the code");
    }
}
