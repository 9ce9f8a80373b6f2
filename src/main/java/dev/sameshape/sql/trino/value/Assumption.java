package dev.sameshape.sql.trino.value;

import dev.sameshape.sql.trino.value.HiveType.Kind;

/**
 * Without {@code ddl}, a translation assumes that columns have the usual types, and has Trino check
 * that. The limits on decimals ensure that no result has over six places, because beyond six the
 * two engines round differently.
 */
public enum Assumption {
  /** A column that is computed with has no FLOAT, CHAR or wide DECIMAL type. */
  ORDINARY(
      "\\breal($|[,)])|\\bchar\\(|decimal\\((2[3-9]|3\\d)|,([7-9]|\\d\\d)\\)",
      stop("a FLOAT, a CHAR, or a DECIMAL of over 22 digits or 6 places")),
  /** A value that is tested for equality cannot be NaN or have padding. */
  KEY("\\b(real|double)($|[,)])|\\bchar\\(", stop("a FLOAT, DOUBLE or CHAR as a key")),
  /** A product has at most six places, and was not cut to six to fit 38 digits. */
  SIX_PLACES("38,6\\)|,([7-9]|\\d\\d)\\)", stop("a DECIMAL that may have over 6 places")),
  /** A decimal has digits to spare for the places that a division adds. */
  ROOM("38,([6-9]|\\d\\d)\\)", stop("a quotient of so wide a DECIMAL")),
  /** A stored column is not a timestamp that Trino reads with less than Hive's nine places. */
  UNROUNDED("timestamp\\([0-8]\\)", stop("a TIMESTAMP that Trino would round")),
  /**
   * A view reads timestamps in full. It ignores the session, so the catalog must be set for that.
   */
  NANOSECONDS(
      UNROUNDED.broken,
      "FAIL('This view would round timestamps: set hive.timestamp-precision=NANOSECONDS in the catalog')");

  /** A pattern that matches Trino's names of the types for which the assumption is false. */
  final String broken;

  final String stop;

  Assumption(String broken, String stop) {
    this.broken = broken;
    this.stop = stop;
  }

  /** A computed number needs no ORDINARY check, since its operands were checked. */
  boolean isInDoubtFor(HiveType type) {
    switch (this) {
      case ORDINARY:
        return type.is(Kind.UNKNOWN);
      case UNROUNDED:
        return type.has(Kind.UNKNOWN);
      case NANOSECONDS:
        return type.has(Kind.UNKNOWN) || type.has(Kind.TIMESTAMP);
      default:
        return type.isVague();
    }
  }

  /** A call that stops the query and asks for {@code ddl}. */
  public static String stop(String what) {
    return "FAIL('Translate this query with ddl: it has " + what + "')";
  }
}
