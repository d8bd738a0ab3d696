package dev.lockstep.dist;

import dev.lockstep.api.Implementation;
import dev.lockstep.app.plugin.Plugin;
import dev.lockstep.app.plugin.Plugins;
import dev.lockstep.app.support.Folders;
import dev.lockstep.conformance.ConformanceSuite;
import dev.lockstep.training.external.ExternalImplementation;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestInstance;

@Tag("full")
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class PyTorchConformanceIT extends ConformanceSuite {
    private final Plugin.Command script =
            (Plugin.Command) Plugins.resolve(Folders.home().resolve("lib/implementations/pytorch/pytorch.py"));
    private final ExternalImplementation pytorch = new ExternalImplementation(script.name(), script.command());

    @Override
    protected Implementation implementation() {
        return pytorch;
    }

    @AfterAll
    void stop() {
        pytorch.close();
    }
}
