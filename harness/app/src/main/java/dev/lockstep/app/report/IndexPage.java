package dev.lockstep.app.report;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Page;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.app.store.Experiment;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Everything in the store, newest first. */
final class IndexPage {
    private IndexPage() {}

    static Page of(List<Experiment> oldestFirst, Predicate<Experiment> hasPage) {
        Table table = new Table("experiments", "Newest first", "Name", "Kind", "Status", "Result", "Started", "Id")
                .searchable();
        for (int i = oldestFirst.size() - 1; i >= 0; i--) {
            Experiment experiment = oldestFirst.get(i);
            boolean linked = hasPage.test(experiment);
            if (!linked) {
                table.withNote(
                        "A name without a link has no page in this folder yet; 'lockstep report' writes them all.");
            }
            table.row(
                    linked ? Cell.link(experiment.name(), Reports.fileName(experiment)) : Cell.text(experiment.name()),
                    Cell.text(experiment.kind().label()),
                    Parts.status(experiment),
                    Cell.prose(experiment.headline()),
                    Cell.text(Parts.date(experiment.started())),
                    Cell.code(experiment.id()));
        }
        Block content = oldestFirst.isEmpty()
                ? new Block.Text("Nothing is stored yet. Start with 'lockstep init', then 'lockstep run'.", Tone.MUTED)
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
