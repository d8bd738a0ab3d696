package dev.lockstep.app.cli;

import dev.lockstep.app.terminal.Terminal;
import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print the bash and zsh completion script.")
final class CompletionCommand implements Runnable {
    @Override
    public void run() {
        Terminal.out().print(AutoComplete.bash("lockstep", Main.withEveryCommand()));
    }
}
