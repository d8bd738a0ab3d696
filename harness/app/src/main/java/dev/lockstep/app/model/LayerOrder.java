package dev.lockstep.app.model;

import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Finds which tensors of a weights file belong to which layer. The format records no order, so unless the names are the model's own, the only evidence is the
 * tensors' shapes and the numbers in their names, and together they must leave exactly one order.
 */
final class LayerOrder {
    /** What tells a weight from its bias, as in {@code fc1.weight}, {@code bias_1} or {@code W1}. */
    private static final Pattern ROLE =
            Pattern.compile("(?is)(.*)(?:weights?|bias(?:es)?|(?<![a-z])[wb](?![a-z]))(.*)");

    private static final Pattern AROUND_NUMBERS = Pattern.compile("(?<=\\d)(?=\\D)|(?<=\\D)(?=\\d)");

    /** The search is exponential where many layers have one shape and their names settle little. */
    private static final int MOST_STEPS = 10_000;

    private static final String REMEDY =
            " Number the layers from input to output, as in 0.weight, 0.bias, 1.weight, 1.bias.";

    /** @param words its name, cut into numbers and the text between them */
    private record TensorPair(String weight, String bias, List<Integer> shape, List<String> words) {
        /** So {@code fc2} precedes {@code fc10}, and {@code encoder.0} and {@code decoder.1} have no order. */
        boolean precedes(TensorPair other) {
            for (int i = 0; i < Math.min(words.size(), other.words.size()); i++) {
                String own = words.get(i);
                String theirs = other.words.get(i);
                if (!own.equals(theirs)) {
                    return isNumber(own)
                            && isNumber(theirs)
                            && new BigInteger(own).compareTo(new BigInteger(theirs)) < 0;
                }
            }
            return false;
        }

        private static boolean isNumber(String word) {
            return !word.isEmpty() && word.charAt(0) >= '0' && word.charAt(0) <= '9';
        }
    }

    private final List<List<Integer>> needed;
    private final List<List<TensorPair>> orders = new ArrayList<>();
    private int steps;

    private LayerOrder(List<List<Integer>> needed) {
        this.needed = needed;
    }

    /**
     * The tensors' names from input to output, each weight before its bias.
     *
     * @param tensors the shape of each, by name
     */
    static List<String> of(Path file, Map<String, List<Integer>> tensors, Model model) {
        if (model.parameters().stream().allMatch(tensor -> tensor.shape().equals(tensors.get(tensor.name())))) {
            return model.parameters().stream().map(Tensor::name).toList();
        }
        List<List<Integer>> needed = model.trainableLayers().stream()
                .map(layer -> layer.weight().shape())
                .toList();
        List<TensorPair> layers = pairs(file, tensors);
        LayerOrder search = new LayerOrder(needed);
        search.extend(List.of(), layers);
        if (search.orders.size() > 1 || search.steps > MOST_STEPS) {
            throw new BadInput(file + ": neither the names nor the shapes settle the order of its layers, "
                    + describe(layers) + "." + REMEDY);
        }
        if (search.orders.isEmpty()) {
            throw new BadInput(file + " has the weights " + describe(layers) + ", where the network needs " + needed
                    + " in this order. Weights are [out, in]; make hidden and the data match the file, and let any"
                    + " numbers in the names rise from input to output.");
        }
        return search.orders.getFirst().stream()
                .flatMap(layer -> List.of(layer.weight(), layer.bias()).stream())
                .toList();
    }

    private static List<TensorPair> pairs(Path file, Map<String, List<Integer>> tensors) {
        List<TensorPair> layers = new ArrayList<>();
        tensors.keySet().stream()
                .collect(Collectors.groupingBy(LayerOrder::layerName, TreeMap::new, Collectors.toList()))
                .forEach((layer, names) -> {
                    if (names.size() != 2) {
                        throw new BadInput(file + ": cannot pair " + Names.list(names) + " as the weight and the bias"
                                + " of one layer." + REMEDY);
                    }
                    boolean weightFirst =
                            tensors.getOrDefault(names.getFirst(), List.of()).size() > 1;
                    List<String> pair = weightFirst ? names : names.reversed();
                    layers.add(new TensorPair(
                            pair.getFirst(),
                            pair.getLast(),
                            tensors.getOrDefault(pair.getFirst(), List.of()),
                            List.of(AROUND_NUMBERS.split(layer))));
                });
        return layers;
    }

    private static String layerName(String tensor) {
        Matcher role = ROLE.matcher(tensor);
        return role.matches() ? role.group(1) + "/" + role.group(2) : tensor;
    }

    /** Tries each layer that may come next, until two whole orders show that the file is ambiguous. */
    private void extend(List<TensorPair> placed, List<TensorPair> left) {
        if (left.isEmpty()) {
            orders.add(placed);
        }
        for (TensorPair next : left) {
            if (orders.size() < 2
                    && next.shape().equals(needed.get(placed.size()))
                    && ++steps <= MOST_STEPS
                    && left.stream().noneMatch(other -> other.precedes(next))) {
                List<TensorPair> longer = new ArrayList<>(placed);
                longer.add(next);
                extend(
                        longer,
                        left.stream().filter(other -> !other.equals(next)).toList());
            }
        }
    }

    private static String describe(List<TensorPair> layers) {
        return Names.list(layers.stream()
                .map(layer -> layer.weight() + " " + layer.shape())
                .toList());
    }
}
