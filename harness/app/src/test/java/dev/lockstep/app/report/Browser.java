package dev.lockstep.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.NamedCsvRecord;
import dev.lockstep.app.support.Json;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.logging.Level;
import org.openqa.selenium.By;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.logging.LoggingPreferences;
import org.openqa.selenium.support.ui.WebDriverWait;
import tools.jackson.databind.JsonNode;

/** Headless Chromium from the PATH. Closing it fails the test if a page logged a problem or asked for anything outside. */
public final class Browser implements AutoCloseable {
    private final ChromeDriver driver;
    private final List<String> origins = new ArrayList<>();

    public Browser() {
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium", "chromium-browser", "google-chrome"))
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--disable-dev-shm-usage",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
                        "--window-size=1280,900");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        LoggingPreferences logs = new LoggingPreferences();
        logs.enable(LogType.BROWSER, Level.WARNING);
        logs.enable(LogType.PERFORMANCE, Level.ALL);
        options.setCapability(ChromeOptions.LOGGING_PREFS, logs);
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    private static File onPath(String... names) {
        return Arrays.stream(System.getenv("PATH").split(File.pathSeparator, -1))
                .flatMap(folder -> Arrays.stream(names).map(name -> new File(folder, name)))
                .filter(File::canExecute)
                .findFirst()
                .orElseThrow(() -> new AssertionError(names[0] + " is not on the PATH"));
    }

    public ChromeDriver driver() {
        return driver;
    }

    public void open(Path page) {
        open(page.toUri().toString());
    }

    /** Returns once the page's widgets are drawn. */
    public void open(String address) {
        origins.add(address.substring(0, address.lastIndexOf('/') + 1));
        driver.get(address);
        assertNoProblems();
        assertThat(script("return document.documentElement.dataset.ready")).isEqualTo("true");
    }

    public WebElement find(String selector) {
        return driver.findElement(By.cssSelector(selector));
    }

    /** Tries again if a live update replaces the element between finding it and clicking it. */
    public void click(String selector) {
        waitUntil(() -> {
            find(selector).click();
            return true;
        });
    }

    public String text(String selector) {
        return find(selector).getText();
    }

    /** Presses the button with this label in the card with this id. */
    public void press(String id, String label) {
        WebElement button = driver.findElement(By.xpath("//*[@id='" + id + "']//button[.='" + label + "']"));
        script("arguments[0].scrollIntoView({block: 'center'})", button);
        button.click();
    }

    /** Presses a card's CSV or PNG button, and returns the file that it saves in the folder. */
    public Path download(String id, String label, Path folder) {
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", folder.toString()));
        press(id, label);
        Path file = folder.resolve(id + "." + label.toLowerCase(Locale.ROOT));
        waitUntil(() -> file.toFile().length() > 0);
        return file;
    }

    /** Saves a table with its CSV button, and reads each record back by heading. */
    public List<Map<String, String>> savedCsv(String id, Path folder) {
        try (CsvReader<NamedCsvRecord> csv =
                CsvReader.builder().detectBomHeader(true).ofNamedCsvRecord(download(id, "CSV", folder))) {
            return csv.stream().map(NamedCsvRecord::getFieldsAsMap).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The text of each cell that a table shows. */
    @SuppressWarnings("unchecked")
    public List<List<String>> rows(String id) {
        return (List<List<String>>) script(
                "return [...document.getElementById(arguments[0]).querySelectorAll('tbody tr')]"
                        + ".map(row => [...row.cells].map(cell => cell.textContent.trim()))",
                id);
    }

    /** The ECharts option that a chart is showing. */
    public JsonNode option(String id) {
        return Json.MAPPER.readTree((String) script(
                "const drawing = document.getElementById(arguments[0]).querySelector('.drawing');"
                        + "return JSON.stringify(echarts.getInstanceByDom(drawing).getOption())",
                id));
    }

    public Object script(String source, Object... arguments) {
        return driver.executeScript(source, arguments);
    }

    public void waitUntil(BooleanSupplier condition) {
        new WebDriverWait(driver, Duration.ofSeconds(60), Duration.ofMillis(100))
                .ignoring(StaleElementReferenceException.class)
                .until(_ -> condition.getAsBoolean());
    }

    public void resize(int width) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", false));
        driver.executeAsyncScript("requestAnimationFrame(() => requestAnimationFrame(arguments[0]))");
    }

    /** Saves the whole page, to look at. */
    public void screenshot(Path png) {
        Object data = driver.executeCdpCommand("Page.captureScreenshot", Map.of("captureBeyondViewport", true))
                .get("data");
        try {
            Files.write(png, Base64.getDecoder().decode((String) data));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void assertNoProblems() {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll())
                .as("the console")
                .isEmpty();
        assertThat(driver.manage().logs().get(LogType.PERFORMANCE).getAll().stream()
                        .map(entry -> Json.MAPPER.readTree(entry.getMessage()).path("message"))
                        .filter(message -> message.path("method").asString().equals("Network.requestWillBeSent"))
                        .map(message -> message.at("/params/request/url").asString())
                        .filter(url -> url.matches("(?s)(https?|wss?):.*")
                                && origins.stream().noneMatch(url::startsWith)))
                .as("requests to the outside")
                .isEmpty();
    }

    @Override
    public void close() {
        try {
            assertNoProblems();
        } finally {
            driver.quit();
        }
    }
}
