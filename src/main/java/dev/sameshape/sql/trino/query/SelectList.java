package dev.sameshape.sql.trino.query;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.sameshape.sql.bind.Binding;
import dev.sameshape.sql.bind.BuiltIn;
import dev.sameshape.sql.bind.Table;
import dev.sameshape.sql.parse.HiveQlParser.CallContext;
import dev.sameshape.sql.parse.HiveQlParser.ColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.DereferenceContext;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import dev.sameshape.sql.parse.HiveQlParser.IdentifierContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectItemContext;
import dev.sameshape.sql.parse.HiveQlParser.StarContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.parse.Placeholders;
import dev.sameshape.sql.trino.expression.Clause;
import dev.sameshape.sql.trino.expression.Generator;
import dev.sameshape.sql.trino.expression.Grouping;
import dev.sameshape.sql.trino.expression.Relation;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.expression.Subqueries;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.value.Assumption;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.Expr.Form;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The select list of a query, and the columns that it makes. */
final class SelectList {
  final List<Typed> columns = new ArrayList<>();

  /** The columns that have names of their own, which ORDER BY sees first. */
  final Map<String, HiveType> outputs = new HashMap<>();

  /** The position of each item, from 1, by {@link Grouping#signature}. */
  final Map<String, Integer> positions = new HashMap<>();

  /** See {@link Relation#undeclared}. */
  final Set<String> undeclared = new LinkedHashSet<>();

  /** The UNNEST that FROM must add for a table function in the list. */
  String generated = "";

  /** What to check of the columns if a set operation or IN compares them with others. */
  @Nullable Assumption meeting;

  private final Clause clause;
  private final Translation translation;
  private final boolean named;

  /** Whether Trino may move a later query's filter into this one. */
  private final boolean letsFiltersIn;

  /** Whether a set operation may widen a column's type before a later query can check it anew. */
  private boolean mayBeWidened;

  private boolean listsAnExpression;

  /**
   * @param named whether other queries may use the names that Hive makes up, such as _c0
   */
  SelectList(Clause clause, boolean named, boolean letsFiltersIn) {
    this.letsFiltersIn = letsFiltersIn;
    this.clause = clause;
    translation = clause.translation;
    this.named = named;
  }

  String translate(SelectClauseContext select) {
    if (select.transform() != null) {
      throw Refusal.NO_EQUAL.at(select);
    }
    meeting = Subqueries.toMeetOthers(select);
    List<SelectItemContext> items = select.selectItem();
    // Beside the star of an undeclared table, a later star cannot list a column to check it.
    mayBeWidened =
        meeting == Assumption.ORDINARY
            || (translation.hasSetOperation && items.stream().anyMatch(this::isOpenStar));
    Edit edit = translation.edit(select);
    if (select.DISTINCT() != null && Subqueries.ignoresDuplicates(select)) {
      edit.remove(select.quantifier, select.quantifier);
    }
    for (SelectItemContext item : items) {
      edit.replace(
          item,
          Refusal.placing(
              item, () -> item.star() != null ? star(item.star()) : item(item, items.size() == 1)));
    }
    return edit.text();
  }

  /** Whether a plain column may stand inside its checks. */
  boolean mayGuardColumns() {
    return letsFiltersIn && mayBeWidened;
  }

  private String item(SelectItemContext item, boolean alone) {
    ValueContext sole = Literals.soleValue(item.expression());
    if (alone && sole instanceof CallContext && BuiltIn.GENERATOR.includes(Identifiers.of(sole))) {
      return generate(item, ((CallContext) sole).functionCall());
    }
    if (item.columnList() != null) {
      throw Refusal.NO_EQUAL.raise();
    }
    List<Binding<Typed>> matching = clause.scope.matching(Identifiers.dotted(sole));
    if (matching != null) {
      return String.join(", ", listed(matching, false));
    }
    // A later query checks a column anew, and its filter cannot come before an aggregate.
    boolean mayBeFiltered =
        (mayBeWidened || Identifiers.dotted(sole).isEmpty()) && !Grouping.hasAggregate(item);
    Expr value = checked(mayBeFiltered, () -> clause.translate(item.expression()));
    // Trino would make a column no longer than the longest of some literals.
    boolean isBounded =
        translation.makesTable
            && value.type.is(Kind.STRING)
            && value.type.precision == 0
            && (value.form == Form.STRING || (value.form == Form.CHOICE && value.has(Fact.STRING)));
    Expr typed = isBounded ? value.castTo(HiveType.STRING) : value;
    Edit edit = translation.edit(item).replace(item.expression(), typed.sql);
    String name = Identifiers.alias(item);
    if (name != null) {
      edit.replace(item.stop, Sql.name(item.name != null ? item.name : item.bareAlias()));
    } else if (sole instanceof ColumnContext || sole instanceof DereferenceContext) {
      name = Identifiers.of(sole.stop.getText());
      boolean keepsName = value.form == Form.NAME || Placeholders.hasVariable(name);
      edit.after(item.stop, keepsName ? "" : " AS " + Sql.name(name));
    } else if (named) {
      edit.after(item.stop, " AS _c" + columns.size());
    }
    if (name != null) {
      outputs.put(name, value.type);
    }
    columns.add(
        new Typed(name == null ? "_c" + columns.size() : name, value.type, null, value.fixed));
    if (undeclared.isEmpty()) {
      positions.putIfAbsent(
          Grouping.signature(translation, clause.scope, item.expression(), Integer.MAX_VALUE),
          columns.size());
    }
    return edit.text();
  }

