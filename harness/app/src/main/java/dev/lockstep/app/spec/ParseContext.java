package dev.lockstep.app.spec;

import dev.lockstep.app.support.BadInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One pass over a spec, which gathers every mistake before it reports any. */
final class ParseContext {
    private static final int MOST_SHOWN = 50;

    private final @Nullable Path folder;
    private final List<SpecError> mistakes = new ArrayList<>();

    /** @param folder what paths are relative to, or null for a stored spec, whose files need not exist any more */
    ParseContext(@Nullable Path folder) {
        this.folder = folder;
    }

    @Nullable
    Path folder() {
        return folder;
    }

    void add(SpecError mistake) {
        mistakes.add(mistake);
    }

    void add(SourceLocation place, String problem) {
        add(new SpecError(place, problem));
    }

    void finish() {
        if (mistakes.isEmpty()) {
            return;
        }
        List<String> all = mistakes.stream()
                .sorted(Comparator.comparing(
                                (SpecError mistake) -> mistake.place().layer())
                        .thenComparingInt(mistake -> mistake.place().line()))
                .map(mistake -> String.valueOf(mistake.getMessage()))
                .distinct()
                .toList();
        List<String> shown = new ArrayList<>(all.subList(0, Math.min(all.size(), MOST_SHOWN)));
        if (all.size() > shown.size()) {
            shown.add("There are " + (all.size() - shown.size()) + " more mistakes.");
        }
        throw new BadInput(shown);
    }
}
