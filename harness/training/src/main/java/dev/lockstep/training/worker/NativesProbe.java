package dev.lockstep.training.worker;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import java.util.List;

/** One step of a tiny network, because a library may load its native code only when it first computes. */
final class NativesProbe {
    private NativesProbe() {}

    /** Throws what the implementation throws if some of its code fails to load. */
    static void run(ModelImplementation implementation) {
        Model model = Model.of(new Network(List.of(2, 2, 2), Activation.RELU, Loss.CROSS_ENTROPY));
        Dataset data = new Dataset(2, new float[] {0, 1, 1, 0}, new int[] {0, 1});
        ModelSetup setup = new ModelSetup(model, new Optimizer.Sgd(0, 0), new float[model.parameterCount()], data, 1);
        try (Trainer trainer = implementation.open(setup)) {
            trainer.train(new int[] {0, 1}, 2, 0.1, new float[4]);
        } catch (RuntimeException failure) {
            // Any other failure may only mean that the implementation was not made for this network.
            for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
                if (cause instanceof LinkageError) {
                    throw failure;
                }
            }
        }
    }
}
