package dev.lockstep.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.bench.BenchReport;
import dev.lockstep.app.bench.BenchScore;
import dev.lockstep.app.bench.BenchSettings;
import dev.lockstep.app.bench.Operation;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Samples;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Json;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("full")
class BenchPageTest {
    private static BenchScore step(String implementation, double nanoseconds) {
        return new BenchScore(
                implementation,
                Operation.STEP,
                nanoseconds,
                10_000,
                List.of(nanoseconds),
                0,
                2_500_000,
                Samples.PLATFORM);
    }

    @Test
    void showsTheStoredScores(@TempDir Path folder) {
        try (Store store = Store.open(folder.resolve("store"));
                Browser browser = new Browser()) {
            ExperimentLog log = store.startExperiment(Experiment.Kind.BENCH, "shapes");
            log.attach(
                    "bench",
                    new BenchReport(
                            1,
                            log.id(),
                            Json.MAPPER.createObjectNode(),
                            "hash",
                            List.of(4, 2),
                            100,
                            new BenchSettings(1, 1, 1),
                            Map.of("scratch", Samples.PROVENANCE, "ejml", Samples.PROVENANCE),
                            List.of(step("ejml", 800_000), step("scratch", 200_000)),
                            Map.of()));
            browser.open(Reports.write(store, store.experiment(log.id()), folder));

            assertThat(browser.text("#findings")).contains("500,000 rows/s", "4.0×");
            assertThat(browser.option("bench-STEP")
                            .at("/series/0/data/0/value/0")
                            .asDouble())
                    .isEqualTo(200);
            browser.press("scores", "Rows/s");
            assertThat(browser.rows("scores").get(0)).contains("ejml", "800 µs", "125,000");
            assertThat(browser.savedCsv("scores", folder).getFirst())
                    .containsEntry("Time (seconds)", "8.0E-4")
                    .containsEntry("Error (seconds)", "1.0E-5")
                    .containsEntry("Allocated MB/s", "2.5");
        }
    }
}
