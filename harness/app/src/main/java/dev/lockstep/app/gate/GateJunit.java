package dev.lockstep.app.gate;

import dev.lockstep.app.support.OwnFile;
import java.io.StringWriter;
import java.util.regex.Pattern;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** A gate as JUnit XML: a test case for each judgement. It shows a failure exactly when the gate stops the build. */
public final class GateJunit {
    /** A report into which another tool has merged further suites is no longer the gate's alone. */
    public static final OwnFile KIND = OwnFile.startingWith(
            "a gate's JUnit report",
            "<\\?xml [^>]*>\\s*<testsuites>\\s*<testsuite name=\"lockstep gate (?!(?s:.*)<testsuite\\b)");

    private static final Pattern NOT_XML =
            Pattern.compile("[^\\t\\n\\r\\x20-\\x{D7FF}\\x{E000}-\\x{FFFD}\\x{10000}-\\x{10FFFF}]");
    private static final String FAILURE = "failure";
    private static final String SKIPPED = "skipped";
    private static final String PASSED = "";

    private GateJunit() {}

    public static String of(GateResult result, boolean inconclusivePasses) {
        StringWriter text = new StringWriter();
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text);
            xml.writeStartDocument("UTF-8", "1.0");
            start(xml, "testsuites");
            start(xml, "testsuite");
            xml.writeAttribute("name", legal("lockstep gate " + result.name()));
            xml.writeAttribute("tests", Integer.toString(result.judgements().size()));
            xml.writeAttribute("failures", count(result, inconclusivePasses, FAILURE));
            xml.writeAttribute("errors", "0");
            xml.writeAttribute("skipped", count(result, inconclusivePasses, SKIPPED));
            for (Judgement judgement : result.judgements()) {
                testCase(xml, result.name(), judgement, outcome(judgement, inconclusivePasses));
            }
            output(xml, GateLayout.text(result));
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IllegalStateException(e);
        }
        return text + "\n";
    }

    private static void testCase(XMLStreamWriter xml, String spec, Judgement judgement, String outcome)
            throws XMLStreamException {
        String sentence = GateLayout.sentence(judgement);
        String message = judgement.answer().label() + (sentence.isEmpty() ? "" : ": " + sentence);
        start(xml, "testcase");
        xml.writeAttribute("classname", legal(spec + "." + judgement.implementation()));
        xml.writeAttribute("name", judgement.question().label());
        if (outcome.equals(PASSED)) {
            output(xml, message);
        } else {
            start(xml, outcome);
            xml.writeAttribute("message", legal(message));
            xml.writeCharacters(legal(message));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }

    private static String outcome(Judgement judgement, boolean inconclusivePasses) {
        return switch (judgement.answer()) {
            case PASS -> PASSED;
            case NOT_JUDGED -> SKIPPED;
            case INCONCLUSIVE -> judgement.gating() && !inconclusivePasses ? FAILURE : SKIPPED;
            case FAIL -> judgement.gating() ? FAILURE : SKIPPED;
        };
    }

    private static String count(GateResult result, boolean inconclusivePasses, String outcome) {
        return Long.toString(result.judgements().stream()
                .filter(judgement -> outcome(judgement, inconclusivePasses).equals(outcome))
                .count());
    }

    private static void output(XMLStreamWriter xml, String text) throws XMLStreamException {
        start(xml, "system-out");
        xml.writeCharacters(legal(text));
        xml.writeEndElement();
    }

    private static void start(XMLStreamWriter xml, String element) throws XMLStreamException {
        xml.writeCharacters("\n");
        xml.writeStartElement(element);
    }

    private static String legal(String text) {
        return NOT_XML.matcher(text).replaceAll("?");
    }
}
