package dev.lockstep.app.spec;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.app.spec.Spec.InitKind;
import dev.lockstep.app.spec.Spec.OptimizerKind;
import dev.lockstep.app.support.Names;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Schedule;
import dev.lockstep.training.Task;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Fills in the defaults, and checks the keys against each other. */
final class Resolver {
    private static final double DEFAULT_STD = 0.01;

    private Resolver() {}

    static Spec resolve(Origin origin, String defaultName, ParseContext context) {
        Spec spec = withDefaults(origin, defaultName);
        checkNetwork(spec, context);
        checkUnusedKeys(spec, context);
        checkValidation(spec, context);
        context.finish();
        return spec;
    }

    private static Spec withDefaults(Origin origin, String defaultName) {
        ParsedMapping given = origin.given();
        boolean sweeping = origin.purpose() == Purpose.SWEEP;
        Activation activation = given.or(Keys.ACTIVATION, Activation.RELU);
        Loss loss = given.or(Keys.LOSS, Loss.CROSS_ENTROPY);
        InitKind forActivation = activation == Activation.RELU ? InitKind.HE : InitKind.XAVIER;
        InitKind init = given.or(Keys.INIT, loss == Loss.PERCEPTRON ? InitKind.ZEROS : forActivation);
        OptimizerKind optimizer = given.or(Keys.OPTIMIZER, OptimizerKind.SGD);
        int patience = given.or(Keys.PATIENCE, 0);
        return new Spec(
                given.or(Keys.NAME, defaultName),
                given.or(Keys.DATA, DataSpec.BuiltIn.XOR),
                given.or(Keys.HIDDEN, loss == Loss.PERCEPTRON ? List.of() : List.of(256)),
                activation,
                loss,
                init,
                init == InitKind.NORMAL ? given.or(Keys.INIT_STD, DEFAULT_STD) : DEFAULT_STD,
                given.get(Keys.WEIGHTS),
                optimizer,
                given.or(Keys.LR, optimizer == OptimizerKind.SGD ? 0.1 : 0.001),
                optimizer == OptimizerKind.SGD ? given.or(Keys.MOMENTUM, 0.0) : 0,
                given.or(Keys.WEIGHT_DECAY, 0.0),
                given.or(Keys.SCHEDULE, Schedule.CONSTANT),
                given.or(Keys.BATCH_SIZE, 256),
                given.or(Keys.EPOCHS, 10),
                given.or(Keys.SHUFFLE, true),
                given.or(Keys.SEED, List.of(0L)),
                given.or(Keys.VALIDATION, sweeping || patience > 0 ? 0.1 : 0.0),
                patience,
                given.or(Keys.METRIC, patience > 0 ? Task.of(loss).rankingMetric(Metric.LOSS) : Metric.LOSS),
                given.get(Keys.TARGET_ACCURACY),
                given.or(Keys.IMPLEMENTATIONS, sweeping ? List.of("scratch") : List.of("scratch", "ejml", "dl4j")),
                given.or(Keys.PLUGINS, List.of()),
                given.get(Keys.SWEEP),
                given.or(Keys.GATE, GateSpec.DEFAULT),
                origin);
    }

    private static void checkNetwork(Spec spec, ParseContext context) {
        ParsedMapping given = spec.origin().given();
        if (!given.has(Keys.DATA)) {
            context.add(given.locationOf(Keys.DATA), "data is required. Add a line such as data: fashion-mnist-mini.");
        }
        if (spec.loss() == Loss.PERCEPTRON && !spec.hidden().isEmpty()) {
            context.add(given.locationOf(Keys.HIDDEN), "the perceptron has no hidden layer. Set hidden: [].");
        }
        long parameters = 0;
        for (int layer = 1; layer < spec.hidden().size(); layer++) {
            parameters += (spec.hidden().get(layer - 1) + 1L) * spec.hidden().get(layer);
        }
        if (parameters > Limits.PARAMETERS) {
            context.add(
                    given.locationOf(Keys.HIDDEN),
                    "these layers have over " + Names.count(Limits.PARAMETERS, "parameter")
                            + ", which is the limit. Make them narrower.");
        }
    }

    private static void checkUnusedKeys(Spec spec, ParseContext context) {
        ParsedMapping given = spec.origin().given();
        if (given.or(Keys.MOMENTUM, 0.0) != 0
                && spec.optimizer() != OptimizerKind.SGD
                && isNeverUsed(spec, Keys.MOMENTUM, Keys.OPTIMIZER)) {
            context.add(given.locationOf(Keys.MOMENTUM), "momentum is for optimizer: sgd only. Remove it.");
        }
        if (given.get(Keys.INIT_STD) != null
                && spec.init() != InitKind.NORMAL
                && isNeverUsed(spec, Keys.INIT_STD, Keys.INIT)) {
            context.add(given.locationOf(Keys.INIT_STD), "init_std has no effect without init: normal. Add that.");
        }
        SweepSpec sweep = spec.sweep();
        if (sweep != null && spec.origin().purpose() == Purpose.SWEEP) {
            if (sweep.space().containsKey(Keys.MOMENTUM.name())
                    && !canBe(sweep, Keys.OPTIMIZER, spec.optimizer(), OptimizerKind.SGD)) {
                context.add(given.locationOf(Keys.SWEEP), "the sweep varies momentum, which only optimizer: sgd uses.");
            }
            if (sweep.space().containsKey(Keys.INIT_STD.name())
                    && !canBe(sweep, Keys.INIT, spec.init(), InitKind.NORMAL)) {
                context.add(given.locationOf(Keys.SWEEP), "the sweep varies init_std, which only init: normal uses.");
            }
        }
    }

    /** A key without effect is an error, unless a later override or a trial changed the key that it depends on. */
    private static boolean isNeverUsed(Spec spec, Key<?> unused, Key<?> cause) {
        ParsedMapping given = spec.origin().given();
        SourceLocation.Layer layer = given.locationOf(unused).layer();

        boolean swept = spec.sweep() != null && spec.sweep().space().containsKey(cause.name());
        return layer != SourceLocation.Layer.TRIAL
                && layer.compareTo(given.locationOf(cause).layer()) >= 0
                && !given.hasError(cause)
                && !swept;
    }

    private static <E extends Enum<E>> boolean canBe(SweepSpec sweep, Key<E> key, E unswept, E wanted) {
        if (sweep.space().get(key.name()) instanceof SweepSpec.Choices choices) {
            return choices.values().stream().map(JsonNode::asString).anyMatch(ValueTypes.word(wanted)::equals);
        }
        return unswept == wanted;
    }

    private static void checkValidation(Spec spec, ParseContext context) {
        boolean sweeping = spec.origin().purpose() == Purpose.SWEEP;
        if (spec.validation() == 0 && (sweeping || spec.patience() > 0)) {
            context.add(
                    spec.origin().given().locationOf(Keys.VALIDATION),
                    (sweeping ? "a sweep" : "patience")
                            + " chooses on validation rows, so validation cannot be 0. Leave it out for 0.1.");
        }
    }
}
