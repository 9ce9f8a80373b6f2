package dev.sameshape.sql.trino.value;

import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A translated expression: Trino's SQL, and Hive's type. */
public final class Expr {
  /** How tightly the SQL binds, from the loosest. */
  public enum Level {
    LOGIC,
    NEGATION,
    PREDICATE,
    CONCAT,
    SUM,
    PRODUCT,
    SIGNED,
    ATOM
  }

  /** What the expression is as a whole, where that matters to the code around it. */
  public enum Form {
    /** A column or field, which gives its name to a select item. */
    NAME,
    /** A parameter of a routine. */
    PARAMETER,
    /** A whole number in plain digits, which Trino takes for a position in ORDER BY. */
    DIGITS,
    STRING,
    /** A NULL that was cast to a type. */
    NULL,
    /** The current date or time. */
    NOW,
    CAST,
    /** IF, NULLIF or CASE. */
    CHOICE,
    OTHER
  }

  /** What an expression contains, at any depth. */
  public enum Fact {
    /** A subquery or a random value, which must be written only once. */
    ONCE,
    /** A column, aggregate or window function. */
    VARYING,
    /** A scheduler's variable that has no value yet. */
    VARIABLE,
    STRING,
    CALL,
    COMMENT,
    /** A value whose type is checked elsewhere in the query. */
    CHECKED,
    /** A call of TRANSFORM, FILTER or REDUCE. */
    LAMBDA,
    QUOTIENT,
    /** A quotient of constants, which Hive may work out to more places than its type has. */
    WIDE_QUOTIENT
  }

  public static final Expr NULL = new Expr("NULL", HiveType.VOID);

  public final String sql;
  public final HiveType type;
  public final Level level;
  public final Form form;

  /** The String, BigDecimal or Boolean of a literal. */
  public final @Nullable Object constant;

  /** Whether it is known to be the same for all rows, so that Hive works it out while it plans. */
  public final boolean fixed;

  /** Callers must not change this set. */
  public final Set<Fact> facts;

  /** The function whose name starts the SQL, or the empty string. */
  private final String function;

  public Expr(String sql, HiveType type) {
    this(sql, type, Level.ATOM);
  }

  public Expr(String sql, HiveType type, Level level) {
    this(sql, type, level, Form.OTHER, null, false, EnumSet.noneOf(Fact.class), "");
  }

  private Expr(
      String sql,
      HiveType type,
      Level level,
      Form form,
      @Nullable Object constant,
      boolean fixed,
      Set<Fact> facts,
      String function) {
    this.sql = sql;
    this.type = type;
    this.level = level;
    this.form = form;
    this.constant = constant;
    this.fixed = fixed && !facts.contains(Fact.ONCE);
    this.facts = facts;
    this.function = function;
  }

  public static Expr literal(String sql, HiveType type, Object value) {
    Set<Fact> none = EnumSet.noneOf(Fact.class);
    return new Expr(sql, type.notNull(), Level.ATOM, Form.OTHER, value, true, none, "");
  }

  public Expr as(HiveType other) {
    return new Expr(sql, other, level, form, null, fixed, facts, function);
  }

  public Expr as(Form other) {
    return new Expr(sql, type, level, other, constant, fixed, facts, function);
  }

  /** The same value in other words, such as with parentheses or comments around it. */
  public Expr written(String text, Level binding) {
    return new Expr(text, type, binding, form, constant, fixed, facts, "");
  }

  public Expr fixed(boolean sameForAllRows) {
    return new Expr(sql, type, level, form, constant, sameForAllRows, facts, function);
  }

  /** Notes that the SQL starts with a call of that function. */
  public Expr calling(String name) {
    Form called =
        name.matches("(TRY_)?CAST") ? Form.CAST : name.matches("(NULL)?IF") ? Form.CHOICE : form;
    return new Expr(sql, type, level, called, constant, fixed, facts, name).with(Fact.CALL);
  }

  /** If it calls the function of that name, it gets the author's spelling of the name. */
  public Expr respelled(String name, String spelling) {
    return function.equalsIgnoreCase(name)
        ? written(spelling + sql.substring(function.length()), level)
        : this;
  }

  public Expr with(Fact fact) {
    return with(EnumSet.of(fact));
  }

  public Expr with(Set<Fact> more) {
    Set<Fact> all = EnumSet.copyOf(facts);
    all.addAll(more);
    return new Expr(sql, type, level, form, constant, fixed, all, function);
  }

  /** Takes over the facts of its parts. */
  public Expr madeOf(List<Expr> parts) {
    return parts.stream().reduce(this, (whole, part) -> whole.with(part.facts));
  }

  public boolean has(Fact fact) {
    return facts.contains(fact);
  }

  /** Trino's own CAST, which is right only where it agrees with Hive's. */
  public Expr castTo(HiveType other) {
    Expr cast = Template.fill(other, "CAST(#1 AS " + other.sql() + ")", this);
    return type.is(HiveType.Kind.VOID) || form == Form.NULL ? cast.as(Form.NULL) : cast;
  }

  public Expr negated() {
    Expr negated = new Expr("-" + at(Level.ATOM), type, Level.SIGNED).with(facts);
    return form == Form.DIGITS ? negated.as(form) : negated;
  }

  /** The SQL as an operand that must bind at least so tightly. */
  public String at(Level needed) {
    return level.compareTo(needed) < 0 ? "(" + sql + ")" : sql;
  }

  public @Nullable String string() {
    return constant instanceof String ? (String) constant : null;
  }

  public @Nullable BigDecimal number() {
    return constant instanceof BigDecimal ? (BigDecimal) constant : null;
  }

  /** Whether it is a literal number, and no less than that. */
  public boolean isAtLeast(int least) {
    BigDecimal number = number();
    return number != null && number.compareTo(BigDecimal.valueOf(least)) >= 0;
  }

  public boolean is(int value) {
    BigDecimal number = number();
    return number != null && number.compareTo(BigDecimal.valueOf(value)) == 0;
  }

  public boolean isNonZero() {
    BigDecimal number = number();
    return number != null && number.signum() != 0;
  }

  public boolean isNonEmpty() {
    String string = string();
    return string != null && !string.isEmpty();
  }

  public String requireString() {
    String string = string();
    if (string == null) {
      throw (has(Fact.VARIABLE) ? Refusal.UNKNOWN_VARIABLE : Refusal.NOT_LITERAL).raise();
    }
    return string;
  }

  public int requireInt() {
    BigDecimal number = number();
    if (number == null || !type.isWhole() || !HiveType.INT.holds(type.bound)) {
      throw Refusal.NOT_LITERAL.raise();
    }
    return number.intValue();
  }
}
