package dev.lockstep.app.gate;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.gate.Baseline.Speed;
import dev.lockstep.app.gate.StoppingRule.Decision;
import dev.lockstep.training.speed.Calibration;
import dev.lockstep.training.speed.SpeedSample;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Speed: times one fresh process after another until the answer is clear. */
final class SpeedComparison {
    static final int MOST_PROCESSES = 18;
    static final String CROWDED = "its threads kept waiting for cores, so their speed says little about the code:"
            + " use a quieter machine, or record the baseline with --threads 1";

    private static final int FIRST_LOOK = 3;
    /** Machines of one kind differ by less; more than this is a JVM option or an emulator that slows both sides. */
    private static final double MOST_CALIBRATION_DRIFT = 3;

    private final BuildUnderTest subject;
    private final double threshold;
    private final SamplingBudget sampling;
    private final StoppingRule rule;
    private final int mostProcesses;
    private final List<SpeedSample> now = new ArrayList<>();
    private @Nullable Judgement latest;

    SpeedComparison(BuildUnderTest subject, double threshold, int mostProcesses, SamplingBudget sampling) {
        this.subject = subject;
        this.threshold = threshold;
        this.mostProcesses = mostProcesses;
        this.sampling = sampling;
        rule = sampling.rule(Math.log1p(threshold), FIRST_LOOK, mostProcesses);
    }

    Judgement againstRecorded(Speed recorded) {
        Optional<String> obstacle = obstacle(recorded);
        if (obstacle.isPresent()) {
            double rowsPerSecond = subject.time(recorded.sliceRows()).rowsPerSecond();
            return new Judgement(
                    subject.name(), Question.SPEED, Answer.NOT_JUDGED, true, null, rowsPerSecond, null, obstacle.get());
        }
        Timings before = new Timings(recorded.costs(), recorded.loadCosts());
        for (int tries = 0; wantsMore(tries); tries++) {
            SpeedSample sample = subject.time(recorded.sliceRows());
            if (!sample.crowded()) {
                look(sample, before, recorded.rowsPerSecond());
            }
        }
        double drift = now.isEmpty() ? 1 : typical(now, SpeedSample::unitsPerSecond) / recorded.unitsPerSecond();
        if (Math.max(drift, 1 / drift) > MOST_CALIBRATION_DRIFT && judgement().answer() != Answer.FAIL) {
            return judgement()
                    .answered(
                            Answer.INCONCLUSIVE,
                            "the calibration itself ran at " + Figures.percent(drift) + " of its recorded pace, too far"
                                    + " off to cancel: check the JVM's options, or record the baseline on this machine");
        }
        return judgement();
    }

    /** Old and new take turns in going first, so that a steady drift favours neither. */
    Judgement againstBuild(BuildUnderTest old) {
        List<SpeedSample> before = new ArrayList<>();
        long sliceRows = 0;
        for (int tries = 0; wantsMore(tries); tries++) {
            boolean oldFirst = tries % 2 == 0;
            SpeedSample first = (oldFirst ? old : subject).time(sliceRows);
            sliceRows = first.sliceRows();
            SpeedSample second = (oldFirst ? subject : old).time(sliceRows);
            if (!first.crowded() && !second.crowded()) {
                before.add(oldFirst ? first : second);
                look(oldFirst ? second : first, Timings.of(before), typical(before, SpeedSample::rowsPerSecond));
            }
        }
        return judgement();
    }

    static double[] logs(List<SpeedSample> samples, ToDoubleFunction<SpeedSample> figure) {
        return samples.stream().mapToDouble(figure).map(Math::log).toArray();
    }

    static double typical(List<SpeedSample> samples, ToDoubleFunction<SpeedSample> figure) {
        return Math.exp(Evidence.mean(logs(samples, figure)));
    }

    private Optional<String> obstacle(Speed recorded) {
        String cpu = subject.provenance().get(BuildUnderTest.CPU);
        int java = Runtime.version().feature();
        if (!recorded.cpu().equals(cpu)) {
            return Optional.of(
                    "the baseline is from another kind of CPU (" + recorded.cpu() + "; this is " + cpu + ")");
        }
        if (recorded.java() != java) {
            return Optional.of("the baseline is from Java " + recorded.java() + ", and this is Java " + java);
        }
        return recorded.calibration() == Calibration.VERSION
                ? Optional.empty()
                : Optional.of("the baseline is from another version of the calibration; record it again");
    }

    private boolean wantsMore(int tries) {
        return tries < FIRST_LOOK
                || (tries < mostProcesses
                        && (judgement().answer() == Answer.INCONCLUSIVE || isNarrowPass())
                        && !sampling.outOfTime().getAsBoolean());
    }

    /**
     * The JIT compiler makes some processes of the same code faster by a tenth. A few of those in a row agree with each other
     * and can hide a slowdown, so a pass that shows half of the threshold needs the next look too.
     */
    private boolean isNarrowPass() {
        Judgement.Change change = judgement().change();
        return judgement().answer() == Answer.PASS
                && change != null
                && change.samples() == FIRST_LOOK
                && change.estimate() > threshold / 2;
    }

    private void look(SpeedSample sample, Timings before, double rowsPerSecondBefore) {
        now.add(sample);
        if (!rule.looksAt(now.size())) {
            return;
        }
        Decision decision = rule.decide(Timings.of(now).slowdownSince(before));
        latest = new Judgement(
                subject.name(),
                Question.SPEED,
                decision.answer(),
                true,
                rowsPerSecondBefore,
                rowsPerSecondBefore / Math.exp(decision.evidence().harm()),
                SamplingBudget.relative(decision, threshold),
                "");
        if (decision.answer() == Answer.INCONCLUSIVE) {
            String remedy = "run again on a quieter machine, record the baseline again, or raise the threshold";
            latest =
                    latest.answered(Answer.INCONCLUSIVE, sampling.whatWouldSettle(rule, decision, "processes", remedy));
        }
    }

    private Judgement judgement() {
        return latest != null
                ? latest
                : Judgement.without(subject.name(), Question.SPEED, Answer.INCONCLUSIVE, CROWDED);
    }
}
