package dev.lockstep.app.store;

import org.jspecify.annotations.Nullable;

/**
 * The code behind a run.
 *
 * @param buildHash of the code and the libraries that the implementation runs
 * @param gitCommit of the user's project; absent outside a repository
 */
public record Provenance(
        String buildHash, String lockstepVersion, @Nullable String gitCommit, boolean gitDirty) {}
