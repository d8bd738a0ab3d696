package dev.lockstep.app.query;

import static dev.lockstep.app.store.Samples.newRun;
import static dev.lockstep.app.store.Samples.train;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.BadInput;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each run's implementation is one letter, by which the cases name it. */
class RunListTest {
    private static RunList runs;

    @BeforeAll
    static void store(@TempDir Path folder) {
        try (Store store = Store.open(folder)) {
            ExperimentLog first = store.startExperiment(Experiment.Kind.RUN, "salt and pepper");
            train(first, newRun("a", "{\"lr\":0.1,\"hidden\":[128],\"loss\":\"cross_entropy\"}"), 0.9, 0.05);
            train(first, newRun("b", "{\"lr\":0.001,\"hidden\":[128,64],\"batch_size\":32}"), 0.02, 0.25);
            ExperimentLog second = store.startExperiment(Experiment.Kind.SWEEP, "second");
            train(
                    second,
                    newRun("n", "{\"lr\":30.0,\"hidden\":[],\"data\":{\"train\":\"in/a.csv\",\"label\":\"Churn\"}}"),
                    1,
                    Double.NaN);
            train(second, newRun("i", "{\"lr\":9.0,\"data\":\"blobs\",\"hidden\":[16]}"), Double.POSITIVE_INFINITY);
            second.startRun(newRun("f", "{\"lr\":0.1,\"loss\":\"perceptron\"}")).fail("out of memory");
            runs = RunList.of(store, store.runs());
        }
    }

    private static String letters(RunList list) {
        return list.runs().stream().map(Run::implementation).collect(Collectors.joining());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            loss < 0.1                          | a
            loss >= 0.1                         | b
            loss != 0.05                        | b
            TEST_LOSS<=.25                      | ab
            best_loss < 0.1                     | ab
            best_loss = 1                       | n
            last_train_loss == 0.125            | b
            validation_loss < 9                 | ``
            accuracy > 0.9                      | a
            accuracy >= 80%                     | ab
            lr = 1e-3                           | b
            lr=0.1 status=Finished              | a
            lr=0.1, status!=finished            | f
            lr > 1 and hidden = 16 or loss < .1 | ai
            hidden=128                          | a
            hidden=[128]                        | a
            hidden = 128, 64                    | b
            hidden=128,64 lr<1                  | b
            hidden=[]                           | n
            hidden > 100                        | a
            hidden != 128                       | bni
            batch-size = 32                     | b
            spec.loss = perceptron              | f
            data.label = churn                  | n
            data = a.csv                        | n
            data != a.csv                       | i
            name = salt and pepper              | ab
            name = 'salt and pepper' and lr<.01 | b
            name ~ PEPPER                       | ab
            kind = sweep and epochs_done > 0    | ni
            commit = c0f                        | abnif
            started >= 2020-02-29T23:59         | abnif
            spec.loss = Cross-Entropy           | a
            check = not-checked and dirty = true | abnif
            status ~ fin                        | ab
            started > 2020-01-01                | abnif
            """)
    void filters(String filter, String expected) {
        assertThat(letters(runs.where(filter))).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            loss                | all in quotes
            loss <              | Cannot read
            0.1 < loss < 0.2    | Cannot read
            loss <> 1           | Cannot read
            loss < 0,1          | number
            loss = NaN          | status=diverged
            loss = perceptron   | spec.loss
            accuracy > 85       | write 85%
            acuracy > 0.5       | Did you mean 'accuracy'?
            lr > fast           | takes a number
            lr = 0.1 and        | takes a number
            started > banana    | takes a time
            started = 2027-02-30 | takes a time
            started < 2027-1-5  | takes a time
            started ~ monday    | takes a time
            kind = swep         | Did you mean 'sweep'?
            check != maybe      | passed, failed, not_checked
            dirty = yes         | true, false
            status > failed     | after = != or ~
            status ~ banana     | takes one of
            spec.loss = hinge   | cross_entropy, perceptron
            spec.loss > 1       | cross_entropy, perceptron
            data.label < 3      | takes text
            hidden = wide       | whole number
            seed = 1.5          | whole number
            batch_size > 50%    | whole number
            accuracy > -1       | from 0 to 1
            experiment = second | start of an id
            status = finishd    | Did you mean 'finished'?
            """)
    void mistakes(String filter, String message) {
        assertThatThrownBy(() -> runs.where(filter))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @CsvSource({
        "loss, abnif, banif",
        "accuracy, abnif, banif",
        "best_loss, banif, nabif",
        "lr, bafin, niafb",
    })
    void nanAndMissingValuesRankLastEitherWay(String field, String order, String reversed) {
        assertThat(letters(runs.sortedBy(runs.field(field), false))).isEqualTo(order);
        assertThat(letters(runs.sortedBy(runs.field(field), true))).isEqualTo(reversed);
    }

    @Test
    void aSettingHasItsTypeEvenWithoutRuns() {
        RunList.checkFilters(List.of("weight-decay > 0.1 and data.scale = none", "shuffle = false"));
        for (String filter : List.of("lr = fast", "optimizer = adm", "shuffle = 3", "data.scale = big", "banana = 1")) {
            assertThatThrownBy(() -> RunList.checkFilters(List.of(filter)))
                    .as(filter)
                    .isInstanceOf(BadInput.class);
        }
    }

    @Test
    void anyTextIsUnderstoodOrRefusedClearly() {
        List<String> words = List.of(
                "loss", "lr", "hidden", "name", "seed", "<", ">=", "=", "~", "!=", " ", " and ", " or ", ",", "'", "\"",
                "1e999", "0.1", "%", "-", "[", "]", "\n", "é");
        Random random = new Random(1);
        int understood = 0;
        for (int attempt = 0; attempt < 3000; attempt++) {
            String filter = words.get(random.nextInt(5))
                    + words.get(5 + random.nextInt(5))
                    + random.ints(random.nextInt(6), 0, words.size())
                            .mapToObj(words::get)
                            .collect(Collectors.joining());
            try {
                assertThat(runs.listed()).containsAll(runs.where(filter).listed());
                understood++;
            } catch (BadInput refusal) {
                assertThat(refusal).message().isNotBlank();
            }
        }
        assertThat(understood).isBetween(100, 2900);
    }
}
