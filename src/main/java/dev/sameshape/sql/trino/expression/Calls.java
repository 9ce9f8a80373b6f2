package dev.sameshape.sql.trino.expression;

import dev.sameshape.sql.bind.BuiltIn;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import dev.sameshape.sql.parse.HiveQlParser.ParenthesizedContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryBodyContext;
import dev.sameshape.sql.parse.HiveQlParser.WhereClauseContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.trino.rules.FunctionRule;
import dev.sameshape.sql.trino.rules.FunctionRule.Rows;
import dev.sameshape.sql.trino.rules.Invocation;
import dev.sameshape.sql.trino.rules.Rules;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import java.util.EnumSet;
import java.util.List;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** Hands a function call to its rule, and keeps its spelling and layout. */
final class Calls {
  private final Clause clause;
  private final Translation translation;
  private final FunctionCallContext call;
  private final String name;

  Calls(Clause clause, FunctionCallContext call) {
    this.clause = clause;
    translation = clause.translation;
    this.call = call;
    String written = Identifiers.of(call.functionName().getText());
    name = call.TO() == null ? written : written + "_" + Identifiers.timeUnit(call.TIME_UNIT());
  }

  /** The part of the statement that uses a value, looking through any parentheses. */
  static ParserRuleContext userOf(ParserRuleContext value) {
    ParserRuleContext part = value.getParent();
    while (part instanceof ParenthesizedContext
        ? part.getChildCount() == 3
        : part.getChildCount() == 1) {
      part = part.getParent();
    }
    return part;
  }

  static boolean isNamed(ParserRuleContext part, String names) {
    return part instanceof FunctionCallContext
        && Identifiers.of(((FunctionCallContext) part).functionName()).matches(names);
  }

  Expr translate() {
    if (call.whereClause() != null || call.orderByClause() != null) {
      throw Refusal.NO_EQUAL.raise();
    }
    if (!call.star().isEmpty()
        && !(name.equals("count") && call.arguments.isEmpty() && call.DISTINCT() == null)) {
      throw Refusal.NO_EQUAL.raise("* as an argument");
    }
    if (name.equals("grouping")) {
      return Invocation.function(
          HiveType.BIGINT.notNull(),
          call.functionName().getText(),
          clause.columnsOnly().translate(call.arguments));
    }
    if (BuiltIn.GENERATOR.includes(name)) {
      throw Refusal.PLACEMENT.raise("a table function among other values");
    }
    if (!Rules.covers(name) && translation.options.keepsOtherFunctions) {
      return keep();
    }
    FunctionRule rule = Rules.find(name, call.arguments.size());
    boolean windowed = call.window() != null;
    if (windowed ? rule.rows() == Rows.ONE : rule.rows() == Rows.ORDER) {
      throw Refusal.PLACEMENT.raise(windowed ? "OVER" : "no OVER");
    }
    if (rule.rows() != Rows.ONE && isInWhere(call)) {
      throw Refusal.PLACEMENT.raise("an aggregate in WHERE");
    }
    checkRowOrder();

    Clause inner =
        windowed ? clause.columnsOnly() : rule.rows() == Rows.ONE ? clause : clause.inAggregate();
    String over = windowed ? new Windows(inner).over(call, name, rule.rows()) : "";
    boolean ignoresNulls = call.nullTreatment().stream().anyMatch(nulls -> nulls.IGNORE() != null);
    List<Expr> arguments = inner.translate(call.arguments);
    int tested =
        name.equals("coalesce") ? arguments.size() - 1 : name.matches("is(not)?null") ? 1 : 0;
    for (int i = 0; i < tested; i++) {
      Operators.checkNullTest(translation, arguments.get(i), isInWhere(call));
    }
    Expr result =
        rule.apply(
            new Invocation(
                name, arguments, translation, call.DISTINCT() != null, ignoresNulls, over),
            this::laidOut);
    if (result.type.isText()
        && arguments.stream().anyMatch(Calls::isFoldedQuotient)
        && !arguments.stream().allMatch(argument -> argument.fixed)) {
      throw Refusal.PLACEMENT.raise("a quotient of constants as text");
    }
    // Hive's optimizer sees through these functions alone.
    boolean hides =
        name.matches("floor|ceil|ceiling|negative|positive") && arguments.get(0).type.hidesNull();
    Expr typed =
        hides == result.type.hidesNull() ? result : result.as(result.type.hidingNull(hides));
    Token written = call.functionName().stop;
    return typed.respelled(
        name, written.getText().replace("`", "") + translation.beside(written, 1));
  }

  /** Whether it is a quotient of constants, whose printed places depend on Hive's plan. */
  private static boolean isFoldedQuotient(Expr value) {
    return value.fixed && value.type.scale >= HiveType.LEAST_SCALE && value.has(Fact.QUOTIENT);
  }

  static boolean isInWhere(ParserRuleContext value) {
    ParserRuleContext part = value;
    while (part != null
        && !(part instanceof WhereClauseContext || part instanceof QueryBodyContext)) {
      part = part.getParent();
    }
    return part instanceof WhereClauseContext;
  }

  private void checkRowOrder() {
    boolean collects = name.startsWith("collect_") && call.window() == null;
    if (collects && clause.isSorted() && !isNamed(userOf(call), "sort_array|size|array_contains")) {
      throw Refusal.ROW_ORDER.raise();
    }
  }

  /** Each argument takes along the line breaks and comments around it. */
  private Expr laidOut(int index, Expr argument) {
    ExpressionContext written = call.arguments.get(index);
    String before = layout(translation.beside(written.start, -1));
    String after = layout(translation.beside(written.stop, 1));
    Expr laidOut = argument.written(before + argument.sql + after, argument.level);
    return (before + after).trim().isEmpty() ? laidOut : laidOut.with(Fact.COMMENT);
  }

  private static String layout(String between) {
    return between.replace(" ", "").isEmpty() ? "" : between;
  }

  /** Nothing is known of the function, not even that it gives the same answer twice. */
  private Expr keep() {
    Edit edit = translation.edit(call);
    call.functionName().identifier().forEach(part -> edit.replace(part, Sql.name(part)));
    for (ExpressionContext argument : call.arguments) {
      // It may be an aggregate, outside which no check could name a column.
      edit.replace(argument, translation.checks.inPlace(() -> clause.translate(argument)).sql);
    }
    if (call.window() != null) {
      String over = new Windows(clause.columnsOnly()).over(call, name, Rows.GROUP);
      edit.replace(call.OVER().getSymbol(), call.stop, over.trim());
    }
    return new Expr(edit.text(), HiveType.UNKNOWN).with(EnumSet.of(Fact.ONCE, Fact.CALL));
  }
}
