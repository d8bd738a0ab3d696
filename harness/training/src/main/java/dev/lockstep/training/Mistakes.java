package dev.lockstep.training;

import dev.lockstep.training.Outcome.Mistake;
import java.util.ArrayList;
import java.util.List;

/** Picks the test rows that a model is most sure of and has wrong. */
final class Mistakes {
    private static final int MOST = 24;

    private Mistakes() {}

    static List<Mistake> mostConfident(Predictions test, DataFile file) {
        List<Mistake> worst = new ArrayList<>();
        for (int i = 0; i < test.rows().length; i++) {
            if (test.actual(i) == test.predicted(i)) {
                continue;
            }
            double confidence = test.confidence(i);
            int place = worst.size();
            while (place > 0 && worst.get(place - 1).confidence() < confidence) {
                place--;
            }
            if (place < MOST && !Double.isNaN(confidence)) {
                byte[] pixels = pixels(file, test.rows()[i]);
                worst.add(place, new Mistake(i, test.actual(i), test.predicted(i), confidence, pixels));
                worst.subList(Math.min(MOST, worst.size()), worst.size()).clear();
            }
        }
        return List.copyOf(worst);
    }

    private static byte[] pixels(DataFile file, int row) {
        byte[] pixels =
                new byte[file.shape().imageWidth() == 0 ? 0 : file.shape().features()];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (byte) Math.round(255 * file.data().features()[row * pixels.length + i]);
        }
        return pixels;
    }
}
