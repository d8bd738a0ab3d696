package dev.lockstep.app.run;

import dev.lockstep.app.support.ProgressListener;

/** What a user of the Java API implements to follow a command's progress. */
public interface Watcher extends ProgressListener {
    Watcher SILENT = new Watcher() {};
}
