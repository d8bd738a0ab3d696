package dev.lockstep.app.sweep.search;

/**
 * One dimension of a search. Every coordinate lies in [0, 1); a list of choices divides that into equal cells.
 *
 * @param cells the number of choices, or 0 for a range
 * @param ordered neighbouring cells are alike, as numbers are and names are not
 */
public record Axis(int cells, boolean ordered) {
    public static final Axis RANGE = new Axis(0, true);

    public int cell(double coordinate) {
        return Math.min(cells - 1, (int) (coordinate * cells));
    }

    double centre(int cell) {
        return (cell + 0.5) / cells;
    }
}
