package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.launch.Catalog;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.Depth;
import dev.lockstep.training.worker.Worker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Correct implementations raise no alarm, on specs that go the whole way from a file to a worker. */
@Tag("full")
class RandomSpecsIT {
    private static final int SPECS = Integer.getInteger("specs", 200);

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"scratch", "ejml", "dl4j"})
    void raiseNoAlarm(String name) throws IOException {
        List<String> alarms = new ArrayList<>();
        try (Worker worker =
                new Catalog(List.of()).select(List.of(name), "").get(0).start(2)) {
            for (int seed = 0; seed < SPECS; seed++) {
                String spec = randomSpec(seed);
                Path file = Files.writeString(folder.resolve("spec.yaml"), spec);
                Plan plan = Plan.load(new SpecSource(file, List.of(), List.of()), Purpose.RUN, Watcher.SILENT);
                for (Depth depth : Depth.values()) {
                    CheckResult result = worker.check(plan.checkJob(1 + seed % 2, depth));
                    if (!result.passed()) {
                        alarms.add(spec + depth + " " + result.summary() + "\n" + result.mismatch());
                    }
                }
            }
        }
        assertThat(alarms).isEmpty();
    }

    private String randomSpec(int seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        boolean perceptron = random.nextInt(10) == 0;
        String data = oneOf(random, "csv", "csv", "csv", "xor", perceptron ? "or" : "spirals");
        String optimizer = oneOf(random, "sgd", "sgd", "adam", "adamw");
        List<String> lines = new ArrayList<>();
        lines.add("data: "
                + (data.equals("csv") ? randomCsv(random, seed, perceptron ? 2 : random.nextInt(2, 13)) : data));
        lines.add("loss: " + (perceptron ? "perceptron" : "cross_entropy"));
        lines.add("hidden: "
                + random.ints(perceptron ? 0 : random.nextInt(5), 1, 90).boxed().toList());
        if (!perceptron) {
            lines.add("activation: " + oneOf(random, "relu", "relu", "sigmoid", "tanh"));
        }
        lines.add("init: "
                + oneOf(
                        random,
                        "he",
                        "he",
                        "xavier",
                        "xavier",
                        "zeros",
                        "normal\ninit_std: 0.01",
                        "normal\ninit_std: 1"));
        lines.add("optimizer: " + optimizer);
        if (optimizer.equals("sgd")) {
            lines.add("momentum: " + oneOf(random, "0", "0", "0.9"));
            lines.add("lr: " + oneOf(random, "0.001", "0.05", "0.1", "0.5", "10"));
        } else {
            lines.add("lr: " + oneOf(random, "1e-4", "1e-3", "0.01", "0.3"));
        }
        lines.add("weight_decay: " + oneOf(random, "0", "0", "1e-4", "0.05"));
        lines.add("schedule: " + oneOf(random, "constant", "cosine"));
        lines.add("batch_size: " + oneOf(random, data.equals("spirals") ? "9" : "1", "7", "16", "33", "64", "256"));
        lines.add("epochs: " + random.nextInt(1, 5));
        lines.add("shuffle: " + random.nextBoolean());
        lines.add("seed: " + seed);
        return String.join("\n", lines) + "\n";
    }

    private String randomCsv(SplittableRandom random, int seed, int classes) throws IOException {
        int width = random.nextInt(1, 140);
        double zeroShare = Double.parseDouble(oneOf(random, "0", "0.5", "0.9"));
        double scale = Double.parseDouble(oneOf(random, "1", "1", "1e-4", "100"));
        List<String> lines = new ArrayList<>();
        lines.add(IntStream.range(0, width).mapToObj(i -> "x" + i).collect(Collectors.joining(",", "", ",label")));
        for (int row = random.nextInt(5 * classes, 300); row > 0; row--) {
            int label = row % classes;
            lines.add(IntStream.range(0, width)
                    .mapToDouble(i -> random.nextDouble() < zeroShare
                            ? 0
                            : scale * (random.nextGaussian() + (i % classes == label ? 2 : 0)))
                    .mapToObj(value -> Float.toString((float) value))
                    .collect(Collectors.joining(",", "", "," + label)));
        }
        Files.write(folder.resolve(seed + ".csv"), lines);
        return "{train: " + seed + ".csv, scale: " + oneOf(random, "none", "standard") + "}";
    }

    private static String oneOf(SplittableRandom random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
