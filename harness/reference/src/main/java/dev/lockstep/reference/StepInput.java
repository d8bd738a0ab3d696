package dev.lockstep.reference;

/**
 * One step to compare, with all that decides its result.
 *
 * @param step counted from 1
 * @param batchSize as the trainer is told it; {@code rows} can be fewer
 */
record StepInput(
        long step,
        CheckedStep.Kind kind,
        ImplementationUnderTest.Snapshot before,
        int[] rows,
        int batchSize,
        double learningRate) {}
