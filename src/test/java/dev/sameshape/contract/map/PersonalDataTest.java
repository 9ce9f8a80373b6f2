package dev.sameshape.contract.map;

import static dev.sameshape.contract.Inline.contract;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.contract.Inline.violations;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.api.Mapper;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.format.Document;
import dev.sameshape.table.quality.Tally;
import dev.sameshape.tree.DataException;
import dev.sameshape.value.Cells;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A marked value appears in no output but its own column, whatever is wrong with the payload. */
class PersonalDataTest {
  private static final String IGNORED = "QQQQQQ";
  private static final String SENSITIVE = "ZZZZZZ";
  private static final String[] CHECKS = {
    "",
    ", 'dataType': 'Int'",
    ", 'pattern': 'x'",
    ", 'unique': true",
    ", 'isArr': true",
    ", 'isMap': true",
    ", 'props': {'a': {'dataType': 'Int'}}",
    ", 'enum': ['x'], 'scalar': true"
  };
  private static final String[] NOSY = {
    "'path': 'p'",
    "'path': '@'",
    "'path': '$'",
    "'path': 'p', 'dataType': 'Int'",
    "'path': 'p', 'isMap': true",
    "'path': 'p.*', 'isArr': true",
    "'path': '..*.list()'",
    "'path': 'p.ssn'",
    "'path': 'p.card._VALUE'",
    "'path': '..*.path()', 'isArr': true",
    "'path': 'p.card.*.key()'",
    "'path': 'p.markup()'",
    "'path': 'p.urlDecode()'",
    "'path': 'p', 'isArr': true, 'props': {'name': {'required': true}, 'all': {'path': '@'}}",
    "'path': 'p.name.first'",
    "'path': 'p', 'isArr': true, 'split': ','"
  };

  private final Random random = new Random(27);
  private final Contracts contracts = new Contracts(Collections.emptyList());

  @Test
  void noOutputHasAMarkedValue() {
    int kept = 0;
    int reported = 0;
    for (int i = 0; i < 900; i++) {
      String format = pick("json", "json", "xml", "csv");
      Contract contract = contracts.get(randomContract(format));
      PayloadMapper mapper = new PayloadMapper(contracts, null, contract, null);
      for (int each = 0; each < 12; each++) {
        String payload = damaged(payload(format));
        Document document = Document.text(payload);
        List<Object> shown = new ArrayList<>();
        List<Object> own = new ArrayList<>();
        Violations violations = new Violations();
        mapper.map(document, violations);
        violations
            .list()
            .forEach(v -> shown.add(Arrays.asList(v, v.path(), v.value(), v.reason())));
        reported += violations.list().size();
        new Tally(contract).count(sink -> mapper.map(document, sink), row -> shown.add(text(row)));
        try {
          new JsonRecords(mapper, false).write(document, sink -> mapper.map(document, sink));
        } catch (DataException refused) {
          assertThat(refused).hasNoCause();
          shown.add(refused.getMessage());
        }
        mapper.map(document, cells(own, shown));
        String about = contract.meaning.json(false) + "\n" + payload;
        assertThat(shown.toString()).as(about).doesNotContain("QQ", "ZZ");
        assertThat(own.toString()).as(about).doesNotContain("QQ");
        kept += own.toString().contains(SENSITIVE) ? 1 : 0;
      }
    }
    assertThat(kept).isGreaterThan(1500);
    assertThat(reported).isGreaterThan(5000);
  }

  /** Sorts a record's cells into the sensitive one, which is the first, and the others. */
  private static RecordSink cells(List<Object> own, List<Object> others) {
    return new RecordSink() {
      @Override
      public boolean wantsChecks() {
        return true;
      }

      @Override
      public void violation(Violation violation) {}

      @Override
      public void lost(Integer position, Violation violation) {}

      @Override
      public void record(int position, Contract contract, Cells row) {
        Object[] values = RecordSink.values(row);
        own.add(text(values[0]));
        others.add(text(Arrays.copyOfRange(values, 1, values.length)));
      }
    };
  }

  private static String text(Object value) {
    if (value instanceof Object[] array) {
      return text(Arrays.asList(array));
    } else if (value instanceof Map<?, ?> map) {
      return map.keySet() + text(map.values());
    } else if (value instanceof Iterable<?> items) {
      StringBuilder all = new StringBuilder();
      items.forEach(item -> all.append(text(item)).append(' '));
      return all.toString();
    }
    return Objects.toString(value);
  }

