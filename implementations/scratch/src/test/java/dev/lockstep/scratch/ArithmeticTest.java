package dev.lockstep.scratch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.lockstep.api.Trainer;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.FloatRange;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class ArithmeticTest {
    private static final Kernels VECTORS = new VectorKernels();
    private static final double THREE_ULPS_PERCENT = 300 * Math.ulp(1f);

    @Property(seed = "1", tries = 200)
    void bitMatricesTranspose(@ForAll long seed, @ForAll @IntRange(min = 1, max = 64) int count) {
        long[] rows = new Random(seed).longs(80).toArray();
        long[] columns = new Random(~seed).longs(80).toArray();

        Bits.transpose(rows, 3, count, columns, 5);

        for (int column = 0; column < Long.SIZE; column++) {
            long expected = 0;
            for (int row = 0; row < count; row++) {
                expected |= (rows[3 + row] >>> column & 1) << row;
            }
            assertThat(columns[5 + column]).isEqualTo(expected);
        }
    }

    @Property(seed = "2", tries = 200)
    void onlyZerosAreSkipped(@ForAll long mask) {
        float[] odd = {Float.NaN, Float.MIN_VALUE, Float.NEGATIVE_INFINITY, -1, 3};
        float[] m = new float[Long.SIZE];
        for (int k = 0; k < m.length; k++) {
            m[k] = (mask >>> k & 1) == 0 ? 0 : odd[k % odd.length];
        }

        assertThat(VECTORS.nonZeros(m, 0)).isEqualTo(mask);
    }

    @Property(seed = "3")
    void transcendentalsAreRightToThreeUlps(
            @ForAll @FloatRange(min = -80, max = 80) float value, @ForAll @IntRange(max = 30) int halvings) {
        float x = Math.scalb(value, -halvings);

        assertThat((double) squash(x, true)).isCloseTo(StrictMath.tanh(x), withinPercentage(THREE_ULPS_PERCENT));
        assertThat((double) squash(x, false))
                .isCloseTo(1 / (1 + StrictMath.exp(-x)), withinPercentage(THREE_ULPS_PERCENT));
        assertThat(Losses.exp(-Math.abs(x)))
                .isCloseTo(StrictMath.exp(-Math.abs(x)), withinPercentage(THREE_ULPS_PERCENT));
    }

    @Test
    void activationsSaturateAndKeepNaN() {
        assertThat(squash(Float.POSITIVE_INFINITY, true)).isEqualTo(1);
        assertThat(squash(-1e30f, true)).isEqualTo(-1);
        assertThat(squash(1e30f, false)).isEqualTo(1);
        assertThat(squash(Float.NEGATIVE_INFINITY, false)).isBetween(0f, 1e-37f);
        assertThat(squash(Float.NaN, true)).isNaN();
        float[] m = new float[2 * Arena.LINE];
        m[0] = Float.NaN;
        VECTORS.relu(m, 0, Arena.LINE, Arena.LINE);
        assertThat(m[0]).isNaN();
    }

    @Test
    void rowsOutsideTheDataAndShortArraysAreRefusedBeforeAnyKernelRuns() {
        Problem problem = Problem.ALL.get(0);
        try (Trainer trainer = new Scratch().open(problem.setup(2))) {
            assertThatThrownBy(() -> trainer.predict(new int[] {problem.rows().length}, problem.logits()))
                    .isInstanceOf(IndexOutOfBoundsException.class);
            assertThatThrownBy(() -> trainer.train(problem.rows(), 8, 0.1, new float[1]))
                    .isInstanceOf(IndexOutOfBoundsException.class);
        }
    }

    private static float squash(float x, boolean tanh) {
        float[] m = new float[2 * Arena.LINE];
        m[0] = x;
        VECTORS.squash(m, 0, Arena.LINE, Arena.LINE, tanh);
        return m[0];
    }
}
