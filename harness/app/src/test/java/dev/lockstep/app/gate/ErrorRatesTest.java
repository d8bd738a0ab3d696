package dev.lockstep.app.gate;

import static dev.lockstep.app.gate.Simulated.DEFAULTS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.gate.SeedComparison.Conditions;
import dev.lockstep.app.gate.StoppingRule.Decision;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whole gates, each on a baseline of its own, stopping as early as they may. */
class ErrorRatesTest {
    private static final int GATES = 2000;
    /** Three implementations with five tests each. */
    private static final SamplingBudget SAMPLING = new SamplingBudget(15, () -> false);

    private final Random random = new Random(1);

    @Test
    void intervalsMatchThePrintedTables() {
        // Student's t with 4 degrees of freedom: 2.132 at 5% and 3.747 at 1%. The mean is 3, its error sqrt(1/2).
        Decision decision = new StoppingRule(1, 5, 5, 5).decide(Evidence.paired(new double[] {1, 2, 3, 4, 5}, 0));
        assertThat(decision.most()).isCloseTo(3 + 2.132 * Math.sqrt(0.5), within(1e-3));
        assertThat(decision.least()).isCloseTo(3 - 3.747 * Math.sqrt(0.5), within(1e-3));

        Evidence welch = Evidence.unpaired(new double[] {1, 2, 3, 4, 5}, new double[] {2, 5, 8});
        assertThat(welch.error()).isCloseTo(Math.sqrt(2.5 / 5 + 9.0 / 3), within(1e-12));
        assertThat(welch.degreesOfFreedom()).isCloseTo(3.5 * 3.5 / (0.25 / 4 + 9.0 / 2), within(1e-12));
    }

    @Test
    void repeatedLooksKeepTheRateOfFalseAlarmsEvenWithNoThreshold() {
        StoppingRule rule = new StoppingRule(1e-9, 1, 3, 64);
        Map<Answer, Double> shares = shares(() -> {
            double[] noise = new double[64];
            Arrays.setAll(noise, i -> random.nextGaussian());
            for (int count = 1; count <= noise.length; count++) {
                Answer answer = rule.looksAt(count)
                        ? rule.decide(Evidence.paired(Arrays.copyOf(noise, count), 0))
                                .answer()
                        : Answer.INCONCLUSIVE;
                if (answer != Answer.INCONCLUSIVE) {
                    return answer;
                }
            }
            return Answer.INCONCLUSIVE;
        });
        assertThat(shares.get(Answer.FAIL)).isBetween(0.005, 0.05);
        assertThat(shares.get(Answer.PASS)).isBetween(0.005, 0.05);
    }

    @Test
    void aHarmlessChangeToEverySeedPasses() {
        Map<Answer, Double> shares = shares(() -> accuracyAfterLosing(0));
        assertThat(shares.get(Answer.FAIL)).isLessThanOrEqualTo(0.05 / 9);
        assertThat(shares.get(Answer.PASS)).isGreaterThan(0.85);
    }

    @Test
    void aDropAtTheThresholdSeldomPasses() {
        assertThat(shares(() -> accuracyAfterLosing(0.015)).get(Answer.PASS)).isLessThanOrEqualTo(0.05);
    }

    @Test
    void threeLostPointsFail() {
        assertThat(shares(() -> accuracyAfterLosing(0.03)).get(Answer.FAIL)).isGreaterThan(0.97);
    }

    @Test
    void unchangedSpeedPassesOnANoisierMachineThanTheBaselines() {
        Map<Answer, Double> shares = shares(() -> speedAfter(1, 0.06));
        assertThat(shares.get(Answer.FAIL)).isLessThanOrEqualTo(0.05 / 9);
        assertThat(shares.get(Answer.PASS)).isGreaterThan(0.95);
    }

    @Test
    void aSlowdownAtTheThresholdSeldomPasses() {
        assertThat(shares(() -> speedAfter(1.1, 0.06)).get(Answer.PASS)).isLessThanOrEqualTo(0.05);
    }

    @Test
    void threeLuckyProcessesDoNotHideASlowdown() {
        Simulated subject = new Simulated(random, 0.8);
        subject.timingNoise = 0.002;
        subject.memoryNoise = 0.002;
        Baseline.Speed recorded = SpeedRecording.time(subject, 0.1);
        subject.slowdown = 1.25;
        subject.luckyProcesses = 3;
        assertThat(speedAnswer(subject, recorded)).isEqualTo(Answer.FAIL);
    }

    @Test
    void aQuarterSlowerFails() {
        assertThat(shares(() -> speedAfter(1.25, 0.06)).get(Answer.FAIL)).isGreaterThan(0.97);
    }

    @ParameterizedTest
    @CsvSource({"0, 0.8", "0, 1.25", "1, 0.8", "1, 1.25"})
    void aChangeInMemorysPaceNeitherFailsUnchangedCodeNorHidesASlowdown(double share, double delay) {
        Map<Answer, Double> unchanged = shares(() -> speedAfterMemoryMoved(1, share, delay));
        assertThat(unchanged.get(Answer.FAIL)).isLessThanOrEqualTo(0.05 / 9);
        assertThat(unchanged.get(Answer.PASS)).isGreaterThan(0.5);
        assertThat(shares(() -> speedAfterMemoryMoved(1.25, share, delay)).get(Answer.FAIL))
                .isGreaterThan(0.95);
    }

    private Answer speedAfterMemoryMoved(double slowdown, double share, double delay) {
        Simulated subject = new Simulated(random, 0.8);
        subject.memoryShare = share;
        Baseline.Speed recorded = SpeedRecording.time(subject, 0.1);
        subject.slowdown = slowdown;
        subject.memoryDelay = delay;
        return speedAnswer(subject, recorded);
    }

    private Answer accuracyAfterLosing(double drop) {
        Baseline baseline = new Simulated(random, 0.8).baseline(List.of(0L), null);
        Conditions changed = new Conditions(false, 5, 10_000);
        return new SeedComparison(baseline, baseline.implementations().get(0), DEFAULTS, changed, SAMPLING)
                .judge(new Simulated(random, 0.8 - drop))
                .get(0)
                .answer();
    }

    private Answer speedAfter(double slowdown, double noise) {
        Simulated subject = new Simulated(random, 0.8);
        Baseline.Speed recorded = SpeedRecording.time(subject, 0.1);
        subject.slowdown = slowdown;
        subject.timingNoise = noise;
        return speedAnswer(subject, recorded);
    }

    private static Answer speedAnswer(Simulated subject, Baseline.Speed recorded) {
        return new SpeedComparison(subject, 0.1, SpeedComparison.MOST_PROCESSES, SAMPLING)
                .againstRecorded(recorded)
                .answer();
    }

    private static Map<Answer, Double> shares(Supplier<Answer> gate) {
        Map<Answer, Double> shares = new EnumMap<>(Answer.class);
        Arrays.stream(Answer.values()).forEach(answer -> shares.put(answer, 0.0));
        for (int i = 0; i < GATES; i++) {
            shares.merge(gate.get(), 1.0 / GATES, Double::sum);
        }
        return shares;
    }
}
