package dev.lockstep.dist;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Lockstep replaces only what it wrote, and finds out before it trains. */
class OutputsIT {
    @TempDir
    static Path folder;

    private static Cli cli;
    private static Path report;

    @BeforeAll
    static void train() throws IOException {
        cli = new Cli(folder);
        cli.write("rows.csv", "\"recorded\",x,kind\n" + "1.5,2,a\n3,0.5,b\n".repeat(20));
        cli.write("new.csv", "id,recorded,x\nr1,1.5,2\n");
        cli.write("spec.yaml", "{data: rows.csv, hidden: 2, epochs: 2, seed: [1, 2], implementations: scratch}");
        Files.createSymbolicLink(folder.resolve("link.md"), Path.of("rows.csv"));
        report = Path.of(
                run("run spec.yaml --json").exited(0).json().get("report").asString());
        run("baseline spec.yaml --skip-speed --out base.json --store other").exited(0);
    }

    private static Cli.Result run(String command) {
        return cli.run(command.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            baseline spec.yaml --skip-speed --out a.json   | a.json       | {"format": 2, "recorded": "at home"}
            export --out b.csv                             | b.csv        | id,experiment,kind,name,notes
            export --out c.json                            | c.json       | {"runs":[{"km":5}]}
            export --model d                               | d/model.json | {"run": 7, "widths": [3]}
            predict latest new.csv --out e.csv             | e.csv        | id,prediction,p_a,p_b
            gate spec.yaml --baseline base.json --junit f  | f            | <?xml?><a name="lockstep gate notes"/>
            gate spec.yaml --baseline base.json --markdown g.csv | g.csv  | x,y
            run spec.yaml --reports h                      | h/index.html | <title>Notes on Lockstep</title>
            """)
    void aFileThatOnlyResemblesAnOutputIsKept(String command, String name, String content) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Path file = cli.write(name, content + "\n");
        assertThat(run(command).exited(2).err())
                .contains(name + " exists and is not")
                .doesNotContain("epoch");
        assertThat(file).hasContent(content);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "baseline spec.yaml --skip-speed --out rows.csv",
                "baseline spec.yaml --skip-speed --out missing/../rows.csv",
                "baseline spec.yaml --skip-speed --out unused/lockstep.mv.db",
                "baseline spec.yaml --skip-speed --out same --reports same",
                "gate spec.yaml --baseline base.json --markdown link.md",
                "gate spec.yaml --baseline base.json --markdown both.md --junit both.md",
                "gate spec.yaml --baseline base.json --junit new.csv/gate.xml",
                "run spec.yaml --save-weights new.csv",
                "check spec.yaml --reports new.csv",
                "bench spec.yaml --forks 1 --iterations 1 --seconds 0.01 --reports new.csv",
                "sweep spec.yaml sweep.space.lr=0.1 --reports new.csv",
                "init --out missing/../rows.csv"
            })
    void anInputOrAnUnusablePathIsRefusedBeforeAnyWork(String command) throws IOException {
        String rows = Files.readString(folder.resolve("rows.csv"));
        run(command + " --store unused").exited(2);
        assertThat(folder.resolve("unused")).doesNotExist();
        assertThat(folder.resolve("rows.csv")).hasContent(rows);
    }

    @Test
    void earlierOutputIsReplaced() {
        for (String command : new String[] {
            "export --out runs --per-run",
            "export --out runs --json",
            "export --out runs",
            "export --model model",
            "export --model model"
        }) {
            run(command).exited(0);
        }
        assertThat(folder.resolve("runs")).content().startsWith("id,").contains(",epoch,");
    }

    @Test
    void predictionsAreReplacedUntilTheUserEditsThem() throws IOException {
        run("predict latest rows.csv --out p.csv").exited(0);
        run("predict latest new.csv --out p.csv").exited(0);
        String edited = Files.readString(folder.resolve("p.csv")).replace("r1,", "checked,");
        assertThat(edited).contains("checked,");
        Path file = cli.write("p.csv", edited);
        run("predict latest new.csv --out p.csv").exited(2);
        assertThat(file).hasContent(edited);
    }

    @Test
    void aSweepsBestSpecIsReplacedUntilTheUserEditsIt() throws IOException {
        String sweep = "sweep spec.yaml seed=1 sweep.space.lr=0.1 --store swept --json";
        run(sweep).exited(0);
        Path best = Path.of(run(sweep).exited(0).json().get("best_spec").asString());
        Files.writeString(best, Files.readString(best).replace("epochs: 2", "epochs: 200"));
        run(sweep).exited(2);
        assertThat(best).content().contains("epochs: 200");
    }

    @Test
    void githubsStepSummaryKeepsWhatTheStepWroteBefore() {
        Path summary = cli.write("step_summary_1", "Built.");
        new Cli(folder)
                .with("GITHUB_STEP_SUMMARY", summary.toString())
                .run("gate", "spec.yaml", "--baseline=base.json", "--store=other", "--markdown=" + summary)
                .exited(0);
        assertThat(summary).content().startsWith("Built.\n<!--").contains("### Gate passed");
    }

    @Test
    void aReportIsForItsOwnerAlone() throws IOException {
        assertThat(Files.getPosixFilePermissions(report)).isEqualTo(PosixFilePermissions.fromString("rw-------"));
    }
}
