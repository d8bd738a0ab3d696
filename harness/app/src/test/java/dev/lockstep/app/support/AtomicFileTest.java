package dev.lockstep.app.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicFileTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"rw-------", "rw-rw-rw-", "r--r-----"})
    void aReplacedFileKeepsItsPermissionsAndIsPrivateMeanwhile(String permissions) throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(permissions));
        AtomicFile.write(
                file,
                temporary -> assertThat(permissionsOf(Files.writeString(temporary, "new")))
                        .isEqualTo("rw-------"));
        assertThat(file).hasContent("new");
        assertThat(permissionsOf(file)).isEqualTo(permissions);
    }

    @Test
    void aLinkStaysALinkWhetherOrNotItsTargetExists() throws IOException {
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("elsewhere/file"));
        for (String text : new String[] {"created", "replaced"}) {
            AtomicFile.writeString(link, text);
            assertThat(link).isSymbolicLink();
            assertThat(folder.resolve("elsewhere/file")).hasContent(text);
        }
    }

    private static String permissionsOf(Path file) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(file));
    }
}
