package dev.lockstep.app.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.store.Store;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LeaderboardTest {
    private static Store store;

    @BeforeAll
    static void open(@TempDir Path folder) {
        store = Store.open(folder);
    }

    @AfterAll
    static void close() {
        store.close();
    }

    private static double[] losses(double... byEpoch) {
        return byEpoch;
    }

    @Test
    void ranksByValidationAtTheBestEpochAndPutsTheDivergedLast() {
        Leaderboard board = new SampleSweep(store)
                .add(8, 1, losses(0.01, Double.NaN))
                .add(8, 0.1, losses(0.9, 0.5, 0.4))
                .add(16, 0.1, losses(0.9, 0.25, 2))
                .finish();
        assertThat(board.standings()).extracting(Standing::number).containsExactly(3, 2, 1);
        assertThat(SweepLayout.text(board))
                .contains("The winner is hidden=16 lr=0.1, with validation loss 0.2500 at epoch 2.")
                .contains("80.00% on 20 validation rows and 20.00% on test")
                .contains("commonest class scores 25.00% and 12.50%.")
                .contains("One seed cannot tell", "It is at no edge");
    }

    @Test
    void ranksSeedsByTheirMeanAndPairsThem() {
        // The gaps by seed give t = 35 for the first and 1.4 for the third, against 4.3. Unpaired, both are under 0.3.
        Leaderboard board = new SampleSweep(store)
                .add(8, 0.1, losses(0.419), losses(0.52), losses(0.621))
                .add(32, 0.01, losses(0.4), losses(0.5), losses(0.6))
                .add(16, 0.1, losses(0.43), losses(0.495), losses(0.62))
                .add(16, 1, losses(0.1), losses(0.1), losses(Double.POSITIVE_INFINITY))
                .finish();
        assertThat(board.standings())
                .extracting(board::verdict)
                .containsExactly("winner", "within noise", "", "diverged");
        assertThat(SweepLayout.text(board))
                .contains("0.5000 ± 0.1000 over 3 seeds", "With 3 seeds, trial 3 cannot be told from it.")
                .contains("at the upper end of hidden and the lower end of lr");
    }

    @Test
    void aTrialThatOnlyGuessesOrLosesOnEverySeedIsNotWithinNoise() {
        // Accuracy is 1 / (1 + loss): the winner has 59% and 95%, and guessing scores 25%.
        Leaderboard twoSeeds = new SampleSweep(store)
                .add(8, 0.1, losses(0.7), losses(0.05))
                .add(8, 1, losses(3), losses(3))
                .add(16, 1, losses(0.8), losses(0.7))
                .finish();
        assertThat(twoSeeds.standings()).noneMatch(twoSeeds::isWithinNoise);
        assertThat(SweepLayout.text(twoSeeds)).contains("ahead of trial 3 on every seed, but 2 seeds are too few");

        Leaderboard oneBadSeed = new SampleSweep(store)
                .add(8, 0.1, losses(3.1), losses(0.01), losses(0.01))
                .add(8, 1, losses(3), losses(3), losses(3))
                .finish();
        assertThat(oneBadSeed.standings()).noneMatch(oneBadSeed::isWithinNoise);
    }

    @Test
    void aWinnerThatTiesAlongAKeyIsNotOnItsEdge() {
        Leaderboard board = new SampleSweep(store)
                .add(16, 0.01, losses(0.5))
                .add(16, 0.1, losses(0.5))
                .finish();

        assertThat(board.standings()).extracting(board::verdict).containsExactly("winner", "within noise");
        assertThat(SweepLayout.text(board)).contains("It is at no edge");
    }

    @Test
    void aSweepInWhichAllDivergeHasNoWinner() {
        Leaderboard board = new SampleSweep(store).add(8, 1, losses(Double.NaN)).finish();
        assertThat(board.bestRun()).isEmpty();
        assertThat(SweepLayout.text(board)).contains("No configuration has a score. 1 configuration: 1 diverged.");
    }

    @Test
    void measuresEachParametersEffectAndEachConfigurationsCost() {
        Leaderboard board = new SampleSweep(store)
                .add(8, 0.01, losses(4))
                .add(8, 0.1, losses(3, 1))
                .add(16, 0.01, losses(3))
                .add(16, 0.1, losses(2))
                .finish();
        // Ranks {1, 2} and {3, 4}: squares of 1 within the levels, and of 5 in all.
        assertThat(Effects.shareExplained(board, 1)).isCloseTo(0.8, within(1e-12));
        assertThat(Effects.shareExplained(board, 0)).isCloseTo(0, within(1e-12));
        assertThat(Effects.operations(board, board.standings().get(0))).isEqualTo(6 * (3 * 8 + 9 * 2) * 100 * 2);
    }
}
