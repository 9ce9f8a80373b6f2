package dev.sameshape.sql.trino.rules;

import static dev.sameshape.sql.trino.value.Template.fill;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.trino.value.Assumption;
import dev.sameshape.sql.trino.value.Constants;
import dev.sameshape.sql.trino.value.Context;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.Expr.Level;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.HiveType.Origin;
import dev.sameshape.sql.trino.value.HiveType.Spelling;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Trait;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/** The operands of a comparison, IN, BETWEEN or simple CASE, in the type that Hive compares. */
public final class Comparison {
  /** How the operands are compared. */
  public enum Operator {
    EQUALS,
    ORDER,
    BETWEEN,
    /** IN with a list of values, or a simple CASE. */
    LIST,
    /** IN with a list of rows. */
    ROWS,
    SUBQUERY
  }

  private static final int LONGEST_REPEATED = 400;

  /** Whole numbers up to here compare as doubles just as they do exactly. */
  private static final double EXACT_AS_DOUBLE = 1e15;

  private final Context context;
  private final Operator operator;
  private final List<Expr> operands;

  public Comparison(Context context, Operator operator, List<Expr> operands) {
    this.operator = operator;
    this.context = context;
    this.operands = operands;
  }

  /**
   * The predicate that {@code layout} writes. Where a value of unknown type meets a quoted date or
   * number, it has a branch for each type that the value may have.
   */
  public Expr predicate(Function<List<Expr>, String> layout) {
    List<Expr> unknown = matching(operand -> operand.type.is(Kind.UNKNOWN));
    boolean dates = allOthers(e -> e.type.isText() && e.type.spelling != Spelling.ANYTHING);
    if (unknown.size() != 1 || (!dates && !allOthers(Constants::spellsNumber))) {
      return new Expr(layout.apply(checked()), HiveType.BOOLEAN, Level.PREDICATE);
    }
    if (any(e -> e.has(Fact.ONCE) || (e.constant == null && e.sql.length() > LONGEST_REPEATED))) {
      throw Refusal.UNKNOWN_TYPE.raise();
    }
    String typeOf = " WHEN TYPEOF(" + unknown.get(0).sql + ")";
    String sql = "CASE" + typeOf + " LIKE '%char%' THEN " + layout.apply(as("VARCHAR", e -> e));
    if (!dates) {
      sql += " ELSE " + layout.apply(as("DECIMAL(38, 18)", Comparison::unquoted));
    } else {
      if (any(operand -> operand.type.spelling == Spelling.TIMESTAMP)) {
        context.needsNanoseconds = true;
        sql += typeOf + " = 'date' THEN " + layout.apply(as("DATE", context.time::date));
      }
      sql += " ELSE " + layout.apply(as("TIMESTAMP(9)", context.time::timestamp));
    }
    return new Expr(sql + " END", HiveType.BOOLEAN);
  }

  /** The operands, with the unknown one cast to a type and the others converted. */
  private List<Expr> as(String type, UnaryOperator<Expr> others) {
    String cast = "CAST(#1 AS " + type + ")";
    return map(
        e ->
            e.type.is(Kind.UNKNOWN)
                ? fill(e.type, cast, e)
                : e.type.is(Kind.VOID) ? e : others.apply(e));
  }

  /** As {@link #converted}, with the checks that the operands of unknown type need. */
  public List<Expr> checked() {
    List<Expr> values = new ArrayList<>(converted());
    if (!any(e -> e.type.is(Kind.BOOLEAN, Kind.BINARY))) {
      boolean isPlain = isWithPlainConstants();
      boolean hasText = any(e -> e.type.isText());
      values.replaceAll(e -> e.type.isVague() ? checked(e, isPlain, hasText) : e);
    }
    return values;
  }

  private Expr checked(Expr value, boolean isPlain, boolean hasText) {
    if (operator == Operator.ORDER || operator == Operator.BETWEEN) {
      Expr ordinary = isPlain ? value : context.checks.ordinary(value);
      return hasText ? ordinary : context.guards.comparable(ordinary);
    }
    return isPlain ? value : context.guards.key(value);
  }

