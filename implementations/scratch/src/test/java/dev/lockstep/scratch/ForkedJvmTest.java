package dev.lockstep.scratch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import dev.lockstep.api.Trainer;
import java.io.IOException;
import java.io.Reader;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What depends on a JVM's options and on what it has compiled so far. */
class ForkedJvmTest {
    private static final String CHECK_BOUNDS = "-Djdk.incubator.vector.VECTOR_ACCESS_OOB_CHECK=2";

    /** A width that the processor lacks is capped by the JVM. */
    @ParameterizedTest
    @ValueSource(ints = {128, 256, 512})
    void everyWidthAgreesWithScalarCodeAndWithThisJvmToTheBit(int bits) throws Exception {
        List<String> lines = fork(Agreement.class, workerOptions(), CHECK_BOUNDS, "-XX:MaxVectorSize=" + bits / 8);

        int expectedBits = Math.min(bits, Vectors.LANES * Float.SIZE);
        assertThat(lines).contains(expectedBits + "-bit vectors", "bits " + Agreement.fingerprint());
    }

    @Test
    void aWorkerGivesTheSameBitsOnceCompiledAndThenAllocatesNothing() throws Exception {
        assertThat(fork(Compiled.class, workerOptions()))
                .contains("cold " + Agreement.fingerprint(), "warm " + Agreement.fingerprint(), "allocation stopped");
    }

    @Test
    void withoutTheModuleOrTheCompilerScalarCodeRunsAndSaysWhy() throws Exception {
        assertThat(fork(Agreement.class, List.of()))
                .anyMatch(line -> line.matches("scalar: .* without --add-modules.*"));
        assertThat(fork(Agreement.class, workerOptions(), "-XX:TieredStopAtLevel=1"))
                .anyMatch(line -> line.matches("scalar: .*compiler is off"));
        assertThat(fork(Agreement.class, workerOptions(), "-XX:-UseFMA"))
                .anyMatch(line -> line.matches("scalar: .*no fused multiply-add"));
    }

    static final class Agreement {
        public static void main(String[] args) {
            for (Problem problem : Problem.ALL) {
                float[][] actual = problem.solve(KernelChoice.BEST, 1);
                float[][] expected = problem.solve(new ScalarKernels(""), 1);
                for (int part = 0; part < actual.length; part++) {
                    for (int i = 0; i < actual[part].length; i++) {
                        if (!(Math.abs(actual[part][i] - expected[part][i]) < 1e-5)) {
                            throw new AssertionError(problem + ": " + actual[part][i] + " for " + expected[part][i]);
                        }
                    }
                }
            }
            System.out.println(KernelChoice.BEST.description());
            System.out.println("bits " + fingerprint());
        }

        static int fingerprint() {
            return Arrays.deepHashCode(Problem.ALL.stream()
                    .map(problem -> problem.solve(KernelChoice.BEST, 1))
                    .toArray());
        }
    }

    /** A kernel that is not compiled, or not to vector instructions, allocates every vector. */
    static final class Compiled {
        private static final int MOST_PASSES = 5000;

        public static void main(String[] args) {
            System.out.println("cold " + Agreement.fingerprint());
            ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
            for (Problem problem : Problem.ALL) {
                try (Trainer trainer = new Scratch().open(problem.setup(1))) {
                    int[] rows = problem.rows();
                    float[] logits = problem.logits();
                    long allocated = 1;
                    for (int pass = 0; allocated > 0; pass++) {
                        if (pass == MOST_PASSES) {
                            throw new AssertionError(problem + " still allocates " + allocated + " bytes");
                        }
                        long before = threads.getCurrentThreadAllocatedBytes();
                        trainer.train(rows, problem.batchSize(), 0.001, logits);
                        allocated = threads.getCurrentThreadAllocatedBytes() - before;
                    }
                }
            }
            System.out.println("allocation stopped");
            System.out.println("warm " + Agreement.fingerprint());
        }
    }

    private static List<String> workerOptions() throws IOException {
        Properties properties = new Properties();
        try (Reader reader = Files.newBufferedReader(Path.of("worker.properties"))) {
            properties.load(reader);
        }
        return List.of(("-XX:+UseSerialGC " + properties.getProperty("jvm.options")).split("\\s+"));
    }

    private static List<String> fork(Class<?> main, List<String> options, String... more) throws Exception {
        List<String> command = new ArrayList<>(List.of(System.getProperty("java.home") + "/bin/java"));
        command.addAll(options);
        command.addAll(List.of(more));
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output.lines().toList();
    }
}
