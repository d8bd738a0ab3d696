package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Confusion;
import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Chart;
import dev.lockstep.app.report.page.Colours;
import dev.lockstep.app.report.page.Section;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.Outcome.Mistake;
import java.util.ArrayList;
import java.util.List;

/** What each model gets wrong: its confusion matrix, precision and recall, and its most confident mistakes. */
final class ClassesSection {
    private static final int MOST_CLASSES_IN_A_MATRIX = 30;
    private static final int MOST_CLASSES_IN_A_HALF = 4;
    private static final int MOST_LISTED_MISTAKES = 10;

    record Picture(byte[] pixels, String actual, String predicted, String confidence) {}

    record Pictures(int width, List<Picture> pictures) {}

    private ClassesSection() {}

    static Section of(Store store, Lineup lineup) {
        List<Block.Tab> tabs = new ArrayList<>();
        for (Group group : lineup.featured()) {
            if (group.example().status() != Run.Status.DIVERGED) {
                Confusion.of(store, group)
                        .ifPresent(confusion ->
                                tabs.add(new Block.Tab(lineup.nameInCharts(group), blocks(store, group, confusion))));
            }
        }
        List<Block> blocks = tabs.isEmpty() ? List.of() : List.of(new Block.Tabs("classes", tabs));
        return new Section("Classes", "On the test rows." + lineup.featuredNote(), blocks);
    }

    private static List<Block> blocks(Store store, Group group, Confusion confusion) {
        List<Block> blocks = new ArrayList<>();
        blocks.add(
                group.data().classes().size() <= MOST_CLASSES_IN_A_MATRIX
                        ? matrix(group, confusion)
                        : list(group, confusion));
        List<Mistake> mistakes = store.mistakes(group.example());
        if (!mistakes.isEmpty()) {
            blocks.add(mistakes(group, mistakes));
        }
        return blocks;
    }

    private static Table matrix(Group group, Confusion confusion) {
        List<String> classes = group.data().classes();
        List<String> headings = new ArrayList<>(List.of("Actual ↓ Predicted →"));
        classes.forEach(name -> headings.add(">" + name));
        headings.addAll(List.of(">Precision", ">Recall"));
        Table table = new Table("confusion-" + group.key(), "Confusion matrix", headings);
        for (int actual = 0; actual < classes.size(); actual++) {
            List<Cell> cells = new ArrayList<>(List.of(Cell.text(classes.get(actual))));
            for (int predicted = 0; predicted < classes.size(); predicted++) {
                double count = (double) confusion.count(actual, predicted);
                // The root lets a few errors show beside a full diagonal.
                double strength = Math.sqrt(count / confusion.rowsOf(actual));
                cells.add(
                        count == 0
                                ? Parts.count(0).withTone(Tone.MUTED)
                                : Parts.count(count)
                                        .shaded(actual == predicted ? Colours.ACCENT : Colours.BAD, strength));
            }
            cells.addAll(List.of(share(confusion.precision(actual)), share(confusion.recall(actual))));
            table.row(cells);
        }
        return (classes.size() <= MOST_CLASSES_IN_A_HALF ? table.half() : table).withNote(summed(confusion));
    }

    private static Table list(Group group, Confusion confusion) {
        List<String> classes = group.data().classes();
        Table table = new Table(
                "confusion-" + group.key(),
                "Each class",
                "Class",
                ">Rows",
                ">Precision",
                ">Recall",
                "Most often taken for");
        for (int label = 0; label < classes.size(); label++) {
            int other = confusion.mostMistakenFor(label);
            table.row(
                    Cell.text(classes.get(label)),
                    Parts.count((double) confusion.rowsOf(label)),
                    share(confusion.precision(label)),
                    share(confusion.recall(label)),
                    other < 0
                            ? Cell.EMPTY
                            : Cell.text(classes.get(other))
                                    .withDetail(Figures.count((double) confusion.count(label, other), "row")));
        }
        return table.withNote(summed(confusion));
    }

    private static String summed(Confusion confusion) {
        return confusion.runs() > 1 ? "Summed over " + confusion.runs() + " seeds." : "";
    }

    private static Cell share(double share) {
        return Cell.number(Figures.percent(share), share);
    }

    private static Block mistakes(Group group, List<Mistake> mistakes) {
        List<String> classes = group.data().classes();
        String id = "mistakes-" + group.key();
        String title = "Most confident mistakes";
        String note = "Seed " + group.example().seed() + ".";
        int width = group.data().shape().imageWidth();
        if (width > 0) {
            List<Picture> pictures = mistakes.stream()
                    .map(one -> new Picture(
                            one.pixels(),
                            classes.get(one.actual()),
                            classes.get(one.predicted()),
                            Figures.fixed(100 * one.confidence(), 1) + "%"))
                    .toList();
            return Chart.drawnBy("pictures", id, title, new Pictures(width, pictures))
                    .withHeight(0)
                    .withNote(note);
        }
        Table table = new Table(id, title, ">Test row", "Actual", "Predicted", ">Confidence");
        for (Mistake one : mistakes.subList(0, Math.min(MOST_LISTED_MISTAKES, mistakes.size()))) {
            table.row(
                    Parts.count(one.testRow() + 1),
                    Cell.text(classes.get(one.actual())),
                    Cell.text(classes.get(one.predicted())),
                    share(one.confidence()));
        }
        return table.half().withNote(note + " Rows are counted from 1 within the test split.");
    }
}
