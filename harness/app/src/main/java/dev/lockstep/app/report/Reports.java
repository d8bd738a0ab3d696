package dev.lockstep.app.report;

import dev.lockstep.app.document.Html;
import dev.lockstep.app.document.Page;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.Outputs;
import dev.lockstep.app.support.OwnFile;
import java.io.IOException;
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

    private static final OwnFile PAGE = OwnFile.startingWith(
            "a page that Lockstep wrote",
            "<!DOCTYPE html>\\s*<html lang=\"en\">\\s*<head>(\\s*<meta [^>]*>)+\\s*<title>[^<]* · Lockstep</title>"
                    + "\\s*<link rel=\"icon\" href=\"data:,\">");

    private Reports() {}

    /** Adds the folder and its index to a command's outputs. */
    public static Outputs check(Outputs outputs, Path folder) {
        return outputs.folder(folder).file(folder.resolve(INDEX), PAGE);
    }

    /** Removes deleted experiments' pages. A folder that holds none may belong to another store, and keeps its index. */
    public static void remove(Store store, List<Experiment> deleted, Path folder) throws IOException {
        boolean removed = false;
        for (Experiment experiment : deleted) {
            Path page = folder.resolve(fileName(experiment));
            removed |= PAGE.isReplaceable(page) && Files.deleteIfExists(page);
        }
        if (removed && PAGE.isReplaceable(folder.resolve(INDEX))) {
            writeIndex(store, folder);
        }
    }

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

    /** The name has only plain letters, digits and hyphens, so it is safe in a path, a link and a command. */
    public static String fileName(Experiment experiment) {
        String stem = experiment.name().toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-");
        String name = stem.substring(0, Math.min(stem.length(), LONGEST_STEM)) + "-"
                + experiment.kind().label() + "-" + experiment.id();
        return name.replaceAll("^-+|-(?=-)", "") + ".html";
    }

    /** A page shows class names and some of the data's rows, so a new one is as private as the store. */
    private static Path save(Page page, Path file) {
        PAGE.checkReplaceable(file);
        AtomicFile.writePrivate(file, temporary -> Files.writeString(temporary, Html.render(page)));
        return file;
    }
}
