package dev.lockstep.spark;

import dev.lockstep.reference.CheckResult;
import dev.lockstep.training.CheckJob;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Progress;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.worker.TrialExecutor;
import dev.lockstep.training.worker.WorkerCommand;
import dev.lockstep.training.worker.WorkerFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.function.Function;

/** Each trial is a Spark job of one task, so Spark places and retries it, and its result arrives when it ends. */
public final class SparkTrials implements TrialExecutor {
    private static final String LOOPBACK = "127.0.0.1";

    private final JavaSparkContext spark;
    private final Shipment shipment;
    private final int coresPerTask;

    /**
     * Connects and ships the files. The application finds this constructor by reflection.
     *
     * @param settings Spark's own, with {@code spark.master}; a system property of the same name overrides one
     * @param taskJars this module and what it needs besides Spark
     */
    public SparkTrials(Map<String, String> settings, List<Path> taskJars, List<WorkerCommand> commands, Path dataFile)
            throws IOException {
        SparkConf conf = new SparkConf();
        settings.forEach(conf::setIfMissing);
        conf.setIfMissing("spark.ui.enabled", "false");
        // A large network's weights and optimizer state pass Spark's default limit of 1 GB.
        conf.setIfMissing("spark.driver.maxResultSize", "0");
        if (conf.get("spark.master").matches("local.*|spark://(localhost|127\\.0\\.0\\.1):\\d+")) {
            conf.setIfMissing("spark.driver.host", LOOPBACK);
        }
        coresPerTask = conf.getInt("spark.task.cpus", 1);
        spark = new JavaSparkContext(conf);
        try {
            taskJars.forEach(jar -> spark.addJar(jar.toUri().toString()));
            shipment = Shipment.send(spark, commands, dataFile);
        } catch (IOException | RuntimeException e) {
            spark.close();
            throw e;
        }
    }

    /** One more than the cluster has room for: a waiting task is what makes dynamic allocation add executors. */
    @Override
    public int capacity() {
        return spark.sc().isStopped() ? 1 : spark.defaultParallelism() / coresPerTask + 1;
    }

    @Override
    public Outcome train(String implementation, TrainJob job, Progress progress) {
        TrialTask.Result result = run(implementation, new TrialTask(shipment, job));
        progress.started(result.platform());
        result.epochs().forEach(progress::epochDone);
        return result.outcome();
    }

    @Override
    public CheckResult check(String implementation, CheckJob job) {
        return run(implementation, new CheckTask(shipment, job));
    }

    private <T> T run(String implementation, Function<String, T> task) {
        try {
            return spark.parallelize(List.of(implementation), 1)
                    .map(task)
                    .collect()
                    .get(0);
        } catch (Exception e) {
            // Scala throws checked exceptions that it does not declare.
            if (e.getCause() instanceof WorkerFailure failure) {
                throw new WorkerFailure(failure.reason(), false);
            }
            throw new WorkerFailure(
                    "Spark: "
                            + String.valueOf(e.getMessage()).lines().findFirst().orElse(""),
                    spark.sc().isStopped() || e instanceof InterruptedException);
        }
    }

    @Override
    public void close() {
        TrialTask.stopWorkers();
        spark.close();
    }
}
