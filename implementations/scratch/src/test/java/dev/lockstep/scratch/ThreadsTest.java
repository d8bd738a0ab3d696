package dev.lockstep.scratch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Optimizer;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Phaser;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(120)
class ThreadsTest {
    static Stream<Problem> problems() {
        Problem wide = new Problem(List.of(40, 520, 530, 5), Activation.RELU, new Optimizer.Adam(0, false), 20);
        Problem slabs = new Problem(List.of(300, 70, 4), Activation.TANH, Optimizer.Sgd.PLAIN, 300);
        return Stream.concat(Problem.ALL.stream(), Stream.of(wide, slabs));
    }

    @ParameterizedTest
    @MethodSource("problems")
    void anyThreadCountGivesTheSameBitsAndTheyAgreeWithScalarCode(Problem problem) {
        float[][] alone = problem.solve(KernelChoice.BEST, 1);

        for (int threads : new int[] {2, 3, 16}) {
            assertThat(Arrays.deepEquals(problem.solve(KernelChoice.BEST, threads), alone))
                    .as("%d threads", threads)
                    .isTrue();
        }
        assertThat(alone[1])
                .usingComparatorWithPrecision(1e-4f)
                .containsExactly(problem.solve(new ScalarKernels(""), 2)[1]);
    }

    @Test
    void everyTaskRunsOnceBeforeItsPhaseEnds() {
        int[] runs = new int[12];
        Task[][] shares = new Task[4][3];
        for (int index = 0; index < runs.length; index++) {
            int task = index;
            shares[task / 3][task % 3] = work -> runs[task]++;
        }
        try (Team team = team(4)) {
            for (int phase = 1; phase <= 5000; phase++) {
                team.run(shares);
                assertThat(runs).containsOnly(phase);
            }
        }
    }

    @Test
    void anIdleHelperSleepsWakesForWorkAndEndsWithItsTeam() throws InterruptedException {
        Set<Thread> threads = ConcurrentHashMap.newKeySet();
        Phaser both = new Phaser(2);
        Task meet = work -> {
            threads.add(Thread.currentThread());
            both.arriveAndAwaitAdvance();
        };
        Thread helper;
        try (Team team = team(2)) {
            team.run(new Task[][] {{meet}, {meet}});
            threads.remove(Thread.currentThread());
            helper = threads.iterator().next();
            while (helper.getState() != Thread.State.WAITING) {
                Thread.sleep(1);
            }
            team.run(new Task[][] {{meet}, {meet}});
        }
        helper.join();

        assertThat(both.getPhase()).isEqualTo(2);
    }

    @Test
    void aTasksFailureReachesTheCaller() {
        Task failing = work -> {
            throw new ArithmeticException("on purpose");
        };
        try (Team team = team(2)) {
            assertThatThrownBy(() -> team.run(new Task[][] {{}, {failing}})).hasRootCauseMessage("on purpose");
        }
    }

    private static Team team(int threads) {
        Workspace[] workspaces = new Workspace[threads];
        Arrays.setAll(workspaces, thread -> new Workspace(KernelChoice.BEST, new Arena()));
        return new Team(workspaces);
    }
}
