package dev.lockstep.app.gate;

import dev.lockstep.app.document.Figures;
import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.Baseline.Speed;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Engine;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Version;
import dev.lockstep.training.Metric;
import dev.lockstep.training.worker.WorkerFailure;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Records baselines. */
public final class Baselines {
    public static final String ATTACHMENT = "baseline";

    private final Engine engine;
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

    Baselines(Engine engine) {
        this.engine = engine;
        spec = engine.plan().spec();
        seeds = new SeedRecording(
                spec.seeds(),
                spec.epochs(),
                spec.metric() == Metric.BALANCED_ACCURACY,
                spec.targetAccuracy(),
                spec.gate().general().accuracyDrop());
    }

    /** Throws {@link UnfitForBaseline} at the first implementation that is wrong, fails or diverges. */
    public static Recorded record(Engine engine, boolean timed) {
        Baselines baselines = new Baselines(engine);
        List<Installed> implementations = engine.plan().implementations();
        try {
            for (Installed installed : implementations) {
                engine.step(baselines.measured.size(), implementations.size());
                baselines.measure(installed, timed);
            }
        } catch (UnfitForBaseline unfit) {
            engine.finish(Experiment.Status.FAILED, String.valueOf(unfit.getMessage()), null);
            throw unfit;
        }
        Baseline baseline = baselines.baseline();
        engine.log().attach(ATTACHMENT, baseline);
        String names = Figures.list(
                baseline.implementations().stream().map(Entry::name).toList());
        engine.finish(Experiment.Status.FINISHED, "A baseline of " + names, null);
        return new Recorded(engine.log().id(), baseline, baselines.warnings());
    }

    /** Adds an old build's seeds. One is enough where the new build repeats it bit for bit. */
    void measureOld(BuildUnderTest old, @Nullable SeedRun firstOfNew) {
        SeedRun first = old.train(spec.seeds().get(0));
        boolean same = firstOfNew != null && first.checksum().equals(firstOfNew.checksum());
        List<SeedRun> runs = same ? List.of(first) : seeds.train(old, thresholds(old.name()), first);
        measured.add(new Measured(old.name(), old.provenance(), runs, null));
    }

    private void measure(Installed installed, boolean timed) {
        String name = installed.name();
        InstalledBuild subject = new InstalledBuild(engine, installed);
        try {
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
            throw new UnfitForBaseline(name, failure.reasonUnlessInterrupted());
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
                provenanceOf(engine),
                portableSpec(engine.plan()),
                engine.plan().data().info().hash(),
                engine.threads(),
                seeds.balanced(),
                target,
                entries);
    }

    /** As it would read back from a file, with paths that do not depend on where the project is checked out. */
    static JsonNode portableSpec(Plan plan) {
        return Json.MAPPER.readTree(Json.MAPPER.writeValueAsString(plan.spec().toMap(plan.project())));
    }

    static Map<String, String> provenanceOf(Engine engine) {
        Map<String, String> provenance = new LinkedHashMap<>();
        provenance.put("lockstep", Version.CURRENT);
        String commit = engine.git().commit();
        if (commit != null) {
            provenance.put(
                    GateResult.COMMIT, commit.substring(0, 10) + (engine.git().dirty() ? "+changes" : ""));
        }
        return provenance;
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
