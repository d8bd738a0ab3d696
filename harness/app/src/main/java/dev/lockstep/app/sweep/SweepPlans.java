package dev.lockstep.app.sweep;

import dev.lockstep.api.Loss;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SweepSpec;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Names;
import dev.lockstep.training.Metric;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Loads a spec for a sweep. */
public final class SweepPlans {
    private SweepPlans() {}

    /** An override such as {@code lr=0.05} wins over the space too, and holds that key at its value. */
    public static Plan load(SpecSource source, SweepOptions options, Watcher watcher) {
        Plan plan = Plan.load(source, Purpose.SWEEP, watcher);
        plan.data().info().notes().forEach(watcher::message);
        List<String> overrides = new ArrayList<>(source.overrides());
        for (String key : Objects.requireNonNull(plan.spec().sweep()).space().keySet()) {
            if (source.overrides().stream().anyMatch(override -> sets(override, key))) {
                String value =
                        Json.MAPPER.writeValueAsString(plan.spec().toMap().get(key));
                overrides.add("sweep.space." + key + "=[" + value + "]");
                watcher.message(key + " is held at " + value + ". To vary it, set sweep.space." + key + ".");
            }
        }
        if (!overrides.equals(source.overrides())) {
            plan = Plan.load(new SpecSource(source.file(), overrides, source.plugins()), Purpose.SWEEP, watcher);
        }
        Spec spec = plan.spec();
        if (spec.metric() == Metric.LOSS && trainsAPerceptron(spec)) {
            if (spec.isSet("metric")) {
                throw new BadInput(
                        spec.placeOf("metric")
                                + ": the perceptron's loss only scales with its weights, so it cannot rank trials. Set metric: accuracy or balanced_accuracy.");
            }
            overrides.add("metric=accuracy");
            plan = Plan.load(new SpecSource(source.file(), overrides, source.plugins()), Purpose.SWEEP, watcher);
        }

        String master = options.sparkMaster();
        // A missing Spark is refused before anything is stored.
        if (master != null) {
            List<Path> _ = SparkDriver.module();
        }
        return master == null || master.startsWith("local")
                ? plan
                : new Plan(
                        plan.spec(),
                        plan.data(),
                        plan.recipe(),
                        plan.implementations().stream()
                                .map(Installed::onOtherMachines)
                                .toList(),
                        plan.project());
    }

    private static boolean trainsAPerceptron(Spec spec) {
        return Objects.requireNonNull(spec.sweep()).space().get("loss") instanceof SweepSpec.Choices losses
                ? losses.values().contains(Json.MAPPER.valueToTree(Loss.PERCEPTRON))
                : spec.loss() == Loss.PERCEPTRON;
    }

    private static boolean sets(String override, String key) {
        return Names.fold(override.substring(0, override.indexOf('=')).strip()).equals(Names.fold(key));
    }
}
