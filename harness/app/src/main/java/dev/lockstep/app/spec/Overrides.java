package dev.lockstep.app.spec;

import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.List;

/** Applies {@code key=value} and {@code outer.inner=value} to a spec as written. */
final class Overrides {
    private Overrides() {}

    static SpecNode.Mapping apply(SpecNode.Mapping spec, String override) {
        SourceLocation location =
                new SourceLocation("override " + Names.quote(override), 0, SourceLocation.Layer.OVERRIDE);
        int equals = override.indexOf('=');
        if (equals < 1) {
            throw new SpecError(location, "write an override as key=value with no spaces, such as lr=0.05.");
        }
        List<String> path = List.of(override.substring(0, equals).strip().split("\\.", Limits.SPEC_DEPTH));
        return set(spec, path, value(override.substring(equals + 1).strip(), location));
    }

    private static SpecNode value(String text, SourceLocation location) {
        if (text.isEmpty() || "[{\"'".indexOf(text.charAt(0)) < 0) {
            return new SpecNode.Scalar(location, text, false);
        }
        // The brackets around a list are optional, also where its items are lists or in quotes.
        SpecNode list = YamlDocument.read("[" + text + "]", location);
        return list instanceof SpecNode.Items items && items.items().size() == 1
                ? items.items().get(0)
                : list;
    }

    private static SpecNode.Mapping set(SpecNode.Mapping mapping, List<String> path, SpecNode value) {
        String key = path.get(0);
        List<SpecNode.Entry> entries = new ArrayList<>(mapping.entries());
        int at = 0;
        while (at < entries.size() && !Names.fold(entries.get(at).key()).equals(Names.fold(key))) {
            at++;
        }
        SpecNode.Mapping inner = new SpecNode.Mapping(value.location(), List.of());
        if (at < entries.size()) {
            SpecNode old = entries.remove(at).value();
            if (Names.fold(key).equals(Keys.DATA.name())) {
                old = DataKeys.spelledOut(old);
            }
            if (old instanceof SpecNode.Mapping existing) {
                inner = existing;
            }
        }
        SpecNode replacement = path.size() == 1 ? value : set(inner, path.subList(1, path.size()), value);
        entries.add(at, new SpecNode.Entry(value.location(), key, replacement));
        return new SpecNode.Mapping(mapping.location(), entries);
    }
}
