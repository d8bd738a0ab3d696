package dev.lockstep.app.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.gate.SeedComparison.Conditions;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class SeedComparisonTest {
    private List<Long> seeds = LongStream.range(0, 20).boxed().toList();

    private final Simulated subject = new Simulated(new Random(1), 0.8);
    private boolean outOfTime;

    @Test
    void anIdenticalCurveSettlesAtOnce() {
        assertThat(judge(true, 0.7, SeedComparisonTest::usual))
                .extracting(Judgement::answer)
                .containsExactly(Answer.PASS, Answer.PASS);
        assertThat(subject.trained).isEqualTo(1);
    }

    @Test
    void oneIdenticalCurveProvesNothingOfAnotherRecipe() {
        List<Judgement> judgements = judge(false, 0.7, seed -> seed == 0 ? usual(0) : new double[] {0.3});
        assertThat(judgements).extracting(Judgement::answer).containsExactly(Answer.FAIL, Answer.FAIL);
    }

    @Test
    void roundingIsNoRegression() {
        List<Judgement> judgements =
                judge(true, 0.7, seed -> new double[] {0.5, 0.6, 0.7, 0.7, 0.7995 + seed / 1000.0});
        assertThat(judgements).extracting(Judgement::answer).containsExactly(Answer.PASS, Answer.PASS);
        assertThat(subject.trained).isEqualTo(3);
    }

    @Test
    void theSameAccuracyReachedLaterFailsOnConvergence() {
        List<Judgement> judgements = judge(false, 0.7, seed -> new double[] {0.4, 0.5, 0.6, 0.6, 0.8 + seed / 1000.0});
        assertThat(judgements).extracting(Judgement::answer).containsExactly(Answer.PASS, Answer.FAIL);
        assertThat(shown(judgements.get(1))).contains("3.0 epochs", "5.0 epochs", "+66.7% epochs");
    }

    private static String shown(Judgement judgement) {
        return PlainText.of(GateLayout.judgements(GateOutputsTest.result("mini", List.of(judgement))));
    }

    @Test
    void aMissIsLaterThanTheLastEpochEvenInAShorterRun() {
        Judgement convergence = judge(false, 0.8, seed -> new double[] {0.799}).get(1);
        assertThat(convergence.answer()).isEqualTo(Answer.FAIL);
        assertThat(convergence.current()).isNull();
        assertThat(convergence.detail()).contains("missed the target of 80.00% with 5 of 5 seeds, the baseline with 0");
    }

    @Test
    void theFewSeedsThatReachTheTargetDoNotStandForThoseThatMiss() {
        Judgement convergence = judge(false, 0.8, seed -> new double[] {seed % 5 == 0 ? 0.9 : 0.7})
                .get(1);
        assertThat(convergence.current()).isGreaterThan(convergence.baseline());
    }

    @Test
    void aTargetThatTheBaselineNeverReachedIsNotJudged() {
        assertThat(judge(true, 0.99, SeedComparisonTest::usual).get(1).answer()).isEqualTo(Answer.NOT_JUDGED);
    }

    @Test
    void anUnclearAnswerSaysWhatWouldSettleIt() {
        LongFunction<double[]> noisy = seed -> new double[] {0.5, 0.6, 0.7, 0.7, seed % 2 == 0 ? 0.85 : 0.77};
        Judgement afterAllSeeds = judge(false, 0.7, noisy).get(0);
        assertThat(afterAllSeeds.answer()).isEqualTo(Answer.INCONCLUSIVE);
        assertThat(afterAllSeeds.detail()).matches("about \\d+ seeds would settle it: list that many under seed.*");
        assertThat(subject.trained).isEqualTo(20);

        outOfTime = true;
        assertThat(judge(false, 0.7, noisy).get(0).detail()).endsWith("raise --budget");
        assertThat(subject.trained).isEqualTo(5);
    }

    @Test
    void aScatteredDropFarOutsideTheBaselinesSpreadFailsOnThreeSeeds() {
        seeds = List.of(0L, 8L, 16L);
        Judgement accuracy =
                judge(false, 0.7, seed -> new double[] {0.79 - seed / 55.0}).getFirst();
        assertThat(accuracy.answer()).isEqualTo(Answer.FAIL);
        assertThat(accuracy.change().estimate()).isBetween(-0.17, -0.16);
        assertThat(accuracy.change().low()).isLessThan(-0.3);
        assertThat(accuracy.detail()).contains("far outside the spread");
    }

    @Test
    void aRunThatDivergesFailsAndSaysSo() {
        List<Judgement> judgements =
                judge(false, 0.7, seed -> seed == 2 ? new double[] {0.75, Double.NaN} : usual(seed));
        assertThat(judgements).extracting(Judgement::answer).containsExactly(Answer.FAIL, Answer.FAIL);
        assertThat(shown(judgements.getFirst())).contains("diverged");
        assertThat(judgements.getFirst().detail()).startsWith("seed 2 diverged in epoch 2");
    }

    @Test
    void divergenceFailsAlsoWhereTheBaselineMissedItsTarget() {
        assertThat(shown(judge(false, 0.99, _ -> new double[] {Double.NaN}).getFirst()))
                .contains("FAIL", "diverged");
    }

    @Test
    void aNoisierSpecRecordsMoreSeeds() {
        Simulated steady = new Simulated(new Random(1), 0.8);
        steady.accuracies = SeedComparisonTest::usual;
        assertThat(seedsOf(steady)).containsExactly(7L, 8L, 9L, 10L, 11L, 12L, 13L, 14L);
        assertThat(seedsOf(subject).size()).isBetween(15, 45);
    }

    private static double[] usual(long seed) {
        return new double[] {0.5, 0.6, 0.7, 0.7, 0.8 + seed / 1000.0};
    }

    private static List<Long> seedsOf(Simulated simulated) {
        return simulated.baseline(List.of(7L), null).implementations().get(0).seeds().stream()
                .map(Baseline.Seed::seed)
                .toList();
    }

    private List<Judgement> judge(boolean sameRecipe, double target, LongFunction<double[]> now) {
        subject.accuracies = SeedComparisonTest::usual;
        Baseline baseline = subject.baseline(seeds, target);
        subject.accuracies = now;
        subject.trained = 0;
        return new SeedComparison(
                        baseline,
                        baseline.implementations().get(0),
                        Simulated.DEFAULTS,
                        new Conditions(sameRecipe, 5, 2000),
                        new SamplingBudget(5, () -> outOfTime))
                .judge(subject);
    }
}
