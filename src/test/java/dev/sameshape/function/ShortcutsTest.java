package dev.sameshape.function;

import static dev.sameshape.contract.Inline.contract;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.function.Functions.bind;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.sameshape.Mutations;
import dev.sameshape.RandomJson;
import dev.sameshape.RandomXml;
import dev.sameshape.Wrapping;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.format.SharedReader;
import dev.sameshape.function.Functions.Bound;
import dev.sameshape.path.Finder;
import dev.sameshape.path.JaywayPath;
import dev.sameshape.path.Path;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.Tree;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A shared parse, a partial tree, pruned columns and packed values change no answer. */
class ShortcutsTest {
  private static final int QUERIES = 400;
  private static final int ROWS = 24;
  private static final List<String> COLUMNS = List.of("pos", "f0", "f1", "f2", "violations");
  private static final List<String> TOKENS =
      List.of("{", "}", "[", "\"", ",", "'", "<", "</a>", "&", "\\");

  /** Names that a selection must keep although no path has them, and some that it need not. */
  private static final List<String> ODD_KEYS =
      List.of("_id", "0", "1", "semtype", "x", "y", "z", "p:a", "old");

  private final Random random = new Random(14);
  private final RandomJson maker = new RandomJson(random);

  @ParameterizedTest
  @EnumSource(names = {"JSON", "XML"})
  void callsThatShareAParseAnswerAsOneOnAWholeTree(Format format) {
    Set<String> kinds = new HashSet<>();
    for (int query = 0; query < QUERIES; query++) {
      List<String> paths =
          Stream.generate(() -> path(format)).limit(1 + random.nextInt(5)).toList();
      String get = format.label() + "_get";
      List<Bound> calls = paths.stream().map(path -> bind(List.of(), get, "", path)).toList();
      Bound error = bind(List.of(), format.label() + "_error", "");
      byte[] document = document(format);
      for (int row = 0; row < ROWS; row++) {
        document = random.nextInt(4) == 0 ? document : document(format);
        for (int i = 0; i < paths.size(); i++) {
          if (random.nextInt(4) > 0) { // as under CASE
            String expected = onWholeTree(document, format, paths.get(i));
            String answer = outcome(calls.get(i), document.clone());
            assertThat(answer).as("%s of %s", paths.get(i), Bytes.of(document)).contains(expected);
            kinds.add(
                expected.equals("=null") ? "none" : expected.startsWith("=") ? "value" : "error");
          }
        }
        if (random.nextInt(4) == 0) {
          boolean isMalformed = onWholeTree(document, format, "$.absent").contains("malformed");
          assertThat(error.on(document) != null)
              .as("%s", Bytes.of(document))
              .isEqualTo(isMalformed);
        }
      }
    }
    assertThat(kinds).containsExactlyInAnyOrder("none", "value", "error");
  }

  /** As in Hive's vectorized plans, where a filter may thin a batch out between two calls. */
  @ParameterizedTest
  @EnumSource(names = {"JSON", "XML"})
  void callsThatTakeTurnsOverBatchesAnswerAsOneOnAWholeTree(Format format) {
    for (int query = 0; query < QUERIES / 2; query++) {
      List<String> paths =
          Stream.generate(() -> path(format)).limit(2 + random.nextInt(3)).toList();
      List<Bound> calls =
          paths.stream().map(path -> bind(List.of(), format.label() + "_get", "", path)).toList();
      for (int batch = 0; batch < 4; batch++) {
        List<byte[]> rows = new ArrayList<>();
        while (rows.size() < ROWS / 3) {
          boolean repeats = !rows.isEmpty() && random.nextInt(6) == 0;
          rows.add(repeats ? rows.get(random.nextInt(rows.size())) : document(format));
        }
        for (int i = 0; i < paths.size(); i++) {
          for (byte[] row : rows) {
            assertThat(outcome(calls.get(i), row.clone()))
                .as("%s of %s", paths.get(i), Bytes.of(row))
                .contains(onWholeTree(row, format, paths.get(i)));
          }
          rows.removeIf(row -> random.nextInt(6) == 0);
        }
      }
    }
  }

