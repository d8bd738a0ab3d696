package dev.lockstep.app.gate;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.Baseline.Seed;
import dev.lockstep.app.gate.Judgement.Change;
import dev.lockstep.app.gate.StoppingRule.Decision;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Accuracy and convergence: trains the baseline's seeds in turn until both answers are clear. */
final class SeedComparison {
    static final int FIRST_LOOK = 5;
    /** With the same recipe only rounding can differ, and that seldom hides a bad seed among good ones. */
    private static final int FIRST_LOOK_SAME_RECIPE = 3;

    private static final String MORE_SEEDS = "list that many under seed, and record any baseline again";

    /** Only an old build has a single seed, and only after the new build has matched it once. */
    private static final String UNREPEATABLE = "one seed gave two different curves; compare with a baseline file";

    private final Baseline baseline;
    private final Entry entry;
    private final Thresholds thresholds;
    private final Conditions conditions;
    private final SamplingBudget sampling;
    private final StoppingRule accuracyRule;
    private final StoppingRule convergenceRule;
    private final List<Seed> now = new ArrayList<>();

    /**
     * @param sameRecipe no setting that shapes training has changed since the baseline
     * @param mostEpochs the larger of the two specs' epochs
     */
    record Conditions(boolean sameRecipe, int mostEpochs, int testRows) {}

    SeedComparison(
            Baseline baseline, Entry entry, Thresholds thresholds, Conditions conditions, SamplingBudget sampling) {
        this.baseline = baseline;
        this.entry = entry;
        this.thresholds = thresholds;
        this.conditions = conditions;
        this.sampling = sampling;
        int first = conditions.sameRecipe() ? FIRST_LOOK_SAME_RECIPE : FIRST_LOOK;
        accuracyRule =
                sampling.rule(thresholds.accuracyDrop(), first, entry.seeds().size());
        convergenceRule = sampling.rule(
                Math.log1p(thresholds.convergenceDelay()), first, entry.seeds().size());
    }

    List<Judgement> judge(BuildUnderTest subject) {
        Judgement accuracy = null;
        Judgement convergence = null;
        SeedRun lastDiverged = null;
        int diverged = 0;
        for (Seed before : entry.seeds()) {
            if (accuracy != null && sampling.outOfTime().getAsBoolean()) {
                break;
            }
            SeedRun run = subject.train(before.seed());
            now.add(run.summary(baseline.balanced(), baseline.targetAccuracy()));
            if (conditions.sameRecipe() && now.equals(entry.seeds().subList(0, 1))) {
                return identical();
            }
            if (run.diverged()) {
                lastDiverged = run;
                diverged++;
                // Some of a baseline's own seeds may have diverged, but never one that reached the target.
                if (before.epochsToTarget() != null) {
                    return diverged(run);
                }
            }
            if (entry.seeds().size() == 1) {
                return Stream.of(Question.ACCURACY, Question.CONVERGENCE)
                        .map(question -> Judgement.without(entry.name(), question, Answer.INCONCLUSIVE, UNREPEATABLE))
                        .toList();
            }
            if (accuracyRule.looksAt(now.size())) {
                accuracy = isOpen(accuracy) ? accuracy() : accuracy;
                convergence = isOpen(convergence) ? convergence() : convergence;
                if (!isOpen(accuracy) && !isOpen(convergence)) {
                    break;
                }
            }
        }
        if (lastDiverged != null && diverged == now.size()) {
            return diverged(lastDiverged);
        }
        return List.of(Objects.requireNonNull(accuracy), Objects.requireNonNull(convergence));
    }

    /** The logarithm of the epochs to the target.  */
    static double logEpochs(Seed seed, int mostEpochs, Thresholds thresholds) {
        Integer epochs = seed.epochsToTarget();
        return epochs != null ? Math.log(epochs) : logMiss(mostEpochs, thresholds);
    }

    /** Later than any hit, by more than the threshold. */
    private static double logMiss(int mostEpochs, Thresholds thresholds) {
        return Math.log(mostEpochs) + Math.max(Math.log(2), 2 * Math.log1p(thresholds.convergenceDelay()));
    }

    private static boolean isOpen(@Nullable Judgement judgement) {
        return judgement == null || judgement.answer() == Answer.INCONCLUSIVE;
    }

    private List<Judgement> identical() {

        double accuracy = meanAccuracy(entry.seeds());
        Double epochs = meanEpochs(entry.seeds());
        Change sameAccuracy = new Change(0, 0, 0, -thresholds.accuracyDrop(), 1);
        Change sameEpochs = new Change(0, 0, 0, thresholds.convergenceDelay(), 1);
        return List.of(
                new Judgement(entry.name(), Question.ACCURACY, Answer.PASS, true, accuracy, accuracy, sameAccuracy, ""),
                epochs == null
                        ? unreached()
                        : new Judgement(
                                entry.name(), Question.CONVERGENCE, Answer.PASS, true, epochs, epochs, sameEpochs, ""));
    }

