package dev.lockstep.app.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "run",
        description =
                "Train a spec on each implementation and seed, store the runs, compare them and write the report.")
final class RunCommand implements Callable<Integer> {
    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        throw new UnsupportedOperationException("run is not built yet");
    }
}
