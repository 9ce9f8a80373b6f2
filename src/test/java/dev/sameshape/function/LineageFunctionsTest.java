package dev.sameshape.function;

import static dev.sameshape.function.Functions.list;
import static dev.sameshape.function.Functions.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LineageFunctionsTest {
  @ParameterizedTest
  @ValueSource(strings = {"", " \n", "-- nothing", ";;"})
  void noStatementGivesNoRowsAndNoError(String sql) {
    assertThat(list("sql_lineage", sql)).isEmpty();
    assertThat(list("sql_column_lineage", sql)).isEmpty();
    assertThat(text("sql_error", sql)).isNull();
  }

  @Test
  void nullIsNoStatement() {
    assertThat(list("sql_lineage", (Object) null)).isEmpty();
    assertThat(text("sql_error", (Object) null)).isNull();
  }

  @Test
  void brokenSqlFailsTheRowAndNamesTheWayOut() {
    assertThatThrownBy(() -> list("sql_lineage", "SELECT * FROM a;\nSELECT FROM b"))
        .isInstanceOf(DataException.class)
        .hasMessageStartingWith(
            "sql_lineage: line 2, column 8: unexpected 'FROM'. Use try_sql_lineage to go on past such rows, and sql_error");
  }

  @Test
  void oneRowsDefinitionsDoNotReachTheNext() {
    Map<String, String> options =
        Map.of(
            "DataBase",
            "App",
            "DDL",
            "CREATE TABLE t (a INT); CREATE VIEW v AS SELECT * FROM t; USE other");
    Functions.Bound lineage = Functions.bind(List.of(), "sql_column_lineage", "", options);
    Object first = lineage.on("SELECT * FROM v, t");
    assertThat(first).isEqualTo(List.of(Arrays.asList(0, null, "a", "app.t", "a", null, "copy")));
    lineage.on("DROP VIEW v; ALTER TABLE t ADD COLUMNS (b INT); USE x");
    assertThat(lineage.on("SELECT * FROM v, t")).isEqualTo(first);
  }

  @Test
  void definitionsMayComeInAnyOrder() {
    String ddl =
        """
        USE x; CREATE VIEW IF NOT EXISTS a AS SELECT * FROM b; CREATE VIEW b AS SELECT * FROM y.c;
        CREATE VIEW gone AS SELECT * FROM b; DROP VIEW gone; USE y; CREATE TABLE c (n INT)
        """;
    assertThat(list("sql_column_lineage", "SELECT * FROM x.a, x.gone", Map.of("ddl", ddl)))
        .isEqualTo(
            List.of(
                Arrays.asList(0, null, "n", "y.c", "n", null, "copy"),
                Arrays.asList(0, null, "*", "x.gone", "*", null, "copy")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          sql_lineage  | databse        | x              | unknown option 'databse'; did you mean 'database'?
          sql_lineage  | ddl            | CREATE TABLE ( | option ddl: line 1, column 14: unexpected '('
          sql_to_trino | ddl            | CREATE TABLE ( | option ddl: line 1, column 14: unexpected '('
          sql_to_trino | hiveVersion    | 1              | option hiveVersion is '1' but must be 4 or 3 or 2
          sql_to_trino | otherFunctions | skip           | option otherFunctions is 'skip' but must be fail or keep
          """)
  void aBadOptionFailsAtPlanning(String function, String name, String value, String message) {
    assertThatThrownBy(() -> Functions.bind(List.of(), function, "", Map.of(name, value)))
        .isInstanceOf(CallException.class)
        .hasMessageContaining(message);
  }
}
