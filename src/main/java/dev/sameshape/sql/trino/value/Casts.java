package dev.sameshape.sql.trino.value;

import static dev.sameshape.sql.trino.value.Template.fill;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.HiveType.Spelling;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;

/**
 * Hive's conversions between types, which give NULL where Trino's fail, and cut where they round.
 */
public final class Casts {
  private static final String WITHOUT_TRAILING_ZEROS =
      "REGEXP_REPLACE(CAST(#1 AS VARCHAR), '\\.0+$|(\\.\\d*?)0+$', '$1')";

  /** As Java trims: of spaces and control characters, but of no wide space. */
  public static final String TRIMMED =
      "REGEXP_REPLACE(#1, '\\A[\\x00- ]++|(?<![\\x00- ])[\\x00- ]++\\z')";

  private static final String JAVA_SPELLING = "NULLIF(FORMAT('%s', #1), 'null')";

  public final int hiveVersion;
  public final TimeCasts time;
  public final Routines routines = new Routines();
  public final TypeChecks checks = new TypeChecks(routines);
  public final Guards guards = new Guards(routines, checks);

  /** Whether the statement writes a table. Hive then runs a job, which it may vectorize. */
  public boolean writes;

  public Casts(int hiveVersion) {
    this.hiveVersion = hiveVersion;
    time = new TimeCasts(hiveVersion, routines);
  }

  /** CAST, which is also how Hive stores a value in a column. */
  public Expr cast(Expr value, HiveType to) {
    if (value.type.is(Kind.VOID)) {
      return fill(to, "CAST(#1 AS " + to.sql() + ")", value);
    }
    switch (to.kind) {
      case STRING:
      case CHAR:
        Expr text = value.type.is(Kind.BOOLEAN) ? upperCase(value) : text(value);
        return to.precision == 0 ? text : fill(to, "CAST(#1 AS " + to.sql() + ")", text);
      case BOOLEAN:
        return truth(value);
      case DOUBLE:
        return toDouble(value);
      case FLOAT:
        return fill(to, "CAST(#1 AS REAL)", value.type.isNumber() ? value : toDouble(value));
      case DECIMAL:
        return decimal(value, to);
      case DATE:
        return time.date(value);
      case TIMESTAMP:
        if (value.type.is(Kind.UNKNOWN) && hiveVersion < 4) {
          throw Refusal.UNKNOWN_TYPE.raise(); // they would take a number too
        }
        return time.timestamp(value);
      case BINARY:
        return bytes(value);
      default:
        if (to.isWhole()) {
          return whole(value, to);
        }
        if (value.type.kind != to.kind || to.is(Kind.UNKNOWN)) {
          throw Refusal.of(value.type);
        }
        return value;
    }
  }

  /** The values in the type that they have in common. */
  public List<Expr> unify(List<Expr> values) {
    HiveType common = common(values);
    boolean mixes =
        common.isVague() && values.stream().filter(value -> !value.type.is(Kind.VOID)).count() > 1;
    return values.stream()
        .map(value -> widen(mixes ? checks.ordinary(value) : value, common))
        .collect(toList());
  }

  /** Beside text, a value of any type becomes text. */
  public static HiveType common(List<Expr> values) {
    HiveType common =
        values.stream().map(value -> value.type).reduce(values.get(0).type, Types::common);
    boolean hasText = values.stream().anyMatch(value -> value.type.is(Kind.STRING));
    return common.is(Kind.UNKNOWN) && hasText ? HiveType.STRING : common;
  }

  public Expr widen(Expr value, HiveType common) {
    if (common.isVague() && !value.type.mixesWithOrdinary()) {
      throw Refusal.UNKNOWN_TYPE.raise();
    }
    return Types.widensAlike(value.type, common) ? value : cast(value, common);
  }

