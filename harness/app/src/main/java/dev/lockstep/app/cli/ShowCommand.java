package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.data.DataInfo;
import dev.lockstep.app.export.RunLayout;
import dev.lockstep.app.export.RunsJson;
import dev.lockstep.app.query.Listed;
import dev.lockstep.app.store.Run;
import dev.lockstep.app.store.Store;
import dev.lockstep.app.terminal.Terminal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show one run: its settings, provenance, epochs and confusion counts.")
final class ShowCommand implements Callable<Integer> {
    @Parameters(paramLabel = "RUN", arity = "0..1", description = "An id or its start, 'best', or 'latest' (default).")
    String reference = "latest";

    @Option(names = "--all-epochs", description = "Leave out none of a long run's epochs.")
    boolean everyEpoch;

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Override
    public Integer call() {
        try (Lockstep lockstep = common.lockstep()) {
            Store store = lockstep.store();
            Run run = lockstep.find(reference);
            if (common.json) {
                Map<String, Object> json = new LinkedHashMap<>();
                json.put("runs", RunsJson.of(store, List.of(run)));
                json.put("data", store.dataInfo(run, DataInfo.class));
                store.confusion(run).ifPresent(counts -> json.put("confusion", counts));
                Terminal.printJson(json);
            } else {
                Listed.of(store, List.of(run))
                        .forEach(listed -> Terminal.print(RunLayout.text(store, listed, everyEpoch)));
            }
        }
        return ExitStatus.SUCCESS;
    }
}
