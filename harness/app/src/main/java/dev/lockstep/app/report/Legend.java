package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Colours;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The order, names and colours that a comparison's groups have in all of its tables and charts. */
final class Legend {
    /** How many groups get a bar, a picture or a tab of their own. */
    private static final int FEATURED = 8;

    private final Comparison comparison;
    private final List<Group> groups;
    private final boolean oneImplementation;

    Legend(Comparison comparison) {
        this.comparison = comparison;
        Map<String, Group> ordered = new LinkedHashMap<>();
        if (comparison.groups().size() > FEATURED) {
            comparison.byAccuracy().forEach(group -> ordered.put(group.key(), group));
        }
        comparison.groups().forEach(group -> ordered.putIfAbsent(group.key(), group));
        groups = new ArrayList<>(ordered.values());
        oneImplementation =
                groups.stream().map(Group::implementation).distinct().count() == 1;
    }

    Comparison comparison() {
        return comparison;
    }

    /** Groups are in the order in which they ran. If there are too many to feature, the most accurate come first. */
    List<Group> groups() {
        return groups;
    }

    List<Group> featured() {
        return groups.subList(0, Math.min(FEATURED, groups.size()));
    }

    /** A sentence for a section that shows only the featured groups; empty if that is all of them. */
    String featuredNote() {
        return groups.size() > FEATURED ? " The first " + FEATURED + " rows of the results are shown." : "";
    }

    /** A group has its implementation's colour. If all share one implementation, only the featured get colours, each its own. */
    @Nullable
    String colourOf(Group group) {
        if (!oneImplementation || groups.size() == 1) {
            return Colours.of(group.implementation());
        }
        int place = featured().stream().map(Group::key).toList().indexOf(group.key());
        return place < 0 ? null : Colours.besides(group.implementation()).get(place);
    }

    String colourOrGrey(Group group) {
        String colour = colourOf(group);
        return colour == null ? Colours.MUTED : colour;
    }

    /** A chart has no column for the verdict, so a wrong implementation carries it in its name. */
    String nameInCharts(Group group) {
        if (group.seeds().check().failed()) {
            return group.label() + " (failed its check)";
        }
        String status = group.seeds().status();
        return status.contains("finished") || status.contains("running")
                ? group.label()
                : group.label() + " (" + status + ")";
    }

    Cell cell(Group group) {
        return Cell.swatch(group.label(), colourOrGrey(group));
    }
}
