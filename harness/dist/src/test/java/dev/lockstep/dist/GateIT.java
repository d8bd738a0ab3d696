package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.gate.GateOptions;
import dev.lockstep.app.run.SpecSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class GateIT {
    @TempDir
    static Path folder;

    private static Cli cli;

    @BeforeAll
    static void record() {
        cli = new Cli(folder);
        cli.write(
                "spec.yaml",
                "{data: spirals, hidden: [32, 32], optimizer: adam, lr: 0.01, schedule: cosine, batch_size: 32,"
                        + " epochs: 60, seed: [1, 2, 3, 4, 5, 6, 7, 8], implementations: [scratch]}");
        cli.run("baseline", "spec.yaml", "--out", "base.json", "--skip-speed").exited(0);
    }

    @Test
    void unchangedCodePassesAndALoosenedThresholdIsPointedOut() {
        assertThat(gate("gate.slowdown=4").exited(0).out())
                .contains("identical", "SPEED WAS NOT JUDGED for scratch", "Gate passed, with speed not judged")
                .contains("LOOSENED for scratch: slowdown from 0.1 to 4.0");
    }

    @Test
    void aHarmfulSettingFailsInEveryOutputAndLeavesTheBaseline() throws IOException {
        String baseline = Files.readString(folder.resolve("base.json"));
        JsonNode result = gate("lr=1e-5", "validation=0.1", "--json", "--junit=out/j.xml", "--markdown=out/m.md")
                .exited(1)
                .json();

        assertThat(answers(result)).containsExactly("pass", "fail", "fail", "not_judged");
        assertThat(result.get("spec_changes").findValuesAsString("key")).containsExactly("lr", "validation");
        assertThat(folder.resolve("out/j.xml")).content().contains("failures=\"2\"");
        assertThat(folder.resolve("out/m.md")).content().contains("\n### Gate failed: scratch accuracy");
        assertThat(folder.resolve(result.get("report").asString())).content().contains("missed the target");
        assertThat(folder.resolve("base.json")).hasContent(baseline);
    }

    @Test
    void aTestCanGateThroughTheJavaApi() {
        try (Lockstep lockstep = Lockstep.open(folder.resolve("api"))) {
            SpecSource untrained = SpecSource.of(folder.resolve("spec.yaml"), "epochs=1");
            assertThatThrownBy(lockstep.gate(untrained, GateOptions.of(folder.resolve("base.json")))::assertPassed)
                    .isInstanceOf(AssertionError.class)
                    .hasMessageContaining("Gate failed: scratch accuracy");
        }
    }

    @Test
    void otherDataAndOverwritingAnInputAreBadInput() {
        assertThat(gate("data=blobs").exited(2).err()).contains("recorded on other data");
        assertThat(gate("--junit=base.json").exited(2).err()).contains("one of this command's inputs");
        assertThat(cli.run("baseline", "spec.yaml", "--out=spec.yaml").exited(2).err())
                .contains("one of this command's inputs");
    }

    @Test
    void anImplementationThatIsGoneFails() throws IOException {
        cli.write("gone.json", Files.readString(folder.resolve("base.json")).replace("scratch", "mine"));
        assertThat(cli.run("gate", "spec.yaml", "implementations=mine", "--baseline=gone.json")
                        .exited(1)
                        .out())
                .contains("missing now", "Gate failed: mine correctness");
    }

    @Test
    @Tag("full")
    void anUnclearAnswerExitsAsAsked() {
        String[] unclear = {"batch_size=31", "epochs=25", "gate.accuracy_drop=0.001", "--report-only=convergence"};
        cli.run("baseline", "spec.yaml", "epochs=25", "seed=1,2", "--out=two.json", "--skip-speed")
                .exited(0);
        List<String> arguments = new ArrayList<>(List.of("gate", "spec.yaml", "--baseline=two.json"));
        arguments.addAll(List.of(unclear));

        assertThat(cli.run(arguments.toArray(String[]::new)).exited(3).out()).contains("Gate inconclusive");
        arguments.add("--on-inconclusive=pass");
        cli.run(arguments.toArray(String[]::new)).exited(0);
        arguments.add("--require=speed");
        assertThat(cli.run(arguments.toArray(String[]::new)).exited(1).out()).contains("Gate failed: scratch speed");
    }

    @Test
    @Tag("full")
    void aPluginIsComparedWithItsOldBuild() throws IOException {
        String source = Files.readString(Path.of(Cli.experiment("PlainLoops.java")));
        String call = "public void train(int[] rows, int batchSize, double learningRate, float[] logits) {";
        String wasteful = source.replace(call, call + " for (int i = 0; i < 10; i++) { predict(rows, logits); }");
        JsonNode slower = against(wasteful).exited(1).json();
        assertThat(answers(slower)).containsExactly("pass", "pass", "pass", "fail");

        cli.run("baseline", "plugin.yaml", "implementations=scratch", "--skip-speed", "--out=without.json")
                .exited(0);
        JsonNode unrecorded = against(wasteful, "implementations=scratch", "--baseline=without.json")
                .exited(1)
                .json();
        assertThat(answers(unrecorded)).endsWith("pass", "not_judged", "not_judged", "fail");

        JsonNode wrong = against(source.replace("gradient[label] -= 1;", "gradient[label] -= 2;"), "--skip-speed")
                .exited(1)
                .json();
        assertThat(answers(wrong)).first().isEqualTo("fail");
        assertThat(wrong.at("/judgements/0/detail").asString()).contains("Likely cause: ");
    }

    @Test
    void outputsReplaceOnlyAnEarlierVerdictAndNeverOutliveIt() throws IOException {
        Path junit = cli.write("verdict.xml", "");
        Path own = cli.write("verdict.md", "");
        Path shared = cli.write("summary.md", "Built.\n");
        gate("--skip-speed", "--junit=verdict.xml", "--markdown=verdict.md").exited(0);
        assertThat(junit).content().contains("failures=\"0\"");
        gate("--skip-speed", "--junit=verdict.xml", "--markdown=summary.md").exited(0);
        assertThat(junit).content().containsOnlyOnce("<?xml");
        assertThat(shared).content().startsWith("Built.\n").contains("\n### Gate passed");
        cli.write("summary.md", Files.readString(shared) + "Größe\n");
        gate("data=blobs", "--markdown=summary.md").exited(2);
        assertThat(Files.readString(shared)).isEqualTo("Built.\nGröße\n");
        assertThat(gate("--junit=summary.md").exited(2).err()).contains("exists and is not");

        gate("data=blobs", "--junit=verdict.xml", "--markdown=verdict.md").exited(2);
        assertThat(junit).isEmptyFile();
        assertThat(own).isEmptyFile();
    }

    private static Cli.Result against(String source, String... more) {
        cli.write("PlainLoops.java", source);
        cli.write("plugin.yaml", "{data: blobs, hidden: 16, batch_size: 16, epochs: 3, seed: [1, 2, 3]}");
        List<String> arguments = new ArrayList<>(List.of("gate", "plugin.yaml", "--plugin=PlainLoops.java", "--json"));
        arguments.add("--against=" + Cli.experiment("PlainLoops.java"));
        arguments.addAll(List.of(more));
        return cli.run(arguments.toArray(String[]::new));
    }

    private static Cli.Result gate(String... more) {
        List<String> arguments = new ArrayList<>(List.of("gate", "spec.yaml", "--baseline=base.json"));
        arguments.addAll(List.of(more));
        return cli.run(arguments.toArray(String[]::new));
    }

    private static List<String> answers(JsonNode result) {
        return result.get("judgements").findValuesAsString("answer");
    }
}
