package dev.sameshape.value;

import static java.util.Objects.requireNonNull;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Words;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.text.DecimalFormatSymbols;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Converts text to a number of a given type exactly, or not at all. */
public final class Numbers {
  private static final int DIGITS_OF_LONG = 19;

  /** No type holds a number that is longer, or further from 1, whatever the factor. */
  private static final int MOST_MULTIPLIED = 500;

  private static final long[] POWERS =
      LongStream.iterate(1, n -> 10 * n).limit(DIGITS_OF_LONG).toArray();

  private static final Pattern SIGN_LAST = Pattern.compile("([^-+eE]*\\d)([-+])");

  /** What a spreadsheet saves of an id of 12 digits or more. The other digits are gone. */
  private static final Pattern CUT_ID = Pattern.compile("\\d\\.\\d{4,5}E\\+1[1-8]");

  private Numbers() {}

  /** A decimal as Kafka Connect writes it, spelled plainly; null if the text is none. */
  public static @Nullable Bytes fromBase64(Bytes text, int scale) {
    // Four letters hold three bytes, and no type has room for more than 128.
    if (text.length() % 4 != 0 || text.length() > 172) {
      return null;
    }
    try {
      BigInteger digits = new BigInteger(Base64.getDecoder().decode(text.toArray()));
      return Bytes.of(new BigDecimal(digits, scale).toPlainString());
    } catch (IllegalArgumentException other) {
      return null;
    }
  }

  /** The exact product, as a plain number; null if the text is no number. */
  public static @Nullable Bytes times(Bytes text, BigDecimal factor) {
    Numeral numeral = Numeral.parse(text);
    if (numeral == null
        || Math.max(numeral.wholeDigits(), numeral.fractionDigits()) > MOST_MULTIPLIED) {
      return null;
    }
    BigDecimal number =
        requireNonNull(numeral.toDecimal(2 * MOST_MULTIPLIED, (int) numeral.fractionDigits()));
    return Bytes.of(number.multiply(factor).toPlainString());
  }

  /** A number with an ASCII sign in front, be that written as {@code −5} or {@code 123.45-}. */
  public static Bytes signFirst(Bytes text) {
    return hasOddSign(text.array(), text.start(), text.end())
        ? Bytes.of(signFirst(text.toString().replace('−', '-')))
        : text;
  }

  /** Whether a text is what a spreadsheet has left of a long whole number. */
  static boolean isCut(Bytes text) {
    return text.length() <= 11
        && text.length() >= 8
        && text.array()[text.end() - 4] == 'E'
        && CUT_ID.matcher(text.toString()).matches();
  }

  /** Whether a text starts with a zero and a further digit. */
  public static boolean isPadded(Bytes text) {
    byte[] bytes = text.array();
    int start = text.start();
    return Numeral.skipDigits(bytes, start, text.end()) > start + 1 && bytes[start] == '0';
  }

  /** Whether a number may have a sign that is last, or outside ASCII. */
  public static boolean hasOddSign(byte[] bytes, int from, int to) {
    return to - from >= 2 && (bytes[to - 1] <= '-' || bytes[from] < 0);
  }

  /** A dash straight after a point, as in {@code 12.-}, stands for no cents, and is left there. */
  private static String signFirst(String text) {
    Matcher signed = SIGN_LAST.matcher(text);
    return signed.matches() ? signed.group(2) + signed.group(1) : text;
  }

  /** A plain number that {@link #parser} passed over; null if the type does not hold it exactly. */
  public static @Nullable Object parseRare(Bytes text, Type type) {
    Numeral numeral = Numeral.parse(text);
    if (numeral == null) {
      return null;
    } else if (type.kind() == Type.Kind.DOUBLE) {
      return numeral.isZero() ? Double.valueOf(text.toString()) : null;
    } else if (type.kind() == Type.Kind.DECIMAL) {
      return numeral.toDecimal(type.precision(), type.scale());
    }
    BigDecimal whole = numeral.toDecimal(DIGITS_OF_LONG, 0);
    boolean fits =
        whole != null
            && whole.toBigInteger().bitLength()
                < (type.kind() == Type.Kind.INT ? Integer.SIZE : Long.SIZE)
            && !isCut(text);
    return fits ? Packed.box(requireNonNull(whole).longValue(), type) : null;
  }

  /** Reads the usual numbers of a type. */
  public static Packed.Parser parser(Type type) {
    if (type.kind() == Type.Kind.DOUBLE) {
      return Numbers::packDouble;
    }
    int scale = type.scale();
    long most =
        type.kind() == Type.Kind.DECIMAL
            ? POWERS[Math.min(type.precision(), DIGITS_OF_LONG - 1)] - 1
            : type.kind() == Type.Kind.INT ? Integer.MAX_VALUE : Long.MAX_VALUE;
    return (bytes, from, to) -> unscaled(bytes, from, to, scale, most);
  }

