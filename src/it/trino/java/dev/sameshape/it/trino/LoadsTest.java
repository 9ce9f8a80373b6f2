package dev.sameshape.it.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.sameshape.it.Sql;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Loads leave the same rows in Hive's tables and in those of Trino's Hive connector. */
class LoadsTest {
  /** One of a translation's statements. */
  private static final Pattern STATEMENT = Pattern.compile("(?:'[^']*+'|[^';]++)++");

  private final Answers answers = new Answers(Server.HIVE_4, Server.TRINO_483);
  private String ddl = Answers.DDL;

  @BeforeEach
  void load() throws IOException {
    answers.loadTables();
  }

  @AfterEach
  void leavesNoTableOfItsOwn() {
    assertThat(answers.trino().run("SHOW TABLES").toString()).doesNotContain("_load_", "_temp_");
  }

  @Test
  void partitions() {
    create(
        "CREATE TABLE kept (n INT, label STRING) PARTITIONED BY (dt STRING, hr INT) STORED AS ORC");
    for (String statement :
        List.of(
            "INSERT OVERWRITE TABLE kept PARTITION (dt = 'a', hr = 1) SELECT price, x FROM t",
            "INSERT OVERWRITE TABLE kept PARTITION (dt = 20240305, hr = '2') SELECT trim(num), to_date(stamp) FROM t",
            "INSERT OVERWRITE TABLE kept PARTITION (dt = 'a', hr = 1) SELECT n + 1, lower(label) FROM kept WHERE n < 99",
            "INSERT INTO kept PARTITION (dt = 'a', hr = 1) VALUES (2.7, 'it\\'s'), (NULL, '')",
            "WITH few AS (SELECT * FROM t WHERE id < 5) INSERT OVERWRITE TABLE kept PARTITION (dt = 'a', hr) SELECT num, s, id % 2 + 2 FROM few",
            "INSERT OVERWRITE TABLE kept PARTITION (dt, hr) SELECT max(n), NULL, dt, hr FROM kept WHERE hr = 2 GROUP BY dt, hr",
            "INSERT OVERWRITE TABLE kept PARTITION (dt, hr) SELECT * FROM kept WHERE n = -1234",
            "FROM t INSERT INTO kept PARTITION (dt = 'a', hr = 2) (label) SELECT day WHERE flag",
            "INSERT OVERWRITE TABLE kept PARTITION (dt = 'a', hr = 1) SELECT id, s FROM t WHERE id < 0",
            "ALTER TABLE kept DROP IF EXISTS PARTITION (dt = 'a', hr = 2)",
            "TRUNCATE TABLE kept PARTITION (dt = 'a')",
            "TRUNCATE TABLE kept")) {
      step(statement, "kept");
    }
  }

  @Test
  void wholeTablesAndSeveralAtOnce() {
    create(
        "CREATE TABLE whole (id INT, at_ TIMESTAMP, o STRUCT<a:INT, b:STRING>, m MAP<STRING,STRING>) STORED AS ORC TBLPROPERTIES ('transactional' = 'false')");
    create(
        "CREATE TABLE halves STORED AS ORC AS SELECT id, n / 2, price / 3 AS third, 'a' AS mark FROM t");
    assertRows("halves");
    step(
        "INSERT OVERWRITE TABLE whole SELECT id, stamp, named_struct('a', n, 'b', s), str_to_map('k:v') FROM dirty WHERE id IN (1, 8)",
        "whole");
    step(
        "FROM whole w JOIN t ON w.id = t.id INSERT OVERWRITE TABLE whole SELECT w.id + 1, at_, o, m"
            + " INSERT INTO halves SELECT w.id, o.a, price, 'longer' WHERE w.id = 8",
        "whole",
        "halves");
    step("INSERT OVERWRITE TABLE halves SELECT * FROM halves WHERE id < 0", "halves");
  }

