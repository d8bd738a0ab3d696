package dev.lockstep.fairness;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.Trainer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.ServiceLoader;
import java.util.stream.IntStream;

/** Prints an implementation's time for a step beside the best of its library's bare loops, taking turns in one JVM. */
public final class Fairness {
    private static final List<String> SHAPES =
            List.of("784-256-10/256", "784-64-10/64", "784-4096-10/128", "2-16-16-2/1");
    private static final int WARM_UP_ROUNDS = 3;
    private static final int ROUNDS = 7;

    private Fairness() {}

    public static void main(String[] args) {
        Implementation implementation =
                ServiceLoader.load(Implementation.class).findFirst().orElseThrow();
        for (String shape : args.length > 1 ? List.of(args).subList(1, args.length) : SHAPES) {
            Workload workload = Workload.parse(shape);
            List<Contender> contenders = new ArrayList<>(List.of(ours(implementation, workload)));
            contenders.addAll(args[0].equals("ejml") ? BareEjml.contenders(workload) : BareDl4j.contenders(workload));
            double[] seconds = medianSeconds(contenders);
            int best = IntStream.range(1, seconds.length)
                    .boxed()
                    .min(Comparator.comparingDouble(i -> seconds[i]))
                    .orElseThrow();
            System.out.printf(
                    Locale.ROOT,
                    "%-18s %s %10.1f us a step, bare %10.1f us, ratio %.2f (%s)%n",
                    shape,
                    implementation.name(),
                    1e6 * seconds[0],
                    1e6 * seconds[best],
                    seconds[0] / seconds[best],
                    contenders.get(best).name());
        }
    }

    private static Contender ours(Implementation implementation, Workload workload) {
        Trainer trainer = implementation.open(workload.setup());
        int[][] batches = workload.batches();
        float[] logits =
                new float[workload.batchSize() * workload.setup().network().outputs()];
        return new Contender(
                implementation.name(),
                // Opening a trainer sets the library's threads, which the bare loops change.
                () -> implementation.open(workload.setup()).close(),
                step -> trainer.train(
                        batches[(int) (step % batches.length)], workload.batchSize(), Workload.LEARNING_RATE, logits));
    }

    private static double[] medianSeconds(List<Contender> contenders) {
        double[][] samples = new double[contenders.size()][ROUNDS];
        for (int round = -WARM_UP_ROUNDS; round < ROUNDS; round++) {
            for (int i = 0; i < samples.length; i++) {
                samples[i][Math.max(round, 0)] = contenders.get(i).secondsPerStep();
            }
        }
        return Arrays.stream(samples)
                .mapToDouble(times -> Arrays.stream(times).sorted().toArray()[ROUNDS / 2])
                .toArray();
    }
}
