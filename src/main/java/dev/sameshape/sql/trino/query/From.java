package dev.sameshape.sql.trino.query;

import static java.util.Objects.requireNonNull;

import dev.sameshape.sql.bind.Binder;
import dev.sameshape.sql.bind.Binding;
import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.parse.HiveQlParser.ColumnListContext;
import dev.sameshape.sql.parse.HiveQlParser.FromClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import dev.sameshape.sql.parse.HiveQlParser.JoinContext;
import dev.sameshape.sql.parse.HiveQlParser.JoinTypeContext;
import dev.sameshape.sql.parse.HiveQlParser.LateralViewContext;
import dev.sameshape.sql.parse.HiveQlParser.NamedQueryContext;
import dev.sameshape.sql.parse.HiveQlParser.NestedSourceContext;
import dev.sameshape.sql.parse.HiveQlParser.RelationContext;
import dev.sameshape.sql.parse.HiveQlParser.SourceContext;
import dev.sameshape.sql.parse.HiveQlParser.SubquerySourceContext;
import dev.sameshape.sql.parse.HiveQlParser.TableAliasContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.HiveQlParser.TableSourceContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.trino.expression.Clause;
import dev.sameshape.sql.trino.expression.Generator;
import dev.sameshape.sql.trino.expression.Relation;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.rules.Comparison;
import dev.sameshape.sql.trino.rules.Comparison.Operator;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Translates FROM: each part as it is bound, and then the joins between them. */
final class From extends Binder<Typed> {
  private final Translation translation;
  private final Scope<Typed> scope;
  private final Clause clause;

  /** The SQL of each table, subquery, table function and join condition. */
  private final Map<ParserRuleContext, String> parts = new HashMap<>();

  /** What WHERE must add for semi and anti joins. */
  final List<String> conditions = new ArrayList<>();

  From(Translation translation, Scope<Typed> scope) {
    super(translation.definitions.schemas(), translation.references());
    this.translation = translation;
    this.scope = scope;
    clause = new Clause(translation, scope);
  }

  /**
   * @param more lateral views that stand elsewhere in the statement
   */
  String translate(FromClauseContext from, List<LateralViewContext> more) {
    if (from.relation() == null) {
      throw Refusal.NO_EQUAL.at(from);
    }
    bind(from, scope);
    addLateralViews(more, scope);
    Edit edit =
        translation.edit(from).replace(from.relation(), relation(from.relation(), !more.isEmpty()));
    more.forEach(view -> edit.after(from.stop, " " + lateralView(view)));
    return edit.text();
  }

  @Override
  protected List<Typed> table(TableNameContext name, @Nullable NamedQueryContext cte) {
    return enter(
        name,
        cte == null
            ? translation.table(name)
            : requireNonNull(translation.namedQueries.get(cte)).written(Sql.name(name)));
  }

  @Override
  protected List<Typed> subquery(SubquerySourceContext source, Scope<Typed> around) {
    ColumnListContext names = source.columnList();
    Relation rows =
        new Queries(translation, around, names == null).query(source.subquery().query());
    return enter(source, names == null ? rows : rows.named(Identifiers.of(names)));
  }

  @Override
  protected List<Typed> generate(
      FunctionCallContext call, List<String> names, String alias, Scope<Typed> tables) {
    if (!(call.getParent() instanceof LateralViewContext)) {
      throw Refusal.NO_EQUAL.at(call.getParent());
    }
    Generator generator = Refusal.placing(call, () -> new Generator(clause, call, names));
    return enter(call, generator.as(alias, generator.names()));
  }

  /** Only sources that are refused ask for this. */
  @Override
  protected Typed column(Binding<Typed> binding) {
    return new Typed(binding.name, HiveType.UNKNOWN);
  }

  private List<Typed> enter(ParserRuleContext part, Relation rows) {
    parts.put(part, rows.sql);
    if (rows.sorted && scope.tables().isEmpty()) {
      translation.sorted.add(scope);
    }
    return rows.inScope();
  }

  @Override
  protected void joined(JoinContext join, List<Binding<Typed>> using, Scope<Typed> tables) {
    Supplier<Expr> condition =
        () ->
            join.expression() != null
                ? new Clause(translation, tables).condition(join.expression())
                : new Expr(using(using), HiveType.BOOLEAN);
    parts.put(join, Refusal.placing(join, () -> translation.checks.guarded(false, condition).sql));
  }

  /** After Trino's USING a shared column cannot be named with its table, so this is an ON. */
  private String using(List<Binding<Typed>> sides) {
    StringJoiner condition = new StringJoiner(" AND ");
    for (int i = 0; i < sides.size(); i += 2) {
      if (sides.get(i).isOfFullJoin) {
        throw Refusal.NO_EQUAL.raise("USING after a full join's USING");
      }
      List<Expr> both =
          Arrays.asList(clause.qualified(sides.get(i)), clause.qualified(sides.get(i + 1)));
      Comparison keys = new Comparison(translation, Operator.EQUALS, both);
      condition.add(keys.predicate(pair -> pair.get(0).sql + " = " + pair.get(1).sql).sql);
    }
    return condition.toString();
  }

