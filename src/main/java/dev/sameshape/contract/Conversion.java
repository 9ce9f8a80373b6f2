package dev.sameshape.contract;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.bytes.Words;
import dev.sameshape.value.IsoTime;
import dev.sameshape.value.Numbers;
import dev.sameshape.value.Numeral;
import dev.sameshape.value.Packed;
import dev.sameshape.value.Times;
import dev.sameshape.value.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns text into a field's type. Nothing is rounded, wrapped or guessed. */
public final class Conversion {
  static final Conversion NONE =
      new Conversion(Type.STRING, null, Collections.emptyList(), null, false, null, null);
  private static final Pattern SPACES = Pattern.compile("[ \t\r\n]+");
  private static final Pattern PADDING = Pattern.compile("^[\\h\\s]+|(?<![\\h\\s])[\\h\\s]++\\z");

  private static final List<String> NOT_FINITE = Arrays.asList("Infinity", "-Infinity", "NaN");

  private static final long[] TRUE_AND_FALSE = {Words.of("true"), Words.of("false")};

  final Type type;
  final boolean collapsesSpaces;
  private final Numbers.@Nullable Style style;
  private final @Nullable BigDecimal factor;
  private final @Nullable Integer base64Scale;
  private final boolean isNumber;
  private final Packed.Parser usual;
  private final @Nullable Times times;
  private final Times isoTimes;

  public Conversion(
      Type type,
      @Nullable Locale locale,
      List<Times.Format> formats,
      @Nullable ZoneId zone,
      boolean collapsesSpaces,
      @Nullable BigDecimal factor,
      @Nullable Integer base64Scale) {
    this.type = type;
    this.factor = factor;
    this.base64Scale = base64Scale;
    this.collapsesSpaces = collapsesSpaces;
    boolean dateOnly = type.kind() == Type.Kind.DATE;
    style = locale == null ? null : new Numbers.Style(locale);
    isNumber = type.isNumber();
    if (isNumber) {
      usual = Numbers.parser(type);
    } else if (type.kind() == Type.Kind.TIMESTAMP && formats.isEmpty()) {
      usual = IsoTime::pack;
    } else {
      usual = type.kind() == Type.Kind.BOOLEAN ? Conversion::truth : Packed.Parser.NOTHING;
    }
    times = type.isTime() ? new Times(formats, zone, dateOnly) : null;
    isoTimes = new Times(Collections.emptyList(), zone, dateOnly);
  }

  /** Text as the field looks at it: every type but String trims it first. */
  public Bytes comparable(Bytes text) {
    if (collapsesSpaces) {
      return Utf8.encodeWithHalfPairs(
          SPACES.matcher(Utf8.decodeWithHalfPairs(text.trimmed())).replaceAll(" "));
    }
    return type.kind() == Type.Kind.STRING ? text : unpadded(text.trimmed());
  }

  /** Web pages and spreadsheets pad a cell with no-break and full-width spaces too. */
  private static Bytes unpadded(Bytes text) {
    boolean isPlain =
        text.length() == 0 || (text.array()[text.start()] | text.array()[text.end() - 1]) >= 0;
    return isPlain
        ? text
        : Utf8.encodeWithHalfPairs(PADDING.matcher(Utf8.decodeWithHalfPairs(text)).replaceAll(""));
  }

  /**
   * Text as nullValues and values look it up. To a number, -999.0 and -9.99E+02 are -999, but 01 is
   * a code of its own.
   */
  public Bytes code(Bytes written, boolean jsonNumber) {
    Bytes text = comparable(written);
    Bytes plain = isNumber && !Numbers.isPadded(text) ? plain(text, jsonNumber, null) : null;
    Bytes number = plain == null ? null : Numbers.times(plain, BigDecimal.ONE);
    return number == null ? text : number;
  }

  /**
   * The value, or null if the text, already trimmed, is not one of this type.
   *
   * @param jsonNumber whether the text spells a JSON number, which no locale changes
   */
  public @Nullable Object convert(byte[] bytes, int from, int to, boolean jsonNumber) {
    if (!isNumber || (takesTextAsItIs() && !Numbers.hasOddSign(bytes, from, to))) {
      return parse(bytes, from, to);
    }
    Bytes text = new Bytes(bytes, from, to);
    if (base64Scale == null || jsonNumber) {
      return convert(text, jsonNumber, factor);
    }
    Bytes number = Numbers.fromBase64(text, base64Scale);
    return number == null ? null : convert(number, true, factor);
  }

