package dev.lockstep.app.data.cache;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.data.Fixtures;
import dev.lockstep.app.data.PreparedData;
import dev.lockstep.app.data.csv.CsvLayoutTest;
import dev.lockstep.app.data.preprocess.CsvDataset;
import dev.lockstep.app.spec.DataSpec;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PreparedCacheTest {
    private static final Clock LATER = Clock.offset(Clock.systemUTC(), Duration.ofMinutes(1));

    private Fixtures files;
    private Path source;
    private int reads;

    @BeforeEach
    void open(@TempDir Path folder) {
        files = new Fixtures(folder);
        source = files.write("t.csv", CsvLayoutTest.CLEAN);
    }

    private PreparedData get(Clock clock) {
        return new PreparedCache(files.folder().resolve("cache"), clock).get("t", "settings", List.of(source), () -> {
            reads++;
            return CsvDataset.examples(DataSpec.Csv.of(source), 0);
        });
    }

    @Test
    void anUnchangedSourceIsReadOnce() {
        assertThat(get(LATER)).isEqualTo(get(LATER));
        assertThat(reads).isEqualTo(1);
    }

    @Test
    void anEditIsSeenEvenWithTheOldSizeAndTime() throws IOException {
        String before = get(LATER).info().hash();
        FileTime modified = Files.getLastModifiedTime(source);
        Object changed = Files.getAttribute(source, "unix:ctime");
        // The clock that calls the source settled is ours, so the file system's own has yet to tick.
        while (Files.getAttribute(source, "unix:ctime").equals(changed)) {
            Files.setLastModifiedTime(files.write("t.csv", CsvLayoutTest.CLEAN.replace("1.5", "9.5")), modified);
        }
        assertThat(get(LATER).info().hash()).isNotEqualTo(before);
    }

    @Test
    void aSourceSavedJustNowIsNotTrustedToStayTheSame() throws IOException {
        Clock then = Clock.fixed(Files.getLastModifiedTime(source).toInstant(), ZoneOffset.UTC);
        get(then);
        get(then);
        assertThat(reads).isEqualTo(2);
    }

    @Test
    void aDamagedCacheIsMadeAgain() throws IOException {
        Path file = get(LATER).file();
        byte[] content = Files.readAllBytes(file);
        Files.write(file, new byte[3]);
        assertThat(get(LATER).file()).hasBinaryContent(content);
        for (String name : file.getParent().toFile().list()) {
            files.write("cache/" + name, "{");
        }
        assertThat(get(LATER).file()).hasBinaryContent(content);
    }

    @Test
    void onlyLockstepsLongUnusedFilesBeyondTheBudgetAreRemoved() throws IOException {
        Path old = get(LATER).file();
        List<Path> foreign = List.of(
                files.write("cache/thesis.tex", "x"),
                files.write("cache/photos/1.jpg", "x").getParent(),
                files.write("cache/2026.json", "{}"),
                files.write("cache/" + "b".repeat(64) + ".bin", "x"));
        for (Path file : foreign) {
            Files.setLastModifiedTime(file, FileTime.from(Instant.EPOCH));
        }
        Files.setLastModifiedTime(old, FileTime.from(Instant.EPOCH));
        Path recent = files.write("cache/" + "a".repeat(64) + ".bin", "");
        try (RandomAccessFile sparse = new RandomAccessFile(recent.toFile(), "rw")) {
            sparse.setLength(3L << 30);
        }
        files.write("t.csv", CsvLayoutTest.CLEAN.replace("1.5", "19.5"));

        assertThat(get(LATER).file()).exists();
        assertThat(recent).exists();
        assertThat(foreign).allMatch(Files::exists);
        assertThat(old).doesNotExist();
    }

    @Test
    void preparedDataIsPrivateEvenInAFolderThatIsNot() throws IOException {
        Path cache = Files.createDirectory(files.folder().resolve("cache"));
        get(LATER);
        assertThat(cache.toFile().list())
                .hasSize(2)
                .allSatisfy(name -> assertThat(
                                PosixFilePermissions.toString(Files.getPosixFilePermissions(cache.resolve(name))))
                        .isEqualTo("rw-------"));
    }
}
