package dev.lockstep.app.export;

import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.train;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunsCsvTest {
    private static List<NamedCsvRecord> epochs;
    private static List<NamedCsvRecord> runs;

    @BeforeAll
    static void export(@TempDir Path folder) throws IOException {
        try (Store store = Store.open(folder)) {
            ExperimentLog experiment = store.startExperiment(Experiment.Kind.RUN, "=1+1, \"so\";@x\n-y");
            train(experiment, newRun("a-b", "{\"lr\":0.1,\"hidden\":[128,256],\"shift\":-2}"), 0.1 + 0.2, 0.5);
            train(experiment, newRun("+b", "{\"lr\":9.0,\"data\":{\"label\":\" -x\"}}"), Double.NaN);
            experiment.startRun(newRun("c", "{}")).fail("crashed");
            RunsCsv csv = new RunsCsv(Listed.of(store, store.runs()));
            StringWriter byEpoch = new StringWriter();
            csv.writeEpochs(store, byEpoch);
            epochs = read(byEpoch);
            StringWriter byRun = new StringWriter();
            csv.writeRuns(byRun);
            runs = read(byRun);
        }
    }

    private static List<NamedCsvRecord> read(StringWriter csv) {
        return CsvReader.builder().ofNamedCsvRecord(csv.toString()).stream().toList();
    }

    private static List<String> column(List<NamedCsvRecord> rows, String name) {
        return rows.stream().map(row -> row.getField(name)).toList();
    }

    @Test
    void eachEpochIsARowWithEveryDigit() {
        assertThat(column(epochs, "epoch")).containsExactly("1", "2", "1", "");
        assertThat(column(epochs, "test_loss")).containsExactly("0.30000000000000004", "0.5", "NaN", "");
        assertThat(column(epochs, "validation_loss")).containsOnly("");
        assertThat(column(epochs, "lr")).containsExactly("0.1", "0.1", "9.0", "");
        assertThat(column(epochs, "status")).containsExactly("finished", "finished", "diverged", "failed");
    }

    @Test
    void eachRunIsARowWithItsLastAndBestFigures() {
        assertThat(column(runs, "last_test_loss")).containsExactly("0.5", "NaN", "");
        assertThat(column(runs, "best_test_loss")).containsExactly("0.30000000000000004", "NaN", "");
        assertThat(column(runs, "train_seconds")).containsExactly("0.5", "0.25", "");
    }

    @Test
    void textCannotBecomeAFormulaAndNumbersStayNumbers() {
        assertThat(column(runs, "name")).containsOnly("'=1+1, \"so\";'@x\n'-y");
        assertThat(column(runs, "implementation")).containsExactly("a-b", "'+b", "c");
        assertThat(column(runs, "data.label")).containsExactly("", "' -x", "");
        assertThat(column(runs, "hidden")).containsExactly("[128,256]", "", "");
        assertThat(column(runs, "shift")).containsExactly("-2", "", "");
    }
}
