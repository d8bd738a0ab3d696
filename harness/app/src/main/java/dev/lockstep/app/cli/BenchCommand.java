package dev.lockstep.app.cli;

import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "bench", description = "Run JMH on the spec's shapes.")
final class BenchCommand implements Callable<Integer> {
    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        throw new UnsupportedOperationException("bench is not built yet");
    }
}
