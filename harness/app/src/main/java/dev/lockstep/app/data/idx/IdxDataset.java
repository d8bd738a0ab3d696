package dev.lockstep.app.data.idx;

import dev.lockstep.app.data.Examples;
import dev.lockstep.app.data.Preprocessing;
import dev.lockstep.app.data.Split;
import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import dev.lockstep.app.support.ReadErrors;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The four MNIST-style files of a data set. */
public final class IdxDataset {
    /** The usual names, in the order in which the files are passed around. */
    public static final List<String> NAMES = List.of(
            "train-images-idx3-ubyte", "train-labels-idx1-ubyte", "t10k-images-idx3-ubyte", "t10k-labels-idx1-ubyte");

    private static final int BYTE_VALUES = 256;

    private IdxDataset() {}

    /** The four files in a user's folder. */
    public static List<Path> filesIn(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new BadInput(
                    "data.idx names " + folder + ", which is no folder. Name the folder with the four files.");
        }
        List<Path> files = new ArrayList<>();
        List<String> problems = new ArrayList<>();
        for (String name : NAMES) {
            find(folder, name)
                    .ifPresentOrElse(files::add, () -> problems.add(folder + " has no " + name + ", gzipped or not."));
        }
        BadInput.throwIfAny(problems);
        return files;
    }

    /** Takes any letter case and punctuation, {@code test} for {@code t10k}, and a prefix such as EMNIST's. */
    public static Optional<Path> find(Path folder, String name) {
        if (!Files.isDirectory(folder)) {
            return Optional.empty();
        }
        try (Stream<Path> listing = Files.list(folder)) {
            List<Path> files = listing.filter(file -> essence(file).endsWith(essence(Path.of(name))))
                    .filter(file -> Files.isRegularFile(file)
                            && !String.valueOf(file.getFileName()).startsWith("."))
                    .sorted()
                    .toList();
            if (files.stream().map(IdxDataset::essence).distinct().count() > 1) {
                throw new BadInput(folder + " holds several sets: "
                        + Names.list(files.stream().map(Path::toString).toList()) + ". Give each its own folder.");
            }
            return files.stream().findFirst();
        } catch (IOException e) {
            throw ReadErrors.file(folder, e);
        }
    }

    private static String essence(Path file) {
        String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
        name = name.endsWith(".gz") ? name.substring(0, name.length() - 3) : name;
        return Names.fold(name).replace(".", "").replace("t10k", "test");
    }

    /**
     * Checks that the four files belong together, and numbers their classes.
     *
     * @param classNames the name for each label value, or an empty list to name each class by its value
     */
    public static Examples examples(List<IdxFile> files, List<String> classNames, double validation) {
        IdxFile train = files.get(0);
        IdxFile trainLabels = files.get(1);
        IdxFile test = files.get(2);
        IdxFile testLabels = files.get(3);
        checkPair(train, trainLabels);
        checkPair(test, testLabels);
        checkAlike(train, test);
        int[] classOf = new int[BYTE_VALUES];
        Arrays.fill(classOf, -1);
        for (byte value : trainLabels.values()) {
            classOf[value & 0xff] = 0;
        }
        List<String> classes = new ArrayList<>();
        for (int value = 0; value < BYTE_VALUES; value++) {
            if (classOf[value] == 0) {
                classOf[value] = classes.size();
                classes.add(value < classNames.size() ? classNames.get(value) : Integer.toString(value));
            }
        }
        if (classes.size() < 2) {
            throw new BadInput(trainLabels.source() + " has one class only. Classification needs two or more.");
        }
        int[] labels = new int[train.rows() + test.rows()];
        for (int row = 0; row < labels.length; row++) {
            int value = 0xff
                    & (row < train.rows()
                            ? trainLabels.values()[row]
                            : testLabels.values()[row - train.rows()]);
            labels[row] = classOf[value];
            if (labels[row] < 0) {
                throw new BadInput(testLabels.source() + " has the class " + value
                        + ", which no training row has. Check that the files belong together.");
            }
        }
        Preprocessing.Pixels pixels = new Preprocessing.Pixels(train.width(), BYTE_VALUES - 1);
        int imageWidth = train.dimensions().length == 3 ? train.dimensions()[2] : 0;
        Examples.Images images = new Examples.Images(pixels, imageWidth, train.values(), test.values());
        return new Examples(images, labels, classes, Split.at(train.rows(), labels, validation), pixels, List.of());
    }

    private static void checkPair(IdxFile images, IdxFile labels) {
        if (images.dimensions().length < 2 || labels.width() != 1) {
            throw new BadInput(images.source() + " has the shape " + IdxFile.shape(images.dimensions()) + " and "
                    + labels.source() + " has " + IdxFile.shape(labels.dimensions())
                    + ". The first should hold images and the second one label for each.");
        }
        if (images.rows() != labels.rows()) {
            throw new BadInput(images.source() + " holds " + Names.count(images.rows(), "image") + " but "
                    + labels.source() + " holds " + Names.count(labels.rows(), "label")
                    + ". Check that the files belong together.");
        }
    }

    private static void checkAlike(IdxFile train, IdxFile test) {
        int[] one = train.dimensions();
        int[] other = test.dimensions();
        if (!Arrays.equals(one, 1, one.length, other, 1, other.length)) {
            throw new BadInput(train.source() + " has the shape " + IdxFile.shape(one) + " but " + test.source()
                    + " has " + IdxFile.shape(other) + ". The images must be of one size.");
        }
        Examples.checkSize(train.source(), (long) train.rows() + test.rows(), train.width());
    }
}