  /** Whether one value meets constants on which the engines agree even if it is a CHAR. */
  private boolean isWithPlainConstants() {
    return matching(e -> !e.fixed).size() == 1
        && (stripsLiterals() || !any(Comparison::isPadded))
        && !any(e -> e.string() != null && e.requireString().chars().anyMatch(c -> c < ' '));
  }

  public List<Expr> converted() {
    if (any(e -> e.type.isNested())) {
      throw Refusal.MIXED_TYPES.raise("arrays, maps or structs are compared");
    }
    if (any(e -> e.type.is(Kind.BOOLEAN, Kind.BINARY))) {
      if (any(e -> e.type.isText() || e.type.isNumber() || e.type.isTime())) {
        throw mixed();
      }
      return operands;
    }
    if (any(e -> e.type.isTime())) {
      return times();
    }
    if (any(e -> e.type.isNumber())) {
      return numbers().stream()
          .map(e -> e.type.isVague() ? e : context.guards.comparable(e))
          .collect(toList());
    }
    return any(e -> e.type.is(Kind.CHAR, Kind.UNKNOWN)) ? characters() : operands;
  }

  /**
   * Hive compares a CHAR without its padding. Trino's versions differ on that, so it is cut off.
   */
  private List<Expr> characters() {
    boolean strips = stripsLiterals();
    List<Expr> chars = matching(e -> e.type.is(Kind.CHAR));
    if (operator == Operator.SUBQUERY && chars.isEmpty() && any(Comparison::isPadded)) {
      // Trino may filter by the literal first, and so never come to the check for a CHAR.
      throw Refusal.UNKNOWN_TYPE.raise("it may compare a CHAR and text");
    }
    boolean isAlwaysText = operator == Operator.BETWEEN || operator == Operator.ROWS;
    if (!chars.isEmpty() && !strips && !isAlwaysText && any(Comparison::isPadded)) {
      throw Refusal.MIXED_TYPES.raise("a CHAR and text that ends in a space");
    }
    if (context.has(Trait.MAY_PAD_CONSTANTS_BESIDE_A_CAST_TO_CHAR)
        && chars.stream()
            .anyMatch(e -> e.type.origin == Origin.CAST && mayBePadded(e, isAlwaysText))) {
      throw Refusal.MIXED_TYPES.raise("a CAST to CHAR and text; use STRING");
    }
    return map(
        e ->
            e.type.is(Kind.CHAR)
                ? context.casts.text(e)
                : strips ? stripped(e, !chars.isEmpty()) : e);
  }

  /** Only beside a table's own column does Hive always ignore the spaces that end a literal. */
  private boolean stripsLiterals() {
    return !any(e -> e.type.is(Kind.CHAR, Kind.UNKNOWN) && e.type.origin != Origin.TABLE)
        && (operator == Operator.LIST
            ? context.has(Trait.STRIPS_LITERALS_IN_CHAR_LISTS)
            : operator == Operator.EQUALS || operator == Operator.ORDER);
  }

  /**
   * Whether some of Hive's plans pad the constant side of the comparison but not the other, so that
   * {@code CAST(s AS CHAR(4)) = '12'} is never true.
   */
  private boolean mayBePadded(Expr cast, boolean isAlwaysText) {

    Predicate<Expr> fills =
        e -> e.string() != null && e.requireString().codePoints().count() >= cast.type.precision;
    Predicate<Expr> isExempt = e -> e.type.is(Kind.VOID) || (cast.fixed && e.type.is(Kind.CHAR));
    return (cast.fixed || !isAlwaysText)
        && any(e -> e.fixed && !fills.test(e) && !isExempt.test(e));
  }

  private static boolean isPadded(Expr operand) {
    return operand.string() != null && operand.requireString().endsWith(" ");
  }

  private Expr stripped(Expr operand, boolean meetsChar) {
    if (!isPadded(operand)) {
      return operand;
    }
    Expr bare = Constants.string(operand.requireString().replaceFirst("(?<! ) ++\\z", ""));
    if (meetsChar) {
      return bare;
    }
    Expr unknown = matching(e -> e.type.is(Kind.UNKNOWN)).get(0);
    return fill(HiveType.STRING, "IF(TYPEOF(#1) LIKE 'char%', #2, #3)", unknown, bare, operand);
  }

