package dev.lockstep.app.spec;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** Reads JSON by its own parser: the YAML parser refuses the tabs that JSON is often indented with. */
final class JsonDocument {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private final JsonParser parser;
    private final Place source;
    private int values;

    private JsonDocument(JsonParser parser, Place source) {
        this.parser = parser;
        this.source = source;
    }

    static Node read(String text, Place source) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() == null) {
                return new Node.Scalar(source, "", false);
            }
            JsonDocument document = new JsonDocument(parser, source);
            Node root = document.node(0);
            if (parser.nextToken() != null) {
                throw new Mistake(document.here(), "a second document starts here. Keep one spec in a file.");
            }
            return root;
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw new Mistake(source.atLine(line), "this is not valid JSON: " + e.getOriginalMessage());
        }
    }

    private Node node(int depth) {
        Place place = here();
        values = YamlDocument.checked(place, values + 1, depth);
        if (parser.isExpectedStartObjectToken()) {
            List<Node.Entry> entries = new ArrayList<>();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                Place keyPlace = here();
                parser.nextToken();
                entries.add(new Node.Entry(keyPlace, key, node(depth + 1)));
            }
            return new Node.Mapping(place, entries);
        }
        if (parser.isExpectedStartArrayToken()) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(node(depth + 1));
            }
            return new Node.Items(place, items);
        }
        return new Node.Scalar(place, parser.getString(), parser.hasToken(JsonToken.VALUE_STRING));
    }

    private Place here() {
        return source.atLine(parser.currentTokenLocation().getLineNr());
    }
}
