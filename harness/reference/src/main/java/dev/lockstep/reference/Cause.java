package dev.lockstep.reference;

/** A fault that leaves a pattern of its own. */
public enum Cause {
    UNKNOWN(""),
    LAYOUT("parameters() does not give back the values that the trainer was opened with, in the same order"),
    NOT_FINITE("a division by zero, or an overflow"),
    SHORT_BATCH_SKIPPED("the short last batch is left out"),
    UNSTABLE_SOFTMAX("softmax overflows; subtract the row's largest logit before exp"),
    NEVER_COMPUTED("it is never computed, or never applied"),
    SIGN("a flipped sign, such as label minus prediction"),
    SUM_FOR_MEAN("the rows' gradients are summed, not averaged"),
    AVERAGED_TWICE("the gradient is divided by the batch's rows twice"),
    SHORT_BATCH_DIVISOR("the short batch is divided by the full batch size, not by the rows that it has"),
    CONSTANT_FACTOR("a wrong constant or divisor"),
    TRANSPOSED("the matrix is transposed; Lockstep lays weights out as [out, in], row-major"),
    DROPPED_TAIL("a loop that goes in blocks or vector lanes leaves out the remainder"),
    BIAS_IGNORED("the bias is not added"),
    FORWARD_PRODUCT("this layer's product, or what feeds it: the rows that are read, or the activation below"),
    OUTPUT_ALTERED(
            "the logits are not the last layer's plain sums from before the update; softmax or an activation may follow them"),
    ROWS_INTERFERE("a row is right alone and wrong in a batch: rows affect each other, or each makes its own update"),
    STALE_COPY("the forward pass uses a copy of the parameters that an update does not refresh"),
    STATE_CARRIED_OVER("something survives from one step to the next, such as gradients that are not cleared"),
    STALE_WITHIN_CALL("something is cleared or refreshed once for each call to train, not once for each batch"),
    SETTER("setParameters or setOptimizerState does not take full effect"),
    UPDATED_TOO_EARLY("the layer above is updated before the error is propagated back through its weights"),
    LOSS_DERIVATIVE("the loss's derivative in the logits, or the labels that it reads"),
    BIAS_SUM("the sum of this layer's error over the batch's rows; the weight gradient shows that the error is right"),
    RATE_IGNORED("the update does not use the learning rate that train is given"),
    BACK_PROPAGATION("the activation's derivative, or the product with the weights of the layer above"),
    WEIGHT_PRODUCT("the product of this layer's error with its input"),
    DECAY_SKIPS_BIASES("weight decay skips the biases"),
    DECAY_MISSING("weight decay is not applied"),
    DECAY_COUPLING("Adam adds weight decay to the gradient and AdamW applies it to the parameter; this does the other"),
    DAMPENED_MOMENTUM("the gradient enters the velocity times 1 - momentum"),
    NESTEROV("Nesterov momentum in place of the plain kind"),
    NO_BIAS_CORRECTION("Adam's moments are not divided by 1 - beta^t"),
    STEP_COUNT("Adam's step count t is wrong; it starts at 1 and grows with every batch"),
    EPSILON_MISPLACED("Adam's epsilon is misplaced; add it to the root of the bias-corrected second moment");

    private final String description;

    Cause(String description) {
        this.description = description;
    }

    public String description() {
        return description;
    }
}