  public Expr text(Expr value) {
    HiveType result = HiveType.STRING.nullable(value.type.nullable);
    switch (value.type.kind) {
      case STRING:
        return value;
      case CHAR:
        return fill(result, "RTRIM(CAST(#1 AS VARCHAR), ' ')", value);
      case BOOLEAN:
        if (hiveVersion == 2) {
          throw Refusal.OLDER_HIVE.raise(); // true in some functions, TRUE in others
        }
        return upperCase(value);
      case FLOAT:
      case DOUBLE:
        return routines.call(
            "text",
            value,
            number ->
                fill(
                    result,
                    number.type.nullable ? JAVA_SPELLING : "FORMAT('%s', #1)",
                    Guards.checkDigits(number)));
      case DECIMAL:
        boolean padded = hiveVersion >= 4 || value.type.scale == 0;
        return fill(result, padded ? "CAST(#1 AS VARCHAR)" : WITHOUT_TRAILING_ZEROS, value);
      case DATE:
        return fill(result.spelling(Spelling.DATE), "CAST(#1 AS VARCHAR)", value);
      case TIMESTAMP:
        return fill(result.spelling(Spelling.TIMESTAMP), WITHOUT_TRAILING_ZEROS, value);
      case BINARY:
        return fill(result, "FROM_UTF8(#1)", value);
      case NUMBER:
      case UNKNOWN:
        return fill(result, textOfAnyType(value.type), value, guards.floatingText(value));
      default:
        if (!value.type.isWhole() && !value.type.is(Kind.VOID)) {
          throw Refusal.of(value.type);
        }
        return value.constant == null
            ? fill(result, "CAST(#1 AS VARCHAR)", value)
            : Constants.string(value.constant.toString());
    }
  }

  /** Each branch must be valid for every type, although only one runs. */
  private String textOfAnyType(HiveType type) {
    String branches = "WHEN TYPEOF(#1) IN ('double', 'real') THEN #2";
    if (hiveVersion < 4) {
      branches += " WHEN TYPEOF(#1) LIKE 'decimal%' THEN " + WITHOUT_TRAILING_ZEROS;
    }
    if (type.is(Kind.UNKNOWN)) {
      branches +=
          " WHEN TYPEOF(#1) LIKE 'timestamp%' THEN "
              + WITHOUT_TRAILING_ZEROS
              + " WHEN TYPEOF(#1) LIKE 'char%' THEN RTRIM(CAST(#1 AS VARCHAR), ' ')"
              + " WHEN TYPEOF(#1) = 'boolean' THEN UPPER(CAST(#1 AS VARCHAR))";
    }
    return "CASE " + branches + " ELSE CAST(#1 AS VARCHAR) END";
  }

  private static Expr upperCase(Expr truth) {
    return fill(HiveType.STRING, "UPPER(CAST(#1 AS VARCHAR))", truth);
  }

  public Expr bytes(Expr value) {
    return value.type.is(Kind.BINARY) ? value : fill(HiveType.BINARY, "TO_UTF8(#1)", text(value));
  }

  public Expr toDouble(Expr value) {
    HiveType from = value.type;
    if (from.is(Kind.DOUBLE)) {
      return value;
    }
    if (Constants.spellsNumber(value)) {
      return Constants.of(new BigDecimal(value.requireString()), Kind.DOUBLE);
    }
    if (value.constant instanceof BigDecimal && !from.is(Kind.FLOAT)) {
      return Constants.of((BigDecimal) value.constant, Kind.DOUBLE);
    }
    if (from.isText() || from.is(Kind.UNKNOWN)) {
      return fill(
          HiveType.DOUBLE, "TRY_CAST(#1 AS DOUBLE)", from.is(Kind.CHAR) ? text(value) : value);
    }
    if (!from.isNumber() && !from.is(Kind.VOID, Kind.BOOLEAN)) {
      throw Refusal.of(from);
    }
    return fill(
        HiveType.DOUBLE.nullable(from.nullable).within(from.largest()),
        "CAST(#1 AS DOUBLE)",
        value);
  }

