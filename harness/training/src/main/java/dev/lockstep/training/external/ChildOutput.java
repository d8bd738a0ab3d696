package dev.lockstep.training.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Drains both of a program's output streams, so that printing never blocks it. Replies go to a queue. Of all else,
 * the last lines are kept to explain a failure.
 */
final class ChildOutput {
    enum Kind {
        OK,
        ERROR,
        GARBLED
    }

    record Reply(Kind kind, byte[] payload) {}

    /** Not anchored at the start: the program may have printed something with no line end. */
    private static final Pattern HEADER = Pattern.compile("@lockstep (ok|error) (\\d{1,10})\\r?$");

    private static final int KEPT_LINES = 12;
    private static final int KEPT_LINE_LENGTH = 400;

    final BlockingQueue<Reply> replies = new LinkedBlockingQueue<>();
    private final Deque<String> lastLines = new ArrayDeque<>();
    private final List<Thread> readers;

    ChildOutput(Process process) {
        readers = List.of(start(process.getInputStream(), true), start(process.getErrorStream(), false));
    }

    /** Bounded, because a process that the program started may hold its streams open. */
    void awaitEnd() throws InterruptedException {
        for (Thread reader : readers) {
            reader.join(1000);
        }
    }

    synchronized String lastLines() {
        return String.join("\n", lastLines);
    }

    private Thread start(InputStream stream, boolean carriesReplies) {
        Thread reader = new Thread(() -> drain(stream, carriesReplies), "external-output");
        reader.setDaemon(true);
        reader.start();
        return reader;
    }

    private void drain(InputStream stream, boolean carriesReplies) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (stream) {
            for (int next; (next = stream.read()) >= 0; ) {
                if (next != '\n') {
                    bytes.write(next);
                    continue;
                }
                String line = bytes.toString(UTF_8);
                bytes.reset();
                Matcher header = HEADER.matcher(line);
                if (carriesReplies && header.find()) {
                    printed(line.substring(0, header.start()));
                    replies.add(reply(header, stream));
                } else {
                    printed(line);
                }
            }
            printed(bytes.toString(UTF_8));
        } catch (IOException e) {
            // Ending the process closes its streams. Whoever waits for a reply sees that it has ended.
        }
    }

    /** Text printed in the midst of the payload would shift it, which the closing word reveals. */
    private static Reply reply(Matcher header, InputStream stream) throws IOException {
        byte[] payload = stream.readNBytes((int) Math.min(Integer.MAX_VALUE, Long.parseLong(header.group(2))));
        if (!new String(stream.readNBytes(4), UTF_8).equals("@end")) {
            return new Reply(Kind.GARBLED, payload);
        }
        return new Reply(header.group(1).equals("ok") ? Kind.OK : Kind.ERROR, payload);
    }

    private synchronized void printed(String line) {
        if (line.isBlank()) {
            return;
        }
        if (lastLines.size() == KEPT_LINES) {
            lastLines.removeFirst();
        }
        lastLines.addLast(line.substring(0, Math.min(line.length(), KEPT_LINE_LENGTH)));
    }
}
