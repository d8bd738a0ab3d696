package dev.lockstep.app.report;

import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.ChartAxis;
import dev.lockstep.app.document.ChartAxis.Scale;
import dev.lockstep.app.document.Colours;
import dev.lockstep.app.document.Plot;
import dev.lockstep.app.document.Plot.Mark;
import dev.lockstep.app.document.Plot.Point;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.gate.GateResult;
import dev.lockstep.app.gate.Judgement;
import dev.lockstep.app.gate.Question;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Each metric by commit, over the stored gates of one spec. */
final class GateHistory {
    private static final int MOST_GATES = 200;

    /** @param label the commit, numbered if it was gated more than once */
    private record PastGate(String label, Experiment experiment, GateResult result) {}

    private GateHistory() {}

    /** Later gates are left out, so that a page reads the same whenever it is drawn. */
    static Section upTo(Store store, Experiment last) {
        List<Experiment> experiments = store.experiments().stream()
                .filter(one -> one.kind() == Experiment.Kind.GATE && one.name().equals(last.name()))
                .toList();
        int end = experiments.stream().map(Experiment::id).toList().indexOf(last.id()) + 1;
        Map<String, Integer> gatesByCommit = new HashMap<>();
        List<PastGate> gates = new ArrayList<>();
        for (Experiment gate : experiments.subList(Math.max(0, end - MOST_GATES), end)) {
            store.attachment(gate.id(), GateResult.ATTACHMENT, GateResult.class).ifPresent(result -> {
                String commit = result.provenance().getOrDefault(GateResult.COMMIT, "no commit");
                int count = gatesByCommit.merge(commit, 1, Integer::sum);
                gates.add(new PastGate(count == 1 ? commit : commit + " (" + count + ")", gate, result));
            });
        }
        return section(gates);
    }

    private static Section section(List<PastGate> gates) {
        if (gates.size() < 2) {
            String hint = "Keep the store between jobs, and each later gate of this spec adds a point to a chart here.";
            return new Section("History", "", new Block.Paragraph(hint));
        }
        List<Block> blocks = new ArrayList<>();
        List<String> names = gates.stream()
                .flatMap(gate -> gate.result().judgements().stream())
                .map(Judgement::implementation)
                .distinct()
                .toList();
        blocks.add(plot(gates, Question.ACCURACY, names)
                .chart("history-accuracy", "Accuracy")
                .half());
        blocks.add(plot(gates, Question.CONVERGENCE, names)
                .chart("history-convergence", "Convergence")
                .half());
        // Speeds differ too much between implementations for a change of a tenth to show on a common axis.
        for (String name : names) {
            Plot speed = plot(gates, Question.SPEED, List.of(name));
            blocks.add(speed.chart("history-speed-" + names.indexOf(name), "Speed of " + name)
                    .half());
        }
        blocks.add(new Table<>("history", gates)
                .titled("Gates")
                .column("Commit", gate -> Cell.code(gate.label()))
                .text("Started", gate -> Pages.date(gate.experiment().started()))
                .column("Verdict", gate -> Badges.status(gate.experiment()))
                .column("Result", gate -> Cell.prose(gate.result().headline())));
        return new Section(
                "History",
                "Speed is scaled to the machine that recorded the baseline; a ring is a raw speed that was not judged.",
                blocks);
    }

    private static Plot plot(List<PastGate> gates, Question question, List<String> names) {
        ChartAxis figure = switch (question) {
            case ACCURACY -> ChartAxis.of("Test accuracy", Scale.PERCENT);
            case CONVERGENCE -> ChartAxis.of("Epochs to the target", Scale.AMOUNT);
            case SPEED, CORRECTNESS -> ChartAxis.of("Rows a second", Scale.AMOUNT);
        };
        Plot plot = new Plot(
                ChartAxis.categories(
                        "Commit", gates.stream().map(PastGate::label).toList()),
                figure);
        for (String name : names) {
            List<Point> judged = new ArrayList<>();
            List<Point> raw = new ArrayList<>();
            for (int index = 0; index < gates.size(); index++) {
                for (Judgement one : gates.get(index).result().judgements()) {
                    if (one.question() == question && one.implementation().equals(name) && one.current() != null) {
                        Point point = Point.at(index, one.current())
                                .withNote(one.answer().label());
                        (one.change() == null ? raw : judged).add(point);
                    }
                }
            }
            plot.add(Mark.LINE, name, Colours.of(name), judged);
            plot.add(Mark.DOTS, name, Colours.of(name), judged);
            plot.add(Mark.RINGS, name, Colours.of(name), raw);
        }
        return plot;
    }
}
