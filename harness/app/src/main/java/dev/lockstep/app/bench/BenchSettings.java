package dev.lockstep.app.bench;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.support.BadInput;

/**
 * How long JMH measures each operation.
 *
 * @param iterations measured in each fork, after as many for warming up
 * @param seconds of one iteration
 */
public record BenchSettings(int forks, int iterations, double seconds) {
    private static final double SHORTEST = 0.001;
    private static final int LONGEST = 60;
    private static final int MOST_HOURS = 24;

    public BenchSettings {
        if (forks < 1 || iterations < 1) {
            throw new BadInput("--forks and --iterations take a number from 1 up.");
        }
        if (!(seconds >= SHORTEST && seconds <= LONGEST)) {
            throw new BadInput(
                    "--seconds takes a number from " + SHORTEST + " to " + LONGEST + ", not " + seconds + ".");
        }
        // A fork takes about a second to start.
        if (forks * (1 + 2.0 * iterations * seconds) > MOST_HOURS * 3600) {
            throw new BadInput("--forks, --iterations and --seconds come to over " + MOST_HOURS
                    + " hours for each operation, which is the limit. Lower one of them.");
        }
    }

    public String description() {
        return Figures.count(forks, "fork") + " of " + Figures.count(iterations, "iteration") + " of "
                + Figures.seconds(seconds) + ", each after as many for warming up";
    }
}
