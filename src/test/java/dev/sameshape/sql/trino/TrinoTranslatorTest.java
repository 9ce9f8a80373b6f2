package dev.sameshape.sql.trino;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.function.Functions;
import dev.sameshape.sql.RandomSql;
import dev.sameshape.sql.SqlCorpus;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TrinoTranslatorTest {
  private static final Map<String, String> DECLARED = Map.of("ddl", Reference.DDL);

  private static String translate(String sql, String option, String value) {
    return new TrinoTranslator(Map.of(option, value)).translate(sql);
  }

  /** With the stack that a task of Hive or Spark has. */
  private static String translate(String sql) throws Exception {
    FutureTask<String> task = new FutureTask<>(() -> new TrinoTranslator(DECLARED).translate(sql));
    new Thread(null, task, "translation", 1 << 20).start();
    return task.get();
  }

  private static String list(int count, IntFunction<String> item, String separator) {
    return IntStream.range(0, count).mapToObj(item).collect(joining(separator));
  }

  private static String nest(int depth, String around, String innermost) {
    String[] sides = around.split("@", -1);
    return sides[0].repeat(depth) + innermost + sides[1].repeat(depth);
  }

  @Test
  void nullsSortAsOnTheGivenVersion() {
    String query = "SELECT a FROM u ORDER BY a, b DESC";
    assertThat(translate(query, "hiveVersion", "4")).endsWith("a, b DESC NULLS FIRST");
    assertThat(translate(query, "hiveVersion", "3")).endsWith("a NULLS FIRST, b DESC");
  }

  @Test
  void otherFunctionsAreKeptOnRequestAndEvaluatedOnce() {
    assertThat(
            new TrinoTranslator(
                    Map.of("otherFunctions", "keep", "ddl", "CREATE TABLE u (a MAP<STRING, INT>)"))
                .translate("SELECT my.`f`(a[\"k\"]), sqrt(g(1)) FROM u GROUP BY h(a)"))
        .isEqualTo(
            "SELECT my.f(ELEMENT_AT(a, 'k')), TRANSFORM(ARRAY[TRY_CAST(g(1) AS DOUBLE)], v -> IF(v < 0, NULL, SQRT(v)))[1] FROM u GROUP BY h(a)");
  }

  @Test
  void theDatabaseFindsDeclaredTables() {
    Map<String, String> options = Map.of("ddl", "CREATE TABLE shop.u (a INT)", "database", "shop");
    assertThat(Functions.text("sql_to_trino", "SELECT a / a FROM u", options))
        .contains("CAST(a AS DOUBLE)");
  }

  @Test
  void tryHidesRefusalsButNotBadOptions() {
    assertThat(Functions.text("sql_to_trino", (Object) null)).isNull();
    assertThat(Functions.text("try_sql_to_trino", "SELECT FROM")).isNull();
    assertThatThrownBy(() -> Functions.text("sql_to_trino", "SELECT hash(1)"))
        .hasMessageContainingAll("line 1, column 8", "hash(1)", "try_sql_to_trino");
    assertThatThrownBy(() -> Functions.text("try_sql_to_trino", "SELECT 1", Map.of("ddl", "(")))
        .isInstanceOf(CallException.class);
  }

  @Test
  void variablesTakeTheirValuesFromOptionsAndSet() {
    assertThat(
            translate(
                "SET hivevar:n=-7;\nSELECT split('a', '${Sep}'), date_sub(current_date, ${n}) FROM u",
                "hivevar:Sep",
                "\\\\|"))
        .isEqualTo(
            "/* SET hivevar:n=-7 */\nSELECT split('a', '|'), DATE_ADD('day', - -7, CURRENT_DATE) FROM u");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "split(s, '${sep}')",
        "date_sub(day, ${n})",
        "s = ${bizdate}",
        "s RLIKE concat(part, '${x}')",
        "date_format(day, '${f}')",
        "day + INTERVAL ${n} DAY"
      })
  void aVariableWithoutAValueIsRefusedWhereItsMeaningIsOpen(String value) {
    assertThatThrownBy(() -> translate("SELECT " + value + " FROM t"))
        .hasMessageContaining("hivevar:NAME");
  }

  @Test
  void allRefusalsAreShownButNotWhatFollowsFromThem() {
    String script =
        "CREATE TABLE a AS SELECT hash(s) / n AS h, percentile_approx(x, 0.5) FROM t;\nSELECT h / h FROM a;\nINSERT INTO t SELECT 1";
    assertThatThrownBy(() -> new TrinoTranslator(DECLARED).translate(script))
        .isInstanceOfSatisfying(
            Refusals.class,
            refusals ->
                assertThat(refusals.all())
                    .extracting(refused -> refused.refusal)
                    .containsExactly(
                        Refusal.UNKNOWN_FUNCTION, Refusal.APPROXIMATE, Refusal.COLUMN_COUNT))
        .hasMessageContainingAll("approx_percentile", "1 values for 19 columns");
  }

  @ParameterizedTest
  @ValueSource(strings = {"uuid", "rand", "row_number", "ntile"})
  void aColumnWithAFunctionsNameIsNoCallInAMultiInsert(String name) {
    String load = "FROM (SELECT @ FROM a) s INSERT INTO a SELECT @ INSERT INTO a SELECT 1";
    assertThat(translate(load.replace("@", name), "ddl", "CREATE TABLE a (" + name + " INT)"))
        .contains("INSERT INTO a");
  }

  @Test
  void aTypeThatHiveLacksIsUnknown() {
    assertThat(translate("SELECT a FROM u", "ddl", "CREATE TABLE u (a TEXT, b ARRAY<LONG>)"))
        .isEqualTo(
            """
            WITH FUNCTION hive_check_unrounded(p1 VARCHAR) RETURNS BOOLEAN
              RETURN IF(REGEXP_LIKE(p1, 'timestamp\\([0-8]\\)'),
                FAIL('Translate this query with ddl: it has a TIMESTAMP that Trino would round'), TRUE)
            SELECT a FROM u WHERE hive_check_unrounded(TYPEOF(IF(FALSE, a)))""");
  }

  @Test
  void noExampleHasALineTooLongToRead() {
    for (Reference.Example example : Reference.examples()) {
      String query = example.isQuery() ? example.hive : "SELECT " + example.hive + " FROM t";
      assertThat(new TrinoTranslator(DECLARED).translate(query).lines())
          .allMatch(line -> line.length() <= 500);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "substr(@, 1, 2)",
        "lower(@)",
        "rpad(@, 3, s)",
        "get_json_object(@, '$.a[*].b')",
        "string(to_date(@))",
        "regexp_extract(@, part)"
      })
  void theLongFormsOfAViewGrowOnlyInProportion(String around) throws Exception {
    assertThat(translate("CREATE VIEW v AS SELECT " + nest(40, around, "s") + " FROM t"))
        .doesNotContain("FUNCTION")
        .hasSizeLessThan(40 * 2000);
  }

  @Test
  void aLineThatGrowsLongIsBrokenOutsideStringsAndComments() throws Exception {
    String sql =
        translate(
            "SELECT "
                + list(8, i -> "bround(price, 1)", ", ")
                + ", 'a, b' /* c, d */ -- it's, e\nFROM t");
    assertThat(sql.lines()).allMatch(line -> line.length() <= 130);
    assertThat(sql).endsWith("'a, b' /* c, d */ -- it's, e\nFROM t");
  }

  @Test
  void aViewInDdlThatIsNotHivesHasUnknownColumns() {
    for (String query : List.of("FROM s", "SELECT a FROM s |> SELECT CAST(a AS DOUBLE) AS a")) {
      String ddl = "CREATE TABLE s (a INT); CREATE VIEW v AS " + query;
      assertThatThrownBy(() -> translate("SELECT a / a FROM v", "ddl", ddl))
          .hasMessageContaining("a type that is not known");
    }
  }

  @Test
  void hive2TakesTheSecondOfARepeatedHour() {
    String query = "SELECT to_utc_timestamp(CAST(a AS STRING), 'America/New_York') FROM u";
    assertThat(translate(query, "hiveVersion", "2")).contains("INTERVAL '24' HOUR");
    assertThat(translate(query, "hiveVersion", "3")).doesNotContain("INTERVAL");
  }

  @Test
  void spaceThatTrinoLacksBecomesPlain() throws Exception {
    assertThat(translate("\uFEFFSELECT\u00A01,\u30002\r\n")).isEqualTo("SELECT 1, 2\r\n");
  }

  @Test
  void longListsAreTranslated() throws Exception {
    assertThat(
            translate(
                "SELECT id FROM t WHERE n IN ("
                    + list(20_000, i -> '"' + "" + i + '"', ", ")
                    + ")"))
        .endsWith("19998, 19999)");
    assertThat(translate("SELECT id FROM t WHERE " + list(20_000, i -> "n == " + i, " OR ")))
        .endsWith("OR n = 19999");
    assertThat(translate(list(5_000, i -> "SELECT `n` FROM t", " UNION ALL "))).doesNotContain("`");
    assertThat(translate(list(5_000, i -> "SELECT " + i + "L", ";\n"))).endsWith("BIGINT '4999'");
    assertThat(translate("SELECT " + list(1_000, i -> "x", " / ") + " FROM t"))
        .contains("NULLIF(x, 0) FROM");
    assertThatThrownBy(() -> translate("SELECT " + list(20_000, i -> "x", " + ") + " FROM t"))
        .hasMessageContaining("too large");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "sqrt(@)",
        "add_months(@, 1)",
        "regexp_extract(@, '(a)')",
        "get_json_object(@, '$.a.b')",
        "CAST(@ + x AS INT)",
        "CASE WHEN n > 0 THEN @ END",
        "(SELECT max(@) FROM t)",
        "sort_array(array(@))[0]",
        "1.0 / 3 + (@)"
      })
  void nestingMakesTheTextGrowOnlyInProportion(String around) throws Exception {
    int depth = around.startsWith("1.0") ? 20 : 90;
    String innermost = around.startsWith("1.0") ? "2" : "s";
    assertThat(translate("SELECT " + nest(depth, around, innermost) + " FROM t").length())
        .isLessThan(depth * 800);
  }

  @Test
  void deepSubqueriesFitTheStack() throws Exception {
    assertThat(translate(nest(195, "SELECT * FROM (@) a", "SELECT 1L n"))).contains("BIGINT '1'");
  }

  @ParameterizedTest
  @ValueSource(strings = {"SELECT *, * FROM (@) a", "SELECT struct(s, s) s FROM (@) a"})
  void whatDoublesAtEachLevelIsRefused(String around) {
    assertThatThrownBy(() -> translate(nest(60, around, "SELECT s FROM t")))
        .hasMessageContaining("too large");
  }

  @Test
  void anyStatementIsTranslatedOrRefusedWithItsPlace() {
    Map<String, String> keeping = Map.of("otherFunctions", "keep");
    Stream.concat(
            SqlCorpus.hiveScripts().stream()
                .flatMap(script -> SqlCorpus.statements(script).stream())
                .distinct(),
            LongStream.range(0, 3_000).mapToObj(RandomSql::statement))
        .forEach(
            sql -> {
              try {
                assertThat(new TrinoTranslator(keeping).translate(sql)).as(sql).isNotBlank();
              } catch (DataException refusal) {
                assertThat(refusal).as(sql).hasMessageStartingWith("line ");
              }
            });
  }
}
