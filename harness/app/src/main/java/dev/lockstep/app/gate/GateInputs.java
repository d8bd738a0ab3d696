package dev.lockstep.app.gate;

import dev.lockstep.app.data.PreparedData;
import dev.lockstep.app.data.cache.Datasets;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.launch.Catalog;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.model.Recipes;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** All that a gate works on, found and checked before anything trains. */
public record GateInputs(Plan plan, @Nullable Baseline baseline, List<Installed> oldBuilds) {

    /** The options' thread count, else the baseline's. */
    public int threads(GateOptions options) {
        return Objects.requireNonNullElse(options.threads(), baseline == null ? 1 : baseline.threads());
    }

    public static GateInputs load(SpecSource source, GateOptions options, Watcher watcher) {
        Path file = options.baseline();
        Baseline baseline = file == null ? null : BaselineFile.read(file);
        Plan plan = baseline == null
                ? Plan.load(source, Purpose.RUN, watcher)
                : planWithoutTheMissing(source, baseline, watcher);
        if (baseline != null && !hasSameData(plan, baseline)) {
            throw new BadInput(file + ": this baseline was recorded on other data than the spec's ("
                    + plan.data().info().name() + "), so nothing can be compared. Restore the data, or record the"
                    + " baseline again.");
        }
        Path oldBuild = options.oldBuild();
        List<Installed> oldBuilds = oldBuild == null
                ? List.of()
                : Catalog.providedBy(oldBuild.toAbsolutePath().normalize());
        if (oldBuild != null
                && oldBuilds.stream()
                        .allMatch(
                                old -> named(plan.implementations(), old.name()).isEmpty())) {
            throw new BadInput(oldBuild + " provides "
                    + Figures.list(oldBuilds.stream().map(Installed::name).toList())
                    + ", which the spec does not run. Add the new build with --plugin.");
        }
        return new GateInputs(plan, baseline, oldBuilds);
    }

    static Optional<Installed> named(List<Installed> among, String name) {
        return among.stream().filter(one -> one.name().equalsIgnoreCase(name)).findFirst();
    }

    /** An implementation that the baseline knows and that has gone is a regression, not a mistake in the spec. */
    private static Plan planWithoutTheMissing(SpecSource source, Baseline baseline, Watcher watcher) {
        try {
            return Plan.load(source, Purpose.RUN, watcher);
        } catch (BadInput problem) {
            Spec spec = SpecFile.load(source.file(), source.overrides(), Purpose.RUN);
            Catalog catalog = new Catalog(Stream.concat(spec.plugins().stream(), source.plugins().stream())
                    .toList());
            List<String> names = new ArrayList<>(spec.implementations());
            if (!names.removeIf(
                    name -> !catalog.has(name) && baseline.entry(name).isPresent())) {
                throw problem;
            }
            source.plugins().forEach(plugin -> names.addAll(catalog.namesFrom(plugin)));
            List<Installed> present = catalog.select(names, spec.placeOf("implementations"));
            PreparedData data = Datasets.prepare(spec, watcher);
            Path project = Objects.requireNonNull(source.file().toAbsolutePath().getParent());
            return new Plan(spec, data, Recipes.of(spec, data.info()), present, project);
        }
    }

    /** The hash covers the validation split, which is a setting like any other and leaves the test rows alone. */
    private static boolean hasSameData(Plan plan, Baseline baseline) {
        double validation = baseline.spec().path("validation").asDouble(0);
        PreparedData data = validation == plan.spec().validation()
                ? plan.data()
                : Datasets.prepare(Spec.fromJson(withValidation(plan.spec(), validation)), Watcher.SILENT);
        return data.info().hash().equals(baseline.dataHash());
    }

    private static JsonNode withValidation(Spec spec, double validation) {
        return Json.MAPPER.valueToTree(
                Map.of("data", Objects.requireNonNull(spec.toMap().get("data")), "validation", validation));
    }
}
