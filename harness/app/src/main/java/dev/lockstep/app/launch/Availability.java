package dev.lockstep.app.launch;

import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerFailure;
import java.util.List;

/**
 * Whether an implementation loads on this machine.
 *
 * @param library empty unless it is usable
 * @param problem empty if it is usable
 */
public record Availability(String name, boolean usable, String library, String problem) {

    /** Asks them all at once. */
    public static List<Availability> of(List<Installed> implementations) {
        return implementations.parallelStream().map(Availability::of).toList();
    }

    private static Availability of(Installed implementation) {
        String name = implementation.name();
        // Not Installed.start, which would archive the few classes that this worker loads.
        try (Worker worker = new Worker(implementation.command(1))) {
            return worker.probe().stream()
                    .filter(found -> found.name().equals(name))
                    .map(found -> new Availability(name, true, found.library(), ""))
                    .findFirst()
                    .orElse(new Availability(name, false, "", "its files are missing; install Lockstep again"));
        } catch (WorkerFailure failure) {
            return new Availability(name, false, "", failure.reason());
        }
    }
}
