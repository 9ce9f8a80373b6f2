package dev.sameshape.sql.trino.expression;

import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.Binding;
import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.bind.Table;
import dev.sameshape.sql.parse.HiveQlParser.ColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.DereferenceContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.IdentifierContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.parse.Placeholders;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.Expr.Form;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.HiveType.Origin;
import dev.sameshape.sql.trino.value.Operand;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What names mean in one clause of a query. */
public final class Clause {
  public final Translation translation;
  public final Scope<Typed> scope;

  /** The query's GROUP BY, in the clauses that come after it and outside aggregates. */
  public final @Nullable Grouping grouping;

  /** The select list's aliases, which HAVING can use on Hive but not on Trino. */
  final Map<String, ExpressionContext> aliases;

  /** In ORDER BY, the select list's names, which hide the tables' columns. */
  final Map<String, HiveType> outputs;

  private final Mode mode;

  private enum Mode {
    COLUMNS,
    ALIASES,
    OUTPUTS
  }

  public Clause(Translation translation, Scope<Typed> scope) {
    this(translation, scope, null, Collections.emptyMap(), Collections.emptyMap(), Mode.COLUMNS);
  }

  private Clause(
      Translation translation,
      Scope<Typed> scope,
      @Nullable Grouping grouping,
      Map<String, ExpressionContext> aliases,
      Map<String, HiveType> outputs,
      Mode mode) {
    this.translation = translation;
    this.scope = scope;
    this.grouping = grouping;
    this.aliases = aliases;
    this.outputs = outputs;
    this.mode = mode;
  }

  public Clause selecting(@Nullable Grouping by, Map<String, ExpressionContext> selected) {
    return new Clause(translation, scope, by, selected, outputs, mode);
  }

  public Clause withAliases() {
    return new Clause(translation, scope, grouping, aliases, outputs, Mode.ALIASES);
  }

  public Clause withOutputs(Map<String, HiveType> selected) {
    return new Clause(translation, scope, grouping, aliases, selected, Mode.OUTPUTS);
  }

  Clause columnsOnly() {
    return new Clause(translation, scope, grouping, aliases, outputs, Mode.COLUMNS);
  }

  Clause inAggregate() {
    return new Clause(translation, scope, null, aliases, outputs, Mode.COLUMNS);
  }

  public Expr translate(ExpressionContext expression) {
    return new Expressions(this).expression(expression);
  }

  Expr value(ValueContext value) {
    return new Expressions(this).value(value);
  }

  public List<Expr> translate(List<ExpressionContext> expressions) {
    return expressions.stream().map(this::translate).collect(toList());
  }

  public Expr condition(ExpressionContext expression) {
    return Refusal.placing(
        expression, () -> Operand.CONDITION.convert(translate(expression), translation));
  }

  /** Whether, in ORDER BY, it uses a name that the select list gave to something else. */
  public boolean hasRenamed(ParserRuleContext part) {
    return mode == Mode.OUTPUTS && translation.tokens(part).stream().anyMatch(this::isRenamed);
  }

  private boolean isRenamed(Token token) {
    String name = Identifiers.of(token.getText());
    ExpressionContext aliased = aliases.get(name);
    return aliased != null
        && !(isColumn(aliased) && Identifiers.of(aliased.stop.getText()).equals(name));
  }

  Expr column(IdentifierContext identifier) {
    String name = Identifiers.of(identifier);
    String written = Sql.name(identifier);
    HiveType output = outputs.get(name);
    if (output != null && mode == Mode.OUTPUTS) {
      return new Expr(written, output).as(Form.NAME).with(Fact.VARYING);
    }
    ExpressionContext aliased = mode == Mode.ALIASES ? aliases.get(name) : null;
    if (aliased != null && (grouping == null || !grouping.hasColumn(name))) {
      Expr value = columnsOnly().translate(aliased);
      translation.copied(value.sql.length());
      if (value.has(Fact.ONCE)) {
        throw Refusal.PLACEMENT.raise("the alias of a subquery or a random value");
      }
      return value;
    }
    if (grouping != null && name.equals("grouping__id")) {
      return grouping.id();
    }
    if (name.matches("(input__file__name|block__offset__inside__file|row__id|current_user)")) {
      throw Refusal.NO_EQUAL.raise();
    }
    if (Placeholders.hasVariable(name)) {
      throw Refusal.UNKNOWN_VARIABLE.raise(); // it may be a name, a number or a whole formula
    }
    Binding<Typed> column = scope.column(name);
    if (column.isOfFullJoin) {
      throw Refusal.NO_EQUAL.raise("Hive has no bare name for it");
    }
    boolean qualifies = output != null || column.partner != null;
    return afterGrouping(name, qualifies ? qualified(column) : read(column, written));
  }

  /** A column as it was written, unless something else stands for it. Trino finds any ambiguity. */
  Expr read(Binding<Typed> binding, String written) {
    if (binding.candidates.isEmpty()) {
      throw Refusal.NO_SUCH_COLUMN.raise();
    }
    Typed column = binding.candidates.get(0).column;

    boolean padded = binding.candidates.get(0).table.isPadded();
    HiveType type = padded ? column.type.padded() : column.type;
    Expr value =
        column.computed == null
            ? new Expr(written, type).as(Form.NAME)
            : new Expr(column.computed, type);
    translation.needsNanoseconds |= type.origin == Origin.TABLE && type.has(Kind.TIMESTAMP);
    if (!binding.isStar()
        && binding.candidates.stream().anyMatch(each -> each.column.mayBeStored())) {
      value = translation.checks.assume(translation.ofStored(), value);
    }
    return column.fixed && !padded ? value.fixed(true) : value.with(Fact.VARYING);
  }

  /** A column, written with its table. */
  public Expr qualified(Binding<Typed> binding) {
    if (binding.candidates.size() > 1) {
      throw Refusal.UNKNOWN_COLUMNS.raise();
    }
    String table = binding.candidates.isEmpty() ? "" : binding.candidates.get(0).table.alias;
    return read(binding, (table.isEmpty() ? "" : Sql.name(table) + ".") + Sql.name(binding.name));
  }

  public Expr afterGrouping(String name, Expr column) {
    return grouping == null ? column : grouping.column(name, column);
  }

  /** Whether the query reads one table, whose rows Hive delivers in an order that was asked for. */
  public boolean isSorted() {
    return scope.tables().size() == 1 && translation.sorted.contains(scope);
  }

  /** The table in {@code table.column}; null for any other value. */
  @Nullable Table<Typed> qualifier(@Nullable ValueContext value) {
    return value instanceof DereferenceContext && value.getChild(0) instanceof ColumnContext
        ? scope.qualifier(
            Identifiers.of(((DereferenceContext) value).base),
            Identifiers.of(((DereferenceContext) value).field))
        : null;
  }

  /** Whether it is a name, with or without a table or struct before it. */
  public static boolean isColumn(ExpressionContext expression) {
    ValueContext sole = Literals.soleValue(expression);
    return sole instanceof ColumnContext || sole instanceof DereferenceContext;
  }
}
