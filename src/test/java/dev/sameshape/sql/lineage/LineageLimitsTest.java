package dev.sameshape.sql.lineage;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.sql.RandomSql;
import dev.sameshape.sql.lineage.column.Detail;
import dev.sameshape.sql.lineage.payload.KnownContracts;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.parse.ScriptLexer;
import dev.sameshape.tree.DataException;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Long, deep and multiplying SQL, all on a 512 KB stack. */
@Tag("long")
class LineageLimitsTest {
  private static final Lineage LINEAGE =
      new Lineage("", "", new KnownContracts(List::of, fault -> {}));

  /** The distinct source columns of a script's last statement. */
  private static List<String> sources(String sql) throws Throwable {
    return sources(sql, 512);
  }

  private static List<String> sources(String sql, int stackKb) throws Throwable {
    FutureTask<List<Flow>> task = new FutureTask<>(() -> LINEAGE.trace(sql, Detail.COLUMNS));
    new Thread(null, task, "small stack", stackKb << 10).start();
    try {
      List<Flow> flows = task.get();
      return flows.get(flows.size() - 1).columns.stream()
          .map(column -> column.values().get(1) + "." + column.values().get(2))
          .distinct()
          .toList();
    } catch (ExecutionException failed) {
      throw failed.getCause();
    }
  }

  private static String join(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }

  @ParameterizedTest
  @ValueSource(strings = {" OR ", " AND ", " + ", " || ", " = ", " IS NULL OR NOT "})
  void aChainOfOperatorsHasNoLimit(String operator) throws Throwable {
    assertThat(sources("SELECT " + join(20_000, operator, i -> "c" + i) + " FROM t"))
        .hasSize(20_000);
  }

  @Test
  void longListsWork() throws Throwable {
    assertThat(sources("SELECT a IN (" + join(20_000, ",", i -> "'" + i + "'") + ") FROM t"))
        .containsExactly("t.a");
    assertThat(sources("SELECT a" + ".f[0]".repeat(20_000) + " FROM t")).containsExactly("t.a");
    assertThat(sources(join(5_000, " UNION ALL ", i -> "SELECT a FROM t" + i))).hasSize(5_000);
    assertThat(sources("SELECT * FROM " + join(5_000, " JOIN ", i -> "t" + i))).hasSize(5_000);
    assertThat(sources("INSERT INTO t VALUES " + join(20_000, ",", i -> "(" + i + ", 'x')")))
        .containsExactly("null.null");
  }

  @Test
  void chainsOfCtesAndViewsAreFollowedOnce() throws Throwable {
    String diamonds =
        join(
            3_000,
            ",",
            i -> "c%d AS (SELECT l.a + r.a AS a FROM c%d l JOIN c%<d r)".formatted(i + 1, i));
    assertThat(sources("WITH " + diamonds + " SELECT a FROM c3000")).containsExactly("c0.a");
    String backwards = join(3_000, ",", i -> "c%d AS (SELECT a FROM c%d)".formatted(i, i + 1));
    assertThat(sources("WITH " + backwards + " SELECT a FROM c0")).containsExactly("c3000.a");
    String views =
        join(
            3_000,
            ";",
            i ->
                "CREATE VIEW v%d AS SELECT * FROM v%d UNION SELECT * FROM v%<d"
                    .formatted(i + 1, i));
    assertThat(sources(views)).containsExactly("v0.*");
  }

