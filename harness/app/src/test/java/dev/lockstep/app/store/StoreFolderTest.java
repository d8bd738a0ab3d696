package dev.lockstep.app.store;

import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.train;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StoreFolderTest {
    @TempDir
    Path folder;

    private static void storeARun(Path path) {
        try (Store store = Store.open(path)) {
            train(store.startExperiment(Experiment.Kind.RUN, "one"), newRun("scratch", "{}"), 0.5);
        }
    }

    private static int countRuns(Path path) {
        try (Store store = Store.openExisting(path)) {
            return store.runs().size();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"with spaces ", "mem:x/~/a%20b?c=d#'\"$", "new/../odd"})
    void anOddPathHoldsTheStore(String name) {
        storeARun(folder.resolve(name));
        assertThat(folder.resolve(name).normalize().resolve("lockstep.mv.db")).isRegularFile();
        assertThat(countRuns(folder.resolve(name))).isEqualTo(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a;INIT=DROP ALL OBJECTS", "a\\b"})
    void aPathThatH2WouldMisreadIsRefusedWithNothingMade(String name) {
        assertThatThrownBy(() -> Store.open(folder.resolve(name)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("--store");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aLinkLeadsToAFolderWhoseOwnPathIsRefused() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Files.createDirectory(folder.resolve("a;b")));
        storeARun(link);
        assertThat(countRuns(link)).isEqualTo(1);
    }

    @Test
    void aNewerFormatIsRefusedUntouched() throws IOException {
        Files.writeString(folder.resolve("format"), StoreFolder.FORMAT + 1 + "\n");
        Files.writeString(folder.resolve("lockstep.mv.db"), "from the future");
        assertThatThrownBy(() -> Store.open(folder))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("Upgrade");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("format", "lockstep.mv.db");
        assertThat(folder.resolve("lockstep.mv.db")).hasContent("from the future");
    }

    @Test
    void aMigrationThatWasCutShortRunsAgain() throws IOException {
        storeARun(folder);
        Files.writeString(folder.resolve("format"), "0\n");
        assertThat(countRuns(folder)).isEqualTo(1);
        assertThat(folder.resolve("format")).hasContent(String.valueOf(StoreFolder.FORMAT));
    }

    @Test
    void aDamagedFileIsReportedAndLeftAlone() throws IOException {
        byte[] rubbish = new byte[50_000];
        Arrays.fill(rubbish, (byte) 'x');
        Files.write(folder.resolve("lockstep.mv.db"), rubbish);
        assertThatThrownBy(() -> storeARun(folder))
                .isInstanceOf(BadInput.class)
                .hasMessageContainingAll(folder.toString(), "is damaged");
        assertThat(folder.resolve("lockstep.mv.db")).hasBinaryContent(rubbish);
    }

    @Test
    void readingMakesNoStore() {
        assertThatThrownBy(() -> Store.openExisting(folder.resolve("none"))).isInstanceOf(BadInput.class);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void onlyAFolderOfOurOwnMakingIsHiddenFromGit() {
        storeARun(folder);
        storeARun(folder.resolve("ours"));
        assertThat(folder.resolve(".gitignore")).doesNotExist();
        assertThat(folder.resolve("ours/.gitignore")).hasContent("*");
    }
}