  /** An operand of arithmetic: Hive reads text as a double. */
  public Expr number(Expr value) {
    if (value.type.is(Kind.UNKNOWN)) {
      return checks.ordinary(value).as(HiveType.NUMBER);
    }
    if (value.type.is(Kind.BOOLEAN)) {
      throw Refusal.of(value.type);
    }
    return value.type.isNumber()
        ? value
        : value.type.is(Kind.VOID) ? cast(value, HiveType.INT) : toDouble(value);
  }

  private Expr truth(Expr value) {
    if (value.type.is(Kind.BOOLEAN)) {
      return value;
    }
    if (value.type.isNumber()) {
      return fill(HiveType.BOOLEAN, "#1 <> 0", value);
    }
    if (!value.type.isText()) {
      throw Refusal.of(value.type);
    }
    String test =
        hiveVersion == 2 ? "#1 <> ''" : "LOWER(#1) NOT IN ('', '0', 'false', 'no', 'off')";
    return fill(HiveType.BOOLEAN, test, text(value));
  }

  private Expr decimal(Expr given, HiveType to) {
    HiveType from = given.type;
    int sureDigits = from.is(Kind.FLOAT) ? 7 : 16;
    Expr value =
        from.isFloating() && to.wholeDigits() > sureDigits ? guards.withSureDigits(given) : given;
    String as = " AS " + to.sql() + ")";
    if (from.isText()) {
      String spaces = hiveVersion >= 3 || value.constant != null ? " *" : "";
      String template =
          "TRY_CAST(REGEXP_EXTRACT(#1, '^"
              + spaces
              + "([+-]?[\\d.]+([eE][+-]?0*\\d?\\d)?)"
              + spaces
              + "\\z', 1)"
              + as;
      String checked =
          hiveVersion >= 4
              ? template
              : "IF(REGEXP_LIKE(#1, '^ *[+-]?\\.\\d+[eE ]|^ +[+-]?\\.\\d'), FAIL('Hive 2 and 3 may not read the number ' || #1), "
                  + template
                  + ")";
      return routines.call(
          "to_decimal_" + to.precision + "_" + to.scale,
          text(value),
          text -> fill(to, checked, text));
    }
    if (from.is(Kind.UNKNOWN)) {
      return fill(
          to,
          "IF(REGEXP_LIKE(TYPEOF(#1), 'char|double'), #2, TRY_CAST(#1" + as + ")",
          value,
          decimal(
              to.wholeDigits() > sureDigits
                  ? text(value)
                  : fill(HiveType.STRING, "CAST(#1 AS VARCHAR)", value),
              to));
    }
    if ((!from.isNumber() && !from.is(Kind.BOOLEAN)) || from.is(Kind.ROUGH)) {
      throw Refusal.of(from);
    }
    if (from.is(Kind.DOUBLE) && from.bound == HiveType.UNBOUNDED) {
      // Hive reads the number's text, and takes no exponent of three digits.
      String template = "TRY_CAST(CASE WHEN #1 = 0 OR ABS(#1) >= 1E-99 THEN #1 END" + as;
      return routines.call(
          "double_to_decimal_" + to.precision + "_" + to.scale,
          value,
          number -> fill(to, template, number));
    }
    boolean exact = from.isWhole() || from.is(Kind.DECIMAL);
    boolean fits =
        from.bound + 1 < Math.pow(10, to.wholeDigits())
            || (exact && from.asDecimal().wholeDigits() < to.wholeDigits());
    HiveType result = fits ? to.nullable(from.nullable).within(from.bound + 1) : to;
    return fill(result, (fits ? "CAST" : "TRY_CAST") + "(#1" + as, value);
  }

