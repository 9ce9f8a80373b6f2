package dev.sameshape.it.spark;

import static dev.sameshape.it.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.sameshape.it.Engine;
import dev.sameshape.it.Sql;
import java.util.List;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** What the extension offers beyond the Hive classes. */
@EnabledIf("dev.sameshape.it.spark.Spark#isNative")
class NativeRouteTest {
  private static Spark spark;
  private static String table;

  @BeforeAll
  static void createTable() throws Exception {
    spark = (Spark) Engine.get();
    table = spark.table("doc STRING", List.of(row("{\"a\":[1,2]}"), row("{\"a\":3}")));
  }

  @Test
  void columnsAreNamedAfterTheCall() {
    assertThat(columns("SELECT json_get(doc, 'b'), json_error(doc) FROM " + table))
        .containsExactly("json_get(doc, b)", "json_error(doc)");
    assertThat(columns("SELECT json_explode(doc, 'a') FROM " + table))
        .containsExactly("pos", "item");
    assertThat(columns("SELECT json_profile(doc) FROM " + table))
        .containsExactly("json_profile(doc)");
  }

  private static String[] columns(String query) {
    return spark.session().sql(query).columns();
  }

  @Test
  void tableFunctionsStandInFrom() throws Exception {
    assumeFalse(
        spark.session().version().startsWith("3.3."), "Spark 3.3 takes them only in LATERAL VIEW");
    assertThat(spark.lines("SELECT n, v FROM json_explode('[7,8]', '$') AS x(n, v)"))
        .containsExactly("0\t7", "1\t8");
    assertThat(spark.lines("SELECT x.* FROM " + table + " t, LATERAL json_explode(t.doc, 'a') x"))
        .containsExactlyInAnyOrder("0\t1", "1\t2", "0\t3");
  }

  @Test
  void aPermanentViewCallsEveryKindOfFunction() throws Exception {
    spark.run(
        "CREATE VIEW kept AS SELECT json_get(json_profile(item), 'documents') AS n FROM %s LATERAL VIEW json_explode(doc, 'a') x"
            .formatted(table));

    assertThat(Sql.lines(Spark.rows(spark.session().newSession().table("kept"))))
        .containsExactly("3");
    if (!spark.session().version().startsWith("3.3.")) {
      spark.run("ALTER VIEW kept AS SELECT item FROM json_explode('[7]', '$')");
      assertThat(spark.lines("SELECT * FROM kept")).containsExactly("7");
    }
    spark.run("DROP VIEW kept");
  }

  @Test
  void anArgumentMayHaveNoValueBeforeTheQueryRuns() throws Exception {
    String key = "concat('a', substr(CAST(year(current_date()) AS STRING), 9))";
    assertThat(spark.lines("SELECT json_get_all(doc, %s) FROM %s".formatted(key, table)))
        .containsExactly("[\"1\",\"2\"]", "[\"3\"]");
    assertThat(spark.value("SELECT json_get(json_profile(%s), 'malformed')".formatted(key)))
        .isEqualTo("1");
  }

  @Test
  void resultsOutliveTheNextCall() throws Exception {
    assertThat(
            spark.lines(
                "SELECT transform(array(doc, '[9]'), d -> json_get(d, '[0]')) FROM " + table))
        .containsExactly("[\"{\\\"a\\\":[1,2]}\",\"9\"]", "[\"{\\\"a\\\":3}\",\"9\"]");
  }

