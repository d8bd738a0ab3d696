package dev.lockstep.app.gate;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.Baseline.Speed;
import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.terminal.TextTable;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Gates and baselines for the terminal. */
public final class GateText {
    /** For {@link #cells}. */
    public static final List<String> BASELINE_HEADINGS =
            List.of("implementation", ">seeds", ">accuracy", ">to target", ">speed", ">processes");

    private GateText() {}

    /** Ends on the verdict, which is where the reader of a log looks. */
    public static String of(GateResult result) {
        TextTable table = new TextTable(Wording.HEADINGS);
        result.judgements().forEach(judgement -> table.row(Wording.cells(judgement)));
        return List.of(
                        differences("Changed in the spec:", result.specChanges()),
                        differences("Changed in provenance:", result.provenanceChanges()),
                        table.toString(),
                        result.explained().stream().map(Wording::explanation).collect(Collectors.joining("\n")),
                        String.join("\n", result.warnings()),
                        result.headline())
                .stream()
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    public static String of(Baseline baseline) {
        TextTable table = new TextTable(BASELINE_HEADINGS);
        baseline.implementations().forEach(entry -> table.row(cells(entry)));
        return table + "\n\nThe target is a test accuracy of " + Figures.percent(baseline.targetAccuracy()) + ".";
    }

    public static List<String> cells(Entry entry) {
        Speed speed = entry.speed();
        Double epochs = SeedComparison.meanEpochs(entry.seeds());
        return List.of(
                entry.name(),
                Integer.toString(entry.seeds().size()),
                Wording.level(Question.ACCURACY, SeedComparison.meanAccuracy(entry.seeds())),
                epochs == null ? "missed" : Wording.level(Question.CONVERGENCE, epochs),
                speed == null ? "skipped" : Wording.level(Question.SPEED, speed.rowsPerSecond()),
                speed == null ? "" : Integer.toString(speed.costs().size()));
    }

    private static String differences(String title, List<Difference> differences) {
        List<String> lines = new ArrayList<>(List.of(title));
        differences.forEach(one -> lines.add("  " + one.key() + ": " + one.baseline() + " -> " + one.current()));
        return differences.isEmpty() ? "" : String.join("\n", lines);
    }
}
