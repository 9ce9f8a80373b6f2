package dev.sameshape.cli;

import static dev.sameshape.contract.Inline.contract;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.function.Functions.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.profile.draft.Loading;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FlatFileCommandsTest {
  @TempDir Path folder;

  private String file(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('/', '\n')).toString();
  }

  @Test
  void aTsvFileIsPartedByTabs() throws IOException {
    String file = file("a.TSV", "a\tb, c/x\t1,5");
    assertThat(Run.of("convert", file).out()).isEqualTo(json("[{'a':'x','b, c':'1,5'}]\n"));
    assertThat(Run.of("explode", "$", "-c", "a", "--format", "csv", file).out()).contains("0,x\n");
    assertThat(Run.of("profile", file).out()).contains("b, c");
  }

  @Test
  void flagsDescribeAnyFileAndOverruleAContract() throws IOException {
    byte[] bill = "`九||1\nEnd".getBytes(Charset.forName("GBK"));
    String flags = " --encoding gbk --delimiter || --header false --footer 1 --text-mark `";
    assertThat(Run.on(bill, ("convert" + flags).split(" ", -1)))
        .isEqualTo(new Run(0, json("[{'column1':'九','column2':'1'}]\n"), ""));
    String contract = file("C.json", contract("'format':'csv','footer':5", "'column1':{}"));
    assertThat(Run.on(bill, ("map " + contract + flags).split(" ", -1)))
        .isEqualTo(new Run(0, json("[{'column1':'九'}]\n"), ""));
    assertThat(Run.on(bill, ("check " + contract + flags).split(" ", -1)).exitCode()).isZero();
    assertThat(Loading.settings(Run.on(bill, ("draft" + flags).split(" ", -1)).out()))
        .isEqualTo(
            json(
                "{'format':'csv','encoding':'gbk','delimiter':'||','textMark':'`',"
                    + "'header':false,'footer':1}"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '§',
      textBlock =
          """
      Account,4711/Holder,Ann/day,text,n/2024-03-01,x,5/2024-03-02,y,6 ! 'delimiter':',' ! 2
      Account,4711/day,n/2024-03-01,5                 ! 'delimiter':',' ! 1
      Artikel;Preis, EUR/Tasse;12,50                  ! 'delimiter':';' ! 1
      id||note/1||x|y/2||z                            ! 'delimiter':'||' ! 2
      ,x,y/0,1.5,2/1,2.5,3                            ! 'delimiter':',' ! 2
      ,0,1/0,1.5,2/1,2.5,3                            ! 'delimiter':',' ! 2
      Region,/East,5/West,7                           ! 'delimiter':',' ! 2
      A,1.50/B,2.50                                   ! 'delimiter':',','header':false ! 2
      Ann,Rome/Bob,Rome                               ! 'delimiter':',','header':false ! 2
      Staff/March/By Ann//name,city/Bob,Rome          ! 'delimiter':',' ! 1
      Ann,true/Bob,false                              ! 'delimiter':',','header':false ! 2
      id,note/1,"say \\"hi\\""                        ! 'escape':'\\\\','delimiter':',' ! 1
      id,n/A,1.5/B,2//Total,3.5/***END***             ! 'delimiter':',','footer':2,'footerStart':'Total,' ! 2
      id,n/A,1.5/TRAILER,1                            ! 'delimiter':',','footer':1,'footerStart':'TRAILER,' ! 1
      时间,单号,金额/`2024-03-01,`A001,`12.50/单数,总额/`1,`12.50 ! 'delimiter':',','textMark':'`','footer':2,'footerStart':'单数,' ! 1
      """)
  void aDraftWritesWhatItGuessed(String sample, String settings, int records) throws IOException {
    String file = file("a.csv", sample);
    String draft = Run.of("draft", file).out();
    assertThat(Loading.settings(draft)).isEqualTo(json("{'format':'csv'," + settings + "}"));
    Path contract = Files.writeString(folder.resolve("Draft.json"), draft);
    assertThat(Run.of("check", contract.toString(), file).out())
        .startsWith("No violations in 1 payload (" + records + " record");
  }

  @Test
  void aDraftTakesNoColumnOfWordsForATitle() throws IOException {
    assertThat(Run.of("draft", file("a.csv", "tag/red/blue/Men|Shoes/Men|Hats")).out())
        .contains("\"tag\"")
        .doesNotContain("Men", "delimiter");
  }

  @ParameterizedTest
  @ValueSource(strings = {"--header=true", "--quote=\""})
  void aDraftCutsNoColumnOfNumbersAtTheirCommas(String option) throws IOException {
    String file = file("a.csv", "Betrag/1,50/2/-1.003,10");
    String draft =
        Files.writeString(folder.resolve("C.json"), Run.of("draft", option, file).out()).toString();

    assertThat(Run.of("map", draft, file).out())
        .containsSubsequence("Betrag", "1,50", "2", "-1.003,10");
  }

  @Test
  void aProfileKeepsNoValueAsAKey() throws IOException {
    assertThat(Run.of("profile", file("a.csv", "Ann,ann@example.com/Bob,bob@example.com")).out())
        .contains("column2")
        .doesNotContain("Ann", "example");
  }

  @Test
  void headersMatchAcrossFilesAndProfiles() throws IOException {
    String first = file("a.csv", "Id,Note/1,x");
    String second = file("b.csv", "Report// NOTE ;id/y;2");
    assertThat(Run.of("draft", first, second).out()).doesNotContain("NOTE", "delimiter");
    Path stored = Files.writeString(folder.resolve("a.json"), Run.of("profile", first).out());
    assertThat(Run.of("drift", stored.toString(), second).out()).isEqualTo("No changes.\n");
  }

  @Test
  void anUpdateReadsFilesAsItsContractDoes() throws IOException {
    String contract = file("C.json", contract("'format':'csv','delimiter':'#'", "'id':{}"));
    assertThat(Run.of("draft", "--update", contract, file("a.txt", "ID#note/1#x")).out())
        .contains("\"note\"")
        .doesNotContain("ID");
  }

  @Test
  void aDraftTakesNoTableForATitle() throws IOException {
    Run run =
        Run.of(
            "draft",
            file("a.csv", "a,b,c" + "/x,1,2".repeat(3) + "//d,e,f,g" + "/y,1,2,3".repeat(5)));
    assertThat(run.err()).contains("line 6", "a second table");
  }

  @ParameterizedTest
  @ValueSource(strings = {"Tuesday's export", "The end/End"})
  void aDraftGuessesNoFooterThatWouldTakeALaterRecord(String other) throws IOException {
    Run run =
        Run.of("draft", file("a.csv", "id,n/1,2/That is all"), file("b.csv", "id,n/3,4/" + other));
    assertThat(run.out()).doesNotContain("footer");
    assertThat(run.err()).contains("not alike", "--footer");
  }

  @Test
  void aDraftTakesNoApostropheOfANameForAMark() throws IOException {
    String rows = "id,city/'01,Rome/'02,Oslo/'03,";
    assertThat(Run.of("draft", file("a.csv", rows + "Bern")).err())
        .contains("textMark is guessed as '");
    assertThat(Run.of("draft", file("b.csv", rows + "'s-Hertogenbosch")).out())
        .contains("city")
        .doesNotContain("textMark");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {"A;x;1/B;y;2 ! 1", "A;x;1,5/B;y;2,5 ! 1", "A,x/B,y ! 0", "A,x;y;z,1 ! 0"})
  void anotherDelimiterIsNoticedWithNoHeader(String rows, int exitCode) throws IOException {
    String settings = "'format':'csv','delimiter':',','header':false";
    String contract = file("C.json", contract(settings, "'column1':{},'column3':{}"));
    Run run = Run.of("check", contract, file("a.csv", rows));

    assertThat(run.exitCode()).isEqualTo(exitCode);
    assertThat(run.out()).contains(exitCode == 0 ? "No violations" : "unrecognized");
  }

  @Test
  void aDraftLeavesOutNoRowOfAFileThatHasNoFooter() throws IOException {
    Run run = Run.of("draft", file("a.csv", "id,n/1,2/End"), file("b.csv", "id,n/3,4"));
    assertThat(run.out()).doesNotContain("footer");
    assertThat(run.err()).contains("0 or 1 lines");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      quoteCharacter = '§',
      textBlock =
          """
      A,1,1/B,2,2/Total,3,3           ! C,5,5/D,7,7                ! 2
      A,1,1/B,2,2/Total,3,3           ! C,5,5/D,7,7/"TOTAL",12,12  ! 2
      A,1,1/B,2,2/Total,3,3/***END*** ! C,5,5                      ! 1
      A,1,1/B,2,2/Total,3,3           ! C,5,5/Total Oil,7,7        ! 2
      A,1,1/B,2,2/2                   ! 3,5,5/4,7,7                ! 2
      A,1,1/B,2,2/2020-04-01 12:00    ! C,5,5/2021-1-2 9:30,,      ! 1
      1,1,1/2,2,2/,3,3                ! 3,5,5/4,7,7                ! 2
      1,1,1/2,2,2/,,3                 ! 3,5,5/,7,7                 ! 2
      1,1,1/2,2,2/,3,3                ! 3,5,5/4,7,7/,12,12         ! 2
      1,1,1/2,2,2/,3,3                ! 3,5,5/4,7,7/,12,6          ! 2
      1,1,1/2,2,2/,3,3                ! 3,5,5/,5,5                 ! 1
      1,1,1/2,2,2/,3,3                ! ,0,0                       ! 0
      A,1,1/B,2,2/2 records           ! C,5,5/D,7,7                ! 2
      A,1,1/B,2,2/2 records           ! C,5,5/1 records            ! 1
      """)
  void aGuessedFooterTakesNoRecordOfALaterFile(String first, String later, int records)
      throws IOException {
    String draft = Run.of("draft", file("a.csv", "id,n,m/" + first)).out();
    Path contract = Files.writeString(folder.resolve("Draft.json"), draft);

    assertThat(draft).contains("footerStart");
    assertThat(Run.of("check", contract.toString(), file("b.csv", "id,n,m/" + later)).out())
        .startsWith("No violations in 1 payload (" + records + " record");
  }

  @Test
  void aLastRowThatOnlyStartsLikeAFooterWithNoLabelIsReported() throws IOException {
    String draft = Run.of("draft", file("a.csv", "id,n/1,2/2,3/,5")).out();
    Path contract = Files.writeString(folder.resolve("Draft.json"), draft);
    Run run = Run.of("check", contract.toString(), file("b.csv", "id,n/3,5/4,7/,99"));

    assertThat(run.exitCode()).isOne();
    assertThat(run.out()).contains(",99", "does not add up");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '!',
      value = {"source,id,city/web,304,Rome ! 3", "scan,x,2024-10-07,12345 ! 2"})
  void aDraftTakesNoNarrowerTableForRowsOrForAFooter(String above, int line) throws IOException {
    String file = file("a.csv", above + "/nm,level/400,0.5/401,0.25/402,0.5");

    assertThat(Run.of("draft", file).err()).contains("line " + line, "a second table", "columns");
    assertThat(Run.of("draft", "--columns", "nm,level", file).out())
        .contains("level")
        .doesNotContain("footer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"Region,Cases/North,60/Active,130", "Cases,60/Active,since March/Deaths,7"})
  void aRecordThatHasOneNameIsNoHeader(String rows) throws IOException {
    String contract = file("C.json", contract("'format':'csv'", "'Area':{},'Active':{}"));
    Run run = Run.of("check", contract, file("a.csv", rows));

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.out()).contains("unrecognized");
  }

  @Test
  void anUpdateTakesTheHeaderThatALoadDoes() throws IOException {
    String contract = file("C.json", contract("'format':'csv','delimiter':','", "'id':{},'n':{}"));
    Run parted = Run.of("draft", "--update", contract, file("a.csv", "id;n/A;1/B;2"));

    assertThat(parted.exitCode()).isEqualTo(1);
    assertThat(parted.err()).contains("no row is a header with the columns id, n");
    assertThat(
            Run.of("draft", "--update", contract, file("b.csv", "Report,n,x/id,n,m/A,1,2")).out())
        .contains("\"m\"")
        .doesNotContain("Report");
  }

  @Test
  void aLabelThatRecordsShareIsNoTotal() throws IOException {
    Run run = Run.of("convert", file("a.csv", "area,n/Bayern gesamt,1/Bayern gesamt,1"));
    assertThat(run.out())
        .isEqualTo(
            json("[" + "{'area':'Bayern gesamt','n':'1'},{'area':'Bayern gesamt','n':'1'}]\n"));
  }

  @Test
  void aNegativeAmountIsNoFormula() throws IOException {
    String file = file("a.csv", "id;n/A;-1.033,87/B;-1,2+A1");
    assertThat(Run.of("explode", "$", "-c", "n", "--delimiter", ";", "--format", "csv", file).out())
        .contains("0,\"-1.033,87\"", "1,\"'-1,2+A1\"");
  }

  @Test
  void aCutOrDamagedGzipMemberIsBadData() throws IOException {
    ByteArrayOutputStream members = new ByteArrayOutputStream();
    for (String line : new String[] {"[1]\n", "[2]\n"}) {
      try (GZIPOutputStream out = new GZIPOutputStream(members)) {
        out.write(line.getBytes(UTF_8));
      }
    }
    byte[] whole = members.toByteArray();
    assertThat(Run.on(Arrays.copyOf(whole, whole.length + 20_000), "normalize", "--lines"))
        .isEqualTo(new Run(0, "[1]\n[2]\n", ""));
    for (int length = whole.length / 2 + 1; length < whole.length; length++) {
      Run cut = Run.on(Arrays.copyOf(whole, length), "normalize", "--lines");
      assertThat(cut.exitCode()).as("%d bytes", length).isOne();
      assertThat(cut.err()).contains("gzip data");
    }
    whole[whole.length / 2] = 0;
    assertThat(Run.on(whole, "normalize", "--lines").exitCode()).isOne();
  }
}
