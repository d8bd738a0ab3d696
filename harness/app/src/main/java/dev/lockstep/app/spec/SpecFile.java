package dev.lockstep.app.spec;

import dev.lockstep.app.support.BadInput;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;

/** Reads a spec from YAML or JSON. */
public final class SpecFile {
    private SpecFile() {}

    /**
     * The spec with its defaults filled in.
     *
     * @param overrides each {@code key=value}
     * @throws BadInput with every mistake in the file and the overrides, one a line
     */
    public static Spec load(Path file, List<String> overrides, Purpose purpose) {
        String text = text(file);
        String name = String.valueOf(file.getFileName());
        SourceLocation source = new SourceLocation(file.toString(), 0, SourceLocation.Layer.FILE);
        SpecNode root;
        try {
            root = name.toLowerCase(Locale.ROOT).endsWith(".json")
                    ? JsonDocument.read(text, source)
                    : YamlDocument.read(text, source);
        } catch (SpecError error) {
            throw new BadInput(String.valueOf(error.getMessage()), error);
        }
        String stem = name.lastIndexOf('.') > 0 ? name.substring(0, name.lastIndexOf('.')) : name;
        Path folder = Objects.requireNonNull(file.toAbsolutePath().getParent());
        Spec spec = resolve(root, overrides, stem, purpose, new ParseContext(folder));
        new WorkloadLimits(spec).checkCounts();
        return spec;
    }

    static Spec resolve(
            SpecNode root, List<String> overrides, String defaultName, Purpose purpose, ParseContext context) {
        SourceLocation source = root.location().atLine(0);
        if (!(root instanceof SpecNode.Mapping) && !root.isNothing()) {
            throw new BadInput(source + ": a spec is lines of key: value, not " + root.describe()
                    + ". lockstep init writes one, also for a CSV file.");
        }
        List<SpecNode.Entry> entries = root instanceof SpecNode.Mapping mapping ? mapping.entries() : List.of();
        SpecNode.Mapping written = new SpecNode.Mapping(
                source,
                entries.stream().filter(entry -> !entry.key().equals("$schema")).toList());
        for (String override : overrides) {
            try {
                written = Overrides.apply(written, override);
            } catch (SpecError error) {
                context.add(error);
            }
        }
        ParsedMapping given = Keys.ALL.parse(written, "", context);
        if (purpose == Purpose.SWEEP && !given.has(Keys.SWEEP)) {
            context.add(source, "there is nothing to sweep. Add sweep: {space: {lr: [0.03, 0.1, 0.3]}}, for example.");
        }
        return Resolver.resolve(new Origin(given, purpose), defaultName, context);
    }

    private static String text(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(Limits.SPEC_BYTES + 1);
            if (bytes.length > Limits.SPEC_BYTES) {
                throw new BadInput(
                        file + " is over 1 MB, the limit for a spec. For a CSV file, lockstep init writes one.");
            }
            try (Reader reader = new YamlUnicodeReader(new ByteArrayInputStream(bytes))) {
                StringWriter text = new StringWriter();
                reader.transferTo(text);
                return text.toString();
            }
        } catch (NoSuchFileException e) {
            throw new BadInput("There is no spec at " + file + ". lockstep init writes one.", e);
        } catch (CharacterCodingException e) {
            throw new BadInput(file + " is not UTF-8 text. Save it as UTF-8.", e);
        } catch (IOException e) {
            throw new BadInput(
                    Files.isDirectory(file)
                            ? file + " is a folder. Name a spec file."
                            : "Cannot read " + file + ". Check its permissions.",
                    e);
        }
    }
}
