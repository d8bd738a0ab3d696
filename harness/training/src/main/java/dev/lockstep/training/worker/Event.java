package dev.lockstep.training.worker;

import dev.lockstep.reference.CheckResult;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Platform;
import dev.lockstep.training.speed.SpeedSample;
import java.io.Serializable;
import java.util.List;

/** From a worker to its parent. Every event but {@link Started} and {@link EpochDone} ends a request. */
sealed interface Event extends Serializable {
    record Described(List<Description> implementations) implements Event {}

    record Warmed(double startUpSeconds) implements Event {}

    record Checked(CheckResult result) implements Event {}

    record Started(Platform platform) implements Event {}

    record EpochDone(Epoch epoch) implements Event {}

    record Trained(Outcome outcome) implements Event {}

    record Timed(SpeedSample sample) implements Event {}

    record Failed(String reason) implements Event {}

    /** Made by the parent when the stream ends. */
    record Gone() implements Event {}
}
