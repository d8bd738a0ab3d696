package dev.lockstep.app.query;

import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.training.Scores;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the run that a user names: by its id, the start of one, {@code latest} or {@code best}. */
public final class RunReference {
    private RunReference() {}

    /** Throws {@link BadInput} if there is no such run. */
    public static Run resolve(Store store, String reference) {
        return isBest(reference) ? best(store) : store.run(reference);
    }

    public static Optional<Run> find(Store store, String reference) {
        return isBest(reference) ? Optional.of(best(store)) : store.findRun(reference);
    }

    private static boolean isBest(String reference) {
        return reference.strip().equalsIgnoreCase("best");
    }

    private static Run best(Store store) {
        Experiment latest = store.latestTraining()
                .orElseThrow(() -> new BadInput("The store has no experiment or sweep, so no run is 'best'."));
        List<Run> runs = store.runs(latest.id());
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
                        .min(Comparator.comparingDouble(RunReference::cost)))
                .orElseThrow(() -> new BadInput("No run of the latest experiment, " + latest.name()
                        + ", finished and passed its check, so none is 'best'. Name a run from 'lockstep runs'."));
    }

    /** By the spec's metric on the validation rows, or else on the training rows. Test rows never pick a model. */
    private static double cost(Run run) {
        Scores kept = Objects.requireNonNull(run.progress()).kept();
        return StoredSpecs.rankingMetric(run.spec()).cost(Objects.requireNonNullElse(kept.validation(), kept.train()));
    }
}
