package dev.lockstep.app.report;

import dev.lockstep.app.analysis.Comparison;
import dev.lockstep.app.analysis.Group;
import dev.lockstep.app.analysis.History;
import dev.lockstep.app.analysis.RunConfiguration;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.document.Block;
import dev.lockstep.app.document.Cell;
import dev.lockstep.app.document.Figures;
import dev.lockstep.app.document.Section;
import dev.lockstep.app.document.Table;
import dev.lockstep.app.document.Unit;
import dev.lockstep.app.store.Provenance;
import dev.lockstep.app.store.Run;
import dev.lockstep.training.DataShape;
import dev.lockstep.training.Platform;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Where runs came from: their code, machine, data and settings. */
final class ProvenanceSection {
    private record Build(String implementation, String library, String codePath, int threads, String hash) {}

    private ProvenanceSection() {}

    static Section of(Legend legend) {
        Comparison comparison = legend.comparison();
        List<Block> blocks =
                codeAndMachine(comparison.runs().stream().map(History::run).toList());
        Set<String> hashes = new HashSet<>();
        for (Group group : legend.featured()) {
            if (hashes.add(group.data().hash())) {
                blocks.add(data(group.data()));
            }
        }
        Block.Facts shared = new Block.Facts("Shared settings");
        legend.groups().getFirst().configuration().settings().forEach((key, value) -> {
            if (!comparison.differingKeys().contains(key) && !key.equals("data_hash")) {
                shared.add(key, value);
            }
        });
        blocks.add(shared);
        return new Section("Provenance", "", blocks);
    }

    /** The caller may add to the list. */
    static List<Block> codeAndMachine(List<Run> runs) {
        if (runs.isEmpty()) {
            return new ArrayList<>();
        }
        Set<Build> builds = new LinkedHashSet<>();
        Set<Platform> platforms = new LinkedHashSet<>();
        for (Run run : runs) {
            Platform platform = run.platform();
            if (platform != null) {
                platforms.add(platform);
                builds.add(new Build(
                        run.implementation(),
                        platform.library(),
                        platform.codePath(),
                        platform.threads(),
                        run.provenance().buildHash()));
            }
        }
        Table<Build> code = new Table<>("code", List.copyOf(builds))
                .titled("Implementations")
                .column("Implementation", build -> Cell.implementation(build.implementation()))
                .column("Library", build -> Cell.prose(build.library()))
                .column("Code path", build -> Cell.prose(build.codePath()))
                .column("Threads", Unit.COUNT, Build::threads)
                .column("Build", build -> Cell.code(RunConfiguration.shortHash(build.hash())));
        List<Provenance> sources = runs.stream().map(Run::provenance).distinct().toList();
        Block.Facts machine = new Block.Facts("Machine and source")
                .add("CPU", distinct(platforms, one -> one.cpu() + ", " + Figures.count(one.cores(), "core")))
                .add("System", distinct(platforms, Platform::os))
                .add("Java", distinct(platforms, Platform::jvm))
                .add("Git commit", distinct(sources, ProvenanceSection::commit))
                .add("Lockstep", distinct(sources, Provenance::lockstepVersion));
        return new ArrayList<>(List.of(code, machine));
    }

    private static String commit(Provenance source) {
        return source.gitCommit() == null
                ? "none"
                : RunConfiguration.shortHash(source.gitCommit())
                        + (source.gitDirty() ? " with uncommitted changes" : "");
    }

    private static <T> String distinct(Collection<T> items, Function<T, String> value) {
        return items.isEmpty()
                ? Figures.NONE
                : Figures.list(items.stream().map(value).distinct().toList());
    }

    private static Block data(DataInfo data) {
        DataShape shape = data.shape();
        String held = shape.validationRows() > 0 ? Figures.count(shape.validationRows()) + " validation, " : "";
        String rows =
                Figures.count(shape.trainRows()) + " training, " + held + Figures.count(shape.testRows()) + " test";
        String guessing = "; always guessing the commonest scores " + Figures.percent(data.commonestShare());
        Block.Facts facts = new Block.Facts("Data")
                .add("Name", data.name())
                .add("Rows", rows)
                .add("Features", Figures.count(shape.features()))
                .add("Classes", Figures.count(shape.classes()) + guessing)
                .add("Hash", RunConfiguration.shortHash(data.hash()));
        data.notes().forEach(note -> facts.add("Note", note));
        return facts;
    }
}
