package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.check.CheckLayout;
import dev.lockstep.app.check.CheckReport;
import dev.lockstep.app.check.InProcessReplay;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.run.SpecSource;
import dev.lockstep.app.run.Watcher;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.terminal.Terminal;
import dev.lockstep.reference.CheckResult;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "check",
        description = "Cross-check the implementations step by step against a float64 reference.",
        footer =
                "%nExit status: 0 all agree; 1 one is wrong; 2 bad input; 3 none is wrong, but one could not be checked.")
final class CheckCommand extends ExperimentCommand {

    @Option(
            names = "--in-process",
            description = "Replay each failure's tiny case in this JVM, where a debugger started through LOCKSTEP_OPTS"
                    + " stops at your breakpoints.")
    private boolean inProcess;

    @Override
    int execute(Lockstep lockstep, SpecSource spec) {
        common.checkReports();
        CheckReport report = lockstep.check(spec);
        show(lockstep, report.id(), () -> CheckLayout.text(report), () -> {
            Map<String, Object> json = keysOf(report);
            json.put("passed", report.passed());
            json.put("status", report.status().label());
            json.put("headline", report.headline());
            return json;
        });
        if (inProcess) {
            replay(report, spec);
        }
        return switch (report.status()) {
            case PASSED -> ExitStatus.SUCCESS;
            case INCONCLUSIVE -> ExitStatus.INCONCLUSIVE;
            default -> ExitStatus.FAILED;
        };
    }

    private void replay(CheckReport report, SpecSource spec) {
        if (report.failures().isEmpty()) {
            Terminal.message("Nothing failed, so there is nothing to replay.");
            return;
        }
        Plan plan = Plan.load(spec, Purpose.RUN, Watcher.SILENT);
        for (CheckResult failure : report.failures()) {
            CheckResult replayed = InProcessReplay.inThisProcess(plan, failure, report.threads());
            Terminal.message("Replayed " + failure.implementation() + " in this process: " + replayed.summary());
        }
    }
}
