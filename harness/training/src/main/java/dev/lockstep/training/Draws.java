package dev.lockstep.training;

import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.SplitMix64;
import org.apache.commons.rng.sampling.ArraySampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/**
 * Everything random in a run. Each epoch has a stream of its own, so a resumed run needs no generator state. Stored runs
 * and baselines rely on these exact draws.
 */
public final class Draws {
    private static final int INITIALISATION = -1;

    private Draws() {}

    public static float[] initialParameters(Recipe recipe, long seed) {
        Model model = recipe.model();
        return switch (recipe.init()) {
            case Init.Given given -> given.parameters().clone();
            case Init.Zeros _ -> new float[model.parameterCount()];
            case Init.Normal normal -> normalWeights(model, seed, _ -> normal.std());
            case Init.He _ -> normalWeights(model, seed, weight -> Math.sqrt(2.0 / weight.fanIn()));
            case Init.Xavier _ ->
                normalWeights(model, seed, weight -> Math.sqrt(2.0 / (weight.fanIn() + weight.fanOut())));
        };
    }

    private static float[] normalWeights(Model model, long seed, ToDoubleFunction<Tensor> standardDeviation) {
        float[] parameters = new float[model.parameterCount()];
        ZigguratSampler.NormalizedGaussian gaussian =
                ZigguratSampler.NormalizedGaussian.of(stream(seed, INITIALISATION));
        for (Tensor tensor : model.parameters()) {
            if (tensor.role() == Tensor.Role.WEIGHT) {
                double std = standardDeviation.applyAsDouble(tensor);
                for (int i = tensor.offset(), end = tensor.end(); i < end; i++) {
                    parameters[i] = (float) (std * gaussian.sample());
                }
            }
        }
        return parameters;
    }

    /** The training rows in the order of an epoch counted from 0. */
    public static int[] order(Recipe recipe, long seed, int trainRows, int epoch) {
        int[] rows = range(0, trainRows);
        return recipe.shuffle() ? ArraySampler.shuffle(stream(seed, epoch), rows) : rows;
    }

    static int[] range(int first, int count) {
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            rows[i] = first + i;
        }
        return rows;
    }

    private static UniformRandomProvider stream(long seed, int number) {
        long scrambledSeed = new SplitMix64(seed).nextLong();
        return new SplitMix64(new SplitMix64(scrambledSeed + number).nextLong());
    }
}
