package dev.lockstep.app.gate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lockstep.app.gate.GateResult.Difference;
import dev.lockstep.app.gate.Judgement.Change;
import dev.lockstep.app.support.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class GateOutputsTest {
    private static final Judgement LESS_ACCURATE = new Judgement(
            "ejml", Question.ACCURACY, Answer.FAIL, true, 0.81, 0.78, new Change(-0.03, -0.04, -0.018, -0.015, 12), "");
    private static final Judgement UNCLEAR =
            Judgement.without("ejml", Question.CONVERGENCE, Answer.INCONCLUSIVE, "more");
    private static final Judgement SLOWER = new Judgement(
            "ejml", Question.SPEED, Answer.FAIL, false, 5000.0, 4000.0, new Change(0.25, 0.2, 0.3, 0.1, 3), "");

    static GateResult result(String name, List<Judgement> judgements) {
        return new GateResult(
                GateResult.FORMAT,
                name,
                GateResult.verdictOf(judgements),
                "baseline.json",
                Map.of(),
                0.75,
                judgements,
                GateResult.notJudged(judgements),
                List.of(new Difference("lr", "0.1", "0.01")),
                List.of());
    }

    @Test
    void theGravestGatingAnswerIsTheVerdict() {
        assertThat(GateResult.verdictOf(List.of(SLOWER))).isEqualTo(Answer.PASS);
        assertThat(GateResult.verdictOf(List.of(SLOWER, UNCLEAR))).isEqualTo(Answer.INCONCLUSIVE);
        assertThat(GateResult.verdictOf(List.of(LESS_ACCURATE, UNCLEAR))).isEqualTo(Answer.FAIL);
    }

    @Test
    void markdownHasTheVerdictTheIntervalsAndTheChanges() {
        assertThat(GateLayout.markdown(result("mini", List.of(LESS_ACCURATE, SLOWER))))
                .isEqualTo("""
                        ### Gate failed: ejml accuracy

                        Spec mini, compared with baseline.json.

                        | Implementation | Question | Answer | Baseline | Now | Change | Interval | Fails at | Samples |
                        |---|---|---|--:|--:|--:|--:|--:|--:|
                        | ejml | accuracy | FAIL | 81.00% | 78.00% | -3.0 points | -4.0 to -1.8 | -1.5 points | 12 |
                        | ejml | speed | fail (not gating) | 5,000 rows/s | 4,000 rows/s | +25.0% time | +20.0 to +30.0 \
                        | +10.0% time | 3 |

                        #### Changed in the spec

                        | Key | Baseline | Now |
                        |---|---|---|
                        | lr | 0.1 | 0.01 |
                        """);
    }

    @Test
    void theTerminalEndsWithTheVerdict() {
        assertThat(GateLayout.text(result("mini", List.of(LESS_ACCURATE, UNCLEAR))))
                .isEqualTo("""
                Changed in the spec:
                  Key  Baseline  Now
                  lr   0.1       0.01

                Implementation  Question     Answer        Baseline     Now       Change      Interval     Fails at  Samples
                ejml            accuracy     FAIL            81.00%  78.00%  -3.0 points  -4.0 to -1.8  -1.5 points       12
                ejml            convergence  INCONCLUSIVE

                ejml convergence: more

                Gate failed: ejml accuracy""");
    }

    @Test
    void aNameStaysTextInMarkdown() {
        assertThat(GateLayout.markdown(result("<b>[x](y)|\n@all", List.of(SLOWER))))
                .contains("Spec \\<b\\>\\[x\\](y)\\| @&#8203;all,");
    }

    @Test
    void onlyAnUneditedSectionIsRemovedFromMarkdown(@TempDir Path folder) throws IOException {
        String section = GateMarkdown.section(result("Größe Å <!-- $1", List.of(LESS_ACCURATE, SLOWER)));
        String released = section.replaceFirst("gate \\p{XDigit}{8} -->", "gate -->");
        Path file = folder.resolve("notes.md");
        for (String kept : List.of(
                "The gate writes after <!-- lockstep gate --> and keeps this.\n",
                "<!-- lockstep gate -->\nMy words.\n<!-- end of lockstep gate -->\n",
                "```\n" + section + "```\n",
                section.replace("\n\nSpec", "\n\nWe accept this.\n\nSpec"))) {
            for (String own : List.of(section, section.replace("\n", "\r\n"), released)) {
                Files.writeString(file, kept + own + "Größe\n" + own);
                GateMarkdown.removeSections(file);
                assertThat(Files.readString(file)).isEqualTo(kept + "Größe\n");
            }
        }
    }

    @Test
    void junitFailsExactlyWhatStopsTheBuild() throws Exception {
        GateResult result = result("mini", List.of(LESS_ACCURATE, UNCLEAR, SLOWER));
        Element strict = suite(GateJunit.of(result, false));
        assertThat(strict.getAttribute("failures")).isEqualTo("2");
        assertThat(strict.getElementsByTagName("failure").item(0).getTextContent())
                .isEqualTo("fail: -3.0 points (-4.0 to -1.8), fails at -1.5 points");
        assertThat(suite(GateJunit.of(result, true))
                        .getElementsByTagName("skipped")
                        .getLength())
                .isEqualTo(2);
    }

    @Property(tries = 50, seed = "1")
    void junitIsWellFormedWhateverTheText(@ForAll String text) throws Exception {
        Judgement judgement = Judgement.without(text, Question.CORRECTNESS, Answer.FAIL, text + "\0]]><");
        assertThat(suite(GateJunit.of(result(text, List.of(judgement)), false)).getAttribute("failures"))
                .isEqualTo("1");
    }

    @Test
    void aStoredResultReadsBackTheSame() {
        GateResult result = result("mini", List.of(LESS_ACCURATE, UNCLEAR, SLOWER));
        assertThat(Json.MAPPER.readValue(Json.MAPPER.writeValueAsString(result), GateResult.class))
                .isEqualTo(result);
    }

    private static Element suite(String xml) throws Exception {
        return (Element) DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(StandardCharsets.UTF_8)))
                .getElementsByTagName("testsuite")
                .item(0);
    }
}
