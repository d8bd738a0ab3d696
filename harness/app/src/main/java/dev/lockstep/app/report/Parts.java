package dev.lockstep.app.report;

import dev.lockstep.app.analysis.RunConfiguration;
import dev.lockstep.app.analysis.Sample;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Tone;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.report.page.Block;
import dev.lockstep.app.report.page.Block.Fact;
import dev.lockstep.app.report.page.Cell;
import dev.lockstep.app.report.page.Table;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.Run;
import dev.lockstep.training.Platform;
import dev.lockstep.training.SplitMetric;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;

/** What pages of every kind show in the same way. */
final class Parts {
    private Parts() {}

    static Cell status(Experiment experiment) {
        Tone tone = switch (experiment.status()) {
            case RUNNING -> Tone.PLAIN;
            case FINISHED, PASSED -> Tone.GOOD;
            case INCONCLUSIVE, INTERRUPTED -> Tone.WARNING;
            case FAILED -> Tone.BAD;
        };
        return Cell.badge(experiment.status().label(), tone);
    }

    static Cell status(Run run) {
        return Cell.badge(run.status().label(), tone(run.status()));
    }

    static Tone tone(Run.Status status) {
        return switch (status) {
            case RUNNING -> Tone.PLAIN;
            case FINISHED -> Tone.GOOD;
            case PRUNED -> Tone.MUTED;
            case DIVERGED, INTERRUPTED -> Tone.WARNING;
            case FAILED -> Tone.BAD;
        };
    }

    /** The line under a title: the given facts, then when the experiment ran and its id. */
    static List<String> about(Experiment experiment, String... facts) {
        return Stream.concat(Stream.of(facts), Stream.of(date(experiment.started()), experiment.id()))
                .toList();
    }

    /** In UTC, since a report travels. */
    static String date(Instant instant) {
        LocalDateTime time = LocalDateTime.ofEpochSecond(instant.getEpochSecond(), 0, ZoneOffset.UTC);
        return time.withSecond(0).toString().replace('T', ' ') + " UTC";
    }

    /** A mean over seeds with its standard deviation. */
    static Cell mean(SplitMetric measure, Sample sample) {
        return Cell.number(Unit.of(measure.metric()).format(sample.mean()), sample.mean())
                .withDetail(Unit.of(measure.metric()).formatSpread(sample.deviation()));
    }

    static Cell seconds(double seconds) {
        return Cell.number(Figures.seconds(seconds), seconds);
    }

    static Cell count(double count) {
        return Cell.number(Figures.count(count), count);
    }

    /** The code and the machine behind some runs. */
    static List<Block> provenance(List<Run> runs) {
        if (runs.isEmpty()) {
            return List.of();
        }
        Table code =
                new Table("code", "Implementations", "Implementation", "Library", "Code path", ">Threads", "Build");
        List<Run> started = runs.stream().filter(run -> run.platform() != null).toList();
        started.stream().map(Parts::codeOf).distinct().forEach(code::row);
        List<Platform> platforms = started.stream()
                .map(run -> Objects.requireNonNull(run.platform()))
                .distinct()
                .toList();
        List<Provenance> sources = runs.stream().map(Run::provenance).distinct().toList();
        List<Block> blocks = new ArrayList<>(started.isEmpty() ? List.of() : List.of(code));
        blocks.add(new Block.Facts(
                "Machine and source",
                List.of(
                        fact("CPU", platforms, one -> one.cpu() + ", " + Figures.count(one.cores(), "core")),
                        fact("System", platforms, Platform::os),
                        fact("Java", platforms, Platform::jvm),
                        fact("Git commit", sources, Parts::commit),
                        fact("Lockstep", sources, Provenance::lockstepVersion))));
        return List.copyOf(blocks);
    }

    private static List<Cell> codeOf(Run run) {
        Platform platform = Objects.requireNonNull(run.platform());
        return List.of(
                Cell.implementation(run.implementation()),
                Cell.prose(platform.library()),
                Cell.prose(platform.codePath()),
                count(platform.threads()),
                Cell.code(RunConfiguration.shortHash(run.provenance().buildHash())));
    }

    private static String commit(Provenance source) {
        return source.gitCommit() == null
                ? "none"
                : RunConfiguration.shortHash(source.gitCommit())
                        + (source.gitDirty() ? " with uncommitted changes" : "");
    }

    private static <T> Fact fact(String name, List<T> items, Function<T, String> value) {
        return new Fact(
                name,
                items.isEmpty()
                        ? Figures.NONE
                        : Figures.list(items.stream().map(value).distinct().toList()));
    }
}
