package dev.lockstep.app.cli;

import dev.lockstep.app.support.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Runs the common commands on a throwaway store, so that the launcher can archive the classes that they load. */
public final class Rehearsal {
    private static final String SPEC = """
            data: fashion-mnist-mini
            hidden: [64]
            epochs: 2
            implementations: [scratch]
            """;

    private Rehearsal() {}

    public static void main(String[] args) throws IOException {
        Path folder = Files.createTempDirectory("lockstep-");
        try {
            String spec = Files.writeString(folder.resolve("spec.yaml"), SPEC).toString();
            Files.writeString(folder.resolve("rows.csv"), "x,y,kind\n" + "1.5,2,a\n3,0.5,b\n".repeat(10));
            String table = Files.writeString(folder.resolve("table.yaml"), "data: {train: rows.csv}\nepochs: 2")
                    .toString();
            String sweep = "sweep={space: {lr: [0.1, 0.2]}}";
            Main.execute("--help");
            for (List<String> command : List.of(
                    List.of("run", spec),
                    List.of("run", table, "implementations=scratch,ejml", "seed=1,2", "--json"),
                    List.of("sweep", spec, "data=blobs", sweep, "--jobs", "1"),
                    List.of("runs"),
                    List.of("show", "latest"))) {
                List<String> line = new ArrayList<>(command);
                line.addAll(List.of("--store", folder + "/store", "--reports", folder + "/reports"));
                Main.execute(line.toArray(String[]::new));
            }
        } finally {
            Folders.deleteTree(folder);
        }
        System.exit(0);
    }
}
