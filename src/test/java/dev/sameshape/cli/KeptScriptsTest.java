package dev.sameshape.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Templates, notebooks and worksheets, which no engine would run as they stand. */
class KeptScriptsTest {
  @TempDir Path folder;

  private record Result(int exitCode, List<String> out, List<String> err) {}

  private void file(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  private Result run(String command, String... options) {
    String[] line =
        Stream.concat(Stream.of(command, folder.toString()), Stream.of(options))
            .toArray(String[]::new);
    Run run = Run.of(line);
    return new Result(run.exitCode(), lines(run.out()), lines(run.err()));
  }

  private List<String> lines(String printed) {
    return printed
        .replace(folder + File.separator, "")
        .replace("sameshape: ", "")
        .replaceAll(" +", " ")
        .lines()
        .toList();
  }

  @Test
  void aModelOfDbtMakesTheTableOfItsName() throws IOException {
    file(
        "orders.sql",
        """
        {{ config(partition_by={"field": "d", "range": {"start": 1}},
                  post_hook="OPTIMIZE {{ this }}") }}
        {% set limit = 5 %}
        select id, amount from {{ source('raw', 'orders') }}
        {% if is_incremental() %} where id > (select max(id) from {{ this }}) {% endif %}
        """);
    file(
        "sales.sql",
        "\uFEFF{# fees #}select sum(amount) total, {{ cents('fee') }} as fee from {{ ref('orders') }}");
    file("macros.sql", "{% macro cents(c) %} {% if c %}{{ c }} / 100{% endif %} {% endmacro %}");
    Result result = run("impact", "--column", "raw.orders.amount");
    assertThat(result.exitCode).isZero();
    assertThat(result.out)
        .endsWith(
            "1 raw.orders.amount orders.amount copy orders.sql:4",
            "2 orders.amount sales.total expression sales.sql:1");
    assertThat(result.err.get(0)).endsWith("the SQL that {{ cents(fee) }} writes is not read");
  }

  @Test
  void aConditionThatIsAskedTwiceHasOneAnswer() throws IOException {
    file(
        "load.hql",
        """
        CREATE TEMPORARY VIEW v AS SELECT a FROM
        {% if params.full %} (SELECT a FROM whole {% else %} delta {% endif %}
        {% if not params.full %} d {% else %} ) w {% endif %};
        INSERT INTO {{ params.db }}.t SELECT a FROM v;
        """);
    assertThat(run("lineage", "-d", "params.db=dw").out)
        .containsExactly(
            "[whole] -> [v]", "[whole] -> [dw.t]", "[delta] -> [v]", "[delta] -> [dw.t]");
    for (String table : List.of("whole", "delta")) {
      assertThat(run("impact", "--table", table, "-d", "params.db=dw").out)
          .endsWith("2 v dw.t rows load.hql:4");
    }
  }

  @Test
  void aTemplateOfTooManyBranchesIsRefused() throws IOException {
    file(
        "chain.sql",
        IntStream.range(0, 200)
            .mapToObj(i -> "{% elif c" + i + " %} SELECT 1")
            .collect(Collectors.joining("", "{% if a %}", "{% endif %}")));
    file(
        "many.sql",
        IntStream.range(0, 9_000)
            .mapToObj(i -> "{% if not c" + i + " %} SELECT 1; {% endif %}")
            .collect(Collectors.joining()));
    assertThat(run("lineage").err)
        .startsWith(
            "chain.sql: the template nests or chains more than the limit of 100 conditions",
            "many.sql: the template's branches make more SQL than the limit of 128 MiB");
  }

  @Test
  void markupThatIsNeverClosedIsReadOnce() throws IOException {
    file("open.sql", "SELECT a FROM s -- " + "{% if {{a ' {# ".repeat(100_000));
    assertThat(run("lineage").out).containsExactly("[s] -> []");
  }

  @Test
  void pythonsPlaceholdersAreVariables() throws IOException {
    file("load.sql", "INSERT INTO {db}.t_%(Day)s SELECT \\`a\\` FROM %(db)s.s WHERE d = {0}");
    assertThat(run("lineage", "-d", "db=dw").out).containsExactly("[dw.s] -> [dw.t_%(Day)s]");
  }

  @Test
  void aVariableThatStandsForAClauseCostsOnlyThatClause() throws IOException {
    file("load.sql", "INSERT INTO t SELECT * FROM s WHERE a > 0 ${more};\n${whole};");
    file("tables.sql", "CREATE TABLE s (a INT) ${storage}");
    Result result = run("impact", "--column", "s.a", "--format", "json");
    assertThat(result.out).contains(" \"complete\" : false,", " \"target_column\" : \"a\",");
    assertThat(result.err)
        .contains(
            "load.sql: line 1, column 43: read without ${more}, which has no value",
            "load.sql: line 2, column 1: unexpected '${whole}'");
    assertThat(run("lineage", "--columns").out).endsWith("load.sql 0 t a s a NULL copy");
  }

  @Test
  void aMissingSemicolonOrAHeadingCostsNoOtherStatement() throws IOException {
    file(
        "sheet.sql",
        """
        Step one
        USE dw
        SELECT a FROM s
        DROP TABLE t
        CREATE TABLE t AS
        SELECT a FROM u;
        EXECUTE IMMEDIATE text
        """);
    Result result = run("lineage");
    assertThat(result.out).containsExactly("[dw.s] -> []", "[dw.u] -> [dw.t]");
    assertThat(result.err)
        .containsExactly(
            "sheet.sql: line 3, column 1: read as a new statement, with no ';' before it",
            "sheet.sql: line 4, column 1: read as a new statement, with no ';' before it",
            "sheet.sql: line 5, column 1: read as a new statement, with no ';' before it",
            "sheet.sql: line 7, column 1: the tables that this statement uses are not followed",
            "sheet.sql: line 1, column 1: unexpected 'Step'",
            "read 5 of 6 statements in 1 file");
  }

  @Test
  void aNotebooksCellOfSqlIsReadThoughItIsSavedAsAComment() throws IOException {
    file(
        "book.sql",
        """
        -- MAGIC %md
        -- MAGIC INSERT INTO text SELECT a FROM s
        -- COMMAND ----------
        -- MAGIC %sql
        -- MAGIC INSERT INTO t
        -- MAGIC SELECT a FROM s
        """
            .replace("\n", "\r\n"));
    assertThat(run("impact", "--table", "s").out).hasSize(3).endsWith("1 s t rows book.sql:5");
  }

  @Test
  void aTableWithoutItsCatalogMayBeOneThatWasReached() throws IOException {
    file("a.sql", "USE CATALOG main; CREATE TABLE gold.t AS SELECT a FROM spark_catalog.ods.s");
    file("b.sql", "CREATE TABLE u AS SELECT a FROM main.gold.t; SELECT a FROM gold.t");
    file("c.sql", "CREATE FUNCTION f() RETURNS TABLE RETURN SELECT a FROM u");
    Result result = run("impact", "--table", "ods.s");
    assertThat(result.out).endsWith("2 main.gold.t u rows b.sql:1");
    assertThat(result.err)
        .startsWith(
            "c.sql: line 1, column 1: the tables that this statement uses are not followed",
            "gold.t at b.sql:1 may be main.gold.t; give the option database");
  }

  @Test
  void aVariableThatStandsForAQueryIsATable() throws IOException {
    file(
        "load.sql", "!connect jdbc:hive2://localhost/db;ssl=true\nINSERT INTO t {query} SORT BY a");
    Result result = run("lineage");
    assertThat(result.out).containsExactly("[{query}] -> [t]");
    assertThat(result.err)
        .containsExactly(
            "load.sql: line 2, column 15: {query} has no value, and is read as a table");
  }

  @Test
  void aVariableAfterATableIsNotTakenForAnAliasInSilence() throws IOException {
    file(
        "a.sql",
        "SELECT a FROM ${db}.s ${where};\nSELECT a FROM (SELECT a FROM {t}) q JOIN u {on}");
    assertThat(run("lineage").err)
        .containsExactly(
            "a.sql: line 1, column 23: read without ${where}, which has no value",
            "a.sql: line 2, column 44: read without {on}, which has no value");
  }
}
