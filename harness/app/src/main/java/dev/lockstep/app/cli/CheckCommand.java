package dev.lockstep.app.cli;

import dev.lockstep.app.api.Lockstep;
import dev.lockstep.app.check.CheckReport;
import dev.lockstep.app.check.CheckText;
import dev.lockstep.app.check.Replay;
import dev.lockstep.app.run.Plan;
import dev.lockstep.app.spec.Purpose;
import dev.lockstep.app.support.Json;
import dev.lockstep.app.terminal.Terminal;
import dev.lockstep.reference.CheckResult;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import tools.jackson.databind.node.ObjectNode;

@Command(
        name = "check",
        description = "Cross-check the implementations step by step against a float64 reference.",
        footer =
                "%nExit status: 0 all agree; 1 one is wrong; 2 bad input; 3 none is wrong, but one could not be checked.")
final class CheckCommand implements Callable<Integer> {
    @Mixin
    final SpecArguments spec = new SpecArguments();

    @Mixin
    final CommonOptions common = new CommonOptions();

    @Option(
            names = "--in-process",
            description = "Replay each failure's tiny case in this JVM, where a debugger started through LOCKSTEP_OPTS"
                    + " stops at your breakpoints.")
    private boolean inProcess;

    @Override
    public Integer call() {
        common.checkReports();
        CheckReport report;
        try (Lockstep lockstep = common.lockstep()) {
            report = lockstep.check(spec.source());
            Path page = lockstep.report(lockstep.store().experiment(report.id()), common.reports);
            print(report, page.toAbsolutePath());
        }
        if (inProcess) {
            replay(report);
        }
        return switch (report.status()) {
            case PASSED -> ExitStatus.SUCCESS;
            case INCONCLUSIVE -> ExitStatus.INCONCLUSIVE;
            default -> ExitStatus.FAILED;
        };
    }

    private void print(CheckReport report, Path page) {
        if (common.json) {
            ObjectNode json = Json.MAPPER
                    .createObjectNode()
                    .put("passed", report.passed())
                    .put("status", report.status().label())
                    .put("headline", report.headline())
                    .put("report", page.toString());
            Terminal.printJson(json.setAll(Json.MAPPER.<ObjectNode>valueToTree(report)));
        } else {
            Terminal.print(CheckText.of(report) + "\nReport: " + page);
        }
    }

    private void replay(CheckReport report) {
        if (report.failures().isEmpty()) {
            Terminal.message("Nothing failed, so there is nothing to replay.");
            return;
        }
        Plan plan = Plan.load(spec.source(), Purpose.RUN);
        for (CheckResult failure : report.failures()) {
            CheckResult replayed = Replay.inThisProcess(plan, failure, report.threads());
            Terminal.message("Replayed " + failure.implementation() + " in this process: " + replayed.summary());
        }
    }
}
