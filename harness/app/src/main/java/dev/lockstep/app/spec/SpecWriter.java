package dev.lockstep.app.spec;

import dev.lockstep.app.support.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Spells a resolved spec out as the keys and values of a spec file. */
public final class SpecWriter {
    private SpecWriter() {}

    /** @param folder the folder that paths are written relative to, or null to leave them absolute */
    static Map<String, Object> toMap(Spec spec, @Nullable Path folder) {
        Map<String, Object> map = Keys.ALL.write(spec);
        map.replaceAll((_, value) -> plain(value, folder));
        return map;
    }

    /** Replaces paths and enums with strings, at any depth. */
    private static Object plain(Object value, @Nullable Path folder) {
        return switch (value) {
            case Path path -> folder == null ? path.toString() : relative(path, folder);
            case Map<?, ?> map -> MappingType.mapValues(map, item -> plain(item, folder));
            case List<?> list ->
                list.stream()
                        .map(item -> item == null ? null : plain(item, folder))
                        .toList();
            case Enum<?> constant -> ValueTypes.word(constant);
            default -> value;
        };
    }

    /** Returns the text by which a spec in {@code folder} names an absolute path. */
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
