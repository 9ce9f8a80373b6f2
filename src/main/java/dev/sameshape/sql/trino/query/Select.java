package dev.sameshape.sql.trino.query;

import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.parse.HiveQlParser.BranchContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.FiltersContext;
import dev.sameshape.sql.parse.HiveQlParser.FromClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.GroupByClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.OrderingContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectTermContext;
import dev.sameshape.sql.parse.HiveQlParser.WhereClauseContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.trino.expression.Clause;
import dev.sameshape.sql.trino.expression.Grouping;
import dev.sameshape.sql.trino.expression.Ordering;
import dev.sameshape.sql.trino.expression.Relation;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.expression.Subqueries;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.value.Assumption;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.Trait;
import dev.sameshape.sql.trino.value.TypeChecks;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** One SELECT, with the clauses that belong to it. */
final class Select {
  private final Translation translation;
  private final Scope<Typed> scope;
  private final From from;
  private final boolean named;
  private final TypeChecks.Filter checks;

  /** The translated FROM; empty if there is none. */
  private String source = "";

  Select(Translation translation, Scope<Typed> outer, boolean named) {
    this.translation = translation;
    scope = outer.inner();
    from = new From(translation, scope);
    this.named = named;
    checks = translation.checks.newFilter();
  }

  /**
   * @param ordering the clauses after it, if they belong to it alone
   */
  Relation translate(SelectTermContext term, @Nullable OrderingContext ordering) {
    Edit edit =
        translation.edit(term.start, ordering == null ? term.stop : ordering.getParent().stop);
    FromClauseContext tables = term.fromClause();
    if (tables != null) {
      source = checks.gather(() -> from.translate(tables, Collections.emptyList()));
      edit.replace(tables, source);
    }
    Token end = tables == null ? term.selectClause().stop : tables.stop;
    return checks.gather(() -> clauses(edit, term.selectClause(), end, term.filters(), ordering));
  }

  /** {@code FROM t SELECT ...}, turned around. */
  Relation translate(FromClauseContext tables, BranchContext branch) {
    SelectClauseContext select = branch.selectClause();
    Edit edit = translation.edit(select.start, branch.stop);
    String space = translation.beside(branch.start, -1);
    source = checks.gather(() -> from.translate(tables, branch.lateralView()));
    edit.after(select.stop, (space.isEmpty() ? " " : space) + source);
    branch.lateralView().forEach(edit::remove);
    return checks.gather(
        () -> clauses(edit, select, select.stop, branch.filters(), branch.ordering()));
  }

  /**
   * @param endOfFrom the token after which more tables and a WHERE can be added
   */
  private Relation clauses(
      Edit edit,
      SelectClauseContext select,
      Token endOfFrom,
      FiltersContext filters,
      @Nullable OrderingContext ordering) {
    if (filters.qualifyClause() != null) {
      throw Refusal.QUALIFY.at(filters.qualifyClause());
    }
    scope.defineWindows(filters.windowClause());
    scope.defineWindows(ordering == null ? null : ordering.windowClause());
    edit.remove(filters.windowClause());

    Clause rows = new Clause(translation, scope);
    Clause groups = group(edit, rows, select, filters);
    boolean isLimited = ordering != null && ordering.limitClause() != null;
    SelectList list = new SelectList(groups, named, Subqueries.isNested(select) && !isLimited);
    edit.replace(select, list.translate(select));
    if (groups.grouping != null) {
      edit.after(endOfFrom, groups.grouping.computedKeys());
    }
    if (!list.generated.isEmpty()) {
      edit.after(endOfFrom, (source.isEmpty() ? " FROM " : ", ") + list.generated);
    }
    if (Subqueries.isUsedWhole(select)) {
      list.undeclared.forEach(table -> checkWhole(table, list.meeting));
    }
    WhereClauseContext where = filters.whereClause();
    Expr condition = where == null ? null : rows.condition(where.expression());

    boolean keepsOrder = rows.isSorted() && groups.grouping == null;
    Relation result = new Relation("", list.columns, list.undeclared, keepsOrder);
    boolean sorts = ordering != null && order(edit, ordering, groups, select, list, result);

    if (where != null && condition != null) {
      edit.replace(where.expression(), Sql.and(from.conditions, checks.guard(condition)));
    } else {
      List<String> added = new ArrayList<>(checks.conditions());
      added.addAll(from.conditions);
      edit.after(endOfFrom, added.isEmpty() ? "" : " WHERE " + String.join(" AND ", added));
    }
    return new Relation(edit.text(), list.columns, list.undeclared, keepsOrder || sorts);
  }

