package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.PlainText;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.run.Reproduction;
import dev.lockstep.app.terminal.Terminal;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "reproduce", description = "Retrain a run from its stored provenance and say whether the bits match.")
final class ReproduceCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RUN", description = "An id, the start of one, latest or best.")
    private String run = "";

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        try (Lockstep lockstep = common.lockstep()) {
            Reproduction result = lockstep.reproduce(lockstep.find(run));
            if (common.json) {
                Terminal.printJson(result);
            } else {
                Terminal.print(verdict(result));
                Terminal.print(changes(result));
            }
            return result.identical() ? ExitStatus.SUCCESS : ExitStatus.FAILED;
        }
    }

    private static String verdict(Reproduction result) {
        if (!result.identical()) {
            return "Run " + result.run() + " did not repeat. The first difference is in " + result.difference() + ".";
        }
        return "Run " + result.run() + " repeats bit for bit: " + Figures.count(result.epochs(), "epoch")
                + (result.weightsCompared() ? " and the final weights." : "; it left no weights to compare.");
    }

    private static String changes(Reproduction result) {
        String unknown = "Lockstep cannot see all the code that this implementation runs, so that may have changed.";
        if (result.changes().isEmpty() && !result.codeCompared()) {
            return "Its data, machine and thread count are unchanged. " + unknown;
        }
        if (result.changes().isEmpty()) {
            return "Its data, code, machine and thread count are unchanged."
                    + (result.identical()
                            ? ""
                            : " So a file that it reads, such as its starting weights, has changed,"
                                    + " or the implementation is not deterministic.");
        }
        Block table = new Table<>("changes", result.changes())
                .text("Changed", Reproduction.Change::what)
                .text("Stored", Reproduction.Change::stored)
                .text("Now", Reproduction.Change::now);
        return "\n" + PlainText.of(table) + (result.codeCompared() ? "" : "\n\n" + unknown);
    }
}
