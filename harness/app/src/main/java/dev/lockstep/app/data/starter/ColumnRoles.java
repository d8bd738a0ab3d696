package dev.lockstep.app.data.starter;

import dev.lockstep.app.data.csv.ColumnSample;
import dev.lockstep.app.data.csv.CsvFile;
import dev.lockstep.app.data.csv.NumberStyle;
import dev.lockstep.app.data.preprocess.ClassLabels;
import dev.lockstep.app.data.preprocess.CsvDataset;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a table's columns seem to be, for a starter spec to spell out. */
record ColumnRoles(String label, List<String> ignore, List<String> categorical, int rows) {
    private static final List<String> LABEL_NAMES =
            List.of("label", "target", "survived", "churn", "outcome", "diagnosis", "species", "class", "y");
    /** Taken even where its values are no classes, so that the user hears why rather than predicts something else. */
    private static final String SURE_LABEL_NAME = "(?i)label|target";

    private static final String ID_NAME = "(?i:(.*[\\W_])?(id|uuid))|.*\\p{Ll}I[dD]";
    private static final int FEW = 10;

    /** @param label the user's choice, or null to guess it too */
    static ColumnRoles of(Path path, @Nullable String label) {
        CsvFile file = CsvDataset.open(DataSpec.Csv.of(path));
        List<String> candidates = labelCandidates(file, label);
        Map<String, Set<String>> distinct = new HashMap<>();
        for (String name : file.columns()) {
            if (candidates.contains(name) || !words(file.sampleOf(name)).isEmpty()) {
                distinct.put(name, new HashSet<>());
            }
        }
        int rows = survey(file, distinct);
        String chosen = candidates.stream()
                .filter(name -> label != null
                        || name.matches(SURE_LABEL_NAME)
                        || (fitsAsLabel(distinct.getOrDefault(name, Set.of()), rows)
                                && !file.sampleOf(name).isDates()))
                .findFirst()
                .orElseThrow(() -> new BadInput(path + " has no column that is plainly one of classes. Name it with"
                        + " --label. Lockstep classifies, so a continuous value needs binning first."));
        List<String> ignore = new ArrayList<>();
        List<String> categorical = new ArrayList<>();
        for (String name : file.columns()) {
            ColumnSample sample = file.sampleOf(name);
            int different = distinct.getOrDefault(name, Set.of()).size();
            if (name.equals(chosen)) {
                continue;
            }
            if (isIdentifier(name, sample, different, rows, file.sampleRows())) {
                ignore.add(name);
            } else if (isCategorical(sample, different)) {
                categorical.add(name);
            }
        }
        return new ColumnRoles(chosen, ignore, categorical, rows);
    }

    /** Lists columns with a typical label's name, then the last, the first, and columns of words from the right. */
    private static List<String> labelCandidates(CsvFile file, @Nullable String label) {
        List<String> columns = file.columns();
        if (label != null) {
            int position = file.positionOfNameOrNumber(label);
            if (position == CsvFile.ABSENT) {
                throw new BadInput(
                        file.path() + " has no column " + Names.quote(label) + ". " + Names.suggest(label, columns));
            }
            return List.of(file.nameAt(position));
        }
        Set<String> candidates = new LinkedHashSet<>();
        for (String telling : LABEL_NAMES) {
            columns.stream().filter(telling::equalsIgnoreCase).forEach(candidates::add);
        }
        candidates.add(columns.getLast());
        candidates.add(columns.get(0));
        for (int i = columns.size() - 1; i >= 0; i--) {
            if (!file.sampleOf(columns.get(i)).isNumeric()) {
                candidates.add(columns.get(i));
            }
        }
        return List.copyOf(candidates);
    }

    /** Gathers these columns' different values from the whole file, which may be sorted, and counts its rows. */
    private static int survey(CsvFile file, Map<String, Set<String>> distinct) {
        List<String> names = List.copyOf(distinct.keySet());
        List<Set<String>> sets = List.copyOf(distinct.values());
        int[] positions = names.stream().mapToInt(file::positionOf).toArray();
        boolean[] numeric = new boolean[file.width()];
        for (int position = 0; position < numeric.length; position++) {
            numeric[position] = !distinct.containsKey(file.nameAt(position));
        }
        int[] rows = {0};
        file.read(numeric, row -> {
            for (int i = 0; i < positions.length; i++) {
                if (positions[i] < row.size()
                        && sets.get(i).size() <= Limits.CATEGORIES
                        && !file.missing().test(row.text(positions[i]))) {
                    sets.get(i).add(row.text(positions[i]));
                }
            }
            return ++rows[0] <= Limits.ROWS;
        });
        return rows[0];
    }

    private static boolean fitsAsLabel(Set<String> values, int rows) {
        return values.size() > 1
                && values.size() < rows
                && values.size() <= Limits.CLASSES
                && ClassLabels.couldBeClasses(List.copyOf(values), rows);
    }

    private static List<String> words(ColumnSample sample) {
        return sample.values().stream()
                .filter(value -> !NumberStyle.looksNumeric(value))
                .toList();
    }

    private static boolean isIdentifier(String name, ColumnSample sample, int different, int rows, int sampleRows) {
        boolean allDifferent = sample.distinct() == sample.values().size();
        if (sample.countsRows()
                || sample.isSerial()
                || sample.isDates()
                || (name.matches(ID_NAME) && (allDifferent || sample.distinct() > 2 * FEW))) {
            return true;
        }
        // Ticket numbers and the like mix digits with many different words.
        boolean wordy = !sample.isNumeric() || new HashSet<>(words(sample)).size() > FEW;
        return wordy
                && (different > Limits.CATEGORIES
                        || ColumnSample.identify(
                                different, (long) rows * sample.values().size() / Math.max(1, sampleRows)));
    }

    /** Words, or a few numbers among which words recur, as in 0, 1, 2, 3+. */
    private static boolean isCategorical(ColumnSample sample, int different) {
        return !sample.values().isEmpty()
                && (!sample.isNumeric() || (different <= FEW && words(sample).size() > 1));
    }
}
