package dev.lockstep.api.model;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import java.io.Serial;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;

/**
 * A list of layers and a loss, with the shapes and tensors that follow from them. A {@link Network} is the short way
 * to write one that alternates dense layers with one activation, and lays out its parameters in the same order.
 */
public final class Model implements Serializable {
    @Serial
    private static final long serialVersionUID = 1;

    private final List<BuiltLayer> layers;
    private final Loss loss;
    /** A network names an activation even where it has no hidden layer, and a plug-in may refuse it for that name. */
    private final Activation preferredActivation;

    private final long parameterCount;

    /** @param inputShape of one row */
    public Model(List<Integer> inputShape, List<? extends Layer> layers, Loss loss) {
        this(inputShape, layers, loss, Activation.RELU);
    }

    private Model(List<Integer> inputShape, List<? extends Layer> layers, Loss loss, Activation preferredActivation) {
        List<BuiltLayer> built = new ArrayList<>();
        List<Integer> input = checked(inputShape);
        long count = 0;
        for (Layer layer : layers) {
            List<Integer> output = checked(layer.outputShape(input));
            List<Tensor> tensors = new ArrayList<>();
            for (Layer.Parameter parameter : layer.parameters(input)) {
                String name = built.size() + "." + parameter.role().name().toLowerCase(Locale.ROOT);
                tensors.add(new Tensor(name, parameter.role(), parameter.shape(), count));
                count += Tensor.elements(parameter.shape());
            }
            built.add(new BuiltLayer(built.size(), layer, input, output, List.copyOf(tensors)));
            input = output;
        }
        if (layers.isEmpty() || !(layers.getLast() instanceof Layer.Dense)) {
            throw new IllegalArgumentException("A model ends with a dense layer, and " + layers + " does not");
        }
        this.layers = List.copyOf(built);
        this.loss = loss;
        this.preferredActivation = preferredActivation;
        parameterCount = count;
    }

    private static List<Integer> checked(List<Integer> shape) {
        for (int size : shape) {
            if (size < 1) {
                throw new IllegalArgumentException("A shape needs positive sizes, not " + shape);
            }
        }
        return List.copyOf(shape);
    }

    public static Model of(Network network) {
        List<Layer> layers = new ArrayList<>();
        for (int layer = 0; layer < network.layers(); layer++) {
            if (layer > 0) {
                layers.add(layerOf(network.activation()));
            }
            layers.add(new Layer.Dense(network.fanOut(layer)));
        }
        return new Model(List.of(network.inputs()), layers, network.loss(), network.activation());
    }

    /** The same model in the short form, if that can express it. */
    public Optional<Network> asNetwork() {
        for (Activation activation : layers.size() == 1 ? List.of(preferredActivation) : List.of(Activation.values())) {
            if (alternatesDenseLayersWith(layerOf(activation))) {
                return Optional.of(new Network(widths(), activation, loss));
            }
        }
        return Optional.empty();
    }

    private boolean alternatesDenseLayersWith(Layer activation) {
        for (BuiltLayer built : layers) {
            Class<?> expected = built.index() % 2 == 0 ? Layer.Dense.class : activation.getClass();
            if (!expected.isInstance(built.layer())) {
                return false;
            }
        }
        return true;
    }

    private static Layer layerOf(Activation activation) {
        return switch (activation) {
            case RELU -> new Layer.Relu();
            case SIGMOID -> new Layer.Sigmoid();
            case TANH -> new Layer.Tanh();
        };
    }

    public List<BuiltLayer> layers() {
        return layers;
    }

    /** The layers that have parameters. The check numbers these from 1. */
    public List<BuiltLayer> trainableLayers() {
        List<BuiltLayer> trainable = new ArrayList<>();
        for (BuiltLayer layer : layers) {
            if (!layer.parameters().isEmpty()) {
                trainable.add(layer);
            }
        }
        return trainable;
    }

    /** The tensors that the optimizer updates, in the order in which they fill the array of parameters. */
    public List<Tensor> parameters() {
        List<Tensor> tensors = new ArrayList<>();
        for (BuiltLayer layer : layers) {
            tensors.addAll(layer.parameters());
        }
        return tensors;
    }

    public Loss loss() {
        return loss;
    }

    public List<Integer> inputShape() {
        return layers.getFirst().inputShape();
    }

    public int inputs() {
        return layers.getFirst().inputs();
    }

    public int outputs() {
        return layers.getLast().outputs();
    }

    public int parameterCount() {
        return Math.toIntExact(parameterCount);
    }

    /** Unlike {@link #parameterCount}, it can also count a model that is too large for an array. */
    public long longParameterCount() {
        return parameterCount;
    }

    /** The work of one row's forward pass. */
    public long multiplyAdds() {
        long total = 0;
        for (BuiltLayer layer : layers) {
            total += layer.layer().multiplyAdds(layer.inputShape());
        }
        return total;
    }

    /** The most values that one row has at any point on its way through the layers. */
    public int widestRow() {
        int widest = inputs();
        for (BuiltLayer layer : layers) {
            widest = Math.max(widest, layer.outputs());
        }
        return widest;
    }

    /** The input's features or channels, and then those of each {@link Layer.Resizable} layer. */
    public List<Integer> widths() {
        List<Integer> widths = new ArrayList<>(List.of(inputShape().getFirst()));
        for (BuiltLayer built : layers) {
            if (built.layer() instanceof Layer.Resizable layer) {
                widths.add(layer.width());
            }
        }
        return widths;
    }

    /** The same kinds of layer with other {@link #widths}. */
    public Model withWidths(List<Integer> widths) {
        Iterator<Integer> next = widths.iterator();
        List<Integer> input = new ArrayList<>(inputShape());
        input.set(0, next.next());
        List<Layer> resized = new ArrayList<>();
        for (BuiltLayer built : layers) {
            resized.add(built.layer() instanceof Layer.Resizable layer ? layer.withWidth(next.next()) : built.layer());
        }
        return new Model(input, resized, loss, preferredActivation);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Model model && layers.equals(model.layers) && loss == model.loss;
    }

    @Override
    public int hashCode() {
        return Objects.hash(layers, loss);
    }

    @Override
    public String toString() {
        return inputShape() + " -> " + layers.stream().map(BuiltLayer::layer).toList() + " -> " + loss;
    }
}
