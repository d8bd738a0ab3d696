package dev.lockstep.app.spec;

import dev.lockstep.app.support.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The state of parsing one spec. It collects all errors, so that they are reported together. */
final class ParseContext {
    private static final int MOST_SHOWN = 50;

    private final @Nullable Path folder;
    private final List<SpecError> errors = new ArrayList<>();

    /** @param folder the base of relative paths, or null for a stored spec, whose files need not exist any more */
    ParseContext(@Nullable Path folder) {
        this.folder = folder;
    }

    @Nullable
    Path folder() {
        return folder;
    }

    void add(SpecError error) {
        errors.add(error);
    }

    void add(SourceLocation location, String problem) {
        add(new SpecError(location, problem));
    }

    /** Returns the parser's result, or records its error and returns null. */
    <T> @Nullable T attempt(Supplier<@Nullable T> parser) {
        try {
            return parser.get();
        } catch (SpecError error) {
            add(error);
            return null;
        }
    }

    void finish() {
        if (errors.isEmpty()) {
            return;
        }
        List<String> all = errors.stream()
                .sorted(Comparator.comparing(
                                (SpecError error) -> error.location().layer())
                        .thenComparingInt(error -> error.location().line()))
                .map(error -> String.valueOf(error.getMessage()))
                .distinct()
                .toList();
        List<String> shown = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_SHOWN)));
        if (all.size() > shown.size()) {
            shown.add("There are " + (all.size() - shown.size()) + " more mistakes.");
        }
        throw new BadInput(shown);
    }
}
