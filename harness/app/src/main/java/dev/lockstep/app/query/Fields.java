package dev.lockstep.app.query;

import dev.lockstep.app.query.Field.Kind;
import dev.lockstep.app.spec.SpecSchema;
import dev.lockstep.app.store.BriefCheck;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.RunProgress;
import dev.lockstep.app.store.Trial;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.training.DataSplit;
import dev.lockstep.training.Platform;
import dev.lockstep.training.Scores;
import dev.lockstep.training.SplitMetric;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Every {@link Field}, by name. */
public final class Fields {
    private static final String SPEC = "spec.";
    private static final List<String> BOOLEANS = List.of("true", "false");
    private static final Map<String, Field> BY_FOLDED_NAME = new LinkedHashMap<>();

    /** A spec names its own data under a key of {@code data}, and a built-in set in that key's place. */
    private static final Field DATA = new Field(
            "data",
            Field.Kind.TEXT,
            listed -> Stream.of("data", "data.train", "data.idx")
                    .map(listed.settings()::get)
                    .filter(Objects::nonNull)
                    .map(source -> Listed.text(source).replaceFirst(".*/", ""))
                    .findFirst()
                    .orElse(null));

    static {
        add("id", Kind.ID, Run::id);
        add(new Field("name", Kind.TEXT, listed -> listed.experiment().name()));
        add(new Field(
                "kind",
                Kind.CHOICE,
                words(Experiment.Kind.values()),
                listed -> listed.experiment().kind().label()));
        add("experiment", Kind.ID, Run::experimentId);
        add("implementation", Kind.TEXT, Run::implementation);
        add("seed", Kind.WHOLE, Run::seed);
        add("trial", Kind.WHOLE, run -> ifPresent(run.trial(), Trial::number));
        addChoice("status", words(Run.Status.values()), run -> run.status().label());
        addChoice(
                "check",
                words(BriefCheck.Verdict.values()),
                run -> run.check().verdict().name().toLowerCase(Locale.ROOT));
        add("started", Kind.TIME, run -> localTime(run.started()));
        add("commit", Kind.ID, run -> run.provenance().gitCommit());
        addChoice("dirty", BOOLEANS, run -> String.valueOf(run.provenance().gitDirty()));
        add("data_hash", Kind.ID, Run::dataHash);
        add("threads", Kind.WHOLE, run -> ifPresent(run.platform(), Platform::threads));
        addChoice("shared_machine", BOOLEANS, run -> String.valueOf(run.sharedMachine()));
        add("epochs_done", Kind.WHOLE, Run::epochCount);
        add("kept_epoch", Kind.WHOLE, Run::keptEpoch);
        add("train_seconds", Kind.SECONDS, run -> ifPresent(run.progress(), RunProgress::trainSeconds));
        add("peak_memory_bytes", Kind.WHOLE, run -> run.peakMemoryBytes() == 0 ? null : run.peakMemoryBytes());
        for (SplitMetric score : SplitMetric.ALL) {
            addScore("", score, RunProgress::kept);
            addScore("last_", score, RunProgress::last);
            addScore("best_", score, RunProgress::best);
        }
    }

    private Fields() {}

    /** In any letter case. A spec's key must be one that some of the {@code runs} has. */
    public static Field named(String name, List<Listed> runs) {
        Field field = BY_FOLDED_NAME.get(Names.fold(name));
        if (field != null) {
            return field;
        }
        String key = Names.fold(name.startsWith(SPEC) ? name.substring(SPEC.length()) : name);
        if (key.equals(DATA.name())) {
            return DATA;
        }
        for (Listed run : runs) {
            for (String setting : run.settings().keySet()) {
                if (Names.fold(setting).equals(key)) {
                    return setting(setting);
                }
            }
        }
        if (runs.isEmpty() && !SpecSchema.ofKey(key).isMissingNode()) {
            return setting(key);
        }
        List<String> known = new ArrayList<>(Listed.settingNames(runs));
        BY_FOLDED_NAME.values().forEach(other -> known.add(other.name()));
        throw new BadInput("No run has a field " + Names.quote(name) + ". " + Names.suggest(name, known));
    }

    /** Under {@code spec.KEY} where the key alone names a score, as {@code loss} does. */
    public static Field setting(String key) {
        if (key.equals(DATA.name())) {
            return DATA;
        }
        String name = BY_FOLDED_NAME.containsKey(Names.fold(key)) ? SPEC + key : key;
        JsonNode schema = SpecSchema.ofKey(key);
        String type = schema.path("type").asString("");
        List<String> choices = type.equals("boolean")
                ? BOOLEANS
                : schema.path("enum").valueStream().map(JsonNode::asString).toList();
        Kind kind = switch (type) {
            case "integer" -> Kind.WHOLE;
            case "number" -> Kind.NUMBER;
            default ->
                schema.findPath("items").path("type").asString("").equals("integer") ? Kind.WIDTHS : Kind.SETTING;
        };
        return new Field(
                name,
                choices.isEmpty() ? kind : Kind.CHOICE,
                choices,
                run -> ifPresent(run.settings().get(key), Fields::settingValue));
    }

    /** To the second, in the user's time zone, and in an order that sorts as text. */
    public static String localTime(Instant instant) {
        LocalDateTime time =
                LocalDateTime.ofInstant(instant, ZoneId.systemDefault()).truncatedTo(ChronoUnit.SECONDS);
        return time.toLocalDate() + " " + time.toLocalTime() + (time.getSecond() == 0 ? ":00" : "");
    }

    /** A list of one number is that number, as it is in a spec. */
    private static Object settingValue(JsonNode setting) {
        JsonNode value = setting.isArray() && setting.size() == 1 ? setting.get(0) : setting;
        return value.isNumber() ? value.numberValue() : Listed.text(setting);
    }

    /** The split may be left out of a test score's name. */
    private static void addScore(String prefix, SplitMetric score, Function<RunProgress, Scores> moment) {
        Function<Listed, @Nullable Object> reader = listed -> {
            Run run = listed.run();
            RunProgress progress = run.progress();
            Double value = progress == null ? null : score.recordedIn(moment.apply(progress));
            // A broken network's accuracy is a finite number that means nothing.
            boolean broken = run.status() == Run.Status.DIVERGED && !prefix.equals("best_");
            return value != null && broken ? Double.valueOf(Double.NaN) : value;
        };
        add(new Field(prefix + score.key(), Kind.SCORE, List.of(), score.metric(), reader));
        if (score.split() == DataSplit.TEST) {
            add(new Field(prefix + score.metric().key(), Kind.SCORE, List.of(), score.metric(), reader));
        }
    }

    private static void add(String name, Kind kind, Function<Run, @Nullable Object> reader) {
        add(new Field(name, kind, listed -> reader.apply(listed.run())));
    }

    private static void addChoice(String name, List<String> choices, Function<Run, @Nullable Object> reader) {
        add(new Field(name, Kind.CHOICE, choices, listed -> reader.apply(listed.run())));
    }

    private static List<String> words(Enum<?>[] constants) {
        return Stream.of(constants)
                .map(constant -> constant.name().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static void add(Field field) {
        BY_FOLDED_NAME.put(Names.fold(field.name()), field);
    }

    private static <T> @Nullable Object ifPresent(@Nullable T value, Function<T, Object> part) {
        return value == null ? null : part.apply(value);
    }
}
