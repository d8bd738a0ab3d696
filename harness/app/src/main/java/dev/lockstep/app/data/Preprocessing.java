package dev.lockstep.app.data;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.lockstep.app.spec.DataSpec;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a raw row becomes the network's inputs. Stored with runs: add to it, but never rename. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Preprocessing.Pixels.class, name = "pixels"),
    @JsonSubTypes.Type(value = Preprocessing.Columns.class, name = "columns")
})
public sealed interface Preprocessing {
    /** Each of {@code count} values, row by row, is divided by {@code divisor}. */
    record Pixels(int count, int divisor) implements Preprocessing {}

    /**
     * Named columns of a table.
     *
     * @param header the training file's columns in order, which a file without a header is taken to share
     * @param missing the words for no value, in any letter case
     * @param decimal the decimal mark, where the spec named one
     * @param thousands the point or comma that the training file grouped thousands with, if either
     * @param features in the order of the inputs
     */
    record Columns(
            List<String> header,
            String label,
            List<String> missing,
            DataSpec.@Nullable Decimal decimal,
            @Nullable String thousands,
            List<Feature> features)
            implements Preprocessing {}

    @JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "kind")
    @JsonSubTypes({
        @JsonSubTypes.Type(value = Numeric.class, name = "numeric"),
        @JsonSubTypes.Type(value = Categorical.class, name = "categorical")
    })
    sealed interface Feature {
        String column();

        List<String> inputNames();
    }

    /** One input, {@code (value - center) / scale}, with {@code fill} for a missing value. */
    record Numeric(String column, double fill, double center, double scale) implements Feature {
        @Override
        public List<String> inputNames() {
            return List.of(column);
        }
    }

    /** One input for each category, with {@code fill} for a missing value. An unseen category is all zeros. */
    record Categorical(String column, String fill, List<String> categories) implements Feature {
        @Override
        public List<String> inputNames() {
            return categories.stream().map(category -> column + "=" + category).toList();
        }
    }
}
