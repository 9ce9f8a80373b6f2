package dev.sameshape.sql.trino.value;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * A Hive type, with what is known of its values, which lets the translation leave out guards. On
 * Trino the value has the matching type or a wider one, and a decimal has exactly the same scale.
 */
public final class HiveType {
  /** The kinds from TINYINT to ROUGH are numbers. Mixing two of them gives the later one. */
  public enum Kind {
    /** The type of a bare NULL. */
    VOID,
    TINYINT,
    SMALLINT,
    INT,
    BIGINT,
    DECIMAL,
    FLOAT,
    DOUBLE,
    /** A number of a type that is not known, but is the same on both engines. */
    NUMBER,
    /** A number with Hive's value in a type that may be another: a double for a decimal. */
    LOOSE,
    /** Computed from a LOOSE number, so that its sixteenth digit may differ from Hive's. */
    ROUGH,
    BOOLEAN,
    STRING,
    CHAR,
    BINARY,
    DATE,
    TIMESTAMP,
    ARRAY,
    MAP,
    STRUCT,
    /** Any type; the same on both engines. */
    UNKNOWN
  }

  /** The form that every value of a string has. On a timestamp, TIMESTAMP means whole seconds. */
  public enum Spelling {
    ANYTHING,
    /** A valid {@code 2024-03-05}. */
    DATE,
    /** A valid {@code 2024-03-05 14:07:09}. */
    TIMESTAMP
  }

  /** Hive 4's optimizer does not expect the NULL that a division by zero gives. */
  private enum Nulls {
    EXPECTED,
    HIDDEN,
    /** Past an outer join, through which only a filter is pushed down to the division. */
    HIDDEN_FROM_FILTERS
  }

  /** Where a value comes from. Hive compares a CHAR with a literal differently for each. */
  public enum Origin {
    COMPUTED,
    TABLE,
    CAST
  }

  private static final int LARGEST = 2000;
  public static final int MAX_PRECISION = 38;

  /** Over 38 digits both engines give up decimal places, down to these. */
  public static final int LEAST_SCALE = 6;

  public static final double UNBOUNDED = Double.POSITIVE_INFINITY;

  public static final HiveType VOID = of(Kind.VOID).within(0);
  public static final HiveType INT = of(Kind.INT);
  public static final HiveType BIGINT = of(Kind.BIGINT);
  public static final HiveType DOUBLE = of(Kind.DOUBLE);
  public static final HiveType NUMBER = of(Kind.NUMBER);
  public static final HiveType LOOSE = of(Kind.LOOSE);
  public static final HiveType BOOLEAN = of(Kind.BOOLEAN);
  public static final HiveType STRING = of(Kind.STRING);
  public static final HiveType BINARY = of(Kind.BINARY);
  public static final HiveType DATE = of(Kind.DATE);
  public static final HiveType TIMESTAMP = of(Kind.TIMESTAMP);
  public static final HiveType UNKNOWN = of(Kind.UNKNOWN);
  public static final HiveType DATE_TEXT = STRING.spelling(Spelling.DATE);

  public final Kind kind;

  /** A decimal's digits, or the length of a CHAR or VARCHAR; otherwise 0. */
  public final int precision;

  public final int scale;

  /** An array's element, a map's key and value, or a struct's fields. */
  public final List<HiveType> parts;

  public final List<String> fieldNames;
  public final boolean nullable;

  /**
   * The largest magnitude of any value. If it is finite, no value is NaN. A whole number has a
   * finite bound only if it is computed from literals.
   */
  public final double bound;

  public final Spelling spelling;

  public final Origin origin;
  private final Nulls nulls;

  /** The number of types in it, itself included. */
  private final int size;

  private HiveType(
      Kind kind, int precision, int scale, List<HiveType> parts, List<String> fieldNames) {
    this.kind = kind;
    this.precision = precision;
    this.scale = scale;
    this.parts = parts;
    this.fieldNames = fieldNames;
    size = 1 + parts.stream().mapToInt(part -> part.size).sum();
    if (size > LARGEST) {
      throw Refusal.TOO_LONG.raise();
    }
    nullable = true;
    bound = UNBOUNDED;
    spelling = Spelling.ANYTHING;
    nulls = Nulls.EXPECTED;
    origin = Origin.COMPUTED;
  }

  private HiveType(
      HiveType type,
      boolean nullable,
      double bound,
      Spelling spelling,
      Nulls nulls,
      Origin origin) {
    kind = type.kind;
    precision = type.precision;
    scale = type.scale;
    parts = type.parts;
    fieldNames = type.fieldNames;
    size = type.size;
    this.nullable = nullable;
    this.bound = Double.isNaN(bound) ? UNBOUNDED : bound;
    this.spelling = spelling;
    this.nulls = nulls;
    this.origin = origin;
  }

  public static HiveType of(Kind kind) {
    return sized(kind, 0);
  }

  static HiveType sized(Kind kind, int length) {
    return new HiveType(kind, length, 0, emptyList(), emptyList());
  }

  public static HiveType decimal(int precision, int scale) {
    return new HiveType(
        Kind.DECIMAL, Math.min(precision, MAX_PRECISION), scale, emptyList(), emptyList());
  }

  public static HiveType array(HiveType element) {
    return nested(Kind.ARRAY, Arrays.asList(element), emptyList());
  }

  public static HiveType map(HiveType key, HiveType value) {
    return nested(Kind.MAP, Arrays.asList(key, value), emptyList());
  }

  public static HiveType nested(Kind kind, List<HiveType> parts, List<String> fieldNames) {
    return new HiveType(kind, 0, 0, parts, fieldNames);
  }

