package dev.lockstep.dl4j;

import dev.lockstep.api.Loss;
import java.util.function.Consumer;
import org.nd4j.common.primitives.Pair;
import org.nd4j.linalg.activations.IActivation;
import org.nd4j.linalg.activations.impl.ActivationSoftmax;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.lossfunctions.ILossFunction;
import org.nd4j.linalg.lossfunctions.impl.LossMCXENT;

/**
 * The loss of an output layer with no activation. It shows each batch's logits to an observer, which spares a second
 * forward pass, and gives gradients only: the harness scores the logits itself, and DL4J's own score is clipped.
 */
final class LogitLoss implements ILossFunction {
    private static final long serialVersionUID = 1;
    private static final ILossFunction CROSS_ENTROPY = new LossMCXENT();
    private static final IActivation SOFTMAX = new ActivationSoftmax();

    private final Loss loss;
    private final transient Consumer<INDArray> observer;

    LogitLoss(Loss loss, Consumer<INDArray> observer) {
        this.loss = loss;
        this.observer = observer;
    }

    /** For each row apart. DL4J divides by the batch's size later. */
    @Override
    public INDArray computeGradient(INDArray targets, INDArray logits, IActivation identity, INDArray mask) {
        observer.accept(logits);
        return switch (loss) {
            case CROSS_ENTROPY -> CROSS_ENTROPY.computeGradient(targets, logits, SOFTMAX, mask);
            case PERCEPTRON ->
                logits.mul(targets)
                        .lte(0)
                        .castTo(logits.dataType())
                        .muli(targets)
                        .negi();
        };
    }

    /** {@code fit} asks for a score after each backward pass, and only stores it. */
    @Override
    public double computeScore(
            INDArray targets, INDArray logits, IActivation identity, INDArray mask, boolean average) {
        return Double.NaN;
    }

    @Override
    public INDArray computeScoreArray(INDArray targets, INDArray logits, IActivation identity, INDArray mask) {
        throw new UnsupportedOperationException("The harness scores the logits");
    }

    @Override
    public Pair<Double, INDArray> computeGradientAndScore(
            INDArray targets, INDArray logits, IActivation identity, INDArray mask, boolean average) {
        return new Pair<>(
                computeScore(targets, logits, identity, mask, average),
                computeGradient(targets, logits, identity, mask));
    }

    @Override
    public String name() {
        return loss.name();
    }
}
