package dev.sameshape.table.convert;

import static dev.sameshape.table.dialect.SqlText.backQuoted;
import static dev.sameshape.table.dialect.SqlText.lines;
import static dev.sameshape.table.dialect.SqlText.list;
import static dev.sameshape.table.dialect.SqlText.nested;
import static java.util.Objects.requireNonNull;

import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.change.Origins;
import dev.sameshape.table.convert.StoredValues.Value;
import dev.sameshape.table.dialect.Dialect;
import dev.sameshape.table.dialect.JobScript;
import dev.sameshape.table.layout.ContractTable;
import dev.sameshape.table.layout.StoredTable;
import dev.sameshape.value.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Fills a new table from the columns that held its values, under the keys that a load gives. */
public final class Backfill {
  public final StoredTable table;
  public final StoredValues values;
  private final StoredTable source;
  private final Origins origins;
  private final Dialect dialect;
  private final ContractTable shape;
  private final String query;

  // For rows that are made of arrays: each with its name, and how many rows each calls for.
  private final List<String> arrays = new ArrayList<>();
  private final List<String> sizes = new ArrayList<>();

  /**
   * Null for a table whose values were not stored.
   *
   * @param stored gives the values of a table of the new contract; null if that is new too
   */
  public static @Nullable Backfill of(
      StoredTable table,
      Origins origins,
      Function<@Nullable ContractTable, @Nullable StoredValues> stored) {
    ContractTable shape = requireNonNull(table.shape);
    for (ContractTable at = shape; at.parent != null; at = at.parent) {
      StoredValues values = stored.apply(at.parent);
      for (Field field : requireNonNull(at.route).fields()) {
        Field old = origins.of(field);
        boolean wasText = old != null && old.isText() && field.isStruct();
        boolean isOwn = field.equals(requireNonNull(shape.route).last());
        if (values != null && (wasText || (isOwn && (old != null || origins.gathers(field))))) {
          return new Backfill(table, field, values);
        }
      }
    }
    return null;
  }

  private Backfill(StoredTable table, Field field, StoredValues values) {
    this.table = table;
    this.values = values;
    source = values.table;
    origins = values.comparison.origins;
    dialect = values.dialect;
    shape = requireNonNull(table.shape);
    Field old = origins.of(field);
    query = old != null && old.isText() && field.isStruct() ? ofText(old, field) : ofArrays(field);
  }

  private String ofText(Field old, Field field) {
    value(old, field, field.isList());
    String key = "t." + source.rowKey();
    List<String> select =
        new ArrayList<>(
            Arrays.asList(
                "concat(" + key + ", t.sameshape_key)",
                "concat(" + key + ", t.sameshape_parent)",
                "t.sameshape_pos"));
    for (Column column : shape.columns) {
      select.add(Rereading.ROW + "." + backQuoted(ContractTable.memberName(column.name())));
    }
    return lines(
        list("SELECT", withPartitions(select)), "FROM " + values.rereading.rows(shape.name));
  }

  /** Each stored column becomes an array, and the items at one position become a row. */
  private String ofArrays(Field list) {
    if (!shape.placeColumns().isEmpty()) {
      values.refuse(list, "cannot move to a table from a map, or from a list that has none");
    }
    String key = "concat(t.parent_key, '.', CAST(x.pos AS STRING))";
    List<String> select = new ArrayList<>(Arrays.asList(key, "t.parent_key", "x.pos"));
    Field whole = origins.of(list);
    if (whole != null) {
      arrays.add(value(whole, list, true) + " AS sameshape_items");
    }
    if (!list.isStruct()) {
      select.add("x.item");
    }
    for (Field member : StoredValues.kept(list.members())) {
      Field old = origins.of(member);
      if (whole != null) {
        select.add("x.item." + dialect.name(member.name()));
      } else if (old != null) {
        select.add(item(old, member, member.isList()));
      } else {
        select.add(dialect.nullOf(requireNonNull(ContractTable.kept(member)).type()));
      }
    }
    arrays.add("t." + source.rowKey() + " AS parent_key");
    String stored =
        lines(list("SELECT", withPartitions(arrays)), "FROM " + values.rereading.rows());
    // Hive 4.1 drops a condition on both a lateral view and its table, so these are on one alone.
    String items =
        whole != null
            ? "t.sameshape_items"
            : "split(concat(repeat('x,', greatest("
                + String.join(", ", sizes)
                + ", 0)), 'end'), ',')";
    String where =
        whole == null
            ? "\nWHERE x.item = 'x'"
            : list.isStruct() ? "\nWHERE x.item IS NOT NULL" : "";
    return lines(
        list("SELECT", withPartitions(select)),
        "FROM " + nested(stored) + " t",
        "LATERAL VIEW posexplode(" + items + ") x AS pos, item" + where);
  }

  /** A row's value from a stored column. One that stays a list goes to the first row whole. */
  private String item(Field old, Field now, boolean staysList) {
    String name = "sameshape_" + arrays.size();
    arrays.add(value(old, now, true) + " AS " + name);
    String size = "coalesce(size(t." + name + "), 0)";
    sizes.add(staysList ? "least(" + size + ", 1)" : size);
    return staysList
        ? "CASE WHEN x.pos = 0 THEN t." + name + " END"
        : String.format("(CASE WHEN x.pos < %s THEN t.%s[x.pos] END)", size, name);
  }

  private String value(Field old, Field now, boolean asList) {
    StringBuilder cell = new StringBuilder("t");
    List<Field> within = requireNonNull(source.shape).fields;
    for (Field field : requireNonNull(FieldRoute.to(old.fullName(), within)).fields()) {
      if (!field.equals(old) && (field.isList() || field.isMap())) {
        values.refuse(now, "cannot move to a table from a map, or from a list that has none");
      }
      cell.append('.').append(dialect.name(field.name()));
    }
    Value value = values.of(cell.toString(), old, now, old.isList(), asList, now.name());
    values.checkLambda(value, now);
    return value.sql;
  }

  private List<String> withPartitions(List<String> select) {
    List<String> all = new ArrayList<>(select);
    source.partitions.forEach(partition -> all.add("t." + dialect.name(partition.name())));
    return all;
  }

  /** Whether its rows are made of several columns, in which no value says which item had it. */
  public boolean pairs() {
    return !sizes.isEmpty();
  }

  public void addTo(JobScript script) {
    script
        .remark("A new table gets the values that were stored in columns.")
        .add(lines(dialect.insertIntoAnyPartition(table), query));
  }
}
