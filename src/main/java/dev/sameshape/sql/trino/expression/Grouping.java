package dev.sameshape.sql.trino.expression;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.BuiltIn;
import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.parse.HiveQlLexer;
import dev.sameshape.sql.parse.HiveQlParser.ColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.DereferenceContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionsContext;
import dev.sameshape.sql.parse.HiveQlParser.GroupByClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.GroupingSetContext;
import dev.sameshape.sql.parse.HiveQlParser.GroupingSetsContext;
import dev.sameshape.sql.parse.HiveQlParser.ParenthesizedContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectItemContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.rules.Invocation;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.Expr.Form;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** GROUP BY, with its rollups, cubes and grouping sets. */
public final class Grouping {
  private final Clause rows;
  private final Translation translation;
  private final GroupByClauseContext clause;
  private final List<SelectItemContext> selected;
  private final boolean hasSets;

  /** By {@link #signature}, in Hive's order. */
  private final Map<String, Expr> keys = new LinkedHashMap<>();

  private final Set<String> columns = new HashSet<>();

  /** Trino's grouping sets take only columns, so a computed key becomes one, in FROM. */
  private final Map<String, Expr> substitutes = new HashMap<>();

  private final List<Expr> computed = new ArrayList<>();
  private int longest;

  /** What HAVING must add; empty for nothing. */
  public String filter = "";

  public final String sql;

  public Grouping(Clause rows, GroupByClauseContext clause, List<SelectItemContext> selected) {
    this.rows = rows;
    translation = rows.translation;
    this.clause = clause;
    this.selected = selected;
    hasSets = clause.kind != null || clause.groupingSets() != null;
    sql = translate();
    if (substitutes.keySet().stream()
        .flatMap(key -> Arrays.stream(key.split(" ", -1)))
        .anyMatch(columns::contains)) {
      // Hive may compute it anew from the other key, even in a set that leaves it out.
      throw Refusal.PLACEMENT.raise("a key computed from another key");
    }
  }

  /** The items of {@code (a, b)}, or else the expression itself. */
  static List<ExpressionContext> items(ExpressionContext expression) {
    ValueContext value = Literals.soleValue(expression);
    return value instanceof ParenthesizedContext
        ? ((ParenthesizedContext) value).expression()
        : Arrays.asList(expression);
  }

  private String translate() {
    Edit edit = translation.edit(clause);
    ExpressionsContext listed = clause.expressions();
    String list = "";
    if (listed != null) {
      List<String> texts =
          listed.expression().stream().map(key -> Sql.list(keys(key))).collect(toList());
      list = translation.replaceEach(listed, listed.expression(), texts);
    }
    GroupingSetsContext sets = clause.groupingSets();
    if (sets != null) {
      Set<String> unused =
          keys.values().stream().map(key -> key.sql).collect(toCollection(LinkedHashSet::new));
      Edit inner = translation.edit(sets);
      for (GroupingSetContext set : sets.groupingSet()) {
        if (set.expression() != null) {
          List<Expr> members = keys(set.expression());
          members.forEach(member -> unused.remove(member.sql));
          inner.replace(set, "(" + Sql.list(members) + ")");
        }
      }
      if (!unused.isEmpty()) {
        // Trino selects no key that is in no set, so they get one, whose rows are then left out.
        String added = String.join(", ", unused);
        inner.replace(sets.stop, ", (" + added + "))");
        filter = "GROUPING(" + added + ") <> 0";
      }
      return edit.replace(listed == null ? sets.start : listed.start, sets.stop, inner.text())
          .text();
    }
    if (listed != null && clause.WITH() != null) {
      return edit.replace(listed.start, clause.stop, clause.kind.getText() + " (" + list + ")")
          .text();
    }
    return (listed == null ? edit : edit.replace(listed, list)).text();
  }

  private List<Expr> keys(ExpressionContext written) {
    return items(written).stream().map(this::key).collect(toList());
  }

