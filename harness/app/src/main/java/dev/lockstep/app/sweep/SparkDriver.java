package dev.lockstep.app.sweep;

import dev.lockstep.app.launch.Installed;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.training.CheckJob;
import dev.lockstep.training.Outcome;
import dev.lockstep.training.Progress;
import dev.lockstep.training.TrainJob;
import dev.lockstep.training.worker.TrialExecutor;
import dev.lockstep.training.worker.WorkerCommand;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spark's driver in this process, under a class loader of its own, since Spark is optional and has its own libraries. */
final class SparkDriver implements TrialExecutor {
    private static final String TRIALS = "dev.lockstep.spark.SparkTrials";

    private static final Pattern CORE_JAR = Pattern.compile("spark-core_[\\d.]+-((\\d{1,2})\\.(\\d{1,2}))");

    private final ClassLoader loader;
    private final TrialExecutor trials;

    private SparkDriver(ClassLoader loader, TrialExecutor trials) {
        this.loader = loader;
        this.trials = trials;
    }

    /** The module that the build's spark profile installs. */
    static List<Path> module() {
        Path folder = Folders.home().resolve("lib/spark");
        List<Path> jars = Files.isDirectory(folder) ? Installed.list(folder, ".jar") : List.of();
        if (jars.isEmpty()) {
            throw new BadInput(
                    "This Lockstep was built without Spark. In a checkout of its source, build it with: mvn -Pspark -DskipTests package");
        }
        return jars;
    }

    static SparkDriver connect(String master, Plan plan, int threads) {
        List<WorkerCommand> commands = plan.implementations().stream()
                .map(installed -> installed.command(threads))
                .toList();
        Path home = folderIn("SPARK_HOME", Folders.home().resolve("lib/spark"));
        if (!Files.isDirectory(home.resolve("jars"))) {
            throw new BadInput(home + " has no jars folder. Set SPARK_HOME to Spark 4.2 or later, or unset it.");
        }
        requireVersion(home);
        Path conf = folderIn("SPARK_CONF_DIR", home.resolve("conf"));
        List<Path> classPath = new ArrayList<>(List.of(conf, folderIn("HADOOP_CONF_DIR", conf)));
        classPath.addAll(module());
        classPath.addAll(Installed.list(home.resolve("jars"), ".jar"));
        List<Path> taskJars = new ArrayList<>(module());
        taskJars.addAll(Installed.list(Folders.home().resolve("lib/worker"), ".jar"));
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try {
            Map<String, String> settings = defaultsIn(conf.resolve("spark-defaults.conf"));
            settings.put("spark.master", master);
            settings.putIfAbsent("spark.app.name", "lockstep " + plan.spec().name());
            settings.putIfAbsent("spark.task.cpus", String.valueOf(threads));
            ClassLoader loader = new Isolated(classPath);
            Thread.currentThread().setContextClassLoader(loader);
            Object trials = loader.loadClass(TRIALS)
                    .getConstructor(Map.class, List.class, List.class, Path.class)
                    .newInstance(settings, taskJars, commands, plan.data().file());
            return new SparkDriver(loader, (TrialExecutor) trials);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot read Spark's files in " + home, e);
        } catch (InvocationTargetException e) {
            throw new BadInput("Spark did not start with --spark " + master + ": " + e.getCause(), e);
        } catch (ReflectiveOperationException | LinkageError e) {
            throw new BadInput(
                    "The Spark in " + home + " does not load (" + e + "). Lockstep needs Spark 4.2 or later.", e);
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    @Override
    public int capacity() {
        return trials.capacity();
    }

    /** Called on the sweep's own threads only, which may keep the loader. */
    @Override
    public Outcome train(String implementation, TrainJob job, Progress progress) {
        Thread.currentThread().setContextClassLoader(loader);
        return trials.train(implementation, job, progress);
    }

    @Override
    public CheckResult check(String implementation, CheckJob job) {
        Thread.currentThread().setContextClassLoader(loader);
        return trials.check(implementation, job);
    }

    /** The loader stays open: Spark's shutdown hooks still need it. */
    @Override
    public void close() {
        trials.close();
    }

    /** An older Spark fails on Java 25, deep inside Hadoop. */
    private static void requireVersion(Path home) {
        for (Path jar : Installed.list(home.resolve("jars"), ".jar")) {
            Matcher core = CORE_JAR.matcher(String.valueOf(jar.getFileName()));
            if (core.lookingAt() && 100 * Integer.parseInt(core.group(2)) + Integer.parseInt(core.group(3)) < 402) {
                throw new BadInput(home + " holds Spark " + core.group(1) + ", and Java 25 needs Spark 4.2 or later."
                        + " Upgrade it, on the executors too.");
            }
        }
    }

    private static Path folderIn(String variable, Path unlessSet) {
        String named = System.getenv(variable);
        return named == null || named.isEmpty() ? unlessSet : Path.of(named);
    }

    private static Map<String, String> defaultsIn(Path file) throws IOException {
        Properties properties = new Properties();
        if (Files.exists(file)) {
            try (Reader reader = Files.newBufferedReader(file)) {
                properties.load(reader);
            }
        }
        Map<String, String> settings = new HashMap<>();
        properties.forEach(
                (key, value) -> settings.put(key.toString(), value.toString().strip()));
        return settings;
    }

    /** Sees Spark, the JDK and Lockstep's own classes, but not the application's Jackson or logging. */
    private static final class Isolated extends URLClassLoader {
        static {
            registerAsParallelCapable();
        }

        Isolated(List<Path> classPath) throws IOException {
            super(new URL[0], getPlatformClassLoader());
            for (Path entry : classPath) {
                addURL(entry.toUri().toURL());
            }
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            return name.startsWith("dev.lockstep.") && !name.startsWith("dev.lockstep.spark.")
                    ? SparkDriver.class.getClassLoader().loadClass(name)
                    : super.findClass(name);
        }
    }
}
