package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Tone;
import dev.lockstep.app.gate.Answer;
import dev.lockstep.app.gate.GateResult;
import dev.lockstep.app.gate.Judgement;
import dev.lockstep.app.gate.Question;
import dev.lockstep.app.report.page.Axis;
import dev.lockstep.app.report.page.Axis.Scale;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Colours;
import dev.lockstep.app.report.page.Plot;
import dev.lockstep.app.report.page.Plot.Mark;
import dev.lockstep.app.report.page.Plot.Point;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Each metric by commit, over the stored gates of one spec. */
final class GateHistory {
    private static final int MOST_GATES = 200;

    private final List<GateResult> results = new ArrayList<>();
    private final List<String> labels = new ArrayList<>();
    private final Map<String, Integer> gatesByCommit = new HashMap<>();
    private final Table table = new Table("history", "Gates", "Commit", "Started", "Verdict", "Result");

    private GateHistory() {}

    /** Later gates are left out, so that a page reads the same whenever it is drawn. */
    static Section upTo(Store store, Experiment last) {
        List<Experiment> gates = store.experiments().stream()
                .filter(one -> one.kind() == Experiment.Kind.GATE && one.name().equals(last.name()))
                .toList();
        int end = gates.stream().map(Experiment::id).toList().indexOf(last.id()) + 1;
        GateHistory history = new GateHistory();
        for (Experiment gate : gates.subList(Math.max(0, end - MOST_GATES), end)) {
            store.attachment(gate.id(), GateResult.ATTACHMENT, GateResult.class)
                    .ifPresent(result -> history.add(gate, result));
        }
        return history.section();
    }

    private void add(Experiment gate, GateResult result) {
        String commit = result.provenance().getOrDefault(GateResult.COMMIT, "no commit");
        int count = gatesByCommit.merge(commit, 1, Integer::sum);
        String label = count == 1 ? commit : commit + " (" + count + ")";
        results.add(result);
        labels.add(label);
        table.row(
                Cell.code(label),
                Cell.text(Parts.date(gate.started())),
                Parts.status(gate),
                Cell.prose(result.headline()));
    }

    private Section section() {
        if (results.size() < 2) {
            String hint = "Keep the store between jobs, and each later gate of this spec adds a point to a chart here.";
            return new Section("History", "", new Block.Text(hint, Tone.PLAIN));
        }
        List<Block> blocks = new ArrayList<>();
        for (Question question : GatePage.MEASURED) {
            Plot plot = new Plot(Axis.categories("Commit", labels), axis(question));
            Map<String, List<Point>> judged = points(question, true);
            Map<String, List<Point>> unjudged = points(question, false);
            judged.forEach((name, points) -> {
                plot.add(Mark.LINE, name, Colours.of(name), points);
                plot.add(Mark.DOTS, name, Colours.of(name), points);
            });
            unjudged.forEach((name, points) -> plot.add(Mark.RINGS, name, Colours.of(name), points));
            if (!judged.isEmpty() || !unjudged.isEmpty()) {
                blocks.add(plot.chart("history-" + question.label(), GatePage.capitalised(question.label()))
                        .half());
            }
        }
        blocks.add(table);
        return new Section(
                "History",
                "Speed is scaled to the machine that recorded the baseline; a ring is a raw speed that was not judged.",
                blocks);
    }

    private Map<String, List<Point>> points(Question question, boolean judged) {
        Map<String, List<Point>> points = new LinkedHashMap<>();
        for (int index = 0; index < results.size(); index++) {
            for (Judgement judgement : results.get(index).judgements()) {
                Double current = judgement.current();
                if (judgement.question() == question && current != null && judged == (judgement.change() != null)) {
                    String note = judgement.answer() == Answer.PASS
                            ? ""
                            : judgement.answer().label();
                    points.computeIfAbsent(judgement.implementation(), name -> new ArrayList<>())
                            .add(Point.at(index, current).withNote(note));
                }
            }
        }
        return points;
    }

    private static Axis axis(Question question) {
        return switch (question) {
            case ACCURACY -> Axis.of("Test accuracy", Scale.PERCENT);
            case CONVERGENCE -> Axis.of("Epochs to the target", Scale.AMOUNT);
            case SPEED, CORRECTNESS -> Axis.of("Rows a second", Scale.LOG);
        };
    }
}
