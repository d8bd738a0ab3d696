package dev.lockstep.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.analysis.MadeUpRun;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
    @TempDir
    Path folder;

    @Test
    void namesStayTextAndNeverLeaveTheFolder() throws IOException {
        String name = "../</script><b id=x>\"Ü";
        try (Store store = Store.open(folder.resolve("store"))) {
            ExperimentLog log = store.startExperiment(Experiment.Kind.RUN, name);
            new MadeUpRun(name).on(MadeUpRun.images(List.of(name, "<!--"))).store(log, 0.5, 0.8125);
            log.finish(Experiment.Status.FINISHED, name, null);
            Path page = Reports.write(store, store.experiment(log.id()), folder.resolve("out"));

            assertThat(page).isEqualTo(folder.resolve("out/script-b-id-x-run-" + log.id() + ".html"));
            assertThat(Files.readString(page))
                    .contains("81.25%", "&lt;b id=x&gt;")
                    .doesNotContain("<b id=x>", "<!--");
            assertThat(Files.readString(folder.resolve("out/index.html")))
                    .contains("href=\"./" + page.getFileName())
                    .doesNotContain("<b id=x>");
        }
    }

    @Test
    void everyKindOfExperimentHasAPageBeforeItHasResults() throws IOException {
        try (Store store = Store.open(folder.resolve("store"))) {
            for (Experiment.Kind kind : Experiment.Kind.values()) {
                store.startExperiment(kind, "early");
            }
            String index = Files.readString(Reports.writeAll(store, folder));
            for (Experiment experiment : store.experiments()) {
                assertThat(index).contains(Reports.fileName(experiment));
                assertThat(Files.readString(folder.resolve(Reports.fileName(experiment))))
                        .contains("<h1>early", ">running<");
            }
        }
    }

    @Test
    void theIndexLinksOnlyToPagesThatAreThere() throws IOException {
        try (Store store = Store.open(folder.resolve("store"))) {
            store.startExperiment(Experiment.Kind.RUN, "elsewhere");
            assertThat(Files.readString(Reports.writeIndex(store, folder)))
                    .contains("elsewhere")
                    .doesNotContain("href=\"./");
        }
    }
}
