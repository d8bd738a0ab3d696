package dev.lockstep.app.analysis;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.report.ComparisonLayout;
import dev.lockstep.app.store.BriefCheck.Verdict;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.Outcome.Ending;
import dev.lockstep.training.SplitMetric;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ComparisonTest {
    private static Store store;
    private final ExperimentLog log = store.startExperiment(Experiment.Kind.RUN, "test");

    @BeforeAll
    static void open(@TempDir Path folder) {
        store = Store.open(folder);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    private Comparison compare() {
        return Comparison.of(store, store.runs(log.id()));
    }

    private void warmed(String first, String second) {
        log.attach(StartUp.ATTACHMENT, new StartUp(Map.of(first, 1.5, second, 1.5)));
    }

    private List<String> sentences() {
        return compare().findings().stream().map(Finding::sentence).toList();
    }

    @Test
    void theTerminalShowsTheTableAndTheAnswers() {
        new MadeUpRun("fast").seconds(1, 0.25).store(log, 0.6, 0.7, 0.8);
        new MadeUpRun("slow").seconds(3, 2).store(log, 0.6, 0.8, 0.9);
        warmed("fast", "slow");
        assertThat(ComparisonLayout.text(compare())).isEqualTo("""
                Implementation  Test accuracy  Test loss  Time to 80.00%  Rows/s  Start-up  Agreement
                fast                   80.00%     0.2000          750 ms   4,000    1.50 s  agrees
                slow                   90.00%     0.1000          4.00 s     500    1.50 s  agrees

                fast and slow agree with the float64 reference. First-epoch losses are identical.
                slow is the most accurate, at 90.00%, 10.00 points ahead of fast. One seed cannot tell that from seed noise.
                fast reaches 80.00% first, in 750 ms (3 epochs × 250 ms); slow takes 4.00 s (2 epochs × 2.00 s).
                fast is the fastest, at 4,000 rows/s: 8.0× slow.""");
        assertThat(compare().headline()).isEqualTo("90.00% test accuracy; fast fastest at 4,000 rows/s");
    }

    @Test
    void aLeadIsJudgedAgainstSeedNoise() {
        double[][] accuracies = {{0.80, 0.81, 0.82}, {0.79, 0.80, 0.83}, {0.60, 0.61, 0.62}};
        for (int seed = 0; seed < 3; seed++) {
            for (int i = 0; i < 3; i++) {
                new MadeUpRun("n" + i).seed(seed).store(log, accuracies[i][seed]);
            }
        }
        assertThat(sentences().get(1)).contains("n0 is the most accurate", "ahead of n1, which is within seed noise");
        Comparison apart = Comparison.of(
                store,
                store.runs(log.id()).stream()
                        .filter(run -> !run.implementation().equals("n1"))
                        .toList());
        assertThat(apart.findings().get(1).sentence()).contains("20.00 points ahead of n2, which is beyond seed noise");
        assertThat(apart.groups().get(0).accuracy().deviation()).isCloseTo(0.01, within(1e-12));
    }

    @Test
    void aSmallLeadOnEverySeedIsBeyondNoiseHoweverTheSeedsDiffer() {
        double[] behind = {0.6, 0.701, 0.799};
        for (int seed = 0; seed < 3; seed++) {
            new MadeUpRun("ahead").seed(seed).store(log, 0.61 + 0.1 * seed);
            new MadeUpRun("behind").seed(seed).store(log, behind[seed]);
        }

        assertThat(sentences().get(1)).contains("1.00 points ahead of behind, which is beyond seed noise");
    }

    @Test
    void anImplementationThatFailedItsCheckWinsNothingAndSetsNoTarget() {
        new MadeUpRun("wrong")
                .check(Verdict.FAILED, "step 1, layer 2")
                .seconds(0.1, 0.1)
                .store(log, 0.98, 0.99);
        new MadeUpRun("worse").check(Verdict.FAILED, "step 3").store(log, 0.1, 0.1);
        new MadeUpRun("right").store(log, 0.6, 0.7);
        Comparison comparison = compare();
        for (List<Group> ranking :
                List.of(comparison.byAccuracy(), comparison.bySpeed(), comparison.byTimeToTarget())) {
            assertThat(ranking).extracting(Group::label).containsExactly("right");
        }
        assertThat(comparison.target()).isEqualTo(0.7);
        assertThat(comparison.findings().get(0).tone()).isEqualTo(Tone.BAD);
        assertThat(ComparisonLayout.text(comparison))
                .contains("FAILED its check", "wrong failed its check and is not ranked: step 1, layer 2.");
    }

    @Test
    void aDivergedSeedIsNotAveragedAway() {
        new MadeUpRun("shaky").seed(1).store(log, 0.9, 0.95);
        new MadeUpRun("shaky").seed(2).store(log, 0.6, NaN);
        new MadeUpRun("steady").store(log, 0.6, 0.7);
        new MadeUpRun("broken").start(log).fail("out of memory");
        Comparison comparison = compare();
        assertThat(comparison.byAccuracy()).extracting(Group::label).containsExactly("steady");
        assertThat(comparison.groups())
                .extracting(group -> group.seeds().status())
                .containsExactly("1 finished, 1 diverged", "finished", "failed");
        assertThat(sentences().get(1)).contains("1 run of shaky diverged", "1 run of broken failed.");
        assertThat(comparison.summary().rows().get(2).testAccuracy()).isNull();
        History diverged = comparison.groups().get(0).seeds().all().get(1);
        assertThat(diverged.kept(SplitMetric.TEST_ACCURACY)).isNaN();
        assertThat(diverged.best(SplitMetric.TEST_ACCURACY)).isEqualTo(0.6);
    }

    @Test
    void aTargetMissedByOneSeedIsMissed() {
        new MadeUpRun("lucky")
                .with("target_accuracy", 0.9)
                .seed(1)
                .seconds(0.1, 0.1)
                .store(log, 0.95);
        new MadeUpRun("lucky")
                .with("target_accuracy", 0.9)
                .seed(2)
                .seconds(0.1, 0.1)
                .store(log, 0.85);
        new MadeUpRun("sure").with("target_accuracy", 0.9).store(log, 0.9);
        assertThat(compare().byTimeToTarget()).extracting(Group::label).containsExactly("sure");
        assertThat(compare().groups().get(0).timeToTarget().text()).isEqualTo("missed by 1 of 2");
    }

    @Test
    void speedLeavesOutWarmUpAndSharedMachines() {
        new MadeUpRun("a").seed(1).seconds(50, 0.5).store(log, 0.6, 0.7);
        new MadeUpRun("a").seed(2).seconds(9, 9).sharingTheMachine().store(log, 0.6, 0.7);
        new MadeUpRun("b").seconds(0.1, 0.1).sharingTheMachine().store(log, 0.6, 0.7);
        Comparison comparison = compare();
        assertThat(comparison.bySpeed()).singleElement().satisfies(group -> {
            assertThat(group.speed().rowsPerSecond()).isEqualTo(2000);
            assertThat(group.speed().first().median()).isEqualTo(50);
            assertThat(group.timeToTarget().meanSeconds()).isEqualTo(1);
        });
        assertThat(comparison.groups().get(1).timeToTarget().text()).isEqualTo("not timed");
    }

    @Test
    void theDefaultTargetIsOneThatTheKeptModelsReach() {
        new MadeUpRun("a").store(log, 0.6, 0.83, 0.77);
        assertThat(compare().target()).isEqualTo(0.77);
    }

    @Test
    void timeToTargetDoesNotDependOnWhichSeedCameFirst() {
        new MadeUpRun("a").seconds(50, 0.5).store(log, 0.6, 0.7);
        double alone = compare().groups().getFirst().timeToTarget().meanSeconds();
        new MadeUpRun("a").seed(2).seconds(0.5, 0.5).store(log, 0.6, 0.7);
        assertThat(compare().groups().getFirst().timeToTarget().meanSeconds()).isEqualTo(alone);
    }

    @Test
    void coldRunsNameNoFastest() {
        new MadeUpRun("a").seconds(1, 1).store(log, 0.6, 0.7, 0.8);
        new MadeUpRun("b").seconds(2, 2).store(log, 0.6, 0.7, 0.8);
        assertThat(compare().headline()).doesNotContain("fastest");
        assertThat(sentences().getLast()).contains("Not all were warmed up");
    }

    @ParameterizedTest
    @CsvSource({"1.5, 1.5, 1.5, true", "2.5, 0.9, 1.5, false", "1.02, 1.02, 1.02, false"})
    void aLeadInSpeedIsPairedBySeedAndJudgedAgainstNoise(double first, double second, double third, boolean clear) {
        double[] ratios = {first, second, third};
        for (int seed = 0; seed < 3; seed++) {
            double seconds = 1 + 3 * seed;
            new MadeUpRun("a").seed(seed).seconds(seconds, seconds).store(log, 0.6, 0.7);
            new MadeUpRun("b")
                    .seed(seed)
                    .seconds(seconds, seconds * ratios[seed])
                    .store(log, 0.6, 0.7);
        }
        warmed("a", "b");
        assertThat(compare().fastest().isPresent()).isEqualTo(clear);
        assertThat(compare().soonest().isPresent()).isEqualTo(clear);
    }

    @Test
    void theKeptEpochIsTheOneCompared() {
        new MadeUpRun("a").keeping(2).store(log, 0.6, 0.7, 0.8, 0.65);
        Group group = compare().groups().get(0);
        assertThat(group.accuracy().mean()).isEqualTo(0.7);
        assertThat(group.seeds().best(SplitMetric.TEST_ACCURACY).mean()).isEqualTo(0.8);
        assertThat(group.seeds().last(SplitMetric.TEST_ACCURACY).mean()).isEqualTo(0.65);
    }

    @Test
    void labelsNameOnlyWhatDiffers() {
        new MadeUpRun("a").with("lr", 0.1).with("epochs", 1).with("name", "x").store(log, 0.6);
        new MadeUpRun("a")
                .with("lr", 0.1)
                .with("epochs", 1)
                .with("name", "y")
                .seed(2)
                .store(log, 0.6);
        new MadeUpRun("a").with("lr", 0.1).with("epochs", 1).store(log, 0.6);
        new MadeUpRun("b").with("lr", 1e-4).with("epochs", 1).build("old").store(log, 0.6);
        new MadeUpRun("b").with("lr", 1e-4).with("epochs", 1).build("new").store(log, 0.6);
        assertThat(compare().groups())
                .extracting(Group::label)
                .containsExactly("a lr=0.1", "a lr=0.1 (repeat 2)", "b lr=0.0001 build old", "b lr=0.0001 build new");
    }

    @Test
    void labelsStayShortWhereManySettingsDiffer() {
        for (int i = 1; i <= 2; i++) {
            MadeUpRun run = new MadeUpRun("a").with("name", "spec" + i).with("weights", "a-long-folder/".repeat(3) + i);
            run.with("lr", i).with("epochs", i).with("batch_size", i).store(log, 0.6);
        }
        assertThat(compare().groups()).extracting(Group::label).containsExactly("spec1 on a", "spec2 on a");
        new MadeUpRun("a").with("name", "spec1").store(log, 0.6);
        assertThat(compare().groups())
                .extracting(Group::label)
                .containsExactly("a weights #1", "a weights #2", "a weights=–");
    }

    @Test
    void aPerceptronThatNeverSeparatesSaysWhy() {
        new MadeUpRun("a").with("loss", "perceptron").with("data", "xor").store(log, 0.5, 0.5, 0.5);
        assertThat(sentences())
                .anyMatch(one -> one.endsWith("after 3 epochs: the data may not be linearly separable."))
                .anyMatch(one -> one.endsWith("Always guessing the commonest class scores 50.00%."));
    }

    @Test
    void runsOnDifferentDataAreNotRanked() {
        new MadeUpRun("a")
                .with("loss", "perceptron")
                .with("data", "or")
                .ending(Ending.SEPARATED)
                .store(log, 1, 1);
        new MadeUpRun("a").with("data", "xor").store(log, 0.75);
        assertThat(compare().byAccuracy()).isEmpty();
        assertThat(String.join(" ", sentences()))
                .contains("separated the training rows", "not ranked")
                .doesNotContain("may not be");
    }

    @Test
    void oneFileScaledTwoWaysIsRanked() {
        new MadeUpRun("a")
                .with("data", Map.of("train", "t.csv", "scale", "none"))
                .store(log, 0.6);
        new MadeUpRun("a")
                .with("data", Map.of("train", "t.csv", "scale", "standard"))
                .store(log, 0.7);
        assertThat(compare().byAccuracy()).extracting(Group::label).containsExactly("a data #2", "a data #1");
    }

    @Test
    void differencesArePairedBySeed() {
        new MadeUpRun("a").seed(1).store(log, 0.5, 0.75);
        new MadeUpRun("a").seed(2).store(log, 0.25, 0.5);
        new MadeUpRun("b").seed(2).store(log, 0.25, 0.625);
        new MadeUpRun("c").seed(2).check(Verdict.NOT_CHECKED, "").store(log, 0.5, 0.875);
        List<Group> groups = compare().groups();
        CurveDifferences differences = new CurveDifferences(groups);
        assertThat(differences.curve(groups.get(0), SplitMetric.TEST_ACCURACY).mean())
                .containsExactly(-0.125, -0.25);
        assertThat(differences.firstEpochGap()).isEqualTo(1 / 3.0);
        assertThat(compare().findings().get(0).figure()).isEqualTo("losses differ");
    }
}
