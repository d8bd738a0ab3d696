package dev.lockstep.app.sweep;

import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.document.Value;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** The layout of a sweep's leaderboard, which the terminal and the page share, and its ranking for scripts. */
public final class SweepLayout {
    private static final int MOST_ROWS = 15;

    /** A configuration in the JSON output. A figure that it lacks is NaN. */
    public record RankingEntry(
            int trial,
            Map<String, JsonNode> values,
            Standing.State state,
            double score,
            double deviation,
            boolean withinNoise,
            List<String> runs) {}

    private SweepLayout() {}

    public static List<RankingEntry> ranking(Leaderboard board) {
        return board.standings().stream()
                .map(standing -> new RankingEntry(
                        standing.number(),
                        byName(board.sweep().parameters(), standing.values()),
                        standing.state(),
                        standing.score().mean(),
                        standing.score().deviation(),
                        board.isWithinNoise(standing),
                        standing.results().stream()
                                .map(result -> result.run().id())
                                .toList()))
                .toList();
    }

    static Map<String, JsonNode> byName(List<Parameter> parameters, List<JsonNode> values) {
        Map<String, JsonNode> named = new LinkedHashMap<>();
        parameters.forEach(parameter -> named.put(parameter.name(), values.get(named.size())));
        return named;
    }

    public static String text(Leaderboard board) {
        int hidden = board.standings().size() - MOST_ROWS;
        Table<Standing> table = leaderboard(board, MOST_ROWS)
                .withNote(hidden > 0 ? "The report has the other " + Figures.count(hidden) + "." : "");
        List<String> sentences = new ArrayList<>();
        if (board.winner().isPresent()) {
            sentences.add(SweepFindings.counts(board));
        }
        SweepFindings.of(board).forEach(finding -> sentences.add(finding.sentence()));
        return PlainText.of(table, new Block.Items("", sentences));
    }

    public static Table<Standing> leaderboard(Leaderboard board, int mostRows) {
        List<Standing> standings = board.standings().stream().limit(mostRows).toList();
        Map<Integer, Integer> ranks = new HashMap<>();
        standings.forEach(standing -> ranks.put(standing.number(), ranks.size() + 1));
        Table<Standing> table = new Table<>("leaderboard", standings)
                .column("Rank", standing -> Cell.whole(Objects.requireNonNull(ranks.get(standing.number()))))
                .pageOnly()
                .column("Trial", standing -> Cell.whole(standing.number()));
        List<Parameter> parameters = board.sweep().parameters();
        IntStream.range(0, parameters.size())
                .forEach(i -> table.column(
                        parameters.get(i).name(),
                        standing -> setting(standing.values().get(i))));
        Unit unit = Unit.of(board.sweep().metric());
        return table.column(
                        Figures.capitalised(board.metricName()),
                        standing -> standing.score().cell(unit))
                .column(
                        "Test accuracy",
                        standing ->
                                standing.atBest(SplitMetric.TEST_ACCURACY::of).cell(Unit.FRACTION))
                .column("Best epoch", SweepLayout::bestEpoch)
                .column("Time", SweepLayout::time)
                .pageOnly()
                .column("Result", standing -> verdict(board, standing))
                .column(
                        "First run",
                        standing ->
                                Cell.code(standing.results().getFirst().run().id()))
                .pageOnly();
    }

    static Cell setting(JsonNode value) {
        double magnitude = Parameter.magnitude(value);
        return Cell.of(Parameter.label(value), Double.isNaN(magnitude) ? null : new Value.Literal(magnitude));
    }

    private static Cell bestEpoch(Standing standing) {
        return Cell.of(standing.atBest(Epoch::number).mean(), Unit.COUNT)
                .withDetail("of " + Figures.count(standing.epochs()));
    }

    private static Cell time(Standing standing) {
        Sample seconds = Sample.of(
                standing.results(),
                result -> result.epochs().stream()
                        .mapToDouble(Epoch::trainSeconds)
                        .sum());
        boolean shared =
                standing.results().stream().anyMatch(result -> result.run().sharedMachine());
        return Cell.of(seconds.mean(), Unit.SECONDS).withDetail(shared ? "shared" : "");
    }

    private static Cell verdict(Leaderboard board, Standing standing) {
        Tone tone = switch (standing.state()) {
            case FINISHED -> standing.number() == board.standings().getFirst().number() ? Tone.GOOD : Tone.MUTED;
            case PRUNED, UNFINISHED -> Tone.MUTED;
            case DIVERGED -> Tone.WARNING;
            case FAILED -> Tone.BAD;
        };
        String verdict = board.verdict(standing);
        return verdict.isEmpty() ? Cell.EMPTY : Cell.badge(verdict, tone);
    }
}