  private boolean isOpenStar(SelectItemContext item) {
    List<Binding<Typed>> all =
        item.star() == null ? null : clause.scope.star(Identifiers.qualifier(item.star()));
    return all != null && all.stream().anyMatch(Binding::isStar);
  }

  /** A column's value. It stands inside its checks if a later query's filter could pass them by. */
  private Expr checked(boolean mayBeFiltered, Supplier<Expr> value) {
    Assumption other = meeting;
    Supplier<Expr> step =
        other == null ? value : () -> translation.checks.assume(other, value.get());
    return letsFiltersIn && mayBeFiltered
        ? translation.checks.guarded(clause.grouping != null, step)
        : step.get();
  }

  private String generate(SelectItemContext item, FunctionCallContext call) {
    if (clause.grouping != null) {
      throw Refusal.PLACEMENT.raise("a table function with GROUP BY");
    }
    String alias = Identifiers.alias(item);
    List<String> given =
        item.columnList() != null
            ? Identifiers.of(item.columnList())
            : alias == null ? Collections.emptyList() : Arrays.asList(alias);
    if (Grouping.hasAggregate(item.expression())) {
      throw Refusal.PLACEMENT.raise("a table function of an aggregate");
    }
    Generator generator = new Generator(clause, call, given);
    // Names of its own keep the table function's columns from clashing with the table's.
    List<String> names = generator.names();
    Relation rows = generator.as("_rows", names.stream().map(name -> "_" + name).collect(toList()));
    generated = rows.sql;
    StringJoiner list = new StringJoiner(", ");
    for (int i = 0; i < names.size(); i++) {
      Typed column = rows.columns.get(i);
      list.add(
          (column.computed == null ? Sql.name(column.name) : column.computed)
              + " AS "
              + Sql.name(names.get(i)));
      columns.add(new Typed(names.get(i), column.type));
      outputs.put(names.get(i), column.type);
    }
    return list.toString();
  }

  /** A star is written out where Trino's columns differ from Hive's. */
  private String star(StarContext star) {
    List<Binding<Typed>> all = clause.scope.star(Identifiers.qualifier(star));
    if (all == null) {
      throw Refusal.NO_SUCH_COLUMN.raise();
    }
    boolean differs = clause.scope.hasUsing();
    List<String> items = listed(all, !differs);
    differs |= listsAnExpression;
    List<IdentifierContext> table = star.identifier();
    return differs
        ? String.join(", ", items)
        : table.isEmpty() ? "*" : Sql.name(table.get(table.size() - 1)) + ".*";
  }

  /** Columns by name. A table that is not declared can only be listed whole, by its own star. */
  private List<String> listed(List<Binding<Typed>> all, boolean takesWholeTables) {
    Set<Table<Typed>> open =
        all.stream()
            .filter(Binding::isStar)
            .map(star -> star.candidates.get(0).table)
            .collect(toSet());
    if (!open.isEmpty() && !takesWholeTables) {
      throw Refusal.UNKNOWN_COLUMNS.raise();
    }
    List<String> items = new ArrayList<>();
    for (Binding<Typed> column : all) {
      Table<Typed> table = column.candidates.get(0).table;
      if (column.isStar()) {
        items.add(Sql.name(table.alias) + ".*");
        undeclared.addAll(column.candidates.get(0).column.tables);
      } else {
        boolean isListed = !open.contains(table);
        Expr value = checked(mayBeWidened && isListed, () -> clause.qualified(column));
        add(isListed ? items : new ArrayList<>(), column.name, value);
      }
    }
    return items;
  }

  private void add(List<String> items, String name, Expr value) {
    translation.copied(value.sql.length());
    columns.add(new Typed(name, clause.afterGrouping(name, value).type, null, value.fixed));
    listsAnExpression |= value.form != Form.NAME;
    items.add(value.sql + (value.form == Form.NAME ? "" : " AS " + Sql.name(name)));
  }
}
