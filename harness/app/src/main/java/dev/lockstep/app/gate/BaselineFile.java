package dev.lockstep.app.gate;

import dev.lockstep.app.gate.Baseline.Entry;
import dev.lockstep.app.gate.Baseline.Seed;
import dev.lockstep.app.gate.Baseline.Speed;
import dev.lockstep.app.spec.GateSpec.Thresholds;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.OwnFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.node.ObjectNode;

/** Reads and writes a baseline, laid out with a seed to a line so that its diffs can be reviewed. */
public final class BaselineFile {
    private static final int MOST_MEGABYTES = 8;
    private static final int LINE_WIDTH = 120;
    private static final Set<String> MAY_BE_NULL = Set.of("speed", "epochs_to_target");
    private static final String REMEDY = " Restore it from version control, or record it again with lockstep baseline.";

    /** How Lockstep starts every format, with or without the mark of a merge conflict over the date. */
    private static final Pattern START = Pattern.compile(
            "\\{\\s*\"format\": \\d+,\\s*(<{7}.*\\s*)?\"recorded\": \"[-\\d]+T[:\\d]+Z\",(?s:.*?)\"provenance\": \\{\\s*\"lockstep\":");

    /** One that can be read, or a broken or newer one that starts as Lockstep wrote it. */
    public static final OwnFile KIND =
            new OwnFile("a baseline", file -> START.matcher(OwnFile.head(file)).lookingAt() || isSound(file));

    private final Path file;

    private BaselineFile(Path file) {
        this.file = file;
    }

    public static void write(Baseline baseline, Path file) {
        KIND.checkReplaceable(file);
        AtomicFile.writeString(file, layOut(Json.MAPPER.valueToTree(baseline), "") + "\n");
    }

    private static boolean isSound(Path file) {
        try {
            read(file);
            return true;
        } catch (BadInput _) {
            return false;
        }
    }

    public static Baseline read(Path file) {
        if (!Files.isRegularFile(file)) {
            throw new BadInput(file + ": there is no such baseline file. Record one with lockstep baseline SPEC --out "
                    + file + ".");
        }
        return new BaselineFile(file).parse();
    }

    private static String layOut(JsonNode node, String indent) {
        String compact = node.toString();
        if (node.isEmpty() || (node.isArray() && !node.get(0).isContainer())) {
            return compact;
        }
        List<String> parts = new ArrayList<>();
        String inner = indent + "  ";
        if (node.isArray()) {
            node.forEach(element -> parts.add(layOut(element, inner)));
            return "[\n" + inner + String.join(",\n" + inner, parts) + "\n" + indent + "]";
        }
        node.forEachEntry((key, value) -> parts.add(Json.MAPPER.writeValueAsString(key) + ": " + layOut(value, inner)));
        String line = "{" + String.join(", ", parts) + "}";
        return line.length() <= LINE_WIDTH && !line.contains("\n")
                ? line
                : "{\n" + inner + String.join(",\n" + inner, parts) + "\n" + indent + "}";
    }

    private Baseline parse() {
        ObjectReader reader = Json.MAPPER
                .reader()
                .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .with(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);
        try {
            require(Files.size(file) <= MOST_MEGABYTES << 20, "it is larger than " + MOST_MEGABYTES + " MB");
            byte[] bytes = Files.readAllBytes(file);
            JsonNode tree = reader.readTree(bytes);
            JsonNode format = tree.path("format");
            require(format.isInt() && format.asInt() > 0, "it has no format number");
            if (format.asInt() > Baseline.FORMAT) {
                throw new BadInput(file + ": this baseline has format " + format + ", and this Lockstep reads up to "
                        + Baseline.FORMAT + ". Upgrade Lockstep, or record the baseline again.");
            }
            refuseNulls(tree, "");
            ObjectReader typed = reader.forType(Baseline.class);
            Baseline baseline = format.asInt() == 1 ? typed.readValue(withLoadCosts(tree)) : typed.readValue(bytes);
            check(baseline);
            return baseline;
        } catch (JacksonException e) {
            TokenStreamLocation place = e.getLocation();
            String line = place == null || place.getLineNr() < 1 ? "" : ":" + place.getLineNr();
            throw new BadInput(file + line + ": the baseline is broken: " + problem(e) + "." + REMEDY, e);
        } catch (IOException e) {
            throw new BadInput(file + ": cannot read the baseline: " + e, e);
        }
    }

