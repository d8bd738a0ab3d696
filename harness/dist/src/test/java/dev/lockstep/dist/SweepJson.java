package dev.lockstep.dist;

import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What {@code sweep --json} printed. */
record SweepJson(JsonNode json) {
    /** A search that uses all that must be replayed: TPE's generations, halving, two seeds and Adam's state. */
    static final String ADAPTIVE = """
            data: blobs
            optimizer: adam
            schedule: cosine
            batch_size: 8
            epochs: 27
            seed: [1, 2]
            sweep:
              method: tpe
              trials: 22
              prune: halving
              space:
                hidden: {min: 4, max: 64, log: true}
                lr: {min: 1e-4, max: 1, log: true}
                activation: [relu, tanh]
            """;

    static SweepJson of(Cli.Result result) {
        return new SweepJson(result.exited(0).json());
    }

    List<JsonNode> runs() {
        return json.get("runs").valueStream().toList();
    }

    List<String> ids() {
        return runs().stream().map(run -> run.get("id").asString()).toList();
    }

    int trained() {
        return json.get("trained").asInt();
    }

    /** Every run's settings, status and figures, and the ranking, without ids and times. */
    List<String> numbers() {
        JsonNode copy = json.deepCopy();
        copy.get("ranking").forEach(place -> ((ObjectNode) place).remove("runs"));
        for (JsonNode run : copy.get("runs")) {
            ((ObjectNode) run).retain("trial", "seed", "status", "spec", "kept_epoch", "epochs");
            run.get("epochs")
                    .forEach(epoch -> ((ObjectNode) epoch).remove(List.of("train_seconds", "evaluation_seconds")));
        }
        return Stream.concat(copy.get("ranking").valueStream(), copy.get("runs").valueStream())
                .map(JsonNode::toString)
                .toList();
    }
}