  /** A table function fills the same arrays for each payload. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void rowsOutliveTheNextPayload(boolean isWholeStage) {
    SparkSession session = spark.session().newSession();
    session.conf().set("spark.sql.codegen.wholeStage", isWholeStage);
    String contract =
        """
        {"semImpl": {"document": {"impl": {"records": "r"}, "props": {"s": {}, "n": {"dataType": "Long"},
          "d": {"dataType": "Decimal(9,2)"}, "t": {"dataType": "Timestamp"},
          "l": {"isArr": true, "props": {"s": {}, "n": {"dataType": "Int"}}}}}}}""";
    session
        .sql(
            """
            SELECT id, transform(sequence(0, id % 4), i -> named_struct(
              's', nullif(repeat(CAST(id AS STRING), CAST(id % 3 * 600 + i AS INT)), ''),
              'n', nullif(id * i, 0), 'd', CAST(id / 4 + i AS DECIMAL(9,2)),
              't', timestamp_seconds(id * 40000000 + i),
              'l', filter(transform(sequence(1, 2), j -> named_struct('s', concat(id, j), 'n', j)),
                (x, k) -> k < i))) AS r FROM range(0, 24, 1, 1)""")
        .selectExpr("id", "r", "to_json(struct(r)) AS doc")
        .createOrReplaceTempView("sent");
    String theirs = "(SELECT id, s, n, d, t, l FROM sent LATERAL VIEW inline(r) x)";
    String ours = theirs.replace("inline(r)", "contract_rows(doc, '" + contract + "')");

    for (String query :
        List.of(
            "SELECT * FROM %s ORDER BY t",
            "SELECT max(s), min(l), first(l), collect_list(struct(s, d, l)) FROM %s",
            "SELECT id %% 2, max(s), max_by(l, t) FROM %s GROUP BY 1 ORDER BY 1",
            "SELECT lag(l) OVER (ORDER BY t), t FROM %s ORDER BY t",
            "SELECT a.l, b.s FROM %1$s a JOIN %1$s b ON a.id = b.id + 1 ORDER BY a.t, b.t")) {
      assertThat(Spark.rows(session.sql(query.formatted(ours))))
          .as(query)
          .isNotEmpty()
          .isEqualTo(Spark.rows(session.sql(query.formatted(theirs))));
    }
    // Two iterators of one plan, which take turns in one task.
    JavaRDD<Row> rows = session.sql("SELECT * FROM " + ours).javaRDD();
    List<Row> expected = session.sql("SELECT * FROM " + theirs).collectAsList();
    assertThat(rows.cartesian(rows).collect())
        .isEqualTo(
            expected.stream()
                .flatMap(a -> expected.stream().map(b -> new Tuple2<>(a, b)))
                .toList());
  }

  @Test
  void generatedCodeCarriesAnArgumentWithBackslashes() throws Exception {
    assertThat(
            spark.lines(
                "SELECT json_get(if(doc LIKE '%\\\\_%' OR doc RLIKE '\\\\[', '1', '2'), '$') FROM "
                    + table))
        .containsExactly("1", "2");
  }

  @Test
  void runsWithoutGeneratedCode() {
    SparkSession interpreted = spark.session().newSession();
    interpreted.conf().set("spark.sql.codegen.wholeStage", "false");
    interpreted.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
    String query =
        "SELECT json_get(item, '$') FROM " + table + " LATERAL VIEW json_explode(doc, 'a') x";

    assertThat(Sql.lines(Spark.rows(interpreted.sql(query)))).containsExactly("1", "2", "3");
  }

  /** Lineage listeners and query logs read plans this way. */
  @Test
  void plansPrintAsTextAndAsJson() {
    Dataset<Row> query =
        spark.session().sql("SELECT json_profile(json_get(doc, '$')) FROM " + table);

    assertThat(query.queryExecution().executedPlan().toString()).contains("json_get(doc#");
    assertThat(query.queryExecution().analyzed().toJSON()).contains("json_get", "json_profile");
  }

  @Test
  void takesCollatedStrings() throws Exception {
    assumeFalse(spark.session().version().startsWith("3."), "collations came with Spark 4");
    String query =
        "SELECT json_get(doc COLLATE UTF8_LCASE, 'a[0]' COLLATE UNICODE_CI) FROM " + table;

    assertThat(spark.lines(query)).containsExactly("1", "3");
  }
}
