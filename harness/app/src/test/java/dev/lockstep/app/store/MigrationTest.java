package dev.lockstep.app.store;

import static dev.lockstep.app.store.Samples.epoch;
import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.train;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.zip.GZIPInputStream;
import org.h2.store.fs.FileBaseDefault;
import org.h2.store.fs.FilePath;
import org.h2.store.fs.FilePathWrapper;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Takes the sample store of format 1, which has every kind of experiment, to the present format. */
class MigrationTest {
    private static final Path SAMPLE = Path.of("../dist/src/test/samples/format-1");
    private static final List<String> TABLES =
            List.of("experiment", "attachment", "data_info", "run", "epoch", "piece");

    private static StoreCopy released;
    private static Map<String, List<String>> releasedRows;

    @TempDir
    Path folder;

    @BeforeAll
    static void readTheSample(@TempDir Path copy) throws IOException {
        try (InputStream database =
                new GZIPInputStream(Files.newInputStream(SAMPLE.resolve("store/lockstep.mv.db.gz")))) {
            released = new StoreCopy(
                    database.readAllBytes(), new byte[0], Files.readAllBytes(SAMPLE.resolve("store/format")));
        }
        releasedRows = rowsOf(released.writeTo(copy));
        assertThat(releasedRows.values()).allSatisfy(rows -> assertThat(rows).isNotEmpty());
    }

    private static Handle connect(Path store, String settings) {
        return Jdbi.open("jdbc:h2:" + store.resolve("lockstep") + settings, "", "");
    }

    /** Every row of format 1's tables, read by H2 alone. */
    private static Map<String, List<String>> rowsOf(Path store) {
        Map<String, List<String>> rows = new TreeMap<>();
        try (Handle handle = connect(store, ";ACCESS_MODE_DATA=r")) {
            for (String table : TABLES) {
                rows.put(
                        table,
                        handle.select("SELECT * FROM " + table + " ORDER BY 1, 2")
                                .map((row, _) -> {
                                    List<Object> cells = new ArrayList<>();
                                    for (int column = 1;
                                            column <= row.getMetaData().getColumnCount();
                                            column++) {
                                        cells.add(
                                                row.getObject(column) instanceof byte[] bytes
                                                        ? Arrays.toString(bytes)
                                                        : row.getString(column));
                                    }
                                    return cells.toString();
                                })
                                .list());
            }
        }
        return rows;
    }

    /** Compares with what the release itself exported from the store. */
    private static void assertReadsWhole(Path path) throws IOException {
        try (Store store = Store.openExisting(path)) {
            assertThat(store.experiments()).extracting(Experiment::kind).contains(Experiment.Kind.values());
            StringWriter json = new StringWriter();
            RunsJson.of(store, store.runs()).writeTo(json);
            assertThat(Json.MAPPER.readTree(json.toString()))
                    .isEqualTo(Json.MAPPER.readTree(SAMPLE.resolve("runs.json")));
            store.forEachWithEpochs(
                    store.runs(),
                    (run, epochs) -> assertThat(run.progress().last())
                            .isEqualTo(epochs.getLast().scores()));
        }
        assertThat(rowsOf(path)).isEqualTo(releasedRows);
    }

    @Test
    void aReleasedStoreOpensWholeAndTakesNewRuns() throws IOException {
        assertReadsWhole(released.writeTo(folder));
        assertThat(folder.resolve("format")).hasContent("2");
        try (Store store = Store.open(folder)) {
            train(store.startExperiment(Experiment.Kind.RUN, "new"), newRun("scratch", "{}"), 0.5);
            assertThat(store.epochs(store.run("latest"))).containsExactly(epoch(1, 0.5));
        }
    }

    @Test
    void aReadOnlyStoreOfFormat1ReadsAsItIs() throws IOException {
        released.writeTo(folder);
        Files.setPosixFilePermissions(folder.resolve(StoreCopy.DATABASE), PosixFilePermissions.fromString("r--r--r--"));
        assertReadsWhole(folder);
        assertThat(folder.resolve("format")).hasContent("1");
        assertThat(folder.resolve(StoreCopy.DATABASE)).hasBinaryContent(released.database());
    }

