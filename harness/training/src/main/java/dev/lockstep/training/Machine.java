package dev.lockstep.training;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What the system tells of itself and of this process. */
public final class Machine {
    private static final String OS = System.getProperty("os.name");
    private static final String CPU = readCpu();

    private Machine() {}

    public static Platform platform(String library, String codePath, int threads) {
        return new Platform(
                library,
                codePath,
                System.getProperty("java.vm.name") + " " + System.getProperty("java.runtime.version"),
                OS + " " + System.getProperty("os.version") + " " + System.getProperty("os.arch"),
                CPU,
                Runtime.getRuntime().availableProcessors(),
                threads);
    }

    /** Peak resident memory, native libraries and child processes included; 0 outside Linux. */
    static long peakMemoryBytes() {
        long kibibytes = peakKibibytes("self");
        for (String children : lines("/proc/thread-self/children")) {
            for (String child : children.strip().split(" ", -1)) {
                kibibytes += peakKibibytes(child);
            }
        }
        return 1024 * kibibytes;
    }

    private static long peakKibibytes(String process) {
        String peak = field(lines("/proc/" + process + "/status"), "VmHWM");
        return peak.isEmpty() ? 0 : Long.parseLong(peak.substring(0, peak.indexOf(' ')));
    }

    private static String readCpu() {
        if (OS.startsWith("Mac")) {
            try {
                Process sysctl = new ProcessBuilder("/usr/sbin/sysctl", "-n", "machdep.cpu.brand_string").start();
                return new String(sysctl.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        List<String> info = lines("/proc/cpuinfo");
        // Virtual machines give one name to several generations, which the numbers tell apart.
        if (!field(info, "cpu family").isEmpty()) {
            return field(info, "model name") + " (family " + field(info, "cpu family") + ", model "
                    + field(info, "model") + ")";
        }
        return (System.getProperty("os.arch") + " " + field(info, "CPU part")).strip();
    }

    private static String field(List<String> lines, String name) {
        for (String line : lines) {
            int colon = line.indexOf(':');
            if (colon > 0 && line.substring(0, colon).strip().equals(name)) {
                return line.substring(colon + 1).strip();
            }
        }
        return "";
    }

    private static List<String> lines(String file) {
        try {
            return Files.readAllLines(Path.of(file));
        } catch (IOException absent) {
            return List.of();
        }
    }
}
