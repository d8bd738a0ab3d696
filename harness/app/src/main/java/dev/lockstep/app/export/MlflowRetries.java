package dev.lockstep.app.export;

import dev.lockstep.app.support.BadInput;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hc.client5.http.utils.DateUtils;

/** When and how often a request is repeated, with the defaults and the variables of MLflow's own client. */
record MlflowRetries(int most, int backoffSeconds) {
    private static final Set<Integer> TRANSIENT_STATUSES = Set.of(408, 429, 500, 502, 503, 504);
    private static final double LONGEST_BACKOFF_SECONDS = 120;
    private static final long LONGEST_RETRY_AFTER_SECONDS = Duration.ofHours(6).toSeconds();

    static MlflowRetries of(Map<String, String> environment) {
        return new MlflowRetries(
                number(environment, "MLFLOW_HTTP_REQUEST_MAX_RETRIES", 7),
                number(environment, "MLFLOW_HTTP_REQUEST_BACKOFF_FACTOR", 2));
    }

    static boolean isTransient(int status, String retryAfter) {
        return TRANSIENT_STATUSES.contains(status) || (status == 413 && !retryAfter.isEmpty());
    }

    /** The wait before a retry, counted from 1. The server's Retry-After, in seconds or as a date, comes first. */
    Duration pause(int retry, String retryAfter, Instant now) {
        long asked = Math.min(secondsIn(retryAfter, now), LONGEST_RETRY_AFTER_SECONDS);
        if (asked > 0 || retry == 1 || backoffSeconds == 0) {
            return Duration.ofSeconds(Math.max(asked, 0));
        }
        // The random part keeps clients that failed together from returning together.
        double seconds = Math.scalb((double) backoffSeconds, retry - 1)
                + ThreadLocalRandom.current().nextDouble();
        return Duration.ofMillis((long) (1000 * Math.min(seconds, LONGEST_BACKOFF_SECONDS)));
    }

    private static long secondsIn(String retryAfter, Instant now) {
        if (retryAfter.matches("\\d{1,18}")) {
            return Long.parseLong(retryAfter);
        }
        Instant date = DateUtils.parseStandardDate(retryAfter);
        return date == null ? 0 : date.getEpochSecond() - now.getEpochSecond();
    }

    private static int number(Map<String, String> environment, String variable, int unlessSet) {
        String text = environment.getOrDefault(variable, "").strip();
        if (!text.matches("\\d{0,9}")) {
            throw new BadInput(variable + " takes a whole number, such as " + unlessSet + ".");
        }
        return text.isEmpty() ? unlessSet : Integer.parseInt(text);
    }
}
