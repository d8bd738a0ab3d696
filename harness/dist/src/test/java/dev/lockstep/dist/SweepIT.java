package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class SweepIT {
    @TempDir
    Path folder;

    private Cli cli;

    @BeforeEach
    void writeSpecs() {
        cli = new Cli(folder);
        cli.write("adaptive.yaml", SweepJson.ADAPTIVE);
        cli.write("grid.yaml", """
                data: spirals
                epochs: 9
                batch_size: 16
                sweep:
                  space:
                    hidden: [8, 16]
                    lr: [0.1, 0.5, 1e30]
                """);
    }

    private SweepJson sweep(String... arguments) {
        return SweepJson.of(cli.run(Stream.concat(Stream.of("sweep", "--json"), Stream.of(arguments))
                .toArray(String[]::new)));
    }

    private static double validationLoss(JsonNode epoch) {
        return epoch.get("validation_loss").asDouble();
    }

    @Test
    void ranksOnValidationWidensWithoutRetrainingAndWritesAWinnerThatRunTakes() {
        SweepJson first = sweep("grid.yaml");
        assertThat(first.json().findValuesAsString("state"))
                .containsExactly("finished", "finished", "finished", "finished", "diverged", "diverged");

        SweepJson wider = sweep("grid.yaml", "sweep.space.hidden=[4, 8, 16]");
        assertThat(wider.trained()).isEqualTo(3);
        assertThat(wider.ids()).hasSize(9).containsAll(first.ids());

        Comparator<JsonNode> byLoss = Comparator.comparingDouble(SweepIT::validationLoss);
        JsonNode best = wider.runs().stream()
                .filter(run -> run.get("status").asString().equals("finished"))
                .min(Comparator.comparing(
                        run -> run.get("epochs").valueStream().min(byLoss).orElseThrow(), byLoss))
                .orElseThrow();
        assertThat(wider.json().get("best_run")).isEqualTo(best.get("id"));
        assertThat(best.get("kept_epoch"))
                .isEqualTo(best.get("epochs")
                        .valueStream()
                        .min(byLoss)
                        .orElseThrow()
                        .get("epoch"));

        JsonNode again = cli.run("run", wider.json().get("best_spec").asString(), "--threads", "1", "--json")
                .exited(0)
                .json();
        assertThat(again.at("/runs/0/epochs").findValues("validation_loss"))
                .isEqualTo(best.get("epochs").findValues("validation_loss"));
    }

    @Test
    void aDryRunListsTheTrialsAndMakesNoStore() {
        assertThat(cli.run("sweep", "grid.yaml", "--dry-run").exited(0).out())
                .containsPattern("6 +16 +1e30 +scratch")
                .contains("6 runs to train");
        assertThat(folder.resolve(".lockstep")).doesNotExist();
    }

    @Test
    void anOverrideHoldsAKeyThatTheSpecVaries() {
        JsonNode listing = cli.run("sweep", "grid.yaml", "hidden=32,4", "--dry-run", "--json")
                .exited(0)
                .json();
        assertThat(listing.findValues("hidden"))
                .extracting(JsonNode::toString)
                .containsExactly("[32,4]", "[32,4]", "[32,4]");
    }

    @Test
    void aSearchCutShortByItsBudgetGoesOnToTheSameNumbersWithOtherJobs() {
        SweepJson unbroken = sweep("adaptive.yaml", "--jobs", "3", "--store", "unbroken");
        assertThat(unbroken.json().findValuesAsString("status")).contains("pruned", "finished");

        SweepJson spent = sweep("adaptive.yaml", "--budget", "0.001s");
        assertThat(spent.json().get("ending").asString()).isEqualTo("out_of_time");
        SweepJson shorter = sweep("adaptive.yaml", "sweep.trials=14", "--jobs", "1");
        SweepJson whole = sweep("adaptive.yaml", "--jobs", "1");
        assertThat(whole.numbers()).isEqualTo(unbroken.numbers());
        assertThat(whole.trained()).isEqualTo(16);
        assertThat(whole.ids()).containsAll(shorter.ids());
    }

    @Test
    @Tag("full")
    void prunedTrialsGoOnFromTheirCheckpointsToTheBitsOfWholeOnes() {
        String[] adam = {"optimizer=adam", "sweep.space.lr=0.001,0.01,0.1"};
        SweepJson halved = sweep("grid.yaml", adam[0], adam[1], "sweep.prune=halving");
        SweepJson continued = sweep("grid.yaml", adam[0], adam[1]);
        assertThat(continued.trained()).isEqualTo(4);
        assertThat(continued.numbers())
                .isEqualTo(
                        sweep("grid.yaml", adam[0], adam[1], "--store", "whole").numbers());
        assertThat(continued.json().findValues("train_seconds"))
                .containsAll(halved.json().findValues("train_seconds"));
    }

    @Test
    @Tag("full")
    void aSweepKilledAtRandomPointsEndsLikeAnUnbrokenOne() throws InterruptedException {
        String[] line = {"sweep", "adaptive.yaml", "epochs=270", "--json"};
        long start = System.nanoTime();
        SweepJson unbroken = sweep("adaptive.yaml", "epochs=270", "--store", "unbroken");
        int millis = (int) ((System.nanoTime() - start) / 1_000_000);

        Random random = new Random(Long.getLong("kill.seed", 1));
        List<JsonNode> finished = List.of();
        for (int kill = 0; kill < Integer.getInteger("kills", 6); kill++) {
            Cli.Running running = cli.start(line);
            Thread.sleep(millis / 5 + random.nextInt(millis / 3));
            if (kill % 3 == 2) {
                running.process().destroy();
            } else {
                running.process().destroyForcibly();
            }
            running.finish();
            Cli.Result listed = cli.run("runs", "status=finished", "--json");
            List<JsonNode> now = listed.status() == 0 ? new SweepJson(listed.json()).runs() : List.of();
            assertThat(now.containsAll(finished))
                    .as("finished runs stay as they were")
                    .isTrue();
            finished = now;
        }
        SweepJson resumed = SweepJson.of(cli.run(line));
        assertThat(resumed.numbers()).isEqualTo(unbroken.numbers());
        assertThat(resumed.runs().containsAll(finished)).isTrue();
        assertThat(cli.run("runs", "--json").json().get("runs")).hasSameSizeAs(unbroken.runs());
    }

    @Test
    @Tag("full")
    void failedTrialsRankLastAndFailTheCommandButNotTheOthers() {
        Cli.Result result = cli.run(
                        "sweep",
                        "grid.yaml",
                        "sweep.space={momentum: [0, 0.9], hidden: [8]}",
                        "plugins=" + Cli.experiment("PlainLoops.java"),
                        "implementations=plain-loops")
                .exited(1);
        assertThat(result.err()).contains("failed on plain-loops", "only cross-entropy with plain SGD");
        assertThat(result.out()).contains("1 finished, 1 failed", "The winner is momentum=0 hidden=8");
    }

    @Test
    @Tag("full")
    void halvingFindsTheFullGridsBestInAThirdOfTheEpochs() {
        String spec = Cli.experiment("sweep-hidden-lr.yaml");
        SweepJson halved = sweep(spec, "seed=0,1,2", "sweep.prune=halving");
        SweepJson full = sweep(spec, "seed=0,1,2");
        assertThat(3 * halved.json().findValues("epoch").size())
                .isLessThanOrEqualTo(full.json().findValues("epoch").size());
        assertThat(full.json()
                        .get("ranking")
                        .valueStream()
                        .filter(place -> place.equals(full.json().at("/ranking/0"))
                                || place.get("within_noise").asBoolean()))
                .extracting(place -> place.get("values"))
                .contains(halved.json().at("/ranking/0/values"));
    }
}
