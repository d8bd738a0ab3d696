package dev.lockstep.app.document;

import dev.lockstep.app.support.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Renders a page as one file that needs no other. */
public final class Html {
    private static final String OWN = "/dev/lockstep/app/report/";
    private static final String ECHARTS = "/META-INF/resources/_static/echarts/6.0.0/dist/echarts.min.js";
    private static final TemplateEngine TEMPLATES =
            TemplateEngine.createPrecompiled(null, ContentType.Html, null, "dev.lockstep.app.report.generated");
    private static final Pattern BEFORE_UNIT = Pattern.compile("(?<=\\d) (?=[mµ]?s\\b)");
    private static final Map<String, String> RESOURCES = new ConcurrentHashMap<>();

    /**
     * The style and the scripts that a page carries.
     *
     * @param library ECharts, or empty on a page without charts
     */
    public record Assets(String style, String library, List<String> scripts, boolean live) {}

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
        Assets assets = new Assets(
                resource(OWN + "theme.css") + resource(OWN + "page.css") + resource(OWN + "blocks.css"),
                widgets.isEmpty() ? "" : resource(ECHARTS),
                scripts.stream().map(name -> resource(OWN + name + ".js")).toList(),
                live);
        StringOutput output = new StringOutput(assets.library().length() + 200_000);
        TEMPLATES.render("page.jte", Map.of("page", page, "assets", assets), output);
        return output.toString();
    }

    /** Keeps a time on the same line as its unit. */
    public static String unbroken(String sentence) {
        return BEFORE_UNIT.matcher(sentence).replaceAll("\u00a0");
    }

    /** What the page's script sorts a cell by, or null if that is its text. Float32's digits keep a large page small. */
    public static @Nullable String sortKey(Cell cell) {
        double order = cell.order();
        if (Double.isNaN(order)) {
            return null;
        }
        return order == Math.rint(order) ? Csv.number(order) : Float.toString((float) order);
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
        return RESOURCES.computeIfAbsent(path, name -> Resources.text(Html.class, name));
    }
}
