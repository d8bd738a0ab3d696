package dev.lockstep.app.data.builtin;

import dev.lockstep.app.data.idx.IdxDataset;
import dev.lockstep.app.data.idx.IdxFile;
import dev.lockstep.app.support.AtomicFile;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.ProgressListener;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * A public set that is too large to ship.
 *
 * @param origin the address of the folder that serves the four gzipped files
 * @param systemCopy where a distribution's package installs them
 * @param checksums SHA-256 of each uncompressed file, in the order of {@link IdxDataset#NAMES}
 */
record PublishedDataset(String name, String origin, Path systemCopy, List<String> checksums, List<String> classNames) {
    static final PublishedDataset FASHION_MNIST = new PublishedDataset(
            "fashion-mnist",
            "https://raw.githubusercontent.com/zalandoresearch/fashion-mnist/master/data/fashion/",
            Path.of("/usr/share/datasets/fashion-mnist"),
            List.of(
                    "c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888",
                    "bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9",
                    "5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b",
                    "0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34"),
            List.of(
                    "T-shirt/top",
                    "Trouser",
                    "Pullover",
                    "Dress",
                    "Coat",
                    "Sandal",
                    "Shirt",
                    "Sneaker",
                    "Bag",
                    "Ankle boot"));

    static final PublishedDataset MNIST = new PublishedDataset(
            "mnist",
            "https://ossci-datasets.s3.amazonaws.com/mnist/",
            Path.of("/usr/share/datasets/mnist"),
            List.of(
                    "ba891046e6505d7aadcbbe25680a0738ad16aec93bde7f9b65e87a2fc25776db",
                    "65a50cbbf4e906d70832878ad85ccda5333a97f0f4c3dd2ef09a8a9eef7101c5",
                    "0fa7898d509279e482958e8ce81c8e77db3f2f8254e26661ceb7762c4d494ce7",
                    "ff7bcfd416de33731a308c3f266cc351222c34898ecbeaf847f06e48f7ec33f2"),
            List.of());

    /** This set as served by a mirror, which has a folder for each set. */
    PublishedDataset from(String mirror) {
        String folder = mirror + (mirror.endsWith("/") ? "" : "/") + name + "/";
        return new PublishedDataset(name, folder, systemCopy, checksums, classNames);
    }

    /** Takes each file from the user's cache, else from the system, else downloads it; and verifies it. */
    List<IdxFile> read(Path cache, ProgressListener progress) {
        Path folder = cache.resolve("datasets").resolve(name);
        List<IdxFile> files = new ArrayList<>();
        for (int part = 0; part < IdxDataset.NAMES.size(); part++) {
            String fileName = IdxDataset.NAMES.get(part);
            String checksum = checksums.get(part);
            files.add(IdxDataset.find(folder, fileName)
                    .or(() -> IdxDataset.find(systemCopy, fileName))
                    .map(file -> verified(IdxFile.read(file), checksum))
                    .orElseGet(() -> download(fileName + ".gz", checksum, folder, progress)));
        }
        return files;
    }

    private IdxFile download(String fileName, String checksum, Path folder, ProgressListener progress) {
        try {
            Download download = Download.of(origin + fileName, System.getenv(), progress);
            IdxFile file = verified(IdxFile.read(download.address(), download.content()), checksum);
            AtomicFile.write(folder.resolve(fileName), temporary -> Files.write(temporary, download.content()));
            return file;
        } catch (BadInput failure) {
            throw new BadInput(
                    failure.getMessage() + "\nTo use " + name + " without downloading, put "
                            + String.join(", ", IdxDataset.NAMES) + " (gzipped or not) in " + folder + ".",
                    failure);
        }
    }

    private IdxFile verified(IdxFile file, String checksum) {
        if (!file.sha256().equals(checksum)) {
            throw new BadInput(file.source() + " is not the published " + name
                    + " file: its checksum differs. Replace it; for data of your own, use data: {idx: FOLDER}.");
        }
        return file;
    }
}
