package dev.lockstep.app.gate;

import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import dev.lockstep.app.store.Samples;
import dev.lockstep.app.support.Json;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Score;
import dev.lockstep.training.speed.SpeedSample;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** An implementation whose true accuracy and speed are known, so that a wrong answer can be counted. */
final class Simulated implements BuildUnderTest {
    static final Thresholds DEFAULTS = new Thresholds(0.015, 0.25, 0.10);
    /** Paired differences between unrelated runs then have a standard deviation of 2 points. */
    static final double SEED_NOISE = 0.02 / Math.sqrt(2);

    private final Random random;
    LongFunction<double[]> accuracies;
    double slowdown = 1;
    double timingNoise = 0.03;

    /** This many of the next processes are 15% faster. */
    int luckyProcesses;

    double machineSpeed = 1;
    double memoryDelay = 1;
    double memoryNoise = 0.05;
    /** How far the time for a row follows the time for a load. */
    double memoryShare = 0.3;

    boolean crowded;
    String cpu = "one kind";
    int trained;
    int timed;

    Simulated(Random random, double accuracy) {
        this.random = random;
        accuracies = seed -> new double[] {0.9, accuracy + SEED_NOISE * random.nextGaussian()};
    }

    Baseline baseline(List<Long> seeds, Double target) {
        SeedRecording recording = new SeedRecording(seeds, 5, false, target, DEFAULTS.accuracyDrop());
        List<SeedRun> runs = recording.train(this, DEFAULTS, train(seeds.get(0)));
        double frozen = recording.target(runs);
        Entry entry = new Entry(
                name(),
                DEFAULTS,
                provenance(),
                SpeedRecording.time(this, DEFAULTS.slowdown()),
                runs.stream().map(run -> run.summary(false, frozen)).toList());
        return new Baseline(
                Baseline.FORMAT,
                "2027-01-01T00:00:00Z",
                Map.of(),
                Json.MAPPER.createObjectNode().put("epochs", 5),
                "hash",
                1,
                false,
                frozen,
                List.of(entry));
    }

    @Override
    public String name() {
        return "simulated";
    }

    @Override
    public SeedRun train(long seed) {
        trained++;
        double[] curve = accuracies.apply(seed);
        List<Epoch> epochs = IntStream.range(0, curve.length)
                .mapToObj(i -> {
                    double accuracy = Double.isNaN(curve[i]) ? 0.1 : curve[i];
                    Score score = Samples.score(1 - curve[i], accuracy, accuracy);
                    return new Epoch(i + 1, score, null, score, 1, 1);
                })
                .toList();
        return new SeedRun(seed, epochs, curve.length);
    }

    @Override
    public SpeedSample time(long sliceRows) {
        timed++;
        double loadCost = memoryDelay * Math.exp(memoryNoise * random.nextGaussian());
        double cost = (luckyProcesses-- > 0 ? 0.85 : 1)
                * slowdown
                * Math.pow(loadCost, memoryShare)
                * Math.exp(timingNoise * random.nextGaussian());
        double units = 1000 * machineSpeed;
        return new SpeedSample(units / cost, units, units / loadCost, 256, crowded);
    }

    @Override
    public Map<String, String> provenance() {
        return Map.of(CPU, cpu);
    }
}
