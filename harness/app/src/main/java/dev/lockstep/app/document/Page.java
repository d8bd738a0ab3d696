package dev.lockstep.app.document;

import java.util.List;

/**
 * A report as data. All of its strings are plain text: the templates escape them.
 *
 * @param kind what the page is, above its title: "Comparison", "Sweep"
 * @param status a {@link Cell#badge} beside the title, or {@link Cell#EMPTY}
 * @param about short facts under the title: the date, the data, the number of runs
 * @param findings the answers, which come before anything else; four fill a row
 * @param sections those without blocks are left out
 */
public record Page(
        String kind, String title, Cell status, List<String> about, List<Finding> findings, List<Section> sections) {
    public Page {
        sections =
                sections.stream().filter(section -> !section.blocks().isEmpty()).toList();
    }
}
