package dev.lockstep.app.store;

import static dev.lockstep.app.store.Samples.epoch;
import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.train;
import static dev.lockstep.app.store.StoreCopy.DATABASE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PermissionsTest {
    private static final NewRun RUN = newRun("scratch", "{}");

    @TempDir
    Path folder;

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }

    private static void setMode(Path path, String mode) throws IOException {
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString(mode));
    }

    private static List<Path> filesIn(Path path) throws IOException {
        try (Stream<Path> files = Files.list(path)) {
            return files.sorted().toList();
        }
    }

    /** The deletion has H2 write the database anew. */
    private static void storeAndDelete(Path path) {
        try (Store store = Store.open(path)) {
            ExperimentLog log = store.startExperiment(Experiment.Kind.RUN, "large");
            log.attach("padding", "x".repeat(1_000_000));
            log.finish(Experiment.Status.FINISHED, "", null);
            store.delete(List.of(), store.experiments());
        }
        assertThat(path.resolve(DATABASE).toFile().length()).isLessThan(500_000);
    }

    @Test
    void aNewStoreIsForItsOwnerAlone() throws IOException {
        Path path = folder.resolve("results/store");
        storeAndDelete(path);
        assertThat(mode(path)).isEqualTo("rwx------");
        assertThat(filesIn(path))
                .hasSize(4)
                .allSatisfy(file -> assertThat(mode(file)).isEqualTo("rw-------"));
        assertThat(mode(folder.resolve("results"))).isEqualTo(mode(Files.createDirectory(folder.resolve("plain"))));
    }

    @Test
    void permissionsThatTheUserChoseAreKept() throws IOException {
        setMode(folder, "rwxr-xr-x");
        Store.open(folder).close();
        assertThat(filesIn(folder))
                .hasSize(3)
                .allSatisfy(file -> assertThat(mode(file)).isEqualTo("rw-------"));
        setMode(folder.resolve(DATABASE), "rw-r-----");
        storeAndDelete(folder);
        assertThat(mode(folder.resolve(DATABASE))).isEqualTo("rw-r-----");
        assertThat(mode(folder)).isEqualTo("rwxr-xr-x");
    }

    @ParameterizedTest
    @CsvSource({"false, true", "true, true", "false, false"})
    void aReadOnlyStoreIsReadAndLeftAsItIs(boolean killed, boolean hasLockFile) throws IOException {
        Path original = folder.resolve("original");
        StoreCopy copy;
        try (Store store = Store.open(original)) {
            ExperimentLog log = store.startExperiment(Experiment.Kind.RUN, "one");
            train(log, RUN, 0.5, 0.25);
            log.startRun(RUN);
            store.flush();
            copy = StoreCopy.of(original);
        }
        copy = killed ? copy : StoreCopy.of(original);
        Path path = copy.writeTo(folder.resolve("archive"));
        if (!hasLockFile) {
            Files.delete(path.resolve("lock"));
        }
        List<Path> files = filesIn(path);
        for (Path file : files) {
            setMode(file, "r--r--r--");
        }
        setMode(path, "r-xr-xr-x");

        try (Store store = Store.openExisting(path)) {
            List<Run> runs = store.runs();
            assertThat(runs).extracting(Run::status).containsExactly(Run.Status.FINISHED, Run.Status.INTERRUPTED);
            assertThat(store.epochs(runs.getFirst())).containsExactly(epoch(1, 0.5), epoch(2, 0.25));
            assertThat(store.weights(runs.getFirst()).orElseThrow()).containsExactly(1, 2, 3);
            assertThatThrownBy(() -> store.startExperiment(Experiment.Kind.RUN, "two"))
                    .isInstanceOf(BadInput.class)
                    .hasMessageContainingAll("read-only", "--store");
            assertThatThrownBy(() -> store.delete(runs, List.of())).hasMessageContaining("read-only");
        }
        assertThat(filesIn(path)).isEqualTo(files);
        assertThat(path.resolve(DATABASE)).hasBinaryContent(copy.database());
    }
}
