package dev.lockstep.app.store;

import dev.lockstep.api.Loss;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.training.Metric;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Finds what a user means by an id, the start of one, {@code latest} or {@code best}. */
record Lookup(Queries queries) {
    private static final int MOST_CANDIDATES = 5;
    private static final String BY_PREFIX = "WHERE id >= ? AND id < ? LIMIT " + MOST_CANDIDATES;
    private static final String LATEST = "ORDER BY number DESC LIMIT 1";

    Optional<Run> run(String reference) {
        String word = reference.strip().toLowerCase(Locale.ROOT);
        return switch (word) {
            case "" -> Optional.empty();
            case "latest" -> queries.runs(LATEST).stream().findFirst();
            case "best" -> Optional.of(best());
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

    private Run best() {
        Experiment latest = queries.experiments("WHERE kind IN ('RUN', 'SWEEP') " + LATEST).stream()
                .findFirst()
                .orElseThrow(() -> new BadInput("The store has no experiment or sweep, so no run is 'best'."));
        List<Run> runs = queries.runs("WHERE experiment = ? ORDER BY number", latest.id());
        Set<String> wrong = runs.stream()
                .filter(run -> run.check().failed())
                .map(Run::implementation)
                .collect(Collectors.toSet());
        return runs.stream()
                .filter(run -> run.id().equals(latest.bestRunId()))
                .findFirst()
                .or(() -> runs.stream()
                        .filter(run -> run.status() == Run.Status.FINISHED && !wrong.contains(run.implementation()))
                        .filter(run -> run.progress() != null)
                        .min(Comparator.comparingDouble(Lookup::cost)))
                .orElseThrow(() -> new BadInput("No run of the latest experiment, " + latest.name()
                        + ", finished and passed its check, so none is 'best'. Name a run from 'lockstep runs'."));
    }

    /** By the spec's metric on the validation rows, or else on the training rows. Test rows never pick a model. */
    private static double cost(Run run) {
        Scores kept = Objects.requireNonNull(run.progress()).kept();
        JsonNode spec = run.spec();
        Metric metric = Metric.valueOf(spec.path("metric").asString("loss").toUpperCase(Locale.ROOT));
        Loss loss = Loss.valueOf(spec.path("loss").asString("cross_entropy").toUpperCase(Locale.ROOT));
        return metric.comparableUnder(loss).cost(Objects.requireNonNullElse(kept.validation(), kept.train()));
    }

    private static <T> Optional<T> only(List<T> found, Function<T, String> id, String reference) {
        if (found.size() > 1) {
            throw new BadInput("Several ids start with '" + reference + "', among them "
                    + found.stream().map(id).collect(Collectors.joining(", ")) + ". Give more of the id.");
        }
        return found.stream().findFirst();
    }
}
