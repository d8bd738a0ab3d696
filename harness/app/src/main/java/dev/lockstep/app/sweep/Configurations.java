package dev.lockstep.app.sweep;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SweepSpec;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.sweep.StoredSweep.FailedCheck;
import dev.lockstep.app.sweep.search.Axis;
import dev.lockstep.app.sweep.search.GridSampler;
import dev.lockstep.app.sweep.search.Halving;
import dev.lockstep.app.sweep.search.RandomSampler;
import dev.lockstep.app.sweep.search.Sampler;
import dev.lockstep.app.sweep.search.TpeSampler;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Init;
import dev.lockstep.training.Recipe;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** Turns a search's points into configurations, and gives each trial its identity and what is stored under it. */
final class Configurations {
    /** Keys that change no number of a trial, or that its identity has in another form. */
    private static final List<String> NOT_SETTINGS =
            List.of("name", "data", "weights", "seed", "implementations", "plugins", "target_accuracy", "gate");
    /** TPE cuts twice however many trials it has, so that more trials continue the same search. */
    private static final int TPE_BRACKET = 9;

    private final Plan plan;
    private final SweepSpec sweep;
    private final List<FailedCheck> failedChecks;
    private final List<Parameter> parameters = new ArrayList<>();
    private final Map<String, String> builds = new LinkedHashMap<>();
    private final Map<String, Consumer<TrialRun>> stored = new HashMap<>();
    private final List<Configuration> all = new ArrayList<>();
    private final Set<List<JsonNode>> valuesTaken = new HashSet<>();
    private final Set<Map<String, Object>> settingsTaken = new HashSet<>();

    /** The implementations that have failed a check get no trials. */
    Configurations(Plan plan, List<FailedCheck> failedChecks) {
        this.plan = plan;
        this.failedChecks = List.copyOf(failedChecks);
        sweep = Objects.requireNonNull(plan.spec().sweep(), "The plan was not loaded for a sweep");
        sweep.space().forEach((name, domain) -> parameters.add(Parameter.of(name, domain)));
        for (Installed implementation : plan.implementations()) {
            builds.put(implementation.name(), implementation.buildHash());
        }
        failedChecks.forEach(failed -> builds.remove(failed.implementation()));
    }

    boolean hasImplementations() {
        return !builds.isEmpty();
    }

    /** The first failed check of each implementation that has trials here. */
    List<FailedCheck> newFailedChecks() {
        Map<String, FailedCheck> first = new LinkedHashMap<>();
        for (Configuration configuration : all) {
            for (TrialRun trial : configuration.trials) {
                if (trial.mismatch != null) {
                    first.putIfAbsent(
                            trial.implementation,
                            new FailedCheck(trial.implementation, settings(configuration), trial.mismatch));
                }
            }
        }
        return List.copyOf(first.values());
    }

    /** Call before any is added. */
    void resumeFrom(Store store, String experimentId) {
        store.forEachWithEpochs(
                store.runs(experimentId),
                (Run run, List<Epoch> epochs) -> stored.put(
                        Objects.requireNonNull(run.trial()).key(), trial -> trial.adopt(store, run, epochs)));
    }

    Sampler sampler() {
        List<Axis> axes = parameters.stream().map(Parameter::axis).toList();
        return switch (sweep.method()) {
            case GRID -> new GridSampler(axes);
            case RANDOM -> new RandomSampler(axes, sweep.seed());
            case TPE -> new TpeSampler(axes, sweep.seed(), sweep.generation());
        };
    }

    Halving halving() {
        int epochs = specAt(farCorner()).epochs();
        if (sweep.prune() == SweepSpec.Prune.NONE) {
            return Halving.none(epochs);
        }
        return Halving.of(epochs, sweep.method() == SweepSpec.Method.TPE ? TPE_BRACKET : planned());
    }

    /** The most that the search can try: a space of lists may have fewer points than the spec has trials. */
    int planned() {
        double points = 1;
        for (Parameter parameter : parameters) {
            points *= parameter.choices().isEmpty()
                    ? sweep.trials()
                    : parameter.choices().size();
        }
        return (int) Math.min(sweep.trials(), points);
    }

    /** The widest network and the largest batch. Like any recipe, it is refused if it is past a limit. */
    Recipe largest() {
        return plan.with(specAt(farCorner())).recipe();
    }

    private double[] farCorner() {
        return parameters.stream().mapToDouble(parameter -> 1).toArray();
    }

    /** Values can differ and still give the same settings, as momentum does under Adam. */
    boolean isNew(double[] point) {
        return !valuesTaken.contains(valuesAt(point)) && !settingsTaken.contains(settingsOf(specAt(point)));
    }

    Configuration add(double[] point) {
        Spec spec = specAt(point);
        Recipe recipe = plan.with(spec).recipe();
        Map<String, Object> settings = settingsOf(spec);
        Configuration configuration = new Configuration(
                all.size() + 1, valuesAt(point), spec, recipe.model().parameterCount());
        String shared = Json.MAPPER.writeValueAsString(settings) + weightsOf(recipe) + " "
                + plan.data().info().hash();
        builds.forEach((implementation, build) -> {
            for (long seed : spec.seeds()) {
                String identity = shared + " " + implementation + " " + build + " " + seed;
                TrialRun trial = new TrialRun(
                        configuration, implementation, seed, hash(identity.getBytes(StandardCharsets.UTF_8)));
                stored.getOrDefault(trial.key, _ -> {}).accept(trial);
                configuration.trials.add(trial);
            }
        });
        all.add(configuration);
        valuesTaken.add(configuration.values);
        settingsTaken.add(settings);
        return configuration;
    }

    List<Configuration> all() {
        return all;
    }

    List<Configuration> at(List<Integer> indices) {
        return indices.stream().map(all::get).toList();
    }

    String settings(Configuration configuration) {
        return Leaderboard.settings(parameters, configuration.values);
    }

    /** @param complete the search has ended by itself, so all that it is to try is here */
    StoredSweep toStored(boolean complete) {
        return new StoredSweep(
                StoredSweep.FORMAT,
                sweep.method(),
                plan.spec().metric(),
                parameters,
                halving().rungs(),
                complete ? all.size() : planned(),
                all.stream().map(Configuration::entry).toList(),
                failedChecks);
    }

    private List<JsonNode> valuesAt(double[] point) {
        return IntStream.range(0, point.length)
                .mapToObj(d -> parameters.get(d).valueAt(point[d]))
                .toList();
    }

    private Spec specAt(double[] point) {
        return plan.spec().with(SweepLayout.byName(parameters, valuesAt(point)));
    }

    private static Map<String, Object> settingsOf(Spec spec) {
        Map<String, Object> settings = new TreeMap<>(spec.toMap());
        NOT_SETTINGS.forEach(settings::remove);
        return settings;
    }

    private static String weightsOf(Recipe recipe) {
        if (!(recipe.init() instanceof Init.Given given)) {
            return "";
        }
        ByteBuffer bytes = ByteBuffer.allocate(given.parameters().length * Float.BYTES);
        bytes.asFloatBuffer().put(given.parameters());
        return hash(bytes.array());
    }

    private static String hash(byte[] bytes) {
        return UUID.nameUUIDFromBytes(bytes).toString();
    }
}