  @Test
  void jsonPathAnswersAsOnAWholeTree() {
    Set<String> kinds = new HashSet<>();
    for (int query = 0; query < QUERIES; query++) {
      StringBuilder path = new StringBuilder("$");
      for (int steps = 1 + random.nextInt(3); steps > 0; steps--) {
        path.append(pick(".a", ".b", ".c", ".x", ".0", "[0]", "[*]", "..a", "[?(@.a == $.b)]"));
      }
      path.append(pick("", "", ".length()", ".keys()"));
      Bound call = bind(List.of(), "json_path", "", path.toString());
      for (int row = 0; row < ROWS; row++) {
        byte[] document = document(Format.JSON);
        String expected =
            onWholeTree(
                document,
                Format.JSON,
                tree -> new JaywayPath(path.toString()).matches(tree, Limits.newBuffer()));
        assertThat(outcome(call, document))
            .as("%s of %s", path, Bytes.of(document))
            .contains(expected);
        kinds.add(expected.equals("=[]=") ? "none" : expected.startsWith("=") ? "value" : "error");
      }
    }
    assertThat(kinds).containsExactlyInAnyOrder("none", "value", "error");
  }

  /** As on Spark, where calls may or may not be given the same object for one value. */
  @Test
  void aDocumentIsParsedOnceWhetherItsOwnerOrItsBytesTellIt() {
    SharedReader reader = new SharedReader();
    List<ReadOptions> calls = Stream.generate(() -> ReadOptions.of(Format.JSON)).limit(3).toList();
    for (int owners : List.of(1, 3, 1, 2)) {
      for (int row = 0; row < 8; row++) {
        Bytes text = Bytes.of("{\"row\":" + row + "}");
        List<Object> values = List.of(new Object(), new Object(), new Object());
        Set<Long> parses = new HashSet<>();
        for (int i = 0; i < calls.size(); i++) {
          Document document = Document.text(text, values.get(i % owners));
          parses.add(reader.read(document, calls.get(i), Tree::serial));
        }
        assertThat(parses).hasSizeLessThanOrEqualTo(row < 4 ? calls.size() : 1);
      }
    }
  }

  @Test
  void aLaterCallTakesABatchFromTheFirstUnlessItsNamesAreForgotten() {
    SharedReader reader = new SharedReader();
    List<ReadOptions> calls = List.of(ReadOptions.of(Format.JSON), ReadOptions.of(Format.JSON));
    calls.forEach(call -> reader.read(Document.text("{\"call\":1}"), call, Tree::serial));
    calls.forEach(call -> reader.read(Document.text("{\"call\":2}"), call, Tree::serial));
    // A packed tree has only its values' text, where a parse copies the whole document.
    for (int row = 0; row < 6; row++) {
      Document document = Document.text("{\"row\":" + row % 3 + "}");
      assertThat(reader.<Boolean>read(document, calls.get(row / 3), t -> t.body().size() == 1))
          .isEqualTo(row >= 3);
    }

    Bound a = bind(List.of(), "json_get", "", "a");
    Bound b = bind(List.of(), "json_get", "", "b");
    for (int batch = 0; batch < 3; batch++) {
      List<String> rows = new ArrayList<>();
      for (int row = 0; row < 8; row++) {
        String names =
            IntStream.range(row * 5_000, (row + 1) * 5_000)
                .mapToObj(name -> "\"n" + name + "\":0,")
                .collect(joining());
        rows.add("{" + names + "\"a\":1,\"b\":" + row + "}");
      }
      assertThat(rows.stream().map(a::on)).containsOnly("1");
      assertThat(rows.stream().map(b::on)).containsExactly("0", "1", "2", "3", "4", "5", "6", "7");
    }
  }

