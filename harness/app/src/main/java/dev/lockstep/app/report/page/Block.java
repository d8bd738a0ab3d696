package dev.lockstep.app.report.page;

import dev.lockstep.app.document.Tone;
import java.util.List;

/** One card of a section. An id is unique on its page and stays the same while the page is updated live. */
public sealed interface Block permits Table, Chart, Block.Text, Block.Code, Block.Facts, Block.Tabs {
    /** A paragraph; any tone but plain makes it a call-out. */
    record Text(String text, Tone tone) implements Block {}

    /** A command or a file's text, with a button that copies it. */
    record Code(String title, String text) implements Block {}

    record Facts(String title, List<Fact> facts) implements Block {}

    record Fact(String name, String value) {}

    /** Shows one tab at a time; in print and without JavaScript, all of them. */
    record Tabs(String id, List<Tab> tabs) implements Block {}

    record Tab(String label, List<Block> blocks) {}
}