    @Test
    void aKillBeforeOrDuringAnyWriteLosesNothing() throws IOException {
        Path original = released.writeTo(folder.resolve("original"));
        FilePath real = new SyncedFile();
        FilePath.register(new SnapshotFile());
        try (Store store = Store.open(original)) {
            store.verify();
        } finally {
            FilePath.register(real);
        }

        List<StoreCopy> kills = List.copyOf(SnapshotFile.SNAPSHOTS);
        SnapshotFile.SNAPSHOTS.clear();
        assertThat(kills).extracting(kill -> (char) kill.format()[0]).contains('1', '2');
        for (int i = 0; i < kills.size(); i++) {
            Path left = kills.get(i).writeTo(folder.resolve("kill" + i));
            assertReadsWhole(left);
            assertThat(left.resolve("format")).hasContent("2");
        }
    }

    @Test
    void scoresAreFoundByNameWhereverTheStoreKeepsThem() {
        Store.open(folder).close();
        try (Handle handle = connect(folder, "")) {
            handle.execute("UPDATE score_name SET name = 'test_future' WHERE name = 'test_accuracy'");
        }
        try (Store store = Store.open(folder)) {
            train(store.startExperiment(Experiment.Kind.RUN, "one"), newRun("scratch", "{}"), 0.25);
        }

        try (Handle handle = connect(folder, "")) {
            assertThat(handle.select(
                                    "SELECT name FROM epoch, score_name WHERE position < CARDINALITY(scores) AND scores[position + 1] = 0.8 AND position > 8")
                            .mapTo(String.class)
                            .list())
                    .containsExactly("test_accuracy");
            handle.execute("UPDATE score_name SET name = 'train_future' WHERE name = 'train_accuracy'");
        }
        try (Store store = Store.open(folder)) {
            Epoch read = store.epochs(store.run("latest")).getFirst();
            assertThat(read.test()).isEqualTo(Samples.score(0.25));
            assertThat(read.validation()).isNull();
            assertThat(read.train().metrics()).containsExactly(Metric.LOSS, Metric.BALANCED_ACCURACY);
            assertThat(epoch(1, 0.25).train().reproduces(read.train())).isTrue();
        }
    }

    /** Stands in for {@link SyncedFile}, and copies the store before each block that H2 writes. */
    public static final class SnapshotFile extends FilePathWrapper {
        private static final int BLOCK_BYTES = 4096;
        private static final List<StoreCopy> SNAPSHOTS = new CopyOnWriteArrayList<>();

        @Override
        public String getScheme() {
            return "synced";
        }

        @Override
        public FileChannel open(String mode) throws IOException {
            FileChannel file = super.open(mode);
            Path store = Path.of(getBase().toString()).getParent();
            return new FileBaseDefault() {
                @Override
                public synchronized int write(ByteBuffer source, long position) throws IOException {
                    SNAPSHOTS.add(StoreCopy.of(store));
                    int written = file.write(source.slice().limit(Math.min(BLOCK_BYTES, source.remaining())), position);
                    source.position(source.position() + written);
                    return written;
                }

                @Override
                public synchronized int read(ByteBuffer target, long position) throws IOException {
                    return file.read(target, position);
                }

                @Override
                public long size() throws IOException {
                    return file.size();
                }

                @Override
                protected void implTruncate(long size) throws IOException {
                    SNAPSHOTS.add(StoreCopy.of(store));
                    file.truncate(size);
                }

                @Override
                public FileLock tryLock(long position, long size, boolean shared) throws IOException {
                    return file.tryLock(position, size, shared);
                }

                @Override
                protected void implCloseChannel() throws IOException {
                    SNAPSHOTS.add(StoreCopy.of(store));
                    file.close();
                }
            };
        }
    }
}
