package dev.sameshape.it;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cases, each with its document in a table, so that a task does the work. */
class SharedCasesTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Engine engine = Engine.get();
  private final List<Case> cases = new ArrayList<>();
  private final Map<Integer, String> textAnswers = new HashMap<>();
  private String table;

  private record Case(int id, JsonNode spec) {
    String function() {
      return spec.get("function").asText();
    }

    List<Object> row() {
      JsonNode document = spec.get("args").get(0);
      return document.has("hex")
          ? Sql.row(id, null, HexFormat.of().parseHex(document.get("hex").asText()))
          : Sql.row(id, document.textValue(), null);
    }

    String call() {
      String document = spec.get("args").get(0).has("hex") ? "bytes" : "chars";
      return Stream.concat(
              Stream.of(document), items(spec.get("args")).skip(1).map(SharedCasesTest::constant))
          .collect(joining(", ", function() + "(", ")"));
    }

    boolean givesText() {
      return spec.path("result").isTextual() || spec.has("json") || spec.has("contains");
    }
  }

  @TestFactory
  Stream<DynamicTest> documents() throws Exception {
    return tests(Product.cases("documents"));
  }

  @TestFactory
  Stream<DynamicTest> faults() throws Exception {
    return tests(Product.cases("faults"));
  }

  @TestFactory
  Stream<DynamicTest> payloads() throws Exception {
    return tests(Product.cases("payloads"));
  }

  @TestFactory
  Stream<DynamicTest> reading() throws Exception {
    return tests(Product.cases("reading"));
  }

  @TestFactory
  Stream<DynamicTest> contracts() throws Exception {
    engine.useContracts(Product.shared("contracts"));
    return tests(Product.shared("cases/contracts.jsonl"));
  }

  private Stream<DynamicTest> tests(Path file) throws Exception {
    for (String line : Files.readAllLines(file)) {
      if (!line.isBlank()) {
        cases.add(new Case(cases.size(), JSON.readTree(line)));
      }
    }
    // Bytes go first. After an escaped text, Hive 3 misreads them, even for its own hex().
    Stream<List<Object>> rows =
        cases.stream().map(Case::row).sorted(comparing(row -> row.get(2) == null));
    table = engine.table("id INT, chars STRING, bytes BINARY", rows.toList());
    return cases.stream().map(c -> dynamicTest(c.spec.get("name").asText(), () -> check(c)));
  }

  private void check(Case c) throws Exception {
    String query = "SELECT " + c.call() + " FROM " + table + " WHERE id = " + c.id;
    String name = c.spec.get("name").asText() + ": " + query;
    if (c.spec.has("error")) {
      // The function's name sets our message apart from the engine's echo of the query.
      String error = engine.error(query).toLowerCase(Locale.ROOT);
      assertThat(error).as(name).contains(c.function() + ": ");
      assertContains(
          error.substring(error.indexOf(c.function() + ": ")), c.spec.get("error"), name);
    } else if (c.spec.has("rows")) {
      List<List<String>> rows = engine.run(query);
      assertThat(rows).as(name).hasSize(c.spec.get("rows").size());
      for (int r = 0; r < rows.size(); r++) {
        JsonNode expected = c.spec.get("rows").get(r);
        assertThat(rows.get(r)).as(name).hasSize(expected.size());
        for (int i = 0; i < expected.size(); i++) {
          assertCell(rows.get(r).get(i), expected.get(i), name);
        }
      }
    } else if (c.spec.has("contains")) {
      assertContains(textAnswer(c), c.spec.get("contains"), name);
    } else if (c.spec.has("json")) {
      assertThat((Object) JSON.readTree(textAnswer(c))).as(name).isEqualTo(c.spec.get("json"));
    } else {
      assertCell(c.givesText() ? textAnswer(c) : engine.value(query), c.spec.get("result"), name);
    }
  }

  /**
   * One query answers all of a function's cases that give text, since each query costs a job. Hive
   * 2 and 3 cannot run a CASE of arrays.
   */
  private String textAnswer(Case wanted) throws Exception {
    if (!textAnswers.containsKey(wanted.id)) {
      List<Case> batch =
          cases.stream()
              .filter(c -> c.givesText() && c.function().equals(wanted.function()))
              .toList();
      String query =
          "SELECT id, CASE %s END FROM %s WHERE id IN (%s)"
              .formatted(
                  batch.stream()
                      .map(c -> "WHEN id = " + c.id + " THEN " + c.call())
                      .collect(joining("\n")),
                  table,
                  batch.stream().map(c -> String.valueOf(c.id)).collect(joining(", ")));
      engine.run(query).forEach(row -> textAnswers.put(Integer.valueOf(row.get(0)), row.get(1)));
    }
    assertThat(textAnswers).containsKey(wanted.id);
    return textAnswers.get(wanted.id);
  }

  private static void assertCell(String actual, JsonNode expected, String name) throws IOException {
    if (expected.isContainerNode()) {
      assertThat((Object) JSON.readTree(actual)).as(name).isEqualTo(expected);
    } else {
      assertThat(actual).as(name).isEqualTo(expected.isNull() ? null : expected.asText());
    }
  }

  private static void assertContains(String actual, JsonNode parts, String name) {
    parts.forEach(part -> assertThat(actual).as(name).containsIgnoringCase(part.asText()));
  }

  private static String constant(JsonNode value) {
    if (value.isArray()) {
      return items(value).map(SharedCasesTest::constant).collect(joining(", ", "array(", ")"));
    } else if (value.has("map")) {
      List<String> entries = new ArrayList<>();
      JsonNode map = value.get("map");
      map.fieldNames()
          .forEachRemaining(key -> entries.add(Sql.literal(key) + ", " + constant(map.get(key))));
      return "map(" + String.join(", ", entries) + ")";
    }
    return value.isTextual() ? Sql.literal(value.asText()) : value.toString();
  }

  private static Stream<JsonNode> items(JsonNode array) {
    return StreamSupport.stream(array.spliterator(), false);
  }
}