  public HiveType nullable(boolean canBeNull) {
    return new HiveType(this, canBeNull, bound, spelling, nulls, origin);
  }

  public HiveType orNull() {
    return new HiveType(this, true, bound, spelling, Nulls.EXPECTED, origin);
  }

  public HiveType hidingNull(boolean hides) {
    return new HiveType(
        this, nullable, bound, spelling, hides ? Nulls.HIDDEN : Nulls.EXPECTED, origin);
  }

  /** The type of a column on the side of an outer join that may have no row. */
  public HiveType padded() {
    return new HiveType(
        this,
        true,
        bound,
        spelling,
        nulls == Nulls.EXPECTED ? nulls : Nulls.HIDDEN_FROM_FILTERS,
        origin);
  }

  /** Whether a division by zero can make it NULL, unknown to Hive 4's optimizer. */
  public boolean hidesNull() {
    return nulls == Nulls.HIDDEN;
  }

  public boolean hidesNullFromFilters() {
    return nulls != Nulls.EXPECTED;
  }

  public HiveType notNull() {
    return nullable(false);
  }

  public HiveType within(double largest) {
    return new HiveType(this, nullable, largest, spelling, nulls, origin);
  }

  public HiveType spelling(Spelling spelled) {
    return new HiveType(this, nullable, bound, spelled, nulls, origin);
  }

  public HiveType from(Origin source) {
    return new HiveType(this, nullable, bound, spelling, nulls, source);
  }

  /** The type without what is known of its values, as a stored column has it. */
  public HiveType withoutFacts() {
    return new HiveType(
        kind,
        precision,
        scale,
        parts.stream().map(HiveType::withoutFacts).collect(toList()),
        fieldNames);
  }

  public boolean is(Kind... kinds) {
    return Arrays.asList(kinds).contains(kind);
  }

  public boolean isWhole() {
    return isBetween(Kind.TINYINT, Kind.BIGINT);
  }

  public boolean isNumber() {
    return isBetween(Kind.TINYINT, Kind.ROUGH);
  }

  public boolean isFloating() {
    return is(Kind.FLOAT, Kind.DOUBLE);
  }

  public boolean isText() {
    return is(Kind.STRING, Kind.CHAR);
  }

  public boolean isTime() {
    return is(Kind.DATE, Kind.TIMESTAMP);
  }

  public boolean isNested() {
    return isBetween(Kind.ARRAY, Kind.STRUCT);
  }

  /** Whether it is of that kind, or has a part that is. */
  public boolean has(Kind wanted) {
    return is(wanted) || parts.stream().anyMatch(part -> part.has(wanted));
  }

  /** Whether only {@code ddl} could say what the type is. */
  public boolean isVague() {
    return is(Kind.UNKNOWN) || isBetween(Kind.NUMBER, Kind.ROUGH);
  }

  /** Whether no decimal place is lost where it meets an {@link Assumption#ORDINARY} value. */
  public boolean mixesWithOrdinary() {
    return !is(Kind.DECIMAL)
        || (scale <= LEAST_SCALE && wholeDigits() <= MAX_PRECISION - LEAST_SCALE);
  }

  private boolean isBetween(Kind first, Kind last) {
    return kind.compareTo(first) >= 0 && kind.compareTo(last) <= 0;
  }

  /** The bits of a whole number. */
  public int bits() {
    return is(Kind.TINYINT) ? 8 : is(Kind.SMALLINT) ? 16 : is(Kind.INT) ? 32 : 64;
  }

  /** Whether a number of that magnitude fits this type of whole number. */
  public boolean holds(double magnitude) {
    return magnitude < Math.pow(2, bits() - 1);
  }

  /** The bound, or else the one that an exact number has by its type. */
  public double largest() {
    return isWhole() || is(Kind.DECIMAL)
        ? Math.min(bound, Math.pow(10, asDecimal().wholeDigits()))
        : bound;
  }

  /** The decimal that Hive takes this exact number for. */
  public HiveType asDecimal() {
    if (is(Kind.DECIMAL)) {
      return this;
    }
    return decimal(is(Kind.VOID) ? 1 : Long.toString((1L << (bits() - 1)) - 1).length(), 0);
  }

  public int wholeDigits() {
    return precision - scale;
  }

  /** A part of a nested type; it is unknown if the whole is. */
  public HiveType part(int index) {
    return isNested() ? parts.get(index) : UNKNOWN;
  }

  /** The type as Trino writes it. */
  public String sql() {
    switch (kind) {
      case VOID:
        return "UNKNOWN";
      case INT:
        return "INTEGER";
      case FLOAT:
        return "REAL";
      case DECIMAL:
        return "DECIMAL(" + precision + ", " + scale + ")";
      case STRING:
        return precision == 0 ? "VARCHAR" : "VARCHAR(" + precision + ")";
      case CHAR:
        return "CHAR(" + precision + ")";
      case BINARY:
        return "VARBINARY";
      case TIMESTAMP:
        return "TIMESTAMP(9)";
      case ARRAY:
      case MAP:
      case STRUCT:
        StringJoiner sql = new StringJoiner(", ", is(Kind.STRUCT) ? "ROW(" : kind + "(", ")");
        for (int i = 0; i < parts.size(); i++) {
          String field = is(Kind.STRUCT) ? Sql.name(fieldNames.get(i)) + " " : "";
          sql.add(field + parts.get(i).sql());
        }
        return sql.toString();
      default:
        if (isVague()) {
          throw Refusal.UNKNOWN_TYPE.raise();
        }
        return kind.name();
    }
  }

  @Override
  public String toString() {
    return isVague() ? "unknown" : kind.name().toLowerCase(Locale.ROOT);
  }
}
