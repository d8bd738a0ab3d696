package dev.lockstep.reference;

import dev.lockstep.api.model.Model;
import java.io.Serializable;

/**
 * A failure shrunk to a small network with round numbers. Training goes through the rows in order.
 *
 * @param network the model, under the key that stored results use
 * @param optimizer in words
 * @param parameters what the trainer is opened with
 * @param features {@code [rows, inputs]}
 * @param parametersBefore the parameters just before the step that fails
 * @param batch the rows of that step
 * @param expected the reference's values for the whole of the mismatch's place
 */
public record TinyCase(
        Model network,
        String optimizer,
        float[] parameters,
        float[] features,
        int[] labels,
        int batchSize,
        double learningRate,
        Mismatch mismatch,
        float[] parametersBefore,
        int[] batch,
        double[] expected,
        double[] actual)
        implements Serializable {}
