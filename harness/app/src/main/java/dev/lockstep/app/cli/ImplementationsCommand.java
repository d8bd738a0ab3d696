package dev.lockstep.app.cli;

import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.launch.Availability;
import dev.lockstep.app.launch.Catalog;
import dev.lockstep.app.terminal.Terminal;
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
        Terminal.print(PlainText.of(new Table<>("implementations", found)
                .text("Name", Availability::name)
                .text("Usable", one -> one.usable() ? "yes" : "no")
                .text("Library", Availability::library)));
        found.stream()
                .filter(one -> !one.usable())
                .forEach(one -> Terminal.print("\n" + one.name() + ": " + one.problem()));
        return ExitStatus.SUCCESS;
    }
}