  @Test
  void aBufferThatTheEngineFillsAgainIsAnotherDocument() {
    Bound a = bind(List.of(), "json_get", "", "a");
    Bound b = bind(List.of(), "json_get", "", "b");
    byte[] buffer = "{\"a\":1,\"b\":2}".getBytes(UTF_8);
    for (char digit = '1'; digit <= '9'; digit++) {
      buffer[11] = (byte) digit;
      assertThat(List.of(b.on(buffer), a.on(buffer))).containsExactly("" + digit, "1");
    }
  }

  @Test
  void theDocumentGoesWithTheCallsThatReadIt() throws Exception {
    // On a thread of its own, where no other test's call holds the document.
    FutureTask<Object> kept =
        new FutureTask<>(
            () -> {
              WeakReference<Object> owner = readInOneParse();
              System.gc();
              return owner.get();
            });
    new Thread(kept).start();
    assertThat(kept.get()).isNull();
  }

  private static WeakReference<Object> readInOneParse() {
    Object owner = new Object();
    Document document = Document.text(Bytes.of("{\"a\":1}"), owner);
    SharedReader reader = new SharedReader();
    ReadOptions one = ReadOptions.of(Format.JSON);
    ReadOptions other = ReadOptions.of(Format.JSON);
    reader.read(document, one, Tree::serial);
    assertThat(reader.<Long>read(document, other, Tree::serial))
        .isEqualTo(reader.read(document, one, Tree::serial));
    return new WeakReference<>(owner);
  }

  @Test
  void aStrictCallTakesNothingFromALenientOne() {
    Bound get = bind(List.of(), "json_get", "", "a");
    Bound strict = bind(List.of(), "json_error", "", Map.of("strict", "true"));
    for (int row = 0; row < 3; row++) {
      assertThat(get.on("{'a': 1}")).isEqualTo("1");
      assertThat(strict.on("{'a': 1}")).asString().contains("a key in double quotes");
    }
  }

