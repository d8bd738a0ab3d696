package dev.lockstep.reference;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.api.model.Tensor;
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
    /** These sizes lie just past the usual vector widths and block sizes, where kernels change their path. */
    private static final int[] SIZES = {2, 3, 5, 9, 17, 33, 65, 129};

    private record Candidate(List<Integer> widths, int batchSize) {}

    private final ModelImplementation implementation;
    private final ModelSetup original;
    private final StepInput input;
    private final Mismatch sought;
    private final Set<Candidate> tried = new HashSet<>();

    Shrinker(ModelImplementation implementation, ModelSetup original, StepChecker.FailedStep failure, Mismatch sought) {
        this.implementation = implementation;
        this.original = original;
        this.sought = sought;
        input = failure.input();
    }

    /** Null if the fault needs the real data or a large network. */
    @Nullable
    TinyCase shrink() {
        for (int size : SIZES) {
            List<Integer> widths = original.model().widths().stream()
                    .map(width -> Math.min(width, size))
                    .toList();
            TinyCase found = attempt(new Candidate(widths, Math.min(input.batchSize(), size)));
            if (found != null) {
                return narrow(found);
            }
        }
        return null;
    }

    /** Reduces the batch and then each width alone, since a fault seldom needs more than one of them. */
    private TinyCase narrow(TinyCase start) {
        TinyCase best = start;
        for (int position = -1; position < start.network().widths().size(); position++) {
            int current =
                    position < 0 ? best.batchSize() : best.network().widths().get(position);
            for (int s = 0; SIZES[s] < current; s++) {
                List<Integer> widths = new ArrayList<>(best.network().widths());
                if (position >= 0) {
                    widths.set(position, SIZES[s]);
                }
                TinyCase smaller = attempt(new Candidate(widths, position < 0 ? SIZES[s] : best.batchSize()));
                if (smaller != null) {
                    best = smaller;
                    break;
                }
            }
        }
        return best;
    }

    private @Nullable TinyCase attempt(Candidate candidate) {
        Model model = original.model().withWidths(candidate.widths());
        if (tried.size() >= MOST_ATTEMPTS
                || model.parameterCount() > MOST_PARAMETERS
                || candidate.batchSize() > MOST_ROWS
                || implementation.unsupported(model, original.optimizer()).isPresent()
                || !tried.add(candidate)) {
            return null;
        }
        int rows = 2 * candidate.batchSize() + 1;
        ModelSetup setup = roundNumbers(model, rows);
        try (ImplementationUnderTest tested = new ImplementationUnderTest(implementation, setup)) {
            StepChecker checker = new StepChecker(tested, true);
            new StepSampler(tested, checker, TrainingPlan.inOrder(1, candidate.batchSize(), rows, input.learningRate()))
                    .run();
            StepChecker.FailedStep failure = checker.failure();
            if (failure == null) {
                return null;
            }
            Mismatch mismatch = Diagnosis.of(tested, failure);
            boolean same = mismatch.place().equals(sought.place()) && mismatch.cause() == sought.cause();
            return same ? describe(setup, candidate.batchSize(), failure, mismatch) : null;
        } catch (RuntimeException | AssertionError otherFault) {
            return null;
        }
    }

    /** The parameters are tenths. The biases and most weights are positive, so that few ReLU units are dead. */
    private ModelSetup roundNumbers(Model model, int rows) {
        Random random = new Random(1);
        float[] parameters = new float[model.parameterCount()];
        for (Tensor tensor : model.parameters()) {
            for (int p = tensor.offset(); p < tensor.end(); p++) {
                int sign = tensor.role() == Tensor.Role.WEIGHT && random.nextInt(3) == 0 ? -1 : 1;
                parameters[p] = sign * (1 + random.nextInt(5)) / 10f;
            }
        }
        float[] features = new float[rows * model.inputs()];
        for (int i = 0; i < features.length; i++) {
            features[i] = (random.nextInt(7) - 2) / 2f;
        }
        int classes = model.loss() == Loss.PERCEPTRON ? 2 : model.outputs();
        int[] labels = new int[rows];
        Arrays.setAll(labels, row -> row % classes);
        Dataset data = new Dataset(model.inputs(), features, labels);
        return new ModelSetup(model, original.optimizer(), parameters, data, original.threads());
    }

    private static String inWords(Optimizer optimizer) {
        String decay =
                optimizer.weightDecay() == 0 ? "" : ", weight decay " + Explanation.rounded(optimizer.weightDecay());
        return switch (optimizer) {
            case Optimizer.Sgd sgd ->
                "sgd" + (sgd.momentum() == 0 ? "" : ", momentum " + Explanation.rounded(sgd.momentum())) + decay;
            case Optimizer.Adam adam -> (adam.decoupled() ? "adamw" : "adam") + decay;
        };
    }

    private static TinyCase describe(
            ModelSetup setup, int batchSize, StepChecker.FailedStep failure, Mismatch mismatch) {
        TensorComparison first = failure.first();
        return new TinyCase(
                setup.model(),
                inWords(setup.optimizer()),
                setup.parameters(),
                setup.data().features(),
                setup.data().labels(),
                batchSize,
                failure.input().learningRate(),
                mismatch,
                failure.input().before().parameters(),
                failure.input().rows(),
                Arrays.copyOfRange(first.expected.value(), first.from, first.to),
                Arrays.copyOfRange(first.actual, first.from, first.to));
    }
}
