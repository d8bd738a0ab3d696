package dev.lockstep.app.query;

import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some runs in an order, to filter and sort further. */
public final class RunList {
    private record Ranked(Listed run, @Nullable Object value) {}

    /** Where field names are looked up, so that a filter's spelling is not judged by what another left. */
    private final List<Listed> all;

    private final List<Listed> chosen;

    private RunList(List<Listed> all, List<Listed> chosen) {
        this.all = all;
        this.chosen = chosen;
    }

    public static RunList of(Store store, List<Run> runs) {
        List<Listed> all = Listed.of(store, runs);
        return new RunList(all, all);
    }

    /** Refuses a filter that is mistaken whatever the runs are. */
    public static void checkFilters(List<String> filters) {
        new RunList(List.of(), List.of()).where(filters);
    }

    public Field field(String name) {
        return Fields.named(name, all);
    }

    /** Those that match a filter such as {@code loss < 0.1 and lr = 0.1}. */
    public RunList where(String filter) {
        Predicate<Listed> matches = new Filter(filter, all);
        return new RunList(all, chosen.stream().filter(matches).toList());
    }

    /** Those that match all of the filters. */
    public RunList where(List<String> filters) {
        RunList list = this;
        for (String filter : filters) {
            list = list.where(filter);
        }
        return list;
    }

    public RunList reversed() {
        List<Listed> reversed = new ArrayList<>(chosen);
        Collections.reverse(reversed);
        return new RunList(all, reversed);
    }

    /** Scores from the best and all else from the lowest, or the reverse. NaN and no value are always last. */
    public RunList sortedBy(Field field, boolean reverse) {
        Comparator<Object> rising = RunList::compare;
        Comparator<Object> order = reverse == field.isHigherBetter() ? rising : rising.reversed();
        return new RunList(
                all,
                chosen.stream()
                        .map(run -> new Ranked(run, field.comparable(run)))
                        .sorted(Comparator.comparing(Ranked::value, Comparator.nullsLast(order)))
                        .map(Ranked::run)
                        .toList());
    }

    public RunList first(int most) {
        return new RunList(all, chosen.subList(0, Math.min(most, chosen.size())));
    }

    public List<Listed> listed() {
        return chosen;
    }

    public List<Run> runs() {
        return Listed.runs(chosen);
    }

    private static int compare(Object one, Object other) {
        if (one instanceof Number left && other instanceof Number right) {
            return Double.compare(left.doubleValue(), right.doubleValue());
        }
        if (one instanceof Number || other instanceof Number) {
            return one instanceof Number ? -1 : 1;
        }
        return String.CASE_INSENSITIVE_ORDER.compare(one.toString(), other.toString());
    }
}
