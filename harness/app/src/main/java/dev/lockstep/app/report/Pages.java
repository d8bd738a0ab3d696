package dev.lockstep.app.report;

import dev.lockstep.app.report.page.Page;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;

/** Picks the page for each kind of experiment. The files and the server both come through here. */
final class Pages {
    private Pages() {}

    static Page of(Store store, Experiment experiment) {
        return switch (experiment.kind()) {
            case RUN -> ComparisonPage.of(store, experiment);

            case CHECK -> CheckPage.of(store, experiment);

            case SWEEP -> SweepPage.of(store, experiment);

            case BASELINE, GATE -> GatePage.of(store, experiment);

            case BENCH -> BenchPage.of(store, experiment);
        };
    }
}
