package dev.sameshape.cli;

import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.openlineage.client.OpenLineage;
import io.openlineage.client.OpenLineageClientUtils;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineageCommandTest {
  @TempDir Path folder;

  private static Run lineage(String input, String... arguments) {
    return Run.on(
        input, Stream.concat(Stream.of("lineage"), Stream.of(arguments)).toArray(String[]::new));
  }

  private String file(String name, String sql) throws IOException {
    return Files.writeString(folder.resolve(name), sql).toString();
  }

  @Test
  void printsALineForEachStatement() {
    Run result =
        lineage(
            """
            INSERT INTO app.table_c PARTITION(dt = '20231221') SELECT a.id, table_a.col1, c.col2
            FROM app.table_a a LEFT JOIN bdm.table_b c ON a.id=c.id;
            SET a=b; SELECT 1 FROM `line
            break`;
            FROM s INSERT INTO a SELECT 1 INSERT INTO b SELECT 1 WHERE k IN (SELECT k FROM u)
            INSERT INTO c SELECT 1
            """);
    assertThat(result.exitCode()).isZero();
    assertThat(result.out().lines())
        .containsExactly(
            "[app.table_a,bdm.table_b] -> [app.table_c@partition(dt='20231221')]",
            "[line\\nbreak] -> []",
            "[s] -> [a,c]",
            "[s,u] -> [b]");
  }

  @Test
  void columnsUseTheDatabaseAndTheDefinitions() throws IOException {
    String tables = file("tables.sql", "CREATE TABLE raw (p STRING) -- no semicolon");
    String views = file("views.sql", "\uFEFFCREATE VIEW v AS SELECT json_get(p, 'a') a FROM raw");
    assertThat(
            lineage(
                    "INSERT INTO t SELECT * FROM v",
                    "--columns",
                    "--database",
                    "App",
                    "--ddl",
                    tables,
                    "--ddl",
                    views)
                .out())
        .isEqualToNormalizingNewlines(
            """
            statement  target_table  target_column  source_table  source_column  source_path  kind
            ---------  ------------  -------------  ------------  -------------  -----------  ----------
            0          app.t         a              app.raw       p              $.a          expression
            """);
  }

  @Test
  void jsonHasAnObjectForEachTarget() throws IOException {
    ObjectMapper json = new ObjectMapper();
    assertThat(
            json.readTree(
                lineage(
                        "INSERT INTO t PARTITION (d=\"1\") SELECT a FROM s",
                        "--format",
                        "json",
                        "--columns")
                    .out()))
        .isEqualTo(
            json.readTree(
                """
                [{"file": "standard input", "statement": 0, "line": 1, "source_tables": ["s"],
                  "target_table": "t", "target_partition": "d=\\"1\\"",
                  "columns": [{"target_column": "a", "source_table": "s", "source_column": "a",
                               "source_path": null, "kind": "copy"}]}]
                """));
  }

  @Test
  void namesStayTextInMermaid() {
    assertThat(
            lineage(
                    "INSERT INTO `a\"] --> <b>` SELECT * FROM db.my_table, `www.x`; SELECT 1",
                    "--format",
                    "mermaid")
                .out())
        .isEqualToNormalizingNewlines(
            """
            flowchart LR
              n0["a#34;#93;#32;#45;#45;#62;#32;#60;b#62;"]
              n1["db.my_table"]
              n2["www#46;x"]
              n3["result 1"]
              n1 --> n0
              n2 --> n0
            """);
  }

  @Test
  void aBrokenStatementCostsOnlyItself() throws IOException {
    String broken =
        file(
            "1.sql",
            "INSERT INTO a SELECT * FROM b;\nSELECT FROM c;\nSELECT 'it FROM x;\nSELECT 'y' FROM y");
    file("2.HQL", "INSERT INTO d SELECT * FROM e");
    file("notes.txt", "not SQL");
    Path wide = Files.writeString(folder.resolve("3.sql"), "SELECT 1", UTF_16);

    Run result = lineage("", folder.toString());

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out().lines()).containsExactly("[b] -> [a]", "[y] -> []", "[e] -> [d]");
    assertThat(result.err().lines())
        .containsExactly(
            "sameshape: " + wide + ": this is not UTF-8 text; save it as UTF-8",
            "sameshape: " + broken + ": line 2, column 8: unexpected 'FROM'",
            "sameshape: " + broken + ": line 3, column 8: this quote is never closed",
            "sameshape: read 3 of 5 statements in 2 files; 1 file could not be read at all");
  }

  @Test
  void aBrokenDefinitionLeavesTheOthers() throws IOException {
    String ddl = file("t.sql", "CREATE TABLE t (a);\nCREATE TABLE u (b INT)");

    Run result = lineage("SELECT * FROM u", "--columns", "--ddl", ddl);

    assertThat(result.exitCode()).isEqualTo(1);
    assertThat(result.out()).containsPattern("b +u +b");
    assertThat(result.err())
        .startsWith("sameshape: " + ddl + ": line 1, column 18: unexpected ')'");
  }

  /** Each row as target column, source table and source column. */
  private List<String> columns(String... more) throws IOException {
    Run result =
        lineage(
            "",
            Stream.concat(
                    Stream.of("--columns", "--format", "json", folder.toString()), Stream.of(more))
                .toArray(String[]::new));
    List<String> rows = new ArrayList<>();
    for (JsonNode flow : new ObjectMapper().readTree(result.out())) {
      for (JsonNode column : flow.get("columns")) {
        rows.add(
            flow.get("target_table").asText()
                + "."
                + column.get("target_column").asText()
                + " "
                + column.get("source_table").asText()
                + "."
                + column.get("source_column").asText());
      }
    }
    return rows;
  }

  @Test
  void aDefinitionInAnyFileServesAll() throws IOException {
    file("1.sql", "INSERT INTO dw.t SELECT * FROM dw.v");
    file("2.sql", "USE dw; CREATE VIEW v AS SELECT * FROM s; ALTER TABLE t ADD COLUMNS (y INT)");
    file("3.sql", "USE dw; DROP TABLE t; CREATE TABLE t (x INT); CREATE TABLE s (a INT, b INT)");
    file("4.sql", "DROP TABLE dw.s");

    assertThat(columns()).startsWith("dw.t.x dw.s.a", "dw.t.y dw.s.b");
  }

  @Test
  void whatIsTemporaryOrNamedByAVariableServesOnlyItsOwnFile() throws IOException {
    file(
        "1.sql",
        "CREATE TABLE ${t} (a INT); CREATE TEMPORARY TABLE u (b INT); SELECT * FROM ${t}, u");
    file("2.sql", "SELECT * FROM ${t}, u");

    assertThat(columns())
        .containsExactly("null.a ${t}.a", "null.b u.b", "null.* ${t}.*", "null.* u.*");
    assertThat(columns("--define", "t=v")).endsWith("null.a v.a", "null.* u.*");
  }

  @Test
  void definitionsThatDisagreeAreNotGuessedBetween() throws IOException {
    String right = file("1.sql", "CREATE TABLE t (a INT)");
    file("2.sql", "CREATE TABLE t (b INT)");
    file("3.sql", "SELECT * FROM t");

    assertThat(columns()).containsExactly("null.* t.*");
    assertThat(lineage("", "--columns", folder.toString()).err())
        .contains("default.t is defined differently at " + right + ":1 and");
    assertThat(columns("--ddl", right)).containsExactly("null.a t.a");
  }

  @Test
  void notebooksAndBeelineScriptsAreRead() {
    Run result =
        lineage(
            """
            !connect jdbc:hive2://
            # it's a comment
            CREATE TABLE a AS
              # so is this
              SELECT * FROM b
            -- COMMAND ----------
            -- MAGIC %md
            SELECT * FROM a
            """);

    assertThat(result.out().lines()).containsExactly("[b] -> [a]", "[a] -> []");
    assertThat(result.err()).isEmpty();
  }

  @Test
  void openLineagesClientReadsTheEvents() {
    Run result =
        lineage(
            "CREATE TABLE dw.t AS SELECT id, get_json_object(p, '$.a') AS a FROM s WHERE ok",
            "--format",
            "openlineage",
            "--namespace",
            "hive://metastore:9083");

    OpenLineage.RunEvent event = OpenLineageClientUtils.runEventFromJson(result.out().strip());
    OpenLineage.OutputDataset output = event.getOutputs().get(0);
    OpenLineage.ColumnLineageDatasetFacet facet = output.getFacets().getColumnLineage();
    OpenLineage.InputField read =
        facet.getFields().getAdditionalProperties().get("a").getInputFields().get(0);
    assertThat(event.getEventType()).isEqualTo(OpenLineage.RunEvent.EventType.COMPLETE);
    assertThat(event.getRun().getRunId()).isNotNull();
    assertThat(event.getInputs())
        .extracting("namespace", "name")
        .containsExactly(tuple("hive://metastore:9083", "default.s"));
    assertThat(output.getName()).isEqualTo("dw.t");
    assertThat(output.getFacets().getSchema().getFields())
        .extracting("name")
        .containsExactly("id", "a");
    assertThat(read).extracting("name", "field").containsExactly("default.s", "p");
    assertThat(read.getTransformations())
        .extracting("type", "subtype", "description")
        .containsExactly(tuple("DIRECT", "TRANSFORMATION", "$.a"));
    assertThat(facet.getDataset().get(0).getField()).isEqualTo("ok");
    assertThat(facet.getDataset().get(0).getTransformations().get(0).getSubtype())
        .isEqualTo("FILTER");
    // The client names the schemas that it was generated from.
    assertThat(result.out())
        .contains(event.getSchemaURL().toString(), facet.get_schemaURL().toString());
  }
}
