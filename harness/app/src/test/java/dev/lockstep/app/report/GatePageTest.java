package dev.lockstep.app.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.lockstep.app.gate.Answer;
import dev.lockstep.app.gate.GateResult;
import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.gate.Judgement;
import dev.lockstep.app.gate.Judgement.Change;
import dev.lockstep.app.gate.Question;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GatePageTest {
    private static final String MARKUP = "<img src=x onerror=alert(1)>";

    @TempDir
    Path folder;

    @Test
    @Tag("full")
    void showsTheDifferencesAndTheHistoryOfItsSpecUpToItself() {
        try (Store store = Store.open(folder.resolve("store"));
                Browser browser = new Browser()) {
            gate(store, "mini", "aaa", 0.84);
            gate(store, "other", "aaa", 0.5);
            gate(store, "mini", "aaa", 0.835);
            String shown = gate(store, "mini", "bbb", 0.81);
            gate(store, "mini", "ccc", 0.7);

            browser.open(Reports.write(store, store.experiment(shown), folder));

            assertThat(browser.rows("judgements").get(0)).contains("FAIL", "84.00%", "81.00%", "-4.0 to -2.0");
            Map<String, String> saved = browser.savedCsv("judgements", folder).getFirst();
            assertThat(saved).containsEntry("Now (fraction)", "0.81").containsEntry("Fails at (fraction)", "-0.015");
            assertThat(Double.valueOf(saved.get("Interval low (fraction)"))).isCloseTo(-0.04, within(1e-12));
            assertThat(browser.rows("spec-changes")).containsExactly(List.of("name", "mini", MARKUP));
            assertThat(browser.rows("history")).extracting(row -> row.get(0)).containsExactly("aaa", "aaa (2)", "bbb");
            assertThat(browser.option("history-accuracy").get("series").toString())
                    .contains("0.84", "0.835", "0.81")
                    .doesNotContain("0.7,", "0.7]");
            assertThat(browser.option("change-accuracy").toString()).contains("\"xAxis\":-1.5");
        }
    }

    @Test
    void aGateThatWasInterruptedStillHasAPage() {
        try (Store store = Store.open(folder.resolve("store"))) {
            String id = store.startExperiment(Experiment.Kind.GATE, "mini").id();
            assertThat(Reports.write(store, store.experiment(id), folder))
                    .content()
                    .contains("There is no result yet.");
        }
    }

    private static String gate(Store store, String name, String commit, double accuracy) {
        double change = accuracy - 0.84;
        Answer answer = change < -0.015 ? Answer.FAIL : Answer.PASS;
        Change interval = new Change(change, change - 0.01, change + 0.01, -0.015, 8);
        GateResult result = new GateResult(
                1,
                name,
                answer,
                "base.json",
                Map.of(GateResult.COMMIT, commit),
                0.8,
                List.of(new Judgement("scratch", Question.ACCURACY, answer, true, 0.84, accuracy, interval, "")),
                List.of(),
                List.of(new Difference("name", "mini", MARKUP)),
                List.of());
        ExperimentLog log = store.startExperiment(Experiment.Kind.GATE, name);
        log.attach(GateResult.ATTACHMENT, result);
        log.finish(
                answer == Answer.FAIL ? Experiment.Status.FAILED : Experiment.Status.PASSED, result.headline(), null);
        return log.id();
    }
}
