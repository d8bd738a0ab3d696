package dev.lockstep.app.spec;

import static dev.lockstep.app.spec.ValueTypes.BELOW_ONE;
import static dev.lockstep.app.spec.ValueTypes.FLAG;
import static dev.lockstep.app.spec.ValueTypes.LONG;
import static dev.lockstep.app.spec.ValueTypes.NON_NEGATIVE;
import static dev.lockstep.app.spec.ValueTypes.PATH;
import static dev.lockstep.app.spec.ValueTypes.SHARE;
import static dev.lockstep.app.spec.ValueTypes.TEXT;
import static dev.lockstep.app.spec.ValueTypes.choice;
import static dev.lockstep.app.spec.ValueTypes.list;
import static dev.lockstep.app.spec.ValueTypes.upTo;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Schedule;
import java.nio.file.Path;
import java.util.List;

/** The spec's top-level keys, in the documented order. {@link Resolver} fills in their defaults. */
final class Keys {
    private static final int MOST_NAMES = 100;

    static final MappingType<Spec> ALL = new MappingType<>();

    static final Key<String> NAME =
            ALL.add("name", TEXT, Spec::name, "The experiment's name. Default: the file's stem.");
    static final Key<DataSpec> DATA = ALL.add(
            "data",
            DataKeys.TYPE,
            spec -> DataKeys.write(spec.data()),
            "A built-in set, a CSV file, or a mapping that describes your own data.");
    static final Key<List<Integer>> HIDDEN = searchable(
            "hidden",
            list(upTo(Limits.WIDTH), 0, Limits.HIDDEN_LAYERS, false),
            Spec::hidden,
            "The hidden layers' widths; [] is a linear model. Default: [256], or [] for the perceptron.");
    static final Key<Activation> ACTIVATION = searchable(
            "activation",
            choice(Activation.values()),
            Spec::activation,
            "Follows every layer but the last. Default: relu.");
    static final Key<Loss> LOSS = searchable(
            "loss",
            choice(Loss.values()),
            Spec::loss,
            "The perceptron takes two classes and no hidden layer. Default: cross_entropy.");
    static final Key<Spec.InitKind> INIT = searchable(
            "init",
            choice(Spec.InitKind.values()),
            Spec::init,
            "How weights are drawn. Default: he for relu, else xavier; zeros for the perceptron.");
    static final Key<Double> INIT_STD = searchable(
            "init_std",
            NON_NEGATIVE,
            spec -> spec.init() == Spec.InitKind.NORMAL ? spec.initStd() : null,
            "The standard deviation for init: normal. Default: 0.01.");
    static final Key<Path> WEIGHTS =
            ALL.add("weights", PATH.orNone(), Spec::weights, "A safetensors file to start from, in place of init.");
    static final Key<Spec.OptimizerKind> OPTIMIZER = searchable(
            "optimizer", choice(Spec.OptimizerKind.values()), Spec::optimizer, "The update rule. Default: sgd.");
    static final Key<Double> LR =
            searchable("lr", NON_NEGATIVE, Spec::lr, "The learning rate. Default: 0.1 for sgd, else 0.001.");
    static final Key<Double> MOMENTUM = searchable("momentum", SHARE, Spec::momentum, "Momentum for sgd. Default: 0.");
    static final Key<Double> WEIGHT_DECAY =
            searchable("weight_decay", NON_NEGATIVE, Spec::weightDecay, "Decay of weights and biases. Default: 0.");
    static final Key<Schedule> SCHEDULE = searchable(
            "schedule", choice(Schedule.values()), Spec::schedule, "How the rate changes by epoch. Default: constant.");
    static final Key<Integer> BATCH_SIZE =
            searchable("batch_size", upTo(Limits.ROWS), Spec::batchSize, "Rows in each update. Default: 256.");
    static final Key<Integer> EPOCHS =
            searchable("epochs", upTo(Limits.EPOCHS), Spec::epochs, "Passes over the training rows. Default: 10.");
    static final Key<Boolean> SHUFFLE = searchable(
            "shuffle", FLAG, Spec::shuffle, "false keeps the file's row order in every epoch. Default: true.");
    static final Key<List<Long>> SEED = ALL.add(
            "seed",
            list(LONG, 1, Limits.SEEDS, true),
            spec -> spec.seeds().size() == 1 ? spec.seeds().getFirst() : spec.seeds(),
            "Fixes the initial weights and the batch order; a list repeats the run. Default: 0.");
    static final Key<Double> VALIDATION = ALL.add(
            "validation",
            BELOW_ONE,
            Spec::validation,
            "The share of training rows held out. Default: 0, or 0.1 in a sweep or with patience.");
    static final Key<Integer> PATIENCE = searchable(
            "patience",
            upTo(Limits.EPOCHS).orNone(),
            spec -> spec.patience() > 0 ? spec.patience() : null,
            "Stop after this many epochs with no better validation metric, and keep the best weights.");
    static final Key<Metric> METRIC = ALL.add(
            "metric", choice(Metric.values()), Spec::metric, "Picks the best epoch and the best trial. Default: loss.");
    static final Key<Double> TARGET_ACCURACY = ALL.add(
            "target_accuracy",
            SHARE.orNone(),
            Spec::targetAccuracy,
            "The level for time to accuracy. Default: the highest that every compared run reached.");
    static final Key<List<String>> IMPLEMENTATIONS = ALL.add(
            "implementations",
            list(TEXT, 1, MOST_NAMES, true),
            Spec::implementations,
            "What to train on. Default: [scratch, ejml, dl4j], or [scratch] in a sweep.");
    static final Key<List<Path>> PLUGINS = ALL.add(
            "plugins",
            list(PATH, 0, MOST_NAMES, true).orNone(),
            spec -> spec.plugins().isEmpty() ? null : spec.plugins(),
            "Jars, class folders or source files that add implementations. Their code is run.");
    static final Key<SweepSpec> SWEEP = ALL.add(
            "sweep", SweepKeys.TYPE, spec -> SweepKeys.write(spec.sweep()), "The search that lockstep sweep makes.");
    static final Key<GateSpec> GATE =
            ALL.add("gate", GateKeys.TYPE, spec -> GateKeys.write(spec.gate()), "The thresholds of lockstep gate.");

    private Keys() {}

    /** Declares a key that a sweep may also vary. */
    private static <T> Key<T> searchable(
            String name, ValueType<T> type, MappingType.Getter<Spec> getter, String description) {
        SweepKeys.addDimension(name, type);
        return ALL.add(name, type, getter, description);
    }
}
