package dev.lockstep.app.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SpeedComparisonTest {
    private final Random random = new Random(1);
    private final Simulated subject = new Simulated(random, 0.8);
    private final Baseline.Speed recorded = SpeedRecording.time(subject, 0.1);
    private final SpeedComparison comparison =
            new SpeedComparison(subject, 0.1, 18, new SamplingBudget(3, () -> false));

    @Test
    void aSlowerMachineIsCancelled() {
        subject.machineSpeed = 0.6;
        Judgement judgement = comparison.againstRecorded(recorded);
        assertThat(judgement.answer()).isEqualTo(Answer.PASS);
        assertThat(judgement.current()).isCloseTo(1000, within(60.0));
    }

    @Test
    void aCalibrationThatIsItselfFarSlowerDoesNotPass() {
        subject.machineSpeed = 0.05;
        assertThat(comparison.againstRecorded(recorded).answer()).isEqualTo(Answer.INCONCLUSIVE);
    }

    @Test
    void anotherKindOfCpuIsNotJudgedAndTheHeadlineSaysSo() {
        subject.cpu = "another kind";
        subject.slowdown = 2;
        List<Judgement> judgements = List.of(comparison.againstRecorded(recorded));
        assertThat(GateResult.verdictOf(judgements)).isEqualTo(Answer.PASS);
        assertThat(GateResult.notJudged(judgements))
                .singleElement()
                .asString()
                .startsWith("SPEED WAS NOT JUDGED for simulated: the baseline is from another kind of CPU");
        assertThat(GateOutputsTest.result("spec", judgements).headline())
                .isEqualTo("Gate passed, with speed not judged");
    }

    @Test
    void threadsThatWaitedForCoresNeitherPassNorFail() {
        subject.crowded = true;
        subject.slowdown = 3;
        assertThat(comparison.againstRecorded(recorded).answer()).isEqualTo(Answer.INCONCLUSIVE);
    }

    @Test
    void twoBuildsAreTimedEquallyOften() {
        Simulated old = new Simulated(random, 0.8);
        subject.timed = 0;
        subject.slowdown = 1.3;
        Judgement judgement = comparison.againstBuild(old);
        assertThat(judgement.answer()).isEqualTo(Answer.FAIL);
        assertThat(judgement.change().estimate()).isCloseTo(0.3, within(0.08));
        assertThat(old.timed).isEqualTo(subject.timed);
    }
}
