package dev.lockstep.app.data;

import java.util.List;

/** The words for no value, in any letter case. An empty cell always is one. */
final class Missing {
    private final String[] words;
    private final double[] numbers;

    Missing(List<String> words) {
        this.words = words.toArray(String[]::new);
        this.numbers = words.stream()
                .mapToDouble(Numerals::parseEither)
                .filter(number -> !Double.isNaN(number))
                .toArray();
    }

    boolean test(String cell) {
        for (String word : words) {
            if (word.equalsIgnoreCase(cell)) {
                return true;
            }
        }
        return cell.isEmpty() || (numbers.length > 0 && test(Numerals.parseEither(cell)));
    }

    /** A word for no value may be a number, such as -999, which a file may also spell -999.0. */
    boolean test(double cell) {
        for (double number : numbers) {
            if (number == cell) {
                return true;
            }
        }
        return false;
    }

    boolean includesNumbers() {
        return numbers.length > 0;
    }
}
