package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OwnDataIT {
    @TempDir
    Path folder;

    private static String customers(int rows, long seed) {
        Random random = new Random(seed);
        StringBuilder text = new StringBuilder("Customers\r\nid;spend;plan;churn\r\n");
        for (int row = 0; row < rows; row++) {
            boolean basic = random.nextBoolean();
            double spend = 500 + 100 * random.nextGaussian();
            boolean leaves = spend + 40 * random.nextGaussian() < (basic ? 580 : 420);
            String amount = row % 20 == 0 ? "NA" : String.format(Locale.GERMANY, "%.2f", spend);
            text.append(String.join(";", "c" + row, amount, basic ? "basic" : "plus", leaves ? "yes" : "no"))
                    .append("\r\n");
        }
        return text.toString();
    }

    @Test
    void goesFromATableToPredictionsThatScoreAsTheRunDid() {
        Cli cli = new Cli(folder);
        cli.write("customers.csv", customers(300, 1));
        cli.write("new.csv", customers(100, 2));
        assertThat(cli.run("init", "customers.csv").exited(0).err()).contains("The label is 'churn'", "15 in 'spend'");
        assertThat(cli.run("init", "customers.csv").exited(2).err()).contains("exists already");

        JsonNode epochs = cli.run(
                        "run", "customers.yaml", "data.test=new.csv", "implementations=scratch", "epochs=20", "--json")
                .exited(0)
                .json()
                .at("/runs/0/epochs");
        double accuracy = epochs.get(19).get("test_accuracy").asDouble();
        assertThat(accuracy).isGreaterThan(0.8);

        JsonNode rows = cli.run("predict", "latest", "new.csv", "--json")
                .exited(0)
                .json()
                .get("predictions");
        assertThat(rows.get(99).at("/columns/id").asString()).isEqualTo("c99");
        assertThat(rows.valueStream()
                                .filter(row -> row.get("prediction").equals(row.at("/columns/churn")))
                                .count()
                        / 100.0)
                .isEqualTo(accuracy);

        for (String command : List.of("predict latest new.csv", "predict latest new.csv --json", "export")) {
            assertThat(cli.run((command + " --out customers.csv").split(" "))
                            .exited(2)
                            .err())
                    .containsAnyOf("exists and is not", "one of this command's inputs");
            String[] toItsOwnFile = (command + " --out " + command.charAt(0) + ".out").split(" ");
            cli.run(toItsOwnFile).exited(0);
            cli.run(toItsOwnFile).exited(0);
        }
        assertThat(folder.resolve("customers.csv")).hasContent(customers(300, 1));
    }
}
