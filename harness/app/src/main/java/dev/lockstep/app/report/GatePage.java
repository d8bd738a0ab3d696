package dev.lockstep.app.report;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.gate.Answer;
import dev.lockstep.app.gate.Baseline;
import dev.lockstep.app.gate.Baselines;
import dev.lockstep.app.gate.GateResult;
import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.gate.GateText;
import dev.lockstep.app.gate.Judgement;
import dev.lockstep.app.gate.Judgement.Change;
import dev.lockstep.app.gate.Question;
import dev.lockstep.app.gate.Wording;
import dev.lockstep.app.report.page.Axis;
import dev.lockstep.app.report.page.Axis.Scale;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Colours;
import dev.lockstep.app.report.page.Page;
import dev.lockstep.app.report.page.Plot;
import dev.lockstep.app.report.page.Plot.Mark;
import dev.lockstep.app.report.page.Plot.Point;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/** The regression report of a gate, and the page of a baseline. */
final class GatePage {
    private static final List<Question> MEASURED = List.of(Question.ACCURACY, Question.CONVERGENCE, Question.SPEED);

    private GatePage() {}

    static Page of(Store store, Experiment experiment) {
        List<Finding> findings = new ArrayList<>();
        List<Section> sections = new ArrayList<>();
        List<String> facts = new ArrayList<>();
        Optional<GateResult> gate = store.attachment(experiment.id(), GateResult.ATTACHMENT, GateResult.class);
        Optional<Baseline> baseline = store.attachment(experiment.id(), Baselines.ATTACHMENT, Baseline.class);
        if (gate.isPresent()) {
            GateResult result = gate.get();
            facts.add("compared with " + result.comparedWith());
            for (Question question : Question.values()) {
                findings.add(gravest(result, question));
            }
            sections.add(verdict(result));
            sections.add(intervals(result));
            sections.add(changes(result));
            sections.add(GateHistory.upTo(store, experiment));
        } else if (baseline.isPresent()) {
            sections.add(recorded(baseline.get()));
        } else {
            String reason = experiment.headline().isEmpty() ? "There is no result yet." : experiment.headline();
            sections.add(new Section("Result", "", new Block.Text(reason, Tone.WARNING)));
        }
        sections.add(new Section("Provenance", "", Parts.provenance(store.runs(experiment.id()))));
        return new Page(
                capitalised(experiment.kind().label()),
                experiment.name(),
                Parts.status(experiment),
                Parts.about(experiment, facts.toArray(String[]::new)),
                findings,
                sections);
    }

    private static String capitalised(String label) {
        return label.substring(0, 1).toUpperCase(Locale.ROOT) + label.substring(1);
    }

    private static Tone tone(Answer answer) {
        return switch (answer) {
            case PASS -> Tone.GOOD;
            case FAIL -> Tone.BAD;
            case INCONCLUSIVE, NOT_JUDGED -> Tone.WARNING;
        };
    }

    private static Finding gravest(GateResult result, Question question) {
        String topic = capitalised(question.label());
        List<Judgement> asked = result.judgements().stream()
                .filter(judgement -> judgement.question() == question)
                .toList();
        Optional<Judgement> worst = asked.stream()
                .filter(judgement -> judgement.answer() != Answer.PASS)
                .max(Comparator.comparing(Judgement::answer));
        if (worst.isPresent()) {
            Judgement one = worst.get();
            String figure = one.answer().label() + (one.gating() ? "" : ", not gating");
            String sentence = one.implementation() + ": "
                    + Wording.sentence(one).lines().findFirst().orElse("");
            return new Finding(
                    topic,
                    figure,
                    sentence.endsWith(".") ? sentence : sentence + ".",
                    one.gating() ? tone(one.answer()) : Tone.MUTED);
        }
        if (asked.isEmpty()) {
            return new Finding(topic, "not reached", "No implementation got this far.", Tone.MUTED);
        }
        String names =
                Figures.list(asked.stream().map(Judgement::implementation).toList());
        String passed = question == Question.CORRECTNESS ? "The cross-check passes for " : "Within the threshold for ";
        return new Finding(topic, "pass", passed + names + ".", Tone.GOOD);
    }

