package dev.lockstep.app.gate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.support.BadInput;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BaselineFileTest {
    /** Users commit these, so this text must open in every later version. */
    private static final String FORMAT_1 = """
            {
              "format": 1,
              "recorded": "2027-01-01T00:00:00Z",
              "provenance": {"lockstep": "0.1.0"},
              "spec": {"hidden": [256], "epochs": 5, "patience": null},
              "data_hash": "abc",
              "threads": 1,
              "balanced": false,
              "target_accuracy": 0.75,
              "implementations": [
                {
                  "name": "scratch",
                  "thresholds": {"accuracy_drop": 0.015, "convergence_delay": 0.25, "slowdown": 0.1},
                  "provenance": {"cpu": "Some CPU"},
                  "speed": {
                    "cpu": "Some CPU",
                    "java": 17,
                    "calibration": 1,
                    "slice_rows": 2048,
                    "rows_per_second": 90000.0,
                    "units_per_second": 60000.0,
                    "costs": [0.66,0.67]
                  },
                  "seeds": [
                    {"seed": 1, "accuracy": 0.8, "epochs_to_target": 3, "curve": "0000000a"},
                    {"seed": 2, "accuracy": 0.7, "epochs_to_target": null, "curve": "0000000b"}
                  ]
                }
              ]
            }
            """;

    private static final String FORMAT_2 = FORMAT_1.replace("\"format\": 1", "\"format\": 2")
            .replace("\"calibration\": 1", "\"calibration\": 2")
            .replace("[0.66,0.67]", "[0.66,0.67],\n        \"load_costs\": [0.03,0.04]");

    @TempDir
    Path folder;

    @Test
    void readsTheFirstFormat() throws IOException {
        Baseline baseline = read(FORMAT_1);
        assertThat(baseline.implementations().get(0).seeds().get(1))
                .isEqualTo(new Baseline.Seed(2, 0.7, null, "0000000b"));
        assertThat(baseline.implementations().get(0).speed())
                .isEqualTo(new Baseline.Speed("Some CPU", 17, 1, 2048, 90000, 60000, List.of(0.66, 0.67), List.of()));
    }

    @Test
    void writesWhatItReads() throws IOException {
        BaselineFile.write(read(FORMAT_2), folder.resolve("copy.json"));
        assertThat(folder.resolve("copy.json")).hasContent(FORMAT_2);
    }

    @Test
    void anEarlierBaselineIsReplacedEvenAfterAFormatterOrAMergeConflict() throws IOException {
        Baseline baseline = read(FORMAT_2);
        for (String earlier : List.of(
                FORMAT_1,
                FORMAT_2.replace("\n", "\r\n"),
                FORMAT_2.substring(0, 200),
                FORMAT_2.replace("\"format\": 2", "\"format\": 99"),
                FORMAT_2.replace("  \"recorded\"", "<<<<<<< HEAD\n  \"recorded\""),
                FORMAT_2.replace("\"format\": 2,", "").replace("\"threads\"", "\"format\": 2, \"threads\""))) {
            Path file = Files.writeString(folder.resolve("b.json"), earlier);
            BaselineFile.write(baseline, file);
            assertThat(BaselineFile.read(file)).isEqualTo(baseline);
        }
    }

    @Test
    void anEditorsByteOrderMarkAndLineEndsChangeNothing() throws IOException {
        assertThat(read("\uFEFF" + FORMAT_1.replace("\n", "\r\n"))).isEqualTo(read(FORMAT_1));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
                    "format": 2       | "format": 3                | has format 3, and this Lockstep reads up to 2
                    "format": 2,      | ''                         | it has no format number
                    "threads": 1,     | <<<<<<< HEAD               | b.json:7: the baseline is broken: it is not valid JSON
                    "threads": 1,     | "threads": 1, "threads": 2,| b.json:7:
                    "threads": 1      | "threads": 0               | threads is not from 1
                    "accuracy": 0.7,  | ''                         | implementations[0].seeds[1].accuracy is missing
                    "accuracy": 0.7   | "accuracy": 70             | seed 2 of scratch has an impossible figure
                    "accuracy": 0.7   | "accuracy": null           | accuracy is null
                    "seed": 2         | "seed": 1                  | all different
                    [0.66,0.67]       | [0.66,"NaN"]               | not positive
                    [0.66,0.67]       | [0.66,null]                | an entry of costs is null
                    [0.03,0.04]       | [0.03]                     | as many load_costs as costs
                    [0.03,0.04]       | [0.03,0]                   | not positive
                    "slowdown": 0.1   | "slowdown": -1             | a threshold of scratch
                    """)
    void aBrokenFileIsBadInput(String sound, String broken, String message) {
        assertThatThrownBy(() -> read(FORMAT_2.replace(sound, broken)))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }

    @Test
    void aFileCutOffAnywhereIsBadInput() {
        for (int length = 0; length < FORMAT_1.length() - 1; length += 7) {
            String part = FORMAT_1.substring(0, length);
            assertThatThrownBy(() -> read(part)).isInstanceOf(BadInput.class);
        }
    }

    private Baseline read(String text) throws IOException {
        return BaselineFile.read(Files.writeString(folder.resolve("b.json"), text));
    }
}
