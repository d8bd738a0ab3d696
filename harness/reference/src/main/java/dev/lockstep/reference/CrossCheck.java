package dev.lockstep.reference;

import dev.lockstep.api.Dataset;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.reference.CheckResult.Verdict;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Compares an implementation's training steps with the float64 reference. */
public final class CrossCheck {
    /** The reference keeps about 150 bytes for each parameter; a larger network is checked in a narrower copy. */
    private static final int MOST_FULL_PARAMETERS = 4_000_000;

    /** Rows times parameters in one batch of a full check, which cost the reference a few seconds. */
    private static final int FULL_BATCH_COST = 2_000_000_000;

    private static final int MOST_BRIEF_PARAMETERS = 300_000;
    /** The multiply-adds of one batch's forward pass in a brief check. */
    private static final int BRIEF_BATCH_COST = 2_000_000;

    private static final int MOST_BRIEF_BATCH = 256;

    private CrossCheck() {}

    /** What the implementation throws in a step is a failed check; what it throws when first opened is passed on. */
    public static CheckResult run(
            ModelImplementation implementation, ModelSetup setup, TrainingPlan plan, Depth depth) {
        Optional<String> unsupported = implementation.unsupported(setup.model(), setup.optimizer());
        if (unsupported.isPresent()) {
            return CheckResult.withoutSteps(
                    implementation.name(), depth, Verdict.NOT_CHECKED, "not checked: " + unsupported.get());
        }
        List<String> notCovered = new ArrayList<>();
        Model model = Downscaling.narrowed(setup.model(), mostParameters(plan, depth));
        if (implementation.unsupported(model, setup.optimizer()).isPresent()) {
            model = setup.model();
        }
        boolean narrowed = model.parameterCount() < setup.parameters().length;
        if (narrowed) {
            notCovered.add("the full widths: the network was narrowed to " + model.widths());
        }
        if (depth == Depth.FULL) {
            int[] everyRow = TrainingPlan.firstRows(narrowed ? setup.data().rows() : 0);
            ModelSetup checked = narrowed ? Downscaling.of(setup, model, everyRow) : setup;
            return compareSteps(implementation, checked, plan, depth, notCovered);
        }
        int affordable = Math.clamp(BRIEF_BATCH_COST / model.multiplyAdds(), 2, MOST_BRIEF_BATCH);
        int batchSize = Math.min(plan.batchSize(), affordable);
        int[] order = plan.order().apply(0);
        int[] rows = new int[batchSize + Math.max(1, batchSize / 3)];
        for (int r = 0; r < rows.length; r++) {
            rows[r] = order[r % order.length];
        }
        notCovered.add("later steps, and batches of more than " + batchSize + " rows: lockstep check covers those");
        TrainingPlan brief = TrainingPlan.inOrder(
                1, batchSize, rows.length, plan.learningRate().applyAsDouble(0));
        return compareSteps(implementation, Downscaling.of(setup, model, rows), brief, depth, notCovered);
    }

    /** Takes a tiny case's steps again, so that a breakpoint in the implementation meets small numbers. */
    public static CheckResult replay(
            ModelImplementation implementation, TinyCase tiny, Optimizer optimizer, int threads) {
        Dataset data = new Dataset(tiny.network().inputs(), tiny.features(), tiny.labels());
        ModelSetup setup = new ModelSetup(tiny.network(), optimizer, tiny.parameters(), data, threads);
        TrainingPlan plan = TrainingPlan.inOrder(1, tiny.batchSize(), data.rows(), tiny.learningRate());
        return compareSteps(implementation, setup, plan, Depth.BRIEF, new ArrayList<>());
    }

    private static int mostParameters(TrainingPlan plan, Depth depth) {
        int affordable = Math.min(MOST_FULL_PARAMETERS, FULL_BATCH_COST / plan.batchSize());
        return depth == Depth.BRIEF ? MOST_BRIEF_PARAMETERS : Math.max(MOST_BRIEF_PARAMETERS, affordable);
    }

    private static CheckResult compareSteps(
            ModelImplementation implementation,
            ModelSetup setup,
            TrainingPlan plan,
            Depth depth,
            List<String> notCovered) {
        String name = implementation.name();
        Mismatch mismatch;
        StepChecker.FailedStep failure;
        List<CheckedStep> steps;
        try (ImplementationUnderTest tested = new ImplementationUnderTest(implementation, setup)) {
            StepChecker checker = new StepChecker(tested, depth == Depth.FULL);
            StepSampler sampler = new StepSampler(tested, checker, plan);
            steps = checker.steps;
            try {
                sampler.run();
                failure = checker.failure();
                if (failure == null) {
                    return withoutFailure(name, depth, tested, checker, sampler, notCovered);
                }
                mismatch = Diagnosis.of(tested, failure);
            } catch (RuntimeException | AssertionError thrown) {
                String summary = "threw " + sampler.position() + ": " + describe(thrown);
                return new CheckResult(name, depth, Verdict.FAILED, summary, steps, null, null, List.of());
            }
        }
        TinyCase tiny = depth == Depth.FULL ? new Shrinker(implementation, setup, failure, mismatch).shrink() : null;
        return new CheckResult(name, depth, Verdict.FAILED, mismatch.headline(), steps, mismatch, tiny, List.of());
    }

    private static CheckResult withoutFailure(
            String name,
            Depth depth,
            ImplementationUnderTest tested,
            StepChecker checker,
            StepSampler sampler,
            List<String> notCovered) {
        if (checker.steps.isEmpty()) {
            return CheckResult.withoutSteps(
                    name,
                    depth,
                    Verdict.NOT_CHECKED,
                    "not checked: the first step's numbers are too large for float32");
        }
        String summary = "agrees with the reference in a brief check";
        if (depth == Depth.FULL) {
            long compared = CheckResult.stepsCompared(checker.steps);
            summary = "agrees with the reference at every step compared (" + compared + " of " + sampler.totalSteps()
                    + ")";
            if (compared < sampler.totalSteps()) {
                notCovered.add("the steps between those sampled");
            }
        }
        if (checker.outOfRange()) {
            notCovered.add("step " + sampler.stepsTaken() + " and later, where training diverged");
        }
        if (!tested.shows(tested.state())) {
            notCovered.add("updates after the first steps, since optimizerState() does not give the moments");
        }
        if (!tested.revealsGradients()) {
            notCovered.add("gradients apart from updates, since plain SGD is not supported");
        }
        notCovered.add("your own initialisation, shuffling, data loading and metrics: Lockstep supplies these");
        notCovered.add("other layer sizes, activations, losses and optimizers than this spec's");
        return new CheckResult(name, depth, Verdict.PASSED, summary, checker.steps, null, null, notCovered);
    }

    /** Names the exception and its innermost frame outside the JDK, which is the line to look at. */
    private static String describe(Throwable thrown) {
        String where = Arrays.stream(thrown.getStackTrace())
                .filter(frame -> frame.getModuleName() == null)
                .findFirst()
                .map(frame -> " at " + frame)
                .orElse("");
        return thrown.toString().replace('\n', ' ') + where;
    }
}
