package dev.lockstep.app.export;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.document.Unit;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.query.RunList;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.NewRun;
import dev.lockstep.app.store.RunData;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Samples;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.sweep.SampleSweep;
import dev.lockstep.training.Epoch;
import dev.lockstep.training.Metric;
import dev.lockstep.training.Score;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Follows each metric from the store to every output, so a new one is covered without a change here. */
class EveryMetricTest {
    @ParameterizedTest
    @EnumSource(Metric.class)
    void isStoredFilteredExportedAndShown(Metric metric, @TempDir Path folder) throws IOException {
        try (Store store = Store.open(folder)) {
            RunLog log = store.startExperiment(Experiment.Kind.RUN, "one")
                    .startRun(new NewRun(
                            "scratch",
                            1,
                            Json.MAPPER.createObjectNode(),
                            RunData.of("hash", SampleSweep.DATA),
                            Samples.PROVENANCE,
                            null,
                            false));
            log.epoch(new Epoch(1, new Score(_ -> 0.5), null, new Score(one -> one == metric ? 0.125 : 0.5), 1, 1));
            log.fail("stopped by the test");

            RunList all = RunList.of(store, store.runs());
            assertThat(all.where(metric.key() + " > 0.2").runs()).isEmpty();
            List<Listed> found = all.where(metric.key() + " < 0.2").listed();
            assertThat(found).hasSize(1);

            StringWriter json = new StringWriter();
            RunsJson.of(store, store.runs()).writeTo(json);
            assertThat(json.toString()).containsOnlyOnce("0.125").contains("\"test_" + metric.key() + "\":0.125");

            StringWriter csv = new StringWriter();
            new RunsCsv(found).writeEpochs(store, csv);
            List<List<String>> rows = csv.toString()
                    .lines()
                    .map(line -> List.of(line.split(",", -1)))
                    .toList();
            assertThat(rows.get(1).get(rows.get(0).indexOf("test_" + metric.key())))
                    .isEqualTo("0.125");

            assertThat(RunLayout.text(store, found.getFirst(), false).lines())
                    .anySatisfy(line -> assertThat(line)
                            .startsWith(metric.label())
                            .endsWith(Unit.of(metric).format(0.125)));
        }
    }
}