  private String randomContract(String format) {
    boolean isFlat = format.equals("csv");
    String check = pick(CHECKS);
    String impl =
        "'format': '"
            + format
            + "', 'ignore': '"
            + (isFlat ? "ssn" : pick("p.ssn", "p[*].ssn"))
            + "'"
            + (isFlat ? "" : ", 'records': 'r.row'")
            + pick("", ", 'closed': true")
            + pick("", ", 'extendInfo': 'rest'")
            + (check.isEmpty() ? ", 'key': 'own'" : "");
    return contract(
        impl,
        String.format(
                "'own': {'path': '%s', 'sensitive': true%s}", isFlat ? "card" : "p.card", check)
            + (", 'id': {'dataType': 'Int'}, 'a': {"
                + pick(NOSY)
                + "}, 'b': {"
                + pick(NOSY)
                + "}"));
  }

  private String payload(String format) {
    if (format.equals("csv")) {
      return pick("id,ssn,card,note\n", "ID,SSN,Card,Note\n")
          + several(
              () -> pick("1,", "", "1,2,3,4,", "\"1,") + IGNORED + "," + SENSITIVE + ",x\n", "");
    } else if (format.equals("xml")) {
      return "<r>"
          + several(() -> "<row><id>1</id>" + several(this::element, "") + "</row>", "")
          + "</r>";
    }
    return json("{'r': {'row': [")
        + several(() -> json("{'id': 1, 'p': ") + parent(2) + "}", ",")
        + "]}}";
  }

  private String element() {
    String members =
        tag("ssn", IGNORED) + pick("", "text ") + tag("card", SENSITIVE) + "<name>N</name>";
    return pick("<p>", "<p k='1'>")
        + pick(members, members, IGNORED, "<![CDATA[" + parent(1) + "]]>")
        + "</p>";
  }

  private String tag(String name, String value) {
    return several(
        () ->
            pick("<%1$s>%2$s</%1$s>", "<%1$s v='%2$s'/>", "<%1$s>a<%2$s>%2$s</%2$s></%1$s>")
                .replace("%1$s", name)
                .replace("%2$s", value),
        "");
  }

