package dev.lockstep.training;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.model.Model;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

public final class Samples {
    private Samples() {}

    /** Random labels, so that a model can only overfit. */
    public static DataFile noise() {
        DataShape shape = new DataShape(5, 3, 30, 20, 20, 0);
        Random random = new Random(1);
        float[] features = new float[shape.rows() * shape.features()];
        for (int i = 0; i < features.length; i++) {
            features[i] = (float) random.nextGaussian();
        }
        return new DataFile(
                shape, new Dataset(5, features, random.ints(shape.rows(), 0, 3).toArray()));
    }

    public static Recipe recipe(Optimizer optimizer, double learningRate, int epochs, int patience) {
        Model model = Model.of(new Network(List.of(5, 16, 3), Activation.RELU, Loss.CROSS_ENTROPY));
        return new Recipe(
                model, optimizer, new Init.He(), learningRate, Schedule.COSINE, 8, epochs, true, Metric.LOSS, patience);
    }

    public static Path write(DataFile file, Path path) throws IOException {
        try (FileChannel out = FileChannel.open(path, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            DataFile.writeHead(
                    out, DataFile.Encoding.FLOAT32, file.shape(), file.data().labels());
            ByteBuffer features =
                    ByteBuffer.allocate(4 * file.data().features().length).order(ByteOrder.LITTLE_ENDIAN);
            features.asFloatBuffer().put(file.data().features());
            out.write(features);
        }
        return path;
    }

    public static final class Recorder implements Progress {
        public final List<Epoch> epochs = new ArrayList<>();

        @Override
        public void started(Platform platform) {}

        @Override
        public void epochDone(Epoch epoch) {
            epochs.add(epoch);
        }

        public List<Score> testScores() {
            return epochs.stream().map(Epoch::test).toList();
        }
    }
}
