package dev.sameshape.table.dialect;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.value.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table's name and columns, and the partition of it that a run works on. */
public class TableLayout {
  public final String name;

  /** The parts of its full name that stand before its own. */
  public final List<String> namespace;

  public final List<Column> columns = new ArrayList<>();
  public final List<Column> partitions = new ArrayList<>();

  /** For each partition column, the literal that holds its value. */
  private final List<String> values = new ArrayList<>();

  public TableLayout(List<String> namespace, String name) {
    this.namespace = namespace;
    this.name = name;
  }

  public final TableLayout with(List<Column> more) {
    columns.addAll(more);
    return this;
  }

  public final TableLayout partitionedBy(Column column, String value) {
    partitions.add(column);
    values.add(value);
    return this;
  }

  /** A table like this one, beside it. */
  public final TableLayout renamed(String other) {
    TableLayout copy = new TableLayout(namespace, other).with(columns);
    copy.partitions.addAll(partitions);
    copy.values.addAll(values);
    return copy;
  }

  public final String qualified() {
    return (namespace.isEmpty() ? "" : SqlText.qualified(namespace) + ".")
        + SqlText.backQuoted(name);
  }

  public final List<Column> withPartitions() {
    return Stream.concat(columns.stream(), partitions.stream()).collect(toList());
  }

  public static String names(List<Column> some) {
    return some.stream().map(column -> SqlText.backQuoted(column.name())).collect(joining(", "));
  }

  /** The clause that names the run's partition; empty if there are no partitions. */
  public final String partition() {
    return partitions.isEmpty() ? "" : " PARTITION (" + String.join(", ", equalities()) + ")";
  }

  /** What follows FROM to read the rows of the run's partition that meet some conditions. */
  public final String rows(String... conditions) {
    String all =
        Stream.concat(equalities().stream(), Stream.of(conditions)).collect(joining(" AND "));
    return qualified() + (all.isEmpty() ? "" : " WHERE " + all);
  }

  private List<String> equalities() {
    return IntStream.range(0, values.size())
        .mapToObj(i -> SqlText.backQuoted(partitions.get(i).name()) + " = " + values.get(i))
        .collect(toList());
  }
}
