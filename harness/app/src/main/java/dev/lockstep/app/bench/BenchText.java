package dev.lockstep.app.bench;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.terminal.TextTable;
import java.util.List;

/** A bench's scores in words and figures, for the terminal and the page alike. */
public final class BenchText {
    public static final List<String> HEADINGS =
            List.of("Operation", "Implementation", ">Time", ">Error", ">Rows/s", ">Bytes allocated", ">Allocated MB/s");

    private BenchText() {}

    public static String of(BenchReport report) {
        TextTable table = new TextTable(HEADINGS);
        for (Operation operation : Operation.values()) {
            report.scoresOf(operation).forEach(score -> table.row(row(report, score)));
        }
        StringBuilder text = new StringBuilder(report.shape()).append("\n\n");
        if (!report.scores().isEmpty()) {
            text.append(table).append('\n').append(method(report)).append('\n');
        }
        report.failures().forEach((name, reason) -> text.append(name + " failed: " + reason + "\n"));
        return text.toString();
    }

    public static List<String> row(BenchReport report, BenchScore score) {
        return List.of(
                score.operation().label(),
                score.implementation(),
                time(score.nanoseconds()),
                Double.isNaN(score.error()) ? Figures.NONE : "± " + time(score.error()),
                Figures.count(report.rowsPerSecond(score)),
                Figures.count(score.bytesPerOperation()),
                Figures.fixed(score.bytesPerSecond() / 1e6, 1));
    }

    public static String method(BenchReport report) {
        return "JMH, " + report.settings().description() + ". An error is half the 99.9% confidence interval.";
    }

    public static String time(double nanoseconds) {
        if (nanoseconds < 999.5) {
            return Figures.significant(nanoseconds, 3) + " ns";
        }
        if (nanoseconds < 999.5e3) {
            return Figures.significant(nanoseconds / 1e3, 3) + " µs";
        }
        return nanoseconds < 999.5e6
                ? Figures.significant(nanoseconds / 1e6, 3) + " ms"
                : Figures.seconds(nanoseconds / 1e9);
    }
}
