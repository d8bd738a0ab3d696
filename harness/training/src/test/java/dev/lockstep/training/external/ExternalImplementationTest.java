package dev.lockstep.training.external;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The programs are shell scripts. Most give all their replies at once, then read until their input ends. */
class ExternalImplementationTest {
    private static final String HELLO = "printf '@lockstep ok 5\\nsh 1.@end'; ";
    private static final String EMPTY = "printf '@lockstep ok 0\\n@end'; ";
    private static final Network NETWORK = new Network(List.of(1, 1), Activation.RELU, Loss.PERCEPTRON);
    private static final Setup SETUP = new Setup(
            NETWORK,
            new Optimizer.Sgd(0.5, 0.25),
            new float[] {2, 0},
            new Dataset(1, new float[] {2}, new int[] {1}),
            3);

    /** Programs that users have written depend on these bytes. */
    @Test
    void requestsAndRepliesAreAsDocumented(@TempDir Path folder) throws IOException {
        Path received = folder.resolve("received");
        String minusTwo = "printf 'chatter@lockstep ok 4\\r\\n\\0\\0\\0\\300@end\\n'; ";
        float[] logits = new float[1];
        try (ExternalImplementation program =
                        script(HELLO + EMPTY + EMPTY + minusTwo + EMPTY + "cat >'" + received + "'");
                Trainer trainer = program.open(SETUP)) {
            assertThat(program.library()).isEqualTo("sh 1.");
            trainer.train(new int[] {0}, 8, 1e-5, logits);
        }

        assertThat(logits).containsExactly(-2);
        assertThat(Files.readString(received, ISO_8859_1)).isEqualTo("""
                {"op": "hello", "protocol": 1, "bytes": 0}
                {"op": "data", "rows": 1, "width": 1, "bytes": 8}
                \0\0\0@\1\0\0\0{"op": "open", "trainer": 1, "widths": [1, 1], "activation": "relu", \
                "loss": "perceptron", "optimizer": "sgd", "momentum": 0.5, "weight_decay": 0.25, "threads": 3, \
                "bytes": 8}
                \0\0\0@\0\0\0\0{"op": "train", "trainer": 1, "batch_size": 8, "learning_rate": 1.0E-5, "bytes": 4}
                \0\0\0\0{"op": "close", "trainer": 1, "bytes": 0}
                """);
    }

    @Test
    void aRefusalIsPassedOn() {
        try (ExternalImplementation program = script(HELLO + "printf '@lockstep ok 7\\nno relu@end'; cat >/dev/null")) {
            assertThat(program.unsupported(NETWORK, Optimizer.Sgd.PLAIN)).contains("no relu");
        }
    }

    @Test
    void eachKindOfFailureNamesItsCause() {
        assertFails("printf '@lockstep error 9\\nno memory@end'", "no memory");
        assertFails(
                "echo 'line 7: oops' >&2; exit 3",
                "the program exited with status 3 before it answered hello\nIt last printed:\nline 7: oops");
        assertFails("printf '@lockstep ok 1\\nab@end'; cat >/dev/null", "did not close its reply to hello with @end");
        assertFails(
                HELLO + EMPTY.repeat(3) + "cat >/dev/null",
                "answered get_parameters with 0 bytes, where the protocol has 8");
    }

    @Test
    void aMissingPythonSaysWhatToSet(@TempDir Path folder) {
        String python = folder.resolve("python3").toString();
        try (ExternalImplementation program = new ExternalImplementation("mine", List.of(python, "mine.py"))) {
            assertThatThrownBy(program::library).hasMessageContainingAll(python, "set LOCKSTEP_PYTHON");
        }
    }

    private static void assertFails(String script, String message) {
        try (ExternalImplementation program = script(script)) {
            assertThatThrownBy(() -> program.open(SETUP).parameters()).hasMessageContaining(message);
        }
    }

    private static ExternalImplementation script(String text) {
        return new ExternalImplementation("mine", List.of("sh", "-c", text));
    }
}
