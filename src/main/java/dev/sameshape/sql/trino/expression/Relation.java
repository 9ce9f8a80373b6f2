package dev.sameshape.sql.trino.expression;

import static java.util.Collections.emptyList;
import static java.util.Collections.emptySet;
import static java.util.Collections.singleton;

import dev.sameshape.sql.bind.Named;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Origin;
import dev.sameshape.sql.trino.value.Lines;
import dev.sameshape.sql.trino.value.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A translated query or table, and its columns. */
public final class Relation {
  /** A column, with Hive's type. */
  public static final class Typed implements Named {
    public final String name;
    public final HiveType type;

    /** What stands for the column where Trino's is not Hive's, such as a position less one. */
    public final @Nullable String computed;

    /** Whether Hive sees through the query to a constant. */
    final boolean fixed;

    /** The tables or views that it may be stored in. None once a query has read it by name. */
    public final Set<String> tables;

    public Typed(String name, HiveType type) {
      this(name, type, null, false);
    }

    public Typed(String name, HiveType type, @Nullable String computed, boolean fixed) {
      this(name, type, computed, fixed, emptySet());
    }

    private Typed(
        String name, HiveType type, @Nullable String computed, boolean fixed, Set<String> tables) {
      this.tables = tables;
      this.fixed = fixed;
      this.name = name;
      this.type = type;
      this.computed = computed;
    }

    /** Even through a subquery, since Trino may apply a filter below that query's checks. */
    boolean mayBeStored() {
      return !tables.isEmpty() || type.origin == Origin.TABLE || type.has(HiveType.Kind.UNKNOWN);
    }

    @Override
    public String name() {
      return name;
    }
  }

  public static final Relation UNDECLARED = new Relation("", emptyList(), singleton(""), false);

  public final String sql;
  public final List<Typed> columns;

  /** The tables that are not declared, and whose columns it has beyond those listed. */
  public final Set<String> undeclared;

  /** Whether there are such tables. */
  public final boolean open;

  /** Whether Hive delivers its rows in an order that the query asked for. */
  public final boolean sorted;

  public Relation(String sql, List<Typed> columns) {
    this(sql, columns, emptySet(), false);
  }

  public Relation(String sql, List<Typed> columns, Set<String> undeclared, boolean sorted) {
    this.sql = sql;
    this.columns = columns;
    this.undeclared = undeclared;
    open = !undeclared.isEmpty();
    this.sorted = sorted;
  }

  public boolean hasTimestamps() {
    return columns.stream().anyMatch(column -> column.type.has(HiveType.Kind.TIMESTAMP));
  }

  /** Its columns as a scope takes them. */
  public List<Typed> inScope() {
    List<Typed> all = new ArrayList<>(columns);
    if (open) {
      all.add(new Typed(Named.STAR, HiveType.UNKNOWN.from(Origin.TABLE), null, false, undeclared));
    }
    return all;
  }

  public Relation written(String text) {
    return new Relation(text, columns, undeclared, sorted);
  }

  /** As the table or view of that name. */
  Relation stored(String name) {
    Set<String> table = singleton(name);
    List<Typed> kept = new ArrayList<>();
    columns.forEach(column -> kept.add(new Typed(column.name, column.type, null, false, table)));
    return new Relation(name, kept, open ? table : undeclared, false);
  }

  /** With its columns renamed from the first on. */
  public Relation named(List<String> names) {
    List<Typed> renamed = new ArrayList<>(open ? emptyList() : columns);
    for (int i = 0; i < names.size(); i++) {
      if (i < renamed.size()) {
        renamed.set(i, new Typed(names.get(i), renamed.get(i).type));
      } else {
        renamed.add(new Typed(names.get(i), HiveType.UNKNOWN));
      }
    }
    return new Relation(sql, renamed, emptySet(), sorted);
  }

  /** Its columns, as a query around it sees them; {@link #select} makes that query. */
  public List<Expr> values() {
    List<Expr> values = new ArrayList<>();
    columns.forEach(column -> values.add(new Expr("c" + (values.size() + 1), column.type)));
    return values;
  }

  /** A query of expressions over {@link #values}; this one, if they are the values themselves. */
  public String select(List<Expr> items) {
    String own = Sql.list(values());
    if (Sql.list(items).equals(own)) {
      return sql;
    }
    StringJoiner list = new StringJoiner(", ");
    for (int i = 0; i < items.size(); i++) {
      boolean named = items.size() == columns.size();
      list.add(items.get(i).sql + (named ? " AS " + Sql.name(columns.get(i).name) : ""));
    }
    String rows = "(" + sql + ") AS _rows (" + Lines.wrap(own, "  ") + ")";
    return "SELECT " + Lines.wrap(list.toString(), "  ") + " FROM " + rows;
  }
}
