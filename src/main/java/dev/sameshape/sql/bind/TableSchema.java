package dev.sameshape.sql.bind;

import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.parse.HiveQlParser.ColumnDefinitionContext;
import dev.sameshape.sql.parse.HiveQlParser.DataTypeContext;
import dev.sameshape.sql.parse.Identifiers;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The columns of a table. Immutable. */
public final class TableSchema {
  /** A column, with its type where a definition gave one. */
  public static final class Entry {
    public final String name;
    public final @Nullable DataTypeContext type;

    public Entry(String name, @Nullable DataTypeContext type) {
      this.name = name;
      this.type = type;
    }

    static Entry of(ColumnDefinitionContext definition) {
      return new Entry(Identifiers.of(definition.identifier()), definition.dataType());
    }
  }

  private final List<Entry> all;
  private final int dataColumns;

  public TableSchema(List<Entry> columns, List<Entry> partitionColumns) {
    List<Entry> both = new ArrayList<>(columns);
    both.addAll(partitionColumns);
    all = Collections.unmodifiableList(both);
    dataColumns = columns.size();
  }

  /** What {@code *} gives: the columns, then the partition columns. */
  public List<Entry> allColumns() {
    return all;
  }

  /** The names of {@link #allColumns}. */
  public List<String> names() {
    return all.stream().map(column -> column.name).collect(toList());
  }

  public List<Entry> columns() {
    return all.subList(0, dataColumns);
  }

  public List<Entry> partitionColumns() {
    return all.subList(dataColumns, all.size());
  }
}
