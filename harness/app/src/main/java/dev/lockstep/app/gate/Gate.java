package dev.lockstep.app.gate;

import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.Baseline.Speed;
import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.gate.SeedComparison.Conditions;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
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

    private final Workbench bench;
    private final GateOptions options;
    private final List<Installed> oldBuilds;
    private final Baseline baseline;
    private final Spec spec;
    private final List<Difference> specChanges;
    private final Sampling sampling;
    private final Map<String, List<Difference>> provenanceChanges = new LinkedHashMap<>();

    /** A result, and the experiment that holds it and its runs. */
    public record Gated(String experimentId, GateResult result) {
        /** For a test: throws an {@link AssertionError} that holds the table, also where the answer is inconclusive. */
        public void assertPassed() {
            if (result.verdict() != Answer.PASS) {
                throw new AssertionError(GateText.of(result));
            }
        }
    }

    private Gate(Workbench bench, GateOptions options, List<Installed> oldBuilds, Baseline baseline, long started) {
        this.bench = bench;
        this.options = options;
        this.oldBuilds = oldBuilds;
        this.baseline = baseline;
        spec = bench.plan().spec();
        specChanges = Differences.inSpec(baseline.spec(), bench.spec());
        int onlyTimed = (int) oldBuilds.stream()
                .filter(old -> baseline.entry(old.name()).isEmpty())
                .count();
        sampling = new Sampling(
                TESTS_OF_AN_IMPLEMENTATION * baseline.implementations().size() + onlyTimed,
                () -> (System.nanoTime() - started) / 1e9 >= options.budget().toSeconds());
    }

    public static Gated run(Store store, SpecSource source, GateOptions options, Watcher watcher) {
        long started = System.nanoTime();
        GateInputs inputs = GateInputs.load(source, options);
        inputs.plan().data().info().notes().forEach(watcher::message);
        Baseline recorded = inputs.baseline();
        int threads = Objects.requireNonNullElse(options.threads(), recorded == null ? 1 : recorded.threads());
        Workbench bench = Workbench.start(store, Experiment.Kind.GATE, inputs.plan(), threads, watcher);
        Baseline baseline = recorded != null ? recorded : ofOldBuilds(bench, inputs.oldBuilds());
        GateResult result = new Gate(bench, options, inputs.oldBuilds(), baseline, started).judge();
        bench.experiment().attach(GateResult.ATTACHMENT, result);
        Experiment.Status status = switch (result.verdict()) {
            case FAIL -> Experiment.Status.FAILED;
            case INCONCLUSIVE -> Experiment.Status.INCONCLUSIVE;
            case PASS, NOT_JUDGED -> Experiment.Status.PASSED;
        };
        bench.experiment().finish(status, result.headline(), null);
        return new Gated(bench.experiment().id(), result);
    }

    private static Baseline ofOldBuilds(Workbench bench, List<Installed> oldBuilds) {
        Baselines baselines = new Baselines(bench);
        for (Installed old : oldBuilds) {
            SeedRun firstOfNew = GateInputs.named(bench.plan().implementations(), old.name())
                    .map(installed -> firstSeed(bench, installed))
                    .orElse(null);
            try (Subject subject = bench.oldSubject(old)) {
                baselines.measureOld(subject, firstOfNew);
            }
        }
        return baselines.baseline();
    }

    private static @Nullable SeedRun firstSeed(Workbench bench, Installed installed) {
        try (Subject subject = bench.subject(installed)) {
            return subject.train(bench.plan().spec().seeds().get(0));
        } catch (WorkerFailure failure) {
            if (failure.interrupted()) {
                throw failure;
            }
            return null; // It fails again, and is reported, when it is judged.
        }
    }

    private GateResult judge() {
        List<Judgement> judgements = new ArrayList<>();
        List<Installed> present = bench.plan().implementations();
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
        warnings.addAll(Differences.loosened(baseline, spec.gate()));
        List<Difference> provenance = new ArrayList<>(Differences.between(baseline.provenance(), bench.provenance()));
        provenance.addAll(Differences.merged(provenanceChanges));
        return new GateResult(
                GateResult.FORMAT,
                spec.name(),
                GateResult.verdictOf(counted),
                Stream.of(options.baseline(), options.oldBuild())
                        .filter(Objects::nonNull)
                        .map(Path::toString)
                        .collect(Collectors.joining(" and ")),
                bench.provenance(),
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
        try (Subject subject = bench.subject(installed)) {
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
            provenanceChanges.put(name, Differences.between(entry.provenance(), subject.provenance()));
            judgements.add(speed(subject, entry.speed(), thresholds.slowdown()));
        } catch (WorkerFailure failure) {
            if (failure.interrupted()) {
                throw failure;
            }
            // A failed check says more than a crash that follows it.
            if (judgements.isEmpty() || judgements.get(0).answer() != Answer.FAIL) {
                judgements.removeIf(judgement -> judgement.question() == Question.CORRECTNESS);
                judgements.add(0, Judgement.without(name, Question.CORRECTNESS, Answer.FAIL, failure.reason()));
            }
        }
        return judgements;
    }

    private Conditions conditions() {
        return new Conditions(
                Differences.leaveTheRecipe(specChanges),
                Math.max(spec.epochs(), baseline.spec().path("epochs").asInt(0)),
                bench.plan().data().info().shape().testRows());
    }

    private Judgement speed(Subject subject, @Nullable Speed recorded, double threshold) {
        if (options.skipSpeed()) {
            return notJudged(subject.name(), Question.SPEED, "it was skipped");
        }
        int mostProcesses = options.reportOnly().contains(Question.SPEED)
                ? MOST_PROCESSES_TO_REPORT
                : SpeedComparison.MOST_PROCESSES;
        SpeedComparison comparison = new SpeedComparison(subject, threshold, mostProcesses, sampling);
        Optional<Installed> old = GateInputs.named(oldBuilds, subject.name());
        if (old.isPresent()) {
            subject.close();
            return comparison.againstBuild(bench.oldSubject(old.get()));
        }
        if (recorded == null) {
            return notJudged(subject.name(), Question.SPEED, "the baseline has no timings");
        }
        if (baseline.threads() != bench.threads()) {
            return notJudged(subject.name(), Question.SPEED, "the baseline has --threads " + baseline.threads());
        }
        return comparison.againstRecorded(recorded);
    }

    private static Judgement notJudged(String name, Question question, String reason) {
        return Judgement.without(name, question, Answer.NOT_JUDGED, reason);
    }
}
