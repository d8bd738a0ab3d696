package dev.lockstep.app.cli;

import dev.lockstep.app.launch.Availability;
import dev.lockstep.app.launch.Catalog;
import dev.lockstep.app.terminal.Terminal;
import dev.lockstep.app.terminal.TextTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "implementations", description = "List the implementations that are installed and usable.")
final class ImplementationsCommand implements Callable<Integer> {
    @Mixin
    final CommonOptions common = new CommonOptions();

    @Option(names = "--plugin", paramLabel = "PATH", description = "Also list what this plug-in adds.")
    private List<Path> plugins = new ArrayList<>();

    @Override
    public Integer call() {
        List<Availability> found = Availability.of(new Catalog(plugins).all());
        if (common.json) {
            Terminal.printJson(Map.of("implementations", found));
            return ExitStatus.SUCCESS;
        }
        TextTable table = new TextTable("Name", "Usable", "Library");
        found.forEach(one -> table.row(one.name(), one.usable() ? "yes" : "no", one.library()));
        Terminal.print(table.toString());
        found.stream()
                .filter(one -> !one.usable())
                .forEach(one -> Terminal.print("\n" + one.name() + ": " + one.problem()));
        return ExitStatus.SUCCESS;
    }
}
