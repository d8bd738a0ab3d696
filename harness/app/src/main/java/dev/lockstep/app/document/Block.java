package dev.lockstep.app.document;

import java.util.ArrayList;
import java.util.List;

/**
 * A piece of a result's layout. {@link PlainText}, {@link Markdown} and {@link Html} each draw a list of blocks, and
 * leave out the empty ones. All strings are plain text, which each format escapes. An id is unique on its page, and stays
 * the same while the page is updated live.
 */
public sealed interface Block permits Table, Chart, Block.Paragraph, Block.Items, Block.Code, Block.Facts, Block.Tabs {
    default boolean isEmpty() {
        return false;
    }

    /** Any tone but plain makes the paragraph a call-out. */
    record Paragraph(String text, Tone tone) implements Block {
        public Paragraph(String text) {
            this(text, Tone.PLAIN);
        }

        @Override
        public boolean isEmpty() {
            return text.isEmpty();
        }
    }

    /** A list with one item on each line. */
    record Items(String title, List<String> items) implements Block {
        @Override
        public boolean isEmpty() {
            return items.isEmpty();
        }
    }

    /** Preformatted text, which a page shows with a button that copies it. */
    record Code(String title, String text) implements Block {}

    /** A list of named values. */
    record Facts(String title, List<Fact> facts) implements Block {
        public Facts(String title) {
            this(title, new ArrayList<>());
        }

        public Facts add(String name, String value) {
            facts.add(new Fact(name, value));
            return this;
        }

        List<String> lines() {
            return facts.stream().map(fact -> fact.name() + ": " + fact.value()).toList();
        }
    }

    record Fact(String name, String value) {}

    /** Only a page has tabs. It shows one at a time, or all of them in print and without JavaScript. */
    record Tabs(String id, List<Tab> tabs) implements Block {
        @Override
        public boolean isEmpty() {
            return tabs.isEmpty();
        }
    }

    record Tab(String label, List<Block> blocks) {}
}
