package dev.lockstep.app.support;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Matches names as people type them, and shows them in messages. */
public final class Names {
    private static final int LONGEST_SHOWN = 60;
    private static final int MOST_LISTED = 30;

    private Names() {}

    /** Gives the same text for {@code batch_size}, {@code Batch-Size} and {@code batchSize}. */
    public static String fold(String name) {
        return name.toLowerCase(Locale.ROOT).replace("_", "").replace("-", "").replace(" ", "");
    }

    /** The candidate that {@code typed} is most likely a slip for, if any is close. */
    public static Optional<String> nearest(String typed, Collection<String> candidates) {
        String folded = fold(typed.substring(0, Math.min(typed.length(), LONGEST_SHOWN)));
        String best = null;
        int least = Math.max(1, folded.length() / 2) + 1;
        for (String candidate : candidates) {
            String other = fold(candidate);
            int distance = edits(folded, other);
            if (Math.min(folded.length(), other.length()) > 2 && (folded.contains(other) || other.contains(folded))) {
                distance = Math.min(distance, 2);
            }
            if (distance < least) {
                least = distance;
                best = candidate;
            }
        }
        return Optional.ofNullable(best);
    }

    /** A sentence that names the nearest candidate, or else lists them. */
    public static String suggest(String typed, Collection<String> candidates) {
        return nearest(typed, candidates)
                .map(name -> "Did you mean " + quote(name) + "?")
                .orElseGet(() -> "Choose from " + list(candidates) + ".");
    }

    /** Puts the text in quotes and on one line, and shortens it if it is long. */
    public static String quote(String text) {
        String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
        return "'" + shown.replace('\n', ' ').replace('\r', ' ') + "'";
    }

    /** Joins the names with commas, and leaves the rest out if there are many. */
    public static String list(Collection<String> names) {
        List<String> shown = names.stream().limit(MOST_LISTED).toList();
        int more = names.size() - shown.size();
        return String.join(", ", shown) + (more > 0 ? " and " + more + " more" : "");
    }

    /** Groups thousands, as in "12,000". It avoids String.format, which is slow to load. */
    public static String count(long number) {
        StringBuilder digits = new StringBuilder(Long.toString(number));
        for (int at = digits.length() - 3; at > (number < 0 ? 1 : 0); at -= 3) {
            digits.insert(at, ',');
        }
        return digits.toString();
    }

    /** Gives "1 row" or "12,000 rows". */
    public static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    private static int edits(String from, String to) {
        int[] costs = new int[to.length() + 1];
        for (int j = 0; j < costs.length; j++) {
            costs[j] = j;
        }
        for (int i = 0; i < from.length(); i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j < costs.length; j++) {
                int replaced = diagonal + (from.charAt(i) == to.charAt(j - 1) ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length()];
    }
}
