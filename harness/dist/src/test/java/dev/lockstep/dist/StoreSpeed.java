package dev.lockstep.dist;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.NewRun;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunData;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Folders;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Score;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import tools.jackson.databind.node.ObjectNode;

/** Measures the store beside MLflow's client. docs/store.md has the command, and says what each figure is. */
public final class StoreSpeed {
    private static final int ROUNDS = 3;

    private final Path folder;
    private final Random random = new Random(1);
    private final Run model;
    private final RunData data;
    private final Outcome outcome;

    /** Made-up runs take their spec, provenance and model from a real one, so that they have its size. */
    private StoreSpeed(Path folder) throws IOException {
        this.folder = folder;
        lockstep("run", Folders.home().resolve("experiments/mlp-xor.yaml").toString(), "implementations=scratch");
        try (Store store = Store.open(folder.resolve(".lockstep"))) {
            model = store.run("latest");
            data = RunData.of(model.dataHash(), store.dataInfo(model, DataInfo.class));
            outcome = new Outcome(
                    Outcome.Ending.ALL_EPOCHS,
                    1,
                    store.weights(model).orElseThrow(),
                    store.confusion(model).orElseThrow(),
                    List.of(),
                    List.of(),
                    model.peakMemoryBytes(),
                    null);
        }
    }

    /** The arguments are {@code logging} and the command that times MLflow, or {@code size}, or {@code listing}. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("lockstep-store-speed-");
        try {
            StoreSpeed speed = new StoreSpeed(folder);
            switch (args[0]) {
                case "logging" -> speed.logging(List.of(args).subList(1, args.length));
                case "size" -> speed.size();
                case "listing" -> speed.listing();
                default -> throw new IllegalArgumentException("Choose logging, size or listing, not " + args[0]);
            }
        } finally {
            Folders.deleteTree(folder);
        }
    }

    private void logging(List<String> mlflow) throws IOException {
        for (int round = 0; round < ROUNDS; round++) {
            Process peer = new ProcessBuilder(mlflow)
                    .redirectError(ProcessBuilder.Redirect.INHERIT)
                    .start();
            double theirs =
                    Double.parseDouble(new String(peer.getInputStream().readAllBytes(), StandardCharsets.UTF_8));
            double grouped = 40_000 / fill("grouped" + round, 800, 50, store -> {});
            double single = 3_000 / fill("single" + round, 60, 50, Store::flush);
            print(
                    "epochs/s: MLflow %.0f; Lockstep %.0f (%.1fx), and waiting for each commit %.0f (%.1fx)",
                    theirs, grouped, grouped / theirs, single, single / theirs);
        }
    }

    private void size() throws IOException {
        size("800 runs of 50, at full speed", 800, 50, store -> {});
        size("4,000 runs of 10, an epoch every 0.1 ms or so", 4_000, 10, store -> LockSupport.parkNanos(100_000));
        size("800 runs of 50, a commit each", 800, 50, Store::flush);
    }

    private void size(String title, int runs, int epochs, Consumer<Store> afterEpoch) throws IOException {
        Path file = folder.resolve(title).resolve("lockstep.mv.db");
        long[] largest = {0};
        double seconds = fill(
                title,
                runs,
                epochs,
                afterEpoch.andThen(
                        store -> largest[0] = Math.max(largest[0], file.toFile().length())));
        print(
                "40,000 epochs as %s: %.1f MB, at most %.1f MB while writing, %.1f s",
                title, Files.size(file) / 1e6, largest[0] / 1e6, seconds);
    }

    private void listing() throws IOException {
        double filling = fill("large", 10_000, 50, store -> {});
        print(
                "10,000 runs of 50 epochs: stored in %.1f s, %.0f MB",
                filling, Files.size(folder.resolve("large/lockstep.mv.db")) / 1e6);
        time("runs");
        time("runs", "--store", "large");
        time("runs", "--store", "large", "loss < 0.1 and lr > 0.01", "--sort", "accuracy");
        time("runs", "--store", "large", "--limit", "0");
        time("show", "--store", "large", "best");
    }

    private void lockstep(String... arguments) throws IOException {
        List<String> command =
                new ArrayList<>(List.of(Folders.home().resolve("bin/lockstep").toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(output);
        }
    }

    private void time(String... command) throws IOException {
        double[] seconds = new double[ROUNDS];
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            lockstep(command);
            seconds[round] = (System.nanoTime() - start) / 1e9;
        }
        Arrays.sort(seconds);
        print("lockstep %s: %.2f s", String.join(" ", command), seconds[ROUNDS / 2]);
    }

    /** Returns the seconds from the first run's start until the last epoch is on disk. */
    private double fill(String name, int runs, int epochs, Consumer<Store> afterEpoch) {
        ObjectNode spec = (ObjectNode) model.spec();
        try (Store store = Store.open(folder.resolve(name))) {
            ExperimentLog experiment = store.startExperiment(Experiment.Kind.RUN, name);
            store.flush();
            long start = System.nanoTime();
            for (int run = 0; run < runs; run++) {
                RunLog log = experiment.startRun(new NewRun(
                        "scratch",
                        run,
                        spec.deepCopy().put("lr", random.nextDouble()),
                        data,
                        model.provenance(),
                        null,
                        false));
                log.platform(model.platform());
                for (int epoch = 1; epoch <= epochs; epoch++) {
                    log.epoch(new Epoch(epoch, score(), score(), score(), random.nextDouble(), random.nextDouble()));
                    afterEpoch.accept(store);
                }
                log.finish(outcome);
            }
            experiment.finish(Experiment.Status.FINISHED, "", null);
            store.flush();
            return (System.nanoTime() - start) / 1e9;
        }
    }

    private Score score() {
        return new Score(_ -> random.nextDouble());
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
    private static void print(String format, Object... values) {
        System.out.println(String.format(Locale.ROOT, format, values));
    }
}
