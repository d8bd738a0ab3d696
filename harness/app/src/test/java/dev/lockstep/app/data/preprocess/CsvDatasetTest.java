package dev.lockstep.app.data.preprocess;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.Fixtures;
import dev.lockstep.app.data.Split;
import dev.lockstep.app.support.Json;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class CsvDatasetTest {
    private Fixtures files;

    @BeforeEach
    void open(@TempDir Path folder) {
        files = new Fixtures(folder);
    }

    public static String rows(String header, int count, IntFunction<String> row) {
        return IntStream.range(0, count).mapToObj(row).collect(Collectors.joining("\n", header + "\n", "\n"));
    }

    @Test
    void scalesAndFillsFromTheTrainingRowsAlone() {
        files.write("test.csv", "Y,C,extra,Constant,X\nb,,u,9,1000\na,violet,v,0.1,NA\n");
        Fixtures.Loaded data = files.table(
                "x,constant,c,y\n1,0.1,red,a\n?,0.1,blue,b\n7,0.1,red,a\n4,0.1,n/a,b\n500,0.1,pink,\n",
                "data.test=test.csv");
        // x is 1, 4, 7, 4 once filled: its mean is 4 and its population variance 4.5.
        float deviation = (float) Math.sqrt(4.5);
        assertThat(data.features())
                .containsExactly(
                        new float[] {
                            -3 / deviation,
                            0,
                            0,
                            1,
                            0,
                            0,
                            1,
                            0,
                            3 / deviation,
                            0,
                            0,
                            1,
                            0,
                            0,
                            0,
                            1,
                            996 / deviation,
                            8.9f,
                            0,
                            1,
                            0,
                            0,
                            0,
                            0
                        },
                        within(1e-4f));
        assertThat(data.labels()).containsExactly(0, 1, 0, 1, 1, 0);
        assertThat(String.join("\n", data.info().notes()))
                .contains(
                        "Left out 1 row with no label",
                        "2 in 'x', 2 in 'c'",
                        "no training row has: 1 in 'c'",
                        "'c' as 2 inputs");
        assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(data.info()), DataInfo.class))
                .isEqualTo(data.info());
    }

    @Test
    void heldOutRowsPlayNoPartInTheStatistics() {
        Fixtures.Loaded data = files.table(rows("x,y", 100, i -> i * i + "," + i % 2), "validation=0.25");
        assertThat(data.info().shape().trainRows()).isEqualTo(60);
        assertThat(IntStream.range(0, 60).mapToDouble(i -> data.features()[i]).sum())
                .isCloseTo(0, within(1e-4));
        assertThat(IntStream.range(0, 60)
                        .mapToDouble(i -> Math.pow(data.features()[i], 2))
                        .sum())
                .isCloseTo(60, within(1e-4));
    }

    @Test
    void splitsInProportionInFileOrderAndAlikeForEverySeed() {
        String text = rows("x,y", 1000, i -> i + "," + (i < 900 ? "common" : i < 999 ? "rare" : "single"));
        Fixtures.Loaded data = files.table(text, "data.scale=none", "validation=0.1");
        int[] labels = data.labels();
        assertThat(Split.classCounts(Split.range(0, 720), labels)).containsExactly(648, 71, 1);
        assertThat(Split.classCounts(Split.range(720, 800), labels)).containsExactly(72, 8);
        assertThat(Split.classCounts(Split.range(800, 1000), labels)).containsExactly(180, 20);
        assertThat(Arrays.copyOf(data.features(), 720)).isSorted();
        assertThat(data.features()).doesNotHaveDuplicates();
        assertThat(data.info().commonestShare()).isEqualTo(0.9);
        assertThat(files.table(text, "data.scale=none", "validation=0.1", "seed=7")
                        .features())
                .isEqualTo(data.features());
        assertThat(Arrays.copyOfRange(files.table(text, "data.scale=none").features(), 800, 1000))
                .isEqualTo(Arrays.copyOfRange(data.features(), 800, 1000));
    }

    @Test
    void keepsTheDigitsOfLargeCloseValues() {
        Fixtures.Loaded data = files.table("t,y\n1700000000001,a\n1700000000003,b\n", "data.test=t.csv");
        assertThat(data.features()).containsExactly(-1, 1, -1, 1);
    }

    @Test
    void ordersClassesByValueOrElseByCodePoint() {
        assertThat(files.table("x,y\n1,10\n2,9\n3,-1\n4,9.0\n5,+10\n").info().classes())
                .containsExactly("-1", "9", "10");
        assertThat(files.table("x,y\n1,😀\n2,\uff5e\n3,apple\n4,Zebra\n5,a\n6,A\n7,a\n")
                        .info()
                        .classes())
                .containsExactly("A", "Zebra", "a", "apple", "\uff5e", "😀");
    }

    @Test
    void takesTheSpecsWordOnColumns() {
        Fixtures.Loaded data = files.table(
                "Kind,id,zone,x\na,k1,10,-999.0\nb,k2,2,3\na,k3,2.0,5\n",
                "data.test=t.csv",
                "data.label=kind",
                "data.ignore=2",
                "data.categorical=ZONE",
                "data.missing=-999",
                "data.scale=none");
        assertThat(data.info().featureNames()).containsExactly("zone=2", "zone=10", "x");
        assertThat(data.features()).startsWith(0, 1, 4, 1, 0, 3, 1, 0, 5);
    }

    @Test
    void aColumnThatStartsEmptyGetsItsKindLater() {
        Fixtures.Loaded data = files.table(
                rows("x,late,later,y", 1200, i -> i % 7 + (i < 1100 ? ",,," : "," + i + ",w" + i % 2 + ",") + i % 2));
        assertThat(data.info().featureNames()).containsExactly("x", "late", "later=w0", "later=w1");
    }

    @Test
    void refusesWhatIsNoClassification() {
        assertThat(files.refusal(() -> files.table(rows("x,price", 200, i -> i % 5 + "," + i % 50 * 0.37))))
                .contains("'price' looks continuous");
        assertThat(files.refusal(() -> files.table(rows("x,price", 200, i -> i % 5 + "," + i % 40 * 1000))))
                .contains("'price' looks continuous");
        assertThat(files.table(rows("x,y", 600, i -> i % 7 + "," + i % 100))
                        .info()
                        .classes())
                .hasSize(100);
        assertThat(files.table(rows("x,y", 60, i -> i % 7 + "," + i % 37))
                        .info()
                        .classes())
                .hasSize(37);
        assertThat(files.table(rows("x,y", 200, i -> i % 5 + "," + i % 40 * 1000), "data.categorical=y")
                        .info()
                        .classes())
                .hasSize(40);
        assertThat(files.refusal(() -> files.table("x,y\n1,a\n2,a\n"))).contains("one class only");
        assertThat(files.refusal(() -> files.table("x,y\n1,0\n2,1\n3,one\n4,0\n")))
                .startsWith("t.csv:4: ")
                .contains("'one'");
    }

    @Test
    void namesAnIdentifierUnlessToldWhatItIs() {
        String text = rows("customer,x,y", 40, i -> "c-" + i + "," + i % 3 + "," + i % 2);
        assertThat(files.refusal(() -> files.table(text)))
                .contains("'customer' looks like an identifier", "data.ignore");
        assertThat(files.table(text, "data.ignore=customer").info().featureNames())
                .containsExactly("x");
        assertThat(files.table(text, "data.categorical=customer").info().featureNames())
                .hasSize(33);
    }

    @Test
    void numbersAmongACommonWordAreNotTakenForCategories() {
        String text = rows("x,y", 1500, i -> (i < 1200 ? "unknown" : i % 9 + ".5") + "," + i % 2);
        assertThat(files.refusal(() -> files.table(text))).startsWith("t.csv:2: column 1 ('x'): 'unknown'");
    }

    @Test
    void namesWhatDoesNotMatchBetweenTheFilesAndTheSpec() {
        String train = "width,height,y\n1,2,cat\n3,4,dog\n";
        files.write("test.csv", "width,height,y\n1,2,cat\n1,2,bird\n");
        assertThat(files.refusal(() -> files.table(train, "data.test=test.csv")))
                .startsWith("test.csv:3: no training row has the class 'bird'");
        files.write("test.csv", "width,depth,y\n1,2,cat\n");
        assertThat(files.refusal(() -> files.table(train, "data.test=test.csv")))
                .contains("test.csv lacks", "'height'");
        assertThat(files.refusal(() -> files.table(train, "data.label=z9", "data.ignore=hieght")))
                .contains("data.label names 'z9'", "Did you mean 'height'?");
    }
}
