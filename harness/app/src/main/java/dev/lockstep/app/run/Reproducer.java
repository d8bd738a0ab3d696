package dev.lockstep.app.run;

import dev.lockstep.app.launch.Catalog;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Reproduction.Change;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Version;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Progress;
import dev.lockstep.training.Score;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.worker.Worker;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;

/** Trains a stored run again from its provenance, and stores nothing. */
public final class Reproducer implements Progress {
    private final Platform stored;
    private final Consumer<Epoch> show;
    private final List<Epoch> epochs = new ArrayList<>();
    private final List<Change> changes = new ArrayList<>();

    private Reproducer(Platform stored, Consumer<Epoch> show) {
        this.stored = stored;
        this.show = show;
    }

    /** Uses the run's own thread count unless given another. */
    public static Reproduction reproduce(Store store, Run run, OptionalInt threads, Watcher watcher) {
        Platform platform = run.platform();
        if (platform == null || run.epochCount() == 0) {
            throw new BadInput("The run " + run.id() + " has no epoch to reproduce. See 'lockstep runs' for others.");
        }
        Spec spec = run.spec(Spec.class).with(Map.of("implementations", List.of(run.implementation())));
        Plan plan = Plan.of(spec, catalogFor(run, spec), Path.of(""), watcher);
        Installed implementation = plan.implementations().get(0);
        Reproducer again = new Reproducer(platform, new EpochLines(watcher::status, run.id(), run.epochCount()));
        again.note("data", run.dataHash(), plan.data().info().hash());
        boolean codeCompared = Installed.isKnownBuild(run.provenance().buildHash())
                && Installed.isKnownBuild(implementation.buildHash());
        if (codeCompared) {
            again.note("build of " + run.implementation(), run.provenance().buildHash(), implementation.buildHash());
        }
        again.note("Lockstep", run.provenance().lockstepVersion(), Version.CURRENT);
        TrainJob job = new TrainJob(
                plan.data().file().toString(),
                plan.recipe(),
                run.seed(),
                threads.orElse(platform.threads()),
                run.trial() != null,
                false,
                run.epochCount(),
                null);
        Outcome outcome;
        try (Worker worker = implementation.start(job.threads())) {
            outcome = worker.train(job, again);
        }
        // An interrupted trial can hold the weights of an earlier pause.
        boolean ended = List.of(Run.Status.FINISHED, Run.Status.DIVERGED, Run.Status.PRUNED)
                .contains(run.status());
        Optional<float[]> weights = ended ? store.weights(run) : Optional.empty();
        Optional<String> difference = firstDifference(store.epochs(run), again.epochs)
                .or(() -> weights.flatMap(then -> firstDifference(then, outcome.parameters())));
        return new Reproduction(
                run.id(),
                difference.isEmpty(),
                run.epochCount(),
                weights.isPresent(),
                difference.orElse(null),
                List.copyOf(again.changes),
                codeCompared);
    }

    /** A built-in implementation's run does not need the experiment's plug-ins to be there still. */
    private static Catalog catalogFor(Run run, Spec spec) {
        Catalog builtIn = new Catalog(List.of());
        return builtIn.has(run.implementation()) ? builtIn : new Catalog(spec.plugins());
    }

    static Optional<String> firstDifference(List<Epoch> then, List<Epoch> now) {
        for (int i = 0; i < Math.min(then.size(), now.size()); i++) {
            for (DataSplit split : DataSplit.values()) {
                Score stored = then.get(i).scores().of(split);
                Score again = now.get(i).scores().of(split);
                if (stored != null && again != null && !again.reproduces(stored)) {
                    return Optional.of("epoch " + (i + 1) + ", " + split.key() + " loss and accuracy: stored "
                            + stored.loss() + " and " + stored.accuracy() + ", now " + again.loss() + " and "
                            + again.accuracy());
                }
            }
        }
        return then.size() == now.size()
                ? Optional.empty()
                : Optional.of("the number of epochs: stored " + then.size() + ", now " + now.size());
    }

    static Optional<String> firstDifference(float[] then, float[] now) {
        int first = Arrays.mismatch(then, now);
        if (first < 0) {
            return Optional.empty();
        }
        if (then.length != now.length) {
            return Optional.of("the number of parameters: stored " + then.length + ", now " + now.length);
        }
        return Optional.of(
                "the final weights, from parameter " + first + ": stored " + then[first] + ", now " + now[first]);
    }

    @Override
    public void started(Platform now) {
        note("library", stored.library(), now.library());
        note("code path", stored.codePath(), now.codePath());
        note("JVM", stored.jvm(), now.jvm());
        note("system", stored.os(), now.os());
        note("CPU", stored.cpu(), now.cpu());
        note("threads", Integer.toString(stored.threads()), Integer.toString(now.threads()));
    }

    @Override
    public void epochDone(Epoch epoch) {
        epochs.add(epoch);
        show.accept(epoch);
    }

    private void note(String what, String then, String now) {
        if (!then.equals(now)) {
            changes.add(new Change(what, then, now));
        }
    }
}
