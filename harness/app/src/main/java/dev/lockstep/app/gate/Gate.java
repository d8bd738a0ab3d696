package dev.lockstep.app.gate;

import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.Baseline.Speed;
import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.gate.SeedComparison.Conditions;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Engine;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.training.worker.WorkerFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Trains a spec again, and asks of each implementation whether it is still as correct, accurate and fast. */
public final class Gate {
    /** Speed, and two tests each of accuracy and convergence. */
    private static final int TESTS_OF_AN_IMPLEMENTATION = 5;

    /** An answer that decides nothing is not worth the whole budget. */
    private static final int MOST_PROCESSES_TO_REPORT = 5;

    private static final String UNRECORDED = "it is not in the baseline";

    private final Engine engine;
    private final GateOptions options;
    private final List<Installed> oldBuilds;
    private final Baseline baseline;
    private final Spec spec;
    private final List<Difference> specChanges;
    private final SamplingBudget sampling;
    private final Map<String, List<Difference>> provenanceChanges = new LinkedHashMap<>();
    private int judged;

    /** A result, and the experiment that holds it and its runs. */
    public record Gated(String experimentId, GateResult result) {
        /** For a test: throws an {@link AssertionError} that holds the table, also where the answer is inconclusive. */
        public void assertPassed() {
            if (result.verdict() != Answer.PASS) {
                throw new AssertionError(GateLayout.text(result));
            }
        }
    }

    private Gate(Engine engine, GateOptions options, List<Installed> oldBuilds, Baseline baseline, long started) {
        this.engine = engine;
        this.options = options;
        this.oldBuilds = oldBuilds;
        this.baseline = baseline;
        spec = engine.plan().spec();
        specChanges = Changes.inSpec(baseline.spec(), Baselines.portableSpec(engine.plan()));
        int onlyTimed = (int) oldBuilds.stream()
                .filter(old -> baseline.entry(old.name()).isEmpty())
                .count();
        sampling = new SamplingBudget(
                TESTS_OF_AN_IMPLEMENTATION * baseline.implementations().size() + onlyTimed,
                () -> (System.nanoTime() - started) / 1e9 >= options.budget().toSeconds());
    }

    public static Gated run(Engine engine, GateInputs inputs, GateOptions options) {
        long started = System.nanoTime();
        Baseline recorded = inputs.baseline();
        Baseline baseline = recorded != null ? recorded : ofOldBuilds(engine, inputs.oldBuilds());
        GateResult result = new Gate(engine, options, inputs.oldBuilds(), baseline, started).judge();
        engine.log().attach(GateResult.ATTACHMENT, result);
        Experiment.Status status = switch (result.verdict()) {
            case FAIL -> Experiment.Status.FAILED;
            case INCONCLUSIVE -> Experiment.Status.INCONCLUSIVE;
            case PASS, NOT_JUDGED -> Experiment.Status.PASSED;
        };
        engine.finish(status, result.headline(), null);
        return new Gated(engine.log().id(), result);
    }

    private static Baseline ofOldBuilds(Engine engine, List<Installed> oldBuilds) {
        Baselines baselines = new Baselines(engine);
        for (Installed old : oldBuilds) {
            SeedRun firstOfNew = GateInputs.named(engine.plan().implementations(), old.name())
                    .map(installed -> firstSeed(engine, installed))
                    .orElse(null);
            baselines.measureOld(new InstalledBuild(engine, old), firstOfNew);
        }
        return baselines.baseline();
    }

    private static @Nullable SeedRun firstSeed(Engine engine, Installed installed) {
        try {
            return new InstalledBuild(engine, installed)
                    .train(engine.plan().spec().seeds().get(0));
        } catch (WorkerFailure failure) {
            if (failure.interrupted()) {
                throw failure;
            }
            return null; // It fails again, and is reported, when it is judged.
        }
    }

