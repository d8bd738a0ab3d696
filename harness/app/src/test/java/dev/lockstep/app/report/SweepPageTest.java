package dev.lockstep.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.sweep.SampleSweep;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import tools.jackson.databind.JsonNode;

class SweepPageTest {
    @TempDir
    Path folder;

    private Path page() {
        try (Store store = Store.open(folder.resolve("store"))) {
            new SampleSweep(store)
                    .add(8, 0.01, new double[] {1, 0.9})
                    .add(8, 0.1, new double[] {1, 0.5})
                    .add(32, 0.01, new double[] {1, 0.8})
                    .add(32, 0.1, new double[] {1, 0.25})
                    .add(32, 1, new double[] {Double.NaN})
                    .finish();
            return Reports.write(store, store.experiment("latest"), folder);
        }
    }

    @Test
    void aSweepWithNothingStoredYetHasAPage() {
        try (Store store = Store.open(folder.resolve("store"))) {
            store.startExperiment(Experiment.Kind.SWEEP, "early");
            assertThat(Reports.write(store, store.experiment("early"), folder))
                    .content()
                    .contains("No trial is ranked.");
        }
    }

    @Test
    @Tag("full")
    void chartsShowTheStoredFiguresAndShareOneSelection() {
        try (Browser browser = new Browser()) {
            browser.open(page());
            assertThat(browser.rows("leaderboard"))
                    .extracting(row -> row.get(1))
                    .containsExactly("4", "2", "3", "1", "5");
            assertThat(browser.option("heatmap").at("/series/0/data").valueStream())
                    .extracting(cell -> cell.at("/value/0") + " " + cell.at("/value/1") + " "
                            + cell.at("/row/text").asString())
                    .containsExactly("1 2 0.2500", "1 0 0.5000", "0 2 0.8000", "0 0 0.9000", "2 2 diverged");
            assertThat(notes(browser, "cost", "Pareto front")).containsExactly("hidden=8 lr=0.1", "hidden=32 lr=0.1");
            assertThat(notes(browser, "effect-1", "Best")).containsExactly("hidden=32 lr=0.01", "hidden=32 lr=0.1");
            assertThat(notes(browser, "best-so-far", "Best so far").stream().distinct())
                    .containsExactly("hidden=8 lr=0.01", "hidden=8 lr=0.1", "hidden=32 lr=0.1");

            // The first axis is 36 pixels in, and hidden=8 is in its lowest third.
            WebElement drawing = browser.find("#parallel .drawing");
            browser.script("arguments[0].scrollIntoView({block: 'center'})", drawing);
            new Actions(browser.driver())
                    .moveToElement(drawing, 36 - drawing.getSize().width / 2, 70)
                    .clickAndHold()
                    .moveByOffset(0, 30)
                    .moveByOffset(0, 35)
                    .release()
                    .perform();
            browser.waitUntil(() -> curves(browser).size() == 2);
            assertThat(curves(browser)).containsExactly("hidden=8 lr=0.1", "hidden=8 lr=0.01");

            new Actions(browser.driver())
                    .moveToElement(browser.find("#heatmap .drawing"), 0, 70)
                    .click()
                    .perform();
            assertThat(curves(browser)).containsExactly("hidden=32 lr=0.1");
        }
    }

    private static List<String> curves(Browser browser) {
        return browser.option("loss").get("series").findValuesAsString("name");
    }

    private static List<String> notes(Browser browser, String chart, String name) {
        JsonNode series = browser.option(chart)
                .get("series")
                .valueStream()
                .filter(one -> one.path("name").asString("").equals(name))
                .findFirst()
                .orElseThrow();
        return series.findValuesAsString("note");
    }
}
