package dev.lockstep.training;

/** Hears of a run as it goes. */
public interface Progress {
    void started(Platform platform);

    void epochDone(Epoch epoch);
}
