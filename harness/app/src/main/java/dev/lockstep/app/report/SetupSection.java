package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.analysis.History;
import dev.lockstep.app.analysis.RunConfiguration;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Block.Fact;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.training.DataShape;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What the compared runs share, and where they came from. */
final class SetupSection {
    private SetupSection() {}

    static Section of(Lineup lineup) {
        List<Block> blocks = new ArrayList<>(Parts.provenance(
                lineup.comparison().runs().stream().map(History::run).toList()));
        Set<String> hashes = new HashSet<>();
        for (Group group : lineup.featured()) {
            if (hashes.add(group.data().hash())) {
                blocks.add(data(group.data()));
            }
        }
        List<Fact> shared = new ArrayList<>();
        lineup.groups().get(0).configuration().settings().forEach((key, value) -> {
            if (!lineup.comparison().differingKeys().contains(key) && !key.equals("data_hash")) {
                shared.add(new Fact(key, value));
            }
        });
        blocks.add(new Block.Facts("Shared settings", shared));
        return new Section("Provenance", "", blocks);
    }

    private static Block data(DataInfo data) {
        DataShape shape = data.shape();
        String held = shape.validationRows() > 0 ? Figures.count(shape.validationRows()) + " validation, " : "";
        List<Fact> facts = new ArrayList<>(List.of(
                new Fact("Name", data.name()),
                new Fact(
                        "Rows",
                        Figures.count(shape.trainRows()) + " training, " + held + Figures.count(shape.testRows())
                                + " test"),
                new Fact("Features", Figures.count(shape.features())),
                new Fact(
                        "Classes",
                        Figures.count(shape.classes()) + "; always guessing the commonest scores "
                                + Figures.percent(data.commonestShare())),
                new Fact("Hash", RunConfiguration.shortHash(data.hash()))));
        data.notes().forEach(note -> facts.add(new Fact("Note", note)));
        return new Block.Facts("Data", facts);
    }
}
