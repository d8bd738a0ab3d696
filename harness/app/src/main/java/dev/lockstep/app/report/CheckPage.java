package dev.lockstep.app.report;

import dev.lockstep.app.check.CheckReport;
import dev.lockstep.app.check.CheckText;
import dev.lockstep.app.check.TinyCaseText;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.report.page.Axis;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Colours;
import dev.lockstep.app.report.page.Page;
import dev.lockstep.app.report.page.Plot;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CheckedStep;
import dev.lockstep.reference.CheckedStep.Deviation;
import dev.lockstep.reference.Mismatch;
import dev.lockstep.reference.TensorLocation;
import dev.lockstep.reference.TinyCase;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** A cross-check's report: who is wrong and where, then the error of every layer at every compared step. */
final class CheckPage {
    private static final String KIND = "Cross-check";
    /** Where the chart draws an error that is infinite or would flatten the rest. */
    private static final double HIGHEST_SHARE = 1e9;

    private CheckPage() {}

    static Page of(Store store, Experiment experiment) {
        Optional<CheckReport> stored = CheckReport.stored(store, experiment.id());
        return new Page(
                KIND,
                experiment.name(),
                Parts.status(experiment),
                Parts.about(experiment),
                stored.map(CheckPage::findings).orElse(List.of()),
                stored.map(CheckPage::sections).orElse(List.of()));
    }

    private static List<Finding> findings(CheckReport report) {
        List<Finding> findings = new ArrayList<>();
        for (CheckResult result : report.results()) {
            Mismatch mismatch = result.mismatch();
            String figure = mismatch == null
                    ? CheckText.verdict(result)
                    : mismatch.place().label();
            String sentence = result.implementation() + (result.passed() ? " " : ": ") + result.summary() + ".";
            findings.add(new Finding(result.implementation(), figure, sentence, tone(result)));
        }
        return findings;
    }

    private static List<Section> sections(CheckReport report) {
        List<CheckResult> compared = report.results().stream()
                .filter(result -> !result.steps().isEmpty())
                .toList();
        List<Block> errors = new ArrayList<>();
        if (!compared.isEmpty()) {
            List<Block.Tab> tabs = new ArrayList<>();
            for (CheckResult result : compared) {
                List<Block> blocks = List.of(
                        errorChart("error-chart-" + tabs.size(), result), errorTable("errors-" + tabs.size(), result));
                tabs.add(new Block.Tab(result.implementation(), blocks));
            }

            errors.add(new Block.Tabs("errors", tabs));
        }
        List<Block> limits = new ArrayList<>();
        report.notes().forEach(note -> limits.add(new Block.Text(note, Tone.PLAIN)));
        if (!CheckText.notCovered(report).isEmpty()) {
            Table gaps = new Table("not-covered", "What a pass says nothing about", "Not covered");
            CheckText.notCovered(report).forEach(gap -> gaps.row(Cell.prose(gap)));
            limits.add(gaps);
        }
        return List.of(
                new Section("Failures", "", failures(report)),
                new Section(
                        "Errors",
                        "Each element has its own bound, the most that float32 rounding could move it. An error is"
                                + " given as a multiple of that bound, so anything above 1, the dashed line, is wrong.",
                        errors),
                new Section("Not covered", "", limits),
                new Section("Provenance", "", provenance(report)));
    }

    private static List<Block> failures(CheckReport report) {
        List<Block> blocks = new ArrayList<>();
        for (CheckResult result : report.failures()) {
            Mismatch mismatch = result.mismatch();
            if (mismatch != null) {
                List<Block.Fact> facts = new ArrayList<>();
                CheckText.evidence(result, mismatch).forEach((name, value) -> facts.add(new Block.Fact(name, value)));
                blocks.add(new Block.Facts(result.implementation() + ": " + result.summary(), facts));
            }
            TinyCase tiny = result.tinyCase();
            if (tiny != null) {
                blocks.add(new Block.Code(result.implementation() + " in a tiny case", TinyCaseText.of(tiny)));
            }
        }
        return blocks;
    }

