package dev.lockstep.scratch;

/** Work that shares no output with the other tasks of its phase, so any thread may do it. */
interface Task {
    void run(Workspace work);
}
