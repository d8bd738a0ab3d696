package dev.lockstep.app.sweep;

import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Loads a spec for a sweep. */
public final class SweepPlans {
    private SweepPlans() {}

    /** An override such as {@code lr=0.05} wins over the space too, and holds that key at its value. */
    public static Plan load(SpecSource source, Watcher watcher) {
        Plan plan = Plan.load(source, Purpose.SWEEP);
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
        return overrides.equals(source.overrides())
                ? plan
                : Plan.load(new SpecSource(source.file(), overrides, source.plugins()), Purpose.SWEEP);
    }

    private static boolean sets(String override, String key) {
        return Names.fold(override.substring(0, override.indexOf('=')).strip()).equals(Names.fold(key));
    }
}
