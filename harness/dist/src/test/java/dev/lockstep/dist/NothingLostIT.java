package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Folders;
import dev.lockstep.training.Epoch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Stops trainings in every rude way, four at a time on one store. {@code -Dkills=100} makes it thorough. */
class NothingLostIT {
    private static final int KILLS = Integer.getInteger("kills", 4);
    private static final int WRITERS = 4;
    /** A fresh store now and then, so that some kills come while one is being made. */
    private static final int KILLS_A_STORE = 20;

    private static final Pattern SHOWN = Pattern.compile("epoch (\\d+)/\\d+ +loss (\\S+) ");

    private enum Stop {
        KILL_WHILE_STARTING,
        KILL,
        KILL_WORKER,
        /** Takes the same path as Ctrl-C, which a build in the background would ignore. */
        TERMINATE
    }

    private record Stopped(Path store, String name, Run.Status expected, String shown) {}

    @TempDir
    Path folder;

    private static String[] endlessRun(String name, Path store) {
        return new String[] {
            "run",
            Cli.experiment("mlp-spirals.yaml"),
            "name=" + name,
            "epochs=100000",
            "seed=1",
            "implementations=scratch",
            "--threads=1",
            "--store=" + store
        };
    }

    @Test
    void everyShownEpochSurvivesAndNoStatusIsWrong() throws Exception {
        new Cli(folder).run("--version").exited(0);
        List<Callable<Stopped>> kills = new ArrayList<>();
        for (int i = 0; i < KILLS; i++) {
            int number = i;
            kills.add(() -> startAndStop(number));
        }
        ExecutorService writers = Executors.newFixedThreadPool(WRITERS);
        try {
            for (Future<Stopped> stopped : writers.invokeAll(kills)) {
                assertStored(stopped.get());
            }
        } finally {
            writers.shutdown();
        }
    }

    private Stopped startAndStop(int number) throws Exception {
        Stop stop = Stop.values()[number % Stop.values().length];
        Random random = new Random(number * 0x9e3779b97f4a7c15L);
        String name = "kill-" + number;
        Path store = folder.resolve("store-" + number / KILLS_A_STORE);
        Cli.Running running = new Cli(folder).start(endlessRun(name, store));
        Process parent = running.process();
        try {
            if (stop == Stop.KILL_WHILE_STARTING) {
                Thread.sleep(random.nextInt(3000));
            } else {
                running.awaitMessage("epoch 1/");
                try (Store live = Store.openExisting(store)) {
                    assertThat(live.runs(live.experiment(name).id()))
                            .extracting(Run::status)
                            .containsExactly(Run.Status.RUNNING);
                }
                Thread.sleep(random.nextInt(700));
            }
            List<ProcessHandle> workers = parent.descendants().toList();
            switch (stop) {
                case KILL, KILL_WHILE_STARTING -> parent.destroyForcibly();
                case KILL_WORKER -> workers.forEach(ProcessHandle::destroyForcibly);
                case TERMINATE -> parent.destroy();
            }
            Cli.Result result = running.finish();
            assertThat(result.err()).doesNotContain("\tat ");
            for (ProcessHandle worker : workers) {
                worker.onExit().get(1, TimeUnit.MINUTES);
            }
            return new Stopped(
                    store, name, stop == Stop.KILL_WORKER ? Run.Status.FAILED : Run.Status.INTERRUPTED, result.err());
        } finally {
            parent.destroyForcibly();
        }
    }

    @Test
    void aFullDiskStopsTheRunAndLeavesTheStoreReadable() throws IOException {
        Path store = folder.resolve("store");
        new Cli(folder)
                .run(
                        "run",
                        Cli.experiment("mlp-spirals.yaml"),
                        "epochs=1",
                        "implementations=scratch",
                        "--store=" + store)
                .exited(0);
        // Past this limit, in blocks of 512 bytes, a write fails just as it does on a full disk.
        long blocks = Files.size(store.resolve("lockstep.mv.db")) / 512 + 600;
        Path limited = Files.writeString(
                folder.resolve("limited"), "#!/bin/sh\nulimit -f " + blocks + "\nexec \"$LAUNCHER\" \"$@\"\n");
        assertThat(limited.toFile().setExecutable(true)).isTrue();
        Cli full = new Cli(limited, folder)
                .with("LAUNCHER", Folders.home().resolve("bin/lockstep").toString());

        Cli.Result result = full.run(endlessRun("filling", store)).exited(1);
        assertThat(result.err()).contains("epoch 1/", "Cannot use the store");
        assertThat(full.run("runs", "--store=" + store).exited(0).out()).contains("interrupted", "finished");
        assertStored(new Stopped(store, "filling", Run.Status.INTERRUPTED, result.err()));
    }

    @Test
    void aRunFailsWhenItsStoreIsDeleted() throws IOException, InterruptedException {
        Path store = folder.resolve("store");
        Cli.Running running = new Cli(folder).start(endlessRun("doomed", store)).awaitMessage("epoch 1/");
        Folders.deleteTree(store);
        assertThat(running.finish().exited(2).err()).contains("was deleted, moved or replaced");
        assertThat(store).doesNotExist();
    }

    private static void assertStored(Stopped stopped) {
        List<MatchResult> shown = SHOWN.matcher(stopped.shown()).results().toList();
        try (Store store = Store.open(stopped.store())) {
            assertThat(store.experiments()).extracting(Experiment::status).doesNotContain(Experiment.Status.RUNNING);
            List<Run> runs = store.findExperiment(stopped.name())
                    .map(experiment -> store.runs(experiment.id()))
                    .orElse(List.of());
            assertThat(runs).as(stopped.name()).hasSizeBetween(shown.isEmpty() ? 0 : 1, 1);
            for (Run run : runs) {
                assertThat(run.status()).as(stopped.name()).isEqualTo(stopped.expected());
                List<Epoch> epochs = store.epochs(run);
                assertThat(epochs).hasSize(run.epochCount());
                for (MatchResult line : shown) {
                    Epoch stored = epochs.get(Integer.parseInt(line.group(1)) - 1);
                    assertThat(Figures.loss(stored.train().loss())).isEqualTo(line.group(2));
                }
            }
        }
    }
}
