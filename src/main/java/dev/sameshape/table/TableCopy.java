package dev.sameshape.table;

import static dev.sameshape.table.dialect.SqlText.lines;
import static dev.sameshape.table.dialect.SqlText.literal;
import static java.util.stream.Collectors.joining;

import dev.sameshape.table.dialect.Dialect;
import dev.sameshape.table.dialect.JobScript;
import dev.sameshape.table.dialect.SqlText;
import dev.sameshape.table.dialect.TableLayout;
import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * Gives a table other types by making it anew. Its rows go to a copy and back, since not every
 * catalog can rename a table. Neither is dropped before the other is seen to hold every row.
 */
final class TableCopy {
  private final Dialect dialect;

  private TableCopy(Dialect dialect) {
    this.dialect = dialect;
  }

  static void add(JobScript script, Dialect dialect, TableLayout old, TableLayout table) {
    TableLayout copy = table.renamed(table.name + "_migrated");
    String rows =
        new TableCopy(dialect)
            .members(
                old.withPartitions(),
                table.withPartitions(),
                "",
                0,
                (column, value) -> "\n  " + value + " AS " + dialect.name(column.name()));
    dialect.recreate(script, copy);
    move(script, dialect, rows, table, copy);
    dialect.recreate(script, table);
    move(script, dialect, " *", copy, table);
    script.add("DROP TABLE " + copy.qualified());
  }

  private static void move(
      JobScript script, Dialect dialect, String columns, TableLayout from, TableLayout to) {
    script.add(
        lines(dialect.insertIntoAnyPartition(to), "SELECT" + columns, "FROM " + from.qualified()));
    script.failOn(
        "all_rows_are_copied",
        lines(
            "SELECT CASE WHEN sum(n) <> 0 THEN "
                + literal(
                    to.name + " does not hold the rows of " + from.name + ". Run the INSERT again.")
                + " END AS problem",
            String.format(
                "FROM (SELECT count(*) AS n FROM %s UNION ALL SELECT -count(*) AS n FROM %s) counts",
                from.qualified(), to.qualified())));
  }

  /** Each new column with its value from among the old ones, which is NULL if there is none. */
  private String members(
      List<Column> from,
      List<Column> to,
      String owner,
      int depth,
      BiFunction<Column, String, String> item) {
    Map<String, Integer> places = Changes.places(from);
    return to.stream()
        .map(
            column -> {
              Integer at = places.get(column.name());
              String value =
                  at == null
                      ? "CAST(NULL AS " + dialect.bareType(column.type()) + ")"
                      : converted(
                          owner + dialect.name(from.get(at).name()),
                          from.get(at).type(),
                          column.type(),
                          depth);
              return item.apply(column, value);
            })
        .collect(joining(","));
  }

  private String converted(String value, Type from, Type to, int depth) {
    if (from.equals(to)) {
      return value;
    } else if (to.isPlain()) {
      return "CAST(" + value + " AS " + to + ")";
    } else if (to.kind() == Type.Kind.STRUCT) {
      String members =
          members(
              from.fields(),
              to.fields(),
              value + ".",
              depth,
              (column, member) -> " " + SqlText.literal(column.name()) + ", " + member);
      return "CASE WHEN " + value + " IS NOT NULL THEN named_struct(" + members.trim() + ") END";
    }
    String item = "item_" + depth;
    String body = converted(item, from.element(), to.element(), depth + 1);
    return to.kind() == Type.Kind.ARRAY
        ? "transform(" + value + ", " + item + " -> " + body + ")"
        : "transform_values(" + value + ", (key_" + depth + ", " + item + ") -> " + body + ")";
  }
}
