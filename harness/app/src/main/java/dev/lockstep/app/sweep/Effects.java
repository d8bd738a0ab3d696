package dev.lockstep.app.sweep;

import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.model.Recipes;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.training.Epoch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What the leaderboard says about one parameter at a time, and about cost. */
public final class Effects {
    /** A multiply and an add for each weight: once forwards, twice backwards. */
    private static final int OPERATIONS_PER_WEIGHT = 6;

    private Effects() {}

    /**
     * The share of the variation in rank that a parameter's level explains by itself (eta squared). Ranks keep one wild
     * loss from deciding it. NaN unless some level has several configurations.
     */
    public static double shareExplained(Leaderboard board, int parameter) {
        List<Standing> ranked = board.standings();
        Map<Integer, List<Double>> ranksByLevel = new HashMap<>();
        List<Double> ranks = new ArrayList<>();
        for (int first = 0, end = 1; first < ranked.size(); end++) {
            if (end < ranked.size()
                    && ranked.get(end).cost() == ranked.get(first).cost()) {
                continue;
            }
            double sharedRank = (first + end) / 2.0;
            for (; first < end; first++) {
                int level = board.sweep()
                        .parameters()
                        .get(parameter)
                        .level(ranked.get(first).values().get(parameter));
                ranksByLevel.computeIfAbsent(level, _ -> new ArrayList<>()).add(sharedRank);
                ranks.add(sharedRank);
            }
        }
        double within =
                ranksByLevel.values().stream().mapToDouble(Effects::squares).sum();
        return ranks.size() > ranksByLevel.size() ? Math.max(0, 1 - within / squares(ranks)) : Double.NaN;
    }

    private static double squares(List<Double> values) {
        double deviation = Sample.of(values, Double::doubleValue).deviation();
        return values.size() < 2 ? 0 : deviation * deviation * (values.size() - 1);
    }

    /** Floating-point operations of dense training up to the best epoch. Unlike time, other trials cannot change it. */
    public static double operations(Leaderboard board, Standing standing) {
        DataInfo data = Objects.requireNonNull(board.data());
        int weights = Recipes.model(standing.results().get(0).run().spec(Spec.class), data)
                .parameterCount();
        return (double) OPERATIONS_PER_WEIGHT
                * weights
                * data.shape().trainRows()
                * standing.atBest(Epoch::number).mean();
    }
}
