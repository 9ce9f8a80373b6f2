package dev.sameshape.it.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.it.Sql;
import dev.sameshape.sql.trino.TrinoTranslator;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Without ddl, and with the Hive connector at its defaults, a statement stops or sets the precision
 * if it would use a rounded timestamp. The column {@code mixed.moment} is one.
 */
class TimestampsTest {
  private static final Answers ANSWERS = new Answers(Server.HIVE_4, Server.TRINO_483);
  private static final String STOP = ": Translate this query with ddl: it has a TIMESTAMP";

  private static final String VIEW_STOP = ": This view would round timestamps";

  @BeforeAll
  static void load() throws IOException {
    ANSWERS.loadTables();
    ANSWERS.trino().run(Table.IN_NANOSECONDS);
    Table.load(ANSWERS.trino(), RandomQueries.DDL);
    ANSWERS.trino().run(Table.BY_DEFAULT);
  }

  private static List<List<String>> run(String sql, String ddl) {
    return ANSWERS.trino().run(ANSWERS.translate(sql, ddl));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT moment FROM mixed",
        "SELECT moment FROM mixed WHERE id < 0",
        "SELECT to_date(moment) FROM mixed",
        "SELECT c.id FROM customers c JOIN mixed m ON c.id = m.id WHERE m.moment < m.moment",
        "SELECT c.id FROM customers c JOIN mixed m ON c.id = m.id AND m.moment < m.moment",
        "SELECT id FROM mixed ORDER BY moment",
        "SELECT max(id) AS id FROM mixed GROUP BY moment ORDER BY id, moment",
        "SELECT count(DISTINCT moment) FROM mixed",
        "SELECT rank() OVER (ORDER BY moment) FROM mixed",
        "SELECT a.id FROM mixed a JOIN mixed b USING (moment)",
        "SELECT c.id FROM customers c LEFT JOIN mixed m ON c.id = m.id AND moment IS NULL",
        "SELECT c.id FROM customers c LEFT SEMI JOIN mixed m ON c.id = m.id AND m.moment IS NULL",
        "SELECT id FROM mixed m WHERE EXISTS (SELECT 1 FROM customers c WHERE c.id = m.id AND m.moment IS NULL)",
        "SELECT (SELECT max(moment) FROM mixed) FROM customers",
        "SELECT e FROM mixed LATERAL VIEW explode(array(moment)) x AS e",
        "SELECT x.moment FROM mixed LATERAL VIEW explode(array(moment)) x AS moment",
        "SELECT c.id FROM customers c JOIN mixed m ON c.id = -m.id AND moment IS NULL JOIN mixed n ON n.id = c.id",
        "SELECT c.id FROM customers c LEFT JOIN mixed m ON c.id = -m.id AND moment IS NULL JOIN mixed n ON n.id = c.id",
        "SELECT c.id FROM customers c FULL JOIN mixed m ON c.id = -m.id AND moment IS NULL JOIN mixed n ON n.id = c.id",
        "SELECT id FROM (SELECT c.id, m.moment FROM customers c JOIN mixed m ON c.id = m.id) x WHERE moment IS NULL",
        "SELECT * FROM mixed",
        "FROM mixed SELECT *",
        "SELECT m.* FROM customers c JOIN mixed m ON c.id = m.id",
        "SELECT * FROM (SELECT *, 1 AS one FROM mixed) x",
        "SELECT moment FROM (SELECT * FROM mixed) x",
        "SELECT count(*) FROM (SELECT DISTINCT * FROM mixed) x",
        "SELECT count(*) FROM (SELECT * FROM orders UNION SELECT * FROM orders) x",
        "WITH w AS (SELECT * FROM mixed) SELECT * FROM w",
        "WITH w (a, b, c, d, e, f, g, h, i, j, k, l, m, n) AS (SELECT * FROM mixed) SELECT n FROM w",
        "CREATE TABLE never AS SELECT * FROM mixed"
      })
  void whatUsesATimestampStops(String sql) {
    assertThatThrownBy(() -> run(sql, "")).hasMessageContaining(STOP);
  }

  /**
   * The filter on hit is false for every row, and Trino applies it before the subquery's EXISTS.
   */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT if(moment < moment, 1, 0) AS hit FROM mixed m WHERE %s",
        "SELECT if(moment < moment, 1, 0) AS hit FROM mixed m WHERE %s GROUP BY 1",
        "SELECT if(moment < moment, 1, 0) AS hit FROM mixed m WHERE %s GROUP BY if(moment < moment, 1, 0)",
        "SELECT count(*) AS hit FROM mixed m WHERE %s GROUP BY moment HAVING moment < moment",
        "SELECT hit FROM mixed m LATERAL VIEW explode(array(if(moment < moment, 1, 0))) e AS hit WHERE %s",
        "SELECT if(t < t, 1, 0) AS hit FROM (SELECT moment AS t FROM mixed m WHERE %s UNION ALL SELECT moment FROM mixed m WHERE %<s) u"
      })
  void aFilterThatDropsEveryRowDoesNotHideTheStop(String rows) {
    String exists = "EXISTS (SELECT 1 FROM customers c WHERE c.id = m.id)";
    String query = "SELECT hit FROM (" + rows.formatted(exists) + ") x WHERE hit = 1";
    assertThatThrownBy(() -> run(query, "")).hasMessageContaining(STOP);
  }

  /** Above the union, a and b have nine places. Rounded, they are equal where neither is NULL. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT i.id, a, b FROM %s UNION ALL SELECT %s",
        "SELECT i.* FROM %s UNION ALL SELECT %s",
        "SELECT * FROM (SELECT i.* FROM %s UNION ALL SELECT %s) s UNION ALL SELECT %<s",
        "SELECT %2$s UNION ALL SELECT i.* FROM %1$s",
        "SELECT * FROM (SELECT i.id, a, b FROM %s) s UNION ALL SELECT %s",
        "SELECT * FROM (SELECT c.*, i.id AS own, a, b FROM %s) s UNION ALL SELECT c.*, %s FROM customers c"
      })
  void aUnionWithAWiderTypeDoesNotHideTheStop(String form) {
    String joined = "instants i JOIN customers c ON c.id = i.id";
    String rows =
        form.formatted(joined, "9 AS id, %s AS a, %<s AS b".formatted(RandomQueries.WIDE));
    String query = "SELECT u.id FROM %s u JOIN customers d ON d.id = u.id AND a <> b";
    assertThatThrownBy(() -> run(query.formatted("(" + rows + ")"), "")).hasMessageContaining(STOP);

    run("CREATE OR REPLACE VIEW widened AS " + rows, "");
    assertThatThrownBy(() -> run(query.formatted("widened"), "")).hasMessageContaining(VIEW_STOP);
  }

  @Test
  void theSecondCheckOfAStarInAUnionIsNotInThePlan() {
    String query =
        "SELECT id FROM (SELECT * FROM customers UNION ALL SELECT * FROM customers) u WHERE id = 2";
    String plan = ANSWERS.trino().run("EXPLAIN " + ANSWERS.translate(query, "")).get(1).get(0);
    assertThat(plan.split("table = ", -1)).hasSize(1 + 2);
    assertThat(plan).doesNotContain("Limit");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id, s, day FROM mixed",
        "SELECT u FROM (SELECT upper(s) AS u FROM mixed GROUP BY upper(s) HAVING upper(s) <> 'A') x",
        "SELECT id FROM customers c WHERE id IN (SELECT id + 1 FROM mixed GROUP BY id HAVING id > 2)",
        "SELECT count(*) FROM mixed",
        "SELECT id FROM (SELECT id FROM mixed UNION ALL (SELECT DISTINCT m.id FROM mixed m ORDER BY m.id LIMIT 2)) u",
        "SELECT id FROM (SELECT id FROM mixed UNION ALL (SELECT DISTINCT m.id FROM mixed m ORDER BY m.id)) u",
        "SELECT id FROM (SELECT id FROM mixed UNION ALL (SELECT DISTINCT * FROM (SELECT id FROM mixed) m SORT BY m.id)) u",
        "SELECT id FROM (SELECT * FROM (SELECT id, s FROM mixed) m UNION ALL SELECT id, s FROM mixed) u WHERE id > 2",
        "SELECT id FROM (SELECT * FROM mixed) x",
        "WITH w AS (SELECT * FROM mixed) SELECT id FROM w",
        "SELECT c.* FROM customers c JOIN mixed m ON c.id = m.id",
        "SELECT * FROM customers c LEFT SEMI JOIN mixed m ON c.id = m.id",
        "SELECT id FROM customers c WHERE EXISTS (SELECT * FROM mixed m WHERE m.id = c.id)",
        "SELECT * FROM (SELECT *, CAST(DATE '2024-03-05' AS TIMESTAMP) AS t FROM customers) x",
        "SELECT e.tags FROM orders LATERAL VIEW explode(tags) e AS tags",
        "SELECT c.id FROM customers c JOIN mixed m ON points = tiny JOIN customers d ON d.id = m.id"
      })
  void whatUsesNoneRuns(String query) {
    assertThat(run(query, "")).hasSize(1 + ANSWERS.onHive(query).size());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT moment, hour(moment) FROM mixed",
        "SELECT moment FROM mixed WHERE moment < '2030-01-01 12:00:00'",
        "SELECT moment FROM mixed WHERE moment < TIMESTAMP '2030-01-01 12:00:00'"
      })
  void whatTakesAColumnForOneSetsThePrecision(String query) {
    assertThat(ANSWERS.translate(query, "")).startsWith(Table.IN_NANOSECONDS);
    ANSWERS.assertSame(query, "");
  }

  /** The model is the same translation where nothing is rounded. -Dqueries=N tries more. */
  @Test
  void aRandomQueryStopsOrIsNotChangedByRounding() {
    List<String> changed = new ArrayList<>();
    int stopped = 0;
    int queries = Integer.getInteger("queries", 12);
    for (int seed = 0; seed < queries; seed++) {
      String query = RandomQueries.of(seed);
      String translation = ANSWERS.translate(query, "");
      List<String> model = inPrecision("NANOSECONDS", translation);
      try {
        if (!inPrecision(seed % 2 == 0 ? "MILLISECONDS" : "MICROSECONDS", translation)
            .equals(model)) {
          changed.add(query);
        }
      } catch (Server.Stopped stop) {
        assertThat(stop).hasMessageContaining(STOP);
        stopped++;
      }
    }
    assertThat(changed).isEmpty();
    assertThat(stopped).isBetween(1, queries - 1);
  }

  private static List<String> inPrecision(String precision, String translation) {
    ANSWERS.trino().run("SET SESSION hive.timestamp_precision = '" + precision + "'");
    try {
      return Sql.lines(ANSWERS.onTrino(translation)).stream().sorted().toList();
    } finally {
      ANSWERS.trino().run(Table.BY_DEFAULT);
    }
  }

  @Test
  void aKeptFunctionMayBeAnAggregate() {
    String query = "SELECT n FROM (SELECT checksum(id) IS NULL AS n FROM mixed) x";
    String translation = new TrinoTranslator(Map.of("otherFunctions", "keep")).translate(query);
    assertThat(ANSWERS.trino().run(translation).get(1)).containsExactly("false");
  }

  @Test
  void aTableThatDdlMakesFromAQueryIsCheckedToo() {
    String ddl = "CREATE TABLE mixed AS SELECT id, moment FROM elsewhere";
    assertThat(run("SELECT id FROM mixed", ddl)).hasSize(7);
    assertThatThrownBy(() -> run("SELECT moment FROM mixed", ddl)).hasMessageContaining(STOP);
  }

  @ParameterizedTest
  @ValueSource(strings = {"moment", "*"})
  void aViewAsksForTheCatalogsSetting(String items) {
    run("CREATE OR REPLACE VIEW moments AS SELECT " + items + " FROM mixed", "");
    assertThatThrownBy(() -> ANSWERS.trino().run("SELECT * FROM moments"))
        .hasMessageContaining(VIEW_STOP);
  }
}
