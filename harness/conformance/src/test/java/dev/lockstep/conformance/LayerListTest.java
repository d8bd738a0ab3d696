package dev.lockstep.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Layer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.ReferenceImplementation;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Models as lists of layers, among them one that no {@link Network} can express. */
class LayerListTest {
    private static final Model MIXED = new Model(
            List.of(6),
            List.of(
                    new Layer.Dense(9),
                    new Layer.Relu(),
                    new Layer.Dense(8),
                    new Layer.Dense(7),
                    new Layer.Tanh(),
                    new Layer.Dense(3)),
            Loss.CROSS_ENTROPY);
    private static final Scenario SCENARIO = new Scenario(MIXED, Optimizer.Sgd.PLAIN, 0.1, 10, 4, 2, 0.3, 1, 1, 1, 1);

    /** It computes a sigmoid where the model has a tanh. */
    private static final class WrongTanh implements ModelImplementation {
        @Override
        public String name() {
            return "wrong-tanh";
        }

        @Override
        public String library() {
            return "none";
        }

        @Override
        public Optional<String> unsupported(Model model, Optimizer optimizer) {
            return Optional.empty();
        }

        @Override
        public Trainer open(ModelSetup setup) {
            List<Layer> layers = setup.model().layers().stream()
                    .map(BuiltLayer::layer)
                    .map(layer -> layer instanceof Layer.Tanh ? new Layer.Sigmoid() : layer)
                    .toList();
            Model wrong =
                    new Model(setup.model().inputShape(), layers, setup.model().loss());
            return new ReferenceImplementation()
                    .open(new ModelSetup(wrong, setup.optimizer(), setup.parameters(), setup.data(), 1));
        }
    }

    @Test
    void tensorsCarryTheirLayersPositionAsSequentialDoes() {
        assertThat(MIXED.parameters())
                .extracting(Tensor::name)
                .containsExactly(
                        "0.weight", "0.bias", "2.weight", "2.bias", "3.weight", "3.bias", "5.weight", "5.bias");
    }

    @Test
    void aNetworkKeepsItsLayoutAndComesBackUnchanged() {
        for (Activation activation : Activation.values()) {
            for (int depth = 2; depth <= 5; depth++) {
                Network network = new Network(List.of(4, 7, 1, 5, 3).subList(0, depth), activation, Loss.CROSS_ENTROPY);
                Model model = Model.of(network);

                assertThat(model.asNetwork()).contains(network);
                assertThat(model.withWidths(network.widths()).asNetwork()).contains(network);
                assertThat(model.parameterCount()).isEqualTo(network.parameterCount());
                for (int l = 0; l < network.layers(); l++) {
                    BuiltLayer layer = model.trainableLayers().get(l);
                    assertThat(layer.weight().offset()).isEqualTo(network.weightOffset(l));
                    assertThat(layer.bias().offset()).isEqualTo(network.biasOffset(l));
                }
            }
        }
    }

    @Test
    void aDenseImplementationIsNotGivenOtherModels() {
        CheckResult result = SCENARIO.check(new PlainFloats(Bug.NONE), Depth.FULL);

        assertThat(result.verdict()).isEqualTo(CheckResult.Verdict.NOT_CHECKED);
        assertThat(result.summary()).contains("only dense layers with one activation");
    }

    @Test
    void theCheckPlacesAFaultAndShrinksItWithTheSameKindsOfLayer() {
        CheckResult result = SCENARIO.check(new WrongTanh(), Depth.FULL);

        assertThat(result.summary()).startsWith("step 1, layer 4, logits");
        assertThat(result.tinyCase().network()).isEqualTo(MIXED.withWidths(List.of(2, 2, 2, 2, 2)));
        assertThat(SCENARIO.check(new ReferenceImplementation(), Depth.FULL).passed())
                .isTrue();
    }
}
