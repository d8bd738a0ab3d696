package dev.lockstep.app.report;

import dev.lockstep.app.check.CheckLayout;
import dev.lockstep.app.check.CheckReport;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.ChartAxis;
import dev.lockstep.app.document.ChartAxis.Scale;
import dev.lockstep.app.document.Colours;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.document.Plot;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CheckedStep;
import dev.lockstep.reference.CheckedStep.Deviation;
import dev.lockstep.reference.Mismatch;
import dev.lockstep.reference.TensorLocation;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BinaryOperator;

/** A cross-check's report: who is wrong and where, then the error of every layer at every compared step. */
final class CheckPage {

    /** Larger errors, infinite ones included, are drawn at this height so that they do not flatten the rest. */
    private static final double HIGHEST_SHARE = 1e9;

    private CheckPage() {}

    static Page of(Store store, Experiment experiment) {
        Optional<CheckReport> stored = CheckReport.stored(store, experiment.id());
        return Pages.page(
                "Cross-check",
                experiment,
                List.of(),
                stored.map(CheckPage::findings).orElse(List.of()),
                stored.map(CheckPage::sections).orElse(List.of()));
    }

    private static List<Finding> findings(CheckReport report) {
        List<Finding> findings = new ArrayList<>();
        for (CheckResult result : report.results()) {
            Mismatch mismatch = result.mismatch();
            String figure = mismatch == null
                    ? Figures.words(result.verdict())
                    : mismatch.place().label();
            String sentence = result.implementation() + (result.passed() ? " " : ": ") + result.summary() + ".";
            findings.add(new Finding(result.implementation(), figure, sentence, CheckLayout.tone(result)));
        }
        return findings;
    }

    private static List<Section> sections(CheckReport report) {
        List<Block.Tab> tabs = new ArrayList<>();
        for (CheckResult result : report.results()) {
            if (!result.steps().isEmpty()) {
                List<Block> blocks = List.of(
                        errorChart("error-chart-" + tabs.size(), result), errorTable("errors-" + tabs.size(), result));
                tabs.add(new Block.Tab(result.implementation(), blocks));
            }
        }
        return List.of(
                new Section("Verdicts", "", CheckLayout.verdicts(report)),
                new Section("Failures", "", CheckLayout.failures(report)),
                new Section(
                        "Errors",
                        "Each element has its own bound, the most that float32 rounding could move it. An error is"
                                + " given as a multiple of that bound, so anything above 1, the dashed line, is wrong.",
                        new Block.Tabs("errors", tabs)),
                new Section("Not covered", "", CheckLayout.limits(report)),
                new Section("Provenance", "", provenance(report)));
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
        Plot plot = new Plot(ChartAxis.categories("Step", steps), ChartAxis.of("Largest error / bound", Scale.LOG));
        int series = 0;
        for (Map.Entry<String, List<Plot.Point>> layer : byLayer.entrySet()) {
            plot.add(Plot.Mark.DOTS, layer.getKey(), Colours.series(series++), layer.getValue());
        }
        plot.ruleAtY(1, "");
        return plot.chart(id, "Error by layer and step");
    }

    /** A wrong logit is seen only at the output, whichever layer caused it. */
    private static String layer(TensorLocation place) {
        return place.part() == TensorLocation.Part.OUTPUT ? "output" : "layer " + place.layer();
    }

    private static Block errorTable(String id, CheckResult result) {
        List<TensorLocation> places = result.steps().stream()
                .flatMap(step -> step.deviations().stream())
                .map(Deviation::place)
                .distinct()
                .toList();
        Table<TensorLocation> table =
                new Table<>(id, places).text("Layer", CheckPage::layer).text("Quantity", TensorLocation::name);
        result.steps().forEach(step -> table.column(heading(step), place -> errorCell(step, place)));
        return table.titled("Error by quantity and step")
                .withNote(
                        "A short step is the epoch's last batch. A joined step is taken again in one call with the steps"
                                + " before it. A large step has output biases of 800 and more.");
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

    private static Cell errorCell(CheckedStep step, TensorLocation place) {
        for (Deviation deviation : step.deviations()) {
            if (deviation.place().equals(place)) {
                Cell cell = CheckLayout.error(deviation.boundShare());
                return deviation.wrong() > 0
                        ? cell.shaded(Colours.BAD, 1)
                        : cell.shaded(Colours.ACCENT, deviation.boundShare());
            }
        }
        return CheckLayout.error(Double.NaN);
    }

    private static List<Block> provenance(CheckReport report) {
        Block.Facts facts = new Block.Facts("Checked with")
                .add("Seed", Long.toString(report.seed()))
                .add("Threads", Integer.toString(report.threads()))
                .add("Data hash", report.dataHash());
        report.provenance().forEach((name, code) -> facts.add("Build of " + name, code.buildHash()));
        return List.of(facts, new Block.Code("Spec", report.spec().toPrettyString()));
    }
}
