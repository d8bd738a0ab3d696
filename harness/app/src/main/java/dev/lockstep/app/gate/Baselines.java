package dev.lockstep.app.gate;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.Baseline.Speed;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.Metric;
import dev.lockstep.training.worker.WorkerFailure;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Records baselines. */
public final class Baselines {
    public static final String ATTACHMENT = "baseline";

    private final Workbench bench;
    private final Spec spec;
    private final SeedRecording seeds;
    private final List<Measured> measured = new ArrayList<>();

    /**
     * A baseline, and the experiment that holds its runs.
     *
     * @param warnings where it is too weak for its thresholds
     */
    public record Recorded(String experimentId, Baseline baseline, List<String> warnings) {}

    private record Measured(
            String name,
            Map<String, String> provenance,
            List<SeedRun> runs,
            @Nullable Speed speed) {}

    Baselines(Workbench bench) {
        this.bench = bench;
        spec = bench.plan().spec();
        seeds = new SeedRecording(
                spec.seeds(),
                spec.epochs(),
                spec.metric() == Metric.BALANCED_ACCURACY,
                spec.targetAccuracy(),
                spec.gate().general().accuracyDrop());
    }

    /** Throws {@link UnfitForBaseline} at the first implementation that is wrong, fails or diverges. */
    public static Recorded record(Store store, Plan plan, int threads, boolean timed, Watcher watcher) {
        Workbench bench = Workbench.start(store, Experiment.Kind.BASELINE, plan, threads, watcher);
        Baselines baselines = new Baselines(bench);
        try {
            plan.implementations().forEach(installed -> baselines.measure(installed, timed));
        } catch (UnfitForBaseline unfit) {
            bench.experiment().finish(Experiment.Status.FAILED, String.valueOf(unfit.getMessage()), null);
            throw unfit;
        }
        Baseline baseline = baselines.baseline();
        bench.experiment().attach(ATTACHMENT, baseline);
        String names = Figures.list(
                baseline.implementations().stream().map(Entry::name).toList());
        bench.experiment().finish(Experiment.Status.FINISHED, "A baseline of " + names, null);
        return new Recorded(bench.experiment().id(), baseline, baselines.warnings());
    }

    /** Adds an old build's seeds. One is enough where the new build repeats it bit for bit. */
    void measureOld(Subject old, @Nullable SeedRun firstOfNew) {
        SeedRun first = old.train(spec.seeds().get(0));
        boolean same = firstOfNew != null && first.checksum().equals(firstOfNew.checksum());
        List<SeedRun> runs = same ? List.of(first) : seeds.train(old, thresholds(old.name()), first);
        measured.add(new Measured(old.name(), old.provenance(), runs, null));
    }

    private void measure(Installed installed, boolean timed) {
        String name = installed.name();
        try (Subject subject = bench.subject(installed)) {
            Judgement check = subject.check();
            if (check.answer() == Answer.FAIL) {
                throw new UnfitForBaseline(name, check.detail());
            }
            List<SeedRun> runs = seeds.train(
                    subject, thresholds(name), subject.train(spec.seeds().get(0)));
            if (runs.stream().allMatch(SeedRun::diverged)) {
                throw new UnfitForBaseline(name, "every seed diverged. Lower lr.");
            }
            Speed speed = timed ? SpeedRecording.time(subject, thresholds(name).slowdown()) : null;
            measured.add(new Measured(name, subject.provenance(), runs, speed));
        } catch (WorkerFailure failure) {
            throw failure.interrupted() ? failure : new UnfitForBaseline(name, failure.reason());
        }
    }

    Baseline baseline() {
        double target = seeds.target(
                measured.stream().flatMap(one -> one.runs().stream()).toList());
        List<Entry> entries = measured.stream()
                .map(one -> new Entry(
                        one.name(),
                        thresholds(one.name()),
                        one.provenance(),
                        one.speed(),
                        one.runs().stream()
                                .map(run -> run.summary(seeds.balanced(), target))
                                .toList()))
                .toList();
        return new Baseline(
                Baseline.FORMAT,
                Instant.now().truncatedTo(ChronoUnit.SECONDS).toString(),
                bench.provenance(),
                bench.spec(),
                bench.plan().data().info().hash(),
                bench.threads(),
                seeds.balanced(),
                target,
                entries);
    }

    private List<String> warnings() {
        List<String> weak = measured.stream()
                .filter(one -> !seeds.areEnough(one.runs(), thresholds(one.name())))
                .map(Measured::name)
                .toList();
        return weak.isEmpty()
                ? List.of()
                : List.of("The seeds of " + Figures.list(weak) + " differ too much for their number, so a gate on a"
                        + " changed spec will often be inconclusive. Use more seeds, train longer, or raise the"
                        + " thresholds under gate.");
    }

    private Thresholds thresholds(String name) {
        return spec.gate().thresholdsFor(name);
    }
}
