package dev.lockstep.app.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "sweep",
        description = "Search the settings under the spec's sweep key; run again, it goes on from what is stored.")
final class SweepCommand implements Callable<Integer> {
    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        throw new UnsupportedOperationException("sweep is not built yet");
    }
}
