package dev.lockstep.app.analysis;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Finding;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.training.SplitMetric;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import tools.jackson.databind.JsonNode;

/**
 * Runs side by side. The terminal, the page and the JSON all draw from this, so they cannot disagree.
 *
 * @param groups in the order of their first runs
 * @param differingKeys the settings that are not the same in every group
 */
public record Comparison(List<Group> groups, List<String> differingKeys) {

    public static Comparison of(Store store, List<Run> runs) {
        Map<String, History> histories = new HashMap<>();
        store.forEachWithEpochs(runs, (run, epochs) -> histories.put(run.id(), new History(run, epochs)));
        Map<RunConfiguration, Seeds> sorted = new LinkedHashMap<>();
        RunConfiguration.sort(runs)
                .forEach((configuration, members) -> sorted.put(
                        configuration,
                        Seeds.of(members.stream()
                                .map(run -> Objects.requireNonNull(histories.get(run.id())))
                                .toList())));

        List<String> keys = RunConfiguration.differingKeys(sorted.keySet());
        Map<RunConfiguration, String> specNames = new LinkedHashMap<>();
        Map<String, Double> reached = new HashMap<>();
        Map<String, Double> named = new HashMap<>();
        sorted.forEach((configuration, seeds) -> {
            JsonNode spec = seeds.all().get(0).run().spec();
            specNames.put(configuration, spec.path("name").asString(""));
            spec.path("target_accuracy")
                    .doubleValueOpt()
                    .ifPresent(target -> named.merge(configuration.data(), target, Math::min));
            if (seeds.isContender()) {
                reached.merge(
                        configuration.data(),
                        seeds.kept(SplitMetric.TEST_ACCURACY).min(),
                        Math::min);
            }
        });
        // For each data set: the lowest target that a spec names, else the accuracy of the weakest contending model.
        Map<String, Double> targets = new HashMap<>(reached);
        targets.putAll(named);
        Function<RunConfiguration, String> labels = GroupLabels.of(specNames, keys);
        Map<String, DataInfo> infos = new HashMap<>();
        Map<String, StartUp> startUps = new HashMap<>();
        List<Group> groups = new ArrayList<>();
        sorted.forEach((configuration, seeds) -> {
            Run first = seeds.all().get(0).run();
            DataInfo data = infos.computeIfAbsent(first.dataInfoId(), _ -> store.dataInfo(first, DataInfo.class));
            double startUpSeconds = seeds.timed().stream()
                    .map(History::run)
                    .mapToDouble(run -> startUps.computeIfAbsent(
                                    run.experimentId(),
                                    id -> store.attachment(id, StartUp.ATTACHMENT, StartUp.class)
                                            .orElse(StartUp.NONE))
                            .seconds()
                            .getOrDefault(run.implementation(), Double.NaN))
                    .average()
                    .orElse(Double.NaN);
            groups.add(new Group(
                    labels.apply(configuration),
                    configuration,
                    data,
                    seeds,
                    seeds.kept(SplitMetric.TEST_ACCURACY),
                    Speed.of(seeds.timed(), data.shape().trainRows(), startUpSeconds),
                    TimeToTarget.of(seeds.counted(), targets.getOrDefault(configuration.data(), Double.NaN))));
        });
        return new Comparison(groups, keys);
    }

    public List<History> runs() {
        return groups.stream().flatMap(group -> group.seeds().all().stream()).toList();
    }

    /** Runs on different data are shown together, and not ranked. */
    public boolean isOnOneDataSet() {
        return groups.stream()
                        .map(group -> group.configuration().data())
                        .distinct()
                        .count()
                == 1;
    }

    /** NaN where no run has finished, or each data set has its own. */
    public double target() {
        return isOnOneDataSet() ? groups.get(0).timeToTarget().target() : Double.NaN;
    }

    /** The contenders, most accurate first. */
    public List<Group> byAccuracy() {
        return ranked(group -> -group.accuracy().mean());
    }

    /** The contenders that reached the target, soonest first. */
    public List<Group> byTimeToTarget() {
        return ranked(group -> group.timeToTarget().meanSeconds());
    }

    /** The contenders that were timed, fastest first. */
    public List<Group> bySpeed() {
        return ranked(group -> -group.speed().rowsPerSecond());
    }

    /** Absent unless its lead over every other is beyond noise. */
    public Optional<Group> fastest() {
        List<Group> ranked = bySpeed();
        return first(ranked).filter(_ -> SpeedRankings.hasClearlyFastest(ranked));
    }

    /** The first to reach the target; absent unless its lead over every other is beyond noise. */
    public Optional<Group> soonest() {
        List<Group> ranked = byTimeToTarget();
        return first(ranked).filter(_ -> SpeedRankings.hasClearlySoonest(ranked, target()));
    }

    private List<Group> ranked(ToDoubleFunction<Group> cost) {
        record Placed(Group group, double cost) {}
        return !isOnOneDataSet()
                ? List.of()
                : groups.stream()
                        .filter(group -> group.seeds().isContender())
                        .map(group -> new Placed(group, cost.applyAsDouble(group)))
                        .filter(placed -> Double.isFinite(placed.cost()))
                        .sorted(Comparator.comparingDouble(Placed::cost))
                        .map(Placed::group)
                        .toList();
    }

    /** The answers in plain sentences. */
    public List<Finding> findings() {
        return Findings.of(this);
    }

    /** The result in one line, for lists of experiments. */
    public String headline() {
        List<String> parts = new ArrayList<>();
        first(byAccuracy())
                .ifPresent(best -> parts.add(Figures.percent(best.accuracy().mean()) + " test accuracy"));
        first(bySpeed())
                .ifPresent(best -> parts.add(best.label() + (fastest().isPresent() ? " fastest" : "") + " at "
                        + Figures.count(best.speed().rowsPerSecond()) + " rows/s"));
        for (Group group : groups) {
            if (group.seeds().check().failed()) {
                parts.add(group.label() + " failed its check");
            } else if (group.seeds().count(Run.Status.FINISHED)
                    < group.seeds().all().size()) {
                parts.add(group.label() + " " + group.seeds().status());
            }
        }
        return String.join("; ", parts);
    }

    private static Optional<Group> first(List<Group> ranked) {
        return ranked.stream().findFirst();
    }

    /** What {@code --json} prints. */
    public Summary summary() {
        return Summary.of(this);
    }
}
