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
    private final SourceLocation source;
    private int values;

    private JsonDocument(JsonParser parser, SourceLocation source) {
        this.parser = parser;
        this.source = source;
    }

    static SpecNode read(String text, SourceLocation source) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), text)) {
            if (parser.nextToken() == null) {
                return new SpecNode.Scalar(source, "", false);
            }
            JsonDocument document = new JsonDocument(parser, source);
            SpecNode root = document.node(0);
            if (parser.nextToken() != null) {
                throw new SpecError(document.here(), "a second document starts here. Keep one spec in a file.");
            }
            return root;
        } catch (JacksonException e) {
            int line = e.getLocation() == null ? 0 : e.getLocation().getLineNr();
            throw new SpecError(source.atLine(line), "this is not valid JSON: " + e.getOriginalMessage());
        }
    }

    private SpecNode node(int depth) {
        SourceLocation location = here();
        values = YamlDocument.checked(location, values + 1, depth);
        if (parser.isExpectedStartObjectToken()) {
            List<SpecNode.Entry> entries = new ArrayList<>();
            for (String key = parser.nextName(); key != null; key = parser.nextName()) {
                SourceLocation keyLocation = here();
                parser.nextToken();
                entries.add(new SpecNode.Entry(keyLocation, key, node(depth + 1)));
            }
            return new SpecNode.Mapping(location, entries);
        }
        if (parser.isExpectedStartArrayToken()) {
            List<SpecNode> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(node(depth + 1));
            }
            return new SpecNode.Items(location, items);
        }
        return new SpecNode.Scalar(location, parser.getString(), parser.hasToken(JsonToken.VALUE_STRING));
    }

    private SourceLocation here() {
        return source.atLine(parser.currentTokenLocation().getLineNr());
    }
}