    private static Section verdict(GateResult result) {
        List<Block> blocks = new ArrayList<>();
        result.warnings().forEach(warning -> blocks.add(new Block.Text(warning, Tone.WARNING)));
        Table table = new Table("judgements", result.headline(), capitalised(Wording.HEADINGS));
        for (Judgement judgement : result.judgements()) {
            List<String> texts = Wording.cells(judgement);
            List<Cell> cells = new ArrayList<>(texts.stream().map(Cell::text).toList());
            cells.set(0, Cell.implementation(judgement.implementation()));
            Tone tone = judgement.gating() ? tone(judgement.answer()) : Tone.MUTED;
            cells.set(2, Cell.badge(texts.get(2).toLowerCase(Locale.ROOT), tone));
            table.row(cells);
        }
        blocks.add(table.withNote("Convergence is the epochs to a test accuracy of "
                + Figures.percent(result.targetAccuracy()) + ". Samples are seeds, or for speed fresh processes."));
        for (Judgement judgement : result.explained()) {
            blocks.add(new Block.Text(Wording.explanation(judgement), tone(judgement.answer())));
        }
        return new Section("Verdict", "", blocks);
    }

    private static Section intervals(GateResult result) {
        List<Block> charts = new ArrayList<>();
        for (Question question : MEASURED) {
            List<Judgement> measured = result.judgements().stream()
                    .filter(judgement -> judgement.question() == question && judgement.change() != null)
                    .toList();
            if (!measured.isEmpty()) {
                charts.add(intervals(question, measured));
            }
        }
        return new Section(
                "Differences",
                "A change fails when its dot is past the threshold and its interval is clear of zero. It passes when"
                        + " its interval stops short of the threshold.",
                charts);
    }

    private static Block intervals(Question question, List<Judgement> measured) {
        List<String> names = measured.stream().map(Judgement::implementation).toList();
        String axis = switch (question) {
            case ACCURACY -> "Change in test accuracy (points)";
            case CONVERGENCE -> "Change in epochs to the target (%)";
            case SPEED, CORRECTNESS -> "Change in time for a row (%)";
        };
        Plot plot = new Plot(Axis.of(axis, Scale.LINEAR), Axis.categories("", names));
        plot.ruleAtX(0, "no change");
        List<Double> thresholds = new ArrayList<>();
        for (Judgement judgement : measured) {
            Change change = Objects.requireNonNull(judgement.change());
            String name = judgement.implementation();
            Point point = Point.at(100 * change.estimate(), names.indexOf(name))
                    .between(100 * change.low(), 100 * change.high())
                    .withNote(judgement.answer().label());
            plot.add(Mark.DOTS, name, Colours.of(name), List.of(point));
            thresholds.add(100 * change.threshold());
        }
        thresholds.stream().distinct().forEach(threshold -> plot.ruleAtX(threshold, "threshold"));
        return plot.chart("change-" + question.label(), capitalised(question.label()))
                .half();
    }

    private static Section changes(GateResult result) {
        return new Section(
                "Changes",
                "",
                changes("spec-changes", "the spec", result.specChanges()),
                changes("provenance-changes", "provenance", result.provenanceChanges()));
    }

    private static Block changes(String id, String subject, List<Difference> differences) {
        if (differences.isEmpty()) {
            return new Block.Text("Nothing in " + subject + " has changed.", Tone.PLAIN);
        }
        Table table = new Table(id, "Changed in " + subject, "Key", "Baseline", "Now");
        differences.forEach(
                one -> table.row(Cell.text(one.key()), Cell.prose(one.baseline()), Cell.prose(one.current())));
        return table;
    }

    private static Section recorded(Baseline baseline) {
        Table table = new Table("baseline", "Recorded", capitalised(GateText.BASELINE_HEADINGS));
        baseline.implementations()
                .forEach(entry ->
                        table.row(GateText.cells(entry).stream().map(Cell::text).toList()));
        return new Section(
                "Baseline",
                "The target is a test accuracy of " + Figures.percent(baseline.targetAccuracy()) + ".",
                table);
    }

    private static List<String> capitalised(List<String> headings) {
        return headings.stream()
                .map(heading ->
                        heading.startsWith(">") ? ">" + capitalised(heading.substring(1)) : capitalised(heading))
                .toList();
    }
}
