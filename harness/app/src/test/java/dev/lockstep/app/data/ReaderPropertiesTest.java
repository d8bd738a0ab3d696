package dev.lockstep.app.data;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.data.csv.CsvLayoutTest;
import dev.lockstep.app.data.csv.NumberStyle;
import dev.lockstep.app.data.idx.IdxFile;
import dev.lockstep.app.data.preprocess.CsvDataset;
import dev.lockstep.app.data.starter.StarterSpec;
import dev.lockstep.app.model.Safetensors;
import dev.lockstep.app.model.SafetensorsTest;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.app.support.Json;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.Consumer;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Whatever is done to a good file, a reader gives something usable or a refusal that says where or what. */
@PropertyDefaults(tries = 400, shrinking = ShrinkingMode.OFF)
class ReaderPropertiesTest {
    private static final String SPEC = """
            {"name": "n", "data": {"train": "t.csv", "ignore": ["id"]}, "hidden": [8, 4], "lr": 1e-3, "seed": [1, 2],
             "sweep": {"method": "tpe", "space": {"lr": {"min": 0.1, "max": 1, "log": true}, "hidden": [[1], 2]}},
             "gate": {"slowdown": 0.2, "implementations": {"dl4j": {"slowdown": 0.5}}}}
            """;
    private static final String YAML = """
            name: "n"
            data: t.csv
            batch_size: &n 8
            hidden:
              - *n
            <<: {optimizer: adam, validation: 10%}
            sweep:
              space:
                patience: [none, 2]
            """;
    private static final List<String> INSERTS = List.of(
            ",",
            ";",
            "\t",
            "\n",
            "\r",
            "\"",
            "'",
            " ",
            ":",
            "[",
            "]",
            "{",
            "}",
            "*n",
            "&n ",
            "!!",
            "? ",
            "- ",
            "|",
            "#",
            "\\",
            "\\U",
            "%",
            "---\n",
            "null",
            "NA",
            "-",
            ".",
            "1e999",
            "99999999999999999999",
            "\0",
            "\u00ff\u00fe");

    private Fixtures files;

    @BeforeProperty
    void open() throws IOException {
        files = new Fixtures(Files.createTempDirectory("lockstep-readers"));
        files.write("t.csv", CsvLayoutTest.CLEAN);
    }

    @AfterProperty
    void close() throws IOException {
        Folders.deleteTree(files.folder());
    }

    private void readDamaged(String name, byte[] good, Random random, Consumer<Path> reader) {
        StringBuilder text = new StringBuilder(new String(good, StandardCharsets.ISO_8859_1));
        for (int edits = 1 + random.nextInt(4); edits > 0 && !text.isEmpty(); edits--) {
            int at = random.nextInt(text.length());
            int end = Math.min(text.length(), at + random.nextInt(12));
            switch (random.nextInt(8)) {
                case 0 -> text.setLength(at);
                case 1 -> text.delete(at, end);
                case 2 -> text.insert(at, text.substring(at, end));
                case 3, 4 -> text.setCharAt(at, (char) random.nextInt(256));
                default -> text.insert(at, INSERTS.get(random.nextInt(INSERTS.size())));
            }
        }
        Path file = files.write(name, text.toString().getBytes(StandardCharsets.ISO_8859_1));
        try {
            reader.accept(file);
        } catch (BadInput refusal) {
            assertThat(refusal.getMessage())
                    .as("for %s", text)
                    .contains(file.toString())
                    .doesNotContain("Exception", "java.");
        } catch (RuntimeException crash) {
            throw new AssertionError("Crashed on " + text, crash);
        }
    }

    @Property(seed = "1", tries = 1200)
    void specs(@ForAll Random random) {
        int kind = random.nextInt(3);
        byte[] good = (kind == 0 ? YAML : SPEC).getBytes(StandardCharsets.UTF_8);
        readDamaged(kind == 2 ? "s.json" : "s.yaml", good, random, file -> {
            Spec spec = SpecFile.load(file, List.of(), Purpose.RUN);
            assertThat(Spec.fromJson(Json.MAPPER.valueToTree(spec))).isEqualTo(spec);
        });
    }

    @Property(seed = "2")
    void tables(@ForAll Random random) {
        readDamaged("d.csv", CsvLayoutTest.CLEAN.getBytes(StandardCharsets.UTF_8), random, file -> {
            Path good = files.folder().resolve("t.csv");
            boolean asTest = random.nextInt(3) == 0;
            Examples examples = CsvDataset.examples(
                    new DataSpec.Csv(
                            asTest ? good : file,
                            file,
                            null,
                            List.of(),
                            List.of(),
                            DataSpec.Csv.DEFAULT_MISSING,
                            DataSpec.Scale.STANDARD,
                            null,
                            null),
                    0);
            int[] rows = examples.split().order();
            float[] inputs = new float[rows.length * examples.rows().width()];
            for (int i = 0; i < rows.length; i++) {
                examples.rows().encode(rows[i], inputs, i * examples.rows().width());
            }
            assertThat(inputs).doesNotContain(Float.NaN, Float.POSITIVE_INFINITY, Float.NEGATIVE_INFINITY);
            assertThat(StarterSpec.forData(file, null, files.folder())).contains("label: ");
        });
    }

    @Property(seed = "3")
    void idx(@ForAll Random random) {
        byte[] good = Fixtures.idxSet().get(0);
        readDamaged("images", random.nextBoolean() ? good : Fixtures.gzip(good), random, file -> {
            IdxFile read = IdxFile.read(file);
            assertThat(read.values()).hasSize(read.rows() * read.width());
        });
    }

    @Property(seed = "4")
    void weights(@ForAll Random random) {
        readDamaged(
                "w",
                SafetensorsTest.sample(),
                random,
                file -> assertThat(Safetensors.read(file, SafetensorsTest.NETWORK))
                        .hasSize(7)
                        .doesNotContain(Float.NaN));
    }

    @Property(seed = "5", tries = 2000)
    void numbersRoundAsTheJdksDo(@ForAll Random random) {
        double value = random.nextGaussian() * Math.pow(10, random.nextInt(60) - 30);
        String text = String.format(Locale.ROOT, "%." + random.nextInt(25) + (random.nextBoolean() ? "f" : "e"), value);
        assertThat((float) new NumberStyle('.', false).parse(text)).as(text).isEqualTo((float)
                Double.parseDouble(text));
    }
}
