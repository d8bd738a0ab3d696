package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Confusion;
import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Chart;
import dev.lockstep.app.document.Colours;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.Outcome.Mistake;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** What each model gets wrong: its confusion matrix, precision and recall, and its most confident mistakes. */
final class ClassesSection {
    private static final int MOST_CLASSES_IN_A_MATRIX = 30;
    private static final int MOST_CLASSES_IN_A_HALF = 4;
    private static final int MOST_LISTED_MISTAKES = 10;

    record Picture(byte[] pixels, String actual, String predicted, String confidence) {}

    record Pictures(int width, List<Picture> pictures) {}

    private ClassesSection() {}

    static Section of(Store store, Legend legend) {
        List<Block.Tab> tabs = new ArrayList<>();
        for (Group group : legend.featured()) {
            if (group.example().status() != Run.Status.DIVERGED) {
                Confusion.of(store, group)
                        .ifPresent(confusion ->
                                tabs.add(new Block.Tab(legend.nameInCharts(group), blocks(store, group, confusion))));
            }
        }
        return new Section("Classes", "On the test rows." + legend.featuredNote(), new Block.Tabs("classes", tabs));
    }

    private static List<Block> blocks(Store store, Group group, Confusion confusion) {
        List<String> classes = group.data().classes();
        Table<Integer> table = new Table<>(
                        "confusion-" + group.key(),
                        IntStream.range(0, classes.size()).boxed().toList())
                .withNote(confusion.runs() > 1 ? "Summed over " + confusion.runs() + " seeds." : "");
        boolean matrix = classes.size() <= MOST_CLASSES_IN_A_MATRIX;
        if (matrix) {
            table.titled("Confusion matrix").text("Actual ↓ Predicted →", classes::get);
            IntStream.range(0, classes.size())
                    .forEach(predicted ->
                            table.column(classes.get(predicted), actual -> count(confusion, actual, predicted)));
        } else {
            table.titled("Each class").text("Class", classes::get).column("Rows", Unit.COUNT, label ->
                    (double) confusion.rowsOf(label));
        }
        table.column("Precision", Unit.FRACTION, confusion::precision)
                .column("Recall", Unit.FRACTION, confusion::recall);
        if (!matrix) {
            table.column("Most often taken for", label -> mostMistakenFor(confusion, label, classes));
        }
        Block sized = classes.size() <= MOST_CLASSES_IN_A_HALF ? table.half() : table;
        List<Mistake> mistakes = store.mistakes(group.example());
        return mistakes.isEmpty() ? List.of(sized) : List.of(sized, mistakes(group, mistakes));
    }

    private static Cell count(Confusion confusion, int actual, int predicted) {
        double count = (double) confusion.count(actual, predicted);
        Cell cell = Cell.of(count, Unit.COUNT);
        // The square root lets a few errors show beside a full diagonal.
        double strength = Math.sqrt(count / confusion.rowsOf(actual));
        return count == 0
                ? cell.withTone(Tone.MUTED)
                : cell.shaded(actual == predicted ? Colours.ACCENT : Colours.BAD, strength);
    }

    private static Cell mostMistakenFor(Confusion confusion, int label, List<String> classes) {
        int other = confusion.mostMistakenFor(label);
        return other < 0
                ? Cell.EMPTY
                : Cell.text(classes.get(other))
                        .withDetail(Figures.count((double) confusion.count(label, other), "row"));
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
        return new Table<>(id, mistakes.stream().limit(MOST_LISTED_MISTAKES).toList())
                .titled(title)
                .column("Test row", Unit.COUNT, one -> one.testRow() + 1)
                .text("Actual", one -> classes.get(one.actual()))
                .text("Predicted", one -> classes.get(one.predicted()))
                .column("Confidence", Unit.FRACTION, Mistake::confidence)
                .half()
                .withNote(note + " Rows are counted from 1 within the test split.");
    }
}
