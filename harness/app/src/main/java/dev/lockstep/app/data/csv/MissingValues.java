package dev.lockstep.app.data.csv;

import java.util.List;

/** The words for no value, in any letter case. An empty cell always is one. */
public final class MissingValues {
    private final String[] words;
    private final double[] numbers;

    public MissingValues(List<String> words) {
        this.words = words.toArray(String[]::new);
        this.numbers = words.stream()
                .mapToDouble(NumberStyle::parseEither)
                .filter(number -> !Double.isNaN(number))
                .toArray();
    }

    public boolean test(String cell) {
        for (String word : words) {
            if (word.equalsIgnoreCase(cell)) {
                return true;
            }
        }
        return cell.isEmpty() || (numbers.length > 0 && test(NumberStyle.parseEither(cell)));
    }

    /** A word for no value may be a number, such as -999, which a file may also spell -999.0. */
    public boolean test(double cell) {
        for (double number : numbers) {
            if (number == cell) {
                return true;
            }
        }
        return false;
    }

    public boolean includesNumbers() {
        return numbers.length > 0;
    }
}
