package dev.lockstep.spark;

import dev.lockstep.reference.CheckResult;
import dev.lockstep.training.CheckJob;
import org.apache.spark.api.java.function.Function;

/** Runs on an executor, so that the check meets the libraries and the CPU that the trials do. */
record CheckTask(Shipment shipment, CheckJob job) implements Function<String, CheckResult> {
    @Override
    public CheckResult call(String implementation) {
        CheckJob here =
                new CheckJob(shipment.arrived(job.dataFile()), job.recipe(), job.seed(), job.threads(), job.depth());
        return TrialTask.workers(shipment).check(implementation, here);
    }
}
