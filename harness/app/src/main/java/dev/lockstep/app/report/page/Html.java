package dev.lockstep.app.report.page;

import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;

/** Renders a page as one file that needs no other. */
public final class Html {
    private static final String OWN = "/dev/lockstep/app/report/";
    private static final String ECHARTS = "/META-INF/resources/_static/echarts/6.0.0/dist/echarts.min.js";
    private static final TemplateEngine TEMPLATES =
            TemplateEngine.createPrecompiled(null, ContentType.Html, null, "dev.lockstep.app.report.generated");
    private static final Pattern BEFORE_UNIT = Pattern.compile("(?<=\\d) (?=[mµ]?s\\b)");
    private static final Map<String, String> RESOURCES = new ConcurrentHashMap<>();

    /**
     * What surrounds a page's content.
     *
     * @param library ECharts, or empty on a page without charts
     */
    public record Frame(String style, String library, List<String> scripts, boolean live) {}

    private Html() {}

    public static String render(Page page) {
        return render(page, false);
    }

    /** A live page asks the server that it came from for changes. */
    public static String render(Page page, boolean live) {
        Set<String> widgets = new LinkedHashSet<>();
        page.sections().forEach(section -> collectWidgets(section.blocks(), widgets));
        List<String> scripts = new ArrayList<>(List.of("page", "table", "tabs"));
        if (!widgets.isEmpty()) {
            scripts.addAll(List.of("chart", "axes"));
        }
        scripts.addAll(widgets);
        if (live) {
            scripts.add("live");
        }
        Frame frame = new Frame(
                resource(OWN + "theme.css") + resource(OWN + "page.css") + resource(OWN + "blocks.css"),
                widgets.isEmpty() ? "" : resource(ECHARTS),
                scripts.stream().map(name -> resource(OWN + name + ".js")).toList(),
                live);
        StringOutput output = new StringOutput(frame.library().length() + 200_000);
        TEMPLATES.render("page.jte", Map.of("page", page, "frame", frame), output);
        return output.toString();
    }

    /** The stylesheet's class for a tone. */
    public static String className(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** Keeps a time on the same line as its unit. */
    public static String unbroken(String sentence) {
        return BEFORE_UNIT.matcher(sentence).replaceAll("\u00a0");
    }

    /** A cell's value for scripts: whole numbers exactly, others as short as float32 allows. */
    public static String number(double value) {
        boolean whole = value == Math.rint(value) && Math.abs(value) < 1e15;
        return whole ? Long.toString((long) value) : Float.toString((float) value);
    }

    private static void collectWidgets(List<Block> blocks, Set<String> widgets) {
        for (Block block : blocks) {
            switch (block) {
                case Chart chart -> widgets.add(chart.widget());
                case Block.Tabs tabs -> tabs.tabs().forEach(tab -> collectWidgets(tab.blocks(), widgets));
                default -> {}
            }
        }
    }

    private static String resource(String path) {
        return RESOURCES.computeIfAbsent(path, Html::read);
    }

    private static String read(String path) {
        try (InputStream in = Objects.requireNonNull(Html.class.getResourceAsStream(path), path)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read " + path, e);
        }
    }
}
