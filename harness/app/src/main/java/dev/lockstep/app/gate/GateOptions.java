package dev.lockstep.app.gate;

import dev.lockstep.app.support.BadInput;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How to run a gate.
 *
 * @param oldBuild a plug-in to time in turn with the spec's; without a baseline, to compare with in everything
 * @param threads absent for the baseline's
 * @param required questions that fail where they cannot be judged
 * @param reportOnly questions that do not count towards the verdict
 * @param budget after which no more is sampled than a first answer needs
 */
public record GateOptions(
        @Nullable Path baseline,
        @Nullable Path oldBuild,
        @Nullable Integer threads,
        Set<Question> required,
        Set<Question> reportOnly,
        boolean skipSpeed,
        Duration budget) {

    public static final int DEFAULT_BUDGET_SECONDS = 900;

    public GateOptions {
        if (baseline == null && oldBuild == null) {
            throw new BadInput("Name what to compare with: --baseline FILE, --against OLD, or both.");
        }
        if (reportOnly.contains(Question.CORRECTNESS)) {
            throw new BadInput(
                    "--report-only takes accuracy, convergence or speed. A wrong implementation always fails.");
        }
        if (budget.isNegative()) {
            throw new BadInput("--budget takes a number of seconds that is not negative.");
        }
        for (Question question : required) {
            if (reportOnly.contains(question) || (skipSpeed && question == Question.SPEED)) {
                throw new BadInput("--require " + question.label() + " contradicts leaving it out of the verdict.");
            }
        }
    }

    public static GateOptions of(Path baseline) {
        return new GateOptions(
                baseline, null, null, Set.of(), Set.of(), false, Duration.ofSeconds(DEFAULT_BUDGET_SECONDS));
    }

    Judgement applyTo(Judgement judgement) {
        if (reportOnly.contains(judgement.question())) {
            return judgement.reportedOnly();
        }
        return judgement.answer() == Answer.NOT_JUDGED && required.contains(judgement.question())
                ? judgement.answered(Answer.FAIL, "it is required and could not be judged: " + judgement.detail())
                : judgement;
    }
}
