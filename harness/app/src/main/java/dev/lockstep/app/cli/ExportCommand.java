package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.export.MlflowClient;
import dev.lockstep.app.export.MlflowExport;
import dev.lockstep.app.export.ModelFolder;
import dev.lockstep.app.export.RunLayout;
import dev.lockstep.app.export.RunsCsv;
import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.query.RunList;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.support.OwnFile;
import dev.lockstep.app.terminal.Terminal;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "export", description = "Write runs as CSV or JSON, save a model, or send runs to MLflow.")
final class ExportCommand implements Callable<Integer> {
    private static final OwnFile EXPORT = OwnFile.startingWith(
            "an export",
            "id,experiment,kind,name,implementation,seed,trial,status,check,commit,dirty,threads,shared_machine,started,"
                    + ".*,(evaluation_seconds|best_test_balanced_accuracy)\\R"
                    + "|\\{\"runs\":\\[(]}\\s*$|\\{\"id\":\"\\p{XDigit}{12}\",\"experiment\":\"\\p{XDigit}{12}\",\"implementation\":)");

    enum Format {
        CSV,
        JSON
    }

    @Parameters(paramLabel = "RUN", description = "An id or its start, 'latest' or 'best' (default: every run).")
    List<String> references = new ArrayList<>();

    @Mixin
    final RunChoice choice = new RunChoice();

    @Option(names = "--out", paramLabel = "FILE", description = "Write to a file, not to standard output.")
    @Nullable
    Path out;

    @Option(names = "--format", paramLabel = "csv|json", description = "Default: csv, or json for a .json file.")
    @Nullable
    Format format;

    @Option(names = "--per-run", description = "CSV with a row for each run, not for each epoch.")
    boolean perRun;

    @Option(
            names = "--model",
            paramLabel = "DIR",
            description = "Save one run's weights, preprocessing and classes (default run: best).")
    @Nullable
    Path model;

    @Option(names = "--mlflow", paramLabel = "URL", description = "Send to an MLflow server. Safe to repeat.")
    @Nullable
    String mlflow;

    @Option(
            names = "--mlflow-experiment",
            paramLabel = "NAME",
            description = "Where the runs go in MLflow (default: each experiment's own name).")
    @Nullable
    String mlflowExperiment;

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws IOException {
        checkOptions();
        try (Lockstep lockstep = common.lockstep()) {
            Store store = lockstep.store();
            if (model != null) {
                saveModel(store, model);
                return ExitStatus.SUCCESS;
            }
            RunList runs = choice.runs(store, references);
            if (mlflow != null) {
                send(store, runs.listed(), new MlflowClient(mlflow, System.getenv()));
            } else if (out == null) {
                write(store, runs, Terminal.out());
                if (Terminal.out().checkError()) {
                    throw new IOException("Standard output took only part of the export.");
                }
            } else {
                AtomicFile.write(out, temporary -> {
                    try (Writer file = Files.newBufferedWriter(temporary)) {
                        write(store, runs, file);
                    }
                });
                Terminal.message("Wrote " + Names.count(runs.listed().size(), "run") + " to " + out + ".");
            }
        }
        return ExitStatus.SUCCESS;
    }

    private void checkOptions() {
        boolean table = out != null || format != null || perRun;
        if ((model != null && mlflow != null) || (table && (model != null || mlflow != null))) {
            throw new BadInput("Choose one of --model DIR, --mlflow URL, and a table (--out, --format, --per-run).");
        }
        if (mlflowExperiment != null && (mlflow == null || mlflowExperiment.isBlank())) {
            throw new BadInput("--mlflow-experiment takes a name, and needs --mlflow URL.");
        }
        if (perRun && isJson()) {
            throw new BadInput("--per-run is for CSV. JSON has one entry for each run already.");
        }
        if (out != null) {
            if (out.toString().matches("(?i).*\\.(xlsx?|ods|parquet)")) {
                throw new BadInput("export writes CSV or JSON. End the name in .csv, which a spreadsheet opens.");
            }
            common.outputs(List.of()).file(out, EXPORT);
        }
    }

    private boolean isJson() {
        return format != null
                ? format == Format.JSON
                : common.json || String.valueOf(out).toLowerCase(Locale.ROOT).endsWith(".json");
    }

    private void write(Store store, RunList runs, Writer writer) throws IOException {
        if (isJson()) {
            RunsJson.of(store, runs.runs()).writeTo(writer);
        } else if (perRun) {
            new RunsCsv(runs.listed()).writeRuns(writer);
        } else {
            new RunsCsv(runs.listed()).writeEpochs(store, writer);
        }
    }

    private void saveModel(Store store, Path folder) {
        boolean unnamed = references.isEmpty() && choice.experimentNames.isEmpty() && choice.filters.isEmpty();
        List<Run> runs =
                choice.runs(store, unnamed ? List.of("best") : references).runs();
        if (runs.size() != 1) {
            throw new BadInput("--model saves one run, and " + runs.size() + " were chosen. Name one, or 'best'.");
        }
        Path file = ModelFolder.write(store, runs.get(0), folder, common.outputs(List.of()));
        if (common.json) {
            Terminal.printJson(Map.of("run", runs.get(0).id(), "model", file.toString()));
        } else {
            Terminal.print(
                    "Saved the model of " + RunLayout.oneLine(store, runs.get(0)) + ", described in " + file + ".");
        }
    }

    private void send(Store store, List<Listed> runs, MlflowClient client) {
        MlflowExport.Result result = MlflowExport.send(store, runs, client, mlflowExperiment);
        if (common.json) {
            Terminal.printJson(result);
        } else {
            Terminal.print(
                    client.server() + " has " + Names.count(runs.size(), "run") + " from here: " + result.created()
                            + " new, " + result.updated() + " updated, " + result.unchanged() + " unchanged.");
        }
    }
}
