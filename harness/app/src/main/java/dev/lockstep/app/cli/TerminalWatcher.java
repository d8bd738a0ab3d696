package dev.lockstep.app.cli;

import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.terminal.StatusLine;
import dev.lockstep.app.terminal.Terminal;
import java.time.Duration;

final class TerminalWatcher implements Watcher {
    @Override
    public void message(String text) {
        Terminal.message(text);
    }

    @Override
    public void status(String text) {
        StatusLine.show(text);
    }

    @Override
    public Duration statusInterval() {
        return StatusLine.isLive() ? Duration.ofMillis(200) : Watcher.super.statusInterval();
    }
}
