package dev.lockstep.app.document;

import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** One document, drawn in every format. */
class FormatsTest {
    private static final Table<Integer> TABLE = new Table<>("scores", List.of(0, 1))
            .titled("Scores")
            .column("Name", List.of(Cell.text("=a|<b>"), Cell.badge("b, \"c\"", Tone.GOOD))::get)
            .column(
                    "Accuracy",
                    List.of(Cell.of(0.8467, 0.0047, Unit.FRACTION).strong(), Cell.of(0.5, Unit.FRACTION))::get)
            .column(
                    "Time",
                    List.of(
                            Cell.of(0.25, Unit.SECONDS).withDetail("shared"),
                            Cell.of(Double.NaN, Unit.SECONDS).shownAs("missed"))::get)
            .column("Level", List.of(Cell.of(3, Unit.EPOCHS), Cell.of(5000, Unit.ROWS_PER_SECOND))::get)
            .column(
                    "Range",
                    List.of(Cell.of("-4 to 2", new Value.Interval(-0.04, 0.02, Unit.FRACTION)), Cell.EMPTY)::get)
            .column("hidden", List.of(Cell.of("[8, 4]", new Value.Literal(12)), Cell.whole(-Long.MAX_VALUE))::get)
            .pageOnly()
            .text("Dropped", String::valueOf)
            .onlyIf(false)
            .withNote("A note.");

    private static final List<Block> DOCUMENT = List.of(
            TABLE,
            new Table<>("empty", List.<String>of()).titled("Nothing").text("Name", name -> name),
            new Block.Paragraph("Ask @all.", Tone.WARNING),
            new Block.Items("Gaps", List.of("one", "two")),
            new Block.Facts("Failure").add("Cause", "x_1"),
            new Block.Code("Case", "a < b\nc"));

    @Test
    void asPlainText() {
        assertThat(PlainText.of(DOCUMENT)).isEqualTo("""
                Scores:
                  Name         Accuracy           Time         Level    Range
                  =a|<b>  84.67% ± 0.47  250 ms shared    3.0 epochs  -4 to 2
                  b, "c"         50.00%         missed  5,000 rows/s
                A note.

                Ask @all.

                Gaps:
                  one
                  two

                Failure
                  Cause: x_1

                  Case:
                    a < b
                    c""");
    }

    @Test
    void asMarkdown() {
        assertThat(Markdown.of("Result", DOCUMENT)).isEqualTo("""
                ### Result

                #### Scores

                | Name | Accuracy | Time | Level | Range |
                |---|--:|--:|--:|--:|
                | =a\\|\\<b\\> | 84.67% ± 0.47 | 250 ms shared | 3.0 epochs | -4 to 2 |
                | b, "c" | 50.00% | missed | 5,000 rows/s |  |

                A note.

                > **Ask @&#8203;all.**

                #### Gaps

                - one
                - two

                #### Failure

                - Cause: x\\_1

                #### Case

                    a < b
                    c
                """);
    }

    @Test
    void asCsv() {
        assertThat(Csv.of(TABLE))
                .containsExactly(
                        "Name,Accuracy (fraction),Accuracy spread (fraction),Time (seconds),Time detail,Level,Level unit,"
                                + "Range low (fraction),Range high (fraction),hidden",
                        "'=a|<b>,0.8467,0.0047,0.25,shared,3,epochs,-0.04,0.02,\"[8, 4]\"",
                        "\"b, \"\"c\"\"\",0.5,,,missed,5000,rows/s,,,-9223372036854775807");
    }

    @Test
    void asHtml() {
        String page = Html.render(
                new Page("Kind", "Title", Cell.EMPTY, List.of(), List.of(), List.of(new Section("All", "", DOCUMENT))));
        String body = page.substring(page.indexOf("<section"), page.indexOf("</section>"));
        assertThat(body.replaceAll(" data-csv=\"[^\"]*\"", "")).isEqualToIgnoringWhitespace("""
                <section id="section-all" data-container><h2>All</h2><div class="blocks" data-container>
                <figure id="scores" class="card" data-widget="table" data-page="25">
                  <figcaption><h3>Scores</h3><span class="tools scripted"></span></figcaption>
                  <div class="scroller" tabindex="0" role="group" aria-label="Scores"><table>
                    <thead><tr>
                      <th scope="col">Name</th><th scope="col" class="n">Accuracy</th><th scope="col" class="n">Time</th>
                      <th scope="col" class="n">Level</th><th scope="col" class="n">Range</th>
                      <th scope="col" class="n">hidden</th>
                    </tr></thead>
                    <tbody><tr>
                      <td>=a|&lt;b&gt;</td>
                      <td class="n" data-v="0.8467"><b>84.67%</b> <small>± 0.47</small></td>
                      <td class="n" data-v="0.25">250 ms <small>shared</small></td>
                      <td class="n" data-v="3">3.0 epochs</td>
                      <td class="n" data-v="-0.04">-4 to 2</td>
                      <td class="n" data-v="12">[8, 4]</td>
                    </tr><tr>
                      <td><span class="badge good">b, "c"</span></td>
                      <td class="n" data-v="0.5">50.00%</td>
                      <td class="n">missed</td>
                      <td class="n" data-v="5000">5,000 rows/s</td>
                      <td class="n"></td>
                      <td class="n" data-v="-9.223372036854776E18">-9223372036854775807</td>
                    </tr></tbody>
                  </table></div>
                  <p class="note">A note.</p>
                </figure>
                <p class="text warning">Ask @all.</p>
                <figure class="card">
                  <figcaption><h3>Gaps</h3></figcaption><ul class="items"><li>one</li><li>two</li></ul>
                </figure>
                <figure class="card facts">
                  <figcaption><h3>Failure</h3></figcaption><dl><dt>Cause</dt><dd>x_1</dd></dl>
                </figure>
                <figure class="card">
                  <figcaption>
                    <h3>Case</h3><span class="tools scripted"><button type="button" data-copy>Copy</button></span>
                  </figcaption>
                  <pre tabindex="0">a &lt; b
                c</pre>
                </figure>
                </div>
                """);
    }

    @Property(tries = 100, seed = "1")
    void aSavedNumberReadsBackExactlyWhateverTheTextBesideIt(@ForAll String text, @ForAll double number) {
        Table<String> table = new Table<>("one", List.of(text))
                .text("Text", same -> same)
                .column("Number", Unit.SECONDS, _ -> number / 7);
        CsvRecord saved = CsvReader.builder()
                .ofCsvRecord(Csv.of(table).getLast())
                .iterator()
                .next();
        assertThat(saved.getFields()).hasSize(2);
        assertThat(Double.parseDouble(saved.getField(1))).isEqualTo(number / 7);
    }

    @ParameterizedTest
    @CsvSource({"4.2e-8, 42.0 ns", "9.996e-7, 1.00 µs", "9.996e-4, 1.00 ms", "0.9996, 1.00 s", "0.9994, 999 ms"})
    void aTimeTakesItsUnitAfterRounding(double seconds, String text) {
        assertThat(Unit.SECONDS.format(seconds)).isEqualTo(text);
    }
}
