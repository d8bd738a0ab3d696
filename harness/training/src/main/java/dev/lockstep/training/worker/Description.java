package dev.lockstep.training.worker;

import java.io.Serializable;

/** An implementation as it introduces itself. */
public record Description(String name, String library) implements Serializable {}
