package dev.sameshape.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code diff}, {@code drift --contract}, and the repairs of {@code draft --update}. */
class ChangeCommandsTest {
  @TempDir Path folder;

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text.replace('\'', '"')).toString();
  }

  /** {@code text} is the fields, after any keys of the contract and a semicolon. */
  private String contract(String name, String text) throws IOException {
    int end = text.indexOf(';');
    String keys = end < 0 ? "" : text.substring(0, end) + ", ";
    return write(name + ".json", "{" + keys + "'props': {" + text.substring(end + 1) + "}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'a': {}                            | 'b': {}, 'a': {}                                | b,additive,is new                | 0 | 0
      'a': {}                            | 'a': {'required': true}                         | a,additive,changes its required  | 0 | 0
      'a': {}                            | 'a': {'sensitive': true}                        | a,additive,changes its sensitive | 0 | 0
      'a': {}                            | 'ignore': 'b'; 'a': {}                          | impl,additive,changes its ignore | 0 | 0
      'a': {}                            | 'skipBlank': true; 'a': {}                      | impl,additive                    | 0 | 0
      'a': {}                            | 'key': 'a'; 'a': {}                             | impl,additive,changes its key    | 0 | 0
      'a': {'dataType': 'Int'}           | 'a': {'dataType': 'Double'}                     | a,widening                       | 0 | 0
      'a': {'dataType': 'Date'}          | 'a': {'dataType': 'Timestamp'}                  | a,widening                       | 0 | 0
      'a': {'dataType': 'Decimal(38,6)'} | 'a': {'dataType': 'Decimal(38,9)'}              | a,widening                       | 0 | 0
      'a': {'dataType': 'Decimal(9,2)'}  | 'a': {'dataType': 'Decimal(9,3)'}               | a,breaking                       | 1 | 1
      'a': {'dataType': 'Long'}          | 'a': {'dataType': 'Double'}                     | a,breaking                       | 1 | 1
      'a': {'dataType': 'Long'}          | 'a': {}                                         | a,breaking                       | 1 | 0
      'a': {'dataType': 'Long'}          | 'a': {'dataType': 'Long', 'base64Scale': 0}     | a,meaning,changes its base64Scale| 1 | 1
      'a': {}                            | 'a': {'retired': true}                          | a,meaning,is retired             | 1 | 0
      'key': 'a'; 'a': {}, 'b': {}       | 'key': 'a', 'latestBy': 'b'; 'a': {}, 'b': {}   | impl,meaning,changes its latestBy| 1 | 0
      'key': 'a'; 'a': {}                | 'key': 'a', 'deleteWhen': '@.x'; 'a': {}        | meaning,changes its deleteWhen   | 1 | 1
      'key': 'a'; 'a': {}, 'b': {}       | 'key': 'a'; 'a': {}, 'b': {'unchangedValues': '-'} | b,meaning                     | 1 | 1
      'key': 'a'; 'a': {}, 'b': {'unchangedValues': '-'} | 'key': 'a'; 'a': {}, 'b': {'retired': true} | loses its unchangedValues | 1 | 1
      'key': 'a'; 'a': {}, 'b': {'unchangedValues': '-'} | 'key': 'a'; 'a': {}, 'b': {'retired': true, 'unchangedValues': '-'} | b,meaning,is retired | 1 | 0
      'key': 'a'; 'a': {}                | 'key': 'b'; 'b': {'path': 'a'}                  | b,breaking,was a                 | 1 | 0
      'a': {}                            | 'b': {'was': 'a'}                               | b,meaning,changes its path       | 1 | 1
      'a': {}                            | 'c': {'was': 'a', 'retired': true}, 'a': {'dataType': 'Date'} | a,additive,is new  | 1 | 0
      'a': {}, 'b': {}                   | 'b': {}, 'a': {}                                | a,breaking,has a new place       | 1 | 0
      'a': {}, 'b': {}                   | 'a': {}                                         | b,breaking                       | 1 | 1
      'a': {}                            | 'a': {'isArr': true, 'table': 'as'}             | a,breaking,becomes a list        | 1 | 0
      'extendInfo': 'x'; 'a': {}         | 'a': {}                                         | impl,breaking                    | 1 | 1
      """)
  void diffAndMigrateAgree(String old, String now, String row, int ofDiff, int ofMigrate)
      throws IOException {
    Run diff = Run.of("diff", contract("Old", old), contract("New", now), "--format=csv");
    Run migrate = Run.of("migrate", contract("Old", old), contract("New", now));

    assertThat(diff.out()).contains(row);
    assertThat(diff.exitCode()).isEqualTo(ofDiff);
    assertThat(migrate.exitCode()).as(migrate.err()).isEqualTo(ofMigrate);
  }

  @Test
  void diffCountsTheCellsThatDiffer() throws IOException {
    String old = contract("Old", "'n': {'dataType': 'Long'}, 'm': {'dataType': 'Long'}, 't': {}");
    String now =
        contract(
            "New",
            "'n': {'dataType': 'Decimal(38,6)'}, 'm': {'dataType': 'Long', 'factor': 2}, 't': {'isArr': true}");
    String sample =
        write("s.json", "[{'n':5,'m':0,'t':'a'}, {'n':3.7,'m':1,'t':['a','b']}, {'m':2}]");

    assertThat(Run.of("diff", old, now, sample, "--format=csv").out().lines())
        .map(line -> line.replaceAll(",.*,", " "))
        .containsExactly("field cells", "n 1", "m 2", "t 2");
    assertThat(Run.of("diff", old, old, sample).out())
        .isEqualToIgnoringNewLines("No changes. The samples differ in 0 cells.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'a': {'dataType': 'Int'}                          | [{'a': 5000000000}]           | 'dataType': 'Long'                | 0
      'a': {'dataType': 'Long', 'nullValues': '-'}      | [{'a': '-'}, {'a': 3.7}]      | 'dataType': 'Decimal(38,6)'       | 0
      'a': {'dataType': 'Decimal(9,2)', 'factor': 0.01} | {'a': 1.5}                    | 'dataType': 'Decimal(38,6)'       | 0
      'a': {'dataType': 'Long', 'locale': 'de-DE'}      | {'a': '1.000,5'}              | 'dataType': 'Decimal(38,6)'       | 0
      'a': {'dataType': 'Date'}                         | {'a': '2024-03-01T10:00:00'}  | 'dataType': 'Timestamp'           | 0
      'a': {'dataType': 'Long'}                         | [{'a': 'many'}, {'a': 3.7}]   | 1 violation of the rule type in a | 1
      'a': {'dataType': 'String'}                       | {'a': [{'b': 1}]}             | 'a': {'isArr': true, 'props': {   | 0
      'a': {'desc': 'As JSON'}                          | {'a': {'b': 1}}               | the contract is unchanged         | 0
      'a': {'retired': true}                            | {'a': {'b': 1}}               | the contract is unchanged         | 0
      'ignore': ['s', 'b.s']; 'a': {}                   | {'s': 1, 'b': {'s': {'x': 1}}}| the contract is unchanged         | 0
      'b': {'path': 'a.b'}                              | {'a': [{'b': 'x'}, {}]}       | the contract is unchanged         | 0
      'b': {'path': 'a[?(@.k)].b'}                      | {'a': [{'k':1,'b':1}, {'k':1,'b':2}]} | {'path': 'a[?(@.k)]', 'isArr': true | 0
      'a': {'sensitive': true}                          | {'a': {'_u': 1, '_VALUE': 2}} | the contract is unchanged         | 0
      'a': {'dataType': 'Long'}                         | {'a': [1, 2.5]}               | 'dataType': 'Decimal(38,6)'       | 0
      'a': {'props': {'b': {}}}                         | {'a': [{'b': [1, 2]}, {}]}    | the field a.b becomes a list      | 0
      'm': {'isMap': true, 'props': {'n': {}}}          | {'m': {'7': {'n': 1, 'x': 2}}} | the field m.x is new             | 0
      'm': {'isMap': true}                              | {'m': {'7': [1, 2]}}          | the field m becomes a list        | 0
      'm': {'isMap': true}                              | {'m': [{'7': 1}, {'8': 2}]}   | the contract is unchanged         | 1
      'table': 't'; 'm': {'isMap': true, 'props': {'n': {}}} | {'m': {'7': {'n': [{'x': 2}], 'l': [{'x': 2}]}}} | the field m.l is new | 0
      'key': 'a'; 'a': {}                               | {'a': [1, 2]}                 | is part of key                    | 1
      'a': {'required': true}                           | {}                            | make it optional, or retire it    | 1
      """)
  void updateRepairsOrNamesTheDecision(String old, String sample, String said, int exitCode)
      throws IOException {
    Run update = Run.of("draft", "--update", contract("Old", old), write("s.json", sample));

    assertThat((update.out() + update.err()).replace('"', '\'')).contains(said);
    assertThat(update.exitCode()).isEqualTo(exitCode);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'p': {}                      | <p>1</p><m:p>2</m:p>                       | 'm_p':'2'
          't': {'props': {'a': {}}}    | <t><a>1</a></t><m:t><a>2</a></m:t>         | 'm_t':{'a':'2'}
          'x': {'path': 't.a'}         | <t><a>1</a></t><m:t><a>2</a></m:t>         | 'm_t_a':'2'
          'm': {'path': 'm:t', 'props': {'a': {}}}, 't': {'props': {'b': {}}} | <t><b>1</b></t><m:t><b>2</b></m:t> | 'b':'2'
          'm': {'path': 'm:t', 'props': {'a': {}}}, 't': {'props': {'a': {}}} | <t><b>1</b></t><m:t><a>2</a></m:t> | 'b':'1'
          """)
  void anElementWithAPrefixIsNewBesideItsNamesake(String props, String elements, String cell)
      throws IOException {
    String old = write("Old.json", "{'format': 'xml', 'records': 'o', 'props': {" + props + "}}");
    String sample = write("s.xml", "<o xmlns:m='u'>" + elements + "</o>");
    String updated = write("New.json", Run.of("draft", "--update", old, sample).out());

    assertThat(Run.of("map", updated, sample).out().replace('"', '\'')).contains(cell);
    assertThat(Run.of("draft", "--update", updated, sample).err()).contains("is unchanged");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          {'props': {'s': {'props': {'x': {}}}}}            | {'s': {'x': 1, 'ann@shop.example': 75}} | true
          {'props': {'s': {'props': {'x': {}}}}}            | {'s': {'ann@shop.example': 75}}         | true
          {'props': {'x': {}}}                              | {'x': 1, 'cut\\ud83d': 75}              | true
          {'props': {'extend_info': {}}}                    | {'n': {'x': 1, '123456789': 75}}        | true
          {'semImpl': {'document': {'props': {'x': {}}}}}   | {'x': 1, 'ann@shop.example': 75}        | true
          {'props': {'x': {}}}                              | {'s': {'ann@shop.example': 75}}         | false
          {'props': {'s': {'isMap': true}}}                 | {'s': {'x': 1, 'ann@shop.example': 75}} | false
          """)
  void aKeyThatNoPathCanNameGoesToAMapOrToExtendInfo(String old, String data, boolean isLeftOver)
      throws IOException {
    String sample = write("s.json", data);
    String text = Run.of("draft", "--update", write("Old.json", old), sample).out();
    String updated = write("New.json", text);

    assertThat(Run.of("map", updated, sample).out()).containsOnlyOnce("75");
    assertThat(text.contains("extendInfo")).as(text).isEqualTo(isLeftOver);
    assertThat(Run.of("draft", "--update", updated, sample).err()).contains("is unchanged");
  }

  @ParameterizedTest
  @CsvSource({"other, true", "m, false"})
  void aNamesakeThatTwoFieldsReadIsNamed(String kept, boolean isNamed) throws IOException {
    String old =
        contract("Old", "'format': 'xml', 'records': 'o', 'keepPrefixes': '" + kept + "'; 'p': {}");
    Run update =
        Run.of("draft", "--update", old, write("s.xml", "<o xmlns:m='u'><p>1</p><m:p>2</m:p></o>"));

    assertThat(update.exitCode()).isZero();
    assertThat(update.err().contains("m:p has a field now, but")).isEqualTo(isNamed);
  }

  @Test
  void aTextThatMovesToATableStaysOneValue() throws IOException {
    String old =
        contract(
            "Old",
            "'format': 'xml', 'records': 'o', 'table': 'o'; 'c': {'path': 'c._VALUE'}, 'd': {'path': 'c._d'}");
    String sample = write("s.xml", "<o><c d='1'>a</c><c>b</c></o>");
    String updated = write("New.json", Run.of("draft", "--update", old, sample).out());

    assertThat(Run.of("map", updated, sample).out().replace('"', '\''))
        .contains("[{'c':'a','d':'1'},{'c':'b','d':null}]");
  }

  @ParameterizedTest
  @CsvSource({"x, true", "libs.old, false"})
  void siblingsOfOneShapeAreRowsInAnObjectThatIsNew(String path, boolean areRows)
      throws IOException {
    String old = contract("Old", "'table': 't'; 'x': {'path': '" + path + "'}");
    String sample =
        write(
            "s.json",
            "{'libs': {'ash': {'v': 'a', 'h': 'b'}, 'elm': {'v': 'c', 'h': 'd'}, 'oak': {'v': 'e', 'h': 'f'}}}");
    String updated = write("New.json", Run.of("draft", "--update", old, sample).out());

    assertThat(Run.of("map", updated, sample).out().replace('"', '\''))
        .contains(areRows ? "{'key':'elm','v':'c','h':'d'}" : "'libs_elm_v':'c'");
    assertThat(Run.of("draft", "--update", updated, sample).err()).contains("is unchanged");
  }

  @Test
  void aMigrationToStringSaysWhichSpellingStays() throws IOException {
    Run run =
        Run.of(
            "migrate",
            contract("Old", "'a': {'dataType': 'Long'}"),
            contract("New", "'a': {}"),
            "--table=t");

    assertThat(run.exitCode()).isZero();
    assertThat(run.err()).contains("7 for 007");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'a': {'path': 'p.n'}, 'n': {}                         | false
          'a': {'path': 'p[0].n'}                               | true
          'a': {'path': 'p.n'}, 'c': {'path': '*.n'}            | true
          'a': {'path': 'p.n'}, 'p': {'isArr': true, 'table': 'p', 'props': {'n': {}}} | true
          """)
  void aRenameSaysIfNoPathTellsItsViolations(String props, boolean isSaid) throws IOException {
    Run run =
        Run.of(
            "migrate",
            contract("Old", props),
            contract("New", props.replace("'a'", "'b'")),
            "--table=t");

    assertThat(run.exitCode()).isZero();
    assertThat(run.err().contains("the field b has its old name")).isEqualTo(isSaid);
  }

  @Test
  void anIgnoredKeyBringsNoExtendInfo() throws IOException {
    String old = write("Old.json", "{'ignore': 's', 'props': {'x': {}}}");
    String sample = write("s.json", "{'x': 1, 's': {'a': 1, 'ann@shop.example': 75}}");

    assertThat(Run.of("draft", "--update", old, sample).err()).contains("is unchanged");
  }

  @Test
  void anElementThatRepeatsTakesItsAttributesAndCommentsAlong() throws IOException {
    String old =
        write(
            "Old.json",
            """
            {'semImpl': {'document': {'impl': {'format': 'xml', 'records': 'o'}, 'props': {
              'total': {'path': 'Total', /* net */ 'dataType': 'Long'},
              'id': {}, // stays
              'currency': {'path': 'Total._c'}
            }}}}""");
    String sample = write("s.xml", "<o><Total c='a'>1</Total><Total c='b'>2</Total></o>");
    Run update = Run.of("draft", "--update", old, sample);

    assertThat(update.out().replace('"', '\''))
        .isEqualTo(
            """
            {'semImpl': {'document': {'impl': {'format': 'xml', 'records': 'o'}, 'props': {
              'id': {}, // stays
              'total_list': {'path': 'Total', 'isArr': true, 'table': 'total', 'props': {
                'total': {'path': '@', /* net */ 'dataType': 'Long'},
                'currency': {'path': '_c'}
              }}
            }}}}""");
    assertThat(update.err()).contains("total_list.total was total, and moves to the table total");
    assertThat(Run.of("migrate", old, write("New.json", update.out())).exitCode()).isZero();
  }

  @Test
  void migrateSaysWhatStoredRowsLack() throws IOException {
    String old = contract("Old", "'a': {'dataType': 'Date'}");
    String now =
        contract(
            "New", "'a': {'dataType': 'Timestamp'}, 'b': {}, 'c': {'isArr': true, 'table': 'c'}");

    assertThat(Run.of("migrate", old, now).err())
        .contains("Date to Timestamp. Stored rows have only what the old type kept")
        .contains("b is new. Stored rows have no value there", "a load that replaces all rows")
        .doesNotContain("the field c");
  }

  @Test
  void migrateSaysWhichValuesItCannotTakeFromViolations() throws IOException {
    String old = contract("Old", "'a': {'sensitive': true}, 'b': {}, 'c': {'path': 'x.*.key()'}");
    String now =
        contract(
            "New",
            "'a': {'sensitive': true, 'isArr': true}, 'b': {'isArr': true},"
                + " 'c': {'path': 'x.*.key()', 'isArr': true}");

    assertThat(Run.of("migrate", old, now).err())
        .contains("the field a stays NULL", "the field c stays NULL")
        .doesNotContain("the field b stays NULL");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      'x': {}                             | {'a': 1}       | {}                  | $.a,removed,Int,,false,
      'n': {'path': 'a.b'}                | {'a': {'b':1}} | {}                  | $.a,removed,object,,true,n
      'n': {'path': ['a', 'b']}           | {'a': 1}       | {'b': 1}            | $.a,removed,Int,,false,n
      'a': {}                             | {'a': 1}       | {'a': [1, 2]}       | list of Int,true,a
      'a': {'isArr': true}                | {'a': 1}       | {'a': [1, 2]}       | list of Int,false,a
      'n': {'path': 'a[0]'}               | {'a': 1}       | {'a': [1, 2]}       | list of Int,false,n
      'a': {'dataType': 'Long'}           | {'a': 2}       | {'a': 2.5}          | ,true,a
      'a': {'dataType': 'Decimal(9,2)'}   | {'a': 2}       | {'a': 2.5}          | ,false,a
      'a': {}                             | {'a': 2}       | {'a': 'two'}        | ,false,a
      'a': {'dataType': 'Long'}           | {'a': {'_u': 1, '_VALUE': 2}} | {'a': 2}   | object,Int,false,a
      'n': {'path': 'a._VALUE'}           | {'a': {'_u': 1, '_VALUE': 2}} | {'a': 2}   | object,Int,false,n
      'n': {'path': 'a._u'}               | {'a': {'_u': 1, '_VALUE': 2}} | {'a': 2}   | object,Int,true,n
      'a': {'dataType': 'Long'}           | {'a': {'_u': 1, '_VALUE': 2}} | {'a': 'x'} | object,String,true,a
      'a': {}                             | {'a': {'b':1}} | {'a': 2}            | object,Int,true,a
      'a': {'dataType': 'Long'}           | {'a': '2663000000'} | {'a': '2.5'}   | ,true,a
      'records': 'r'; 'a': {}             | {'r': [{}]}    | {}                  | ,true,records
      """)
  void driftBreaksOnlyWhatTheContractReads(String contract, String before, String after, String row)
      throws IOException {
    Run drift =
        Run.of(
            "drift",
            "--contract",
            contract("C", contract),
            write("1.json", before),
            write("2.json", after),
            "--format=csv");

    assertThat(drift.out()).contains(row + "\n");
    assertThat(drift.exitCode()).isEqualTo(row.contains("true") ? 1 : 0);
  }

  @Test
  void aTextThatWasLeftOutGetsAFieldOnceItsElementHasMembers() throws IOException {
    String contract = contract("C", "'format': 'xml', 'records': 'r.a'; 'id': {}");
    String old = write("old.xml", "<r><a><id>1</id><s c='1'>x</s><t>y</t></a></r>");
    String now =
        write("now.xml", "<r><a><s c='1'>x</s><t>y</t></a><a><s c='2'><n>z</n></s></a></r>");

    Run update = Run.of("draft", "--update", contract, "--since", old, now);

    assertThat(update.exitCode()).as(update.err()).isZero();
    assertThat(update.out()).contains("\"n\"").doesNotContain("\"t\"");
  }

  @ParameterizedTest
  @CsvSource({"^.s, <s>ok</s>", "^.s._VALUE, <s a='1'>ok</s>", "^.s.markup(), <s>o<b>k</b>!</s>"})
  void aValueAroundTheRecordsIsKeptWhateverItBecomes(String path, String before)
      throws IOException {
    String old =
        write(
            "Old.json",
            "{'format': 'xml', 'records': 'r.o', 'props': {'n': {}, 's': {'path': '"
                + path
                + "'}}}");
    String samples =
        Stream.of(before, "<s code='77'>{\"why\":88}</s>", "<s><at>99</at></s>")
            .map(status -> "<r>" + status + "<o><n>1</n></o></r>\n")
            .collect(joining());
    String updated = Run.on(samples, "draft", "--lines", "--update", old).out();
    String stored = Files.writeString(folder.resolve("New.json"), updated).toString();

    assertThat(Run.on(samples, "map", "--lines", "--lenient", stored).out())
        .contains("77", "88", "99");
    assertThat(Run.on(samples, "draft", "--lines", "--update", stored).out()).isEqualTo(updated);
  }

  @Test
  void noCommandQuotesAMalformedSampleWithPersonalData() throws IOException {
    String contract = contract("C", "'ignore': 's'; 'a': {}");
    String good = write("good.json", "{'a': 1}");
    String bad = write("bad.json", "{'s': QQ}");

    for (Run run :
        List.of(
            Run.of("drift", "--contract", contract, good, bad),
            Run.of("draft", "--update", contract, good, bad),
            Run.of("diff", contract, contract, bad))) {
      assertThat(run.out() + run.err()).doesNotContain("'Q");
    }
  }

  @Test
  void aSumViolationShowsTheSum() throws IOException {
    String contract =
        contract(
            "C", "'t': {'dataType': 'Int', 'sumOf': 'n'}, 'n': {'dataType': 'Int', 'isArr': true}");

    assertThat(Run.of("check", contract, write("s.json", "{'t': 4, 'n': [1, 2]}")).out())
        .contains("4, but the sum is 3");
  }
}
