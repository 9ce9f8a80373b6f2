package dev.sameshape.value;

import dev.sameshape.bytes.Bytes;
import java.math.BigDecimal;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/**
 * A decimal number as text spells it. It is read and compared in linear time whatever its digits or
 * exponent, which {@link BigDecimal} is not.
 */
public final class Numeral implements Comparable<Numeral> {
  private static final long LARGEST_EXPONENT = 1L << 56;
  private static final int DIGITS_IN_LONG = 18;

  private final byte[] bytes;
  private final int sign;

  /** The significant digits, with no zero at either end; a point may stand among them. */
  private final int first;

  private final int digits;
  private final int point;

  /** The value is 0.digits times ten to this. */
  private final long magnitude;

  private Numeral(byte[] bytes, int sign, int first, int digits, int point, long magnitude) {
    this.bytes = bytes;
    this.sign = sign;
    this.first = first;
    this.digits = digits;
    this.point = point;
    this.magnitude = magnitude;
  }

  /** Reads {@code -12}, {@code +.5}, {@code 3.} or {@code 1E+2}; null for anything else. */
  public static @Nullable Numeral parse(Bytes text) {
    byte[] bytes = text.array();
    int end = text.end();
    int start = skipSign(bytes, text.start(), end);
    int point = skipDigits(bytes, start, end);
    boolean hasPoint = point < end && bytes[point] == '.';
    int stop = hasPoint ? skipDigits(bytes, point + 1, end) : point;
    if (stop - start == (hasPoint ? 1 : 0)) {
      return null;
    }
    long exponent = 0;
    if (stop < end) {
      int from = skipSign(bytes, stop + 1, end);
      if ((bytes[stop] | 0x20) != 'e' || from == end || skipDigits(bytes, from, end) < end) {
        return null;
      }
      for (int i = from; i < end; i++) {
        exponent = Math.min(10 * exponent + (bytes[i] - '0'), LARGEST_EXPONENT);
      }
      exponent = bytes[stop + 1] == '-' ? -exponent : exponent;
    }
    int first = start;
    while (first < stop && bytes[first] <= '0') {
      first++;
    }
    if (first == stop) {
      return new Numeral(bytes, 0, first, 0, point, 0);
    }
    int last = stop - 1;
    while (bytes[last] <= '0') {
      last--;
    }
    int digits = last - first + (first < point && point < last ? 0 : 1);
    long magnitude = exponent + point - first + (first < point ? 0 : 1);
    return new Numeral(bytes, bytes[text.start()] == '-' ? -1 : 1, first, digits, point, magnitude);
  }

  private static int skipSign(byte[] bytes, int at, int end) {
    return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
  }

  public static int skipDigits(byte[] bytes, int from, int end) {
    int at = from;
    while (at < end && bytes[at] >= '0' && bytes[at] <= '9') {
      at++;
    }
    return at;
  }

  public boolean isZero() {
    return sign == 0;
  }

  /** How many digits the value needs before the point. */
  public long wholeDigits() {
    return Math.max(0, magnitude);
  }

  /** How many digits the value needs after the point. */
  public long fractionDigits() {
    return Math.max(0, digits - magnitude);
  }

  /** The value as a DECIMAL(precision, scale), or null if that would change it. */
  public @Nullable BigDecimal toDecimal(int precision, int scale) {
    if (wholeDigits() > precision - scale || fractionDigits() > scale) {
      return null;
    }
    int length = (int) magnitude + scale;
    if (length <= DIGITS_IN_LONG) {
      long unscaled = 0;
      for (int i = 0; i < length; i++) {
        unscaled = 10 * unscaled + digit(i);
      }
      return BigDecimal.valueOf(sign * unscaled, scale);
    }
    StringBuilder unscaled = new StringBuilder(sign < 0 ? "-" : "");
    for (int i = 0; i < length; i++) {
      unscaled.append(digit(i));
    }
    return new BigDecimal(new BigInteger(unscaled.toString()), scale);
  }

  private int digit(int index) {
    if (index >= digits) {
      return 0;
    }
    int at = first + index;
    return bytes[first < point && at >= point ? at + 1 : at] - '0';
  }

  @Override
  public int compareTo(Numeral other) {
    if (sign != other.sign) {
      return Integer.compare(sign, other.sign);
    }
    int order = Long.compare(magnitude, other.magnitude);
    for (int i = 0; order == 0 && i < Math.max(digits, other.digits); i++) {
      order = Integer.compare(digit(i), other.digit(i));
    }
    return sign * order;
  }
}
