package dev.lockstep.app.predict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.model.Model;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.data.Fixtures;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BatchPredictionTest {
    private Fixtures files;
    private DataInfo table;

    /** The inputs are (x - 2) / 1, c=blue and c=red; the second logit is the first input plus twice the last. */
    @BeforeEach
    void open(@TempDir Path folder) {
        files = new Fixtures(folder);
        table = files.table("id,x,c,y\n1,1,blue,-1\n2,3,red,=1+1\n", "data.test=t.csv", "data.ignore=id")
                .info();
    }

    private BatchPrediction classify(String text) {
        Model model = Model.of(new Network(List.of(3, 2), Activation.RELU, Loss.CROSS_ENTROPY));
        return new BatchPrediction(files.write("new.csv", text), table, model, new float[] {0, 0, 0, 1, 0, 2, 0, 0}, 2);
    }

    private static String csv(BatchPrediction result) throws IOException {
        StringWriter out = new StringWriter();
        PredictionsWriter.writeCsv(result, out);
        return out.toString();
    }

    @Test
    void appliesTheStoredPreprocessingByColumnName() {
        BatchPrediction result = classify("C;X;ID\nred;2,5;007\npink;0;008\nNA;;009\n");
        assertThat(result.probabilities(0)[1]).isCloseTo(1 / (1 + Math.exp(-2.5)), within(1e-6));
        assertThat(result.probabilities(1)[1]).isCloseTo(1 / (1 + Math.exp(2)), within(1e-6));
        assertThat(result.probabilities(2)).containsExactly(0.5, 0.5);
        assertThat(List.of(result.prediction(0), result.prediction(1), result.prediction(2)))
                .containsExactly(1, 0, 0);
        assertThat(result.kept(0)).containsExactly("007");
        assertThat(String.join("\n", result.notes())).contains("1 in 'x', 1 in 'c'", "no training row has: 1 in 'c'");
    }

    @Test
    void readsThousandsAsTheTrainingFileWroteThem() {
        table = files.table("x;c;y\n1.232,0;blue;a\n1.234,0;red;b\n", "data.test=t.csv")
                .info();
        assertThat(classify("x;c\n1.234;blue\n").probabilities(0)[1]).isCloseTo(1 / (1 + Math.exp(-1)), within(1e-6));
        assertThat(classify("x,c\n1.234,blue\n").probabilities(0)[1]).isZero();
    }

    @Test
    void writesCsvThatASpreadsheetWillNotRun() throws IOException {
        assertThat(csv(classify("prediction,x,c\n\"@a,b\",2,blue\n-5,900,red\n")))
                .isEqualTo("input_prediction,prediction,p_-1,p_=1+1\n\"'@a,b\",-1,0.5,0.5\n-5,'=1+1,0.0,1.0\n");
    }

    @Test
    void takesRowsWithoutAHeaderInAnyOfTheTrainingLayouts() {
        for (String row : List.of("9,3,blue,-1", "9,3,blue", "3,blue", "9,3,")) {
            assertThat(classify(row).probabilities(0)[1]).isCloseTo(1 / (1 + Math.exp(-1)), within(1e-6));
        }
    }

    @Test
    void namesAMissingColumnAndAStrayWord() {
        assertThat(files.refusal(() -> classify("id,c\n1,red\n"))).contains("lacks the training file's column 'x'");
        assertThat(files.refusal(() -> classify("x,c\nbig,red\n"))).startsWith("new.csv:2: column 1 ('x'): 'big'");
    }

    @Test
    void takesImagesAsIdxOrAsATable() throws IOException {
        files.writeIdxSet("set");
        DataInfo images = files.load("data.idx=set").info();
        Model model = Model.of(new Network(List.of(2, 1), Activation.RELU, Loss.PERCEPTRON));
        float[] firstPixelAboveHalf = {1, 0, -0.5f};
        Path idx = files.write("new.gz", Fixtures.gzip(Fixtures.idx(new int[] {2, 1, 2}, 127, 9, 128, 9)));
        assertThat(csv(new BatchPrediction(idx, images, model, firstPixelAboveHalf, 1)))
                .isEqualTo("prediction\n7\n200\n");
        Path csv = files.write("new.csv", "label,p1,p2\n7,127,9\n7,128,9\n");
        assertThat(csv(new BatchPrediction(csv, images, model, firstPixelAboveHalf, 1)))
                .isEqualTo("label,prediction\n7,7\n7,200\n");
        Path scaled = files.write("new.csv", "p1,p2\n0.5,1\n");
        assertThat(files.refusal(() -> new BatchPrediction(scaled, images, model, firstPixelAboveHalf, 1)))
                .contains("0 to 255");
    }
}
