package dev.lockstep.app.run;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stored run beside the same run trained again.
 *
 * @param epochs how many were compared
 * @param weightsCompared a run that did not end by itself has none
 * @param difference the first place where the two part; absent when every bit matches
 * @param changes what differs in the provenance, whether or not the bits do
 * @param codeCompared false where Lockstep cannot know all the code that ran, then or now
 */
public record Reproduction(
        String run,
        boolean identical,
        int epochs,
        boolean weightsCompared,
        @Nullable String difference,
        List<Change> changes,
        boolean codeCompared) {

    public record Change(String what, String stored, String now) {}
}
