package dev.lockstep.app.cli;

import dev.lockstep.api.model.Model;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.export.RunLayout;
import dev.lockstep.app.model.Recipes;
import dev.lockstep.app.predict.BatchPrediction;
import dev.lockstep.app.predict.PredictionsFile;
import dev.lockstep.app.predict.PredictionsWriter;
import dev.lockstep.app.query.RunReference;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.terminal.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "predict", description = "Classify new rows with a stored run's model and preprocessing.")
final class PredictCommand implements Callable<Integer> {
    @Parameters(
            index = "0",
            paramLabel = "RUN",
            description = "An id or its start, 'latest', or 'best' of the latest experiment.")
    String reference = "";

    @Parameters(index = "1", paramLabel = "FILE", description = "A CSV file of rows, or an IDX file of images.")
    Path file = Path.of("");

    @Option(names = "--out", paramLabel = "FILE", description = "Write here, not to standard output.")
    @Nullable
    Path out;

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws IOException {
        Run run;
        String description;
        DataInfo data;
        float[] parameters;
        try (Store store = Store.openExisting(common.store).onLongWait(Terminal::message)) {
            run = RunReference.resolve(store, reference);
            parameters = store.usableWeights(run);
            description = RunLayout.oneLine(store, run);
            data = store.dataInfo(run, DataInfo.class);
        }
        Spec spec = run.spec(Spec.class);
        Model model = Recipes.model(spec, data);
        if (out != null) {
            common.outputs(Stream.concat(Stream.of(file), spec.files().stream()).toList())
                    .file(out, PredictionsFile.KIND);
        }
        BatchPrediction result = new BatchPrediction(file, data, model, parameters, common.threads());
        result.notes().forEach(Terminal::message);
        if (out == null) {
            write(run, result, Terminal.out());
        } else {
            PredictionsFile.write(out, common.store, temporary -> {
                try (Writer writer = Files.newBufferedWriter(temporary)) {
                    write(run, result, writer);
                }
            });
        }
        Terminal.message("Classified " + Names.count(result.count(), "row") + " with " + description + ".");
        return ExitStatus.SUCCESS;
    }

    private void write(Run run, BatchPrediction result, Writer writer) throws IOException {
        if (common.json) {
            PredictionsWriter.writeJson(run.id(), result, writer);
        } else {
            PredictionsWriter.writeCsv(result, writer);
        }
    }
}
