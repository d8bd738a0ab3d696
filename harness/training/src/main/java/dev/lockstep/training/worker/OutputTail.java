package dev.lockstep.training.worker;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Drains what a process prints and keeps the end of it. */
final class OutputTail implements Runnable {
    private static final int MOST_CHARACTERS = 4000;
    private static final int MOST_LINES = 20;
    private final InputStream output;
    private final StringBuilder tail = new StringBuilder();

    OutputTail(InputStream output) {
        this.output = output;
    }

    @Override
    public void run() {
        char[] chunk = new char[MOST_CHARACTERS];
        try (Reader reader = new InputStreamReader(output, StandardCharsets.UTF_8)) {
            for (int count = reader.read(chunk); count >= 0; count = reader.read(chunk)) {
                append(new String(chunk, 0, count));
            }
        } catch (IOException closed) {
            // The process was ended; what it printed until then is kept.
        }
    }

    private synchronized void append(String text) {
        tail.append(text).delete(0, Math.max(0, tail.length() - MOST_CHARACTERS));
    }

    synchronized String lastLines() {
        List<String> lines = tail.toString()
                .lines()
                .filter(line -> !line.isBlank() && !line.startsWith("WARNING: Using incubator modules"))
                .toList();
        return String.join("\n", lines.subList(Math.max(0, lines.size() - MOST_LINES), lines.size()));
    }
}
