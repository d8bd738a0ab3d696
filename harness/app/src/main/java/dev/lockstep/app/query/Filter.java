package dev.lockstep.app.query;

import dev.lockstep.app.support.BadInput;
import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Conditions such as {@code loss < 0.1}, joined by {@code and} (or just a space) and the looser {@code or}. */
final class Filter implements Predicate<Listed> {
    private static final int LONGEST = 2000;
    private static final String FIELD = "[a-z][\\w.-]*+";
    private static final String OPERATOR = "<=|>=|!=|==|[=<>~]";
    private static final String JOINT = "(?:\\s*+,\\s*+|\\s++(?:and|(?<or>or))\\s++|\\s++)";

    /** A value without quotes runs on to the next condition, so it can hold spaces and commas. */
    private static final Pattern CONDITION = Pattern.compile(
            "(?<field>" + FIELD + ")\\s*+(?<operator>(?>" + OPERATOR + "))\\s*+"
                    + "(?:'(?<single>[^']*)'|\"(?<double>[^\"]*)\"|(?<bare>[^'\"=<>~][^=<>~]*?))"
                    + "(?:$|" + JOINT + "(?=" + FIELD + "\\s*+(?:" + OPERATOR + ")))",
            Pattern.CASE_INSENSITIVE);

    /** A run matches if it meets all the conditions of any one alternative. */
    private final List<List<Condition>> alternatives = new ArrayList<>();

    /** The runs tell which of a spec's keys are known. */
    Filter(String filter, List<Listed> runs) {
        String text = filter.strip();
        if (text.length() > LONGEST) {
            throw new BadInput("A filter can have " + LONGEST + " characters at most.");
        }
        Matcher next = CONDITION.matcher(text);
        List<Condition> conditions = new ArrayList<>();
        int at = 0;
        do {
            if (!next.region(at, text.length()).lookingAt()) {
                throw new BadInput("Cannot read the filter at " + Names.quote(text.substring(at))
                        + ". Write a field, one of = != < <= > >= ~, and a value, all in quotes: 'loss < 0.1'.");
            }
            conditions.add(new Condition(Fields.named(next.group("field"), runs), next.group("operator"), value(next)));
            at = next.end();
            if (at == text.length() || next.group("or") != null) {
                alternatives.add(List.copyOf(conditions));
                conditions.clear();
            }
        } while (at < text.length());
    }

    private static String value(Matcher condition) {
        String quoted = condition.group("single") != null ? condition.group("single") : condition.group("double");
        return quoted != null ? quoted : condition.group("bare");
    }

    @Override
    public boolean test(Listed run) {
        return alternatives.stream().anyMatch(all -> all.stream().allMatch(condition -> condition.test(run)));
    }
}
