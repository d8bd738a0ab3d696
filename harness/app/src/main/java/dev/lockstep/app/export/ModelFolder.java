package dev.lockstep.app.export;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.model.Model;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.model.Recipes;
import dev.lockstep.app.model.Safetensors;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.Outputs;
import dev.lockstep.app.support.OwnFile;
import java.nio.file.Path;
import java.util.List;

/** What another program needs to use a run's model: its weights, and a description of their inputs and outputs. */
public final class ModelFolder {
    private static final int FORMAT = 1;
    private static final OwnFile DESCRIPTION = OwnFile.startingWith(
            "an exported model",
            "\\{\\s*\"format\" ?: \\d+,\\s*\"run\" ?: \"(\\p{XDigit}{12})\",\\s*\"epoch\" ?: \\d+,"
                    + "\\s*\"weights\" ?: \"\\1\\.safetensors\",");

    /**
     * The content of {@code model.json}.
     *
     * @param weights the file beside it, named after the run so that the two cannot come from different exports
     */
    public record Description(
            int format,
            String run,
            int epoch,
            String weights,
            List<Integer> widths,
            Activation activation,
            Loss loss,
            List<String> classes,
            Preprocessing preprocessing) {}

    private ModelFolder() {}

    /** Returns the description's file. */
    public static Path write(Store store, Run run, Path folder, Outputs outputs) {
        Path file = folder.resolve("model.json");
        String weights = run.id() + ".safetensors";
        outputs.folder(folder).file(file, DESCRIPTION).file(folder.resolve(weights), Safetensors.KIND);
        float[] parameters = store.usableWeights(run);
        DataInfo data = store.dataInfo(run, DataInfo.class);
        Model model = Recipes.model(run.spec(Spec.class), data);
        Network network = model.asNetwork().orElseThrow();
        Description description = new Description(
                FORMAT,
                run.id(),
                run.keptEpoch(),
                weights,
                network.widths(),
                network.activation(),
                network.loss(),
                data.classes(),
                data.preprocessing());
        Safetensors.write(folder.resolve(weights), model, parameters);
        AtomicFile.writeString(
                file, Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(description) + "\n");
        return file;
    }
}
