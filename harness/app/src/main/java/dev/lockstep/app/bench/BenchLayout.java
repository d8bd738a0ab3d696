package dev.lockstep.app.bench;

import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Unit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The layout of a benchmark's scores, which the terminal and the page share. */
public final class BenchLayout {
    private BenchLayout() {}

    public static String text(BenchReport report) {
        List<String> failures = new ArrayList<>();
        report.failures().forEach((name, reason) -> failures.add(name + " failed: " + reason));
        return PlainText.of(new Block.Paragraph(report.shape()), scores(report), new Block.Items("", failures));
    }

    public static Table<BenchScore> scores(BenchReport report) {
        List<BenchScore> scores = Stream.of(Operation.values())
                .flatMap(operation -> report.scoresOf(operation).stream())
                .toList();
        return new Table<>("scores", scores)
                .text("Operation", score -> score.operation().label())
                .column("Implementation", score -> Cell.implementation(score.implementation()))
                .column("Time", Unit.SECONDS, score -> score.nanoseconds() / 1e9)
                .column("Error", score -> error(score.error() / 1e9))
                .column("Rows/s", Unit.COUNT, report::rowsPerSecond)
                .column("Bytes allocated", Unit.COUNT, BenchScore::bytesPerOperation)
                .column("Allocated MB/s", score -> megabytes(score.bytesPerSecond() / 1e6))
                .withNote("JMH, " + report.settings().description()
                        + ". An error is half the 99.9% confidence interval.");
    }

    private static Cell error(double seconds) {
        Cell cell = Cell.of(seconds, Unit.SECONDS);
        return Double.isNaN(seconds) ? cell : cell.shownAs("± " + cell.text());
    }

    private static Cell megabytes(double megabytes) {
        return Cell.of(megabytes, Unit.DECIMAL).shownAs(Figures.fixed(megabytes, 1));
    }
}
