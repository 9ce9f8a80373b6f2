package dev.sameshape.value;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Words;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneOffset;
import java.time.temporal.Temporal;
import org.jspecify.annotations.Nullable;

/** Reads ISO 8601 straight from bytes, several times faster than a DateTimeFormatter. */
public final class IsoTime {
  private static final int NO_OFFSET = Integer.MIN_VALUE;
  private static final int DATE_LENGTH = "2024-03-05".length();

  private static final long YEAR_AND_MONTH = Words.of("0000-00-");
  private static final long HOUR_AND_MINUTE = Words.of("00:00");
  private static final long TWO_DIGITS = Words.of("00");

  private final byte[] bytes;
  private final int end;
  private int at;
  private boolean isValid = true;

  private int year;
  private int month;
  private int day;
  private int secondOfDay = -1;
  private int nanos;
  private int offsetSeconds = NO_OFFSET;

  private IsoTime(Bytes text) {
    this(text.array(), text.start(), text.end());
  }

  private IsoTime(byte[] bytes, int from, int to) {
    this.bytes = bytes;
    at = from;
    end = to;
  }

  /** A LocalDate, a LocalDateTime or an OffsetDateTime; null if the text is none of them. */
  public static @Nullable Temporal parse(Bytes text) {
    IsoTime time = new IsoTime(text);
    return time.read() ? time.temporal() : null;
  }

  /**
   * A time that has an offset, whole microseconds and a year that all engines store, as {@link
   * Packed}; or none.
   */
  public static long pack(byte[] bytes, int from, int to) {
    IsoTime time = new IsoTime(bytes, from, to);
    if (!time.read()
        || time.offsetSeconds == NO_OFFSET
        || time.nanos % 1000 != 0
        || time.year < 1972
        || time.year > 9997) {
      return Packed.NONE;
    }
    long midnight = LocalDate.of(time.year, time.month, time.day).toEpochDay() * 86_400;
    return (midnight + time.secondOfDay - time.offsetSeconds) * 1_000_000 + time.nanos / 1000;
  }

  /** The start of a day that has an offset, as XML Schema's {@code 2020-05-13-05:00}; or null. */
  static @Nullable OffsetDateTime parseZonedDate(Bytes text) {
    IsoTime time = new IsoTime(text);
    int rest = text.length() - DATE_LENGTH;
    if ((rest != "Z".length() && rest != "+05:00".length()) || !time.readDate()) {
      return null;
    }
    boolean hasForm = rest == 1 || time.bytes[time.end - 3] == ':';
    time.secondOfDay = 0;
    time.offsetSeconds = time.offset();
    // No zone has any other offset, so those are times behind a dash.
    boolean isZone = time.offsetSeconds % (15 * 60) == 0 && time.offsetSeconds >= -12 * 3600;
    return hasForm && isZone && time.isValid && time.at == time.end
        ? (OffsetDateTime) time.temporal()
        : null;
  }

  private Temporal temporal() {
    LocalDate date = LocalDate.of(year, month, day);
    if (secondOfDay < 0) {
      return date;
    }
    LocalDateTime time = date.atStartOfDay().plusNanos(1_000_000_000L * secondOfDay + nanos);
    return offsetSeconds == NO_OFFSET
        ? time
        : time.atOffset(ZoneOffset.ofTotalSeconds(offsetSeconds));
  }

  private boolean read() {
    if (!readDate()) {
      return false;
    }
    if (take('T') || take(' ') || take('t')) {
      readTime();
    }
    return isValid && at == end;
  }

  private boolean readDate() {
    if (end - at < DATE_LENGTH) {
      return false;
    }
    long numbers = takeForm(YEAR_AND_MONTH);
    year = 100 * numberAt(numbers, 0) + numberAt(numbers, 2);
    month = numberAt(numbers, 5);
    day = twoDigits();
    isValid &= month >= 1 && month <= 12 && day >= 1;
    return isValid && (day <= 28 || day <= Month.of(month).length(Year.isLeap(year)));
  }

  private void readTime() {
    long numbers = takeForm(HOUR_AND_MINUTE);
    int hour = numberAt(numbers, 0);
    int minute = numberAt(numbers, 3);
    boolean hasSeconds = take(':');
    int second = hasSeconds ? twoDigits() : 0;
    nanos = hasSeconds && (take('.') || take(',')) ? nanos() : 0;
    secondOfDay = 3600 * hour + 60 * minute + second;
    isValid &=
        (hour < 24 && minute < 60 && second < 60) || (hour == 24 && (minute | second | nanos) == 0);
    if (at < end) {
      offsetSeconds = offset();
    }
  }

  private int nanos() {
    int fraction = 0;
    isValid &= isDigit(at);
    for (int unit = 100_000_000; isDigit(at); unit /= 10) {
      int digit = bytes[at++] - '0';
      isValid &= unit > 0 || digit == 0;
      fraction += digit * unit;
    }
    return fraction;
  }

  private int offset() {
    take(' ');
    if (take('Z') || take('z')) {
      return 0;
    }
    int sign = take('-') ? -1 : 1;
    isValid &= sign < 0 || take('+');
    int hours = twoDigits();
    int minutes = take(':') || at < end ? twoDigits() : 0;
    isValid &= minutes < 60 && 60 * hours + minutes <= 18 * 60;
    return sign * (3600 * hours + 60 * minutes);
  }

  private int twoDigits() {
    return numberAt(takeForm(TWO_DIGITS), 0);
  }

  /**
   * Takes text that has a form's dashes and colons, and digits for its zeros. Each byte of the
   * result is the number of two digits that starts there.
   */
  private long takeForm(long form) {
    int length = 8 - Long.numberOfLeadingZeros(form) / 8;
    if (at + length > end) {
      isValid = false;
      return 0;
    }
    long digits = (Words.getPadded(bytes, at) ^ form) & (-1L >>> (64 - 8 * length));
    long separators = (form >>> 3) & Words.ONES; // a bit that they have, and the zero has not
    long most = 9 * (Words.ONES - separators);
    isValid &= Words.isUnmarked((most - digits) | digits);
    at += length;
    return 10 * digits + (digits >>> 8);
  }

  private static int numberAt(long numbers, int place) {
    return (int) (numbers >>> (8 * place)) & 0xFF;
  }

  private boolean isDigit(int position) {
    return position < end && bytes[position] >= '0' && bytes[position] <= '9';
  }

  private boolean take(char c) {
    if (at < end && bytes[at] == c) {
      at++;
      return true;
    }
    return false;
  }
}
