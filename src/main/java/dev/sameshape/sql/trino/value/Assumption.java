package dev.sameshape.sql.trino.value;

/**
 * What a translation takes for granted of a type that only {@code ddl} could tell. Together these
 * keep a decimal to six places, which neither engine ever gives up.
 */
public enum Assumption {
  /** Of a column that is computed with. Its sum, ten digits longer, still leaves six places. */
  ORDINARY(
      "\\breal($|[,)])|\\bchar\\(|decimal\\((2[3-9]|3\\d)|,([7-9]|\\d\\d)\\)",
      "a FLOAT, a CHAR, or a DECIMAL of over 22 digits or 6 places"),
  /** Of values that are tested for equality, where padding and NaN would count. */
  KEY("\\b(real|double)($|[,)])|\\bchar\\(", "a FLOAT, DOUBLE or CHAR as a key"),
  /** Of a product. Trino may have cut one of 38 digits to six places. */
  SIX_PLACES("38,6\\)|,([7-9]|\\d\\d)\\)", "a DECIMAL that may have over 6 places"),
  /** Of a value that is given more places for a moment. */
  ROOM("38,([6-9]|\\d\\d)\\)", "a quotient of so wide a DECIMAL");

  /** Finds, in Trino's name for a type, what breaks it. */
  final String broken;

  final String stop;

  Assumption(String broken, String what) {
    this.broken = broken;
    stop = stop(what);
  }

  /** A number that was computed is ordinary, since its operands were checked. */
  boolean isInDoubtFor(HiveType type) {
    return this == ORDINARY ? type.is(HiveType.Kind.UNKNOWN) : type.isVague();
  }

  /** Stops a query that has something which only its types would settle. */
  public static String stop(String what) {
    return "FAIL('Translate this query with ddl: it has " + what + "')";
  }
}
