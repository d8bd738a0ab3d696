package dev.lockstep.app.predict;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Spreadsheet;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamWriteFeature;

/** Writes predictions, a row for each row of the input and in its order. */
public final class PredictionsWriter {
    private PredictionsWriter() {}

    /** The kept columns, {@code prediction}, then {@code p_CLASS} for each class. */
    public static void writeCsv(BatchPrediction result, Writer out) throws IOException {
        List<String> added = new ArrayList<>(List.of("prediction"));
        if (result.hasProbabilities()) {
            result.classes().forEach(name -> added.add("p_" + name));
        }
        List<String> header = new ArrayList<>();
        result.keptColumns().forEach(name -> header.add(added.contains(name) ? "input_" + name : name));
        header.addAll(added);
        CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out);
        csv.writeRecord(header.stream().map(Spreadsheet::text).toList());
        List<String> classes =
                result.classes().stream().map(Spreadsheet::textOrNumber).toList();
        for (int row = 0; row < result.count(); row++) {
            CsvWriter.CsvWriterRecord line = csv.writeRecord();
            for (String cell : result.kept(row)) {
                line.writeField(Spreadsheet.textOrNumber(cell));
            }
            line.writeField(classes.get(result.prediction(row)));
            for (double probability : result.probabilities(row)) {
                line.writeField(Float.toString((float) probability));
            }
            line.endRecord();
        }
        csv.flush();
    }

    public static void writeJson(String run, BatchPrediction result, Writer out) throws IOException {
        try (JsonGenerator json = Json.MAPPER
                .writer()
                .without(StreamWriteFeature.AUTO_CLOSE_TARGET)
                .createGenerator(out)) {
            json.writeStartObject()
                    .writeStringProperty("run", run)
                    .writePOJOProperty("classes", result.classes())
                    .writePOJOProperty("notes", result.notes())
                    .writeArrayPropertyStart("predictions");
            for (int row = 0; row < result.count(); row++) {
                json.writeStartObject().writeObjectPropertyStart("columns");
                for (int i = 0; i < result.keptColumns().size(); i++) {
                    json.writeStringProperty(
                            result.keptColumns().get(i), result.kept(row).get(i));
                }
                json.writeEndObject()
                        .writeStringProperty("prediction", result.classes().get(result.prediction(row)));
                json.writeArrayPropertyStart("probabilities");
                for (double probability : result.probabilities(row)) {
                    json.writeNumber((float) probability);
                }
                json.writeEndArray().writeEndObject();
            }
            json.writeEndArray().writeEndObject();
        }
        out.write("\n");
        out.flush();
    }
}
