package dev.lockstep.dist;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.support.Folders;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class SparkIT {
    private static final Path SPARK = Folders.home().resolve("lib/spark");
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    @TempDir
    Path folder;

    @Test
    void twoExecutorsGiveTheLocalNumbersThoughOneIsKilledMidway() throws Exception {
        Cli cli = new Cli(folder);
        cli.write("adaptive.yaml", SweepJson.ADAPTIVE);
        SweepJson local = SweepJson.of(cli.run("sweep", "adaptive.yaml", "--json", "--store", "local"));

        Path conf = Files.createDirectory(folder.resolve("conf"));
        Files.writeString(conf.resolve("spark-defaults.conf"), """
                spark.executor.cores 1
                spark.executor.memory 512m
                spark.executor.extraJavaOptions -XX:TieredStopAtLevel=1
                spark.scheduler.minRegisteredResourcesRatio 1
                spark.cores.max 2
                """);
        Process cluster = startCluster();
        try {
            String master = cluster.inputReader(UTF_8).readLine();
            assertThat(master)
                    .as(Files.readString(folder.resolve("cluster.log")))
                    .startsWith("spark://127.0.0.1:");
            Cli.Running sweep = cli.with("SPARK_CONF_DIR", conf.toString())
                    .with("SPARK_HOME", "")
                    .with("SPARK_LOCAL_IP", "127.0.0.1")
                    .start("sweep", "adaptive.yaml", "--json", "--spark", master);
            try {
                List<ProcessHandle> executors = executorsAtWork(cluster, sweep);
                assertThat(executors).as(sweep.errSoFar()).hasSize(2);
                assertThat(sweep.process().children())
                        .as("workers beside the driver")
                        .isEmpty();
                executors.get(0).destroyForcibly();

                Cli.Result result = sweep.finish();
                assertThat(result.err()).contains("Lost executor").doesNotContain("WARNING:");
                assertThat(SweepJson.of(result).numbers()).isEqualTo(local.numbers());
            } finally {
                sweep.process().destroyForcibly();
            }
        } finally {
            cluster.descendants().forEach(ProcessHandle::destroyForcibly);
            cluster.destroyForcibly().waitFor();
        }
    }

    @Test
    void aMasterThatSparkCannotReadIsBadInput() {
        Cli cli = new Cli(folder).with("SPARK_HOME", "").with("SPARK_LOCAL_IP", "127.0.0.1");
        cli.write("adaptive.yaml", SweepJson.ADAPTIVE);
        assertThat(cli.run("sweep", "adaptive.yaml", "--spark", "local[many]")
                        .exited(2)
                        .err())
                .contains("--spark local[many]", "Could not parse Master URL");
    }

    @Test
    void aSparkThatIsTooOldForThisJavaIsNamed() throws IOException {
        Files.createFile(Files.createDirectories(folder.resolve("old/jars")).resolve("spark-core_2.13-4.1.2.jar"));
        Cli cli = new Cli(folder)
                .with("SPARK_HOME", folder.resolve("old").toString())
                .with("SPARK_LOCAL_IP", "127.0.0.1");
        cli.write("adaptive.yaml", SweepJson.ADAPTIVE);
        assertThat(cli.run("sweep", "adaptive.yaml", "--spark=local").exited(2).err())
                .contains("holds Spark 4.1,", "4.2 or later");
    }

    private Process startCluster() throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        SPARK.resolve("jars/*") + File.pathSeparator + Path.of("../spark/target/test-classes"),
                        "dev.lockstep.spark.LoopbackCluster",
                        folder.resolve("executors").toString())
                .redirectError(folder.resolve("cluster.log").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", SPARK.toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_DIRS",
                                Files.createDirectory(folder.resolve("scratch")).toString(),
                        "JAVA_HOME", System.getProperty("java.home")));
        return builder.start();
    }

    /** Waits until two executors each have a worker process, which they start with their first trial. */
    private static List<ProcessHandle> executorsAtWork(Process cluster, Cli.Running sweep) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            List<ProcessHandle> executors = cluster.children()
                    .filter(executor -> executor.children()
                            .anyMatch(child -> child.info().command().orElse("").endsWith("java")))
                    .toList();
            if (executors.size() == 2 || !sweep.process().isAlive() || System.nanoTime() > deadline) {
                return executors;
            }
            Thread.sleep(50);
        }
    }
}
