package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Seeds;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import java.util.Comparator;
import java.util.List;

/** The status of an experiment or a run, in the tone that it has on every page. */
final class Badges {
    private Badges() {}

    static Cell status(Experiment experiment) {
        Tone tone = switch (experiment.status()) {
            case RUNNING -> Tone.PLAIN;
            case FINISHED, PASSED -> Tone.GOOD;
            case INCONCLUSIVE, INTERRUPTED -> Tone.WARNING;
            case FAILED -> Tone.BAD;
        };
        return Cell.badge(experiment.status().label(), tone);
    }

    static Cell status(Run run) {
        return Cell.badge(run.status().label(), tone(run.status()));
    }

    /** Several runs take the tone of the one that needs the most attention. */
    static Cell status(Seeds seeds) {
        List<Tone> byConcern = List.of(Tone.GOOD, Tone.MUTED, Tone.PLAIN, Tone.WARNING, Tone.BAD);
        Tone worst = seeds.all().stream()
                .map(one -> tone(one.run().status()))
                .max(Comparator.comparingInt(byConcern::indexOf))
                .orElseThrow();
        return Cell.badge(seeds.status(), worst);
    }

    private static Tone tone(Run.Status status) {
        return switch (status) {
            case RUNNING -> Tone.PLAIN;
            case FINISHED -> Tone.GOOD;
            case PRUNED -> Tone.MUTED;
            case DIVERGED, INTERRUPTED -> Tone.WARNING;
            case FAILED -> Tone.BAD;
        };
    }
}
