package dev.lockstep.app.data;

import java.nio.file.Path;

/** @param file a {@link dev.lockstep.training.DataFile} in the user's cache */
public record PreparedData(Path file, DataInfo info) {}
