package dev.lockstep.app.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.lockstep.api.Activation;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SpecFileTest {
    static final String EVERYTHING = """
            name: "a: b # c"
            data: {train: t.csv, test: t.csv, label: 'y, z', ignore: [id], missing: ['', '-'], scale: none, decimal: comma}
            hidden: [8, 4]
            init: normal
            init_std: 0.5
            weights: t.csv
            momentum: 0.9
            seed: [1, -2]
            patience: 3
            target_accuracy: 0.8
            plugins: [t.csv]
            sweep:
              method: tpe
              space:
                lr: {min: 1e-4, max: 1, log: true}
                hidden: [[], 4, [4, 4]]
                batch_size: {min: 8, max: 64}
                patience: [none, 2]
            gate: {slowdown: 0.2, implementations: {dl4j: {accuracy_drop: 0.05}}}
            """;

    @TempDir
    Path folder;

    private Spec load(String text, String... overrides) throws IOException {
        return load("mlp.yaml", text, Purpose.RUN, overrides);
    }

    private Spec load(String file, String text, Purpose purpose, String... overrides) throws IOException {
        Files.writeString(folder.resolve("t.csv"), "");
        return SpecFile.load(Files.writeString(folder.resolve(file), text), List.of(overrides), purpose);
    }

    private String mistakes(String text, String... overrides) {
        return catchThrowableOfType(BadInput.class, () -> load(text, overrides))
                .getMessage()
                .replace(folder + "/", "");
    }

    @Test
    void fillsInTheDocumentedDefaults() throws IOException {
        assertThat(Json.MAPPER.writeValueAsString(load("data: xor"))).isEqualTo("""
                        {"name":"mlp","data":"xor","hidden":[256],"activation":"relu","loss":"cross_entropy",\
                        "init":"he","optimizer":"sgd","lr":0.1,"momentum":0.0,"weight_decay":0.0,\
                        "schedule":"constant","batch_size":256,"epochs":10,"shuffle":true,"seed":0,\
                        "validation":0.0,"metric":"loss","implementations":["scratch","ejml","dl4j"]}""");
    }

    @Test
    void defaultsFollowOtherKeysAndThePurpose() throws IOException {
        assertThat(load("data: xor", "activation=tanh").init()).isEqualTo(Spec.InitKind.XAVIER);
        assertThat(load("data: xor", "optimizer=adamw").lr()).isEqualTo(0.001);
        assertThat(load("data: xor", "patience=2").validation()).isEqualTo(0.1);
        assertThat(load("data: xor", "loss=perceptron").toMap())
                .containsEntry("init", "zeros")
                .containsEntry("hidden", List.of());
        Spec sweep = load("s.yaml", "data: xor\nsweep: {space: {lr: [1, 2], epochs: [1, 2, 3]}}", Purpose.SWEEP);
        assertThat(sweep.toMap()).containsEntry("validation", 0.1).containsEntry("implementations", List.of("scratch"));
        assertThat(sweep.sweep().trials()).isEqualTo(6);
    }

    @Test
    void knowsWhatTheUserSet() throws IOException {
        Spec spec = load("data: xor\nseed: 0");
        assertThat(spec.isSet("seed")).isTrue();
        assertThat(spec.isSet("implementations")).isFalse();
        assertThat(spec.placeOf("seed")).endsWith("mlp.yaml:2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "\ufeffdata: Fashion_MNIST\r\nActivation: ReLU\r\nbatch-size: 32\r\nlr: 1e-3\r\nhidden: 32, 32\r\n",
                "---\ndata: fashion-mnist\nbatchSize: &n 32\nhidden: [*n, *n]\nlr: '0.001'\nshuffle: yes\n---\n",
                "<<: {data: fashion-mnist, lr: 5, batch_size: 3.2e1}\nlr: .001\nhidden:\n  - 32\n  - 32\npatience:\n",
            })
    void understandsSpecsAsPeopleTypeThem(String text) throws IOException {
        assertThat(load(text)).isEqualTo(load("data: fashion-mnist\nbatch_size: 32\nlr: 0.001\nhidden: [32, 32]"));
    }

    @Test
    void readsJsonWithTabsAndTextInUtf16() throws IOException {
        Spec expected = load("data: xor\nlr: 0.001");
        assertThat(load("mlp.json", "{\n\t\"$schema\": \"s\",\n\t\"data\": \"xor\",\n\t\"lr\": 1e-3\n}", Purpose.RUN))
                .isEqualTo(expected);
        Path file = Files.writeString(folder.resolve("mlp.yaml"), "data: xor\nlr: 0.001", StandardCharsets.UTF_16);
        assertThat(SpecFile.load(file, List.of(), Purpose.RUN)).isEqualTo(expected);
    }

    @Test
    void reportsEveryMistakeAtOnce() {
        assertThat(mistakes("""
                                data: fashion-mnst
                                learning_rate: 0.1
                                epocs: 3
                                activation: rleu
                                hidden: [0, 8, wide]
                                batch_size: 8
                                batch-size: 16
                                """, "momentun=0.9", "lr").lines())
                .satisfiesExactlyInAnyOrder(
                        line -> assertThat(line).startsWith("mlp.yaml:1: ").endsWith("Did you mean 'fashion-mnist'?"),
                        line -> assertThat(line)
                                .isEqualTo("mlp.yaml:2: unknown key 'learning_rate'. Did you mean 'lr'?"),
                        line -> assertThat(line).isEqualTo("mlp.yaml:3: unknown key 'epocs'. Did you mean 'epochs'?"),
                        line -> assertThat(line).startsWith("mlp.yaml:4: ").endsWith("Did you mean 'relu'?"),
                        line -> assertThat(line).startsWith("mlp.yaml:5: ").endsWith("not '0'."),
                        line -> assertThat(line).startsWith("mlp.yaml:5: ").endsWith("not 'wide'."),
                        line -> assertThat(line).startsWith("mlp.yaml:7: batch_size is set already, at mlp.yaml:6"),
                        line -> assertThat(line)
                                .startsWith("override 'momentun=0.9'")
                                .endsWith("'momentum'?"),
                        line -> assertThat(line).startsWith("override 'lr'").contains("key=value"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    hidden: [1000000000]                       | from 1 to 100,000
                    hidden: [100000, 100000]                   | 100,000,000 parameters
                    hidden: [1,024]                            | not '024'
                    hidden:                                    | [] when empty
                    epochs: 1e999999999                        | whole number
                    lr: .nan                                   | a number from 0 up
                    lr: 0,1                                    | like 0.1
                    seed: [1, 1]                               | repeats '1'
                    validation: 1                              | below 1
                    weights: absent.safetensors                | does not exist
                    lr: *rate                                  | no finished anchor
                    hidden: &h [*h]                            | no finished anchor
                    hidden: [[[[[[[[[[[[[[[[[[1]]]]]]]]]]]]]]]]]] | 16 levels
                    <<: {optimizer: adam, momentum: 0.9}       | sgd only
                    init_std: 0.1                              | without init: normal
                    <<: {loss: perceptron, hidden: 4}          | no hidden layer
                    <<: {patience: 2, validation: 0}           | cannot be 0
                    sweep: {space: {seed: [1, 2]}}             | unknown key 'sweep.space.seed'
                    sweep: {space: {lr: {min: 0.1, max: 1}}}   | a grid needs a list
                    sweep: {space: {hidden: [4, [4]]}}         | repeats
                    sweep: {method: tpe, space: {lr: {min: 0, max: 1, log: true}}} | min above 0
                    sweep: {method: tpe, trials: 1e9, space: {lr: [1]}} | from 1 to 100,000
                    gate: {slowdwn: 0.1}                       | Did you mean 'slowdown'?
                    """)
    void namesTheLineAndTheCause(String line, String cause) {
        assertThat(mistakes("data: xor\n" + line)).startsWith("mlp.yaml:2: ").contains(cause);
    }

    @Test
    void refusesAnOversizedFileAndAliasesThatMultiply() {
        assertThat(mistakes("#" + "x".repeat(Limits.SPEC_BYTES))).contains("over 1 MB");
        StringBuilder text = new StringBuilder("a0: &a0 [1]\n");
        for (int level = 1; level < 12; level++) {
            text.append("a%d: &a%d [%s]\n".formatted(level, level, ("*a" + (level - 1) + ", ").repeat(9)));
        }
        assertThat(mistakes(text.toString())).contains("100,000 values");
    }

    @Test
    void overridesReplaceKeysAtAnyDepth() throws IOException {
        Spec spec = load(
                "data: t.csv\nbatch_size: 4\npatience: 3",
                "hidden=128,64",
                "batch-size=8",
                "data.label=a: b",
                "patience=none",
                "implementations=[scratch]",
                "sweep.space.hidden=[1],[2,3]");
        assertThat(spec.toMap(folder))
                .containsEntry("hidden", List.of(128, 64))
                .containsEntry("batch_size", 8)
                .containsEntry("data", Map.of("train", "t.csv", "label", "a: b", "scale", "standard"))
                .containsEntry("implementations", List.of("scratch"))
                .doesNotContainKey("patience");
        assertThat(spec.sweep().space().get("hidden")).asString().contains("[[1], [2,3]]");
        assertThat(load("data: xor", "hidden=").hidden()).isEmpty();
    }

    @Test
    void anOverrideMayLeaveAKeyOfTheFileIdle() throws IOException {
        String text = "data: xor\nmomentum: 0.9\ninit: normal\ninit_std: 3";
        assertThat(load(text, "optimizer=adam", "init=he")).isEqualTo(load("data: xor\noptimizer: adam"));
        assertThat(mistakes("data: xor\noptimizer: adam", "momentum=0.9")).contains("sgd only");
    }

    @Test
    void aTrialDerivesItsDefaultsAfresh() throws IOException {
        Spec sweep =
                load("s.yaml", "data: xor\nmomentum: 0.9\nsweep: {space: {optimizer: [sgd, adam]}}", Purpose.SWEEP);
        assertThat(sweep.with(Map.of("optimizer", "adam", "activation", Activation.TANH, "hidden", 3))
                        .toMap())
                .containsAllEntriesOf(
                        Map.of("lr", 0.001, "momentum", 0.0, "init", "xavier", "hidden", List.of(3), "validation", 0.1))
                .doesNotContainKey("sweep");
        assertThat(sweep.with(Map.of("optimizer", "sgd")).momentum()).isEqualTo(0.9);
    }

    @Test
    void survivesYamlInAnotherFolderAndJsonWithoutItsFiles() throws IOException {
        Spec spec = load(EVERYTHING);
        assertThat(spec.gate().thresholdsFor("dl4j")).isEqualTo(new GateSpec.Thresholds(0.05, 0.25, 0.2));
        Path other = Files.createDirectory(folder.resolve("other"));
        assertThat(spec.toYaml(other)).contains("weights: ../t.csv");
        assertThat(load("other/copy.yaml", spec.toYaml(other), Purpose.RUN)).isEqualTo(spec);
        Files.delete(folder.resolve("t.csv"));
        assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(spec), Spec.class))
                .isEqualTo(spec);
    }

    @ParameterizedTest
    @ValueSource(strings = {"1.10", "null", "- x", "a\nb", "\"q\" \\", "größe \u0085 😀", "*star", "{}"})
    void anyNameSurvivesYaml(String name) throws IOException {
        Spec spec = load("data: xor").with(Map.of("name", name));
        assertThat(load(spec.toYaml(folder)).name()).isEqualTo(name);
    }
}
