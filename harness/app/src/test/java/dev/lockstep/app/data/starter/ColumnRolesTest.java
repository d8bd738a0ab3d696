package dev.lockstep.app.data.starter;

import static dev.lockstep.app.data.preprocess.CsvDatasetTest.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.data.Fixtures;
import dev.lockstep.app.data.preprocess.CsvDataset;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.spec.SpecFile;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnRolesTest {
    private Fixtures files;

    @BeforeEach
    void open(@TempDir Path folder) {
        files = new Fixtures(folder);
    }

    @Test
    void spellsOutItsGuessesInASpecThatLoads() {
        Path table = files.write(
                "my data.csv",
                rows(
                        "PassengerId,Survived,Name,Ticket,\"Port: of, call\",Children,Paid,Fare",
                        90,
                        i -> String.join(
                                ",",
                                "" + (7 * i + 3),
                                "" + i % 2,
                                "\"Doe, J" + i + "\"",
                                i % 3 == 0 ? "PC " + i : "3100" + i,
                                "p" + i % 3,
                                i % 4 == 3 ? "3+" : "" + i % 4,
                                i * i + "",
                                i * 1.37 + "")));
        Path file = files.write(
                "specs/s.yaml", StarterSpec.forData(table, null, files.folder().resolve("specs")));
        DataSpec.Csv data =
                (DataSpec.Csv) SpecFile.load(file, List.of(), Purpose.SWEEP).data();
        assertThat(data.label()).isEqualTo("Survived");
        assertThat(data.ignore()).containsExactly("PassengerId", "Name", "Ticket");
        assertThat(data.categorical()).containsExactly("Port: of, call", "Children");
        assertThat(CsvDataset.examples(data, 0).rows().width()).isEqualTo(9);
    }

    @Test
    void leavesOutDatesAndSerialNumbers() {
        Path table = files.write(
                "t.csv",
                rows(
                        "Contract;Age;Left;Date",
                        600,
                        i -> String.join(
                                ";",
                                "" + (104_000 + 7 * i),
                                "" + (20 + i % 47),
                                i % 3 == 0 ? "ja" : "nein",
                                (1 + i % 28) + "." + (1 + i % 9) + ".2026")));
        ColumnRoles guess = ColumnRoles.of(table, null);
        assertThat(guess.label()).isEqualTo("Left");
        assertThat(guess.ignore()).containsExactly("Contract", "Date");
    }

    @Test
    void findsTheLabelOfASortedFileAndOfOneThatStartsWithIt() {
        Path sorted = files.write("a.csv", rows("x,z", 3000, i -> i * 0.7 + "," + i / 1500));
        assertThat(ColumnRoles.of(sorted, null).label()).isEqualTo("z");
        Path first = files.write("b.csv", rows("cultivar,x,y", 60, i -> i % 3 + "," + i * 0.3 + "," + i * 0.7));
        assertThat(ColumnRoles.of(first, null).label()).isEqualTo("cultivar");
        assertThat(ColumnRoles.of(first, "X").label()).isEqualTo("x");
    }

    @Test
    void saysSoWhenNothingLooksLikeClasses() {
        Path table = files.write("a.csv", rows("x,y", 60, i -> i * 0.3 + "," + i * 0.7));
        assertThat(files.refusal(() -> ColumnRoles.of(table, null))).contains("--label", "continuous");
        Path named = files.write("b.csv", rows("town,target", 60, i -> "t" + i % 3 + "," + i * 0.7));
        assertThat(ColumnRoles.of(named, null).label()).isEqualTo("target");
    }
}