  @Test
  void whatOneCallDecodesDoesNotCountAgainstAnother() {
    String text = Wrapping.base64(Wrapping.gzip("{\"n\":1}" + " ".repeat(40 << 20)));
    String document = "{\"a\":\"%s\",\"b\":\"%1$s\"}".formatted(text);
    Bound a = bind(List.of(), "json_get", "", "a.base64().gunzip().n");
    Bound b = bind(List.of(), "json_get", "", "b.base64().gunzip().n");
    assertThat(List.of(a.on(document), b.on(document), a.on(document))).containsOnly("1");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "XML"})
  void aContractGivesTheSameRowsFromAPartOfTheTreeAndOfItsColumns(Format format) {
    Set<Object> rules = new HashSet<>();
    for (int query = 0; query < QUERIES; query++) {
      String impl = impl(format);
      String errors = pick("'@.absent'", "'@.absent'", "'@.c.b'");
      String props = props(2);
      List<String> read = COLUMNS.stream().filter(column -> random.nextBoolean()).toList();
      for (int row = 0; row < ROWS / 2; row++) {
        for (List<Object> cells : compare(impl, errors, props, read, document(format))) {
          ((List<?>) cells.get(4)).forEach(each -> rules.add(((List<?>) each).get(2)));
        }
      }
    }
    assertThat(rules)
        .contains("malformed", "unrecognized", "repeated", "type", "missing", "empty", "duplicate");
  }

  @ParameterizedTest
  @EnumSource(names = {"JSON", "XML"})
  void aPartOfTheTreeHidesTheSamePersonalData(Format format) {
    int hiding = 0;
    for (int query = 0; query < QUERIES; query++) {
      String impl = impl(format);
      String marks = ", 'ignore': [%s, '%s']".formatted(column(), maker.name());
      String props = props(2);
      String marked =
          Pattern.compile("'path'")
              .matcher(props)
              .replaceAll(key -> pick("", "", "", "'sensitive': true, ") + key.group());
      List<String> read = COLUMNS.stream().filter(column -> random.nextBoolean()).toList();
      for (int row = 0; row < ROWS / 2; row++) {
        byte[] document = document(format);
        Object open = rows(contract(impl, props), column -> true).on(document);
        hiding += compare(impl + marks, "'@.absent'", marked, read, document).equals(open) ? 0 : 1;
      }
    }
    assertThat(hiding).isGreaterThan(QUERIES);
  }

  /** A rule that nothing meets and a second path change nothing, but take the general way. */
  @ParameterizedTest
  @EnumSource(names = {"JSON", "XML"})
  void aPlainFieldIsReadAsOneThatHasARule(Format format) {
    Set<Boolean> kinds = new HashSet<>();
    for (int query = 0; query < QUERIES; query++) {
      String impl =
          impl(format) + pick("", ", 'extendInfo': 'rest'") + pick("", ", 'ignore': " + column());
      String props = props(1);
      String ruled =
          props
              .replaceAll(
                  "('path': '[^']*')(?=(, 'dataType': 'Int')?})", "$1, 'nullValues': 'never'")
              .replaceAll("'path': ('[^']*')", "'path': [$1, $1]");
      Bound plain = rows(contract(impl, props), column -> true);
      Bound general = rows(contract(impl, ruled), column -> true);
      for (int row = 0; row < ROWS; row++) {
        byte[] document = document(format);
        assertThat(plain.on(document))
            .as("%s on %s", contract(impl, props), Bytes.of(document))
            .isEqualTo(general.on(document));
        cells(plain.on(document), List.of("f0")).forEach(f0 -> kinds.add(f0.get(0) == null));
      }
    }
    assertThat(kinds).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'records': 'a.b' | {'path': 'x'}                              | {'a': {'z': 1}}
      'records': 'a'   | {'path': 'x'}                              | {'a': [{'x': 1}, {'semtype': 's', 'z': 1}]}
      'records': 'a'   | {'path': 'x'}                              | {'a': {'0': {'x': 1}, 'z': 1}}
      'records': 'a'   | {'path': 'b.x'}                            | {'a': {'b': {'_VALUE': 'text', 'z': 1}}}
      'records': 'a'   | {'path': ['b', 'c'], 'props': {'x': {}}}   | {'a': {'b': {'z': 1}, 'c': {'x': 2}}}
      'records': 'a.b' | {'path': 'x'}                              | <a><z>1</z><y>2</y></a>
      'records': 'a'   | {'path': 'b.x'}                            | <a><b id='1'>text<z>1</z></b></a>
      'records': 'a'   | {'path': '_VALUE', 'dataType': 'Int'}      | <a><z>1</z>2<y>3</y>4</a>
      'records': 'a'   | {'path': 'b.x'}                            | <a><b><z>{'x': 1}</z></b></a>
      """)
  void whatIsLeftOutOfAnObjectStillCounts(String impl, String field, String document) {
    String format = document.startsWith("<") ? ", 'format': 'xml'" : "";
    String props = "'f0': " + field + ", 'f1': {'path': 'x'}, 'f2': {'path': 'x'}";
    assertThat(
            compare(
                impl + format, "'@.absent'", props, List.of("f0"), json(document).getBytes(UTF_8)))
        .isNotEmpty();
  }

  /** With a space before it, a value is trimmed and then converted the general way. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      Int            | 0 -0 7 2147483647 -2147483648 12.00 1e3
      Long           | 12345678 123456789012345678 -9223372036854775808 9223372036854775807
      Decimal(6,2)   | 9999.99 -0.01 5. .5 1.500
      Decimal(30,4)  | 1234567.1234 12345678901234.5 123456789012345678901234.5
      Double         | 0.0 -0.0 1.5e300 4.9e-324 1e-400 0x1p3 -12.345678901234567
      Boolean        | true FALSE 1 0
      Timestamp      | 2024-02-29T23:59:59.123456Z 1972-01-01T00:00+14:00 1969-12-31T23:59:59.5Z
      Timestamp      | 2024-01-01T24:00:00-0130 2024-01-01T10:00:00.1234567Z 9997-12-31T23:59Z
      """)
  void aPackedValueIsTheOneThatItsTextSpells(String type, String spellings) {
    Bound rows = rows(contract("", "'f0': {'dataType': '" + type + "'}"), "f0"::equals);
    Set<Boolean> kinds = new HashSet<>();
    for (int i = 0; i < 10 * QUERIES; i++) {
      StringBuilder text = new StringBuilder(pick(spellings.split(" ", -1)));
      for (int changes = random.nextInt(3); changes > 0; changes--) {
        int at = random.nextInt(text.length());
        text.replace(at, at + random.nextInt(2), pick("0", "1", "9", "-", ".", ":", "e"));
      }
      Object value = rows.on("{\"f0\":\"" + text + "\"}");
      assertThat(value).as("%s", text).isEqualTo(rows.on("{\"f0\":\" " + text + "\"}"));
      kinds.add(cells(value, List.of("f0")).get(0).get(0) == null);
    }
    assertThat(kinds).hasSize(2);
  }

  /** Most rows of a flat file are known for records by their first cell, and no header is. */
  @Test
  void aSecondHeaderIsNeverPassedOverAsARecord() {
    Bound read = bind(List.of(), "csv_to_json", "", Map.of("header", "true"));
    Set<Boolean> refusals = new HashSet<>();
    for (int query = 0; query < QUERIES; query++) {
      List<String> names = new ArrayList<>(List.of("id", "Order Date", "sku", "größe", "名称"));
      Collections.shuffle(names, random);
      names.subList(3 + random.nextInt(3), 5).clear();
      String first = String.join(",", names) + "\n" + "1,".repeat(names.size() - 1) + "1\n";
      if (random.nextBoolean()) {
        names.add(random.nextInt(names.size()), "new");
      }
      Collections.rotate(names, random.nextInt(2));
      String around = pick("", "", " ", "\"");
      String second =
          names.stream()
              .map(name -> random.nextBoolean() ? name : name.toLowerCase(Locale.ROOT))
              .collect(joining(around + "," + around, around, around));
      String answer = outcome(read, (first + second).getBytes(UTF_8));
      refusals.add(answer.contains("the header comes again"));
      assertThat(answer).as(first + second).matches(".*comes again.*|=\\[\\{[^{]*");
    }
    assertThat(refusals).hasSize(2);
  }

  /** Gives the rows from a whole tree, having checked those from a part and of some columns. */
  private static List<List<Object>> compare(
      String impl, String errors, String props, List<String> read, byte[] document) {
    String contract = contract(impl + ", 'errorWhen': " + errors, props);
    // A search at any depth keeps the whole tree.
    String keepingAll = contract(impl + ", 'errorWhen': [" + errors + ", '@..absent']", props);
    List<List<Object>> expected = cells(rows(keepingAll, column -> true).on(document), COLUMNS);
    String what = contract + " on " + Bytes.of(document);
    // Each is bound anew, since a call that needed a whole tree builds the next ones whole.
    assertThat(rows(contract, column -> true).on(document)).as(what).isEqualTo(expected);
    assertThat(cells(rows(contract, read::contains).on(document), read))
        .as("%s of %s", read, what)
        .isEqualTo(cells(expected, read));
    return expected;
  }

  private static Bound rows(String contract, Predicate<String> isRead) {
    Call call =
        new Call(
            List.of(Argument.column(Argument.Kind.TEXT, "STRING"), Functions.constant(contract)),
            Session.NONE,
            isRead);
    return Functions.bind(call, "contract_rows");
  }

  private static List<List<Object>> cells(Object rows, List<String> columns) {
    return ((List<?>) rows)
        .stream()
            .map(
                row ->
                    columns.stream()
                        .map(COLUMNS::indexOf)
                        .<Object>map(((List<?>) row)::get)
                        .toList())
            .toList();
  }

  private String impl(Format format) {
    String top = format == Format.XML ? "$['a','b','c','Item','名称']" : "$";
    return "'format': '%s'".formatted(format.label())
        + pick(
            "",
            ", 'records': '%s.%s'".formatted(top.replace("'", "\\u0027"), maker.name()),
            ", 'records': ['a.b[*]', 'a.c', 'b']",
            ", 'records': '%s'".formatted(maker.name()));
  }

  private String props(int depth) {
    return IntStream.range(0, 3)
        .mapToObj(i -> "'f" + i + "': {" + field(depth) + "}")
        .collect(joining(", "));
  }

  private String field(int depth) {
    String paths = random.nextInt(5) == 0 ? "[%s, %s]".formatted(column(), column()) : column();
    String kind =
        depth > 0 && random.nextInt(3) == 0
            ? ", 'props': {" + props(depth - 1) + "}"
            : pick(
                "",
                "",
                "",
                ", 'dataType': 'Int'",
                ", 'default': 'd'",
                ", 'scalar': true",
                ", 'default': '7', 'unique': true");
    return "'path': "
        + paths
        + kind
        + pick("", "", "", "", ", 'isArr': true", ", 'isMap': true")
        + pick("", "", ", 'required': true");
  }

  private String column() {
    String name = maker.name();

    return "'"
        + pick(
            name,
            name,
            name,
            name + "." + maker.name(),
            "^." + name,
            "$.a." + name,
            name + "[0]",
            name + pick("[1]", "[0][0]", "[1][0]", "[0]." + maker.name()),
            "@" + pick("[0]", "[1]", "[0]." + name),
            "old." + name,
            name + "._id",
            "p:a",
            name + "[?(@.a)]." + maker.name())
        + "'";
  }

  private String path(Format format) {
    String start = format == Format.XML ? "$['a','b','c','Item','名称']" : "$";
    return start
        + pick(maker.steps(), "." + maker.name(), ".p:a", ".a.b")
        + pick(
            "",
            "",
            "",
            "",
            ".list()",
            ".path()",
            ".markup()",
            ".urlDecode()",
            ".base64()",
            "._VALUE");
  }

  private byte[] document(Format format) {
    String text =
        format == Format.XML ? new RandomXml(random).text() : stirred(maker.object(4)).toString();
    return random.nextInt(12) == 0
        ? Mutations.mutate(text.getBytes(UTF_8), TOKENS, random)
        : text.getBytes(UTF_8);
  }

  /** Gives some members odd keys, and wraps some values in strings. */
  private JsonNode stirred(JsonNode node) {
    if (node.isObject()) {
      ObjectNode object = JsonNodeFactory.instance.objectNode();
      int odd = random.nextInt(8);
      node.properties()
          .forEach(
              member ->
                  object.set(
                      odd == 0
                          ? "" + object.size()
                          : random.nextInt(3) == 0
                              ? ODD_KEYS.get(random.nextInt(ODD_KEYS.size()))
                              : member.getKey(),
                      stirred(member.getValue())));
      return random.nextInt(15) == 0 ? TextNode.valueOf(object.toString()) : object;
    } else if (node.isArray()) {
      return JsonNodeFactory.instance
          .arrayNode()
          .addAll(node.valueStream().map(this::stirred).toList());
    }
    return node;
  }

  private static String onWholeTree(byte[] document, Format format, String path) {
    return onWholeTree(
        document,
        format,
        tree -> new Finder(Path.parse(path)).find(tree).single(Limits.newBuffer()));
  }

  private static String onWholeTree(byte[] document, Format format, Function<Tree, Object> use) {
    DocumentReader reader = new DocumentReader();
    return outcome(
        bytes ->
            reader.read(Document.text(Bytes.of(document)), ReadOptions.of(format))
                ? use.apply(reader.tree())
                : null,
        document);
  }

  private static String outcome(Bound call, byte[] document) {
    try {
      Object value = call.on(document);
      return value == null ? "=null" : "=" + value + "=";
    } catch (DataException fault) {
      return fault.getMessage();
    }
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
