package dev.sameshape.profile;

import java.util.Locale;

/** How a scalar that is not blank is written, as far as that decides its type. */
enum Form {
  /** 0 or 1, which a Boolean takes too. */
  BIT,
  INT,
  LONG,
  /** A number whose whole part may not fit a Long. */
  BIG,
  /** An integer of ten digits or more, in a string. */
  ID,
  /** A number with a point or an exponent. */
  FRACTION,
  /** Beside {@link #FRACTION}: a number in a string that could be spelled shorter, as 1.10. */
  PADDED,
  /** Beside {@link #FRACTION}: the numbers differ in how many digits follow the point. */
  UNEVEN,
  /**
   * Beside {@link #FRACTION}: a point that cannot part thousands, where the digits do not show it.
   */
  POINT,
  BOOLEAN,
  DATE,
  TIMESTAMP,
  /** Anything that only a String keeps whole. */
  TEXT;

  @SuppressWarnings("EnumOrdinal") // Bits stay in memory; a stored profile has the labels.
  final int bit = 1 << ordinal();

  String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
