package dev.sameshape.table.convert;

import static dev.sameshape.table.dialect.SqlText.lines;
import static dev.sameshape.table.dialect.SqlText.literal;
import static dev.sameshape.table.dialect.SqlText.message;
import static dev.sameshape.table.dialect.SqlText.nested;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Field;
import dev.sameshape.contract.Layout;
import dev.sameshape.contract.change.Comparison;
import dev.sameshape.path.Path;
import dev.sameshape.table.dialect.ColumnChange;
import dev.sameshape.table.dialect.Dialect;
import dev.sameshape.table.dialect.JobScript;
import dev.sameshape.table.layout.ContractTable;
import dev.sameshape.table.layout.StoredTable;
import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Writes the SQL that gives a stored table's values the shapes and types of their new fields. */
public final class StoredValues {
  /** One column's new value in the rows {@code t}, and what it takes to get there. */
  static final class Value {
    String sql = "";

    /** What is added or widened. */
    final List<ColumnChange> changes = new ArrayList<>();

    /** Whether more than that changes, so that the rows have to be written again. */
    boolean isRewritten;

    /** Whether something changes inside an array or a map. */
    boolean needsLambda;
  }

  /** The texts that a list reads as having no items. */
  private static final String NO_ITEMS = "^\\s*(\\[\\s*\\]\\s*)?$";

  final Rereading rereading;
  public final List<String> refusals = new ArrayList<>();

  /** The fields for which the values that did not fit cannot be taken from their violations. */
  public final List<Field> unrecovered = new ArrayList<>();

  final Comparison comparison;
  final Dialect dialect;
  public final StoredTable table;

  /** Whether a widened field leaves in their violations the values that did not fit before. */
  private final boolean widensInPlace;

  /** The conditions that a stored number has more whole digits than its new type. */
  private final List<String> overflows = new ArrayList<>();

  /** The fields whose text gains members. */
  private final List<String> gaining = new ArrayList<>();

  private Value value = new Value();

  /** How many arrays and maps lie around the value at hand. */
  private int depth;

  /** {@code table} is a stored table, and {@code top} the one that has its violations. */
  public StoredValues(
      Comparison comparison,
      Dialect dialect,
      StoredTable top,
      StoredTable table,
      boolean widensInPlace) {
    this.comparison = comparison;
    this.dialect = dialect;
    this.table = table;
    this.widensInPlace = widensInPlace;
    rereading = new Rereading(comparison, dialect, top, table);
  }

  /**
   * A field's value, from the cell of its earlier self.
   *
   * @param wasList whether the cell holds a list, which one in a table of plain values does not
   */
  Value of(String cell, Field old, Field now, boolean wasList, boolean asList, String column) {
    value = new Value();
    value.sql = whole(cell, old, now, wasList, asList, Collections.singletonList(column));
    return value;
  }

  /** One value of a map that has a table. */
  Value ofEntry(String cell, Field old, Field now, String column) {
    depth++;
    Value entry = of(cell, old.entry(), now.entry(), false, false, column);
    depth--;
    return entry;
  }

  /** Refuses a change that only a function of the items could make, where the engine has none. */
  void checkLambda(Value some, Field now) {
    if (some.needsLambda && !dialect.hasLambdas()) {
      refuse(now, "changes inside an array or a map, whose items Hive cannot rewrite");
    }
  }

  void refuse(Field now, String why) {
    refusals.add(
        "the field "
            + now.fullName()
            + " "
            + why
            + ". Keep it as it is, with \"retired\": true if it is no longer read, and add a field of another name");
  }

  private String whole(
      String cell, Field old, Field now, boolean wasList, boolean asList, List<String> path) {
    if (old.isText() && now.isStruct()) {
      value.isRewritten = true;
      if (depth > 0 || now.isMap() || wasList != old.isList() || !rereading.canRead(now)) {
        refuse(now, "gains members, but its stored text cannot be read again");
        return cell;
      }
      gaining.add(now.fullName());
      return rereading.read(old, now, asList, cell);
    } else if (now.isMap()) {
      Field was = old.entry();
      Field entry = now.entry();
      String item = "item_" + depth++;
      String body = whole(item, was, entry, was.isList(), entry.isList(), with(path, "value"));
      return inside(cell, item, body, "transform_values(%s, (key_%4$s, %s) -> %s)");
    } else if (wasList) {
      String item = "item_" + depth++;
      String body = whole(item, old, now, false, false, with(path, "element"));
      return inside(cell, item, body, "transform(%s, %s -> %s)");
    }
    String one = one(cell, old, now, path);
    boolean isRetyped = !now.isStruct() && !old.type().equals(now.type());
    if (asList) {
      value.isRewritten = true;
      // An item with no value gets its default only in a load.
      if (depth > 0 || !rereading.canReadRepeats(old, now) || now.fallback.size() == 1) {
        unrecovered.add(now);
      }
      return list(cell, old, now, one);
    } else if (isRetyped && depth == 0 && !widensInPlace && rereading.canReadMisfits(old, now)) {
      value.isRewritten = true;
      return "coalesce(" + one + ", " + rereading.read(old, now, false, null) + ")";
    } else if (isRetyped) {
      unrecovered.add(now);
    }
    return one;
  }

