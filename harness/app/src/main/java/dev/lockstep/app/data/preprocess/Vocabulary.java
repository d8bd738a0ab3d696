package dev.lockstep.app.data.preprocess;

import dev.lockstep.app.data.csv.CsvFile;
import dev.lockstep.app.data.csv.NumberStyle;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;

/** The different values of a column of categories or classes, each with a code. */
final class Vocabulary {
    private static final Pattern DECIMAL = Pattern.compile("[-+]?\\d{1,30}[.,]\\d{1,30}");

    private static final class Spelling {
        final int code;
        int rows;

        Spelling(int code) {
            this.code = code;
        }
    }

    private final Map<String, Spelling> spellings = new LinkedHashMap<>();
    private final Map<String, Integer> codes = new HashMap<>();
    private final List<String> firstPlaces = new ArrayList<>();

    /** The key is equal for {@code Yes}, {@code yes} and {@code yes.}, and for 1 and 1.0. Single letters keep their case. */
    static String key(String word) {
        String normal = Normalizer.normalize(plainNumber(word), Normalizer.Form.NFKC);
        if (normal.length() > 1 && normal.endsWith(".")) {
            normal = normal.substring(0, normal.length() - 1);
        }
        return normal.length() > 1 ? normal.toLowerCase(Locale.ROOT) : normal;
    }

    private static String plainNumber(String word) {
        return DECIMAL.matcher(word).matches()
                ? new BigDecimal(word.replace(',', '.')).stripTrailingZeros().toPlainString()
                : word;
    }

    int code(String word, CsvFile file, long line) {
        Spelling spelling = spellings.get(word);
        if (spelling == null) {
            file.checkText(word, line);
            spelling = new Spelling(codes.computeIfAbsent(key(word), key -> {
                firstPlaces.add(file.path() + ":" + line);
                return firstPlaces.size() - 1;
            }));
            spellings.put(word, spelling);
        }
        spelling.rows++;
        return spelling.code;
    }

    int size() {
        return firstPlaces.size();
    }

    /** The file and line where the word with this code first occurs. */
    String placeOf(int code) {
        return firstPlaces.get(code);
    }

    /** Lists the words by code, each in its commonest spelling. */
    List<String> names() {
        String[] names = new String[size()];
        int[] most = new int[size()];
        spellings.forEach((word, spelling) -> {
            if (spelling.rows > most[spelling.code]) {
                most[spelling.code] = spelling.rows;
                names[spelling.code] = plainNumber(word);
            }
        });
        return List.of(names);
    }

    Map<String, Integer> rowsBySpelling() {
        Map<String, Integer> rows = new LinkedHashMap<>();
        spellings.forEach((word, spelling) -> rows.put(word, spelling.rows));
        return rows;
    }

    /** Counts the rows that have another spelling of their word than the commonest. */
    long respelledRows() {
        List<String> names = names();
        return rowsWhere((spelling, code) -> !plainNumber(spelling).equals(names.get(code)));
    }

    long rowsWhere(BiPredicate<String, Integer> spellingAndCode) {
        return spellings.entrySet().stream()
                .filter(entry -> spellingAndCode.test(entry.getKey(), entry.getValue().code))
                .mapToLong(entry -> entry.getValue().rows)
                .sum();
    }

    /** Orders words by value if all are numbers, and otherwise by code point. */
    static Comparator<String> order(Collection<String> words) {
        return allNumbers(words)
                ? Comparator.comparingDouble(NumberStyle::parseEither)
                : (one, other) -> Arrays.compare(
                        one.codePoints().toArray(), other.codePoints().toArray());
    }

    static boolean allNumbers(Collection<String> words) {
        return words.stream().noneMatch(word -> Double.isNaN(NumberStyle.parseEither(word)));
    }
}
