package dev.lockstep.app.bench;

import java.util.List;

/** What JMH times. */
public enum Operation {
    STEP("training step", "TrainerBenchmark.step"),
    INFERENCE("inference", "TrainerBenchmark.inference"),
    GATHER("kernel: gather rows", "KernelBenchmark.gather"),
    FORWARD("kernel: forward", "KernelBenchmark.forward"),
    UPDATE("kernel: gradient and update", "KernelBenchmark.update");

    private final String label;
    private final String method;

    Operation(String label, String method) {
        this.label = label;
        this.method = method;
    }

    /** Only scratch has kernels of its own. */
    static List<Operation> of(String implementation) {
        return implementation.equals("scratch") ? List.of(values()) : List.of(STEP, INFERENCE);
    }

    public String label() {
        return label;
    }

    public boolean isKernel() {
        return this != STEP && this != INFERENCE;
    }

    String method() {
        return method;
    }
}
