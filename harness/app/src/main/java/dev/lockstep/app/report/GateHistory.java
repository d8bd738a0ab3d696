package dev.lockstep.app.report;

import dev.lockstep.app.document.Tone;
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
import java.util.List;
import java.util.Map;
import java.util.Optional;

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
        List<String> names = results.stream()
                .flatMap(result -> result.judgements().stream())
                .map(Judgement::implementation)
                .distinct()
                .toList();
        chart(Question.ACCURACY, names, "history-accuracy", "Accuracy").ifPresent(blocks::add);
        chart(Question.CONVERGENCE, names, "history-convergence", "Convergence").ifPresent(blocks::add);
        // Speeds differ too much between implementations for a tenth to show on one axis.
        for (String name : names) {
            chart(Question.SPEED, List.of(name), "history-speed-" + names.indexOf(name), "Speed of " + name)
                    .ifPresent(blocks::add);
        }
        blocks.add(table);
        return new Section(
                "History",
                "Speed is scaled to the machine that recorded the baseline; a ring is a raw speed that was not judged.",
                blocks);
    }

    private Optional<Block> chart(Question question, List<String> names, String id, String title) {
        Plot plot = new Plot(Axis.categories("Commit", labels), axis(question));
        boolean empty = true;
        for (String name : names) {
            List<Point> judged = points(question, name, true);
            List<Point> raw = points(question, name, false);
            plot.add(Mark.LINE, name, Colours.of(name), judged);
            plot.add(Mark.DOTS, name, Colours.of(name), judged);
            plot.add(Mark.RINGS, name, Colours.of(name), raw);
            empty = empty && judged.isEmpty() && raw.isEmpty();
        }
        return empty ? Optional.empty() : Optional.of(plot.chart(id, title).half());
    }

    private List<Point> points(Question question, String name, boolean judged) {
        List<Point> points = new ArrayList<>();
        for (int index = 0; index < results.size(); index++) {
            for (Judgement one : results.get(index).judgements()) {
                Double current = one.current();
                boolean wanted =
                        one.question() == question && one.implementation().equals(name);
                if (wanted && current != null && judged == (one.change() != null)) {
                    points.add(Point.at(index, current).withNote(one.answer().label()));
                }
            }
        }
        return points;
    }

    private static Axis axis(Question question) {
        return switch (question) {
            case ACCURACY -> Axis.of("Test accuracy", Scale.PERCENT);
            case CONVERGENCE -> Axis.of("Epochs to the target", Scale.AMOUNT);
            case SPEED, CORRECTNESS -> Axis.of("Rows a second", Scale.AMOUNT);
        };
    }
}