    private static Block errorChart(String id, CheckResult result) {
        Map<String, List<Plot.Point>> byLayer = new LinkedHashMap<>();
        for (int index = 0; index < result.steps().size(); index++) {
            Map<String, Deviation> worst = new LinkedHashMap<>();
            for (Deviation deviation : result.steps().get(index).deviations()) {
                worst.merge(
                        layer(deviation.place()),
                        deviation,
                        BinaryOperator.maxBy(Comparator.comparingDouble(Deviation::boundShare)));
            }
            for (Map.Entry<String, Deviation> layer : worst.entrySet()) {
                Plot.Point point =
                        Plot.Point.at(index, Math.min(layer.getValue().boundShare(), HIGHEST_SHARE));
                byLayer.computeIfAbsent(layer.getKey(), _ -> new ArrayList<>())
                        .add(point.withNote(layer.getValue().place().name()));
            }
        }
        List<String> steps = result.steps().stream().map(CheckPage::heading).toList();
        Plot plot = new Plot(Axis.categories("Step", steps), Axis.of("Largest error / bound", Axis.Scale.LOG));
        int series = 0;
        for (Map.Entry<String, List<Plot.Point>> layer : byLayer.entrySet()) {
            plot.add(Plot.Mark.DOTS, layer.getKey(), Colours.series(series++), layer.getValue());
        }
        plot.ruleAtY(1, "");
        return plot.chart(id, "Error by layer and step");
    }

    /** Logits are seen at the output only, wherever their fault lies. */
    private static String layer(TensorLocation place) {
        return place.part() == TensorLocation.Part.OUTPUT ? "output" : "layer " + place.layer();
    }

    private static Table errorTable(String id, CheckResult result) {
        List<String> headings = new ArrayList<>(List.of("Layer", "Quantity"));
        result.steps().forEach(step -> headings.add(">" + heading(step)));
        Table table = new Table(id, "Error by quantity and step", headings)
                .withNote("Short: the epoch's last batch. Joined: taken again in one call with the steps before."
                        + " Large: with output biases of 800 and more.");
        List<TensorLocation> places = result.steps().stream()
                .flatMap(step -> step.deviations().stream())
                .map(Deviation::place)
                .distinct()
                .toList();
        for (TensorLocation place : places) {
            List<Cell> cells = new ArrayList<>();
            cells.add(Cell.text(layer(place)));
            cells.add(Cell.text(place.name()));
            for (CheckedStep step : result.steps()) {
                cells.add(step.deviations().stream()
                        .filter(deviation -> deviation.place().equals(place))
                        .findFirst()
                        .map(CheckPage::errorCell)
                        .orElse(Cell.text(Figures.NONE)));
            }
            table.row(cells);
        }
        return table;
    }

    private static String heading(CheckedStep step) {
        return step.step()
                + switch (step.kind()) {
                    case WHOLE_BATCH -> "";
                    case SHORT_BATCH -> " short";
                    case SHARED_CALL -> " joined";
                    case LARGE_LOGITS -> " large";
                };
    }

    private static Cell errorCell(Deviation deviation) {
        double share = deviation.boundShare();
        Cell cell = Cell.number(Figures.significant(share, 2), share);
        return deviation.wrong() > 0 ? cell.shaded(Colours.BAD, 1) : cell.shaded(Colours.ACCENT, share);
    }

    private static List<Block> provenance(CheckReport report) {
        List<Block.Fact> facts = new ArrayList<>(List.of(
                new Block.Fact("Seed", Long.toString(report.seed())),
                new Block.Fact("Threads", Integer.toString(report.threads())),
                new Block.Fact("Data hash", report.dataHash())));
        report.provenance().forEach((name, code) -> facts.add(new Block.Fact("Build of " + name, code.buildHash())));
        return List.of(
                new Block.Facts("Checked with", facts),
                new Block.Code("Spec", report.spec().toPrettyString()));
    }

    private static Tone tone(CheckResult result) {
        return switch (result.verdict()) {
            case PASSED -> Tone.GOOD;
            case FAILED -> Tone.BAD;
            case NOT_CHECKED -> Tone.WARNING;
        };
    }
}
