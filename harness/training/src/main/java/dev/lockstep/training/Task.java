package dev.lockstep.training;

import dev.lockstep.api.Loss;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a model is trained to do. A task says how the model's outputs become predictions and which metrics judge them,
 * so the rest of the harness needs no branch on the loss function.
 */
public enum Task {
    /** Classification with one output for each class, read through a softmax. */
    CLASSES {
        @Override
        public int outputs(int classes) {
            return classes;
        }

        @Override
        public int predictedClass(Logits logits, int row) {
            return logits.argmax(row);
        }

        @Override
        double loss(Logits logits, int row, int actual, int predicted) {
            double largest = logits.get(row, predicted);
            return Math.log(logits.sumOfExponentials(row, largest)) + (largest - logits.get(row, actual));
        }

        @Override
        double confidence(Logits logits, int row) {
            return logits.softmax(row)[logits.argmax(row)];
        }

        @Override
        public boolean hasProbabilities() {
            return true;
        }
    },

    /** Classification into two classes by the sign of a single output. */
    PERCEPTRON {
        @Override
        public int outputs(int classes) {
            return 1;
        }

        @Override
        public int predictedClass(Logits logits, int row) {
            return logits.get(row, 0) > 0 ? 1 : 0;
        }

        @Override
        double loss(Logits logits, int row, int actual, int predicted) {
            return Math.max(0, -margin(logits, row, actual));
        }

        @Override
        double confidence(Logits logits, int row) {
            return 1 / (1 + Math.exp(-Math.abs(logits.get(row, 0))));
        }

        @Override
        public boolean isMistakeDriven() {
            return true;
        }

        @Override
        boolean causesUpdate(Logits logits, int row, int actual) {
            return !(margin(logits, row, actual) > 0);
        }

        // The perceptron's loss grows with its weights and says nothing of how well it classifies.
        @Override
        public Metric rankingMetric(Metric requested) {
            return requested == Metric.LOSS ? headline() : requested;
        }

        private static float margin(Logits logits, int row, int actual) {
            return actual == 1 ? logits.get(row, 0) : -logits.get(row, 0);
        }
    };

    public static Task of(Loss loss) {
        return switch (loss) {
            case CROSS_ENTROPY -> CLASSES;
            case PERCEPTRON -> PERCEPTRON;
        };
    }

    /** The metrics that every epoch of this task is scored by. */
    public List<Metric> metrics() {
        return Stream.of(Metric.values())
                .filter(metric -> metric.appliesTo(this))
                .toList();
    }

    /** The metric that results lead with, and by which implementations are compared. */
    public Metric headline() {
        return Metric.ACCURACY;
    }

    /** The requested metric if it can tell a better model of this task from a worse one, or else one that can. */
    public Metric rankingMetric(Metric requested) {
        return requested;
    }

    /** Whether the softmax of a row's outputs gives the probabilities of the classes. */
    public boolean hasProbabilities() {
        return false;
    }

    /** Whether only misclassified rows change the weights, so that an epoch without one ends the training. */
    public boolean isMistakeDriven() {
        return false;
    }

    /** The width of the model's last layer. */
    public abstract int outputs(int classes);

    public abstract int predictedClass(Logits logits, int row);

    /** The loss of one row. The caller has found its predicted class already, which saves a second search. */
    abstract double loss(Logits logits, int row, int actual, int predicted);

    /** How sure the model is of its prediction, from 0 to 1. */
    abstract double confidence(Logits logits, int row);

    /** Whether training on a row with these outputs changes the weights. */
    boolean causesUpdate(Logits logits, int row, int actual) {
        return true;
    }
}
