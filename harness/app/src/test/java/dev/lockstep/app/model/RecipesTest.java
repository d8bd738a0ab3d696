package dev.lockstep.app.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.api.Optimizer;
import dev.lockstep.app.data.Fixtures;
import dev.lockstep.training.Init;
import dev.lockstep.training.Recipe;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipesTest {
    @TempDir
    Path folder;

    private Recipe recipe(String... keys) {
        Fixtures files = new Fixtures(folder);
        return Recipes.of(files.spec(keys), files.load(keys).info());
    }

    @Test
    void fitsTheNetworkToTheData() {
        Recipe recipe =
                recipe("data=blobs", "hidden=5,4", "optimizer=adamw", "weight_decay=0.5", "init=normal", "init_std=2");
        assertThat(recipe.model().widths()).containsExactly(2, 5, 4, 3);
        assertThat(recipe.optimizer()).isEqualTo(new Optimizer.Adam(0.5, true));
        assertThat(recipe.init()).isEqualTo(new Init.Normal(2));
        assertThat(recipe("data=or", "loss=perceptron").model().widths()).containsExactly(2, 1);
    }

    @Test
    void refusesWhatTheDataRulesOut() {
        Fixtures files = new Fixtures(folder);
        assertThat(files.refusal(() -> recipe("data=blobs", "loss=perceptron")))
                .contains("two classes, and blobs has 3");
        assertThat(files.refusal(() -> recipe("data=fashion-mnist-mini", "hidden=100000,500")))
                .contains("100,000,000 parameters");
        assertThat(files.refusal(() -> recipe("data=fashion-mnist-mini", "hidden=100000", "batch_size=6000")))
                .contains("Lower batch_size");
    }
}
