package dev.lockstep.reference;

/**
 * One step to compare, with all that decides its result.
 *
 * @param step counted from 1
 * @param batchSize as the trainer is told it; {@code rows} can be fewer
 */
record Probe(long step, CheckedStep.Kind kind, Subject.State before, int[] rows, int batchSize, double learningRate) {}
