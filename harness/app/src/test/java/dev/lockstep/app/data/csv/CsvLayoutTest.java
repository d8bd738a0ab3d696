package dev.lockstep.app.data.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.lockstep.app.data.Fixtures;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** A table as people really save it gives the same rows as the clean file, or a message with the place. */
public class CsvLayoutTest {
    public static final String CLEAN = """
            size,weight,colour,kind
            1.5,1200.25,red,pear
            -2.25,30,green,apple
            0.125,45.5,red,apple
            4,2500,green,pear
            3.5,7,red,pear
            1e-3,8.75,green,apple
            """;

    private static final String BODY = CLEAN.substring(CLEAN.indexOf('\n') + 1);
    private static final String GERMAN = CLEAN.replace(',', ';').replace('.', ',');

    private Fixtures files;

    @BeforeEach
    void open(@TempDir Path folder) {
        files = new Fixtures(folder);
    }

    static Stream<Named<String>> sameTable() {
        String quoted = CLEAN.replaceAll("[^,\n]+", "\"$0\"");
        return Stream.of(
                named("byte-order mark", "\ufeff" + quoted),
                named("CRLF", CLEAN.replace("\n", "\r\n")),
                named("CR", CLEAN.replace('\n', '\r')),
                named("no last newline", CLEAN.strip()),
                named("semicolons", CLEAN.replace(',', ';')),
                named("decimal commas", GERMAN),
                named("decimal commas, no header", GERMAN.substring(GERMAN.indexOf('\n') + 1)),
                named(
                        "decimal commas and thousands",
                        GERMAN.replace("1200", "1.200").replace("2500", "2.500")),
                named("quoted decimal commas", quoted.replace('.', ',')),
                named("thousands", CLEAN.replace("1200.25", "\"1,200.25\"").replace("2500", "\"2,500\"")),
                named("typeset minus", CLEAN.replace("-2.25", "\u22122.250")),
                named("tabs", CLEAN.replace(',', '\t')),
                named("bars", CLEAN.replace(',', '|')),
                named("spaces", CLEAN.replace(",", " , ")),
                named("spaces around quotes", quoted.replace(",", ", ")),
                named("header in capitals", "SIZE,Weight,Colour,KIND\n" + BODY),
                named("values in capitals", CLEAN.replaceFirst("red,pear", "RED,Pear")),
                named("blank rows", "\n" + CLEAN.replace("apple\n", "apple\n\n,,,\n  \n")),
                named("title", "Fruit survey\n\n" + CLEAN),
                named("title with a comma", "Fruit survey, 2024\n" + CLEAN),
                named("padded titles", "Fruit survey,,,\nExported:,today,,\n,,,\n" + CLEAN),
                named("separator hint", "sep=;\n" + GERMAN),
                named("comment", "# made by a script, v2\n" + CLEAN),
                named("no header", BODY),
                named("title and no header", "Fruit survey\n" + BODY),
                named("trailing separators", CLEAN.replace("\n", ",,\n")),
                named("trailing separators, no header", BODY.replace("\n", ",,\n")),
                named("leading blank columns", CLEAN.replaceAll("(?m)^", ",,")),
                named("index", indexed("")),
                named("index read back by pandas", indexed("Unnamed: 0")),
                named("columns numbered by pandas", "0,1,2,3\n" + BODY));
    }

    private static String indexed(String name) {
        AtomicInteger row = new AtomicInteger(-2);
        return Pattern.compile("(?m)^")
                .matcher(CLEAN)
                .replaceAll(start -> (row.incrementAndGet() < 0 ? name : row.toString()) + ",");
    }

    @ParameterizedTest
    @MethodSource("sameTable")
    void givesTheSameRowsAsTheCleanFile(String text) {
        String clean = files.table(CLEAN).info().hash();
        assertThat(files.table(text).info().hash()).isEqualTo(clean);
    }

    @ParameterizedTest
    @MethodSource("sameTable")
    void matchesTheTrainingFileAsATestFile(String text) {
        files.write("test.csv", text.startsWith("0,1,2,3") ? BODY : text);
        Fixtures.Loaded data = files.table(CLEAN, "data.test=test.csv");
        assertThat(data.info().shape().testRows()).isEqualTo(6);
        for (int row = 0; row < 6; row++) {
            assertThat(data.row(6 + row)).isEqualTo(data.row(row));
            assertThat(data.labels()[6 + row]).isEqualTo(data.labels()[row]);
        }
    }

    @Test
    void readsTheCleanFileRightly() {
        Fixtures.Loaded data = files.table(CLEAN, "data.test=t.csv", "data.scale=none");
        assertThat(data.features())
                .startsWith(1.5f, 1200.25f, 0, 1, -2.25f, 30, 1, 0)
                .endsWith(0.001f, 8.75f, 1, 0);
        assertThat(data.labels()).startsWith(1, 0, 0, 1, 1, 0);
        assertThat(data.info().featureNames()).containsExactly("size", "weight", "colour=green", "colour=red");
    }

