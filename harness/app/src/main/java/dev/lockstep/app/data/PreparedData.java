package dev.lockstep.app.data;

import java.nio.file.Path;

/** The path of a {@link dev.lockstep.training.DataFile} in the cache, and what it holds. */
public record PreparedData(Path file, DataInfo info) {}