    private GateResult judge() {
        List<Judgement> judgements = new ArrayList<>();
        List<Installed> present = engine.plan().implementations();
        for (Entry entry : baseline.implementations()) {
            Optional<Installed> installed = GateInputs.named(present, entry.name());
            judgements.addAll(installed.isPresent() ? judge(installed.get(), entry) : missing(entry));
        }
        for (Installed installed : present) {
            if (options.baseline() != null && baseline.entry(installed.name()).isEmpty()) {
                judgements.addAll(judge(installed, null));
            }
        }
        List<Judgement> counted = judgements.stream().map(options::applyTo).toList();
        List<String> warnings = new ArrayList<>(GateResult.notJudged(counted));
        warnings.addAll(Changes.loosened(baseline, spec.gate()));
        List<Difference> provenance =
                new ArrayList<>(Changes.between(baseline.provenance(), Baselines.provenanceOf(engine)));
        provenance.addAll(Changes.merged(provenanceChanges));
        return new GateResult(
                GateResult.FORMAT,
                spec.name(),
                GateResult.verdictOf(counted),
                Stream.of(options.baseline(), options.oldBuild())
                        .filter(Objects::nonNull)
                        .map(Path::toString)
                        .collect(Collectors.joining(" and ")),
                Baselines.provenanceOf(engine),
                baseline.targetAccuracy(),
                counted,
                warnings,
                specChanges,
                provenance);
    }

    private static List<Judgement> missing(Entry entry) {
        String detail = "it is in the baseline and missing now; if that is meant, record the baseline again";
        return List.of(Judgement.without(entry.name(), Question.CORRECTNESS, Answer.FAIL, detail));
    }

    private List<Judgement> judge(Installed installed, @Nullable Entry entry) {
        String name = installed.name();
        Thresholds thresholds = spec.gate().thresholdsFor(name);
        List<Judgement> judgements = new ArrayList<>();
        engine.step(judged++, engine.plan().implementations().size());
        InstalledBuild subject = new InstalledBuild(engine, installed);
        try {
            judgements.add(subject.check());
            if (entry == null) {
                judgements.add(notJudged(name, Question.ACCURACY, UNRECORDED));
                judgements.add(notJudged(name, Question.CONVERGENCE, UNRECORDED));
                judgements.add(
                        GateInputs.named(oldBuilds, name).isPresent()
                                ? speed(subject, null, thresholds.slowdown())
                                : notJudged(name, Question.SPEED, UNRECORDED));
                return judgements;
            }
            judgements.addAll(new SeedComparison(baseline, entry, thresholds, conditions(), sampling).judge(subject));
            provenanceChanges.put(name, Changes.between(entry.provenance(), subject.provenance()));
            judgements.add(speed(subject, entry.speed(), thresholds.slowdown()));
        } catch (WorkerFailure failure) {
            String reason = failure.reasonUnlessInterrupted();
            // A failed check says more than a crash that follows it.
            if (judgements.isEmpty() || judgements.get(0).answer() != Answer.FAIL) {
                judgements.removeIf(judgement -> judgement.question() == Question.CORRECTNESS);
                judgements.add(0, Judgement.without(name, Question.CORRECTNESS, Answer.FAIL, reason));
            }
        }
        return judgements;
    }

    private Conditions conditions() {
        return new Conditions(
                Changes.leaveTheRecipe(specChanges),
                Math.max(spec.epochs(), baseline.spec().path("epochs").asInt(0)),
                engine.plan().data().info().shape().testRows());
    }

    private Judgement speed(BuildUnderTest subject, @Nullable Speed recorded, double threshold) {
        if (options.skipSpeed()) {
            return notJudged(subject.name(), Question.SPEED, "it was skipped");
        }
        int mostProcesses = options.reportOnly().contains(Question.SPEED)
                ? MOST_PROCESSES_TO_REPORT
                : SpeedComparison.MOST_PROCESSES;
        SpeedComparison comparison = new SpeedComparison(subject, threshold, mostProcesses, sampling);
        Optional<Installed> old = GateInputs.named(oldBuilds, subject.name());
        if (old.isPresent()) {
            return comparison.againstBuild(new InstalledBuild(engine, old.get()));
        }
        if (recorded == null) {
            return notJudged(subject.name(), Question.SPEED, "the baseline has no timings");
        }
        if (baseline.threads() != engine.threads()) {
            return notJudged(subject.name(), Question.SPEED, "the baseline has --threads " + baseline.threads());
        }
        return comparison.againstRecorded(recorded);
    }

    private static Judgement notJudged(String name, Question question, String reason) {
        return Judgement.without(name, question, Answer.NOT_JUDGED, reason);
    }
}
