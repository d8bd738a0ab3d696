package dev.lockstep.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.spark.launcher.JavaModuleOptions;
import org.junit.jupiter.api.Test;

class JvmOptionsTest {
    @Test
    void theDriverGetsWhatSparksOwnLauncherGives() throws IOException {
        assertThat(Files.readAllLines(Path.of("target/classes/jvm.options")))
                .filteredOn(line -> !line.startsWith("#"))
                .containsExactlyElementsOf(Arrays.stream(JavaModuleOptions.defaultModuleOptionArray())
                        .filter(option ->
                                !option.matches(".*(IgnoreUnrecognized|incubator.vector|sun.security.action).*"))
                        .toList());
    }
}
