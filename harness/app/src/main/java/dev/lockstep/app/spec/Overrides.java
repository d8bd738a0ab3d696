package dev.lockstep.app.spec;

import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.List;

/** Applies {@code key=value} and {@code outer.inner=value} to a spec as written. */
final class Overrides {
    private Overrides() {}

    static Node.Mapping apply(Node.Mapping spec, String override) {
        Place place = new Place("override " + Names.quote(override), 0, Place.Layer.OVERRIDE);
        int equals = override.indexOf('=');
        if (equals < 1) {
            throw new Mistake(place, "write an override as key=value with no spaces, such as lr=0.05.");
        }
        List<String> path = List.of(override.substring(0, equals).strip().split("\\.", Limits.SPEC_DEPTH));
        return set(spec, path, value(override.substring(equals + 1).strip(), place));
    }

    private static Node value(String text, Place place) {
        if (text.isEmpty() || "[{\"'".indexOf(text.charAt(0)) < 0) {
            return new Node.Scalar(place, text, false);
        }
        // The brackets around a list are optional, also where its items are lists or in quotes.
        Node list = YamlDocument.read("[" + text + "]", place);
        return list instanceof Node.Items items && items.items().size() == 1
                ? items.items().get(0)
                : list;
    }

    private static Node.Mapping set(Node.Mapping mapping, List<String> path, Node value) {
        String key = path.get(0);
        List<Node.Entry> entries = new ArrayList<>(mapping.entries());
        int at = 0;
        while (at < entries.size() && !Names.fold(entries.get(at).key()).equals(Names.fold(key))) {
            at++;
        }
        Node.Mapping inner = new Node.Mapping(value.place(), List.of());
        if (at < entries.size()) {
            Node old = entries.remove(at).value();
            if (Names.fold(key).equals(Keys.DATA.name())) {
                old = DataKeys.spelledOut(old);
            }
            if (old instanceof Node.Mapping existing) {
                inner = existing;
            }
        }
        Node replacement = path.size() == 1 ? value : set(inner, path.subList(1, path.size()), value);
        entries.add(at, new Node.Entry(value.place(), key, replacement));
        return new Node.Mapping(mapping.place(), entries);
    }
}
