package dev.sameshape.value;

import java.math.BigDecimal;
import java.time.Instant;

/**
 * Most typed values fit a long, and so need no object: a whole number, a Decimal's digits, a
 * Double's bits, a Boolean as 0 or 1, and an instant's microseconds since 1970.
 */
public final class Packed {
  /** In the place of a value that has no such form. It is no value's, since -0.0 has none. */
  public static final long NONE = Long.MIN_VALUE;

  /** Reads the usual spellings of a type's values, and gives {@link #NONE} for any other text. */
  public interface Parser {
    Parser NOTHING = (bytes, from, to) -> NONE;

    long parse(byte[] bytes, int from, int to);
  }

  private Packed() {}

  public static Object box(long value, Type type) {
    switch (type.kind()) {
      case BOOLEAN:
        return value != 0;
      case INT:
        return (int) value;
      case BIGINT:
        return value;
      case DOUBLE:
        return Double.longBitsToDouble(value);
      case DECIMAL:
        return BigDecimal.valueOf(value, type.scale());
      case TIMESTAMP:
        return Instant.ofEpochSecond(value / 1_000_000, value % 1_000_000 * 1000);
      default:
        throw new AssertionError(type);
    }
  }
}
