package dev.lockstep.app.report;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.analysis.MadeUpRun;
import dev.lockstep.app.analysis.StartUp;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.DataInfo.Point;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.store.BriefCheck.Verdict;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.RunLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Outcome.Frame;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.Keys;
import tools.jackson.databind.JsonNode;

/** The comparison, the index and the live page, in Chromium. */
@Tag("full")
class ComparisonPageTest {
    @TempDir
    Path folder;

    private Store store;
    private ExperimentLog log;
    private Browser browser;

    @BeforeEach
    void open() {
        store = Store.open(folder.resolve("store"));
        log = store.startExperiment(Experiment.Kind.RUN, "trial");
        browser = new Browser();
    }

    @AfterEach
    void close() {
        try {
            browser.close();
        } finally {
            store.close();
        }
    }

    private Path show() {
        Path page = Reports.write(store, store.experiment(log.id()), folder);
        browser.open(page);
        return page;
    }

    private List<JsonNode> lines(String chart) {
        return browser.option(chart)
                .path("series")
                .valueStream()
                .filter(series -> series.path("type").asString().equals("line"))
                .toList();
    }

    private static List<Double> column(JsonNode series, int index) {
        return series.path("data")
                .valueStream()
                .map(point ->
                        point.get(index).isNull() ? null : point.get(index).asDouble())
                .toList();
    }

    private List<String> firstCells(String table) {
        return browser.rows(table).stream().map(row -> row.get(0)).toList();
    }

    private Object bold() {
        return browser.script("return [...document.querySelectorAll('#results b')].map(best => best.textContent)");
    }

    @Test
    void aClearLeadInTimeIsBold() {
        new MadeUpRun("scratch").seconds(1, 0.5).store(log, 0.5, 0.625, 0.75);
        new MadeUpRun("ejml").seconds(4, 2).store(log, 0.5, 0.625, 0.875);
        log.attach(StartUp.ATTACHMENT, new StartUp(Map.of("scratch", 0.25, "ejml", 0.25)));
        show();

        assertThat(browser.text("#findings")).contains("scratch is the fastest, at 2,000 rows/s: 4.0× ejml.");
        assertThat(bold()).isEqualTo(List.of("1.50 s", "2,000", "87.50%"));
    }