  @Test
  void columnsThatDoubleAreRefusedButTheirTablesAreNot() {
    String sql =
        "WITH "
            + join(60, ",", i -> "c%d AS (SELECT * FROM c%d l, c%<d r)".formatted(i + 1, i))
            + " SELECT * FROM c60";
    assertThatThrownBy(() -> sources(sql))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("limit of 5 million");
    assertThat(LINEAGE.trace(sql, Detail.TABLES).get(0).sources).containsExactly("c0");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT    | (                           | a               | )         | FROM t
          SELECT    | a OR a AND (                | a               | )         | FROM t
          SELECT    | get_json_object(            | a               | , '$.x')  | FROM t
          SELECT    | CASE WHEN a THEN            | a               | END       | FROM t
          SELECT    | max(1) OVER (ORDER BY a +   | a               | )         | FROM t
          SELECT a FROM t | WHERE a = a + (SELECT a FROM t | ""     | )         | ""
          ""        | SELECT a FROM (             | SELECT a FROM t | ) q       | ""
          ""        | WITH c AS (                 | SELECT a FROM t | ) FROM c SELECT a | ""
          ""        | (                           | SELECT a FROM t | ) UNION SELECT a FROM t ORDER BY a | ""
          SELECT a FROM | (                       | t               | )         | ""
          SELECT a FROM t | ORDER BY (SELECT a FROM t | ""          | )         | ""
          """)
  void nestingStopsAt200(String head, String open, String core, String close, String tail)
      throws Throwable {
    IntFunction<String> nested =
        depth ->
            String.join(
                " ", head, (open + " ").repeat(depth), core, (" " + close).repeat(depth), tail);
    assertThat(sources(nested.apply(200))).containsExactly("t.a");
    for (int depth : new int[] {201, 5_000}) {
      assertThatThrownBy(() -> sources(nested.apply(depth)))
          .hasMessageMatching("line 1, column \\d+: .* limit of 200");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"NOT ", "- ", "a = NOT ", "a BETWEEN ", "CAST(a AS ARRAY<", "a = a + a * ("})
  void nestingWithoutParenthesesIsBoundedToo(String open) {
    String sql =
        "SELECT " + (open.startsWith("CAST") ? open + "ARRAY<".repeat(5_000) : open.repeat(5_000));
    assertThatThrownBy(() -> sources(sql))
        .isInstanceOf(DataException.class)
        .hasMessageContaining("the SQL is nested");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a = a + (", "a = a + (SELECT "})
  void levelsWithSeveralOperatorsEachMayNeedALargerStack(String open) throws Throwable {
    String sql = "SELECT " + open.repeat(200) + "a" + ")".repeat(200) + " FROM t";
    assertThat(sources(sql, 1024)).containsExactly("t.a");
  }

  @Test
  void deepNestingIsRefusedBeforeTheRestIsRead() {
    ScriptLexer lexer = new ScriptLexer("SELECT " + "(".repeat(1_000_000));
    assertThatThrownBy(() -> Script.parse(lexer)).hasMessageContaining("limit of 200");
    assertThat(lexer.getCharIndex()).isLessThan(10_000);
  }

  @Test
  void operatorsCountAcrossCalls() {
    String sql = "SELECT " + ("NOT ".repeat(150) + "f(").repeat(100) + "a" + ")".repeat(100);
    assertThatThrownBy(() -> sources(sql)).hasMessageContaining("limit of 200");
  }

  @Test
  void textOver16MibIsRefused() {
    assertThatThrownBy(() -> LINEAGE.trace("--" + "订".repeat(6 << 20), Detail.TABLES))
        .hasMessageContaining("limit of 16 MiB");
    assertThat(LINEAGE.trace("--" + "x".repeat((16 << 20) - 2), Detail.TABLES)).isEmpty();
  }

  @Test
  void randomStatementsNeverCrash() {
    assertThat(
            IntStream.range(0, 5_000)
                .filter(seed -> LineageFuzzer.check(RandomSql.statement(seed)))
                .count())
        .isGreaterThan(4_000);
  }

  @Test
  void theHeapStaysFlatOverDistinctStatements() {
    long early = 0;
    for (int i = 0; i < 100_000; i++) {
      LINEAGE.trace(
          "INSERT INTO t%d SELECT c%<d + %<d, get_json_object(p, '$.k%<d') FROM s%<d ORDER BY "
                  .formatted(i)
              + "f(a, -b) + ".repeat(i % 7)
              + i,
          Detail.COLUMNS);
      early = i == 20_000 ? usedHeap() : early;
    }
    assertThat(usedHeap() - early).isLessThan(4 << 20);
  }

  private static long usedHeap() {
    ManagementFactory.getMemoryMXBean().gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }
}
