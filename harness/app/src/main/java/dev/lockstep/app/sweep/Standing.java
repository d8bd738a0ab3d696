package dev.lockstep.app.sweep;

import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.store.Run;
import dev.lockstep.training.BestEpoch;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A configuration's results.
 *
 * @param score each seed's validation metric at its best epoch; empty if the configuration diverged or failed
 * @param cost the mean score, turned so that lower is better; infinite if there is none
 */
public record Standing(
        int number, List<JsonNode> values, State state, List<Result> results, Sample score, double cost) {
    /** In the order of the ranking. */
    public enum State {
        FINISHED,
        PRUNED,
        UNFINISHED,
        FAILED,
        DIVERGED;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One run's result. Its best epoch is absent if no epoch has a usable validation score. */
    public record Result(
            Run run, List<Epoch> epochs, @Nullable Epoch best) {
        static Result of(Run run, List<Epoch> epochs, Metric metric) {
            BestEpoch best = BestEpoch.of(epochs, metric);
            return new Result(run, epochs, best.exists() ? epochs.get(best.number() - 1) : null);
        }
    }

    static Standing of(int number, StoredSweep.Entry entry, List<Result> results, Metric metric) {
        State state = stateOf(entry, results);
        List<Result> counted = state == State.FAILED || state == State.DIVERGED ? List.of() : results;
        Sample score = sample(bySeed(counted, metric.on(DataSplit.VALIDATION)::of));
        double cost = score.isEmpty() ? Double.POSITIVE_INFINITY : metric.cost(score.mean());
        return new Standing(number, entry.values(), state, results, score, cost);
    }

    private static State stateOf(StoredSweep.Entry entry, List<Result> results) {
        List<Run.Status> statuses =
                results.stream().map(result -> result.run().status()).toList();
        if (statuses.contains(Run.Status.DIVERGED)) {
            return State.DIVERGED;
        }
        if (statuses.contains(Run.Status.FAILED)) {
            return State.FAILED;
        }
        if (statuses.size() == entry.trials().size() && statuses.stream().allMatch(Run.Status.FINISHED::equals)) {
            return State.FINISHED;
        }
        return entry.pruned() ? State.PRUNED : State.UNFINISHED;
    }

    public boolean hasScore() {
        return !score.isEmpty();
    }

    /** A figure of each seed's best epoch; empty without a score. */
    public Sample atBest(ToDoubleFunction<Epoch> figure) {
        return sample(bySeed(figure));
    }

    Map<Long, Double> bySeed(ToDoubleFunction<Epoch> figure) {
        return bySeed(hasScore() ? results : List.of(), figure);
    }

    /** Implementations repeat one seed's arithmetic, so they count as one measurement between them. */
    private static Map<Long, Double> bySeed(List<Result> results, ToDoubleFunction<Epoch> figure) {
        return results.stream()
                .filter(result -> result.best() != null)
                .collect(Collectors.groupingBy(
                        result -> result.run().seed(),
                        TreeMap::new,
                        Collectors.averagingDouble(
                                result -> figure.applyAsDouble(Objects.requireNonNull(result.best())))));
    }

    private static Sample sample(Map<Long, Double> bySeed) {
        return Sample.of(bySeed.values(), Double::doubleValue);
    }

    /** The mean number of epochs that its runs trained. */
    public double epochs() {
        return Sample.of(results, result -> result.epochs().size()).mean();
    }
}
