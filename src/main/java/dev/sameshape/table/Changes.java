package dev.sameshape.table;

import dev.sameshape.table.dialect.ColumnChange;
import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** How the columns of one table differ between two contracts, and which differences are unsafe. */
final class Changes {
  final List<ColumnChange> safe = new ArrayList<>();
  final List<String> refusals = new ArrayList<>();
  private final String table;

  Changes(StoredTable from, StoredTable to) {
    table = to.name;
    compare(from.columns, to.columns, Collections.emptyList());
  }

  private void compare(List<Column> from, List<Column> to, List<String> around) {
    Map<String, Integer> before = places(from);
    Map<String, Integer> after = places(to);
    boolean noneIsGone = after.keySet().containsAll(before.keySet());
    int last = -1;
    for (Column old : from) {
      int at = after.getOrDefault(old.name(), -1);
      List<String> path = with(around, old.name());
      if (at < 0) {
        refuse(
            path,
            "is gone or renamed, which would lose its values. Keep it, and add any new name as a field of its own");
        continue;
      }
      if (at < last) {
        refuse(
            path,
            "has a new place in the order, where stored rows have another field. Keep the old order");
      }
      last = Math.max(last, at);
      compare(old.type(), to.get(at), path);
    }
    for (int i = 0; i < to.size(); i++) {
      Column column = to.get(i);
      if (before.containsKey(column.name())) {
        continue;
      }
      if (i > last) {
        safe.add(new ColumnChange(with(around, column.name()), null, column));
      } else if (noneIsGone) {
        refuse(
            with(around, column.name()),
            "is new but stands before stored columns. Put a new field last; for extendInfo, load new tables");
      }
    }
  }

  private void compare(Type from, Column to, List<String> path) {
    Type type = to.type();
    if (from.kind() == Type.Kind.STRUCT && type.kind() == from.kind()) {
      compare(from.fields(), type.fields(), path);
    } else if (!from.isPlain() && type.kind() == from.kind()) {
      String part = from.kind() == Type.Kind.MAP ? "value" : "element";
      compare(from.element(), new Column(part, type.element()), with(path, part));
    } else if (!from.equals(type) && holdsAll(type, from)) {
      safe.add(new ColumnChange(path, from, to));
    } else if (!from.equals(type)) {
      refuse(
          path,
          "changes from "
              + from
              + " to "
              + type
              + ", which would change or lose stored values. Keep it, and add a field of the new type");
    }
  }

  private static boolean holdsAll(Type wide, Type narrow) {
    if (narrow.equals(Type.INT) && (wide.equals(Type.BIGINT) || wide.equals(Type.DOUBLE))) {
      return true;
    }
    Type digits =
        narrow.equals(Type.INT)
            ? Type.decimal(10, 0)
            : narrow.equals(Type.BIGINT) ? Type.decimal(19, 0) : narrow;
    return wide.kind() == Type.Kind.DECIMAL
        && digits.kind() == Type.Kind.DECIMAL
        && wide.scale() >= digits.scale()
        && wide.precision() - wide.scale() >= digits.precision() - digits.scale();
  }

  void refuse(List<String> path, String why) {
    refusals.add(table + "." + String.join(".", path) + " " + why);
  }

  /** The index of each column, by its name in any letter case. */
  static Map<String, Integer> places(List<Column> columns) {
    Map<String, Integer> places = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    columns.forEach(column -> places.put(column.name(), places.size()));
    return places;
  }

  private static List<String> with(List<String> path, String name) {
    List<String> longer = new ArrayList<>(path);
    longer.add(name);
    return longer;
  }
}