  /** As {@link #convert} for the usual values, with no object made. */
  public Packed.Parser parser() {
    return takesTextAsItIs() ? usual : Packed.Parser.NOTHING;
  }

  private @Nullable Object convert(Bytes text, boolean jsonNumber, @Nullable BigDecimal by) {
    Bytes plain = isNumber ? plain(text, jsonNumber, by) : text;
    return plain == null ? null : parse(plain.array(), plain.start(), plain.end());
  }

  /** Reads a text in which a number is spelled plainly. */
  private @Nullable Object parse(byte[] bytes, int from, int to) {
    long packed = usual.parse(bytes, from, to);
    if (packed != Packed.NONE) {
      return Packed.box(packed, type);
    }
    Bytes text = new Bytes(bytes, from, to);
    if (isNumber) {
      return Numbers.parseRare(text, type);
    }
    return times != null ? times.convert(text) : type.kind() == Type.Kind.BOOLEAN ? null : text;
  }

  /** Whether a number in the payload is the value, with no locale or factor between. */
  public boolean takesTextAsItIs() {
    return style == null && factor == null && base64Scale == null;
  }

  /** The number that a text stands for, whether it fits the type or not; null if it is none. */
  public @Nullable BigDecimal number(Bytes text) {
    Bytes plain = base64Scale == null ? plain(text, false, factor) : null;
    Numeral number = plain == null || !type.isNumber() ? null : Numeral.parse(plain);
    return number == null ? null : number.toDecimal(2 * Type.MOST_DIGITS, Type.MOST_DIGITS);
  }

  private @Nullable Bytes plain(Bytes text, boolean jsonNumber, @Nullable BigDecimal by) {
    Bytes plain = jsonNumber ? text : style == null ? Numbers.signFirst(text) : style.plain(text);
    return plain == null || by == null ? plain : Numbers.times(plain, by);
  }

  /**
   * A value that the contract itself gives, in the field's format or in the standard one. No factor
   * applies to it.
   */
  public @Nullable Object literal(String written, boolean jsonNumber) {
    Bytes text = comparable(Bytes.of(written));
    if (type.kind() == Type.Kind.DOUBLE && NOT_FINITE.contains(text.toString())) {
      return Double.valueOf(text.toString());
    }
    Object value = convert(text, jsonNumber, null);
    if (value != null) {
      return value;
    }
    return type.isTime() ? isoTimes.convert(text) : convert(text, true, null);
  }

  /** 1 and 0, and true and false in any letter case. */
  private static long truth(byte[] bytes, int from, int to) {
    int length = to - from;
    if (length == 1 && (bytes[from] | 1) == '1') {
      return bytes[from] & 1;
    } else if (length / 2 != 2) {
      return Packed.NONE;
    }
    // No branch tells four letters from five, since a processor could not guess it.
    long lower = Words.head(Words.getPadded(bytes, from) | Words.ONES * 0x20, length);
    return lower == TRUE_AND_FALSE[length & 1] ? 5 - length : Packed.NONE;
  }

  /** A converted value as JSON writes it, less any quotes. */
  public static String text(Object value) {
    if (value instanceof LocalDateTime) {
      String utc = instant(value).toString();
      return utc.substring(0, utc.length() - 1);
    }
    return value instanceof BigDecimal ? ((BigDecimal) value).toPlainString() : value.toString();
  }

  /** A Timestamp on one time line, where a wall-clock time counts as UTC. */
  public static Instant instant(Object timestamp) {
    return timestamp instanceof Instant
        ? (Instant) timestamp
        : ((LocalDateTime) timestamp).toInstant(ZoneOffset.UTC);
  }

  /** Whether this is a Double that only a contract's own literal can give. */
  public static boolean isNotFinite(Object value) {
    return value instanceof Double && !Double.isFinite((Double) value);
  }
}
