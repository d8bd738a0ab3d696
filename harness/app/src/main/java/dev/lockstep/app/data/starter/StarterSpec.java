package dev.lockstep.app.data.starter;

import dev.lockstep.app.spec.SpecWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The text of a commented spec to start from. */
public final class StarterSpec {
    private static final int UPDATES_WANTED = 1500;
    private static final int MANY_ROWS = 20_000;

    private static final String IMAGE_TRAINING = training("sgd", 0.1, 64, 10);

    private StarterSpec() {}

    public static String builtIn() {
        return spec("""
                # Built in: fashion-mnist, fashion-mnist-mini, mnist, or, and, xor, blobs, spirals.
                # For a table of your own: lockstep init data.csv
                data: fashion-mnist-mini
                """, IMAGE_TRAINING);
    }

    /**
     * For a CSV file, with every guess about its columns written out; or for a folder of IDX files.
     *
     * @param label the column to predict, or null to guess it
     * @param folder where the spec will lie
     */
    public static String forData(Path data, @Nullable String label, Path folder) {
        String path =
                SpecWriter.inline(SpecWriter.relative(data.toAbsolutePath().normalize(), folder));
        if (Files.isDirectory(data)) {
            return spec("data:\n  idx: " + path + "\n", IMAGE_TRAINING);
        }
        ColumnRoles guess = ColumnRoles.of(data, label);
        int batch = guess.rows() > MANY_ROWS ? 256 : 32;
        int epochs = Math.max(10, Math.min(100, UPDATES_WANTED * batch / Math.max(1, guess.rows())));
        return spec(
                """
                data:
                  train: %s
                  # A fifth of the rows is held out for testing, unless a file is named:
                  # test: test.csv
                  # The column to predict.
                  label: %s
                  # Left out, because they look like identifiers or free text.
                  ignore: %s
                  # Encoded one-hot. Add any column whose numbers are codes, not amounts.
                  categorical: %s
                  scale: standard
                """.formatted(
                                path,
                                SpecWriter.inline(guess.label()),
                                SpecWriter.inline(guess.ignore()),
                                SpecWriter.inline(guess.categorical())),
                training("adam", 0.003, batch, epochs));
    }

    private static String training(String optimizer, double lr, int batchSize, int epochs) {
        return """
                # sgd (with momentum), adam or adamw
                optimizer: %s
                lr: %s
                batch_size: %s
                epochs: %s
                """.formatted(optimizer, lr, batchSize, epochs);
    }

    private static String spec(String data, String training) {
        return """
                # Train it with: lockstep run THIS-FILE
                # Any key can be overridden there, as in lr=0.01 hidden=128,64. docs/spec.md lists them all.

                %s
                # The hidden layers' widths; [] is a linear model.
                hidden: [64]
                # relu, sigmoid or tanh
                activation: relu

                %s
                # Stop once the validation loss has not improved for so many epochs:
                # patience: 5

                # A list, such as [0, 1, 2], repeats each run and shows the spread.
                # seed: 0

                # The default for run and check. A sweep uses scratch alone.
                # implementations: [scratch, ejml, dl4j]

                # What lockstep sweep searches.
                sweep:
                  method: grid
                  space:
                    hidden: [[32], [64], [128]]
                    lr: %s
                """.formatted(
                        data, training, training.equals(IMAGE_TRAINING) ? "[0.03, 0.1, 0.3]" : "[0.001, 0.003, 0.01]");
    }
}
