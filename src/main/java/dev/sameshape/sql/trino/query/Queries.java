package dev.sameshape.sql.trino.query;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.parse.HiveQlParser.ColumnListContext;
import dev.sameshape.sql.parse.HiveQlParser.FromFirstTermContext;
import dev.sameshape.sql.parse.HiveQlParser.NamedQueryContext;
import dev.sameshape.sql.parse.HiveQlParser.NestedTermContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryBodyContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryTermContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectItemContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectTermContext;
import dev.sameshape.sql.parse.HiveQlParser.SetOperatorContext;
import dev.sameshape.sql.parse.HiveQlParser.ValuesRowContext;
import dev.sameshape.sql.parse.HiveQlParser.ValuesTermContext;
import dev.sameshape.sql.parse.HiveQlParser.WithClauseContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.trino.expression.Clause;
import dev.sameshape.sql.trino.expression.Ordering;
import dev.sameshape.sql.trino.expression.Relation;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.expression.Subqueries;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.value.Assumption;
import dev.sameshape.sql.trino.value.Casts;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.TypeChecks;
import dev.sameshape.sql.trino.value.Types;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Queries: WITH, set operations and VALUES, around each SELECT. */
final class Queries {
  private final Translation translation;
  private final Scope<Typed> scope;
  private final boolean named;

  /**
   * @param named whether the query's columns need Hive's names even where it gives them none
   */
  Queries(Translation translation, Scope<Typed> outer, boolean named) {
    this.translation = translation;
    scope = outer;
    this.named = named;
  }

  Relation query(QueryContext query) {
    return query(query, query.withClause(), query.queryBody());
  }

  Relation query(ParserRuleContext whole, @Nullable WithClauseContext with, QueryBodyContext body) {
    Edit edit = translation.edit(whole);
    if (with != null) {
      edit.replace(with, with(with));
    }
    Relation rows = translation.checks.inPlace(() -> body(body));
    return rows.written(edit.replace(body, rows.sql).text());
  }

  String with(WithClauseContext with) {
    Edit all = translation.edit(with);
    // Hive lets a CTE read a later one, and Trino does not, so they change places.
    Iterator<NamedQueryContext> places = with.namedQuery().iterator();
    for (NamedQueryContext query : translation.references().inOrder(with)) {
      Edit edit = translation.edit(query);
      ColumnListContext names = query.columnList();
      Relation rows =
          new Queries(translation, scope, names == null).query(query.subquery().query());
      edit.replace(query.identifier(), Sql.name(query.identifier()))
          .replace(query.subquery().query(), rows.sql);
      if (names != null) {
        rows = rows.named(Identifiers.of(names));
        edit.replace(names, "(" + names(rows.columns) + ")");
      }
      translation.namedQueries.put(query, rows);
      all.replace(places.next(), edit.text());
    }
    return all.text();
  }

  private Relation body(QueryBodyContext body) {
    List<QueryTermContext> terms = body.queryTerm();
    if (terms.size() == 1 && terms.get(0) instanceof SelectTermContext) {
      return new Select(translation, scope, named)
          .translate((SelectTermContext) terms.get(0), body.ordering());
    }
    List<Relation> parts = new ArrayList<>();
    terms.forEach(term -> parts.add(term(term, named && parts.isEmpty())));
    Relation result = Refusal.placing(body, () -> combine(parts));
    Edit edit = translation.edit(body);
    List<SetOperatorContext> operators = body.setOperator();
    // Hive applies the operators from the left; Trino applies INTERSECT first.
    StringBuilder opening = new StringBuilder();
    for (int i = 1; i < operators.size(); i++) {
      if (operators.get(i).INTERSECT() != null && operators.get(i - 1).INTERSECT() == null) {
        opening.append('(');
        edit.after(terms.get(i).stop, ")");
      }
    }
    boolean mayBeFiltered = terms.size() > 1 && Subqueries.isNested(body);
    for (int i = 0; i < terms.size(); i++) {
      Relation part = parts.get(i);
      String sql = mayBeFiltered && part.open ? withSentry(part) : widen(part, result);
      edit.replace(terms.get(i), (i == 0 ? opening : "") + sql);
    }
    operators.stream()
        .filter(operator -> operator.SET_MINUS() != null)
        .forEach(operator -> edit.replace(operator.op, "EXCEPT"));

    Scope<Typed> outputs = scope.inner();
    outputs.add("", result.inScope());
    Ordering order = new Ordering(translation, body.ordering());
    order.rewrite(
        edit,
        key ->
            Literals.position(key) > 0
                ? Ordering.atPosition(Literals.position(key), result)
                : new Clause(translation, outputs).translate(key));
    return new Relation(
        edit.text(), result.columns, result.undeclared, result.sorted || order.sorts());
  }