  /**
   * A number is a constant to Hive unless positions are switched on. Where it names a select item
   * that could be a key, the query runs only with them on, or gives the same rows either way.
   */
  private Expr key(ExpressionContext written) {
    int position = Literals.position(written);
    ExpressionContext item =
        position > 0 && position <= selected.size()
            ? selected.get(position - 1).expression()
            : null;
    boolean positional = item != null && !hasAggregate(item);
    ExpressionContext key = item != null && positional ? item : written;
    String signature = signature(translation, rows.scope, key, Integer.MAX_VALUE);
    Expr known = keys.get(signature);
    Expr value = known != null ? known : register(key, signature);
    if (hasSets) {
      return value;
    }
    // In a subquery the item of a computed key stands inside its checks, and so is not the key.
    if (positional && !(value.has(Fact.CHECKED) && Subqueries.isNested(clause))) {
      return new Expr(String.valueOf(position), value.type);
    }
    return Ordering.notPosition(value);
  }

  private Expr register(ExpressionContext key, String signature) {
    Expr value = rows.translate(key);

    ValueContext sole = Literals.soleValue(key);
    boolean named = sole instanceof ColumnContext || rows.qualifier(sole) != null;
    if (hasSets && (!named || value.form != Form.NAME)) {
      computed.add(value);
      value = new Expr("_key" + computed.size(), value.type.orNull());
      substitutes.put(signature, value);
    } else if (named && sole != null) {
      columns.add(Identifiers.of(sole.stop.getText()));
    }
    longest = Math.max(longest, signature.length());
    keys.put(signature, value);
    return value;
  }

  public static boolean hasAggregate(ParserRuleContext item) {
    return BuiltIn.AGGREGATE.isCalledIn(item) || BuiltIn.WINDOW.isCalledIn(item);
  }

  /**
   * A text that is equal for two spellings of one expression. It ends soon after {@code longest}.
   */
  public static String signature(
      Translation translation, Scope<Typed> scope, ParserRuleContext expression, int longest) {
    ValueContext sole =
        expression instanceof ExpressionContext
            ? Literals.soleValue((ExpressionContext) expression)
            : null;
    ParserRuleContext part = sole == null ? expression : sole;
    String onlyTable = scope.tables().size() == 1 ? scope.tables().get(0).alias : "";
    StringBuilder signature = new StringBuilder();
    int last = part.stop.getTokenIndex();
    int next = part.start.getTokenIndex();
    while (next <= last && signature.length() <= longest) {
      Token token = translation.tokens.get(next++);
      String word =
          token.getType() == HiveQlLexer.STRING
              ? Sql.string(Literals.string(token))
              : Identifiers.of(token.getText());
      if (word.equals(onlyTable) && translation.tokens.get(next).getType() == HiveQlLexer.DOT) {
        next++;
      } else if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        signature.append(word).append(' ');
      }
    }
    return signature.toString();
  }

  public boolean hasSets() {
    return hasSets;
  }

  boolean hasColumn(String name) {
    return columns.contains(name);
  }

  /** Whether it is a key other than a column or a literal. */
  boolean hasExpression(ValueContext value) {
    return substitute(value) != null
        || (value.start != value.stop
            && longest > 0
            && !(value instanceof DereferenceContext)
            && keys.containsKey(signature(translation, rows.scope, value, longest)));
  }

  @Nullable Expr substitute(ParserRuleContext part) {
    return substitutes.isEmpty()
        ? null
        : substitutes.get(signature(translation, rows.scope, part, longest));
  }

  /** A column as it is after grouping. */
  Expr column(String name, Expr column) {
    if (!substitutes.isEmpty() && !columns.contains(name)) {
      throw Refusal.PLACEMENT.raise("a grouping key that is spelled another way");
    }
    return hasSets ? column.as(column.type.orNull()) : column;
  }

  Expr id() {
    return Invocation.function(
            HiveType.BIGINT.notNull(), "GROUPING", new ArrayList<>(keys.values()))
        .with(Fact.VARYING);
  }

  /** What FROM must add for the computed keys. */
  public String computedKeys() {
    if (computed.isEmpty()) {
      return "";
    }
    StringJoiner names = new StringJoiner(", ");
    for (int i = 1; i <= computed.size(); i++) {
      names.add("_key" + i);
    }
    return ", UNNEST(ARRAY[ROW(" + Sql.list(computed) + ")]) AS _keys (" + names + ")";
  }
}
