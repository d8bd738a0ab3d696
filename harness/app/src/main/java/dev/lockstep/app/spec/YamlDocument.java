package dev.lockstep.app.spec;

import dev.lockstep.app.support.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Parse;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;

/** Reads YAML. It uses the parser's event API, because only that can limit depth and alias expansion while parsing. */
final class YamlDocument {
    private record Anchored(SpecNode node, int values) {}

    private final Iterator<Event> events;
    private final SourceLocation source;
    private final Map<String, Anchored> anchors = new HashMap<>();
    private int values;

    private YamlDocument(String text, SourceLocation source) {
        this.events =
                new Parse(LoadSettings.builder().build()).parseString(text).iterator();
        this.source = source;
    }

    static SpecNode read(String text, SourceLocation source) {
        try {
            return new YamlDocument(text, source).root();
        } catch (MarkedYamlEngineException e) {
            // An unclosed bracket or quote is noticed far from where it was opened.
            int line = e.getProblemMark().map(mark -> mark.getLine() + 1).orElse(0);
            int from = e.getContextMark().map(mark -> mark.getLine() + 1).orElse(line);
            String context = from == line ? "" : " (" + e.getContext() + " from line " + from + ")";
            throw new SpecError(
                    source.atLine(line),
                    "this is not valid YAML: " + e.getProblem() + context
                            + ". Check the indentation (spaces, not tabs), brackets and quotes.");
        } catch (YamlEngineException | IllegalArgumentException e) {
            throw new SpecError(source, "this is not valid YAML: " + e.getMessage() + ". Save it as plain UTF-8 text.");
        }
    }

    private SpecNode root() {
        SpecNode root = null;
        while (events.hasNext()) {
            Event event = events.next();
            if (event instanceof DocumentStartEvent) {
                SpecNode document = node(events.next(), 0);
                if (root == null || root.isNothing()) {
                    root = document;
                } else if (!document.isNothing()) {
                    throw new SpecError(locationOf(event), "a second document starts here. Keep one spec in a file.");
                }
            }
        }
        return root == null ? new SpecNode.Scalar(source, "", false) : root;
    }

    private SpecNode node(Event event, int depth) {
        SourceLocation location = locationOf(event);
        if (event instanceof AliasEvent alias) {
            String name = alias.getAlias().getValue();
            Anchored anchored = anchors.get(name);
            if (anchored == null) {
                throw new SpecError(location, "no finished anchor before this is named " + Names.quote(name) + ".");
            }
            values = checked(location, values + anchored.values(), depth);
            return anchored.node();
        }
        int before = values;
        values = checked(location, values + 1, depth);
        SpecNode node = event instanceof ScalarEvent scalar
                ? new SpecNode.Scalar(location, scalar.getValue(), !scalar.isPlain())
                : collection(event, depth);
        ((NodeEvent) event)
                .getAnchor()
                .ifPresent(anchor -> anchors.put(anchor.getValue(), new Anchored(node, values - before)));
        return node;
    }

    static int checked(SourceLocation location, int values, int depth) {
        if (depth > Limits.SPEC_DEPTH) {
            throw new SpecError(location, "a spec may nest " + Limits.SPEC_DEPTH + " levels deep at most.");
        }
        if (values > Limits.SPEC_VALUES) {
            throw new SpecError(location, "a spec may hold " + Names.count(Limits.SPEC_VALUES, "value") + " at most.");
        }
        return values;
    }

    private SpecNode collection(Event start, int depth) {
        List<SpecNode> children = new ArrayList<>();
        for (Event next = events.next(); !(next instanceof CollectionEndEvent); next = events.next()) {
            children.add(node(next, depth + 1));
        }
        return start instanceof MappingStartEvent
                ? mapping(locationOf(start), children)
                : new SpecNode.Items(locationOf(start), children);
    }

    private static SpecNode mapping(SourceLocation location, List<SpecNode> keysAndValues) {
        List<SpecNode.Entry> entries = new ArrayList<>();
        List<SpecNode> merged = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < keysAndValues.size(); i += 2) {
            SpecNode value = keysAndValues.get(i + 1);
            if (!(keysAndValues.get(i) instanceof SpecNode.Scalar key)) {
                throw new SpecError(keysAndValues.get(i).location(), "a key must be a plain word.");
            }
            if (key.text().equals("<<") && !key.quoted()) {
                merged.addAll(value instanceof SpecNode.Items list ? list.items() : List.of(value));
            } else {
                entries.add(new SpecNode.Entry(key.location(), key.text(), value));
                seen.add(Names.fold(key.text()));
            }
        }
        // A mapping's own keys win over merged ones, and earlier merges over later.
        for (SpecNode other : merged) {
            if (!(other instanceof SpecNode.Mapping mapping)) {
                throw new SpecError(other.location(), "<< merges mappings, not " + other.describe() + ".");
            }
            entries.addAll(mapping.entries().stream()
                    .filter(entry -> !seen.contains(Names.fold(entry.key())))
                    .toList());
            mapping.entries().forEach(entry -> seen.add(Names.fold(entry.key())));
        }
        return new SpecNode.Mapping(location, entries);
    }

    private SourceLocation locationOf(Event event) {
        return source.atLine(
                event.getStartMark().map(mark -> mark.getLine() + 1).orElse(0));
    }
}
