package dev.lockstep.app.gate;

import dev.lockstep.app.gate.Baseline.Seed;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Score;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.List;
import java.util.zip.CRC32;

/**
 * One seed's training.
 *
 * @param keptEpoch the epoch whose model the run leaves, counted from 1
 */
record SeedRun(long seed, List<Epoch> epochs, int keptEpoch) {

    double accuracy(boolean balanced) {
        Score test = epochs.get(keptEpoch - 1).test();
        return balanced ? test.balancedAccuracy() : test.accuracy();
    }

    boolean diverged() {
        Epoch last = epochs.getLast();
        return !Double.isFinite(last.train().loss() + last.test().loss());
    }

    /** A run that diverged has missed the target, whatever it passed on its way. */
    Seed summary(boolean balanced, double target) {
        Integer reached = epochs.stream()
                .filter(epoch -> !diverged() && epoch.test().accuracy() >= target)
                .map(Epoch::number)
                .findFirst()
                .orElse(null);
        return new Seed(seed, Math.round(accuracy(balanced) * 1e6) / 1e6, reached, checksum());
    }

    String checksum() {
        ByteBuffer figures = ByteBuffer.allocate(epochs.size() * 4 * Double.BYTES);
        for (Epoch epoch : epochs) {
            for (Score score : List.of(epoch.train(), epoch.test())) {
                figures.putLong(Double.doubleToLongBits(score.loss())).putDouble(score.accuracy());
            }
        }
        CRC32 checksum = new CRC32();
        checksum.update(figures.flip());
        return HexFormat.of().toHexDigits((int) checksum.getValue());
    }
}
