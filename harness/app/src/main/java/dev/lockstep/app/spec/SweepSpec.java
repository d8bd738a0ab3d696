package dev.lockstep.app.spec;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * The spec's {@code sweep} key.
 *
 * @param space the domain of each key, in the order written; {@link Spec#with} takes these keys and values
 * @param trials for a grid, the number of its points
 * @param seed the seed of the sampler
 * @param generation how many trials TPE proposes at a time
 */
public record SweepSpec(Method method, Map<String, Domain> space, int trials, Prune prune, long seed, int generation) {
    public enum Method {
        GRID,
        RANDOM,
        TPE
    }

    public enum Prune {
        NONE,
        HALVING
    }

    public sealed interface Domain {}

    /** Distinct values as a resolved spec spells them: {@code 64} for {@code hidden} is {@code [64]}. */
    public record Choices(List<JsonNode> values) implements Domain {}

    /** A range includes both ends. For {@code hidden} it gives the width of one layer. */
    public record Range(double min, double max, boolean log, boolean integer) implements Domain {}
}
