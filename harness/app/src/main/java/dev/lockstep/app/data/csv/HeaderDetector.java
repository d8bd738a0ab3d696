package dev.lockstep.app.data.csv;

import java.util.ArrayList;
import java.util.List;

/** Tells a row of names from a row of data by comparing it with the rows below. */
final class HeaderDetector {
    private static final int SURELY_COUNTED = 4;
    private static final int EARLIEST_YEAR = 1000;

    /** The numbers that the top row has above columns of numbers. */
    private final List<Double> numbers = new ArrayList<>();

    private int wordsAboveNumbers;
    private int wordsThatRecur;
    private int wordsUnlikeTheirColumn;
    private boolean fractionsBelow;

    HeaderDetector(List<String> top, List<List<String>> below, MissingValues missing) {
        for (int column = 0; column < top.size(); column++) {
            String cell = top.get(column);
            ColumnSample sample = ColumnSample.of(below, column, missing);
            if (missing.test(cell) || sample.values().isEmpty()) {
                continue;
            }
            if (!sample.isNumeric()) {
                boolean recurs = sample.values().contains(cell);
                wordsThatRecur += recurs ? 1 : 0;
                wordsUnlikeTheirColumn +=
                        !recurs && 2 * sample.distinct() <= sample.values().size() ? 1 : 0;
            } else if (NumberStyle.looksNumeric(cell)) {
                numbers.add(NumberStyle.parseEither(cell));
                fractionsBelow |= sample.values().stream().anyMatch(value -> NumberStyle.parseEither(value) % 1 != 0);
            } else {
                wordsAboveNumbers++;
            }
        }
    }

    /** A header is evident from words above numbers, or from the 0, 1, 2 that pandas gives to unnamed columns. */
    boolean isEvident() {
        if (wordsAboveNumbers > 0) {
            return wordsAboveNumbers > numbers.size() || (wordsThatRecur == 0 && riseAsYearsDo());
        }
        for (int i = 0; i < numbers.size(); i++) {
            if (numbers.get(i) != i) {
                return false;
            }
        }
        return wordsThatRecur == 0 && numbers.size() >= (fractionsBelow ? 2 : SURELY_COUNTED);
    }

    boolean isLikely() {
        if (isEvident()) {
            return true;
        }
        if (numbers.isEmpty()) {
            return wordsThatRecur == 0 || wordsUnlikeTheirColumn > wordsThatRecur;
        }
        boolean series = numbers.size() > 1 && numbers.get(0) >= EARLIEST_YEAR && riseAsYearsDo();
        return series && wordsThatRecur == 0 && wordsUnlikeTheirColumn > 0;
    }

    private boolean riseAsYearsDo() {
        double last = -1;
        for (double number : numbers) {
            if (number % 1 != 0 || number <= last) {
                return false;
            }
            last = number;
        }
        return true;
    }
}