  private String relation(RelationContext relation, boolean continued) {
    Edit edit = translation.edit(relation).replace(relation.source(), source(relation.source()));
    // To Hive a comma is a join like any other; on Trino it binds more loosely.
    boolean onlyCommas =
        !continued
            && relation.getParent() instanceof FromClauseContext
            && relation.lateralView().isEmpty()
            && relation.join().stream()
                .allMatch(join -> join.getChildCount() == 2 && join.JOIN() == null);
    for (ParseTree child : relation.children) {
      if (child instanceof LateralViewContext) {
        edit.replace((LateralViewContext) child, lateralView((LateralViewContext) child));
      } else if (child instanceof JoinContext) {
        JoinContext join = (JoinContext) child;
        String sql = Refusal.placing(join, () -> join(join, onlyCommas));
        if (sql.isEmpty()) {
          edit.remove(join);
        } else {
          edit.replace(join, sql);
        }
      }
    }
    return edit.text();
  }

  private String join(JoinContext join, boolean onlyCommas) {
    JoinTypeContext type = join.joinType();

    StringBuilder joined = new StringBuilder(source(join.source()));
    join.lateralView().forEach(view -> joined.append(' ').append(lateralView(view)));
    String table = join.lateralView().isEmpty() ? joined.toString() : "(" + joined + ")";
    String condition = requireNonNull(parts.get(join));
    if (onlyFilters(join)) {
      if (!(join.getParent().getParent() instanceof FromClauseContext)
          || join.columnList() != null) {
        throw Refusal.NO_EQUAL.raise();
      }

      String rows = "SELECT 1 FROM " + table + (condition.isEmpty() ? "" : " WHERE " + condition);
      conditions.add((type.ANTI() != null ? "NOT " : "") + "EXISTS (" + rows + ")");
      return "";
    }
    if (padsLeft(join) && !conditions.isEmpty()) {
      throw Refusal.PLACEMENT.raise("a semi join before a right or full join");
    }

    Edit edit = translation.edit(join);
    Token end =
        join.lateralView().isEmpty()
            ? join.source().stop
            : join.lateralView(join.lateralView().size() - 1).stop;
    edit.replace(join.source().start, end, table);
    if (join.expression() != null) {
      edit.replace(join.expression(), condition);
    } else if (join.columnList() != null) {
      edit.replace(join.USING().getSymbol(), join.stop, "ON " + condition);
    }
    Token keyword = join.JOIN() == null ? join.start : join.JOIN().getSymbol();
    boolean crosses = type != null && type.CROSS() != null;
    if (padsLeft(join) || padsRight(join)) {
      edit.after(join.stop, condition.isEmpty() ? " ON TRUE" : "");
    } else if (join.JOIN() == null && !onlyCommas) {
      edit.replace(keyword, condition.isEmpty() ? " CROSS JOIN" : " JOIN");
    } else if (join.JOIN() != null && condition.isEmpty() != crosses) {
      edit.replace(join.start, keyword, crosses ? "JOIN" : "CROSS JOIN");
    }
    return edit.text();
  }

  private String source(SourceContext source) {
    if (source instanceof TableSourceContext) {
      return written((TableSourceContext) source);
    }
    if (source instanceof SubquerySourceContext) {
      return written((SubquerySourceContext) source);
    }
    if (source instanceof NestedSourceContext
        && ((NestedSourceContext) source).tableAlias() == null) {
      RelationContext inner = ((NestedSourceContext) source).relation();
      return translation.edit(source).replace(inner, relation(inner, false)).text();
    }
    throw Refusal.NO_EQUAL.at(source);
  }

  private String written(TableSourceContext source) {
    TableNameContext name = source.tableName();
    if (source.properties() != null
        || source.tableSample() != null
        || source.asOf() != null
        || name.identifier().size() > 2) {
      throw Refusal.NO_EQUAL.at(source);
    }
    Edit edit = translation.edit(source).replace(name, requireNonNull(parts.get(name)));
    if (source.tableAlias() == null && translation.isTemporary(name)) {
      edit.after(name.stop, " AS " + Sql.name(name.identifier(name.identifier().size() - 1)));
    }
    return aliased(edit, source.tableAlias());
  }

  private String written(SubquerySourceContext source) {
    ColumnListContext names = source.columnList();
    Edit edit =
        translation
            .edit(source)
            .replace(source.subquery().query(), requireNonNull(parts.get(source)));
    if (source.TABLE() != null) {
      edit.remove(source.TABLE().getSymbol(), source.TABLE().getSymbol());
    }
    if (names != null) {
      names.identifier().forEach(name -> edit.replace(name, Sql.name(name)));
    }
    return aliased(edit, source.tableAlias());
  }

  private static String aliased(Edit edit, @Nullable TableAliasContext alias) {
    if (alias != null) {
      edit.replace(
          alias.stop, Sql.name((ParserRuleContext) alias.getChild(alias.getChildCount() - 1)));
    }
    return edit.text();
  }

  private String lateralView(LateralViewContext view) {
    String rows = parts.get(view.functionCall());
    return view.OUTER() != null ? "LEFT JOIN " + rows + " ON TRUE" : "CROSS JOIN " + rows;
  }
}
