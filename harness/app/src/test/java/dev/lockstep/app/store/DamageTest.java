package dev.lockstep.app.store;

import static dev.lockstep.app.store.Samples.epoch;
import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.train;
import static dev.lockstep.app.store.StoreCopy.DATABASE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.training.Epoch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Stores that are cut short, deleted or replaced. */
class DamageTest {
    private static final NewRun RUN = newRun("scratch", "{}");
    private static final int EPOCHS = 60;
    private static final List<Epoch> ALL = IntStream.rangeClosed(1, EPOCHS)
            .mapToObj(number -> epoch(number, 0.5))
            .toList();

    private static StoreCopy killed;
    private static StoreCopy closed;

    @TempDir
    Path folder;

    @BeforeAll
    static void fillAStore(@TempDir Path original) throws IOException {
        Random random = new Random(1);
        try (Store store = Store.open(original)) {
            ExperimentLog experiment = store.startExperiment(Experiment.Kind.RUN, "one");
            RunLog log = experiment.startRun(RUN);
            for (Epoch epoch : ALL) {
                experiment.attach("padding " + epoch.number(), "x".repeat(random.nextInt(20_000)));
                log.epoch(epoch);
                store.flush();
            }
            killed = StoreCopy.of(original);
        }
        closed = StoreCopy.of(original);
    }

    private static List<Epoch> readAll(Path path) {
        try (Store store = Store.openExisting(path)) {
            Run run = store.run("latest");
            for (String name : store.attachmentNames(run.experimentId())) {
                assertThat(store.attachment(run.experimentId(), name, String.class))
                        .isPresent();
            }
            return store.epochs(run);
        }
    }

    private void assertRefusedUntouched(StoreCopy copy) throws IOException {
        copy.writeTo(folder);
        assertThatThrownBy(() -> readAll(folder))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(folder.toString(), "is damaged", "backup");
        assertThatThrownBy(() -> {
                    try (Store store = Store.open(folder)) {
                        store.startExperiment(Experiment.Kind.RUN, "two");
                    }
                })
                .hasMessageContaining("is damaged");
        assertThat(folder.resolve(DATABASE)).hasBinaryContent(copy.database());
    }

    @Test
    void aStoreCutToHalfIsRefusedUntouched() throws IOException {
        for (StoreCopy whole : List.of(closed, closed.withStampAlone(), killed)) {
            for (int bytes : new int[] {whole.database().length / 2, 8192, 100, 0}) {
                assertRefusedUntouched(whole.cutTo(bytes));
            }
        }
    }

    /** A cut may take only unused space. */
    @Test
    void aStoreCutAnywhereIsWholeOrRefused() throws IOException {
        Random random = new Random(2);
        for (StoreCopy whole : List.of(closed, closed.withStampAlone(), killed)) {
            for (int cut = 1; cut < whole.database().length; cut += 1 + random.nextInt(cut + 4096)) {
                StoreCopy copy = whole.cutTo(whole.database().length - cut);
                try {
                    assertThat(readAll(copy.writeTo(folder))).isEqualTo(ALL);
                } catch (BadInput refusal) {
                    assertThat(refusal).hasMessageContaining("is damaged");
                    assertThat(folder.resolve(DATABASE)).hasBinaryContent(copy.database());
                }
            }
        }
    }

    @Test
    void whatIsLeftCanBeSalvaged() throws IOException {
        assertRefusedUntouched(killed.cutTo(killed.database().length * 3 / 4));
        Files.createFile(folder.resolve("salvage"));
        List<Epoch> left = readAll(folder);
        assertThat(left).isNotEmpty().hasSizeLessThan(EPOCHS).isEqualTo(ALL.subList(0, left.size()));
        assertThat(folder.resolve("salvage")).doesNotExist();
        assertThat(readAll(folder)).isEqualTo(left);
    }

    @Test
    void aSalvageThatFindsNothingSaysSo() throws IOException {
        assertRefusedUntouched(killed.cutTo(100));
        Files.createFile(folder.resolve("salvage"));
        assertThatThrownBy(() -> readAll(folder)).hasMessageContaining("No whole commit is left to salvage");
    }

