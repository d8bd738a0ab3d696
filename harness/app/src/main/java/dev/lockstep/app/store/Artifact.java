package dev.lockstep.app.store;

import dev.lockstep.api.OptimizerState;
import dev.lockstep.training.Checkpoint;
import dev.lockstep.training.Outcome.Frame;
import dev.lockstep.training.Outcome.Mistake;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;

/**
 * One of the large things that a run leaves, and its bytes in the store. Codes and layouts are part of the format.
 *
 * @param code its place among the run's keys
 */
record Artifact<T>(int code, BiConsumer<Pieces.Writer, T> writer, Function<Pieces.Reader, T> reader) {
    static final Artifact<float[]> WEIGHTS = new Artifact<>(0, Pieces.Writer::floats, Pieces.Reader::floats);
    static final Artifact<int[]> CONFUSION = new Artifact<>(1, Pieces.Writer::ints, Pieces.Reader::ints);
    static final Artifact<List<Mistake>> MISTAKES = new Artifact<>(
            2, (out, mistakes) -> out.list(mistakes, Artifact::writeMistake), in -> in.list(Artifact::readMistake));
    static final Artifact<List<Frame>> FRAMES = new Artifact<>(
            3, (out, frames) -> out.list(frames, Artifact::writeFrame), in -> in.list(Artifact::readFrame));
    static final Artifact<Checkpoint> CHECKPOINT =
            new Artifact<>(4, Artifact::writeCheckpoint, Artifact::readCheckpoint);

    private static final int PIECE_BITS = 24;

    void insert(Tables tables, long runNumber, T value) {
        Pieces.Writer out = new Pieces.Writer(tables, firstKey(runNumber));
        writer.accept(out, value);
        out.flush();
    }

    Optional<T> load(Tables tables, long runNumber) {
        List<byte[]> pieces = tables.handle()
                .select(
                        "SELECT content FROM piece WHERE id BETWEEN ? AND ? ORDER BY id",
                        firstKey(runNumber),
                        lastKey(runNumber))
                .map((row, _) -> row.getBytes(1))
                .list();
        return pieces.isEmpty() ? Optional.empty() : Optional.of(reader.apply(new Pieces.Reader(pieces)));
    }

    static void deleteAll(Tables tables, long runNumber) {
        tables.execute("DELETE FROM piece WHERE id BETWEEN ? AND ?", RowKeys.first(runNumber), RowKeys.last(runNumber));
    }

    private long firstKey(long runNumber) {
        return RowKeys.first(runNumber) + ((long) code << PIECE_BITS);
    }

    private long lastKey(long runNumber) {
        return firstKey(runNumber) + (1 << PIECE_BITS) - 1;
    }

    private static void writeMistake(Pieces.Writer out, Mistake mistake) {
        out.integer(mistake.testRow()).integer(mistake.actual()).integer(mistake.predicted());
        out.real(mistake.confidence()).bytes(mistake.pixels());
    }

    private static Mistake readMistake(Pieces.Reader in) {
        return new Mistake(in.integer(), in.integer(), in.integer(), in.real(), in.bytes());
    }

    private static void writeFrame(Pieces.Writer out, Frame frame) {
        out.integer(frame.epoch()).integer(frame.row()).floats(frame.parameters());
    }

    private static Frame readFrame(Pieces.Reader in) {
        return new Frame(in.integer(), in.integer(), in.floats());
    }

    private static void writeCheckpoint(Pieces.Writer out, Checkpoint checkpoint) {
        OptimizerState state = checkpoint.optimizerState();
        out.integer(checkpoint.epochsDone()).floats(checkpoint.parameters());
        out.wide(state.steps()).floats(state.firstMoment()).floats(state.secondMoment());
        Checkpoint.Best best = checkpoint.best();
        out.integer(best == null ? 0 : 1);
        if (best != null) {
            out.integer(best.epoch())
                    .real(best.cost())
                    .floats(best.parameters())
                    .ints(best.confusion());
        }
    }

    private static Checkpoint readCheckpoint(Pieces.Reader in) {
        return new Checkpoint(
                in.integer(),
                in.floats(),
                new OptimizerState(in.wide(), in.floats(), in.floats()),
                in.integer() == 0 ? null : new Checkpoint.Best(in.integer(), in.real(), in.floats(), in.ints()));
    }
}
