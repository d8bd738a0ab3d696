package dev.lockstep.app.sweep;

import dev.lockstep.app.support.BadInput;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Where and for how long a sweep trains.
 *
 * @param jobs trials at a time, or 0 for as many as the machine or the cluster has room for
 * @param threads for each trial; it is the one option that can change a trial's last bits
 * @param sparkMaster a master URL, or null to train on this machine
 * @param budget after which no more training starts, or null for none
 */
public record SweepOptions(
        int jobs,
        int threads,
        @Nullable String sparkMaster,
        @Nullable Duration budget) {
    public static final SweepOptions DEFAULT = new SweepOptions(0, 1, null, null);

    /** Reads "90s", "10 min", "1.5h" or "1h30m". A bare number is seconds. */
    public static Duration parseBudget(String text) {
        String time = text.strip().toLowerCase(Locale.ROOT).replaceFirst("^[\\d.]+$", "$0s");
        Matcher part = Pattern.compile(
                        "\\G\\s*(\\d{1,9}(?:\\.\\d+)?)\\s*(?:(h)(?:ours?)?|(m)(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?)")
                .matcher(time);
        double seconds = 0;
        int end = 0;
        while (part.find()) {
            seconds +=
                    Double.parseDouble(part.group(1)) * (part.group(2) != null ? 3600 : part.group(3) != null ? 60 : 1);
            end = part.end();
        }
        if (seconds == 0 || end != time.length()) {
            throw new BadInput("--budget takes a time above zero, such as 90s, 10m or 1.5h, not '" + text + "'.");
        }
        return Duration.ofMillis(Math.round(1000 * seconds));
    }
}
