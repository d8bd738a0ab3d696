package dev.lockstep.app.cli;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.cache.Datasets;
import dev.lockstep.app.data.starter.StarterSpec;
import dev.lockstep.app.plugin.ProjectTemplate;
import dev.lockstep.app.spec.DataSpec;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.spec.Spec;
import dev.lockstep.app.spec.SpecFile;
import dev.lockstep.app.spec.SpecSchema;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.support.OwnFile;
import dev.lockstep.app.terminal.Terminal;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "init", description = "Write a commented starter spec or plug-in project. Never overwrites.")
final class InitCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "PATH",
            arity = "0..1",
            description = "A CSV file or IDX folder to write a spec for; with --implementation, the project's folder.")
    @Nullable
    Path subject;

    @Option(names = "--label", paramLabel = "COLUMN", description = "The column to predict (default: a guess).")
    @Nullable
    String label;

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description = "Default: the data's name with .yaml, else experiment.yaml.")
    @Nullable
    Path out;

    @Option(names = "--implementation", description = "Write a Maven project for a network of your own.")
    boolean implementation;

    @Option(names = "--schema", description = "Print the spec's JSON Schema, for editors.")
    boolean schema;

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        if (schema) {
            Terminal.out().println(SpecSchema.json());
        } else if (implementation) {
            Path folder = Objects.requireNonNullElse(subject, Objects.requireNonNullElse(out, Path.of("my-network")));
            common.outputs(List.of()).folder(folder);
            ProjectTemplate.write(folder);
            report("project", folder, List.of(), "in that folder, " + ProjectTemplate.NEXT_STEPS);
        } else if (subject == null || subject.toString().matches("(?i).*\\.ya?ml")) {
            if (label != null) {
                throw new BadInput("--label needs a CSV file, as in: lockstep init data.csv --label " + label);
            }
            Path file = fresh(Objects.requireNonNullElse(subject, Path.of("experiment.yaml")));
            AtomicFile.writeString(file, StarterSpec.builtIn());
            report("spec", file, List.of(), runCommand(file));
        } else {
            String name = String.valueOf(subject.toAbsolutePath().normalize().getFileName());
            Path file = fresh(Path.of(name.replaceFirst("(?<=.)\\.[^.]*$", "") + ".yaml"));
            Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
            AtomicFile.writeString(file, StarterSpec.forData(subject, label, folder));
            report("spec", file, tryOut(file), runCommand(file));
        }
        return ExitStatus.SUCCESS;
    }

    /** Quoted so that it can be pasted into a shell. */
    private static String runCommand(Path spec) {
        String name = spec.toString();
        return "lockstep run " + (name.matches("[\\p{L}\\w./-]+") ? name : "'" + name.replace("'", "'\\''") + "'");
    }

    private Path fresh(Path usual) {
        Path file = out == null ? usual : out;
        if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
            throw new BadInput(file + " exists already. Edit or delete it, or name another file with --out.");
        }
        if (file.toString().matches("(?i).*\\.json")) {
            throw new BadInput("The starter spec is YAML, for its comments. End the name with .yaml.");
        }
        common.outputs(List.of()).file(file, new OwnFile("a new file", _ -> false));
        return file;
    }

    /** The spec is kept even if the data has a mistake, since the remedy is often one of its keys. */
    private static List<String> tryOut(Path file) {
        try {
            Spec spec = SpecFile.load(file, List.of(), Purpose.RUN);
            DataInfo data = Datasets.prepare(spec, new TerminalWatcher()).info();
            List<String> findings = new ArrayList<>();
            if (spec.data() instanceof DataSpec.Csv csv) {
                findings.add("The label is " + Names.quote(String.valueOf(csv.label())) + ", with the classes "
                        + Names.list(data.classes()) + ". To predict another column, change data.label.");
                if (!csv.ignore().isEmpty()) {
                    findings.add("Left out as identifiers, dates or free text: " + Names.list(csv.ignore()) + ".");
                }
            }
            findings.addAll(data.notes());
            return findings;
        } catch (BadInput mistake) {
            throw new BadInput("Wrote " + file + ", but it cannot run yet:\n" + mistake.getMessage(), mistake);
        }
    }

    private void report(String what, Path written, List<String> findings, String next) {
        findings.forEach(Terminal::message);
        if (common.json) {
            Terminal.printJson(Map.of(what, written.toString()));
        } else {
            Terminal.print("Wrote " + written + ". Next: " + next);
        }
    }
}
