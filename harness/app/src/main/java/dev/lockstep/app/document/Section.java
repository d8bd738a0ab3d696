package dev.lockstep.app.document;

import java.util.List;
import java.util.Locale;

/**
 * A part of a page, listed in its menu.
 *
 * @param title a word or two of Lockstep's own, unique on the page
 * @param note how to read the section, or empty
 */
public record Section(String title, String note, List<Block> blocks) {
    public Section {
        blocks = blocks.stream().filter(block -> !block.isEmpty()).toList();
    }

    public Section(String title, String note, Block... blocks) {
        this(title, note, List.of(blocks));
    }

    public String id() {
        return "section-" + title.toLowerCase(Locale.ROOT).replace(' ', '-');
    }
}
