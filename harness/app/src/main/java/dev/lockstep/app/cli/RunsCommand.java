package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.export.RunListLayout;
import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.query.Field;
import dev.lockstep.app.query.RunList;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.terminal.Terminal;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "runs",
        description = "List, filter and sort stored runs.",
        footer = {
            "",
            "Fields: id, name, kind, experiment, implementation, seed, trial, status, check, started, commit,",
            "dirty, threads, epochs_done, train_seconds, any key of the spec, and the scores loss, accuracy and",
            "balanced_accuracy. A score is of the test rows and the kept model, unless it starts with train_ or",
            "validation_, and before that last_ or best_."
        })
final class RunsCommand implements Callable<Integer> {
    private static final int TABLE_ROWS = 40;

    @Parameters(paramLabel = "FILTER", description = "Such as 'loss < 0.1' or implementation=scratch. All must match.")
    List<String> filters = new ArrayList<>();

    @Mixin
    final RunChoice choice = new RunChoice();

    @Option(
            names = "--sort",
            paramLabel = "FIELD",
            description = "Accuracies from the highest, all else from the lowest (default: newest first).")
    @Nullable
    String sort;

    @Option(names = "--reverse", description = "Turn the order round. NaN stays last.")
    boolean reverse;

    @Option(names = "--limit", paramLabel = "N", description = "0 lists all (default: 40, and all with --json).")
    @Nullable
    Integer limit;

    @Option(names = "--columns", paramLabel = "FIELD", split = ",", description = "The table's columns.")
    List<String> columnNames = new ArrayList<>();

    @Option(names = "--experiments", description = "List experiments, sweeps, checks and gates in place of runs.")
    boolean experiments;

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws IOException {
        choice.filters.addAll(filters);
        if (limit != null && limit < 0) {
            throw new BadInput("--limit takes a number of rows, or 0 for all, not " + limit + ".");
        }
        if (experiments && !(choice.filters.isEmpty() && choice.experimentNames.isEmpty() && sort == null)) {
            throw new BadInput("Filters, --experiment and --sort are for runs. Leave them out, or --experiments.");
        }
        if (!Store.exists(common.store)) {
            RunList.checkFilters(choice.filters);
            if (common.json) {
                Terminal.printJson(Map.of(experiments ? "experiments" : "runs", List.of()));
            }
            Terminal.message("Nothing is stored in " + common.store + " yet. Train something with 'lockstep run'.");
            return ExitStatus.SUCCESS;
        }
        try (Lockstep lockstep = common.lockstep()) {
            Store store = lockstep.store();
            if (experiments) {
                listExperiments(store);
            } else {
                listRuns(store);
            }
        }
        return ExitStatus.SUCCESS;
    }

    private void listRuns(Store store) throws IOException {
        RunList all = choice.runs(store, List.of());
        if (sort != null) {
            all = all.reversed().sortedBy(all.field(sort), reverse);
        } else if (!reverse) {
            all = all.reversed();
        }
        RunList shown = all.first(most());
        if (common.json) {
            RunsJson.of(store, shown.runs()).writeTo(Terminal.out());
        } else if (shown.listed().isEmpty()) {
            Terminal.message("No run matches.");
        } else {
            Terminal.print(RunListLayout.text(shown.listed(), columns(shown)));
            tellOfMore(shown.listed().size(), all.listed().size(), "run");
        }
    }

    private List<Field> columns(RunList runs) {
        if (!columnNames.isEmpty()) {
            return columnNames.stream().map(runs::field).toList();
        }
        List<Field> columns = RunListLayout.usualColumns(runs);
        Field sorted = sort == null ? null : runs.field(sort);
        if (sorted != null && columns.stream().noneMatch(column -> column.name().equals(sorted.name()))) {
            columns.add(columns.size() - 1, sorted);
        }
        return columns;
    }

    private void listExperiments(Store store) {
        List<Experiment> all = new ArrayList<>(store.experiments());
        if (!reverse) {
            Collections.reverse(all);
        }
        List<Experiment> shown = all.subList(0, Math.min(most(), all.size()));
        if (common.json) {
            Terminal.printJson(Map.of("experiments", shown));
        } else {
            Terminal.print(RunListLayout.text(shown));
            tellOfMore(shown.size(), all.size(), "experiment");
        }
    }

    private int most() {
        if (limit == null) {
            return common.json ? Integer.MAX_VALUE : TABLE_ROWS;
        }
        return limit == 0 ? Integer.MAX_VALUE : limit;
    }

    private static void tellOfMore(int shown, int all, String noun) {
        if (shown < all) {
            Terminal.message(shown + " of " + Names.count(all, noun) + "; --limit 0 lists all.");
        }
    }
}
