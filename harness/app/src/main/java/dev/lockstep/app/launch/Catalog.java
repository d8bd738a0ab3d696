package dev.lockstep.app.launch;

import dev.lockstep.app.plugin.Plugin;
import dev.lockstep.app.plugin.Plugins;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Folders;
import dev.lockstep.training.worker.Description;
import dev.lockstep.training.worker.Worker;
import dev.lockstep.training.worker.WorkerFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The implementations on offer: those installed with Lockstep, and those that plug-ins add. */
public final class Catalog {
    private static final WorkerSettings PLUGIN_SETTINGS =
            new WorkerSettings(List.of("--add-modules=jdk.incubator.vector"), Map.of());

    private final Map<String, Installed> byName = new LinkedHashMap<>();
    private final Map<Path, List<String>> namesByPlugin = new LinkedHashMap<>();

    public Catalog(List<Path> plugins) {
        for (Path folder : Installed.list(Folders.home().resolve("lib/implementations"), "")) {
            Installed installed = builtIn(folder);
            byName.put(key(installed.name()), installed);
        }
        for (Path plugin : plugins) {
            if (!namesByPlugin.containsKey(plugin)) {
                addPlugin(plugin);
            }
        }
    }

    /** What one plug-in provides, whatever else has those names. */
    public static List<Installed> providedBy(Path path) {
        Plugin plugin = Plugins.resolve(path);
        if (plugin instanceof Plugin.Command command) {
            return List.of(new Installed(command.name(), false, List.of(), command.command(), WorkerSettings.NONE));
        }
        List<Path> classPath = ((Plugin.Java) plugin).classPath();
        List<Description> found;
        try (Worker worker = new Installed("", false, classPath, List.of(), PLUGIN_SETTINGS).start(1)) {
            found = worker.describe();
        } catch (WorkerFailure failure) {
            throw new BadInput(path + ": the plug-in does not load: " + failure.reason(), failure);
        }
        if (found.isEmpty()) {
            throw new BadInput(path + ": no class here implements dev.lockstep.api.Implementation.");
        }
        if (found.stream().anyMatch(one -> one.name() == null || one.name().isBlank())) {
            throw new BadInput(path + ": name() must return the name that specs are to use.");
        }
        return found.stream()
                .map(one -> new Installed(one.name(), false, classPath, List.of(), PLUGIN_SETTINGS))
                .toList();
    }

    public List<Installed> all() {
        return List.copyOf(byName.values());
    }

    /** The names that one of this catalog's plug-ins adds. */
    public List<String> namesFrom(Path plugin) {
        return namesByPlugin.getOrDefault(plugin, List.of());
    }

    public boolean has(String name) {
        return byName.containsKey(key(name));
    }

    /** Finds each name, in any letter case, or reports all the unknown ones at once, as written at {@code place}. */
    public List<Installed> select(List<String> names, String place) {
        List<Installed> selected = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (String name : names) {
            Installed installed = byName.get(key(name));
            if (installed == null) {
                problems.add(place + ": there is no implementation named '" + name + "'. Choose from "
                        + String.join(", ", all().stream().map(Installed::name).toList())
                        + ", or add yours with --plugin.");
            } else if (!selected.contains(installed)) {
                selected.add(installed);
            }
        }
        if (!problems.isEmpty()) {
            throw new BadInput(problems);
        }
        return selected;
    }

    private void addPlugin(Path plugin) {
        List<Installed> provided = providedBy(plugin);
        for (Installed installed : provided) {
            if (byName.putIfAbsent(key(installed.name()), installed) != null) {
                throw new BadInput(plugin + ": the name '" + installed.name()
                        + "' is taken by another implementation. Give this one its own name.");
            }
        }
        namesByPlugin.put(plugin, provided.stream().map(Installed::name).toList());
    }

    /** A folder holds jars, or one Python script that speaks the external protocol. */
    private static Installed builtIn(Path folder) {
        List<Path> scripts = Installed.list(folder, ".py");
        return new Installed(
                String.valueOf(folder.getFileName()),
                true,
                Installed.list(folder, ".jar"),
                scripts.isEmpty() ? List.of() : ((Plugin.Command) Plugins.resolve(scripts.get(0))).command(),
                WorkerSettings.read(folder.resolve("worker.properties")));
    }

    private static String key(String name) {
        return name.toLowerCase(Locale.ROOT);
    }
}