    @Test
    void readsUtf16AndRefusesWhatItCannotDecode() {
        String clean = files.table(CLEAN).info().hash();
        files.write("u.csv", CLEAN.replace(',', '\t').getBytes(StandardCharsets.UTF_16));
        assertThat(files.load("data=u.csv").info().hash()).isEqualTo(clean);
        files.write("u.csv", CLEAN.replace("green", "grün").getBytes(StandardCharsets.ISO_8859_1));
        assertThat(files.refusal(() -> files.load("data=u.csv")))
                .startsWith("u.csv:3: ")
                .contains("UTF-8");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    45.5,red,apple | 45.5,apple         | t.csv:4: column 4: this row has 3 cells
                    45.5,red,apple | 45,5,red,apple     | t.csv:4: column 5: this row has 5 cells
                    45.5           | heavy              | t.csv:4: column 2 ('weight'): 'heavy' is not a number
                    1200.25        | heavy              | t.csv:2: column 2 ('weight'): 'heavy' is not a number
                    45.5           | $45.50             | t.csv:4: column 2 ('weight'): '$45.50' is not a plain number
                    45.5           | 45f                | t.csv:4: column 2 ('weight'): '45f' is not a number
                    45.5           | inf                | t.csv:4: column 2 ('weight'): 'inf' is not a number
                    45.5           | 1e39               | t.csv:4: column 2 ('weight'): 1.0E39 is too large
                    45.5           | "45,5"             | t.csv:4: column 2 ('weight'): '45,5' does not use the decimal point
                    45.5           | "45,500"           | t.csv:4: column 2 ('weight'): '45,500' could have decimals or thousands
                    45.5,red,apple | 45.5,red,"apple    | t.csv:4: a quote is opened and never closed
                    size,weight    | size,size          | t.csv:1: two columns are named 'size'
                    size,weight,   | size,              | t.csv:2: column 4: this row has 4 cells
                    """)
    void namesThePlaceOfAFault(String clean, String faulty, String message) {
        assertThat(files.refusal(() -> files.table(CLEAN.replace(clean, faulty))))
                .startsWith(message);
    }

    @Test
    void aStrayWordInTheFirstRowDoesNotMakeItAHeader() {
        assertThat(files.refusal(() -> files.table(BODY.replace("1.5,", "big,"))))
                .startsWith("t.csv:1: column 1");
    }

    @Test
    void aStrayWordFarBelowTheFirstRowsIsFound() {
        assertThat(files.refusal(() -> files.table(CLEAN + BODY.repeat(500) + "1,oops,red,pear\n")))
                .startsWith("t.csv:3008: column 2 ('weight'): 'oops'");
    }

    @Test
    void aFirstRowWithGapsIsNoTitle() {
        String sparse = "a,b,c,d,kind\n1,,,,x\n1,2,3,4,y\n2,3,4,5,x\n3,4,5,6,y\n";
        assertThat(files.table(sparse).labels()).hasSize(4);
        assertThat(files.table(sparse.substring(sparse.indexOf('\n') + 1)).labels())
                .hasSize(4);
    }

    @Test
    void ambiguousMarksNeedTheSpecsWord() {
        String text = "a;kind\n1.200;x\n2.500;y\n3.100;x\n";
        assertThat(files.refusal(() -> files.table(text))).contains("data.decimal");
        assertThat(files.table(text, "data.decimal=comma", "data.scale=none", "data.test=t.csv")
                        .features())
                .startsWith(1200f);
        assertThat(files.table(text, "data.decimal=point", "data.scale=none", "data.test=t.csv")
                        .features())
                .startsWith(1.2f);
    }

    @Test
    void tellsAHeaderAboveWordsAndAboveYears() {
        String words = "a,x,yes\nb,x,no\na,y,no\nb,y,yes\na,x,no\n";
        assertThat(files.table(words).labels()).hasSize(5);
        assertThat(files.table("p,q,answer\n" + words).labels()).hasSize(5);
        assertThat(files.table("2021,2022,kind\n1,2,0\n3,1,1\n2,2,0\n").labels())
                .hasSize(3);
        assertThat(files.table("2021,2022,kind\n1,2,a\n3,1,b\n2,2,a\n5,5,b\n").labels())
                .hasSize(4);
        assertThat(files.table("7,3,1\n1,2,0\n3,1,1\n2,2,0\n", "data.header=true")
                        .labels())
                .hasSize(3);
    }

    @Test
    void namesOtherFormats() {
        assertThat(files.refusal(() -> files.load("data.train=/dev/null"))).contains("pipe or a device");
        assertThat(files.refusal(() -> files.table("PK\u0003\u0004xl"))).contains("Excel");
        assertThat(files.refusal(() -> files.table("<!DOCTYPE html><p>a,b"))).contains("HTML");
        assertThat(files.refusal(() -> files.table("1 2 a\n3 4 b\n"))).contains("fewer than two columns");
        assertThat(files.refusal(() -> files.table(",".repeat(300_000)))).contains("t.csv:1: ", "limit");
    }
}
