package dev.lockstep.app.data.csv;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Finds the training file's columns in another file. */
public final class ColumnMapping {
    private static final int MOST_PROBLEMS = 10;

    private ColumnMapping() {}

    /**
     * Matches columns by name. A file without a header takes its names from the first layout of its width.
     *
     * @return each wanted column's position
     */
    public static int[] positions(CsvFile file, List<String> wanted, List<List<String>> layouts) {
        List<String> present = file.columns();
        Map<String, String> standsFor = new HashMap<>();
        if (!file.hasHeader()) {
            List<String> layout = layouts.stream()
                    .filter(names -> names.size() == present.size())
                    .findFirst()
                    .orElseThrow(() -> new BadInput(file.path() + " has " + Names.count(present.size(), "column")
                            + " and no header that names them. Give it a first row with " + Names.list(wanted) + "."));
            for (int i = 0; i < layout.size(); i++) {
                standsFor.put(layout.get(i), present.get(i));
            }
        }
        int[] positions = new int[wanted.size()];
        Set<Integer> taken = new HashSet<>();
        List<String> problems = new ArrayList<>();
        for (int i = 0; i < positions.length && problems.size() < MOST_PROBLEMS; i++) {
            String name = wanted.get(i);
            positions[i] = file.positionOf(standsFor.getOrDefault(name, name));
            if (positions[i] == CsvFile.ABSENT || !taken.add(positions[i])) {
                problems.add(file.path() + " lacks the training file's column " + Names.quote(name)
                        + ". Add it, or rename one of " + Names.list(present) + ".");
            }
        }
        BadInput.throwIfAny(problems);
        return positions;
    }
}
