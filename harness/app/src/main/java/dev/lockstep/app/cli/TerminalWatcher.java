package dev.lockstep.app.cli;

import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.terminal.StatusLine;
import dev.lockstep.app.terminal.Terminal;

final class TerminalWatcher implements Watcher {
    @Override
    public void message(String text) {
        Terminal.message(text);
    }

    @Override
    public void status(String text) {
        StatusLine.show(text);
    }
}
