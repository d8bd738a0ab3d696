package dev.lockstep.app.document;

import java.util.List;
import java.util.stream.Stream;

/** Colours by their names in the stylesheet, which has a light and a dark value for each. */
public final class Colours {
    public static final String ACCENT = "var(--accent)";
    public static final String GOOD = "var(--good)";
    public static final String WARNING = "var(--warning)";
    public static final String BAD = "var(--bad)";
    public static final String MUTED = "var(--muted)";

    private static final List<String> BUILT_IN = List.of("scratch", "ejml", "dl4j", "pytorch");
    /** These leave out the pale blue, which is too near the colour of scratch, a plug-in's usual rival. */
    private static final List<Integer> FOR_PLUG_INS = List.of(4, 6, 7);

    private static final int SERIES = 8;

    private Colours() {}

    /** An implementation's colour, which depends on its name alone and so is the same on every page. */
    public static String of(String implementation) {
        int known = BUILT_IN.indexOf(implementation);
        return series(
                known >= 0 ? known : FOR_PLUG_INS.get(Math.floorMod(implementation.hashCode(), FOR_PLUG_INS.size())));
    }

    /** An implementation's colour, then all the others; those that stand for other implementations come last. */
    public static List<String> besides(String implementation) {
        return Stream.concat(
                        Stream.of(of(implementation)),
                        Stream.of(4, 6, 5, 7, 3, 1, 2, 0).map(Colours::series))
                .distinct()
                .toList();
    }

    /** For things other than implementations. The colours repeat after eight. */
    public static String series(int index) {
        return "var(--series-" + index % SERIES + ")";
    }
}
