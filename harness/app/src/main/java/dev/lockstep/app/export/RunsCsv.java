package dev.lockstep.app.export;

import de.siegmar.fastcsv.writer.CsvWriter;
import dev.lockstep.app.query.Field;
import dev.lockstep.app.query.Fields;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Spreadsheet;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.SplitMetric;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Tidy CSV: what a run is and its settings, then the figures of one epoch or of the whole run. */
public final class RunsCsv {

    private final List<Listed> runs;
    private final List<Field> identity;
    private final List<String> settings;

    public RunsCsv(List<Listed> runs) {
        this.runs = runs;
        identity = fields(Stream.of(
                "id",
                "experiment",
                "kind",
                "name",
                "implementation",
                "seed",
                "trial",
                "status",
                "check",
                "commit",
                "dirty",
                "threads",
                "shared_machine"));
        settings = Listed.settingNames(runs);
    }

    /** A run without epochs still gets a row, with its figures empty. */
    public void writeEpochs(Store store, Writer out) throws IOException {
        CsvWriter csv = CsvWriter.builder().build(out);
        csv.writeRecord(header(Stream.concat(Stream.of("epoch"), EpochColumns.NAMES.stream())));
        Iterator<Listed> listed = runs.iterator();
        store.forEachWithEpochs(Listed.runs(runs), (run, epochs) -> {
            List<String> start = start(listed.next());
            if (epochs.isEmpty()) {
                start.addAll(Collections.nCopies(1 + EpochColumns.NAMES.size(), ""));
                csv.writeRecord(start);
            }
            for (Epoch epoch : epochs) {
                List<String> row = new ArrayList<>(start);
                row.add(cell(epoch.number()));
                EpochColumns.forEach(epoch, (_, value) -> row.add(cell(value)));
                csv.writeRecord(row);
            }
        });
        csv.flush();
    }

    public void writeRuns(Writer out) throws IOException {
        List<Field> figures = fields(Stream.concat(
                Stream.of("epochs_done", "kept_epoch", "train_seconds", "peak_memory_bytes"),
                Stream.of("", "last_", "best_")
                        .flatMap(moment -> SplitMetric.ALL.stream().map(score -> moment + score.key()))));
        CsvWriter csv = CsvWriter.builder().build(out);
        csv.writeRecord(header(figures.stream().map(Field::name)));
        for (Listed run : runs) {
            List<String> row = start(run);
            figures.forEach(figure -> row.add(cell(figure.of(run))));
            csv.writeRecord(row);
        }
        csv.flush();
    }

    private List<Field> fields(Stream<String> names) {
        return names.map(name -> Fields.named(name, runs)).toList();
    }

    private List<String> header(Stream<String> figures) {
        List<String> header = new ArrayList<>();
        identity.forEach(field -> header.add(field.name()));
        header.add("started");
        settings.forEach(key -> header.add(Fields.setting(key).name()));
        figures.forEach(header::add);
        return header;
    }

    private List<String> start(Listed run) {
        List<String> row = new ArrayList<>();
        identity.forEach(field -> row.add(cell(field.of(run))));
        row.add(run.run().started().toString());
        for (String key : settings) {
            JsonNode value = run.settings().get(key);
            row.add(value == null ? "" : value.isNumber() ? value.toString() : cell(Listed.text(value)));
        }
        return row;
    }

    private static String cell(@Nullable Object value) {
        if (value instanceof String text) {
            return Spreadsheet.text(text);
        }

        return value == null ? "" : value.toString();
    }
}
