package dev.lockstep.reference;

import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/** The batches and rates of a run, by epoch counted from 0. */
public record TrainingPlan(int epochs, int batchSize, IntFunction<int[]> order, IntToDoubleFunction learningRate) {}
