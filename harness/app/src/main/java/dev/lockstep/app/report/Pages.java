package dev.lockstep.app.report;

import dev.lockstep.app.document.Finding;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;

/** Picks the page for each kind of experiment, for the saved files and the live server alike. */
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

    /** An experiment's page. The line under its title has the given facts, then its date and its id. */
    static Page page(
            String kind, Experiment experiment, List<String> facts, List<Finding> findings, List<Section> sections) {
        List<String> about = new ArrayList<>(facts);
        about.addAll(List.of(date(experiment.started()), experiment.id()));
        return new Page(kind, experiment.name(), Badges.status(experiment), about, findings, sections);
    }

    /** Dates are in UTC, because a report may be read in any time zone. */
    static String date(Instant instant) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 0, ZoneOffset.UTC);
        return time.withSecond(0).toString().replace('T', ' ') + " UTC";
    }
}