  /** The first part's names, with the types that all parts have in common. */
  private static Relation combine(List<Relation> parts) {
    Relation first = parts.get(0);
    if (parts.size() == 1) {
      return first;
    }
    boolean aligned =
        parts.stream().allMatch(part -> !part.open && part.columns.size() == first.columns.size());
    List<Typed> columns = new ArrayList<>();
    for (Typed column : first.columns) {
      HiveType type = aligned ? column.type : Types.common(column.type, HiveType.UNKNOWN);
      for (int i = 1; aligned && i < parts.size(); i++) {
        HiveType other = parts.get(i).columns.get(columns.size()).type;
        type = Types.common(type, other).hidingNull(type.hidesNull() || other.hidesNull());
      }
      columns.add(new Typed(column.name, type));
    }
    // The parts have checked their tables, so what reads them needs no names.
    return new Relation(
        "", columns, first.open ? Relation.UNDECLARED.undeclared : first.undeclared, false);
  }

  private static String names(List<Typed> columns) {
    return columns.stream().map(column -> Sql.name(column.name)).collect(joining(", "));
  }

  /**
   * A star's columns cannot stand inside their checks, and after a set operation their types may be
   * wider. So they are checked once more below a LIMIT, which no later filter passes. Where the
   * checks hold, Trino drops that as it plans.
   */
  private String withSentry(Relation part) {
    TypeChecks.Filter checks = translation.checks.newFilter();
    for (String table : part.undeclared) {
      checks.addColumnsOf(translation.ofStored(), table);
      checks.addColumnsOf(Assumption.ORDINARY, table);
    }
    String hold = String.join(" AND ", checks.conditions());
    return hold.isEmpty()
        ? part.sql
        : "SELECT * FROM (WITH _rows AS ("
            + part.sql
            + ") SELECT * FROM _rows UNION ALL (SELECT * FROM _rows WHERE NOT ("
            + hold
            + ") LIMIT 1))";
  }

  private String widen(Relation part, Relation common) {
    if (part.open || part.columns.size() != common.columns.size()) {
      return part.sql;
    }
    List<Expr> values = part.values();
    for (int i = 0; i < values.size(); i++) {
      values.set(i, translation.casts.widen(values.get(i), common.columns.get(i).type));
    }
    return part.select(values);
  }

  private Relation term(QueryTermContext term, boolean withNames) {
    if (term instanceof SelectTermContext) {
      return new Select(translation, scope, withNames).translate((SelectTermContext) term, null);
    }
    if (term instanceof ValuesTermContext) {
      return Refusal.placing(term, () -> values((ValuesTermContext) term, withNames));
    }
    if (term instanceof NestedTermContext) {
      QueryContext inner = ((NestedTermContext) term).subquery().query();
      Relation rows = new Queries(translation, scope, withNames).query(inner);
      // Trino takes no WITH straight inside such parentheses.
      String sql = inner.withClause() == null ? rows.sql : "SELECT * FROM (" + rows.sql + ")";
      return rows.written(translation.edit(term).replace(inner, sql).text());
    }
    Relation rows = fromFirst((FromFirstTermContext) term, withNames);
    return term.getParent().getChildCount() > 2 ? rows.written("(" + rows.sql + ")") : rows;
  }

  private Relation fromFirst(FromFirstTermContext term, boolean withNames) {
    if (term.branch().size() > 1 || term.branch(0).insertClause() != null) {
      throw Refusal.NO_EQUAL.raise("a query beside an INSERT").at(term);
    }
    return new Select(translation, scope, withNames).translate(term.fromClause(), term.branch(0));
  }

  private Relation values(ValuesTermContext term, boolean withNames) {
    List<List<SelectItemContext>> rows =
        term.valuesRow().stream().map(ValuesRowContext::selectItem).collect(toList());
    Clause clause = new Clause(translation, scope);
    Edit edit = translation.edit(term);
    List<Typed> columns = new ArrayList<>();
    for (SelectItemContext first : rows.get(0)) {
      List<SelectItemContext> cells = new ArrayList<>();
      for (List<SelectItemContext> row : rows) {
        if (row.size() != rows.get(0).size() || row.get(columns.size()).expression() == null) {
          throw Refusal.COLUMN_COUNT.raise("rows of different lengths");
        }
        cells.add(row.get(columns.size()));
      }
      List<Expr> values =
          clause.translate(cells.stream().map(SelectItemContext::expression).collect(toList()));
      HiveType type = Casts.common(values);
      List<Expr> unified = translation.casts.unify(values);
      // Trino would take a lone struct for the row itself.
      boolean loneStruct = type.is(Kind.STRUCT) && rows.get(0).size() == 1;
      for (int i = 0; i < cells.size(); i++) {
        edit.replace(
            cells.get(i), loneStruct ? "ROW(" + unified.get(i).sql + ")" : unified.get(i).sql);
      }
      String alias = Identifiers.alias(first);
      columns.add(new Typed(alias == null ? "col" + (columns.size() + 1) : alias, type));
    }
    String names = names(columns);
    String sql =
        withNames ? "SELECT * FROM (" + edit.text() + ") AS _rows (" + names + ")" : edit.text();
    return new Relation(sql, columns);
  }
}
