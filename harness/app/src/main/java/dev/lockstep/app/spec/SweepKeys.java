package dev.lockstep.app.spec;

import static dev.lockstep.app.spec.ValueTypes.FLAG;
import static dev.lockstep.app.spec.ValueTypes.LONG;
import static dev.lockstep.app.spec.ValueTypes.choice;
import static dev.lockstep.app.spec.ValueTypes.list;
import static dev.lockstep.app.spec.ValueTypes.upTo;

import dev.lockstep.app.spec.SweepSpec.Choices;
import dev.lockstep.app.spec.SweepSpec.Domain;
import dev.lockstep.app.spec.SweepSpec.Method;
import dev.lockstep.app.spec.SweepSpec.Prune;
import dev.lockstep.app.spec.SweepSpec.Range;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Names;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The {@code sweep} key and the keys under it. */
final class SweepKeys {
    private static final int DEFAULT_TRIALS = 30;
    private static final int DEFAULT_GENERATION = 4;

    private static final MappingType<SweepSpec> KEYS = new MappingType<>();
    private static final MappingType<Void> DIMENSIONS = new MappingType<>();

    private static final Key<Method> METHOD =
            KEYS.add("method", choice(Method.values()), SweepSpec::method, "How trials are chosen. Default: grid.");
    private static final Key<ParsedMapping> SPACE = KEYS.add(
            "space",
            new ValueType<>(DIMENSIONS.schema(), DIMENSIONS::parse),
            sweep -> MappingType.mapValues(sweep.space(), SweepKeys::writeDomain),
            "The keys to vary, and over what.");
    private static final Key<Integer> TRIALS = KEYS.add(
            "trials",
            upTo(Limits.TRIALS),
            sweep -> sweep.method() == Method.GRID ? null : sweep.trials(),
            "How many random and tpe try. Default: 30.");
    private static final Key<Prune> PRUNE = KEYS.add(
            "prune", choice(Prune.values()), SweepSpec::prune, "halving stops the weaker trials early. Default: none.");
    private static final Key<Long> SEED = KEYS.add("seed", LONG, SweepSpec::seed, "The sampler's seed. Default: 0.");
    private static final Key<Integer> GENERATION = KEYS.add(
            "generation",
            upTo(Limits.TRIALS),
            SweepSpec::generation,
            "How many trials tpe proposes at a time. Default: 4.");

    static final ValueType<SweepSpec> TYPE = new ValueType<>(KEYS.schema(), SweepKeys::parse).orNone();

    private SweepKeys() {}

    /** Lets {@code sweep.space} vary a top-level key. */
    static void addDimension(String name, ValueType<?> type) {
        ValueType<?> scalar = Objects.requireNonNullElse(type.item(), type);
        ValueType<Domain> domain = scalar.isNumber() ? choicesOrRange(choices(type), scalar) : choices(type);
        DIMENSIONS.add(name, domain.orNone(), _ -> null, "The values of " + name + " to try.");
    }

    private static ValueType<Domain> choices(ValueType<?> type) {
        ValueType<JsonNode> value = new ValueType<>(
                type.schema(), (node, key, context) -> Json.MAPPER.valueToTree(type.parse(node, key, context)));
        ValueType<List<JsonNode>> values = list(value, 1, Limits.TRIALS, true);
        return new ValueType<>(
                values.schema(),
                (node, key, context) -> new Choices(values.parser().parse(node, key, context)));
    }

    private static ValueType<Domain> choicesOrRange(ValueType<Domain> choices, ValueType<?> number) {
        MappingType<Void> range = new MappingType<>();
        // Even where the key itself may be none, the ends of its range must be numbers.
        ValueType<?> bound = new ValueType<>(number.schema(), number.parser());
        Key<?> minKey = range.add("min", bound, _ -> null, "The range's minimum, itself included.");
        Key<?> maxKey = range.add("max", bound, _ -> null, "The range's maximum, itself included.");
        Key<Boolean> logKey = range.add("log", FLAG, _ -> null, "Sample evenly in the logarithm. Default: false.");
        return new ValueType<>(Map.of("anyOf", List.of(choices.schema(), range.schema())), (node, key, context) -> {
            if (!(node instanceof SpecNode.Mapping)) {
                return choices.parser().parse(node, key, context);
            }
            ParsedMapping values = range.parse(node, key, context);
            if (!(values.get(minKey) instanceof Number min && values.get(maxKey) instanceof Number max)
                    || min.doubleValue() >= max.doubleValue()) {
                throw new SpecError(node.location(), key + " needs a min, and a max above it.");
            }
            boolean log = values.or(logKey, false);
            if (log && min.doubleValue() == 0) {
                throw new SpecError(values.locationOf(minKey), key + " needs a min above 0 with log: true.");
            }
            return new Range(min.doubleValue(), max.doubleValue(), log, min instanceof Integer);
        });
    }

    private static SweepSpec parse(SpecNode node, String key, ParseContext context) {
        ParsedMapping values = KEYS.parse(node, key, context);
        ParsedMapping space = values.or(SPACE, new ParsedMapping(node.location()));
        Method method = values.or(METHOD, Method.GRID);
        // A misspelt method has its own error, and must not also be held to a grid's rules.
        boolean grid = method == Method.GRID && !values.hasError(METHOD);
        Map<String, Domain> domains = new LinkedHashMap<>();
        double points = 1;
        for (String name : space.names()) {
            if (space.get(name) instanceof Domain domain) {
                domains.put(name, domain);
                if (domain instanceof Choices choices) {
                    points *= choices.values().size();
                } else if (grid) {
                    context.add(
                            space.locationOf(name),
                            "a grid needs a list for sweep.space." + name
                                    + ". List values, or set method: random or tpe.");
                }
            }
        }
        if (domains.isEmpty()) {
            context.add(values.locationOf(SPACE), "sweep.space needs a key to vary, such as lr: [0.03, 0.1, 0.3].");
        }
        if (grid && points > Limits.TRIALS) {
            context.add(
                    values.locationOf(SPACE),
                    "this grid has more than " + Names.count(Limits.TRIALS, "trial")
                            + ". List fewer values, or set method: random or tpe.");
        }
        return new SweepSpec(
                method,
                Collections.unmodifiableMap(domains),
                grid ? (int) points : values.or(TRIALS, DEFAULT_TRIALS),
                values.or(PRUNE, Prune.NONE),
                values.or(SEED, 0L),
                values.or(GENERATION, DEFAULT_GENERATION));
    }

    static @Nullable Object write(@Nullable SweepSpec sweep) {
        return sweep == null ? null : KEYS.write(sweep);
    }

    private static Object writeDomain(Domain domain) {
        return switch (domain) {
            case Choices choices -> Json.MAPPER.convertValue(choices.values(), List.class);
            case Range(double min, double max, boolean log, boolean integer) -> {
                Map<String, Object> range = new LinkedHashMap<>();
                range.put("min", integer ? (Object) (long) min : (Object) min);
                range.put("max", integer ? (Object) (long) max : (Object) max);
                range.put("log", log);
                yield range;
            }
        };
    }
}
