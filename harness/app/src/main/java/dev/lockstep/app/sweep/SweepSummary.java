package dev.lockstep.app.sweep;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.terminal.TextTable;
import dev.lockstep.training.Epoch;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A leaderboard for the terminal, and for scripts. */
public final class SweepSummary {
    private static final int MOST_ROWS = 15;

    /** A configuration in the JSON output. A figure that it lacks is NaN. */
    public record Place(
            int trial,
            Map<String, JsonNode> values,
            Standing.State state,
            double score,
            double deviation,
            boolean withinNoise,
            List<String> runs) {}

    private SweepSummary() {}

    public static List<Place> ranking(Leaderboard board) {
        return board.standings().stream()
                .map(standing -> new Place(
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
        List<String> headings = new ArrayList<>(List.of(">trial"));
        board.sweep().parameters().forEach(parameter -> headings.add(parameter.name()));
        headings.addAll(List.of(">" + board.metricName(), ">test accuracy", ">best epoch", ""));
        TextTable table = new TextTable(headings);
        for (Standing standing : board.standings().stream().limit(MOST_ROWS).toList()) {
            List<String> cells = new ArrayList<>(List.of(String.valueOf(standing.number())));
            standing.values().forEach(value -> cells.add(Parameter.label(value)));
            cells.add((board.format(standing.score().mean()) + " " + board.spread(standing)).strip());
            cells.add(Figures.percent(
                    standing.atBest(best -> best.test().accuracy()).mean()));
            cells.add(Figures.count(standing.atBest(Epoch::number).mean()) + " of " + Figures.count(standing.epochs()));
            cells.add(board.verdict(standing));
            table.row(cells);
        }
        List<String> lines = new ArrayList<>();
        if (!board.standings().isEmpty()) {
            lines.add(table.toString());
        }
        if (board.standings().size() > MOST_ROWS) {
            lines.add("The report has the other "
                    + Figures.count(board.standings().size() - MOST_ROWS) + ".");
        }
        lines.add("");
        if (board.winner().isPresent()) {
            lines.add(SweepFindings.counts(board));
        }
        SweepFindings.of(board).stream().map(Finding::sentence).forEach(lines::add);
        return String.join("\n", lines);
    }
}
