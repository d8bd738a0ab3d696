package dev.lockstep.app.store;

import static dev.lockstep.app.store.Samples.epoch;
import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.outcome;
import static dev.lockstep.app.store.Samples.score;
import static dev.lockstep.app.store.Samples.train;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.api.OptimizerState;
import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.query.RunReference;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.Checkpoint;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Outcome.Ending;
import dev.lockstep.training.Scores;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class StoreTest {
    private static final NewRun RUN = newRun("scratch", "{\"lr\":0.1}");

    @TempDir
    Path folder;

    private Store store;
    private ExperimentLog experiment;

    @BeforeEach
    void open() {
        store = Store.open(folder);
        experiment = store.startExperiment(Experiment.Kind.RUN, "first");
    }

    @AfterEach
    void close() {
        store.close();
    }

    private void reopen() {
        store.close();
        store = Store.open(folder);
    }

    private static float[] floats(int count) {
        Random random = new Random(count);
        float[] values = new float[count];
        for (int i = 0; i < count; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return values;
    }

    @Test
    void aRunReadsBackAsItWasWritten() {
        List<Epoch> epochs = List.of(
                new Epoch(1, score(0.9), score(0.8), score(0.7), 1, 0.5),
                new Epoch(2, score(0.3), score(0.2), score(0.6), 2, 0.5),
                new Epoch(3, score(0.1), score(0.4), score(0.65), 4, 0.5));
        Outcome outcome = new Outcome(
                Ending.OUT_OF_PATIENCE,
                2,
                floats(40_001),
                new int[] {4, 1, 0, 5},
                List.of(
                        new Outcome.Mistake(7, 0, 1, 0.75, new byte[70_001]),
                        new Outcome.Mistake(8, 1, 0, 0.5, new byte[] {-1})),
                List.of(new Outcome.Frame(0, -1, floats(3))),
                123,
                null);
        RunLog log = experiment.startRun(RUN);
        log.platform(Samples.PLATFORM);
        epochs.forEach(log::epoch);
        log.finish(outcome);
        log.check(new BriefCheck(BriefCheck.Verdict.PASSED, "agrees"));
        experiment.attach("result", Map.of("answer", 42));
        experiment.finish(Experiment.Status.FINISHED, "done", log.id());
        reopen();

        Run run = store.run(log.id());
        assertThat(run.status()).isEqualTo(Run.Status.FINISHED);
        assertThat(run.provenance()).isEqualTo(Samples.PROVENANCE);
        assertThat(run.platform()).isEqualTo(Samples.PLATFORM);
        assertThat(run.spec()).isEqualTo(RUN.spec());
        assertThat(run.check().summary()).isEqualTo("agrees");
        assertThat(run.progress())
                .isEqualTo(new RunProgress(
                        3,
                        7,
                        epochs.get(2).scores(),
                        new Scores(score(0.1), score(0.2), score(0.6)),
                        epochs.get(1).scores()));
        assertThat(store.epochs(run)).isEqualTo(epochs);
        assertThat(store.weights(run).orElseThrow()).isEqualTo(outcome.parameters());
        assertThat(store.confusion(run).orElseThrow()).isEqualTo(outcome.confusion());
        assertThat(store.mistakes(run)).usingRecursiveComparison().isEqualTo(outcome.mistakes());
        assertThat(store.frames(run)).usingRecursiveComparison().isEqualTo(outcome.frames());
        assertThat(store.dataInfo(run, JsonNode.class).toString()).isEqualTo(Samples.DATA.infoJson());
        assertThat(store.attachment(experiment.id(), "result", JsonNode.class)
                        .orElseThrow()
                        .toString())
                .isEqualTo("{\"answer\":42}");
        assertThat(store.experiment("first").headline()).isEqualTo("done");
    }

    @Test
    void anotherStoreSeesARunAsRunningAndThenAsInterrupted() {
        experiment.startRun(RUN).epoch(epoch(1, 0.5));
        store.flush();
        try (Store other = Store.open(folder)) {
            long token = other.changeToken();
            assertThat(other.run("latest").status()).isEqualTo(Run.Status.RUNNING);
            assertThat(other.changeToken()).isEqualTo(token);
            store.close();
            assertThat(other.changeToken()).isNotEqualTo(token);
            assertThat(other.run("latest").status()).isEqualTo(Run.Status.INTERRUPTED);
            assertThat(other.experiment("latest").status()).isEqualTo(Experiment.Status.INTERRUPTED);
        }
    }

    @Test
    void aResumedRunGoesOnFromItsCheckpoint() {
        Checkpoint checkpoint = new Checkpoint(
                1,
                floats(5),
                new OptimizerState(9, floats(6), floats(7)),
                new Checkpoint.Best(1, 0.5, floats(8), new int[] {1}));
        RunLog log = experiment.startRun(RUN);
        log.epoch(epoch(1, 0.5));
        log.finish(new Outcome(Ending.PAUSED, 1, floats(5), new int[] {1}, List.of(), List.of(), 0, checkpoint));
        log.epoch(epoch(2, 0.01));
        reopen();

        Run stopped = store.run("latest");
        assertThat(stopped.status()).isEqualTo(Run.Status.INTERRUPTED);
        assertThat(store.checkpoint(stopped).orElseThrow())
                .usingRecursiveComparison()
                .isEqualTo(checkpoint);
        RunLog resumed = store.resumeRun(stopped);
        resumed.epoch(epoch(2, 0.4));
        resumed.finish(outcome(Ending.ALL_EPOCHS, 2));

        Run finished = store.run(log.id());
        assertThat(store.epochs(finished)).containsExactly(epoch(1, 0.5), epoch(2, 0.4));
        assertThat(finished.progress().best().test().loss()).isEqualTo(0.4);
        assertThat(store.checkpoint(finished)).isEmpty();
    }

    @Test
    void aSweepResumesUnderItsKeyButNotWhileItRuns() {
        String id =
                store.resumeExperiment(Experiment.Kind.SWEEP, "search", "key").id();
        assertThatThrownBy(() -> store.resumeExperiment(Experiment.Kind.SWEEP, "search", "key"))
                .isInstanceOf(BadInput.class);
        store.startExperiment(Experiment.Kind.RUN, "later");
        reopen();
        assertThat(store.resumeExperiment(Experiment.Kind.SWEEP, "search", "key")
                        .id())
                .isEqualTo(id);
        assertThat(store.experiment("latest").id()).isEqualTo(id);
    }

    @Test
    void bestPassesOverRunsThatDivergedOrFailedTheirCheck() {
        train(experiment, RUN, 0.01, Double.NaN);
        train(experiment, Samples.newRun("wrong", "{}"), 0.02)
                .check(new BriefCheck(BriefCheck.Verdict.FAILED, "wrong"));
        String sound = train(experiment, RUN, 0.3).id();
        train(experiment, RUN, 0.4);
        assertThat(RunReference.resolve(store, "best").id()).isEqualTo(sound);
        assertThat(store.run(sound.substring(0, 9)).id()).isEqualTo(sound);
        assertThatThrownBy(() -> store.run("%")).isInstanceOf(BadInput.class);
    }

    @Test
    void deletionIsRefusedWhileRunningAndTakesAnEmptiedExperimentAlong() {
        String best = train(experiment, RUN, 0.1).id();
        String other = train(experiment, RUN, 0.2).id();
        assertThatThrownBy(() -> store.delete(List.of(store.run(best)), List.of()))
                .isInstanceOf(BadInput.class);
        experiment.finish(Experiment.Status.FINISHED, "best 0.1", best);

        Run gone = store.run(best);
        store.delete(List.of(gone), List.of());
        assertThat(store.epochs(gone)).isEmpty();
        assertThat(store.weights(gone)).isEmpty();
        assertThat(RunReference.resolve(store, "best").id()).isEqualTo(other);
        assertThat(store.experiment("first").bestRunId()).isNull();
        store.delete(store.runs(), List.of());
        assertThat(store.experiments()).isEmpty();
    }

    @Test
    void jsonWritesNonFiniteNumbersAsStrings() {
        train(experiment, RUN, 0.5, Double.POSITIVE_INFINITY, Double.NaN);
        JsonNode run = Json.MAPPER
                .readTree(Json.MAPPER.writeValueAsString(Map.of("runs", RunsJson.of(store, store.runs()))))
                .at("/runs/0");
        assertThat(run.get("status").asString()).isEqualTo("diverged");
        assertThat(run.at("/spec/lr").asDouble()).isEqualTo(0.1);
        assertThat(run.get("epochs").findValues("test_loss").toString()).isEqualTo("[0.5, \"Infinity\", \"NaN\"]");
        assertThat(run.at("/epochs/0").has("validation_loss")).isFalse();
    }
}
