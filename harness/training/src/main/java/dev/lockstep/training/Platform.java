package dev.lockstep.training;

import java.io.Serializable;

/**
 * What a run ran on, as its worker saw it.
 *
 * @param cores the processors available to the worker
 */
public record Platform(String library, String codePath, String jvm, String os, String cpu, int cores, int threads)
        implements Serializable {}