    private static JsonNode withLoadCosts(JsonNode format1) {
        for (JsonNode entry : format1.path("implementations")) {
            if (entry.path("speed") instanceof ObjectNode speed) {
                speed.putArray("load_costs");
            }
        }
        return format1;
    }

    private static String problem(JacksonException e) {
        String path = e.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .collect(Collectors.joining());
        return path.isEmpty()
                ? "it is not valid JSON here, as after a merge conflict or a cut-off copy"
                : path.substring(1) + " is missing or has the wrong kind of value";
    }

    private void refuseNulls(JsonNode node, String key) {
        require(!node.isNull() || MAY_BE_NULL.contains(key), key + " is null");
        if (node.isArray()) {
            node.forEach(element -> refuseNulls(element, "an entry of " + key));
        } else if (!key.equals("spec")) {
            node.forEachEntry((name, value) -> refuseNulls(value, name));
        }
    }

    private void check(Baseline baseline) {
        require(baseline.spec().isObject(), "spec is not a mapping");
        require(baseline.threads() >= 1 && baseline.threads() <= 1024, "threads is not from 1 to 1024");
        require(isShare(baseline.targetAccuracy()), "target_accuracy is not from 0 to 1");
        List<String> names = baseline.implementations().stream()
                .map(entry -> entry.name().toLowerCase(Locale.ROOT))
                .toList();
        require(isDistinct(names), "it lists no implementation, or one twice");
        baseline.implementations().forEach(this::check);
    }

    private void check(Entry entry) {
        String name = entry.name();
        Thresholds limits = entry.thresholds();
        require(
                arePositive(List.of(limits.accuracyDrop(), limits.convergenceDelay(), limits.slowdown())),
                "a threshold of " + name + " is not positive");
        List<Long> seeds = entry.seeds().stream().map(Seed::seed).toList();
        require(seeds.size() >= 2 && isDistinct(seeds), name + " needs at least two seeds, all different");
        for (Seed seed : entry.seeds()) {
            Integer epochs = seed.epochsToTarget();
            require(
                    isShare(seed.accuracy()) && (epochs == null || epochs >= 1),
                    "seed " + seed.seed() + " of " + name + " has an impossible figure");
        }
        Speed speed = entry.speed();
        if (speed != null) {
            require(speed.costs().size() >= 2, "the speed of " + name + " needs at least two costs");
            require(
                    speed.calibration() == 1
                            || speed.loadCosts().size() == speed.costs().size(),
                    "the speed of " + name + " needs as many load_costs as costs");
            require(
                    arePositive(speed.costs())
                            && arePositive(speed.loadCosts())
                            && arePositive(List.of(speed.rowsPerSecond(), speed.unitsPerSecond()))
                            && speed.sliceRows() > 0,
                    "the speed of " + name + " has a figure that is not positive");
        }
    }

    private static boolean isShare(double value) {
        return value >= 0 && value <= 1;
    }

    private static boolean arePositive(List<Double> values) {
        return values.stream().allMatch(value -> value > 0 && Double.isFinite(value));
    }

    private static boolean isDistinct(List<?> values) {
        return !values.isEmpty() && Set.copyOf(values).size() == values.size();
    }

    private void require(boolean holds, String problem) {
        if (!holds) {
            throw new BadInput(file + ": the baseline is broken: " + problem + "." + REMEDY);
        }
    }
}
