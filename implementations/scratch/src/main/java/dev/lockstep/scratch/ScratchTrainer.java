package dev.lockstep.scratch;

import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.OptimizerState;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import java.util.Objects;
import java.util.function.ToIntFunction;

/** Feeds slabs of rows through a {@link Schedule}, and translates between flat parameters and packed ones. */
final class ScratchTrainer implements Trainer {
    final DenseNetwork model;

    /** The calling thread's. */
    final Workspace own;

    private final Network network;
    private final Optimizer optimizer;
    private final int dataRows;
    private final Arena arena = new Arena();
    private final Team team;
    private final Task[][][] prediction;
    private Task[][][] training = {};
    private int trainingRows;
    private boolean severalSlabs;
    private long steps;

    ScratchTrainer(Setup setup, Kernels kernels) {
        network = setup.network();
        optimizer = setup.optimizer();
        dataRows = setup.data().rows();
        Workspace[] workspaces = new Workspace[setup.threads()];
        for (int thread = 0; thread < workspaces.length; thread++) {
            workspaces[thread] = new Workspace(kernels, arena);
        }
        model = new DenseNetwork(arena, kernels.lanes(), setup);
        own = workspaces[0];
        team = new Team(workspaces);
        prediction = Schedule.prediction(model, team.size());
        arena.commit();
        setParameters(setup.parameters());
    }

    @Override
    public void train(int[] rows, int batchSize, double learningRate, float[] logits) {
        if (batchSize < 1) {
            throw new IllegalArgumentException("A batch needs at least one row, not " + batchSize);
        }
        Slab slab = begin(rows, logits);
        prepareFor(Math.min(batchSize, rows.length));
        for (int start = 0; start < rows.length; start += slab.batchRows) {
            slab.batchRows = Math.min(batchSize, rows.length - start);
            model.rates.set(optimizer, learningRate, ++steps);
            run(training, start, start + slab.batchRows);
        }
    }

    @Override
    public void predict(int[] rows, float[] logits) {
        begin(rows, logits);
        run(prediction, 0, rows.length);
    }

    private Slab begin(int[] rows, float[] logits) {
        for (int row : rows) {
            Objects.checkIndex(row, dataRows);
        }
        Objects.checkFromIndexSize(0, (long) rows.length * network.outputs(), logits.length);
        model.slab.rows = rows;
        model.slab.logits = logits;
        return model.slab;
    }

    private void prepareFor(int batchRows) {
        if (batchRows > Sizes.SLAB && !severalSlabs) {
            severalSlabs = true;
            for (Update update : model.updates) {
                update.allowSeveralSlabs(arena);
            }
            arena.commit();
        }
        int slabRows = Math.min(batchRows, Sizes.SLAB);
        if (slabRows != trainingRows) {
            training = Schedule.training(model, slabRows, team.size());
            trainingRows = slabRows;
        }
    }

    private void run(Task[][][] phases, int from, int to) {
        Slab slab = model.slab;
        for (int start = from; start < to; start += Sizes.SLAB) {
            slab.start = start;
            slab.count = Math.min(Sizes.SLAB, to - start);
            slab.opensBatch = start == from;
            slab.closesBatch = start + slab.count == to;
            for (Task[][] phase : phases) {
                team.run(phase);
            }
        }
    }

    @Override
    public float[] parameters() {
        return unpack(update -> update.layer.weights);
    }

    @Override
    public void setParameters(float[] parameters) {
        pack(parameters, update -> update.layer.weights);
        for (DenseLayer layer : model.layers) {
            for (int panel = 0; panel < layer.layout.count(); panel++) {
                for (int block = 0; block * Sizes.DEPTH < layer.layout.rows; block++) {
                    layer.mirror(own, block, panel);
                }
            }
        }
    }

    @Override
    public OptimizerState optimizerState() {
        return new OptimizerState(steps, unpack(update -> update.firstMoment), unpack(update -> update.secondMoment));
    }

    @Override
    public void setOptimizerState(OptimizerState state) {
        steps = state.steps();
        pack(state.firstMoment(), update -> update.firstMoment);
        pack(state.secondMoment(), update -> update.secondMoment);
    }

    private void pack(float[] flat, ToIntFunction<Update> region) {
        for (int index = 0; index < network.layers() && exists(region); index++) {
            Update update = model.updates.get(index);
            update.layer.layout.pack(flat, network.weightOffset(index), arena.floats(), region.applyAsInt(update));
        }
    }

    private float[] unpack(ToIntFunction<Update> region) {
        float[] flat = new float[exists(region) ? network.parameterCount() : 0];
        for (int index = 0; index < network.layers() && exists(region); index++) {
            Update update = model.updates.get(index);
            update.layer.layout.unpack(arena.floats(), region.applyAsInt(update), flat, network.weightOffset(index));
        }
        return flat;
    }

    private boolean exists(ToIntFunction<Update> region) {
        return region.applyAsInt(model.updates.get(0)) != Update.NONE;
    }

    @Override
    public String codePath() {
        return own.kernels.description();
    }

    @Override
    public void close() {
        team.close();
    }
}
