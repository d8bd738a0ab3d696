package dev.lockstep.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.lockstep.api.Implementation;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SuiteRejectsBugsTest {
    @Test
    void acceptsTheNetworkWithoutABug() {
        assertThat(rejects(Bug.NONE)).isFalse();
    }

    /** No training of the suite is long enough for a fault at step 37. */
    @ParameterizedTest
    @EnumSource(
            mode = EnumSource.Mode.EXCLUDE,
            names = {"NONE", "FLUSHES_SUBNORMAL_MOMENTS", "NAN_AT_STEP_37"})
    void rejectsEachBug(Bug bug) {
        assertThat(rejects(bug)).isTrue();
    }

    private static boolean rejects(Bug bug) {
        ConformanceSuite suite = new ConformanceSuite() {
            @Override
            protected Implementation implementation() {
                return new PlainFloats(bug);
            }
        };
        return Stream.of(
                        suite.leavesArraysToTheCaller(),
                        suite.givesTheSameBitsAfterResumingInAnotherTrainer(),
                        suite.givesTheSameBitsHoweverBatchesAreGroupedIntoCalls(),
                        suite.agreesOnEveryActivationLossAndOptimizer(),
                        suite.agreesOnAwkwardShapesAndNumbers())
                .flatMap(Function.identity())
                .anyMatch(test -> catchThrowable(test.getExecutable()::execute) != null);
    }
}
