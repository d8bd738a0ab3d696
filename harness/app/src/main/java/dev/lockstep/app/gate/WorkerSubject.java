package dev.lockstep.app.gate;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.Recorder;
import dev.lockstep.app.run.Recording;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.Mismatch;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Progress;
import dev.lockstep.training.speed.SpeedJob;
import dev.lockstep.training.speed.SpeedSample;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An implementation at work in worker processes, with its runs going to the store. */
final class WorkerSubject implements Subject {
    private final Installed installed;
    private final Plan plan;
    private final int threads;
    private final Recorder recorder;
    private final Watcher watcher;
    private final Map<String, String> provenance = new LinkedHashMap<>();
    private @Nullable Worker worker;
    private int trained;
    private int timed;

    WorkerSubject(Installed installed, Plan plan, int threads, Recorder recorder, Watcher watcher) {
        this.installed = installed;
        this.plan = plan;
        this.threads = threads;
        this.recorder = recorder;
        this.watcher = watcher;
    }

    @Override
    public String name() {
        return installed.name();
    }

    @Override
    public Judgement check() {
        watcher.status(name() + ": cross-checking");
        CheckResult result = worker().check(plan.checkJob(threads, Depth.FULL));
        Answer answer = switch (result.verdict()) {
            case PASSED -> Answer.PASS;
            case FAILED -> Answer.FAIL;
            case NOT_CHECKED -> Answer.NOT_JUDGED;
        };
        return Judgement.without(
                name(), Question.CORRECTNESS, answer, result.passed() ? "" : result.summary() + likelyCause(result));
    }

    private static String likelyCause(CheckResult result) {
        Mismatch mismatch = result.mismatch();
        return mismatch == null || mismatch.likelyCause().isEmpty() ? "" : ". Likely cause: " + mismatch.likelyCause();
    }

    @Override
    public SeedRun train(long seed) {
        watcher.status(name() + ": training seed " + seed);
        RunLog log = recorder.begin(installed, seed);
        try {
            Outcome outcome = worker().train(plan.job(seed, threads, false), new Progress() {
                @Override
                public void started(Platform platform) {
                    log.platform(platform);
                    remember(platform);
                }

                @Override
                public void epochDone(Epoch epoch) {
                    log.epoch(epoch);
                }
            });
            log.finish(trained++ == 0 ? outcome : withoutWeights(outcome));
            return new SeedRun(seed, log.epochs(), outcome.keptEpoch());
        } catch (WorkerFailure failure) {
            new Recording(log).fail(failure);
            throw failure;
        }
    }

    @Override
    public SpeedSample time(long sliceRows) {
        close();
        watcher.status(name() + ": timing process " + ++timed);
        long seed = plan.spec().seeds().get(0);
        try (Worker fresh = installed.start(threads)) {
            return fresh.time(new SpeedJob(plan.data().file().toString(), plan.recipe(), seed, threads, sliceRows));
        }
    }

    @Override
    public Map<String, String> provenance() {
        return provenance;
    }

    @Override
    public void close() {
        if (worker != null) {
            worker.close();
            worker = null;
        }
    }

    private Worker worker() {
        if (worker == null) {
            worker = installed.start(threads);
        }
        return worker;
    }

    private void remember(Platform platform) {
        provenance.put("build", recorder.provenance(installed).buildHash());
        provenance.put("library", platform.library());
        provenance.put("code path", platform.codePath());
        provenance.put("jvm", platform.jvm());
        provenance.put("os", platform.os());
        provenance.put(CPU, platform.cpu());
        provenance.put("cores", Integer.toString(platform.cores()));
        provenance.put("threads", Integer.toString(platform.threads()));
    }

    /** Dozens of models a job would swell a store that CI carries from job to job. */
    private static Outcome withoutWeights(Outcome outcome) {
        return new Outcome(
                outcome.ending(),
                outcome.keptEpoch(),
                new float[0],
                outcome.confusion(),
                List.of(),
                List.of(),
                outcome.peakMemoryBytes(),
                null);
    }
}
