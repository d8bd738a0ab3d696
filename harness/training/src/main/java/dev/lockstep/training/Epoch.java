package dev.lockstep.training;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * One epoch's scores and times.
 *
 * @param number counted from 1
 * @param train from each batch before its update; the other scores are from after the epoch
 * @param trainSeconds wall time of the whole training pass, ordering and gathering the rows included
 * @param evaluationSeconds wall time of everything else: scoring the three splits
 */
public record Epoch(
        int number, Score train, @Nullable Score validation, Score test, double trainSeconds, double evaluationSeconds)
        implements Serializable {

    public Scores scores() {
        return new Scores(train, validation, test);
    }
}