    private Judgement accuracy() {

        double recorded = meanAccuracy(entry.seeds());
        Decision decision = decide(accuracyRule, seed -> -seed.accuracy(), 1.0 / conditions.testRows());
        return new Judgement(
                entry.name(),
                Question.ACCURACY,
                decision.answer(),
                true,
                recorded,
                Math.max(0, Math.min(1, recorded - decision.evidence().harm())),
                new Change(
                        0 - decision.evidence().harm(),
                        0 - decision.most(),
                        0 - decision.least(),
                        -thresholds.accuracyDrop(),
                        now.size()),
                advice(accuracyRule, decision));
    }

    private Judgement convergence() {
        Double typicalEpochs = meanEpochs(entry.seeds());
        if (typicalEpochs == null) {
            return unreached();
        }
        Decision decision = decide(
                convergenceRule,
                seed -> logEpochs(seed, conditions.mostEpochs(), thresholds),
                Math.log1p(1 / typicalEpochs));
        List<String> details = new ArrayList<>();
        Double current = misses(now) == now.size()
                ? null
                : typicalEpochs * Math.exp(decision.evidence().harm());
        if (misses(now) + misses(before()) > 0) {
            details.add("missed the target of " + Figures.percent(baseline.targetAccuracy()) + " with " + misses(now)
                    + " of " + now.size() + " seeds, the baseline with " + misses(before()) + "; a miss counts as "
                    + Figures.count(Math.rint(Math.exp(logMiss(conditions.mostEpochs(), thresholds))), "epoch"));
        }
        details.add(advice(convergenceRule, decision));
        details.remove("");
        return new Judgement(
                entry.name(),
                Question.CONVERGENCE,
                decision.answer(),
                true,
                typicalEpochs,
                current,
                SamplingBudget.relative(decision, thresholds.convergenceDelay()),
                String.join("; ", details));
    }

    /**
     * A paired test, and where that is unclear, a test against the spread of the baseline's own seeds.
     *
     * @param cost a seed's figure, turned so that higher is worse
     * @param step the least difference that the figure can show
     */
    private Decision decide(StoppingRule rule, ToDoubleFunction<Seed> cost, double step) {
        double[] before = entry.seeds().stream().mapToDouble(cost).toArray();
        double[] after = now.stream().mapToDouble(cost).toArray();
        Decision paired = rule.decide(Evidence.paired(
                IntStream.range(0, after.length)
                        .mapToDouble(i -> after[i] - before[i])
                        .toArray(),
                step));
        Decision againstSpread = rule.decide(Evidence.againstSpreadOf(before, after, step));
        // Only the paired interval allows for the scatter of the new seeds, so it is the one to show.
        return paired.answer() == Answer.INCONCLUSIVE && againstSpread.answer() == Answer.FAIL
                ? new Decision(Answer.FAIL, paired.evidence(), paired.least(), paired.most())
                : paired;
    }

    private List<Judgement> diverged(SeedRun run) {
        String detail = "seed " + run.seed() + " diverged in epoch "
                + run.epochs().size() + ": its loss stopped being a finite number";
        return List.of(
                new Judgement(
                        entry.name(),
                        Question.ACCURACY,
                        Answer.FAIL,
                        true,
                        meanAccuracy(entry.seeds()),
                        null,
                        null,
                        detail),
                new Judgement(
                        entry.name(),
                        Question.CONVERGENCE,
                        Answer.FAIL,
                        true,
                        meanEpochs(entry.seeds()),
                        null,
                        null,
                        "it diverged"));
    }

    private Judgement unreached() {
        return Judgement.without(
                entry.name(),
                Question.CONVERGENCE,
                Answer.NOT_JUDGED,
                "the baseline never reached its target of " + Figures.percent(baseline.targetAccuracy()));
    }

    private String advice(StoppingRule rule, Decision decision) {
        if (decision.answer() == Answer.FAIL
                && (decision.least() <= 0 || decision.evidence().harm() < rule.margin())) {
            return "the new seeds are scattered, but their mean lies far outside the spread of the baseline's";
        }
        return decision.answer() == Answer.INCONCLUSIVE
                ? sampling.whatWouldSettle(rule, decision, "seeds", MORE_SEEDS)
                : "";
    }

    private List<Seed> before() {
        return entry.seeds().subList(0, now.size());
    }

    private static long misses(List<Seed> seeds) {
        return seeds.stream().filter(seed -> seed.epochsToTarget() == null).count();
    }

    static double meanAccuracy(List<Seed> seeds) {
        return seeds.stream().mapToDouble(Seed::accuracy).average().orElseThrow();
    }

    /** Over the seeds that reached the target; absent if none did. */
    static @Nullable Double meanEpochs(List<Seed> seeds) {
        OptionalDouble mean = seeds.stream()
                .map(Seed::epochsToTarget)
                .filter(Objects::nonNull)
                .mapToInt(Integer::intValue)
                .average();
        return mean.isPresent() ? mean.getAsDouble() : null;
    }
}
