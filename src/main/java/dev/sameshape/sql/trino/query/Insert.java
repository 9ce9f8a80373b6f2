package dev.sameshape.sql.trino.query;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.TableSchema;
import dev.sameshape.sql.parse.HiveQlParser.InsertClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.InsertTableContext;
import dev.sameshape.sql.parse.HiveQlParser.PartitionValueContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.trino.expression.Clause;
import dev.sameshape.sql.trino.expression.Relation;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.value.Context;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.Lines;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The table that an INSERT writes, and the rows for it. To Trino a partition is a column. */
final class Insert {
  final InsertTableContext clause;
  final Relation table;

  /** The values of the partition columns that have one, in the columns' types. */
  final Map<String, Expr> fixed = new LinkedHashMap<>();

  /** The partition columns that the query fills. */
  final Set<String> dynamic = new LinkedHashSet<>();

  private final Translation translation;

  Insert(Translation translation, InsertClauseContext written) {
    if (!(written instanceof InsertTableContext)
        || ((InsertTableContext) written).EXISTS() != null) {
      throw Refusal.NO_EQUAL.at(written);
    }
    this.translation = translation;
    clause = (InsertTableContext) written;
    table = translation.table(clause.tableName());

    if (table.open && overwrites()) {
      throw Refusal.UNKNOWN_COLUMNS.at(clause);
    }
    TableSchema schema = translation.definitions.schemas().find(clause.tableName());
    if (schema != null) {
      schema.partitionColumns().forEach(column -> dynamic.add(column.name));
    }
    if (clause.partitionSpec() != null) {
      for (PartitionValueContext partition : clause.partitionSpec().partitionValue()) {
        Refusal.placing(partition, () -> addPartition(partition));
      }
    }
  }

  private String addPartition(PartitionValueContext partition) {
    String name = Identifiers.of(partition.identifier());
    if (!table.open && !dynamic.contains(name)) {
      throw Refusal.NO_SUCH_COLUMN.raise("a partition column");
    }
    if (partition.expression() == null) {
      dynamic.add(name);
      return name;
    }
    Expr value = new Clause(translation, translation.newScope()).translate(partition.expression());
    // Hive makes a name of the literal, by rules that differ for 01 and 1.50.
    boolean isName =
        Literals.string(partition.expression()) != null
            ? !"".equals(value.string())
            : Script.text(partition.expression())
                .matches("(?i)0|-?[1-9]\\d*|true|false|date\\s*'[\\d-]+'");
    if (!isName && !value.type.is(Kind.UNKNOWN)) {
      throw Refusal.NOT_LITERAL.raise("a partition's value, in quotes and not empty");
    }

    dynamic.remove(name);
    fixed.put(name, stored(value, type(name), translation.withoutRoutines()));
    return name;
  }

  boolean overwrites() {
    return clause.OVERWRITE() != null;
  }

  /** The columns that are written, for INSERT and SELECT; empty for all, in the table's order. */
  String list() {
    return clause.columnList() == null ? "" : names(targets());
  }

  /**
   * A query that gives the table's rows.
   *
   * @param exact whether a value that does not fit its column must already stop this query
   */
  String rows(Relation rows, boolean exact) {
    return Refusal.placing(clause, () -> table.open ? undeclared(rows) : declared(rows, exact));
  }

  /** The columns that the query fills. */
  private List<String> given() {
    Set<String> names = new LinkedHashSet<>();
    if (clause.columnList() == null) {
      table.columns.forEach(column -> names.add(column.name));
    } else {
      names.addAll(Identifiers.of(clause.columnList()));
      names.addAll(dynamic);
    }
    names.removeAll(fixed.keySet());
    return new ArrayList<>(names);
  }

  private List<String> targets() {
    if (clause.columnList() == null) {
      return table.columns.stream().map(column -> column.name).collect(toList());
    }
    List<String> targets = given();
    targets.addAll(fixed.keySet());
    return targets;
  }

  private String declared(Relation query, boolean exact) {
    List<String> given = given();
    Relation rows = query.open ? query.named(given) : query;
    if (rows.columns.size() != given.size()) {
      throw Refusal.COLUMN_COUNT.raise(
          rows.columns.size() + " values for " + given.size() + " columns");
    }
    Map<String, Expr> values = new HashMap<>(fixed);
    for (int i = 0; i < given.size(); i++) {
      String name = given.get(i);
      HiveType type = type(name);
      Expr read = new Expr(Sql.name(name), rows.columns.get(i).type);
      Expr value = stored(read, type, translation);
      boolean mayBeWider = type.is(Kind.DECIMAL) || (type.isWhole() && !type.is(Kind.BIGINT));
      if (exact && mayBeWider && value.sql.equals(read.sql)) {
        value = value.castTo(type);
      }
      values.put(
          name, dynamic.contains(name) && type.is(Kind.STRING) ? partitionName(value) : value);
    }
    List<String> items =
        targets().stream().map(values::get).map(value -> value.sql).collect(toList());
    List<String> read = given.stream().map(Sql::name).collect(toList());
    if (items.subList(0, read.size()).equals(read)) {
      return beside(rows, items.subList(read.size(), items.size()));
    }
    String source = "(\n" + rows.sql + "\n) AS _rows (" + names(given) + ")";
    return "SELECT\n  " + String.join(",\n  ", items) + "\nFROM " + source;
  }

  private Expr partitionName(Expr value) {
    return translation.routines.shared(
        "partition",
        HiveType.STRING,
        "IF(#1 <> '', #1, FAIL('The value for a partition is NULL or empty. Hive would read it back as __HIVE_DEFAULT_PARTITION__, and Trino as NULL'))",
        value);
  }

  private HiveType type(String column) {
    Optional<Typed> found = table.columns.stream().filter(c -> c.name.equals(column)).findFirst();
    if (!found.isPresent() && !table.open) {
      throw Refusal.NO_SUCH_COLUMN.raise();
    }
    return found.map(c -> c.type).orElse(HiveType.UNKNOWN);
  }

  private static Expr stored(Expr value, HiveType column, Context context) {
    HiveType type = value.type;
    boolean alike =
        type.is(Kind.VOID)
            || column.is(Kind.UNKNOWN)
            || (type.is(Kind.UNKNOWN)
                && (column.isNested() || column.is(Kind.BOOLEAN, Kind.BINARY)))
            || (type.isWhole() && column.isWhole() && type.bits() <= column.bits())
            || (type.kind == column.kind
                && (column.precision == 0
                    || (type.precision == column.precision && type.scale == column.scale)));
    return alike ? value : context.casts.cast(value, column);
  }

  /** Trino would round a fraction into a column of whole numbers, where Hive cuts it. */
  private String undeclared(Relation rows) {
    boolean ordered =
        clause.columnList() != null || fixed.isEmpty() || fixed.size() + dynamic.size() == 1;
    Predicate<HiveType> mayRound =
        type -> type.isFloating() || type.scale > 0 || type.isVague() || type.has(Kind.TIMESTAMP);
    if (!ordered || rows.open || rows.columns.stream().map(c -> c.type).anyMatch(mayRound)) {
      throw Refusal.UNKNOWN_COLUMNS.raise();
    }
    return beside(rows, fixed.values().stream().map(value -> value.sql).collect(toList()));
  }

  private static String beside(Relation rows, List<String> values) {
    return values.isEmpty()
        ? rows.sql
        : "SELECT *, " + String.join(", ", values) + " FROM (\n" + rows.sql + "\n)";
  }

  private static String names(List<String> columns) {
    return Lines.wrap(columns.stream().map(Sql::name).collect(joining(", ")), "  ");
  }
}