  private Expr whole(Expr value, HiveType to) {
    HiveType from = value.type;
    String as = " AS " + to.sql() + ")";
    boolean fits = to.holds(from.bound);
    HiveType result =
        fits
            ? to.nullable(from.nullable)
                .within(from.isFloating() && !value.fixed ? HiveType.UNBOUNDED : from.bound)
            : to;
    if (from.isWhole() && fits && value.constant instanceof BigDecimal) {
      return Constants.of((BigDecimal) value.constant, to.kind);
    }
    if (from.is(Kind.BOOLEAN) || (from.isWhole() && (fits || from.bits() <= to.bits()))) {
      return fill(result, "CAST(#1" + as, value);
    }
    if (from.isWhole()) {
      return wrap(value, to);
    }
    if (Constants.spellsNumber(value)) {
      BigDecimal number = new BigDecimal(value.requireString()).setScale(0, RoundingMode.DOWN);
      if (to.holds(number.abs().doubleValue())) {
        return Constants.of(number, to.kind);
      }
    }
    if (from.isText()) {
      return wholeOfText(text(value), to);
    }
    if (from.is(Kind.DECIMAL) || (from.isFloating() && fits)) {
      return fill(result, (fits ? "CAST" : "TRY_CAST") + "(TRUNCATE(#1)" + as, value);
    }
    if (from.isFloating()) {
      return routines.call("double_to_" + to, value, number -> saturate(number, to));
    }
    if (from.is(Kind.NUMBER, Kind.LOOSE)) {
      return fill(to, "CAST(TRUNCATE(#1)" + as, value);
    }
    if (from.is(Kind.UNKNOWN)) {
      return fill(
          to,
          "CASE WHEN TYPEOF(#1) LIKE '%char%' THEN #2"
              + " WHEN TYPEOF(#1) IN ('double', 'real') THEN CAST(TRUNCATE(CAST(#1 AS DOUBLE))"
              + as
              + " ELSE CAST(TRUNCATE(CAST(#1 AS DECIMAL(38, 18)))"
              + as
              + " END",
          value,
          wholeOfText(fill(HiveType.STRING, "CAST(#1 AS VARCHAR)", value), to));
    }
    throw Refusal.of(from);
  }

  /** Hive takes digits with an optional fraction, which it drops. */
  private Expr wholeOfText(Expr text, HiveType to) {
    String template =
        "TRY_CAST(REGEXP_REPLACE(REGEXP_EXTRACT("
            + (hiveVersion == 2 ? "#1" : TRIMMED)
            + ", '^[+-]?(?=\\.?\\d)\\d*(?=(\\.\\d*)?\\z)'), '^[+-]?\\z', '0') AS "
            + to.sql()
            + ")";
    String checked =
        !writes || text.fixed || hiveVersion == 2
            ? template
            : "IF(REGEXP_LIKE(#1, '^(?![\\d.+-]*\\z)[\\x00- ]*+[+-]?\\.?\\d[\\d.]*+[\\x00- ]*\\z'),"
                + " FAIL('Hive stores a whole number with space around it, or NULL, depending on its plan: TRIM ''' || #1 || ''''), "
                + template
                + ")";
    return routines.call("to_" + to, text, value -> fill(to, checked, value));
  }

  /** Keeps the low bits of a BIGINT, as Java does. */
  public static Expr wrap(Expr value, HiveType to) {
    int dropped = Long.SIZE - to.bits();
    return fill(
        to,
        "CAST(BITWISE_RIGHT_SHIFT_ARITHMETIC(BITWISE_LEFT_SHIFT(CAST(#1 AS BIGINT), #2), #2) AS "
            + to.sql()
            + ")",
        value,
        Constants.of(dropped));
  }

  /** Java stops at the ends of an int or a long, and only then narrows. */
  private static Expr saturate(Expr value, HiveType to) {
    if (to.bits() < Integer.SIZE) {
      return wrap(saturate(value, HiveType.INT), to);
    }
    long largest = to.is(Kind.INT) ? Integer.MAX_VALUE : Long.MAX_VALUE;
    return fill(
        to,
        String.format(
            "CASE WHEN #1 >= %s THEN %s WHEN #1 <= %s THEN %s WHEN IS_NAN(#1) THEN 0"
                + " ELSE CAST(TRUNCATE(#1) AS %s) END",
            largest, largest, ~largest, ~largest, to.sql()),
        value);
  }
}
