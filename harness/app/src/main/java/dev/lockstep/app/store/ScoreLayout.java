package dev.lockstep.app.store;

import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Score;
import dev.lockstep.training.Scores;
import dev.lockstep.training.SplitMetric;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.h2.jdbc.JdbcResultSet;
import org.h2.value.Value;
import org.h2.value.ValueArray;
import org.jdbi.v3.core.Handle;
import org.jdbi.v3.core.argument.Argument;
import org.jspecify.annotations.Nullable;

/**
 * Converts between scores and their stored arrays, whose positions the table {@code score_name} names. It is valid for
 * one turn at the database, because another process may add names between turns.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only index arrays in memory, and are never stored.
final class ScoreLayout {
    /** Format 1 has no table of names, and a read-only store cannot be given one. */
    private static final List<String> NAMES_IN_FORMAT_1 = List.of(
            "train_loss",
            "train_accuracy",
            "train_balanced_accuracy",
            "test_loss",
            "test_accuracy",
            "test_balanced_accuracy",
            "validation_loss",
            "validation_accuracy",
            "validation_balanced_accuracy");

    private final Handle handle;
    /** By the ordinals of the split and the metric; -1 for a score that has never been stored. */
    private final int[][] positions = new int[DataSplit.values().length][Metric.values().length];

    private int nameCount;

    ScoreLayout(Handle handle, int format) {
        this.handle = handle;
        List<String> names = format == 1
                ? NAMES_IN_FORMAT_1
                : handle.select("SELECT name FROM score_name ORDER BY position")
                        .map((row, _) -> row.getString(1))
                        .list();
        nameCount = names.size();
        for (SplitMetric score : SplitMetric.ALL) {
            positions[score.split().ordinal()][score.metric().ordinal()] = names.indexOf(score.key());
        }
    }

    /** Passes over scores that only a later Lockstep knows. */
    Scores read(ResultSet row, String column) throws SQLException {
        // JDBC would copy the array into boxes by reflection, which is a large part of the time that a listing takes.
        Value[] array = ((ValueArray) row.unwrap(JdbcResultSet.class).getInternal(row.findColumn(column))).getList();
        SplitValues validation = valuesOf(array, DataSplit.VALIDATION);
        return new Scores(
                new Score(valuesOf(array, DataSplit.TRAIN)),
                validation.apply(Metric.LOSS) == null ? null : new Score(validation),
                new Score(valuesOf(array, DataSplit.TEST)));
    }

    private SplitValues valuesOf(Value[] array, DataSplit split) {
        return new SplitValues(array, positions[split.ordinal()]);
    }

    /** One split's part of an array. It is no lambda, because the parent's compiler, C1, allocates those slowly. */
    @SuppressWarnings("ArrayRecordComponent") // These are never compared.
    private record SplitValues(Value[] array, int[] positions) implements Function<Metric, @Nullable Double> {
        @Override
        public @Nullable Double apply(Metric metric) {
            int position = positions[metric.ordinal()];
            boolean stored = position >= 0 && position < array.length && !array[position].containsNull();
            return stored ? array[position].getDouble() : null;
        }
    }

    /** A name that is new to the store is added in the caller's transaction, so no array is ever without its names. */
    Argument argument(Scores scores) {
        @Nullable Double[] array = new Double[nameCount + SplitMetric.ALL.size()];
        int length = 0;
        for (SplitMetric score : SplitMetric.ALL) {
            Double value = score.recordedIn(scores);
            if (value != null) {
                int position = positionFor(score);
                array[position] = value;
                length = Math.max(length, position + 1);
            }
        }
        @Nullable Double[] trimmed = Arrays.copyOf(array, length);
        return (index, statement, _) -> statement.setObject(index, trimmed);
    }

    private int positionFor(SplitMetric score) {
        int[] byMetric = positions[score.split().ordinal()];
        int metric = score.metric().ordinal();
        if (byMetric[metric] < 0) {
            handle.execute("INSERT INTO score_name VALUES (?, ?)", nameCount, score.key());
            byMetric[metric] = nameCount++;
        }
        return byMetric[metric];
    }
}