  private void checkWhole(String table, @Nullable Assumption meeting) {
    checks.addColumnsOf(translation.ofStored(), table);
    if (meeting != null) {
      checks.addColumnsOf(meeting, table);
    }
  }

  /** Translates ORDER BY and the like, and says whether they sort. */
  private boolean order(
      Edit edit,
      OrderingContext ordering,
      Clause groups,
      SelectClauseContext select,
      SelectList list,
      Relation result) {
    Ordering order = new Ordering(translation, ordering);
    if (result.sorted
        && !order.sorts()
        && ordering.limitClause() != null
        && translation.has(Trait.KEEPS_A_SUBQUERYS_ORDER)) {
      throw Refusal.ROW_ORDER.at(ordering.limitClause());
    }
    boolean distinct = select.DISTINCT() != null;
    if (distinct && order.sorts() && list.mayGuardColumns()) {
      // Trino would not see that the keys are selected, and it skips a subquery's sort anyway.
      edit.remove(ordering);
      return true;
    }
    Clause sorting = groups.withOutputs(list.outputs);
    order.rewrite(edit, key -> sortKey(key, sorting, distinct, list, result));
    return order.sorts();
  }

  /** Translates GROUP BY and HAVING, and gives what names mean after them. */
  private Clause group(Edit edit, Clause rows, SelectClauseContext select, FiltersContext filters) {
    GroupByClauseContext groupBy = filters.groupByClause();
    Map<String, ExpressionContext> aliases = new HashMap<>();
    select.selectItem().forEach(item -> aliases.put(Identifiers.alias(item), item.expression()));
    Clause groups = rows.selecting(null, aliases);
    List<String> populated = new ArrayList<>();
    if (groupBy != null) {
      Grouping grouping =
          Refusal.placing(groupBy, () -> new Grouping(rows, groupBy, select.selectItem()));
      edit.replace(groupBy, grouping.sql);
      groups = rows.selecting(grouping, aliases);
      if (!grouping.filter.isEmpty()) {
        populated.add(grouping.filter);
      }
      if (grouping.hasSets() && translation.has(Trait.HAS_NO_GRAND_TOTAL_OF_NO_ROWS)) {
        populated.add("COUNT(*) > 0");
      }
    }
    if (filters.havingClause() != null) {
      ExpressionContext having = filters.havingClause().expression();
      Clause kept = groups.withAliases();
      Expr condition = translation.checks.guarded(true, () -> kept.condition(having));
      edit.replace(having, Sql.and(populated, condition));
    } else if (groupBy != null && !populated.isEmpty()) {
      edit.after(groupBy.stop, " HAVING " + String.join(" AND ", populated));
    }
    return groups;
  }

  /** With DISTINCT, Trino sorts only by what it can see to be selected. */
  private Expr sortKey(
      ExpressionContext key, Clause sorting, boolean distinct, SelectList list, Relation result) {
    int position = Literals.position(key);
    if (position == 0 && distinct && !Clause.isColumn(key)) {
      position =
          list.positions.getOrDefault(
              Grouping.signature(translation, scope, key, Integer.MAX_VALUE), 0);
      if (position == 0 || sorting.hasRenamed(key)) {
        throw Refusal.PLACEMENT.at(key);
      }
    }
    if (position > 0) {
      return Ordering.atPosition(position, result);
    }
    return Ordering.notPosition(
        sorting.hasRenamed(key)
            ? translation.checks.inPlace(() -> sorting.translate(key))
            : sorting.translate(key));
  }
}
