package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.check.CheckReport;
import dev.lockstep.app.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class CheckIT {
    private static final String BIAS_UPDATE = "bias[out] -= learningRate * biasGradient[out] / rows;";

    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void writeSpec() {
        cli = new Cli(folder);
        cli.write("spec.yaml", "data: spirals\nhidden: [8]\nbatch_size: 32\nepochs: 3\nimplementations: [scratch]\n");
    }

    private void writePlugin(String biasUpdate) throws IOException {
        String source = Files.readString(Path.of(Cli.experiment("PlainLoops.java")));
        assertThat(source).contains(BIAS_UPDATE);
        cli.write("PlainLoops.java", source.replace(BIAS_UPDATE, biasUpdate));
    }

    @Test
    void namesThePlaceAndCauseOfABugAndReplaysItInProcess() throws IOException {
        writePlugin("bias[out] -= learningRate * biasGradient[out];"
                + " System.err.println(\"pid \" + ProcessHandle.current().pid() + \" rows \" + rows);");
        Cli.Running running = cli.start("check", "spec.yaml", "--plugin", "PlainLoops.java", "--in-process");
        Cli.Result result = running.finish().exited(1);

        String headline = "plain-loops: step 1, layer 2, bias gradient: 32 times the reference;"
                + " scratch agrees with the reference";
        assertThat(result.out()).contains(headline, "summed, not averaged", "Worst element: b[", "widths [2, 2, 2]");
        String inProcess = "pid " + running.process().pid() + " rows ";
        assertThat(result.err()).contains(inProcess + "2").doesNotContain(inProcess + "32");
        try (Store store = Store.openExisting(folder.resolve(".lockstep"))) {
            CheckReport stored =
                    CheckReport.stored(store, store.experiment("latest").id()).orElseThrow();
            assertThat(stored.headline()).isEqualTo(headline);
            var worst = stored.failures().get(0).mismatch().worst();
            assertThat(worst.actual() / worst.expected()).isCloseTo(32, within(1e-3));
        }
    }

    @Test
    void aPassSaysWhatItDidNotCover() throws IOException {
        JsonNode json = cli.run("check", "spec.yaml", "optimizer=adamw", "weight_decay=0.01", "--json")
                .exited(0)
                .json();
        assertThat(json.get("passed").asBoolean()).isTrue();
        assertThat(json.at("/results/0/not_covered").toString()).contains("initialisation, shuffling");
        assertThat(json.at("/results/0/steps").toString()).contains("second_moment", "shared_call");
        assertThat(Files.readString(folder.resolve(json.get("report").asString())))
                .contains("Error by layer and step");
    }

    @Test
    void codeThatCouldNotBeCheckedHasNotPassed() {
        String plugin = Cli.experiment("PlainLoops.java");
        assertThat(cli.run("check", "spec.yaml", "optimizer=adam", "--plugin", plugin)
                        .exited(3)
                        .out())
                .contains("plain-loops: not checked: only cross-entropy with plain SGD");
    }

    @Tag("full")
    @Test
    void aWorkerThatDiesFailsItsOwnCheckAlone() throws IOException {
        writePlugin("Runtime.getRuntime().halt(7);");
        assertThat(cli.run("check", "spec.yaml", "--plugin", "PlainLoops.java")
                        .exited(1)
                        .out())
                .contains("plain-loops: did not finish", "scratch agrees with the reference");
    }

    @Tag("full")
    @ParameterizedTest
    @CsvSource({"optimizer=sgd, lr=0.1", "optimizer=adam, lr=0.001"})
    void fashionMnistRaisesNoAlarm(String optimizer, String rate) {
        assertThat(cli.run("check", Cli.experiment("fashion-mlp.yaml"), "epochs=1", optimizer, rate)
                        .exited(0)
                        .out())
                .contains("scratch, ejml and dl4j agree with the reference");
    }
}
