package dev.lockstep.app.spec;

import dev.lockstep.app.support.Json;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells a resolved spec out as the keys and values of a spec file. */
public final class SpecWriter {
    private final @Nullable Path folder;

    /** @param folder what paths are written relative to, or null to leave them absolute */
    SpecWriter(@Nullable Path folder) {
        this.folder = folder;
    }

    Map<String, Object> toMap(Spec spec) {
        Map<String, Object> map = new LinkedHashMap<>();
        put(map, Keys.NAME, spec.name());
        put(map, Keys.DATA, data(spec.data()));
        put(map, Keys.HIDDEN, spec.hidden());
        put(map, Keys.ACTIVATION, spec.activation());
        put(map, Keys.LOSS, spec.loss());
        put(map, Keys.INIT, spec.init());
        put(map, Keys.INIT_STD, spec.init() == Spec.InitKind.NORMAL ? spec.initStd() : null);
        put(map, Keys.WEIGHTS, spec.weights());
        put(map, Keys.OPTIMIZER, spec.optimizer());
        put(map, Keys.LR, spec.lr());
        put(map, Keys.MOMENTUM, spec.momentum());
        put(map, Keys.WEIGHT_DECAY, spec.weightDecay());
        put(map, Keys.SCHEDULE, spec.schedule());
        put(map, Keys.BATCH_SIZE, spec.batchSize());
        put(map, Keys.EPOCHS, spec.epochs());
        put(map, Keys.SHUFFLE, spec.shuffle());
        put(map, Keys.SEED, spec.seeds().size() == 1 ? spec.seeds().get(0) : spec.seeds());
        put(map, Keys.VALIDATION, spec.validation());
        put(map, Keys.PATIENCE, spec.patience() > 0 ? spec.patience() : null);
        put(map, Keys.METRIC, spec.metric());
        put(map, Keys.TARGET_ACCURACY, spec.targetAccuracy());
        put(map, Keys.IMPLEMENTATIONS, spec.implementations());
        put(map, Keys.PLUGINS, spec.plugins().isEmpty() ? null : spec.plugins());
        put(map, Keys.SWEEP, spec.sweep() == null ? null : sweep(spec.sweep()));
        put(map, Keys.GATE, spec.gate().equals(GateSpec.DEFAULT) ? null : GateKeys.toMap(spec.gate()));
        return map;
    }

    private Object data(DataSpec data) {
        Map<String, Object> map = new LinkedHashMap<>();
        switch (data) {
            case DataSpec.BuiltIn _ -> {
                return data.title();
            }
            case DataSpec.Idx idx -> put(map, DataKeys.IDX, idx.folder());
            case DataSpec.Csv csv -> {
                put(map, DataKeys.TRAIN, csv.train());
                put(map, DataKeys.TEST, csv.test());
                put(map, DataKeys.LABEL, csv.label());
                put(map, DataKeys.IGNORE, csv.ignore().isEmpty() ? null : csv.ignore());
                put(map, DataKeys.CATEGORICAL, csv.categorical().isEmpty() ? null : csv.categorical());
                put(map, DataKeys.MISSING, csv.missing().equals(DataSpec.Csv.DEFAULT_MISSING) ? null : csv.missing());
                put(map, DataKeys.SCALE, csv.scale());
                put(map, DataKeys.HEADER, csv.header());
                put(map, DataKeys.DECIMAL, csv.decimal());
            }
        }
        return map;
    }

    private static Map<String, Object> sweep(SweepSpec sweep) {
        Map<String, Object> space = new LinkedHashMap<>();
        sweep.space().forEach((key, domain) -> space.put(key, domain(domain)));
        Map<String, Object> map = new LinkedHashMap<>();
        map.put("method", ValueTypes.word(sweep.method()));
        map.put("space", space);
        if (sweep.method() != SweepSpec.Method.GRID) {
            map.put("trials", sweep.trials());
        }
        map.put("prune", ValueTypes.word(sweep.prune()));
        map.put("seed", sweep.seed());
        map.put("generation", sweep.generation());
        return map;
    }

    private static Object domain(SweepSpec.Domain domain) {
        return switch (domain) {
            case SweepSpec.Choices choices -> Json.MAPPER.convertValue(choices.values(), List.class);
            case SweepSpec.Range(double min, double max, boolean log, boolean integer) -> {
                Map<String, Object> ends = new LinkedHashMap<>();
                ends.put("min", integer ? (Object) (long) min : (Object) min);
                ends.put("max", integer ? (Object) (long) max : (Object) max);
                ends.put("log", log);
                yield ends;
            }
        };
    }

    private void put(Map<String, Object> map, Key<?> key, @Nullable Object value) {
        if (value != null) {
            map.put(key.name(), plain(value));
        }
    }

    private Object plain(Object value) {
        return switch (value) {
            case Path path -> folder == null ? path.toString() : relative(path, folder);
            case List<?> list -> list.stream().map(this::plain).toList();
            case Enum<?> constant -> ValueTypes.word(constant);
            default -> value;
        };
    }

    /** How a spec in {@code folder} names an absolute path. */
    public static String relative(Path path, Path folder) {
        Path base = folder.toAbsolutePath().normalize();
        String text = (base.getRoot().equals(path.getRoot()) ? base.relativize(path) : path).toString();
        return text.isEmpty() ? "." : text.startsWith("~") ? "./" + text : text;
    }

    static String yaml(Map<String, Object> keys) {
        StringBuilder text = new StringBuilder();
        keys.forEach((key, value) -> text.append(key + ": " + inline(value) + "\n"));
        return text.toString();
    }

    /** A plain Java value as one line of YAML, in quotes only where a reader could take it for something else. */
    public static String inline(@Nullable Object value) {
        return switch (value) {
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .map(entry -> inline(entry.getKey()) + ": " + inline(entry.getValue()))
                        .collect(Collectors.joining(", ", "{", "}"));
            case List<?> list -> list.stream().map(SpecWriter::inline).collect(Collectors.joining(", ", "[", "]"));

            // JSON's strings are YAML's too, once the characters that YAML alone forbids are escaped.
            case String text
            when !Plain.fits(text) ->
                Plain.FORBIDDEN
                        .matcher(Json.MAPPER.writeValueAsString(text))
                        .replaceAll(match ->
                                String.format("\\\\u%04x", (int) match.group().charAt(0)));
            case null, default -> String.valueOf(value);
        };
    }

    private static final class Plain {
        static final Pattern WORDS = Pattern.compile("(\\.\\./|/|[\\p{L}_])[\\p{L}\\d_./-]*");
        static final Pattern FORBIDDEN = Pattern.compile("[\\x7f-\\x9f\\u2028\\u2029\\ufeff\\ufffe\\uffff]");
        static final Set<String> RESERVED = Set.of("null", "true", "false", "yes", "no", "on", "off", "none");

        static boolean fits(String text) {
            return WORDS.matcher(text).matches() && !RESERVED.contains(text.toLowerCase(Locale.ROOT));
        }
    }
}
