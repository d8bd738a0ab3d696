package dev.lockstep.app.spec;

/** One fault in a spec. It ends the reading of its own value only. */
final class Mistake extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Place place;

    Mistake(Place place, String problem) {
        super(place + ": " + problem, null, false, false);
        this.place = place;
    }

    Place place() {
        return place;
    }
}
