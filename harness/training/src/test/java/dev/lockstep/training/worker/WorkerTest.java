package dev.lockstep.training.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.api.Optimizer;
import dev.lockstep.reference.ReferenceImplementation;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Samples;
import dev.lockstep.training.Samples.Recorder;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.TrainingLoop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkerTest {
    @TempDir
    Path folder;

    private static Worker worker(String... options) {
        List<String> classPath = List.of(System.getProperty("java.class.path"));
        return new Worker(new WorkerCommand("unruly", classPath, List.of(options), Map.of(), List.of()));
    }

    private TrainJob job(int threads) throws IOException {
        Path file = Samples.write(Samples.noise(), folder.resolve("data"));
        return TrainJob.whole(file.toString(), Samples.recipe(Optimizer.Sgd.PLAIN, 0.1, 3, 0), 1, threads, true);
    }

    @Test
    void aCrashOrAnExceptionFailsOneJobAndTheNextGivesTheInProcessResult() throws IOException {
        Recorder expected = new Recorder();
        Outcome inProcess = TrainingLoop.run(new ReferenceImplementation(), job(1), Samples.noise(), expected);
        try (Worker worker = worker()) {
            assertThatThrownBy(() -> worker.train(job(Unruly.EXITS), new Recorder()))
                    .isInstanceOf(WorkerFailure.class)
                    .hasMessageContainingAll("status 42", "chatter on standard output");
            assertThatThrownBy(() -> worker.train(job(Unruly.THROWS), new Recorder()))
                    .isInstanceOf(WorkerFailure.class)
                    .hasMessageContainingAll("no such luck", "Unruly.java");

            Recorder actual = new Recorder();
            assertThat(worker.train(job(1), actual).parameters()).isEqualTo(inProcess.parameters());
            assertThat(actual.testScores()).isEqualTo(expected.testScores());
        }
    }

    @Test
    void aKilledWorkerLeavesNoProcessBehind() throws Exception {
        // The program ignores its input. It has a child, a child without its environment, and an orphan.
        String program = """
        cd "$0"; echo $$ >ids
        sleep 600 & echo $! >>ids
        env -i sleep 600 & echo $! >>ids
        (sleep 600 & echo $! >>ids)
        kill -KILL $PPID; exec sleep 600
        """;
        List<String> classPath = List.of(System.getProperty("java.class.path"));
        List<String> command = List.of("sh", "-c", program, folder.toString());
        try (Worker worker = new Worker(new WorkerCommand("busy", classPath, List.of(), Map.of(), command))) {
            assertThatThrownBy(worker::describe).hasMessageContaining("status 137");
        }
        List<String> ids = Files.readAllLines(folder.resolve("ids"));
        assertThat(ids).hasSize(4);
        List<ProcessHandle> left = ids.stream()
                .flatMap(id -> ProcessHandle.of(Long.parseLong(id)).stream())
                .toList();
        try {
            // An orphan that has ended stays listed until it is reaped, but has no command.
            for (int look = 0;
                    look < 1000
                            && left.stream()
                                    .anyMatch(one -> one.info().command().isPresent());
                    look++) {
                Thread.sleep(10);
            }
            assertThat(left).allMatch(one -> one.info().command().isEmpty());
        } finally {
            left.forEach(ProcessHandle::destroyForcibly);
        }
    }

    @Test
    void aJvmThatCannotStartSaysWhy() {
        try (Worker worker = worker("-XX:+NoSuchOption")) {
            assertThatThrownBy(worker::describe)
                    .isInstanceOf(WorkerFailure.class)
                    .hasMessageContaining("NoSuchOption");
        }
    }
}
