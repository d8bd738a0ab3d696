package dev.lockstep.app.spec;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.training.Task;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a spec whose keys are each within their limits, and hopeless together. It counts the least that the spec can
 * train, so nothing that might end early is refused. Stored specs are not checked, because they must always open.
 */
public final class WorkloadLimits {
    /** Each multiply-add of the forward pass is two operations, and the backward pass repeats it twice. */
    private static final int OPERATIONS_PER_MULTIPLY_ADD = 6;

    private final Spec spec;
    private final @Nullable SweepSpec sweep;

    public WorkloadLimits(Spec spec) {
        this.spec = spec;
        sweep = spec.origin().purpose() == Purpose.SWEEP ? spec.sweep() : null;
    }

    /** This check needs no data, so it runs before any is read. */
    void checkCounts() {
        if (runs() > Limits.RUNS) {
            throw refusal(Names.count(runs(), "run"), Limits.RUNS, "trials or seeds");
        }
        if (epochs() > Limits.TOTAL_EPOCHS) {
            throw refusal("at least " + Names.count(epochs(), "epoch"), Limits.TOTAL_EPOCHS, "runs or epochs");
        }
    }

    /** Where a sweep varies the layers, the spec's own network says nothing about the trials. */
    public void checkOperations(long trainingRows, long multiplyAdds) {
        double operations = (double) epochs() * trainingRows * multiplyAdds * OPERATIONS_PER_MULTIPLY_ADD;
        if (operations > Limits.OPERATIONS && domain(Keys.HIDDEN) == null) {
            throw refusal(
                    String.format(Locale.ROOT, "at least %,.0f floating-point operations", operations),
                    Limits.OPERATIONS,
                    "runs, epochs, rows or hidden units");
        }
    }

    private long runs() {
        return (sweep == null ? 1L : sweep.trials())
                * spec.seeds().size()
                * spec.implementations().size();
    }

    private long epochs() {
        boolean mayEndAtOnce = Task.of(spec.loss()).isMistakeDriven()
                || domain(Keys.LOSS) != null
                || (sweep != null && sweep.prune() == SweepSpec.Prune.HALVING);
        long patience = least(Keys.PATIENCE, spec.patience() == 0 ? Limits.EPOCHS : spec.patience());
        return runs() * (mayEndAtOnce ? 1 : Math.min(least(Keys.EPOCHS, spec.epochs()), patience));
    }

    private long least(Key<Integer> key, int unswept) {
        return switch (domain(key)) {
            case null -> unswept;
            case SweepSpec.Range range -> (long) range.min();
            case SweepSpec.Choices choices ->
                choices.values().stream()
                        .mapToLong(value -> value.isNumber() ? value.asLong() : Limits.EPOCHS)
                        .min()
                        .orElse(unswept);
        };
    }

    private SweepSpec.@Nullable Domain domain(Key<?> key) {
        return sweep == null ? null : sweep.space().get(key.name());
    }

    private BadInput refusal(String amount, long limit, String whatToCut) {
        return new BadInput(String.format(
                Locale.ROOT,
                "%s: %s%s on %s come to %s, and the limit is %,d. Use fewer %s.",
                spec.placeOf(sweep == null ? Keys.EPOCHS.name() : Keys.SWEEP.name()),
                sweep == null ? "" : Names.count(sweep.trials(), "trial") + " with ",
                Names.count(spec.seeds().size(), "seed"),
                Names.count(spec.implementations().size(), "implementation"),
                amount,
                limit,
                whatToCut));
    }
}
