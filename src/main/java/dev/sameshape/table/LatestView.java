package dev.sameshape.table;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.TableRules;
import dev.sameshape.table.dialect.Dialect;
import dev.sameshape.table.dialect.JobScript;
import dev.sameshape.table.dialect.SqlText;
import dev.sameshape.table.dialect.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** The view with one row for each key of a contract: its latest version. */
final class LatestView {
  private static final int LONGEST_NAMES = 6_000;

  private LatestView() {}

  static void add(JobScript script, Dialect dialect, Contract contract, StoredTable top) {
    TableRules rules = contract.tableRules;
    if (rules.key.isEmpty()) {
      return;
    }
    Function<String, FieldRoute> route =
        name -> requireNonNull(FieldRoute.to(name, contract.fields()));
    Function<String, String> column =
        name ->
            route.apply(name).fields().stream()
                .map(field -> dialect.name(field.name()))
                .collect(joining("."));
    List<String> order = new ArrayList<>();
    if (rules.latestBy != null) {
      order.add(column.apply(rules.latestBy) + " DESC NULLS LAST");
    }
    top.partitions.forEach(partition -> order.add(dialect.name(partition.name()) + " DESC"));
    order.add(dialect.name(top.columns.get(1).name()) + " DESC");
    order.add(top.rowKey());
    // Rows that lack their key are no versions of one another.
    List<String> required =
        rules.key.stream().filter(name -> route.apply(name).last().isRequired()).collect(toList());
    String lacksKey =
        (required.isEmpty() ? rules.key : required)
            .stream()
                .map(name -> column.apply(name) + " IS NULL")
                .collect(joining(required.isEmpty() ? " AND " : " OR "));
    String version =
        String.format(
            "row_number() OVER (PARTITION BY %s ORDER BY %s)",
            rules.key.stream().map(column).collect(joining(", ")), String.join(", ", order));
    script.remark("The latest version of each key.");
    dialect.view(script, top, top.name + "_latest", query(dialect, top, version, lacksKey));
  }

  /** A catalog holds only so much of a view's text, so a wide table's names no column twice. */
  private static String query(Dialect dialect, StoredTable top, String version, String lacksKey) {
    String names = TableLayout.names(top.withPartitions());
    String isLatest = ContractTable.freeName("is_latest", top.withPartitions());
    boolean isWide = names.length() > LONGEST_NAMES;
    String latest =
        String.format(
            "SELECT %1$s\nFROM (\n  SELECT %1$s,\n    %2$s = 1 OR (%3$s) AS %4$s\n  FROM %5$s\n) versions\nWHERE %4$s",
            isWide ? top.rowKey() : names, version, lacksKey, isLatest, top.qualified());
    return isWide && dialect.holdsViewOf(top)
        ? String.format(
            "SELECT t.* FROM %1$s t\nLEFT SEMI JOIN %2$s latest ON latest.%3$s = t.%3$s",
            top.qualified(), SqlText.nested(latest), top.rowKey())
        : latest;
  }
}
