package dev.lockstep.app.spec;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.app.spec.ValueTypes.Choice;
import dev.lockstep.app.spec.ValueTypes.ListOf;
import dev.lockstep.app.spec.ValueTypes.Real;
import dev.lockstep.app.spec.ValueTypes.Whole;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Schedule;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** The spec's top-level keys. The reader, a sweep's space and the JSON Schema all come from these. */
final class Keys {
    private static final int MOST_NAMES = 100;

    static final Key<String> NAME =
            new Key<>("name", new ValueTypes.Text(false), "The experiment's name. Default: the file's stem.");
    static final Key<DataSpec> DATA =
            new Key<>("data", new DataKeys(), "A built-in set, a CSV file, or a mapping that describes your own data.");
    static final Key<List<Integer>> HIDDEN = new Key<>(
            "hidden",
            new ListOf<>(new Whole(1, Limits.WIDTH), 0, Limits.HIDDEN_LAYERS, false),
            "The hidden layers' widths; [] is a linear model. Default: [256], or [] for the perceptron.");
    static final Key<Activation> ACTIVATION =
            new Key<>("activation", new Choice<>(Activation.class), "Follows every layer but the last. Default: relu.");
    static final Key<Loss> LOSS = new Key<>(
            "loss",
            new Choice<>(Loss.class),
            "The perceptron takes two classes and no hidden layer. Default: cross_entropy.");
    static final Key<Spec.InitKind> INIT = new Key<>(
            "init",
            new Choice<>(Spec.InitKind.class),
            "How weights are drawn. Default: he for relu, else xavier; zeros for the perceptron.");
    static final Key<Double> INIT_STD =
            new Key<>("init_std", Real.ANY, "The standard deviation for init: normal. Default: 0.01.");
    static final Key<Path> WEIGHTS =
            Key.clearable("weights", new ValueTypes.Location(), "A safetensors file to start from, in place of init.");
    static final Key<Spec.OptimizerKind> OPTIMIZER =
            new Key<>("optimizer", new Choice<>(Spec.OptimizerKind.class), "The update rule. Default: sgd.");
    static final Key<Double> LR = new Key<>("lr", Real.ANY, "The learning rate. Default: 0.1 for sgd, else 0.001.");
    static final Key<Double> MOMENTUM = new Key<>("momentum", Real.SHARE, "Momentum for sgd. Default: 0.");
    static final Key<Double> WEIGHT_DECAY =
            new Key<>("weight_decay", Real.ANY, "Decay of weights and biases. Default: 0.");
    static final Key<Schedule> SCHEDULE =
            new Key<>("schedule", new Choice<>(Schedule.class), "How the rate changes by epoch. Default: constant.");
    static final Key<Integer> BATCH_SIZE =
            new Key<>("batch_size", new Whole(1, Limits.ROWS), "Rows in each update. Default: 256.");
    static final Key<Integer> EPOCHS =
            new Key<>("epochs", new Whole(1, Limits.EPOCHS), "Passes over the training rows. Default: 10.");
    static final Key<Boolean> SHUFFLE = new Key<>(
            "shuffle", new ValueTypes.Flag(), "false keeps the file's row order in every epoch. Default: true.");
    static final Key<List<Long>> SEED = new Key<>(
            "seed",
            new ListOf<>(new ValueTypes.Seed(), 1, Limits.SEEDS, true),
            "Fixes the initial weights and the batch order; a list repeats the run. Default: 0.");
    static final Key<Double> VALIDATION = new Key<>(
            "validation",
            Real.BELOW_ONE,
            "The share of training rows held out. Default: 0, or 0.1 in a sweep or with patience.");
    static final Key<Integer> PATIENCE = Key.clearable(
            "patience",
            new Whole(1, Limits.EPOCHS),
            "Stop after this many epochs with no better validation metric, and keep the best weights.");
    static final Key<Metric> METRIC =
            new Key<>("metric", new Choice<>(Metric.class), "Picks the best epoch and the best trial. Default: loss.");
    static final Key<Double> TARGET_ACCURACY = Key.clearable(
            "target_accuracy",
            Real.SHARE,
            "The level for time to accuracy. Default: the highest that every compared run reached.");
    static final Key<List<String>> IMPLEMENTATIONS = new Key<>(
            "implementations",
            new ListOf<>(new ValueTypes.Text(false), 1, MOST_NAMES, true),
            "What to train on. Default: [scratch, ejml, dl4j], or [scratch] in a sweep.");
    static final Key<List<Path>> PLUGINS = Key.clearable(
            "plugins",
            new ListOf<>(new ValueTypes.Location(), 0, MOST_NAMES, true),
            "Jars, class folders or source files that add implementations. Their code is run.");

    /** The keys that a sweep may vary. */
    static final List<Key<?>> TRAINING = List.of(
            HIDDEN,
            ACTIVATION,
            LOSS,
            INIT,
            INIT_STD,
            OPTIMIZER,
            LR,
            MOMENTUM,
            WEIGHT_DECAY,
            SCHEDULE,
            BATCH_SIZE,
            EPOCHS,
            SHUFFLE,
            PATIENCE);

    static final Key<SweepSpec> SWEEP =
            Key.clearable("sweep", new SweepKeys(TRAINING), "The search that lockstep sweep makes.");
    static final Key<GateSpec> GATE = Key.clearable("gate", new GateKeys(), "The thresholds of lockstep gate.");

    static final MappingType ALL = all();

    private Keys() {}

    private static MappingType all() {
        List<Key<?>> keys = new ArrayList<>(List.of(NAME, DATA));
        keys.addAll(TRAINING);
        keys.addAll(List.of(WEIGHTS, SEED, VALIDATION, METRIC, TARGET_ACCURACY, IMPLEMENTATIONS, PLUGINS, SWEEP, GATE));
        return new MappingType(keys);
    }
}