    @Test
    void showsTheStoredNumbersAndObeysItsControls() throws IOException {
        new MadeUpRun("scratch").seed(1).seconds(1, 0.5).store(log, 0.5, 0.75);
        new MadeUpRun("scratch").seed(2).seconds(1, 0.5).store(log, 0.625, 0.875);
        new MadeUpRun("ejml").seconds(4, 2).store(log, 0.5, 0.875);

        show();

        assertThat(browser.text("#findings")).contains("scratch trains 2,000 rows/s: 4.0× ejml.");
        assertThat(browser.rows("results").get(0))
                .startsWith("scratch", "81.25% ± 8.84")
                .contains("1.00 s", "2,000", "agrees");
        assertThat(bold()).isEqualTo(List.of("87.50%"));
        assertThat(browser.rows("confusion-" + store.runs().get(0).id()))
                .containsExactly(
                        List.of("no", "8", "2", "66.67%", "80.00%"), List.of("yes", "4", "6", "75.00%", "60.00%"));
        assertThat(browser.rows("runs").get(2))
                .endsWith("lockstep reproduce " + store.runs().get(2).id());
        JsonNode scratch = lines("accuracy").get(0);
        assertThat(List.of(column(scratch, 1), column(scratch, 2), column(scratch, 3)))
                .containsExactly(List.of(0.5625, 0.8125), List.of(0.5, 0.75), List.of(0.625, 0.875));
        assertThat(column(lines("difference").get(1), 1)).containsExactly(0.0, -0.0625);

        browser.press("loss", "Train");
        browser.press("loss", "Time");
        browser.press("loss", "Log");
        assertThat(column(lines("loss").get(1), 0)).containsExactly(4.0, 6.0);
        assertThat(column(lines("loss").get(1), 1)).containsExactly(0.25, 0.0625);
        assertThat(browser.option("loss").at("/yAxis/0/type").asString()).isEqualTo("log");

        browser.press("results", "Rows/s");
        assertThat(firstCells("results")).containsExactly("ejml", "scratch");
        browser.find("#results tbody input").sendKeys(Keys.SPACE);
        assertThat(lines("accuracy"))
                .extracting(line -> line.path("name").asString())
                .containsExactly("ejml");

        browser.press("classes", "ejml");
        assertThat(browser.text("#classes"))
                .contains("Confusion matrix", "taken for yes, 97.5%")
                .doesNotContain("Summed over");
        Map<String, String> saved = browser.savedCsv("results", folder).get(1);
        assertThat(saved)
                .containsEntry("Implementation", "scratch")
                .containsEntry("Test accuracy (fraction)", "0.8125")
                .containsEntry("Time to 75.00% (seconds)", "1");
        // The standard deviation of two values is their distance over the square root of 2.
        assertThat(Double.valueOf(saved.get("Test accuracy spread (fraction)")))
                .isCloseTo(0.125 / Math.sqrt(2), within(1e-12));
        assertThat(browser.savedCsv("times", folder).getFirst()).containsEntry("Peak memory (bytes)", "150000000");
        assertThat(Files.readAllBytes(browser.download("accuracy", "PNG", folder)))
                .startsWith(0x89 - 256, 'P', 'N', 'G');

        String light = lines("loss").get(0).at("/itemStyle/color").asString();
        browser.find("#theme").click();
        assertThat(lines("loss").get(0).at("/itemStyle/color").asString()).isNotEqualTo(light);
        browser.resize(400);
        assertThat(browser.script("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
    }

    @Test
    void usersTextStaysTextAndBrokenRunsBreakNothing() {
        String name = "=1+1<img id=planted src=x>{a|b}";
        DataInfo data = MadeUpRun.images(List.of(name, "NaN"));
        new MadeUpRun(name).on(data).store(log, 0.5, 0.75);
        new MadeUpRun("wrong").on(data).check(Verdict.FAILED, name).store(log, 0.5, 1);
        new MadeUpRun("wild").on(data).store(log, -1023, NaN);
        new MadeUpRun("crashed").on(data).start(log).fail(name);
        new MadeUpRun("stopped").on(data).start(log, 0.5).interrupt();
        new MadeUpRun("cut").on(data).start(log, 0.25).prune();
        show();

        assertThat(browser.rows("results"))
                .extracting(row -> row.getLast())
                .containsExactly("finished", "finished", "diverged", "failed", "interrupted", "pruned");
        assertThat(column(lines("loss").get(2), 1)).containsExactly(1024.0, null);
        assertThat(browser.option("loss").at("/yAxis/0/max").asDouble()).isEqualTo(1);
        for (String chart : List.of("accuracy", "throughput")) {
            browser.script(
                    "const drawing = document.querySelector('#' + arguments[0] + ' .drawing'); drawing.scrollIntoView();"
                            + "echarts.getInstanceByDom(drawing).dispatchAction({type: 'showTip', seriesIndex: 0, dataIndex: 0})",
                    chart);
            browser.waitUntil(() -> browser.text("#" + chart + " .tip").contains(name));
        }
        assertThat(browser.script("return document.getElementById('planted')")).isNull();
        assertThat(browser.savedCsv("results", folder).getFirst()).containsEntry("Implementation", "'" + name);
    }

    @Test
    void shadesTheRegionsThatTheLayersGive() {
        // The hidden units are relu(x1) and relu(-x1), so the second class wins where |x1| is above 0.5.
        float[] parameters = {1, 0, -1, 0, 0, 0, 0, 0, 1, 1, 0.5f, 0};
        new MadeUpRun("scratch")
                .on(twoCorners())
                .with("hidden", List.of(2))
                .frames(new Frame(0, -1, parameters))
                .store(log, 1, 1);
        show();

        List<?> tints = (List<?>) browser.script("""
                const [regions] = echarts.getInstanceByDom(document.querySelector('[id^=boundary-] .drawing')).getOption().series;
                const { image } = regions.renderItem({ coordSys: {} }).style;
                const row = new Uint32Array(image.getContext('2d').getImageData(0, 0, image.width, 1).data.buffer);
                return [0.1, 0.4, 0.6, 0.9].map((at) => row[Math.floor(at * row.length)]);
                """);

        assertThat(tints.get(0)).isEqualTo(tints.get(3)).isNotEqualTo(tints.get(1));
        assertThat(tints.get(1)).isEqualTo(tints.get(2));
    }

    private static DataInfo twoCorners() {
        List<Point> corners = List.of(new Point(-1, -1, 0, false), new Point(1, -1, 1, false));
        List<Preprocessing.Feature> features =
                List.of(new Preprocessing.Numeric("x1", 0, 0, 1), new Preprocessing.Numeric("x2", 0, 0, 1));
        Preprocessing columns = new Preprocessing.Columns(List.of(), "y", List.of(), null, null, features);
        return new DataInfo(
                "two", "h", new DataShape(2, 2, 2, 0, 2, 0), List.of("off", "on"), columns, List.of(), 0.5, 0, corners);
    }

    @Test
    void playsAPerceptronsUpdates() {
        new MadeUpRun("scratch")
                .on(twoCorners())
                .with("loss", "perceptron")
                .with("hidden", List.of())
                .frames(
                        new Frame(0, -1, new float[3]),
                        new Frame(1, 0, new float[] {1, 1, -1}),
                        new Frame(1, 1, new float[] {2, 0, -1}))
                .store(log, 1, 1);
        show();
        String id = "boundary-" + store.runs().get(0).id();

        assertThat(browser.text(".readout"))
                .isEqualTo("Update 2, in epoch 1, from row 2 at (1, -1), of class on: w = (2, 0), b = -1.");
        assertThat(column(lines(id).get(0), 0)).containsExactly(0.5, 0.5);
        browser.find("input[type=range]").sendKeys(Keys.HOME);
        assertThat(browser.text(".readout")).contains("With w = 0 there is no line: every point gets class off.");
        assertThat(lines(id).get(0).path("data")).isEmpty();
        browser.press(id, "Play");
        browser.waitUntil(() -> browser.text(".readout").startsWith("Update 2"));
        assertThat(browser.text("[id='" + id + "'] .controls button")).isEqualTo("Play");
    }

    @Test
    void theIndexSearchesAndLinks() {
        new MadeUpRun("scratch").store(log, 0.5);
        store.startExperiment(Experiment.Kind.RUN, "other").finish(Experiment.Status.FAILED, "it broke", null);
        browser.open(Reports.writeAll(store, folder));
        assertThat(browser.rows("experiments").get(0)).startsWith("other", "run", "failed", "it broke");
        browser.find("input[type=search]").sendKeys("RUNNING tri");
        assertThat(firstCells("experiments")).containsExactly("trial");
        browser.find("#experiments a").click();
        assertThat(browser.text("h1")).startsWith("trial");
    }

    @Test
    void aLivePageKeepsItsZoomAndSelection() {
        store.flush();
        try (ReportServer server = new ReportServer(store.folder(), 0)) {
            browser.open(server.address() + Reports.fileName(store.experiment(log.id())));
            new MadeUpRun("ejml").start(log, 0.25);
            MadeUpRun run = new MadeUpRun("scratch");
            RunLog running = run.start(log, 0.125, 0.25, 0.375, 0.5, 0.625, 0.75, 0.8125);
            browser.waitUntil(() -> browser.text("main").contains("81.25%"));

            browser.find("#results tbody tr:nth-child(2) input").click();
            browser.press("loss", "Log");
            browser.find("#accuracy .drawing").sendKeys("+");
            running.epoch(run.epoch(8, 0.875));
            run.finish(running);
            browser.waitUntil(() -> browser.text("main").contains("taken for yes"));

            assertThat(lines("accuracy"))
                    .singleElement()
                    .satisfies(line -> assertThat(column(line, 1)).endsWith(0.875));
            JsonNode zoom = browser.option("accuracy").at("/dataZoom/0");
            assertThat(List.of(
                            zoom.path("startValue").asDouble(),
                            zoom.path("endValue").asDouble()))
                    .containsExactly(2.0, 6.0);
            assertThat(browser.option("loss").at("/yAxis/0/type").asString()).isEqualTo("log");
            assertThat(browser.find("#results tbody tr:nth-child(2) input").isSelected())
                    .isTrue();
            // A page left asking a stopped server would log errors.
            browser.open(Reports.writeIndex(store, folder));
        }
    }

    @Test
    void aThousandRunsFitInFiveMegabytesAndReadWithoutScript() throws IOException {
        Random random = new Random(1);
        for (int i = 1; i <= 1000; i++) {
            new MadeUpRun("scratch")
                    .with("lr", i / 1000.0)
                    .with("validation", 0.1)
                    .store(log, random.doubles(50).toArray());
        }
        Path page = show();
        assertThat(Files.size(page)).isLessThan(5_000_000);
        assertThat(lines("accuracy")).hasSize(8);
        browser.find("#results input[type=search]").sendKeys("lr=0.777");
        assertThat(firstCells("results")).containsExactly("scratch lr=0.777");

        browser.driver().executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
        browser.driver().navigate().refresh();
        assertThat(browser.text("#runs tbody tr:nth-child(1000)")).contains("lockstep reproduce");
    }
}
