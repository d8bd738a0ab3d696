package dev.lockstep.app.store;

import dev.lockstep.app.support.BadInput;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Finds what a user means by an id, the start of one, or {@code latest}. */
record Lookup(Queries queries) {
    private static final int MOST_CANDIDATES = 5;
    private static final String BY_PREFIX = "WHERE id >= ? AND id < ? LIMIT " + MOST_CANDIDATES;
    private static final String LATEST = "ORDER BY number DESC LIMIT 1";

    Optional<Run> run(String reference) {
        String word = reference.strip().toLowerCase(Locale.ROOT);
        return switch (word) {
            case "" -> Optional.empty();
            case "latest" -> queries.runs(LATEST).stream().findFirst();

            default -> only(queries.runs(BY_PREFIX, word, word + '~'), Run::id, reference);
        };
    }

    /** By id, the start of one, {@code latest}, or a name, which means the latest of that name. */
    Optional<Experiment> experiment(String reference) {
        String word = reference.strip().toLowerCase(Locale.ROOT);
        List<Experiment> named = word.equals("latest")
                ? queries.experiments(LATEST)
                : queries.experiments("WHERE name = ? " + LATEST, reference);
        if (!named.isEmpty() || word.isEmpty()) {
            return named.stream().findFirst();
        }
        return only(queries.experiments(BY_PREFIX, word, word + '~'), Experiment::id, reference);
    }

    Optional<Experiment> latestTraining() {
        return queries.experiments("WHERE kind IN ('RUN', 'SWEEP') " + LATEST).stream()
                .findFirst();
    }

    private static <T> Optional<T> only(List<T> found, Function<T, String> id, String reference) {
        if (found.size() > 1) {
            throw new BadInput("Several ids start with '" + reference + "', among them "
                    + found.stream().map(id).collect(Collectors.joining(", ")) + ". Give more of the id.");
        }
        return found.stream().findFirst();
    }
}
