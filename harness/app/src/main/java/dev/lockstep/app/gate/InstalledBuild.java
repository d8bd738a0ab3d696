package dev.lockstep.app.gate;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Engine;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.Mismatch;
import dev.lockstep.training.Platform;
import dev.lockstep.training.speed.SpeedJob;
import dev.lockstep.training.speed.SpeedSample;
import dev.lockstep.training.worker.WorkerFailure;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Supplier;

/** A build that the engine runs. The failure of an old one, which {@code --against} names, is bad input and no regression. */
final class InstalledBuild implements BuildUnderTest {
    private final Engine engine;
    private final Installed installed;
    private final Map<String, String> provenance = new LinkedHashMap<>();
    private int timed;

    InstalledBuild(Engine engine, Installed installed) {
        this.engine = engine;
        this.installed = installed;
    }

    @Override
    public String name() {
        return installed.name();
    }

    Judgement check() {
        engine.status(name() + ": cross-checking");
        CheckResult result = engine.check(installed, engine.plan(), Depth.FULL);
        Answer answer = switch (result.verdict()) {
            case PASSED -> Answer.PASS;
            case FAILED -> Answer.FAIL;
            case NOT_CHECKED -> Answer.NOT_JUDGED;
        };
        Mismatch mismatch = result.mismatch();
        String cause =
                mismatch == null || mismatch.likelyCause().isEmpty() ? "" : ". Likely cause: " + mismatch.likelyCause();
        return Judgement.without(
                name(),
                Question.CORRECTNESS,
                answer,
                result.passed() ? "" : result.summary().replaceFirst("^not checked: ", "") + cause);
    }

    @Override
    public SeedRun train(long seed) {
        engine.status(name() + ": training seed " + seed);
        RunLog run = engine.begin(installed, seed);
        Engine.Trained trained =
                attempt(() -> engine.train(installed, run, engine.plan().job(seed, engine.threads(), false), _ -> {}));
        remember(trained.platform());
        return new SeedRun(seed, run.epochs(), trained.outcome().keptEpoch());
    }

    @Override
    public SpeedSample time(long sliceRows) {
        engine.status(name() + ": timing process " + ++timed);
        Plan plan = engine.plan();
        SpeedJob job = new SpeedJob(
                plan.data().file().toString(),
                plan.recipe(),
                plan.spec().seeds().getFirst(),
                engine.threads(),
                sliceRows);
        return attempt(() -> engine.onFreshWorker(installed, worker -> worker.time(job)));
    }

    @Override
    public Map<String, String> provenance() {
        return provenance;
    }

    private <T> T attempt(Supplier<T> job) {
        try {
            return job.get();
        } catch (WorkerFailure failure) {
            if (engine.plan().implementations().contains(installed)) {
                throw failure;
            }
            throw new BadInput(
                    "The old build of " + name() + " does not run: " + failure.reasonUnlessInterrupted(), failure);
        }
    }

    private void remember(Platform platform) {
        provenance.put("build", installed.buildHash());
        provenance.put("library", platform.library());
        provenance.put("code path", platform.codePath());
        provenance.put("jvm", platform.jvm());
        provenance.put("os", platform.os());
        provenance.put(CPU, platform.cpu());
        provenance.put("cores", Integer.toString(platform.cores()));
        provenance.put("threads", Integer.toString(platform.threads()));
    }
}