  @Test
  void timestampsKeepTheirNanoseconds() {
    create(
        "CREATE TABLE copied STORED AS ORC AS SELECT id, moment, moment < current_timestamp AS past FROM mixed");
    step("INSERT INTO copied VALUES (7, '2024-12-31 23:59:59.999999999', TRUE)", "copied");
    answers.assertSame("SELECT CAST(moment AS STRING) FROM copied", ddl);
    answers.assertSame("SELECT id FROM copied WHERE moment LIKE '2000-01-01 12%'", ddl);
    answers.trino().run(Table.IN_NANOSECONDS); // as on a catalog that is set so
    create("CREATE TABLE listed (moment TIMESTAMP)");
    create("ALTER TABLE listed ADD COLUMNS (later TIMESTAMP)");
    step("INSERT INTO listed SELECT moment, moment FROM mixed", "listed");
    create("CREATE VIEW spelled AS SELECT CAST(moment AS STRING) AS words FROM copied");
    assertThatThrownBy(() -> assertRows("spelled")).hasMessageContaining("This view would round");
    create("CREATE VIEW numbered AS SELECT id FROM copied");
    assertRows("numbered");
    answers.assertSame("SELECT count(*) FROM copied WHERE year(moment) = 2025", ddl);
    answers.assertSame(
        "SELECT id, second(moment) FROM copied WHERE moment < '2025-01-01 00:00:00'", "");
  }

  @Test
  void aQueryThatFailsLeavesTheOldRowsEvenIfTheClientGoesOn() {
    create("CREATE TABLE guarded (n INT) PARTITIONED BY (dt STRING) STORED AS ORC");
    step("INSERT INTO guarded PARTITION (dt = 'a') VALUES (1)", "guarded");
    for (String failing :
        List.of(
            "PARTITION (dt = 'a') SELECT id FROM dirty WHERE x > 1",
            "PARTITION (dt) SELECT id, s FROM t",
            "PARTITION (dt = 'a') SELECT num FROM t")) {
      List<Throwable> failures =
          statements("INSERT OVERWRITE TABLE guarded " + failing).stream()
              .map(statement -> catchThrowable(() -> answers.trino().run(statement)))
              .filter(failure -> failure != null)
              .toList();
      assertThat(failures.get(0))
          .hasMessageMatching("(?s).*(NaN is compared|NULL or empty|TRIM).*CREATE TABLE.*");
      assertRows("guarded");
    }
    step("INSERT INTO guarded PARTITION (dt = 'a') VALUES (2)", "guarded");
  }

  @Test
  void externalTables() {
    for (String layout : List.of("PARTITIONED BY (dt STRING)", "")) {
      String name = layout.isEmpty() ? "outside" : "outside_by_day";
      String into =
          "INSERT OVERWRITE TABLE " + name + (layout.isEmpty() ? "" : " PARTITION (dt = 'a')");
      create(
          "CREATE EXTERNAL TABLE "
              + name
              + " (id INT, tags ARRAY<STRING>) COMMENT 'out' "
              + layout
              + " STORED AS PARQUET LOCATION '@"
              + name
              + "'");
      step(into + " SELECT id, tags FROM t WHERE id IN (1, 2, 5)", name);
      step(into + " SELECT id * 2, tags FROM " + name + " WHERE id > 1", name);
      List<String> emptying = statements(into + " SELECT id, tags FROM t WHERE id < 0");
      assertThatThrownBy(() -> emptying.forEach(answers.trino()::run))
          .hasMessageContaining("The result is empty");
      assertRows(name);
      answers.trino().run(emptying.get(0));
    }
  }

  @Test
  void filesAreReadAlike() throws IOException {
    write("delimited", "id\ttags\n1\ta,b\tk=v\n2\tnone\tnone\nx\t\tk=1,j=2\textra\n3\n");
    create(
        "CREATE EXTERNAL TABLE delimited (id INT, tags ARRAY<STRING>, m MAP<STRING,STRING>) ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t'"
            + " COLLECTION ITEMS TERMINATED BY ',' MAP KEYS TERMINATED BY '=' LINES TERMINATED BY '\\n' NULL DEFINED AS 'none' LOCATION '@delimited' TBLPROPERTIES ('skip.header.line.count' = '1')");
    answers.assertSame("SELECT id, tags, m['k'], size(m) FROM delimited", ddl);
    write("documents", "{\"id\":1,\"o\":{\"a\":\"x\"}}\n{\"ID\":2,\"other\":3}\n");
    create(
        "CREATE EXTERNAL TABLE documents (id INT, o STRUCT<a:STRING>) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.JsonSerDe' LOCATION '@documents'");
    answers.assertSame("SELECT id, o.a FROM documents", ddl);
    write("found/dt=a", "1\n");
    create("CREATE EXTERNAL TABLE found (id INT) PARTITIONED BY (dt STRING) LOCATION '@found'");
    step("MSCK REPAIR TABLE found", "found");
    write("elsewhere", "2\n");
    step(
        "ALTER TABLE found ADD IF NOT EXISTS PARTITION (dt = 'b:c') LOCATION '@elsewhere'",
        "found");
    answers.assertSame("SHOW PARTITIONS found", ddl);
    write("quoted", "1;\"a;b\"\n2;\n");
    create(
        "CREATE EXTERNAL TABLE quoted (id INT, s STRING) ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde' WITH SERDEPROPERTIES ('separatorChar' = '\\073') LOCATION '@quoted'");
    answers.assertSame("SELECT id / 2, s FROM quoted", ddl);
  }

