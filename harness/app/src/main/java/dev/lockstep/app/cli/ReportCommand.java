package dev.lockstep.app.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "report", description = "Write reports from the store.")
final class ReportCommand implements Callable<Integer> {
    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        throw new UnsupportedOperationException("report is not built yet");
    }
}
