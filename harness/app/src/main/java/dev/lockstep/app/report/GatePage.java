package dev.lockstep.app.report;

import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.ChartAxis;
import dev.lockstep.app.document.ChartAxis.Scale;
import dev.lockstep.app.document.Colours;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.document.Plot;
import dev.lockstep.app.document.Plot.Mark;
import dev.lockstep.app.document.Plot.Point;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.gate.Answer;
import dev.lockstep.app.gate.Baseline;
import dev.lockstep.app.gate.Baselines;
import dev.lockstep.app.gate.GateLayout;
import dev.lockstep.app.gate.GateResult;
import dev.lockstep.app.gate.Judgement;
import dev.lockstep.app.gate.Judgement.Change;
import dev.lockstep.app.gate.Question;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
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
            boolean unchanged =
                    result.specChanges().isEmpty() && result.provenanceChanges().isEmpty();
            sections.add(
                    unchanged
                            ? new Section(
                                    "Changes",
                                    "",
                                    new Block.Paragraph("Nothing in the spec or in provenance has changed."))
                            : new Section("Changes", "", GateLayout.changes(result)));
            sections.add(GateHistory.upTo(store, experiment));
        } else if (baseline.isPresent()) {
            sections.add(new Section("Baseline", "", GateLayout.recorded(baseline.get())));
        } else {
            String reason = experiment.headline().isEmpty() ? "There is no result yet." : experiment.headline();
            sections.add(new Section("Result", "", new Block.Paragraph(reason, Tone.WARNING)));
        }
        sections.add(new Section("Provenance", "", ProvenanceSection.codeAndMachine(store.runs(experiment.id()))));
        return Pages.page(Figures.capitalised(experiment.kind().label()), experiment, facts, findings, sections);
    }

    /** Sums a question up by the gravest answer that any implementation got. */
    private static Finding gravest(GateResult result, Question question) {
        String topic = Figures.capitalised(question.label());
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
                    + GateLayout.sentence(one).lines().findFirst().orElse("");
            return new Finding(topic, figure, sentence.endsWith(".") ? sentence : sentence + ".", GateLayout.tone(one));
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
        List<Block> blocks = new ArrayList<>(GateLayout.warnings(result));
        blocks.add(GateLayout.judgements(result)
                .titled(result.headline())
                .withNote("Convergence is the epochs to a test accuracy of " + Figures.percent(result.targetAccuracy())
                        + ". Samples are seeds, or for speed fresh processes."));
        for (Judgement judgement : result.explained()) {
            blocks.add(new Block.Paragraph(GateLayout.explanation(judgement), GateLayout.tone(judgement)));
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
        Plot plot = new Plot(ChartAxis.of(axis, Scale.LINEAR), ChartAxis.categories("", names));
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
        return plot.chart("change-" + question.label(), Figures.capitalised(question.label()))
                .half();
    }
}
