package dev.lockstep.app.terminal;

import dev.lockstep.app.support.Json;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;

/** Results go to standard output; progress and messages go to standard error. */
public final class Terminal {
    private Terminal() {}

    /** Unfiltered: for JSON, CSV and other output that a program reads. Flush it when done. */
    public static PrintWriter out() {
        return Streams.OUT;
    }

    public static PrintWriter err() {
        return Streams.ERR;
    }

    /** A result for people to read. */
    public static void print(String text) {
        StatusLine.clear();
        out().println(plain(text));
    }

    public static void printJson(Object value) {
        StatusLine.clear();
        out().println(Json.MAPPER.writeValueAsString(value));
    }

    public static void message(String text) {
        StatusLine.clear();
        err().println(plain(text));
    }

    /** Replaces control characters other than line feeds and tabs, so that users' text cannot steer the terminal. */
    static String plain(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (Character.isISOControl(characters[i]) && characters[i] != '\n' && characters[i] != '\t') {
                characters[i] = '?';
            }
        }
        return new String(characters);
    }

    private static final class Streams {
        static final PrintWriter OUT = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        static final PrintWriter ERR = new PrintWriter(System.err, true, StandardCharsets.UTF_8);
    }
}
