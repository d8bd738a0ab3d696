package dev.lockstep.app.document;

import java.util.ArrayList;
import java.util.List;

/** Lines, dots, bars and intervals on two axes. Colours come from {@link Colours}; non-finite points are gaps. */
public final class Plot {
    public enum Mark {
        LINE,
        DASHED_LINE,
        DOTS,
        /** Hollow dots, for points that count for less. */
        RINGS,
        /** Bars that grow from the category axis. */
        BARS
    }

    /**
     * A point, whose {@code note} joins its tooltip.
     *
     * @param low with {@code high}, a whisker: along x where y holds categories, else along y; NaN for none
     */
    public record Point(double x, double y, double low, double high, String note) {
        public static Point at(double x, double y) {
            return new Point(x, y, Double.NaN, Double.NaN, "");
        }

        public Point between(double from, double to) {
            return new Point(x, y, from, to, note);
        }

        public Point withNote(String text) {
            return new Point(x, y, low, high, text);
        }
    }

    record Series(Mark mark, String name, String colour, List<Point> points) {}

    record Rule(String axis, double value, String label) {}

    record Data(ChartAxis x, ChartAxis y, List<Series> series, List<Rule> rules) {}

    private final Data data;

    public Plot(ChartAxis x, ChartAxis y) {
        data = new Data(x, y, new ArrayList<>(), new ArrayList<>());
    }

    /** Series of one name share an entry in the legend. */
    public void add(Mark mark, String name, String colour, List<Point> points) {
        data.series().add(new Series(mark, name, colour, points));
    }

    /** A labelled vertical line, such as a threshold. */
    public void ruleAtX(double x, String label) {
        data.rules().add(new Rule("x", x, label));
    }

    public void ruleAtY(double y, String label) {
        data.rules().add(new Rule("y", y, label));
    }

    /** With categories on y, the chart's height follows their number. */
    public Chart chart(String id, String title) {
        Chart chart = Chart.drawnBy("plot", id, title, data);
        int rows = data.y().categories().size();
        return rows == 0 ? chart : chart.withHeight(Math.max(180, 100 + 36 * rows));
    }
}
