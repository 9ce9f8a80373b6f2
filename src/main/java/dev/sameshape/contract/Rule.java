package dev.sameshape.contract;

import java.util.Locale;

/** What a payload can violate. */
public enum Rule {
  MALFORMED,
  SEMTYPE,
  UNRECOGNIZED,
  REPEATED,
  TYPE,
  MISSING,
  EMPTY,
  ENUM,
  PATTERN,
  RANGE,
  DUPLICATE,
  SUM,
  ORDER,
  UNKNOWN;

  /** The name that SQL shows. */
  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
