package dev.lockstep.app.model;

import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.Model;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.spec.Limits;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.WorkloadLimits;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Init;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.Task;
import java.util.ArrayList;
import java.util.List;

/** Fits a spec to its data. */
public final class Recipes {
    private Recipes() {}

    /** Reads the spec's {@code weights} file, if it names one. */
    public static Recipe of(Spec spec, DataInfo data) {
        Model model = model(spec, data);
        new WorkloadLimits(spec).checkOperations(data.shape().trainRows(), model.multiplyAdds());
        return new Recipe(
                model,
                optimizer(spec),
                init(spec, model),
                spec.lr(),
                spec.schedule(),
                spec.batchSize(),
                spec.epochs(),
                spec.shuffle(),
                spec.metric(),
                spec.patience());
    }

    /** Reads no file, so it suits a stored run. */
    public static Model model(Spec spec, DataInfo data) {
        DataShape shape = data.shape();
        if (spec.loss() == Loss.PERCEPTRON && shape.classes() != 2) {
            throw new BadInput(spec.placeOf("loss") + ": the perceptron takes two classes, and " + data.name() + " has "
                    + shape.classes() + ". Use loss: cross_entropy.");
        }
        List<Integer> widths = new ArrayList<>(List.of(shape.features()));
        widths.addAll(spec.hidden());
        widths.add(Task.of(spec.loss()).outputs(shape.classes()));
        Model model = Model.of(new Network(widths, spec.activation(), spec.loss()));
        long parameters = model.longParameterCount();
        if (parameters > Limits.PARAMETERS) {
            throw new BadInput(spec.placeOf("hidden") + ": the network " + widths + " has "
                    + Names.count(parameters, "parameter") + ", and the limit is "
                    + Names.count(Limits.PARAMETERS, "parameter") + ". Make it narrower.");
        }
        if ((long) Math.min(spec.batchSize(), shape.trainRows()) * model.widestRow() > Limits.VALUES) {
            throw new BadInput(spec.placeOf("batch_size") + ": a batch in the widest layer is over the limit of "
                    + Names.count(Limits.VALUES, "value") + ". Lower batch_size.");
        }
        return model;
    }

    private static Optimizer optimizer(Spec spec) {
        return switch (spec.optimizer()) {
            case SGD -> new Optimizer.Sgd(spec.momentum(), spec.weightDecay());
            case ADAM -> new Optimizer.Adam(spec.weightDecay(), false);
            case ADAMW -> new Optimizer.Adam(spec.weightDecay(), true);
        };
    }

    private static Init init(Spec spec, Model model) {
        if (spec.weights() != null) {
            return new Init.Given(Safetensors.read(spec.weights(), model));
        }
        return switch (spec.init()) {
            case HE -> new Init.He();
            case XAVIER -> new Init.Xavier();
            case NORMAL -> new Init.Normal(spec.initStd());
            case ZEROS -> new Init.Zeros();
        };
    }
}
