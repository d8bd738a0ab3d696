package dev.lockstep.app.run;

import dev.lockstep.app.data.PreparedData;
import dev.lockstep.app.data.cache.Datasets;
import dev.lockstep.app.launch.Catalog;
import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.model.Recipes;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecFile;
import dev.lockstep.app.support.Json;
import dev.lockstep.reference.Depth;
import dev.lockstep.training.CheckJob;
import dev.lockstep.training.Recipe;
import dev.lockstep.training.TrainJob;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;

/**
 * A spec with all that it names found and checked, so that nothing is left to be bad input.
 *
 * @param project the folder whose git commit is kept with the runs
 */
public record Plan(Spec spec, PreparedData data, Recipe recipe, List<Installed> implementations, Path project) {

    public static Plan load(SpecSource source, Purpose purpose, Watcher watcher) {
        Spec spec = SpecFile.load(source.file(), source.overrides(), purpose);
        Set<Path> plugins = new LinkedHashSet<>(spec.plugins());
        plugins.addAll(source.plugins());
        Catalog catalog = new Catalog(List.copyOf(plugins));
        if (!plugins.isEmpty()) {
            // Read again, so that the stored spec names all that ran.
            List<String> overrides = new ArrayList<>(source.overrides());
            overrides.add(
                    override("plugins", plugins.stream().map(Path::toString).toList()));
            overrides.add(override("implementations", names(spec, source, catalog)));
            spec = SpecFile.load(source.file(), overrides, purpose);
        }
        return of(
                spec,
                catalog,
                Objects.requireNonNull(source.file().toAbsolutePath().getParent()),
                watcher);
    }

    public static Plan of(Spec spec, Catalog catalog, Path project, Watcher watcher) {
        List<Installed> implementations = catalog.select(spec.implementations(), spec.placeOf("implementations"));
        implementations.forEach(Installed::requireStartable);
        PreparedData data = Datasets.prepare(spec, watcher);
        return new Plan(spec, data, Recipes.of(spec, data.info()), implementations, project);
    }

    /** Another spec on the same data and implementations, such as a sweep's trial. */
    public Plan with(Spec variant) {
        return new Plan(variant, data, Recipes.of(variant, data.info()), implementations, project);
    }

    /** A whole run; an illustrated one also collects the mistakes and frames that a report draws. */
    public TrainJob job(long seed, int threads, boolean illustrated) {
        return TrainJob.whole(data.file().toString(), recipe, seed, threads, illustrated);
    }

    /** A check on the first seed. */
    public CheckJob checkJob(int threads, Depth depth) {
        return new CheckJob(data.file().toString(), recipe, spec.seeds().get(0), threads, depth);
    }

    /** A plug-in given beside the spec always runs; one in the spec runs unless the spec chooses for itself. */
    private static List<String> names(Spec spec, SpecSource source, Catalog catalog) {
        List<String> names = new ArrayList<>(spec.implementations());
        if (!spec.isSet("implementations")) {
            spec.plugins().forEach(plugin -> names.addAll(catalog.namesFrom(plugin)));
        }
        source.plugins().forEach(plugin -> names.addAll(catalog.namesFrom(plugin)));
        return catalog.select(names, spec.placeOf("implementations")).stream()
                .map(Installed::name)
                .toList();
    }

    private static String override(String key, List<String> values) {
        return key + "=" + Json.MAPPER.writeValueAsString(values);
    }
}
