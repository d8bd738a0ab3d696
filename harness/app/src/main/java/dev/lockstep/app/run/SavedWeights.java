package dev.lockstep.app.run;

import dev.lockstep.api.model.Model;
import dev.lockstep.app.model.Safetensors;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes stored runs' weights as safetensors files. */
public final class SavedWeights {
    private SavedWeights() {}

    /** The files by run id. The id is in each name, so no earlier run's file is replaced. */
    public static Map<String, Path> write(Store store, List<Run> runs, Model model, Path folder) {
        Map<String, Path> files = new LinkedHashMap<>();
        for (Run run : runs) {
            store.weights(run).ifPresent(parameters -> {
                String implementation = run.implementation().replaceAll("[^A-Za-z0-9_-]", "_");
                Path file = folder.resolve(implementation + "-seed" + run.seed() + "-" + run.id() + ".safetensors");
                Safetensors.write(file, model, parameters);
                files.put(run.id(), file.toAbsolutePath());
            });
        }
        return files;
    }
}
