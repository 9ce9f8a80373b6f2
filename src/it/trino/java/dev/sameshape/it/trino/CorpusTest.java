package dev.sameshape.it.trino;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameshape.it.Engine;
import dev.sameshape.it.Product;
import dev.sameshape.it.Sql;
import dev.sameshape.sql.trino.TrinoTranslator;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Queries that others wrote. */
class CorpusTest {
  private static final Pattern CONSTANT = Pattern.compile("// String (.*)");

  @TestFactory
  Stream<DynamicTest> sharedCasesGiveTheRowsRecordedOnHive() throws IOException {
    Path file = Product.cases("trino");
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      JsonNode recorded = new ObjectMapper().readTree(line);
      Map.of("hive23", "2", "hive31", "3", "hive41", "4")
          .forEach(
              (hive, version) -> {
                if (recorded.get(hive).isArray()) {
                  String name = recorded.get("name").asText() + " on " + hive;
                  tests.add(
                      dynamicTest(
                          name,
                          () -> check(recorded.get("sql").asText(), version, recorded.get(hive))));
                }
              });
    }
    return tests.stream();
  }

  private static void check(String query, String version, JsonNode rows) throws IOException {
    String translation = new TrinoTranslator(Map.of("hiveVersion", version)).translate(query);
    List<String> expected = new ArrayList<>();
    for (JsonNode row : rows) {
      expected.add(String.join("\t", new ObjectMapper().treeToValue(row, String[].class)));
    }
    Server.TRINO_435.run("SET TIME ZONE 'UTC'");
    try {
      List<String> lines = Sql.lines(Server.TRINO_435.run(translation));
      assertThat(lines.subList(1, lines.size())).as(translation).isEqualTo(expected);
    } finally {
      Server.TRINO_435.run("SET TIME ZONE '" + Engine.ZONE + "'");
    }
  }

  @TestFactory
  Stream<DynamicTest> trinoPlansEveryTpcdsQuery() throws IOException {
    Map<String, String> options = Map.of("ddl", createTpcdsTables());
    List<DynamicTest> tests = new ArrayList<>();
    for (int number = 1; number <= 99; number++) {
      for (String variant : List.of("", "a", "b")) {
        String name = "/tpcds/q" + number + variant + ".sql";
        try (InputStream in = CorpusTest.class.getResourceAsStream(name)) {
          if (in != null) {

            String query = new String(in.readAllBytes(), UTF_8);
            tests.add(
                dynamicTest(
                    name,
                    () ->
                        Server.TRINO_435.run(
                            "EXPLAIN " + new TrinoTranslator(options).translate(query))));
          }
        }
      }
    }
    assertThat(tests).hasSize(103);
    return tests.stream();
  }

  /**
   * Makes the empty tables, and gives their ddl. Spark's test jar holds it only as the constants of
   * a Scala class: each table's name, then its columns.
   */
  private static String createTpcdsTables() {
    StringWriter code = new StringWriter();
    PrintWriter out = new PrintWriter(code);
    String type =
        CorpusTest.class.getResource("/org/apache/spark/sql/TPCDSSchema.class").toString();
    assertThat(ToolProvider.findFirst("javap").orElseThrow().run(out, out, "-c", type)).isZero();
    List<String> constants =
        CONSTANT.matcher(code.toString()).results().map(found -> found.group(1)).toList();
    StringJoiner ddl = new StringJoiner(";");
    for (int i = 1; i < constants.size(); i++) {
      if (constants.get(i).contains("|`")) {
        String table = constants.get(i - 1);
        String columns = constants.get(i).replaceAll("\\\\n|[|`]", " ");
        ddl.add("CREATE TABLE " + table + " (" + columns + ")");
        String values =
            columns
                .replace("STRING", "VARCHAR")
                .replaceAll("(\\w+) +([A-Z]+(\\(.*?\\))?)", "CAST(NULL AS $2) $1");
        Server.TRINO_435.run("CREATE TABLE " + table + " AS SELECT " + values);
      }
    }
    return ddl.toString();
  }
}
