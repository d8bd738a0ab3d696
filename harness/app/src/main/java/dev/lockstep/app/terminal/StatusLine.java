package dev.lockstep.app.terminal;

/** One line of progress on standard error: redrawn in place on a terminal, one line per update in a log. */
public final class StatusLine {
    /** The launcher sets this, since Java cannot tell whether standard error alone is a terminal. */
    private static final int COLUMNS = Integer.getInteger("lockstep.columns", 0);

    private static final String ERASE = "\r\u001b[K";
    private static boolean showing;

    private StatusLine() {}

    public static boolean isLive() {
        return COLUMNS > 0;
    }

    public static synchronized void show(String status) {
        String line = Terminal.plain(status).replace('\n', ' ');
        if (isLive()) {
            Terminal.err().print(ERASE + line.substring(0, Math.min(line.length(), COLUMNS - 1)));
            Terminal.err().flush();
            showing = true;
        } else {
            Terminal.err().println(line);
        }
    }

    public static synchronized void clear() {
        if (showing) {
            Terminal.err().print(ERASE);
            Terminal.err().flush();
            showing = false;
        }
    }
}
