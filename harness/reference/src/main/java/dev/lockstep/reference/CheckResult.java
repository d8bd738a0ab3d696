package dev.lockstep.reference;

import java.io.Serializable;

public record CheckResult(boolean passed, String summary) implements Serializable {}