  private List<Expr> times() {
    if (any(e -> e.type.isNumber())) {
      throw mixed();
    }
    if (any(e -> e.type.is(Kind.TIMESTAMP))) {
      return map(e -> e.type.isTime() ? e : context.time.timestamp(e));
    }
    String either = "IF(TYPEOF(#1) LIKE 'timestamp%', CAST(#1 AS TIMESTAMP(9)), #2)";
    return map(
        e ->
            e.type.is(Kind.UNKNOWN)
                ? fill(HiveType.TIMESTAMP, either, e, context.time.date(e))
                : context.time.date(e));
  }

  private List<Expr> numbers() {
    if (allOthers(e -> e.number() != null && e.type.bound < EXACT_AS_DOUBLE)) {
      // Through text, a FLOAT equals the literal that it prints as, as it does on Hive.
      boolean whole = allOthers(e -> e.type.scale == 0 && !e.type.isFloating());
      String cast = whole ? "TRY_CAST(#1 AS DOUBLE)" : "TRY_CAST(CAST(#1 AS VARCHAR) AS DOUBLE)";
      // A double loses the last of many places, but never the sign.
      UnaryOperator<Expr> checked =
          any(Expr::isNonZero) ? e -> context.checks.assume(Assumption.SIX_PLACES, e) : e -> e;
      return map(
          e -> e.type.is(Kind.UNKNOWN) ? fill(HiveType.DOUBLE, cast, checked.apply(e)) : plain(e));
    }
    boolean hasText = any(e -> e.type.isText());
    boolean inDoubt =
        (context.has(Trait.MAY_COMPARE_NUMBERS_AS_TEXT) && !quotesOnlyNumbers())
            || (context.has(Trait.MAY_COMPARE_NUMBERS_AS_TEXT_IN_LISTS) && operands.size() > 2);
    if (hasText && inDoubt) {
      throw Refusal.OLDER_HIVE.raise();
    }
    if (hasText && operands.size() > 2 && !quotesOnlyNumbers()) {
      throw mixed(); // Hive drops such an item from an IN list
    }
    if (any(e -> e.type.is(Kind.FLOAT)) && any(e -> e.constant != null && e.type.is(Kind.DOUBLE))) {
      throw mixed(); // Hive narrows the literal beside a column, but not beside an expression
    }
    boolean comparesText = any(e -> e.type.isText() && e.constant == null);
    return map(
        e -> {
          if (!comparesText && Constants.spellsNumber(e)) {
            return unquoted(e);
          }
          return e.type.isText() ? context.casts.toDouble(e) : plain(e);
        });
  }

  private boolean quotesOnlyNumbers() {
    return !any(e -> e.string() != null && !Constants.spellsNumber(e));
  }

  private static Expr unquoted(Expr quoted) {
    String digits = quoted.requireString();
    Kind kind = digits.contains(".") ? Kind.DECIMAL : digits.length() > 9 ? Kind.BIGINT : Kind.INT;
    return plain(Constants.of(new BigDecimal(digits), kind));
  }

  /** A decimal's scale does not matter to a comparison, so a literal stays as it was written. */
  private static Expr plain(Expr operand) {
    BigDecimal literal = operand.number();
    return literal != null && literal.scale() > 0 && operand.type.is(Kind.DECIMAL)
        ? operand.written(literal.toPlainString(), Level.SIGNED)
        : operand;
  }

  private RuntimeException mixed() {
    return Refusal.MIXED_TYPES.raise(
        String.join(
            " and ", operands.stream().map(e -> e.type.toString()).distinct().collect(toList())));
  }

  /** Whether the operands of known type, of which there are some, all pass a test. */
  private boolean allOthers(Predicate<Expr> test) {
    List<Expr> known = matching(e -> !e.type.is(Kind.UNKNOWN, Kind.VOID));
    return !known.isEmpty() && known.stream().allMatch(test);
  }

  private boolean any(Predicate<Expr> test) {
    return operands.stream().anyMatch(test);
  }

  private List<Expr> matching(Predicate<Expr> test) {
    return operands.stream().filter(test).collect(toList());
  }

  private List<Expr> map(UnaryOperator<Expr> step) {
    return operands.stream().map(step).collect(toList());
  }
}
