package dev.lockstep.app.sweep;

import dev.lockstep.app.analysis.Lead;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.sweep.Standing.Result;
import dev.lockstep.app.sweep.Standing.State;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A sweep's configurations, best first, read from the store alone. Those that never started are left out.
 *
 * @param data absent until a trial has started
 */
public record Leaderboard(
        StoredSweep sweep,
        List<Standing> standings,
        @Nullable DataInfo data) {

    /** Absent for a sweep that has not yet proposed anything. */
    public static Optional<Leaderboard> of(Store store, String experimentId) {
        return store.attachment(experimentId, StoredSweep.ATTACHMENT, StoredSweep.class)
                .map(sweep -> of(store, experimentId, sweep));
    }

    static Leaderboard of(Store store, String experimentId, StoredSweep sweep) {
        if (sweep.format() > StoredSweep.FORMAT) {
            throw new BadInput("A later Lockstep stored this sweep. Upgrade to read it.");
        }
        Map<String, Result> results = new HashMap<>();
        store.forEachWithEpochs(store.runs(experimentId), (run, epochs) -> {
            results.put(Objects.requireNonNull(run.trial()).key(), Result.of(run, epochs, sweep.metric()));
        });
        List<Standing> standings = new ArrayList<>();
        int number = 0;
        for (StoredSweep.Entry entry : sweep.configurations()) {
            number++;
            List<Result> own = entry.trials().stream()
                    .filter(results::containsKey)
                    .map(results::get)
                    .toList();
            if (!own.isEmpty()) {
                standings.add(Standing.of(number, entry, own, sweep.metric()));
            }
        }
        standings.sort(Comparator.comparing(Standing::state).thenComparingDouble(Standing::cost));
        DataInfo data = standings.isEmpty()
                ? null
                : store.dataInfo(standings.get(0).results().get(0).run(), DataInfo.class);
        return new Leaderboard(sweep, standings, data);
    }

    public Optional<Standing> winner() {
        return standings.stream().filter(Standing::hasScore).findFirst();
    }

    /** The winner's run with the best validation metric, among those that left a model. */
    public Optional<Run> bestRun() {
        return winner().stream()
                .flatMap(winner -> winner.results().stream())
                .filter(result -> result.best() != null && result.run().keptEpoch() > 0)
                .min(Comparator.comparingDouble(result -> cost(Objects.requireNonNull(result.best()))))
                .map(Result::run);
    }

    /** A trial or an implementation failed. A diverged trial is a result. */
    public boolean hasFailures() {
        return !with(State.FAILED).isEmpty() || !sweep.failedChecks().isEmpty();
    }

    /** Whether the seeds cannot tell a finished configuration from the winner, or the two are equal. */
    public boolean isWithinNoise(Standing other) {
        return winnersLead(other).equals(Optional.of(Lead.Verdict.WITHIN_NOISE));
    }

    /** Absent for the winner itself, and for a configuration that has not finished. */
    Optional<Lead.Verdict> winnersLead(Standing other) {
        Standing winner = winner().orElse(other);
        if (other.number() == winner.number() || other.state() != State.FINISHED) {
            return Optional.empty();
        }
        ToDoubleFunction<Epoch> merit = best -> -cost(best);
        Lead lead = Lead.of(winner.bySeed(merit), other.bySeed(merit));
        return Optional.of(onlyGuesses(other, winner) ? Lead.Verdict.CLEAR : lead.verdict());
    }

    /** However the winner's seeds scatter, a model that only guesses is not level with one that has learned. */
    private boolean onlyGuesses(Standing other, Standing winner) {
        DataInfo info = Objects.requireNonNull(data);
        boolean balanced = sweep.metric() == Metric.BALANCED_ACCURACY;
        SplitMetric metric = (balanced ? Metric.BALANCED_ACCURACY : Metric.ACCURACY).on(DataSplit.VALIDATION);
        double chance = balanced ? 1.0 / info.shape().classes() : info.validationCommonestShare();
        double twoStandardErrors =
                2 * Math.sqrt(chance * (1 - chance) / info.shape().validationRows());
        double accuracy = other.atBest(metric::of).mean();
        return accuracy <= chance + twoStandardErrors
                && winner.atBest(metric::of).mean() > Math.max(chance, accuracy) + twoStandardErrors;
    }

    /** In the order of the configurations' numbers. */
    public List<Standing> inOrderTried() {
        return standings.stream()
                .sorted(Comparator.comparingInt(Standing::number))
                .toList();
    }

    public List<Run> runs() {
        return inOrderTried().stream()
                .flatMap(standing -> standing.results().stream())
                .map(Result::run)
                .toList();
    }

    public List<Standing> with(State state) {
        return standings.stream().filter(standing -> standing.state() == state).toList();
    }

    /** "hidden=128 lr=0.1". */
    public String settings(Standing standing) {
        return settings(sweep.parameters(), standing.values());
    }

    static String settings(List<Parameter> parameters, List<JsonNode> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> parameters.get(i).name() + "=" + Parameter.label(values.get(i)))
                .collect(Collectors.joining(" "));
    }

    public SplitMetric rankedBy() {
        return sweep.metric().on(DataSplit.VALIDATION);
    }

    private double cost(Epoch best) {
        return sweep.metric().cost(rankedBy().of(best));
    }

    /** "validation loss". */
    public String metricName() {
        return rankedBy().label();
    }

    public String format(double score) {
        return Unit.of(sweep.metric()).format(score);
    }

    /** "± 0.0031", the standard deviation over the seeds; empty with one seed. */
    public String spread(Standing standing) {
        return standing.score().size() < 2 ? "" : "± " + format(standing.score().deviation());
    }

    boolean isComplete() {
        return with(State.UNFINISHED).isEmpty() && standings.size() == sweep().planned();
    }

    /** The state, or how a finished configuration stands to the winner. */
    public String verdict(Standing standing) {
        if (standing.state() != State.FINISHED) {
            return standing.state().label();
        }
        if (standing.number() == standings.get(0).number()) {
            return isComplete() ? "winner" : "best so far";
        }
        return isWithinNoise(standing) ? "within noise" : "";
    }
}
