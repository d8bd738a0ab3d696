package dev.lockstep.app.check;

import dev.lockstep.api.Implementation;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CrossCheck;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.TinyCase;
import dev.lockstep.training.DataFile;
import dev.lockstep.training.external.ExternalImplementation;
import dev.lockstep.training.worker.WorkerCommand;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Repeats a failed check in this JVM, where a debugger's breakpoints are met. */
public final class InProcessReplay {
    private InProcessReplay() {}

    /** Takes the tiny case's steps or, where there is none, the whole check's. */
    public static CheckResult inThisProcess(Plan plan, CheckResult failure, int threads) {
        WorkerCommand command = plan.implementations().stream()
                .filter(installed -> installed.name().equals(failure.implementation()))
                .findFirst()
                .orElseThrow()
                .command(threads);
        Thread thread = Thread.currentThread();
        ClassLoader previous = thread.getContextClassLoader();
        try {
            if (!command.externalCommand().isEmpty()) {
                try (var external = new ExternalImplementation(command.name(), command.externalCommand())) {
                    return replay(external, plan, failure, threads);
                }
            }
            // Left open: a library's shutdown hooks and cleaners still load classes.
            ClassLoader loader = new URLClassLoader(urls(command.classPath()), new ApiOnly());
            thread.setContextClassLoader(loader);
            return replay(find(command.name(), loader), plan, failure, threads);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (LinkageError | ServiceConfigurationError e) {
            throw new BadInput(
                    command.name() + " does not load in this JVM: " + e + ". Its worker had these options, which"
                            + " LOCKSTEP_OPTS can supply: " + String.join(" ", command.jvmOptions()),
                    e);
        } catch (RuntimeException thrown) {
            return CheckResult.withoutSteps(command.name(), Depth.FULL, CheckResult.Verdict.FAILED, "threw " + thrown);
        } finally {
            thread.setContextClassLoader(previous);
        }
    }

    private static CheckResult replay(Implementation implementation, Plan plan, CheckResult failure, int threads)
            throws IOException {
        ModelImplementation general = ModelImplementation.of(implementation);
        TinyCase tiny = failure.tinyCase();
        return tiny != null
                ? CrossCheck.replay(general, tiny, plan.recipe().optimizer(), threads)
                : plan.checkJob(threads, Depth.FULL)
                        .runOn(general, DataFile.read(plan.data().file()));
    }

    private static Implementation find(String name, ClassLoader loader) {
        return ServiceLoader.load(Implementation.class, loader).stream()
                .map(ServiceLoader.Provider::get)
                .filter(implementation -> implementation.name().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private static URL[] urls(List<String> classPath) throws IOException {
        List<URL> urls = new ArrayList<>();
        for (String entry : classPath) {
            urls.add(Path.of(entry).toUri().toURL());
        }
        return urls.toArray(URL[]::new);
    }

    /** Shares the interface and the JDK, and keeps Lockstep's libraries from shadowing the implementation's. */
    private static final class ApiOnly extends ClassLoader {
        ApiOnly() {
            super(ClassLoader.getPlatformClassLoader());
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.startsWith(Implementation.class.getPackageName() + ".")) {
                return Implementation.class.getClassLoader().loadClass(name);
            }
            throw new ClassNotFoundException(name);
        }
    }
}
