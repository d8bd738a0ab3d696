package dev.lockstep.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.analysis.MadeUpRun;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Folders;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.logging.LogType;

/** The server's pages in Chromium, starting from the address that it prints. */
@Tag("full")
class LivePageTest {
    @Test
    void linksUpdatesAndReloadsKeepTheTokenUntilTheStoreGoes(@TempDir Path folder) throws IOException {
        Path path = folder.resolve("store");
        try (Store store = Store.open(path);
                ReportServer server = new ReportServer(path, 0);
                Browser browser = new Browser()) {
            browser.open(server.address().toString());
            ExperimentLog log = store.startExperiment(Experiment.Kind.RUN, "watched");
            new MadeUpRun("a").store(log, 0.8125);
            store.flush();
            browser.waitUntil(() -> browser.text("main").contains("watched"));

            browser.click("#experiments a");
            new MadeUpRun("b").store(log, 0.9375);
            browser.waitUntil(() -> browser.text("main").contains("93.75%"));
            browser.driver().navigate().refresh();
            assertThat(browser.text("h1")).startsWith("watched");
            browser.find("a.brand").click();
            browser.click("#experiments a");
            assertThat(browser.text("#live")).isEqualTo("live");

            Folders.deleteTree(path);
            browser.waitUntil(() -> browser.text("#live").equals("not updating"));
            browser.find("a.brand").click();
            assertThat(browser.text("main")).contains("Nothing is stored yet");
            assertThat(browser.driver().manage().logs().get(LogType.BROWSER).getAll())
                    .allSatisfy(entry -> assertThat(entry.getMessage()).contains("404"));
        }
    }
}
