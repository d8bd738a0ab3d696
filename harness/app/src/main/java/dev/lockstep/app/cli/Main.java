package dev.lockstep.app.cli;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Version;
import dev.lockstep.app.terminal.Terminal;
import dev.lockstep.training.worker.WorkerFailure;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.util.List;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

@Command(
        name = "lockstep",
        description = "Trains one experiment on several implementations, and says which is right and which is faster.",
        synopsisSubcommandLabel = "COMMAND",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        usageHelpWidth = 100,
        scope = ScopeType.INHERIT)
public final class Main {
    private static final List<Class<?>> COMMANDS = List.of(
            RunCommand.class,
            CheckCommand.class,
            SweepCommand.class,
            BaselineCommand.class,
            GateCommand.class,
            BenchCommand.class,
            RunsCommand.class,
            ShowCommand.class,
            DeleteCommand.class,
            ReproduceCommand.class,
            ReportCommand.class,
            ServeCommand.class,
            PredictCommand.class,
            ExportCommand.class,
            InitCommand.class,
            ImplementationsCommand.class,
            CompletionCommand.class);

    private Main() {}

    public static void main(String[] args) {
        System.exit(execute(args));
    }

    static int execute(String... args) {
        CommandLine line = commandLine(commandsFor(args));
        int status = line.execute(args.length == 0 ? new String[] {"--help"} : args);
        line.getOut().flush();
        line.getErr().flush();
        return status;
    }

    static CommandLine withEveryCommand() {
        return commandLine(COMMANDS);
    }

    /** Building a command's model costs start-up time, so only the one named is built. */
    private static List<Class<?>> commandsFor(String[] args) {
        for (Class<?> command : COMMANDS) {
            if (args.length > 0
                    && command.getSimpleName().toLowerCase(Locale.ROOT).equals(args[0] + "command")) {
                return List.of(command);
            }
        }
        return COMMANDS;
    }

    private static CommandLine commandLine(List<Class<?>> commands) {
        System.setProperty("picocli.converters.excludes", "java.sql.*,java.time.*");
        System.setProperty("picocli.disable.closures", "true");
        CommandLine line = new CommandLine(new Main());
        line.getCommandSpec().version("lockstep " + Version.CURRENT);
        commands.forEach(line::addSubcommand);
        return line.setOut(Terminal.out())
                .setErr(Terminal.err())
                .setExpandAtFiles(false)
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setParameterExceptionHandler((mistake, args) -> explainUsage(mistake))
                .setExecutionExceptionHandler((failure, command, parsed) -> explain(failure));
    }

    private static int explainUsage(ParameterException mistake) {
        CommandSpec command = mistake.getCommandLine().getCommandSpec();
        Terminal.message(String.valueOf(mistake.getMessage()));
        UnmatchedArgumentException.printSuggestions(mistake, Terminal.err());
        if (mistake instanceof UnmatchedArgumentException unmatched
                && unmatched.isUnknownOption()
                && command.userObject() instanceof ExperimentCommand) {
            Terminal.message("A key of the spec is changed without dashes, as in epochs=3.");
        }
        Terminal.message("See '" + command.qualifiedName() + " --help'.");
        return ExitStatus.BAD_INPUT;
    }

    private static int explain(Exception failure) {
        if (failure instanceof BadInput || failure instanceof InvalidPathException) {
            Terminal.message(String.valueOf(failure.getMessage()));
            return ExitStatus.BAD_INPUT;
        }
        switch (failure) {
            case WorkerFailure worker -> Terminal.message(worker.reason());
            case UncheckedIOException _ -> Terminal.message(failure.getMessage() + " (" + failure.getCause() + ")");
            case IOException _ -> Terminal.message(failure.toString());
            default -> failure.printStackTrace(Terminal.err());
        }
        return ExitStatus.FAILED;
    }
}
