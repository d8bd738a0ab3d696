package dev.lockstep.app.report;

import dev.lockstep.app.report.page.Html;
import dev.lockstep.app.report.page.Page;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.AtomicFile;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.stream.Collectors;

/** Writes reports into a folder, from the store alone, and keeps that folder's index up to date. */
public final class Reports {
    static final String INDEX = "index.html";
    private static final int LONGEST_STEM = 40;

    private Reports() {}

    /** Returns the experiment's page. */
    public static Path write(Store store, Experiment experiment, Path folder) {
        Path page = save(Pages.of(store, experiment), folder.resolve(fileName(experiment)));
        writeIndex(store, folder);
        return page;
    }

    /** Writes every experiment's page, and returns the index. */
    public static Path writeAll(Store store, Path folder) {
        for (Experiment experiment : store.experiments()) {
            save(Pages.of(store, experiment), folder.resolve(fileName(experiment)));
        }
        return writeIndex(store, folder);
    }

    /** Compares runs from any experiments. */
    public static Path compare(Store store, List<Run> runs, Path folder) {
        String ids = runs.stream().map(Run::id).sorted().collect(Collectors.joining(" "));
        String digest =
                UUID.nameUUIDFromBytes(ids.getBytes(StandardCharsets.UTF_8)).toString();
        Path page = save(ComparisonPage.of(store, runs), folder.resolve("compare-" + digest.substring(0, 8) + ".html"));
        writeIndex(store, folder);
        return page;
    }

    public static Path writeIndex(Store store, Path folder) {
        Page index =
                IndexPage.of(store.experiments(), experiment -> Files.exists(folder.resolve(fileName(experiment))));
        return save(index, folder.resolve(INDEX));
    }

    /** Of plain letters, so that it is safe in a path, a link and a command. */
    public static String fileName(Experiment experiment) {
        String stem = experiment.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String name = stem.substring(0, Math.min(stem.length(), LONGEST_STEM)) + "-"
                + experiment.kind().label() + "-" + experiment.id();
        return name.replaceAll("^-+|-(?=-)", "") + ".html";
    }

    private static Path save(Page page, Path file) {
        AtomicFile.writeString(file, Html.render(page));
        return file;
    }
}
