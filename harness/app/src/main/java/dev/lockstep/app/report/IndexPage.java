package dev.lockstep.app.report;

import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.store.Experiment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Everything in the store, newest first. */
final class IndexPage {
    private IndexPage() {}

    static Page of(List<Experiment> oldestFirst, Predicate<Experiment> hasPage) {
        Table<Experiment> table = new Table<>("experiments", oldestFirst.reversed())
                .titled("Newest first")
                .searchable()
                .column(
                        "Name",
                        one -> hasPage.test(one) ? Cell.link(one.name(), Reports.fileName(one)) : Cell.text(one.name()))
                .text("Kind", one -> one.kind().label())
                .column("Status", Badges::status)
                .column("Result", one -> Cell.prose(one.headline()))
                .text("Started", one -> Pages.date(one.started()))
                .column("Id", one -> Cell.code(one.id()));
        if (!oldestFirst.stream().allMatch(hasPage)) {
            table.withNote("A name without a link has no page in this folder yet; 'lockstep report' writes them all.");
        }
        Block content = oldestFirst.isEmpty()
                ? new Block.Paragraph(
                        "Nothing is stored yet. Start with 'lockstep init', then 'lockstep run'.", Tone.MUTED)
                : table;
        return new Page(
                "Index",
                "Reports",
                Cell.EMPTY,
                counts(oldestFirst),
                List.of(),
                List.of(new Section("Experiments", "", content)));
    }

    private static List<String> counts(List<Experiment> experiments) {
        List<String> counts = new ArrayList<>();
        for (Experiment.Kind kind : Experiment.Kind.values()) {
            long count = experiments.stream().filter(one -> one.kind() == kind).count();
            if (count > 0) {
                String noun = switch (kind) {
                    case RUN -> "comparison";
                    case BENCH -> "benchmark";
                    default -> kind.label();
                };
                counts.add(Figures.count((double) count, noun));
            }
        }
        return counts;
    }
}
