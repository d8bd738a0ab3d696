package dev.lockstep.reference;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Implementation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for the smallest network and batch, filled with round numbers, that fail as the real ones did. */
final class Shrinker {
    /** Each attempt opens trainers, which can mean starting a process. */
    private static final int MOST_ATTEMPTS = 60;

    private static final int MOST_PARAMETERS = 5000;
    private static final int MOST_ROWS = 130;
    /** Just past the usual vector widths and block sizes, where kernels change their path. */
    private static final int[] SIZES = {2, 3, 5, 9, 17, 33, 65, 129};

    private record Shape(List<Integer> widths, int batchSize) {}

    private final Implementation implementation;
    private final Setup original;
    private final Probe probe;
    private final Mismatch sought;
    private final Set<Shape> tried = new HashSet<>();

    Shrinker(Implementation implementation, Setup original, Examiner.Failure failure, Mismatch sought) {
        this.implementation = implementation;
        this.original = original;
        this.sought = sought;
        probe = failure.probe();
    }

    /** Null if the fault needs the real data or a large network. */
    @Nullable
    TinyCase shrink() {
        for (int size : SIZES) {
            List<Integer> widths = original.network().widths().stream()
                    .map(width -> Math.min(width, size))
                    .toList();
            TinyCase found = attempt(new Shape(widths, Math.min(probe.batchSize(), size)));
            if (found != null) {
                return narrow(found);
            }
        }
        return null;
    }

    /** Reduces the batch and then each width alone, since a fault seldom needs more than one of them. */
    private TinyCase narrow(TinyCase start) {
        TinyCase best = start;
        for (int position = -1; position <= start.network().layers(); position++) {
            int current =
                    position < 0 ? best.batchSize() : best.network().widths().get(position);
            for (int s = 0; SIZES[s] < current; s++) {
                List<Integer> widths = new ArrayList<>(best.network().widths());
                if (position >= 0) {
                    widths.set(position, SIZES[s]);
                }
                TinyCase smaller = attempt(new Shape(widths, position < 0 ? SIZES[s] : best.batchSize()));
                if (smaller != null) {
                    best = smaller;
                    break;
                }
            }
        }
        return best;
    }

    private @Nullable TinyCase attempt(Shape shape) {
        Network network = new Network(
                shape.widths(),
                original.network().activation(),
                original.network().loss());
        if (tried.size() >= MOST_ATTEMPTS
                || network.parameterCount() > MOST_PARAMETERS
                || shape.batchSize() > MOST_ROWS
                || implementation.unsupported(network, original.optimizer()).isPresent()
                || !tried.add(shape)) {
            return null;
        }
        int rows = 2 * shape.batchSize() + 1;
        Setup setup = roundNumbers(network, rows);
        try (Subject subject = new Subject(implementation, setup)) {
            Examiner examiner = new Examiner(subject, true);
            new Walk(subject, examiner, TrainingPlan.inOrder(1, shape.batchSize(), rows, probe.learningRate())).run();
            Examiner.Failure failure = examiner.failure();
            if (failure == null) {
                return null;
            }
            Mismatch mismatch = Diagnosis.of(subject, failure);
            boolean same = mismatch.place().equals(sought.place()) && mismatch.cause() == sought.cause();
            return same ? describe(setup, shape.batchSize(), failure, mismatch) : null;
        } catch (RuntimeException | AssertionError otherFault) {
            return null;
        }
    }

    /** Tenths, mostly positive in the biases so that few ReLU units are dead. */
    private Setup roundNumbers(Network network, int rows) {
        Random random = new Random(1);
        float[] parameters = new float[network.parameterCount()];
        for (int l = 0; l < network.layers(); l++) {
            for (int p = network.weightOffset(l); p < network.weightOffset(l + 1); p++) {
                int sign = p < network.biasOffset(l) && random.nextInt(3) == 0 ? -1 : 1;
                parameters[p] = sign * (1 + random.nextInt(5)) / 10f;
            }
        }
        float[] features = new float[rows * network.inputs()];
        for (int i = 0; i < features.length; i++) {
            features[i] = (random.nextInt(7) - 2) / 2f;
        }
        int classes = network.loss() == Loss.PERCEPTRON ? 2 : network.outputs();
        int[] labels = new int[rows];
        Arrays.setAll(labels, row -> row % classes);
        Dataset data = new Dataset(network.inputs(), features, labels);
        return new Setup(network, original.optimizer(), parameters, data, original.threads());
    }

    private static String inWords(Optimizer optimizer) {
        String decay = optimizer.weightDecay() == 0 ? "" : ", weight decay " + Finding.rounded(optimizer.weightDecay());
        return switch (optimizer) {
            case Optimizer.Sgd sgd ->
                "sgd" + (sgd.momentum() == 0 ? "" : ", momentum " + Finding.rounded(sgd.momentum())) + decay;
            case Optimizer.Adam adam -> (adam.decoupled() ? "adamw" : "adam") + decay;
        };
    }

    private static TinyCase describe(Setup setup, int batchSize, Examiner.Failure failure, Mismatch mismatch) {
        Comparison first = failure.first();
        return new TinyCase(
                setup.network(),
                inWords(setup.optimizer()),
                setup.parameters(),
                setup.data().features(),
                setup.data().labels(),
                batchSize,
                failure.probe().learningRate(),
                mismatch,
                failure.probe().before().parameters(),
                failure.probe().rows(),
                Arrays.copyOfRange(first.expected.value(), first.from, first.to),
                Arrays.copyOfRange(first.actual, first.from, first.to));
    }
}
