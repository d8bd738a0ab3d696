package dev.lockstep.app.data.cache;

import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.PreparedData;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Fingerprint;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.support.OwnFile;
import dev.lockstep.app.support.ReadErrors;
import dev.lockstep.app.support.Version;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Prepared files, named by their hash, and an index that finds one from the settings and the sources' file stamps
 * without reading the sources.
 */
final class PreparedCache {
    /** Raise it whenever the same source and settings would be prepared or described differently. */
    private static final int REVISION = 3;
    /** Two edits this close together can leave the same stamps; FAT's clock is the coarsest. */
    private static final Duration STAMP_RESOLUTION = Duration.ofSeconds(2);

    private static final long BYTES_KEPT = 2L << 30;
    private static final Duration MAYBE_IN_USE = Duration.ofDays(7);

    private static final Pattern OWN_NAME =
            Pattern.compile("\\p{XDigit}{64}\\.bin|\\p{XDigit}{1,8}\\.json|lockstep-\\d+\\.part");

    record Entry(String key, long bytes, DataInfo info) {}

    private record Stamps(String text, Instant lastChange) {}

    private final Path folder;
    private final Clock clock;

    PreparedCache(Path folder, Clock clock) {
        this.folder = folder.toAbsolutePath();
        this.clock = clock;
    }

    /** @param settings everything but the content of {@code sources} that decides what {@code reader} gives */
    PreparedData get(String name, String settings, List<Path> sources, Supplier<Examples> reader) {
        Instant started = clock.instant();
        Stamps stamps = stamps(sources);
        String subject = Version.CURRENT + " " + REVISION + " " + settings;
        String key = subject + stamps.text();
        // Entries whose names collide only replace each other: the whole key is compared.
        CRC32C crc = new CRC32C();
        crc.update(subject.getBytes(StandardCharsets.UTF_8));
        Path index = folder.resolve(Long.toHexString(crc.getValue()) + ".json");
        PreparedData known = lookUp(index, key);
        if (known != null) {
            return known;
        }
        Examples examples = reader.get();
        if (!stamps.equals(stamps(sources))) {
            throw new BadInput(name + " changed while it was being read. Run again once it is saved.");
        }
        try {
            PreparedData prepared = store(name, examples);
            if (stamps.lastChange().plus(STAMP_RESOLUTION).isBefore(started)) {
                Entry entry = new Entry(key, Files.size(prepared.file()), prepared.info());
                AtomicFile.writePrivate(
                        index, temporary -> Files.write(temporary, Json.MAPPER.writeValueAsBytes(entry)));
            }
            evict();
            return prepared;
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "Cannot write prepared data to " + folder + " (LOCKSTEP_CACHE names another folder)", e);
        }
    }

    private @Nullable PreparedData lookUp(Path index, String key) {
        try {
            Entry entry = Json.MAPPER.readValue(Files.readAllBytes(index), Entry.class);
            if (!key.equals(entry.key()) || Files.size(fileOf(entry.info())) != entry.bytes()) {
                return null;
            }
            Files.setLastModifiedTime(fileOf(entry.info()), FileTime.from(clock.instant()));
            return new PreparedData(fileOf(entry.info()), entry.info());
        } catch (IOException | JacksonException absentOrDamaged) {
            return null;
        }
    }

    private PreparedData store(String name, Examples examples) throws IOException {
        // These are copies of data that may be private.
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder, AtomicFile.permissions(folder, "rwx------"));
        }
        Path part = Files.createFile(
                folder.resolve("lockstep-" + ThreadLocalRandom.current().nextLong(Long.MAX_VALUE) + ".part"),
                AtomicFile.permissions(folder, "rw-------"));
        try {
            DataInfo info = PreparedWriter.write(name, examples, part);
            return new PreparedData(Files.move(part, fileOf(info), StandardCopyOption.ATOMIC_MOVE), info);
        } finally {
            Files.deleteIfExists(part);
        }
    }

    private Path fileOf(DataInfo info) {
        return folder.resolve(info.hash() + ".bin");
    }

    /** The status-change time gives away an edit even where the size and the modification time were put back. */
    private static Stamps stamps(List<Path> sources) {
        StringBuilder text = new StringBuilder();
        Instant last = Instant.EPOCH;
        for (Path source : sources) {
            boolean unix = source.getFileSystem().supportedFileAttributeViews().contains("unix");
            try {
                Map<String, Object> stamp = new TreeMap<>(Files.readAttributes(
                        source, unix ? "unix:size,lastModifiedTime,ctime,ino" : "size,lastModifiedTime"));
                text.append(' ').append(source).append(stamp);
                if (stamp.get(unix ? "ctime" : "lastModifiedTime") instanceof FileTime changed
                        && changed.toInstant().isAfter(last)) {
                    last = changed.toInstant();
                }
            } catch (IOException e) {
                throw ReadErrors.file(source, e);
            }
        }
        return new Stamps(text.toString(), last);
    }

    private void evict() throws IOException {
        record Item(Path file, long bytes, Instant used) {}
        List<Item> items = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.filter(PreparedCache::hasOwnName).toList()) {
                try {
                    items.add(new Item(
                            file,
                            Files.size(file),
                            Files.getLastModifiedTime(file).toInstant()));
                } catch (NoSuchFileException ignored) {
                    // Another process has just renamed or evicted it.
                }
            }
        }
        items.sort(Comparator.comparing(Item::used).reversed());
        long total = 0;
        for (Item item : items) {
            total += item.bytes();
            if (total > BYTES_KEPT
                    && item.used().plus(MAYBE_IN_USE).isBefore(clock.instant())
                    && hasOwnContent(item.file())) {
                Files.deleteIfExists(item.file());
            }
        }
    }

    private static boolean hasOwnName(Path file) {
        return OWN_NAME.matcher(String.valueOf(file.getFileName())).matches()
                && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS);
    }

    /** Other programs name files after hashes too, but only a prepared file is named after its fingerprint. */
    private static boolean hasOwnContent(Path file) {
        String name = String.valueOf(file.getFileName());
        try {
            if (name.endsWith(".json")) {
                return OwnFile.head(file).matches("(?s)\\{\"key\":\".*\",\"bytes\":\\d+,\"info\":\\{.*");
            }
            return name.endsWith(".part") || name.equals(Fingerprint.of(file) + ".bin");
        } catch (IOException _) {
            // It is another user's, or another process has just evicted it.
            return false;
        }
    }
}