  /** The object that holds the marked values, or what a sender made of it. */
  private String parent(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(8)) {
      case 1 -> "[" + several(() -> parent(depth - 1), ",") + "]";
      case 2 -> quoted(parent(depth - 1));
      case 3 -> quoted(parent(0).replaceAll(".$", ""));
      case 4 -> quoted(IGNORED + " " + SENSITIVE);
      case 5 -> json("{'0': ") + parent(0) + "}";
      default ->
          json(
              "{'name': 'N', 'ssn': "
                  + value(IGNORED)
                  + ", 'card': "
                  + value(SENSITIVE)
                  + pick("", ", 'card': " + value(SENSITIVE))
                  + "}");
    };
  }

  private String value(String secret) {
    return pick("'%'", "'%'", "['%', '%']", "{'%': '%'}", "{'a': '%', '%': 1}", "[['%']]")
        .replace("%", secret);
  }

  private static String quoted(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
  }

  /** The payload as it is, cut off, or with a stray character beside a marked value. */
  private String damaged(String payload) {
    String secret = pick(IGNORED, SENSITIVE);
    return switch (random.nextInt(10)) {
      case 0 -> payload.substring(0, random.nextInt(payload.length()));
      case 1 -> payload.replace(secret, pick("\"", "&", "<", "\\", "\u0001") + secret);
      case 2 -> payload.startsWith("<") ? "<" + secret + "/>" : json("{'" + secret + "': 1}");
      default -> payload;
    };
  }

  private String several(Supplier<String> part, String between) {
    return part.get() + (random.nextInt(3) == 0 ? between + part.get() : "");
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private static String map(String impl, String props, String payload) {
    return Mapper.of(contract(impl, props)).map(json(payload)).replace('"', '\'');
  }

  @Test
  void allElseStays() {
    assertThat(
            map(
                "'ignore': ['p.ssn', 'pin'], 'extendInfo': 'rest'",
                "'card': {'path': 'p.card', 'sensitive': true}, 'q': {}",
                "{'p': {'ssn': 1, 'card': 2, 'age': 3}, 'pin': null, 'q': {'ssn': 4}}"))
        .isEqualTo("{'card':'2','q':'{\\'ssn\\':4}','rest':{'p':{'age':3}}}");
    assertThat(
            violations(
                "{'n': 'x', 'pin': null, 'ssn': 1, 'new': 2}",
                contract("'ignore': ['ssn', 'pin'], 'closed': true", "'n': {'dataType': 'Int'}")))
        .isEqualTo("[[n, $.n, type, x], [null, $.new, unknown, null]]");
    assertThat(
            map(
                null,
                "'a': {'path': ['t.a', 't'], 'sensitive': true}, 'c': {'path': 't.c'}",
                "{'t': {'a': 1, 'c': 2}}"))
        .isEqualTo("{'a':'1','c':'2'}");
  }

  @Test
  void repeatedValuesOfAnotherFieldAreKept() {
    assertThat(
            violations(
                "{'m': [1, 2], 'p': [{'n': 3, 'ssn': 4}, {'n': 5}]}",
                contract("'ignore': 'p.ssn'", "'m': {'sensitive': true}, 'n': {'path': 'p.n'}")))
        .contains("repeated, null]", "repeated, [3,5]]");
  }

  @Test
  void aKeyCanBeSensitive() {
    String props = "'ssn': {'path': 'key()', 'sensitive': true}, 'n': {'dataType': 'Int'}";
    assertThat(
            map("'records': 'by.*'", props + ", 'all': {'path': '$'}", "{'by': {'77': {'n': 1}}}"))
        .isEqualTo("[{'ssn':'77','n':1,'all':'{\\'by\\':{}}'}]");
    assertThat(violations("{'by': {'77': {'n': 'x'}}}", contract("'records': 'by.*'", props)))
        .isEqualTo("[[n, $.by.*[0].n, type, x]]");
  }

  @Test
  void aWrappedDocumentLosesOnlyWhatIsMarked() {
    String packed = Base64.getEncoder().encodeToString(json("{'ssn': 1, 'a': 2}").getBytes(UTF_8));
    assertThat(
            map("'ignore': 'd.base64().ssn', 'extendInfo': 'rest'", "", "{'d': '" + packed + "'}"))
        .isEqualTo("{'rest':{'d':{'a':2}}}");
    assertThat(
            map(
                "'ignore': '..ssn', 'extendInfo': 'rest'",
                "",
                "{'a': [{'ssn': 1, 'b': 2}], 'c': '{\\'ssn\\': 1}'}"))
        .isEqualTo("{'rest':{'a':[{'b':2}]}}");
  }

  @Test
  void aNameAtAnyDepthLeavesTheRestOfAStringToOtherFields() {
    assertThat(
            map(
                "'ignore': '..ssn', 'extendInfo': 'rest'",
                "'id': {'path': 'c.id'}, 'all': {'path': 'c'}",
                "{'c': '{\\'id\\': 1, \\'p\\': {\\'ssn\\': 2}}', 'cut': '{\\'ssn\\': 3'}"))
        .isEqualTo("{'id':'1','all':'{\\'id\\':1,\\'p\\':{}}','rest':{}}");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {'after': {'id': 1, 'tel': 2}, 'before': {'tel': 3, 'ssn': 4, 'a': 5}} ; 1 ; {'before':{'a':5}}
          {'after': null, 'before': {'id': 1, 'tel': 3, 'ssn': 4}}               ; 1 ; {}
          {'before': '{\\'id\\': 1, \\'tel\\': 3, \\'a\\': 5}'}                    ; 1 ; {'before':{'a':5}}
          {'after': {'id': 1}, 'before': '{\\'tel\\': 3'}                         ; 1 ; {}
          {'after': {'id': 1}, 'updateDescription': {'updatedFields': {'tel.0': 3, 'a': 5}}} ; 1 ; {'updateDescription':{'updatedFields':{'a':5}}}
          {'after': {'id': 1}, 'updateDescription': {'set': {'tel.0': 3, 'a': 5}}} ; 1 ; {'updateDescription':{'set':{'a':5}}}
          {'after': {'id': 1}, 'patch': {'diff': {'u': {'tel': 3, 'a': 5}}}}     ; 1 ; {'patch':{'diff':{'u':{'a':5}}}}
          {'after': {'id': 1}, 'patch': '{\\'$set\\': {\\'tel\\': 3, \\'a\\': 5}}'} ; 1 ; {'patch':{'$set':{'a':5}}}
          {'after': {'id': 1}, 'before-image': {'tel': 3}, 'preImage': {'tel': 3}, 'OLD_ROW': {'ssn': 4}, 'old_shop': {'tel': 6}} ; 1 ; {'old_shop':{'tel':6}}
          {'after': {'id': 1}, 'before': {'home': {'id': 3}, 'shop': {'tel': 6}}} ; 1 ; {'before':{'shop':{'tel':6}}}
          {'after': {'id': 1}, 'updateDescription': {'updatedFields': {'home.1': {'id': 3, 'a': 5}}}} ; 1 ; {'updateDescription':{'updatedFields':{'home.1':{'a':5}}}}
          {'user': {'id': 2}, 'before': {'id': 1}}                               ; 1 ; {}
          {'after': {'id': 1}, 'old': [{'tel': 3, 'a': 5}], 'shop': {'tel': 6}}  ; 1 ; {'old':[{'a':5}],'shop':{'tel':6}}
          """)
  void aChangeDoesNotRepeatAMarkedValue(String payload, String id, String rest) {
    for (String tel :
        List.of(
            "'path': 'after.tel', 'sensitive': true",
            "'path': 'after', 'props': {'tel': {'path': 'tel._VALUE', 'sensitive': true}}")) {
      assertThat(
              map(
                  "'ignore': ['after.ssn', 'after.home.id', 'user.id'], 'extendInfo': 'rest'",
                  "'tel': {" + tel + "}, 'id': {'path': ['after.id', 'before.id']}",
                  payload))
          .endsWith("'id':'" + id + "','rest':" + rest + "}");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          $        ; 'path': 'after.tel.S'               ; before.tel.S ; {'after': null, 'before': {'tel': {'S': 77}, 'a': {'S': 5}}}
          $        ; 'path': 'after', 'props': {'n': {}} ; before.tel   ; {'after': {}, 'before': {'tel': 77}, 'a': 5}
          $        ; 'path': 'p.q', 'props': {'tel': {}} ; prev.q.tel   ; {'p': {}, 'prev': {'q': {'tel': 77}, 'a': 5}}
          $        ; 'path': 'd.NewImage.tel.S'          ; d.Keys.tel.S ; {'d': {'Keys': {'tel': {'S': 77}, 'a': {'S': 5}}}}
          $        ; 'path': 'tel'                       ; changes.tel  ; {'tel': 1, 'changes': {'tel': 77, 'a': 5}}
          $        ; 'path': 'tel'                       ; changes.old.tel ; {'changes': {'old': {'tel': 77, 'a': 5}}}
          $        ; 'path': 'd.base64().after.tel'      ; d.base64().before.tel ; {'d': 'eyJiZWZvcmUiOnsidGVsIjo3N319', 'a': 5}
          data     ; 'path': 'tel'                       ; $.old.tel    ; {'data': [{'a': 5}], 'old': [{'tel': 77}]}
          d.object ; 'path': 'p.tel'                     ; ^.prev.p.tel ; {'d': {'object': {'a': 5}, 'prev': {'p': {'tel': 77}}}}
          $        ; 'path': 'after.p.base64().tel'      ; before.p     ; {'before': {'p': '77', 'a': 5}}
          """)
  void aCopyReachesOnlyAColumnThatIsMarkedToo(
      String records, String marked, String copy, String payload) {
    String impl = "'extendInfo': 'rest', 'records': '" + records + "'";
    String props = "'now': {'sensitive': true, " + marked + "}, 'was': {'path': '" + copy + "'%s}";

    assertThat(violations(payload, contract(impl, props.formatted(""))))
        .contains("[was, ")
        .doesNotContain("77");
    assertThat(map(impl, props.formatted(", 'sensitive': true"), payload))
        .contains("'was':'77'", "5")
        .containsOnlyOnce("77");
  }

  @Test
  void anInterfaceMustKnowOfItsImplementationsSecrets(@TempDir Path folder) throws IOException {
    String face =
        "{'semInterface': {'document': {'impl': {%s}, 'props': {'id': {'required': true}}}}}";
    String source = contract("'interface': 'Face', 'ignore': 'ssn', 'extendInfo': 'rest'", "");
    Files.write(folder.resolve("Source.json"), source.getBytes(UTF_8));
    Files.write(folder.resolve("Face.json"), json(String.format(face, "")).getBytes(UTF_8));
    assertThatThrownBy(() -> Mapper.of(folder, "Source")).hasMessageContaining("\"ignore\": []");

    Files.write(
        folder.resolve("Face.json"), json(String.format(face, "'ignore': 'pin'")).getBytes(UTF_8));
    assertThat(
            Mapper.bySemtypeMember(folder)
                .map(json("[{'semtype': 'Source', 'id': 1, 'ssn': 2, 'pin': 3}]")))
        .isEqualTo(json("[{'id':'1','rest':{}}]"));
  }

  @Test
  void aDraftCanAskWhatIsIgnored() {
    Contract contract =
        contracts.get(
            contract("'records': 'r.row[*]', 'ignore': ['p.ssn', '^.key', '..pin']", "'id': {}"));
    assertThat(
            Arrays.asList(
                "r.row.p.ssn",
                "r.row.p.ssn.a",
                "r.key",
                "r.row.a.pin",
                "r.row.p",
                "r.pin",
                "r.old.p.ssn.a",
                "r.old.ssn",
                "p.ssn"))
        .filteredOn(path -> contract.privacy.ignores(Arrays.asList(path.split("\\.", -1))))
        .containsExactly("r.row.p.ssn", "r.row.p.ssn.a", "r.key", "r.row.a.pin", "r.old.p.ssn.a");
  }
}