    @Test
    void copyingMovingAndRestoringAreNoDamage() throws IOException {
        for (StoreCopy copy : List.of(closed, killed, closed.withStampAlone())) {
            assertThat(readAll(copy.writeTo(folder.resolve("copy")))).isEqualTo(ALL);
        }
        Path moved = Files.move(folder.resolve("copy"), folder.resolve("moved"));
        try (Store store = Store.open(moved)) {
            train(store.startExperiment(Experiment.Kind.RUN, "later"), RUN, 0.25);
        }
        assertThat(readAll(closed.writeTo(moved))).isEqualTo(ALL);

        Files.delete(moved.resolve(DATABASE));
        try (Store afresh = Store.open(moved)) {
            assertThat(afresh.runs()).isEmpty();
        }
    }

    enum Mishap {
        FOLDER_DELETED,
        FOLDER_MOVED,
        DATABASE_DELETED,
        MADE_AFRESH,
        DATABASE_SWAPPED,
        BACKUP_COPIED_OVER,
        OTHER_STORE_COPIED_OVER;

        void befall(Path store, StoreCopy backup) throws IOException {
            switch (this) {
                case FOLDER_DELETED -> Folders.deleteTree(store);
                case FOLDER_MOVED -> Files.move(store, store.resolveSibling("elsewhere"));
                case DATABASE_DELETED -> Files.delete(store.resolve(DATABASE));
                case MADE_AFRESH -> {
                    Folders.deleteTree(store);
                    try (Store afresh = Store.open(store)) {
                        assertThat(afresh.runs()).isEmpty();
                    }
                }
                case DATABASE_SWAPPED ->
                    Files.move(
                            closed.writeTo(store.resolveSibling("other")).resolve(DATABASE),
                            store.resolve(DATABASE),
                            StandardCopyOption.ATOMIC_MOVE);
                case BACKUP_COPIED_OVER -> backup.writeTo(store);
                case OTHER_STORE_COPIED_OVER -> closed.writeTo(store);
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void aWriterStopsWhenItsStoreGoesDuringItsTurn(Mishap mishap) throws IOException {
        assertWriterStops(mishap, () -> {});
    }

    @ParameterizedTest
    @EnumSource
    void aWriterStopsWhenItsStoreGoesBetweenItsTurns(Mishap mishap) throws IOException {
        assertWriterStops(mishap, () -> readAll(folder.resolve("store")));
    }

    private void assertWriterStops(Mishap mishap, Runnable before) throws IOException {
        Path path = folder.resolve("store");
        Store store = Store.open(path);
        ExperimentLog experiment = store.startExperiment(Experiment.Kind.RUN, "doomed");
        store.flush();
        StoreCopy backup = StoreCopy.of(path);
        RunLog log = experiment.startRun(RUN);
        store.flush();
        before.run();

        mishap.befall(path, backup);
        Path database = path.resolve(DATABASE);
        byte[] successor = Files.exists(database) ? Files.readAllBytes(database) : null;
        log.epoch(epoch(1, 0.5));
        assertThatThrownBy(store::close)
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(path.toString(), "deleted, moved or replaced");
        assertThat(Files.exists(database) ? Files.readAllBytes(database) : null).isEqualTo(successor);
    }

    @Test
    void aWriterGoesOnWhenItsFileIsTouchedOrCompacted() throws IOException {
        try (Store store = Store.open(closed.writeTo(folder))) {
            RunLog log = store.startExperiment(Experiment.Kind.RUN, "two").startRun(RUN);
            store.flush();
            assertThat(folder.resolve(DATABASE).toFile().setLastModified(0)).isTrue();
            log.epoch(ALL.get(0));
            store.flush();
            try (Store other = Store.open(folder)) {
                other.delete(List.of(), List.of(other.experiment("one")));
            }
            assertThat(Files.size(folder.resolve(DATABASE))).isLessThan(closed.database().length / 4);
            log.epoch(ALL.get(1));
        }
        assertThat(readAll(folder)).isEqualTo(ALL.subList(0, 2));
    }
}