  /** The list of a cell's one value, or else of what is read again. */
  private String list(String cell, Field old, Field now, String one) {
    Layout layout = comparison.to.layout;
    // In XML a text is an element, and so one item whatever it holds.
    boolean mayBeNoItem =
        old.isText() && now.isList() && (layout == null || !layout.format.hasElements());
    String isOther = cell + " IS NULL" + (mayBeNoItem ? " OR " + matches(cell, NO_ITEMS) : "");
    String other = "NULL";
    if (depth == 0 && mayBeNoItem && now.paths.stream().allMatch(Path::opensLastText)) {
      // PHP's lists too. A scalar field would lose the items that are objects or arrays.
      String isArray =
          matches(cell, "^\\s*(\\[|\\{\\s*\"[0-9]+\")" + (now.scalar ? "[^\\{\\[]*$" : ""));
      isOther += " OR " + isArray;
      other = rereading.readItems(old, now, cell, isArray);
    } else if (depth == 0) {
      other = rereading.read(old, now, true, null);
    }
    return String.format("CASE WHEN %s THEN %s ELSE array(%s) END", isOther, other, one);
  }

  private static String matches(String cell, String pattern) {
    return cell + " RLIKE " + literal(pattern);
  }

  private String inside(String cell, String item, String body, String function) {
    depth--;
    value.needsLambda |= !body.equals(item);
    return body.equals(item) ? cell : String.format(function, cell, item, body, depth);
  }

  /** One struct or plain value. */
  private String one(String cell, Field old, Field now, List<String> path) {
    Type from = old.type();
    Type to = now.type();
    if (now.isStruct()) {
      return struct(cell, old, now, path);
    } else if (from.equals(to)) {
      return cell;
    }
    value.changes.add(new ColumnChange(path, from, new Column(path.get(path.size() - 1), to)));
    boolean losesDigits = to.kind() == Type.Kind.DECIMAL && to.wholeDigits() < from.wholeDigits();
    value.isRewritten |= losesDigits || !to.isNumber();
    if (losesDigits && depth > 0) {
      refuse(now, "has fewer digits before the point, which cannot be checked inside an array");
    } else if (losesDigits) {
      overflows.add("abs(CAST(" + cell + " AS DOUBLE)) >= pow(10, " + to.wholeDigits() + ")");
    }
    if (from.equals(Type.DATE)
        && to.isTime()
        && comparison.meaningOf(now).settings().containsKey("timeZone")) {
      if (depth == 0 && rereading.canRead(now)) {
        return rereading.readDay(now, cell);
      }
      refuse(
          now, "changes inside an array or for an interface, where its timeZone cannot be applied");
    }
    return "CAST(" + cell + " AS " + to + ")";
  }

  private String struct(String cell, Field old, Field now, List<String> path) {
    List<Field> before = kept(old.members());
    List<String> members = new ArrayList<>();
    boolean isSame = true;
    int at = 0;
    for (Field member : kept(now.members())) {
      Field was = comparison.origins.of(member);
      Column column = requireNonNull(ContractTable.kept(member));
      List<String> inner = with(path, member.name());
      String sql = dialect.nullOf(column.type());
      if (was == null || ContractTable.kept(was) == null) {
        value.changes.add(new ColumnChange(inner, null, column));
        value.isRewritten |= at < before.size();
        isSame = false;
      } else {
        String stored = cell + "." + dialect.name(was.name());
        sql = whole(stored, was, member, was.isList(), member.isList(), inner);
        boolean stays = before.get(at++).equals(was) && was.name().equalsIgnoreCase(member.name());
        value.isRewritten |= !stays;
        isSame &= stays && sql.equals(stored);
      }
      members.add(literal(member.name()) + ", " + sql);
    }
    value.isRewritten |= at < before.size();
    return isSame && at == before.size()
        ? cell
        : String.format(
            "CASE WHEN %s IS NOT NULL THEN named_struct(%s) END", cell, String.join(", ", members));
  }

  /** The fields that have a column, or a member of one. */
  static List<Field> kept(List<Field> fields) {
    return fields.stream().filter(field -> ContractTable.kept(field) != null).collect(toList());
  }

  private static List<String> with(List<String> path, String name) {
    List<String> longer = new ArrayList<>(path);
    longer.add(name);
    return longer;
  }

  /** Adds the checks that every stored value has a place, which run before anything changes. */
  public void check(JobScript script) {
    if (!overflows.isEmpty()) {
      String rows =
          String.format(
              "SELECT t.%s AS row_key FROM %s t\nWHERE %s",
              table.rowKey(), table.qualified(), String.join("\n  OR ", overflows));
      failOn(script, rows, "has a number with more digits before the point than its new type");
    }
    String misfits = rereading.misfits();
    if (misfits != null) {
      failOn(
          script,
          misfits,
          "has a text in "
              + String.join(" or ", gaining)
              + " that does not fit the members that its field gains");
    }
  }

  private void failOn(JobScript script, String rows, String cause) {
    script.failOn(
        "stored_values_fit",
        lines(
            "SELECT "
                + message(
                    "The row {} of "
                        + table.name
                        + " "
                        + cause
                        + ". Nothing has changed. Make room for it in the contract, or retire the field and add one of another name.",
                    "min(row_key)")
                + " AS problem",
            "FROM " + nested(rows) + " misfits"));
  }
}
