package dev.sameshape.sql.function;

import static dev.sameshape.function.Declaration.function;
import static dev.sameshape.function.Parameter.options;
import static dev.sameshape.function.Parameter.text;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.function.Call;
import dev.sameshape.function.Compiled;
import dev.sameshape.function.ScalarFunction;
import dev.sameshape.function.SqlFunction;
import dev.sameshape.sql.trino.TrinoTranslator;
import dev.sameshape.value.Type;
import java.util.Arrays;
import java.util.List;

/** The functions that rewrite HiveQL for Trino. */
public final class TrinoFunctions {
  public static final List<SqlFunction> ALL =
      Arrays.asList(
          function("sql_to_trino", text("sql"), options())
              .summary("HiveQL rewritten so that Trino gives Hive's answer, or else a refusal.")
              .details(
                  "Comments and layout are kept. A refusal names the construct, its line and"
                      + " column, and what would help. Options: ddl, the CREATE TABLE statements"
                      + " that give the columns' types; database, the one that unqualified tables"
                      + " are in; hiveVersion, 2, 3 or 4 (the default); otherFunctions, fail (the"
                      + " default) or keep; catalog, the name of Trino's Hive catalog (hive by default); and hivevar:NAME, the value of a variable.")
              .example(
                  "SELECT sql_to_trino('SELECT size(ARRAY (1, 2))')",
                  "SELECT CARDINALITY(ARRAY [1, 2])")
              .example(
                  "SELECT sql_to_trino('SELECT tags[0], paid / items FROM orders', map('ddl',"
                      + " 'CREATE TABLE orders (tags ARRAY<STRING>, paid INT, items INT)'))",
                  "SELECT ELEMENT_AT(tags, 1), CAST(paid AS DOUBLE) / NULLIF(items, 0) FROM orders")
              .orTry(
                  "NULL for SQL that does not parse or is refused",
                  "SELECT try_sql_to_trino('SELECT nvl(1, 2)'),"
                      + " try_sql_to_trino('SELECT hash(a) FROM t')",
                  "SELECT COALESCE(1, 2)\tNULL")
              .scalar(Type.STRING, TrinoFunctions::bind));

  private TrinoFunctions() {}

  private static ScalarFunction.Evaluator bind(Call call) {
    Compiled<TrinoTranslator> translators =
        new Compiled<>(call, row -> new TrinoTranslator(row.options(1)));
    return row ->
        row.bytes(0) == null
            ? null
            : Bytes.of(translators.of(row).translate(LineageFunctions.sql(row)));
  }
}
