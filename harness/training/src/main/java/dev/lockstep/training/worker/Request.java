package dev.lockstep.training.worker;

import dev.lockstep.training.CheckJob;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.speed.SpeedJob;
import java.io.Serializable;
import java.time.Duration;

/** From the parent to a worker. */
sealed interface Request extends Serializable {
    record Describe() implements Request {}

    record Probe() implements Request {}

    record WarmUp(TrainJob job, Duration limit) implements Request {}

    record Check(CheckJob job) implements Request {}

    record Time(SpeedJob job) implements Request {}

    record Train(TrainJob job) implements Request {}
}
