package dev.lockstep.training.external;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.ProcessBuilder.Redirect;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Starts a process so that it cannot outlive this JVM, and nothing that it starts can outlive it. A killed JVM runs no
 * code, so a watchdog process does the killing when its input ends. It finds orphans by a variable that they inherit.
 */
public final class ProcessTree {
    /** It reads the process's id, and then a second line if that process has ended and its id means nothing. */
    private static final String WATCHDOG = """
            trap '' HUP INT QUIT TERM
            read -r root; read -r _ && root=
            having() { grep -ls "$@" | cut -d/ -f3; }
            end() {
              kill -STOP "$1"
              for child in $(having "^PPid:[[:space:]]*$1\\$" /proc/[0-9]*/status); do end "$child"; done
              kill -KILL "$1"
            }
            for pid in $root $(having -F "$0" /proc/[0-9]*/environ); do end "$pid"; done
            """;

    private ProcessTree() {}

    public static Process start(ProcessBuilder builder) throws IOException {
        String mark =
                "LOCKSTEP_TREE_" + Long.toHexString(ThreadLocalRandom.current().nextLong());
        ProcessBuilder shell = new ProcessBuilder("/bin/sh", "-c", WATCHDOG, mark)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        // Without the marks of outer trees, it is not killed before it has done its own work.
        shell.environment().keySet().retainAll(Set.of("PATH"));
        OutputStream watchdog = shell.start().getOutputStream();
        builder.environment().put(mark, "1");
        Process process;
        try {
            process = builder.start();
        } catch (IOException e) {
            watchdog.close();
            throw e;
        }
        watchdog.write((process.pid() + "\n").getBytes(US_ASCII));
        watchdog.flush();
        var _ = process.onExit().thenRun(() -> reportEnd(watchdog));
        return process;
    }

    /** Through the handle, since {@code Process.destroy} would close the output before it has been read. */
    public static void kill(Process process) {
        var descendants = process.descendants().toList();
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private static void reportEnd(OutputStream watchdog) {
        try (watchdog) {
            watchdog.write('\n');
        } catch (IOException e) {
            // Someone has killed the watchdog.
        }
    }
}
