package dev.lockstep.app.store;

import static dev.lockstep.app.store.Samples.epoch;
import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.train;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.training.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharingTest {
    private static final NewRun RUN = newRun("scratch", "{}");

    @TempDir
    Path folder;

    @Test
    void storesThatTakeTurnsKeepEachOthersRuns() {
        List<CompletableFuture<Void>> writers = IntStream.range(0, 3)
                .mapToObj(writer ->
                        CompletableFuture.runAsync(() -> writeThreeRuns(writer), task -> new Thread(task).start()))
                .toList();
        writers.forEach(CompletableFuture::join);
        try (Store store = Store.open(folder)) {
            assertThat(store.runs()).hasSize(9).allSatisfy(run -> {
                double writer =
                        Double.parseDouble(store.experiment(run.experimentId()).name());
                assertThat(store.epochs(run)).containsExactly(epoch(1, writer), epoch(2, writer));
            });
        }
    }

    private void writeThreeRuns(int writer) {
        try (Store store = Store.open(folder)) {
            ExperimentLog experiment = store.startExperiment(Experiment.Kind.RUN, writer + ".0");
            for (int run = 0; run < 3; run++) {
                train(experiment, RUN, writer, writer);
                store.flush();
            }
        }
    }

    /** Commits of mixed sizes land in reused space as well as new, and H2 finds them by different means. */
    @Test
    void everyCommitSurvivesAKillAfterItOrDuringTheNext() throws IOException {
        Path copy = folder.resolve("copy");
        Random random = new Random(1);
        try (Store store = Store.open(folder)) {
            ExperimentLog experiment = store.startExperiment(Experiment.Kind.RUN, "one");
            RunLog log = experiment.startRun(RUN);
            store.flush();
            for (int number = 1; number <= 100; number++) {
                StoreCopy before = StoreCopy.of(folder);
                if (random.nextInt(8) == 0) {
                    experiment.attach("padding", "x".repeat(random.nextInt(20_000)));
                }
                log.epoch(epoch(number, 0.5));
                store.flush();
                StoreCopy after = StoreCopy.of(folder);
                assertThat(epochsIn(after.writeTo(copy))).isEqualTo(number);
                assertThat(epochsIn(before.killedOnTheWayTo(after).writeTo(copy)))
                        .isBetween(number - 1, number);
            }
        }
    }

    private static int epochsIn(Path killed) {
        try (Store store = Store.open(killed)) {
            Run run = store.run("latest");
            assertThat(run.status()).isEqualTo(Run.Status.INTERRUPTED);
            return store.epochs(run).size();
        }
    }

    @Test
    void anInterruptedCallerHarmsNothing() {
        try (Store store = Store.open(folder)) {
            Thread.currentThread().interrupt();
            train(store.startExperiment(Experiment.Kind.RUN, "one"), RUN, 0.5);
            assertThat(store.changeToken()).isNotNegative();
            assertThat(store.runs()).hasSize(1);
        } finally {
            assertThat(Thread.interrupted()).isTrue();
        }
    }

    @Test
    void deletingGivesTheSpaceBack() throws IOException {
        Path file = folder.resolve("lockstep.mv.db");
        try (Store store = Store.open(folder)) {
            ExperimentLog experiment = store.startExperiment(Experiment.Kind.RUN, "large");
            for (int run = 0; run < 60; run++) {
                RunLog log = experiment.startRun(RUN);
                log.epoch(epoch(1, 0.5));
                log.finish(new Outcome(
                        Outcome.Ending.ALL_EPOCHS, 1, new float[20_000], new int[4], List.of(), List.of(), 0, null));
            }
            String kept = train(experiment, RUN, 0.25).id();
            experiment.finish(Experiment.Status.FINISHED, "", null);
            store.flush();
            assertThat(Files.size(file)).isGreaterThan(4_800_000);

            store.delete(store.runs().subList(0, 60), List.of());
            assertThat(Files.size(file)).isLessThan(200_000);
            assertThat(store.runs()).extracting(Run::id).containsExactly(kept);
            assertThat(store.weights(store.run(kept)).orElseThrow()).containsExactly(1, 2, 3);
        }
    }
}
