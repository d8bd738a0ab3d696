package dev.lockstep.app.cli;

import dev.lockstep.app.report.ReportServer;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.terminal.Terminal;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "serve", description = "Serve the reports, live, on loopback.")
final class ServeCommand implements Callable<Integer> {
    private static final int HIGHEST_PORT = 65535;

    @Option(names = "--port", paramLabel = "N", description = "The port (default: 8642; 0 takes any free one).")
    int port = 8642;

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() throws InterruptedException {
        if (port < 0 || port > HIGHEST_PORT) {
            throw new BadInput("--port takes a number from 0 to " + HIGHEST_PORT + ", not " + port + ".");
        }
        try (ReportServer server = new ReportServer(common.store, port)) {
            if (common.json) {
                Terminal.printJson(Map.of("url", server.address().toString()));
            } else {
                Terminal.print(server.address().toString());
            }
            Terminal.message("Serving the reports of " + common.store.toAbsolutePath() + ". Ctrl-C stops.");
            Thread.currentThread().join();
        }
        return ExitStatus.SUCCESS;
    }
}
