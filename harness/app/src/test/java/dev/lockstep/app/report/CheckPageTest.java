package dev.lockstep.app.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Activation;
import dev.lockstep.api.Dataset;
import dev.lockstep.api.Implementation;
import dev.lockstep.api.Loss;
import dev.lockstep.api.Network;
import dev.lockstep.api.Optimizer;
import dev.lockstep.api.Setup;
import dev.lockstep.api.Trainer;
import dev.lockstep.api.model.Model;
import dev.lockstep.api.model.ModelImplementation;
import dev.lockstep.api.model.ModelSetup;
import dev.lockstep.app.check.CheckLayout;
import dev.lockstep.app.check.CheckReport;
import dev.lockstep.app.store.Experiment;
import dev.lockstep.app.store.ExperimentLog;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.support.Json;
import dev.lockstep.reference.CheckResult;
import dev.lockstep.reference.CrossCheck;
import dev.lockstep.reference.Depth;
import dev.lockstep.reference.ReferenceImplementation;
import dev.lockstep.reference.TrainingPlan;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckPageTest {
    private static final String NAME = "<b>mine</b>";

    @TempDir
    Path folder;

    /** Decays by NaN, so that the result holds numbers which JSON has no form for. */
    private static final class NotFinite implements Implementation {
        @Override
        public String name() {
            return NAME;
        }

        @Override
        public String library() {
            return "none";
        }

        @Override
        public Trainer open(Setup setup) {
            Optimizer broken = new Optimizer.Sgd(0, Double.NaN);
            return new ReferenceImplementation()
                    .open(new Setup(setup.network(), broken, setup.parameters(), setup.data(), 1));
        }
    }

    private static CheckResult check(Implementation implementation) {
        Model model = Model.of(new Network(List.of(1, 1, 2), Activation.TANH, Loss.CROSS_ENTROPY));
        Dataset data = new Dataset(1, new float[] {1, -2, 3}, new int[] {0, 1, 0});
        ModelSetup setup = new ModelSetup(model, Optimizer.Sgd.PLAIN, new float[] {0.5f, 0, 1, -1, 0, 0}, data, 1);
        return CrossCheck.run(
                ModelImplementation.of(implementation), setup, TrainingPlan.inOrder(2, 2, 3, 0.1), Depth.FULL);
    }

    private static CheckReport storeCheck(Store store) {
        ExperimentLog log = store.startExperiment(Experiment.Kind.CHECK, "tiny");
        List<CheckResult> results = List.of(check(new NotFinite()), check(new ReferenceImplementation()));
        CheckReport report =
                new CheckReport(1, log.id(), Json.MAPPER.createObjectNode(), "", 0, 1, Map.of(), results, List.of());
        log.attach("check", report);
        log.finish(report.status(), report.headline(), null);
        return report;
    }

    @Test
    void aStoredCheckReadsAsItDidWhenMade() {
        try (Store store = Store.open(folder)) {
            CheckReport made = storeCheck(store);
            assertThat(CheckLayout.text(CheckReport.stored(store, made.id()).orElseThrow()))
                    .isEqualTo(CheckLayout.text(made))
                    .contains("layer 2, bias gradient: not finite", "b[0] is NaN", "actual   [NaN, NaN]");
        }
    }

    @Test
    void aCheckWithNoResultYetHasAPage() throws IOException {
        try (Store store = Store.open(folder)) {
            String id = store.startExperiment(Experiment.Kind.CHECK, "tiny").id();
            assertThat(Files.readString(Reports.write(store, store.experiment(id), folder.resolve("reports"))))
                    .contains("Cross-check", "running");
        }
    }

    @Tag("full")
    @Test
    void showsEachLayersErrorInTheBrowser() {
        try (Store store = Store.open(folder);
                Browser browser = new Browser()) {
            browser.open(Reports.write(store, store.experiment(storeCheck(store).id()), folder.resolve("reports")));
            assertThat(browser.rows("errors-0")).contains(List.of("layer 2", "bias gradient", "∞"));
            assertThat(browser.option("error-chart-0").toString()).contains("layer 1", "layer 2", "output");
        }
    }
}
