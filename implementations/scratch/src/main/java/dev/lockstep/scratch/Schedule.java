package dev.lockstep.scratch;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * Cuts the work on one slab into phases, and each phase into tasks for each thread. It decides only who computes a
 * value and when, never how, so the thread count does not show in the results.
 */
final class Schedule {
    /** Multiply-adds in a forward pass that make one more thread worth its hand-overs. */
    private static final long WORK_PER_THREAD = 200_000;

    /** Weights from which threads share a product by panels, each reading part of them, rather than by rows. */
    private static final long LARGE_LAYER = 1 << 18;

    private static final int PANELS_PER_UPDATE = 4;

    /** Work on a range of the slab's rows that reads no other row. */
    private interface RowStage {
        void run(Workspace work, int fromRow, int toRow);
    }

    private final DenseNetwork model;
    private final int rows;
    private final int threads;
    private final List<Task[][]> phases = new ArrayList<>();

    /** Consecutive stages on the same rows need no barrier between them, so they gather here into one phase. */
    private final List<RowStage> stages = new ArrayList<>();

    private Schedule(DenseNetwork model, int rows, int maxThreads) {
        this.model = model;
        this.rows = rows;
        long weights = 0;
        for (DenseLayer layer : model.layers) {
            weights += layer.layout.size();
        }
        threads = (int) Math.max(1, Math.min(maxThreads, weights * rows / WORK_PER_THREAD));
    }

    static Task[][][] prediction(DenseNetwork model, int maxThreads) {
        Schedule schedule = new Schedule(model, Sizes.SLAB, maxThreads);
        schedule.forward();
        return schedule.finish();
    }

    /** For slabs of at most this many rows. */
    static Task[][][] training(DenseNetwork model, int rows, int maxThreads) {
        Schedule schedule = new Schedule(model, rows, maxThreads);
        schedule.forward();
        schedule.backward();
        schedule.update();
        return schedule.finish();
    }

    private void forward() {
        enter(model.layers.get(0).forward);
        stages.add(model.layers.get(0)::activate);
        for (DenseLayer layer : model.layers.subList(1, model.layers.size())) {
            multiply(layer.forward.get(0));
            stages.add(layer::activate);
        }
        stages.add(model::emitLogits);
    }

    private void backward() {
        stages.add(model::differentiateLoss);
        for (int index = model.layers.size() - 1; index > 0; index--) {
            multiply(Objects.requireNonNull(model.layers.get(index).backward));
            stages.add(model.layers.get(index - 1)::applySlope);
        }
    }

    /** Gathers the rows and takes them through the first layer's product, which may come in halves. */
    private void enter(List<Product> halves) {
        boolean large = isLarge(halves.get(0));
        List<Task> tasks = new ArrayList<>();
        for (Product half : halves) {
            RowStage stage = (work, from, to) -> {
                model.gather(work, half.left(), from, to);
                if (!large) {
                    half.computeAll(work, from, to);
                }
            };
            if (halves.size() == 1 && !large) {
                stages.add(stage);
                return;
            }
            addByRows(tasks, halves.size() == 1 || threads % 2 > 0 ? threads : threads / 2, stage);
        }
        addPhase(List.of(tasks));
        if (large) {
            multiplyByPanels(halves);
        }
    }

    private void multiply(Product product) {
        if (isLarge(product)) {
            multiplyByPanels(List.of(product));
        } else {
            stages.add(product::computeAll);
        }
    }

    private static boolean isLarge(Product product) {
        return product.layout().size() >= LARGE_LAYER;
    }

    private void multiplyByPanels(List<Product> products) {
        closeStages();
        int panels = products.get(0).layout().count();
        List<Task> tasks = new ArrayList<>();
        int parts = Sizes.ceilDiv(threads, products.size() * panels);
        for (Product product : products) {
            for (int index = 0; index < panels; index++) {
                int panel = index;
                addByRows(tasks, parts, (work, from, to) -> product.compute(work, panel, from, to));
            }
        }
        addPhase(List.of(tasks));
    }

    private void update() {
        closeStages();
        List<List<Task>> groups = new ArrayList<>();
        List<Task> biases = new ArrayList<>();
        for (Update update : model.updates) {
            groups.add(weightTasks(update));
            biases.add(work -> update.biases(work, model.slab));
        }
        groups.add(biases);
        addPhase(groups);
    }

    /** As many for one half of the inputs as for the other, so that each stays with the thread that multiplied it. */
    private List<Task> weightTasks(Update update) {
        List<Rows> parts = update.layer.forward.stream().map(Product::left).toList();
        int blocks = parts.stream().mapToInt(Rows::blocks).max().orElseThrow();
        int panels = update.layer.layout.count();
        List<Task> tasks = new ArrayList<>();
        for (Rows input : parts) {
            for (int index = 0; index < blocks; index++) {
                for (int panel = 0; panel < panels; panel += PANELS_PER_UPDATE) {
                    int block = index;
                    int from = panel;
                    int to = Math.min(panels, panel + PANELS_PER_UPDATE);
                    tasks.add(work -> {
                        if (block < input.blocks()) {
                            update.weights(work, model.slab, input, block, from, to);
                        }
                    });
                }
            }
        }
        return tasks;
    }

    private void closeStages() {
        if (stages.isEmpty()) {
            return;
        }
        RowStage[] chain = stages.toArray(new RowStage[0]);
        stages.clear();
        List<Task> tasks = new ArrayList<>();
        addByRows(tasks, threads, (work, from, to) -> {
            for (RowStage stage : chain) {
                stage.run(work, from, to);
            }
        });
        addPhase(List.of(tasks));
    }

    /** Adds a task for each of about this many parts of the rows. Parts are whole tiles, which a kernel may fill. */
    private void addByRows(List<Task> tasks, int parts, RowStage stage) {
        int size = Sizes.roundUp(Sizes.ceilDiv(rows, parts), Sizes.TILE_ROWS);
        for (int start = 0; start < rows; start += size) {
            int from = start;
            tasks.add(work -> {
                if (from < model.slab.count) {
                    stage.run(work, from, Math.min(from + size, model.slab.count));
                }
            });
        }
    }

    /** Gives each thread an equal run of each group's tasks. */
    private void addPhase(List<List<Task>> groups) {
        Task[][] shares = new Task[threads][];
        for (int thread = 0; thread < threads; thread++) {
            List<Task> share = new ArrayList<>();
            for (List<Task> group : groups) {
                share.addAll(group.subList(group.size() * thread / threads, group.size() * (thread + 1) / threads));
            }
            shares[thread] = share.toArray(new Task[0]);
        }
        phases.add(shares);
    }

    private Task[][][] finish() {
        closeStages();
        return phases.toArray(new Task[0][][]);
    }
}