  /**
   * A short number such as {@code -12.5} times ten to {@code scale}, in one pass; {@link
   * Packed#NONE} for any other text, and for more places than that.
   */
  private static long unscaled(byte[] bytes, int from, int end, int scale, long most) {
    int start = from < end && bytes[from] == '-' ? from + 1 : from;
    if (start == end || end - start + scale >= DIGITS_OF_LONG) {
      return Packed.NONE;
    }
    long digits = 0;
    int places = -1;
    // Only the first piece is short, so no step waits to learn where the last one ended.
    for (int at = start, size = ((end - start - 1) & 7) + 1; at < end; at += size, size = 8) {
      long word = (Words.getPadded(bytes, at) ^ (Words.ONES * '0')) << (64 - 8 * size);
      long others = (word | (word + Words.ONES * (0x7F - 9))) & (Words.ONES << 7);
      if (others == 0) {
        digits = 100_000_000 * digits + Words.number(word);
        continue;
      }
      int point = at + size - 8 + Words.countUnmarked(others);
      if (places >= 0 || (others & (others - 1)) != 0 || bytes[point] != '.' || point == start) {
        return Packed.NONE;
      }
      places = end - point - 1;
      long before = (others >>> 7) - 1; // these digits move up to close the point's gap
      digits = 10_000_000 * digits + Words.number(((word & before) << 8) | (word & (~before << 8)));
    }
    int missing = scale - Math.max(0, places);
    if (missing < 0 || (digits *= POWERS[missing]) > most) {
      return Packed.NONE;
    }
    return start > from ? -digits : digits;
  }

  /** A zero may be a number that is too small, so it is left to {@link #parseRare}. */
  private static long packDouble(byte[] bytes, int from, int to) {
    // Java also reads NaN, 1f and 0x1p3, which are no numbers here. Their ends give them away.
    if (from == to
        || bytes[to - 1] > '9'
        || bytes[to - 1] < '.'
        || bytes[from] <= ' '
        || (bytes[Math.min(from + 1, to - 1)] | 0x20) == 'x'
        || (bytes[Math.min(from + 2, to - 1)] | 0x20) == 'x') {
      return Packed.NONE;
    }
    try {
      double value = JavaDoubleParser.parseDouble(bytes, from, to - from);
      return value == 0 || Double.isInfinite(value)
          ? Packed.NONE
          : Double.doubleToRawLongBits(value);
    } catch (NumberFormatException misplaced) {
      return Packed.NONE;
    }
  }

  /** How a language writes numbers. */
  public static final class Style {
    public final char point;

    /** The grouping separator, and what people type in its place. */
    private final String separators;

    /** The ways to write the locale's own currency; none if it has no country. */
    private final List<String> signs = new ArrayList<>();

    public Style(Locale locale) {
      DecimalFormatSymbols symbols = DecimalFormatSymbols.getInstance(locale);
      point = symbols.getDecimalSeparator();
      // Austria's rule is a space, and its people write the point of all German.
      DecimalFormatSymbols common =
          DecimalFormatSymbols.getInstance(Locale.forLanguageTag(locale.getLanguage()));
      separators =
          separators(symbols) + (common.getDecimalSeparator() == point ? separators(common) : "");
      String sign = symbols.getCurrencySymbol();
      if (!locale.getCountry().isEmpty()) {
        signs.addAll(
            sign.equals("¥") || sign.equals("￥")
                ? Arrays.asList("¥", "￥")
                : Collections.singletonList(sign));
      }
    }

    private static String separators(DecimalFormatSymbols symbols) {
      char separator = symbols.getGroupingSeparator();
      if (Character.isSpaceChar(separator)) {
        return " \u00A0\u202F";
      }
      return separator == '’' || separator == '\'' ? "’'" : String.valueOf(separator);
    }

    /** A number with no currency sign and its own sign in front. Parentheses are a minus. */
    private String bare(String written) {
      String text = withoutCurrency(written);
      return text.startsWith("(") && text.endsWith(")")
          ? "-" + text.substring(1, text.length() - 1).trim()
          : signFirst(text);
    }

    /** A number less one currency sign, which may stand outside or inside its own sign. */
    private String withoutCurrency(String text) {
      int start = text.startsWith("-") || text.startsWith("+") || text.startsWith("(") ? 1 : 0;
      int end = text.length() - (text.endsWith("-") || text.endsWith(")") ? 1 : 0);
      for (String sign : signs) {
        int before = end - sign.length();
        if (text.startsWith(sign, start)) {
          int after = start + sign.length();
          return text.substring(0, start)
              + text.substring(isSpaceAt(text, after) ? after + 1 : after);
        } else if (text.startsWith(sign, before)) {
          return text.substring(0, isSpaceAt(text, before - 1) ? before - 1 : before)
              + text.substring(end);
        }
      }
      return text;
    }

    private static boolean isSpaceAt(String text, int at) {
      return at >= 0 && at < text.length() && Character.isSpaceChar(text.charAt(at));
    }

    /**
     * The number with a point, no grouping and no currency; null if a separator stands where none
     * can, as in {@code 12,50} in English.
     */
    public @Nullable Bytes plain(Bytes written) {
      if (Bytes.areDigits(written.array(), written.start(), written.end())) {
        return written;
      }
      String text = bare(written.toString().replace('−', '-'));
      StringBuilder plain = new StringBuilder(text.length());
      int at = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
      plain.append(text, 0, at);
      boolean leadingZero = text.startsWith("0", at);
      int group = 0;
      boolean grouped = false;
      for (; at < text.length(); at++) {
        char c = text.charAt(at);
        if (c >= '0' && c <= '9') {
          plain.append(c);
          group++;
        } else if (separators.indexOf(c) < 0) {
          break;
        } else if (leadingZero || group > 3 || group < (grouped ? 2 : 1)) {
          return null; // India groups by two before the last three
        } else {
          grouped = true;
          group = 0;
        }
      }
      String rest = text.substring(at);
      if ((grouped && group != 3) || (point != '.' && rest.indexOf('.') >= 0)) {
        return null;
      }
      return Bytes.of(plain.append(rest.replace(point, '.')).toString());
    }
  }
}