  @Test
  void aTemporaryTableHidesAnotherAndLeavesItAlone() {
    create("CREATE TABLE hidden (n INT)");
    create("CREATE TABLE seen (n INT)");
    String script =
        "CREATE TEMPORARY TABLE hidden AS SELECT 7 AS n; INSERT INTO seen SELECT hidden.n FROM hidden; DROP TABLE hidden";
    List.of(script.split(";", -1)).forEach(answers.hive()::run);
    statements(script).forEach(answers.trino()::run);
    List.of("hidden", "seen").forEach(this::assertRows);
  }

  @Test
  void noDropDeletesFilesThatHiveKeeps() {
    String table = "CREATE EXTERNAL TABLE nowhere (n INT) PARTITIONED BY (dt STRING)";
    statements(
            "DROP TABLE IF EXISTS nowhere;"
                + table
                + "; INSERT INTO nowhere PARTITION (dt = 'a') VALUES (1)")
        .forEach(answers.trino()::run);
    ddl += ";" + table;
    for (String drop :
        List.of("DROP TABLE nowhere", "ALTER TABLE nowhere DROP PARTITION (dt = 'a')")) {
      assertThatThrownBy(() -> statements(drop).forEach(answers.trino()::run))
          .hasMessageContaining("that Hive keeps");
    }
    assertThat(answers.trino().run("SELECT n FROM nowhere")).contains(List.of("1"));
  }

  @Test
  void aRoutineStillPrunesPartitions() {
    create("CREATE TABLE days (n INT) PARTITIONED BY (dt STRING)");
    step("INSERT INTO days PARTITION (dt) VALUES (1, '2024-03-05'), (2, '2024-04-06')", "days");
    String query =
        answers.translate(
            "SELECT n FROM days WHERE substr(dt, 1, 7) = '2024-03' AND to_date(dt) > '2024-01-01'",
            ddl);
    assertThat(query).startsWith("WITH FUNCTION");
    assertThat(Sql.lines(answers.trino().run("EXPLAIN " + query)).toString())
        .contains("2024-03-05")
        .doesNotContain("2024-04-06");
  }

  private void write(String folder, String text) throws IOException {
    for (Server server : List.of(answers.hive(), answers.trino())) {
      Files.writeString(server.folder(folder).resolve("part"), text);
    }
  }

  /** A location is a folder's name after @. */
  private void create(String statement) {
    step(statement);
    ddl += ";" + statement;
  }

  private static String located(String statement, Server server) {
    return Pattern.compile("@(\\w+)")
        .matcher(statement)
        .replaceAll(name -> server.location(name.group(1)));
  }

  private void step(String statement, String... tables) {
    answers.hive().run(located(statement, answers.hive()));
    statements(located(statement, answers.trino())).forEach(answers.trino()::run);
    List.of(tables).forEach(this::assertRows);
  }

  private void assertRows(String table) {
    String query =
        "SELECT " + (table.equals("whole") ? "id, at_, o.a, o.b, m['k']" : "*") + " FROM " + table;

    answers.assertSame(query, answers.hive().run(query), ddl);
  }

  private List<String> statements(String hive) {
    return STATEMENT
        .matcher(answers.translate(hive, ddl))
        .results()
        .map(found -> found.group().strip())
        .toList();
  }
}
