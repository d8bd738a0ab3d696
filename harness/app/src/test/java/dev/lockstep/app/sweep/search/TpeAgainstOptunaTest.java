package dev.lockstep.app.sweep.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.PrintWriter;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.apache.commons.statistics.descriptive.Median;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Prints the table in docs/sweeps.md. {@code -Dmultivariate} turns on Optuna's multivariate and constant_liar. */
@Tag("full")
class TpeAgainstOptunaTest {
    /** Of two equal samplers with 20 seeds each, one falls below this share once in a hundred times. */
    private static final double LEVEL = 0.285;

    @Test
    void isLevelWithOptunaAtEqualTrialsAndParallelism() throws IOException {
        String python = System.getenv("LOCKSTEP_PYTHON");
        assertThat(python).as("LOCKSTEP_PYTHON, a Python with Optuna").isNotNull();
        Process optuna = new ProcessBuilder(python, "src/test/python/optuna_tpe.py")
                .redirectError(Redirect.INHERIT)
                .start();
        List<String> lines = new ArrayList<>(List.of("function\trandom\tOptuna\tLockstep\tbeats random\tbeats Optuna"));
        List<Double> shares = new ArrayList<>();
        try (PrintWriter requests = new PrintWriter(optuna.getOutputStream(), true, UTF_8);
                BufferedReader answers = optuna.inputReader(UTF_8)) {
            for (TestFunction function : TestFunction.values()) {
                double[] random = function.bestValues(RandomSampler::new);
                double[] ours =
                        function.bestValues((axes, seed) -> new TpeSampler(axes, seed, TestFunction.GENERATION));
                double[] theirs = function.bestValues((axes, seed) -> new Optuna(function, seed, requests, answers));
                shares.add(TestFunction.winShare(ours, theirs));
                lines.add(String.join(
                        "\t",
                        function.name(),
                        median(random),
                        median(theirs),
                        median(ours),
                        String.valueOf(TestFunction.winShare(ours, random)),
                        String.valueOf(TestFunction.winShare(ours, theirs))));
            }
        }
        lines.forEach(System.out::println);
        assertThat(shares).allMatch(share -> share > LEVEL);
        assertThat(shares.stream().mapToDouble(share -> share).average().orElseThrow())
                .isGreaterThan(0.45);
    }

    private static String median(double[] values) {
        return String.format(
                Locale.ROOT, "%.3g", Median.withDefaults().withCopy(true).evaluate(values));
    }

    /** Learns each generation's values only when the next one starts, as our sampler does. */
    private static final class Optuna implements Sampler {
        private final TestFunction function;
        private final PrintWriter requests;
        private final BufferedReader answers;
        private final List<double[]> untold = new ArrayList<>();

        Optuna(TestFunction function, long seed, PrintWriter requests, BufferedReader answers) {
            this.function = function;
            this.requests = requests;
            this.answers = answers;
            requests.println("study " + function.dimensions + " " + seed + " " + Boolean.getBoolean("multivariate"));
        }

        @Override
        public int generationSize(int tried) {
            return new TpeSampler(List.of(), 0, TestFunction.GENERATION).generationSize(tried);
        }

        @Override
        public double[] propose(List<double[]> ranked, List<double[]> pending, Predicate<double[]> isNew) {
            if (pending.isEmpty()) {
                untold.forEach(point -> requests.println("tell " + function.at(point)));
                untold.clear();
            }
            requests.println("ask");
            String answer = answers.lines().findFirst().orElseThrow();
            untold.add(Arrays.stream(answer.split(" "))
                    .mapToDouble(Double::parseDouble)
                    .toArray());
            return untold.getLast();
        }
    }
}
