package dev.lockstep.app.report;

import dev.lockstep.api.model.BuiltLayer;
import dev.lockstep.api.model.Tensor;
import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.DataInfo.Point;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Chart;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.model.Recipes;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome.Frame;
import dev.lockstep.training.SplitMetric;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** For data with two features: the rows, and the model's decision regions as training went. */
final class BoundarySection {
    /**
     * One frame.
     *
     * @param cause the row that brought about a perceptron's update, where that is known
     * @param result the score at the frame's epoch, or empty
     */
    record BoundaryFrame(int epoch, int row, @Nullable Point cause, String result, byte[] parameters) {}

    /**
     * A layer as the page's script computes it.
     *
     * @param offsets where each of its tensors starts among a frame's parameters
     */
    record DrawnLayer(String kind, int outputs, Map<Tensor.Role, Integer> offsets) {
        static DrawnLayer of(BuiltLayer built) {
            Map<Tensor.Role, Integer> offsets = new EnumMap<>(Tensor.Role.class);
            built.parameters().forEach(tensor -> offsets.put(tensor.role(), tensor.offset()));
            return new DrawnLayer(built.layer().kind(), built.outputs(), offsets);
        }
    }

    record BoundaryAnimation(
            List<String> axes,
            List<String> classes,
            List<Point> points,
            List<DrawnLayer> layers,
            boolean perceptron,
            List<BoundaryFrame> frames) {}

    private BoundarySection() {}

    static Section of(Store store, Legend legend) {
        List<Block> blocks = new ArrayList<>();
        for (Group group : legend.featured()) {
            List<Frame> frames = group.data().points().isEmpty() ? List.of() : store.frames(group.example());
            if (!frames.isEmpty()) {
                blocks.add(Chart.drawnBy(
                                "boundary",
                                "boundary-" + group.key(),
                                legend.nameInCharts(group),
                                animation(group, frames))
                        .withHeight(340));
            }
        }
        return new Section(
                "Boundary",
                "The shading is what the model of the first seed predicts. Filled marks are training rows and hollow"
                        + " ones test rows. Without a hidden layer a model can only draw straight lines."
                        + legend.featuredNote(),
                blocks);
    }

    private static BoundaryAnimation animation(Group group, List<Frame> frames) {
        Spec spec = group.example().spec(Spec.class);
        DataInfo data = group.data();
        boolean perceptron = group.configuration().task().isMistakeDriven();
        List<Epoch> epochs = group.seeds().counted().get(0).epochs();
        List<BoundaryFrame> shown = new ArrayList<>();
        for (int i = 0; i < frames.size(); i++) {
            Frame frame = frames.get(i);
            ByteBuffer parameters = ByteBuffer.allocate(frame.parameters().length * Float.BYTES);
            parameters.asFloatBuffer().put(frame.parameters());

            shown.add(new BoundaryFrame(
                    frame.epoch(),
                    frame.row(),
                    frame.row() < 0 ? null : cause(spec, data, frames.get(i - 1), frame),
                    perceptron || frame.epoch() == 0 ? "" : result(epochs.get(frame.epoch() - 1)),
                    parameters.array()));
        }
        List<DrawnLayer> layers =
                Recipes.model(spec, data).layers().stream().map(DrawnLayer::of).toList();
        return new BoundaryAnimation(axes(data), data.classes(), data.points(), layers, perceptron, shown);
    }

    private static String result(Epoch epoch) {
        double accuracy = SplitMetric.TEST_ACCURACY.of(epoch);
        return Double.isNaN(accuracy) ? "diverged" : Figures.percent(accuracy) + " test accuracy";
    }

    /**
     * Finds the row that caused a perceptron's update. If only a sample of the rows was stored, a plain SGD update still
     * gives it away, because the weights move by the row's features times the change in the bias.
     */
    private static @Nullable Point cause(Spec spec, DataInfo data, Frame before, Frame after) {
        if (data.points().stream().filter(point -> !point.test()).count()
                == data.shape().trainRows()) {
            return data.points().get(after.row());
        }
        float[] from = before.parameters();
        float[] to = after.parameters();
        float step = to[2] - from[2];
        boolean plain = spec.optimizer() == Spec.OptimizerKind.SGD && spec.momentum() == 0 && spec.weightDecay() == 0;
        return plain && step != 0
                ? new Point((to[0] - from[0]) / step, (to[1] - from[1]) / step, step > 0 ? 1 : 0, false)
                : null;
    }

    private static List<String> axes(DataInfo data) {
        if (!(data.preprocessing() instanceof Preprocessing.Columns columns)) {
            return List.of("Pixel 1", "Pixel 2");
        }
        List<String> names = new ArrayList<>();
        for (Preprocessing.Feature feature : columns.features()) {
            boolean scaled =
                    feature instanceof Preprocessing.Numeric numeric && (numeric.center() != 0 || numeric.scale() != 1);
            feature.inputNames().forEach(name -> names.add(scaled ? name + " (standardised)" : name));
        }
        return List.copyOf(names);
    }
}
