package dev.lockstep.app.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.support.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** A real MLflow tracking server on SQLite, on a loopback port, with its telemetry off. */
final class MlflowServer implements AutoCloseable {
    private static final Duration START_LIMIT = Duration.ofMinutes(3);
    private final Process process;
    private final String url;

    MlflowServer(Path folder) throws IOException, InterruptedException {
        String mlflow = System.getenv("LOCKSTEP_MLFLOW");
        assertThat(mlflow).as("LOCKSTEP_MLFLOW, the mlflow program").isNotNull();
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        url = "http://127.0.0.1:" + port;
        Path log = folder.resolve("server.log");
        ProcessBuilder builder = new ProcessBuilder(List.of(
                        mlflow,
                        "server",
                        "--host=127.0.0.1",
                        "--port=" + port,
                        "--workers=1",
                        "--backend-store-uri=sqlite:///mlflow.db"))
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "MLFLOW_DISABLE_TELEMETRY", "true",
                        "DO_NOT_TRACK", "true",
                        "MLFLOW_SERVER_ENABLE_JOB_EXECUTION", "false"));
        process = builder.start();
        long deadline = System.nanoTime() + START_LIMIT.toNanos();
        while (!Files.readString(log).contains("running on " + url)) {
            if (!process.isAlive() || System.nanoTime() > deadline) {
                close();
                throw new AssertionError("MLflow did not start:\n" + Files.readString(log));
            }
            Thread.sleep(100);
        }
    }

    String url() {
        return url;
    }

    JsonNode get(String endpoint) throws IOException {
        try (InputStream in =
                URI.create(url + "/api/2.0/mlflow/" + endpoint).toURL().openStream()) {
            return Json.MAPPER.readTree(in);
        }
    }

    @Override
    public void close() {
        List<ProcessHandle> children = process.descendants().toList();
        process.destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }
}
