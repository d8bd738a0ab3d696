package dev.lockstep.app.report;

import dev.lockstep.app.bench.BenchLayout;
import dev.lockstep.app.bench.BenchReport;
import dev.lockstep.app.bench.BenchScore;
import dev.lockstep.app.bench.Operation;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.ChartAxis;
import dev.lockstep.app.document.ChartAxis.Scale;
import dev.lockstep.app.document.Colours;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.document.Plot;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.Platform;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** JMH's scores: a step and an inference on each implementation, and scratch's kernels. */
final class BenchPage {
    private static final List<Operation> COMPARED = List.of(Operation.STEP, Operation.INFERENCE);

    private BenchPage() {}

    static Page of(Store store, Experiment experiment) {
        Optional<BenchReport> stored = BenchReport.stored(store, experiment.id());
        return Pages.page(
                "Benchmark",
                experiment,
                stored.map(BenchReport::shape).stream().toList(),
                stored.map(BenchPage::findings).orElse(List.of()),
                stored.map(BenchPage::sections).orElse(List.of()));
    }

    private static List<Finding> findings(BenchReport report) {
        List<Finding> findings = new ArrayList<>();
        report.failures().forEach((name, reason) -> findings.add(new Finding(name, "failed", reason, Tone.BAD)));
        for (Operation operation : COMPARED) {
            List<BenchScore> scores = report.scoresOf(operation);
            if (scores.isEmpty()) {
                continue;
            }
            BenchScore best = scores.get(0);
            String sentence = best.implementation() + " takes " + Figures.count(report.rowsPerSecond(best)) + " rows/s";
            if (scores.size() > 1) {
                BenchScore next = scores.get(1);
                sentence += next.nanoseconds() - next.error() > best.nanoseconds() + best.error()
                        ? ", " + Figures.ratio(next.nanoseconds() / best.nanoseconds()) + " as many as "
                        : ", which these samples cannot tell from ";
                sentence += next.implementation();
            }
            findings.add(new Finding(
                    operation.label(), Figures.seconds(best.nanoseconds() / 1e9), sentence + ".", Tone.PLAIN));
        }
        return findings;
    }

    private static List<Section> sections(BenchReport report) {
        if (report.scores().isEmpty()) {
            return List.of();
        }
        List<Block> blocks = new ArrayList<>();
        COMPARED.stream()
                .filter(operation -> !report.scoresOf(operation).isEmpty())
                .forEach(operation -> blocks.add(chart(report, operation)));
        blocks.add(BenchLayout.scores(report));
        return List.of(
                new Section(
                        "Scores",
                        "Allocation is on the Java heap only. Kernels cover the first layer, on one thread.",
                        blocks),
                new Section("Provenance", "", provenance(report)));
    }

    private static List<Block> provenance(BenchReport report) {
        Platform machine = report.scores().get(0).platform();
        Block.Facts facts = new Block.Facts("Measured with")
                .add("CPU", machine.cpu() + ", " + Figures.count(machine.cores(), "core"))
                .add("Java", machine.jvm())
                .add("Threads", Integer.toString(machine.threads()))
                .add("Data hash", report.dataHash());
        for (BenchScore score : report.scoresOf(Operation.STEP)) {
            Platform platform = score.platform();
            String build = Objects.requireNonNull(report.provenance().get(score.implementation()))
                    .buildHash();
            String path = platform.codePath().isEmpty() ? "" : ", " + platform.codePath();
            facts.add(score.implementation(), platform.library() + path + "; build " + build);
        }
        return List.of(facts, new Block.Code("Spec", report.spec().toPrettyString()));
    }

    private static Block chart(BenchReport report, Operation operation) {
        List<BenchScore> scores = report.scoresOf(operation);
        Plot plot = new Plot(
                ChartAxis.of("Microseconds a batch", Scale.AMOUNT),
                ChartAxis.categories(
                        "", scores.stream().map(BenchScore::implementation).toList()));
        for (int index = 0; index < scores.size(); index++) {
            BenchScore score = scores.get(index);
            double time = score.nanoseconds() / 1e3;
            double error = score.error() / 1e3;
            Plot.Point point = Plot.Point.at(time, index).between(Math.max(0, time - error), time + error);
            plot.add(Plot.Mark.BARS, score.implementation(), Colours.of(score.implementation()), List.of(point));
        }
        return plot.chart("bench-" + operation.name(), "Time of one " + operation.label())
                .half();
    }
}
