package dev.sameshape.value;

import static java.util.stream.Collectors.toSet;

import dev.sameshape.bytes.Bytes;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The units in which senders count the time since 1970, from the longest to the shortest. */
public enum Epoch {
  DAYS("epochDays", 7, 0),
  SECONDS("epochSeconds", 11, 9),
  MILLIS("epochMillis", 14, 6),
  MICROS("epochMicros", 17, 3),
  NANOS("epochNanos", 21, 0);

  private static final int DIGITS_OF_NANOS = 21;

  private final String format;

  /** Among several units, this one takes counts of up to so many digits: past the year 5000. */
  private final int mostDigits;

  /** How many digits may follow the point. */
  private final int places;

  Epoch(String format, int mostDigits, int places) {
    this.format = format;
    this.mostDigits = mostDigits;
    this.places = places;
  }

  public static boolean isUnit(String format) {
    return Arrays.stream(values()).anyMatch(unit -> unit.format.equalsIgnoreCase(format));
  }

  /**
   * Reads counts in the units that a field lists; among several, a count's size decides. A moment
   * falls on its date in {@code zone}, or else in UTC.
   */
  private static Times.Format among(List<String> formats, @Nullable ZoneId zone) {
    Epoch[] units =
        Arrays.stream(values())
            .filter(unit -> formats.stream().anyMatch(unit.format::equalsIgnoreCase))
            .toArray(Epoch[]::new);
    return text -> read(text, units, zone == null ? ZoneOffset.UTC : zone);
  }

  /**
   * As {@link #among}, for the years in which counts are likely. Others are first tried as the
   * digits of a date, for 20240305 is hardly a second of 1970.
   */
  public static Times.Format likely(List<String> formats, @Nullable ZoneId zone) {
    Times.Format any = among(formats, zone);
    return text -> {
      Temporal time = any.parse(text);
      int year = time == null ? 0 : time.get(ChronoField.YEAR);
      return year >= 1980 && year < 2200 ? time : null;
    };
  }

  /**
   * As {@link #among}, for what no pattern has read. Digits as long as a listed {@code yyyyMMdd} or
   * the like are then a wrong date.
   */
  public static Times.Format unlikely(List<String> formats, @Nullable ZoneId zone) {
    Times.Format any = among(formats, zone);
    Set<Integer> dates =
        formats.stream()
            .filter(format -> format.matches("[yuMdHmsS]+"))
            .map(String::length)
            .collect(toSet());
    return text ->
        dates.contains(text.length())
                && Numeral.skipDigits(text.array(), text.start(), text.end()) == text.end()
            ? null
            : any.parse(text);
  }

  private static @Nullable Temporal read(Bytes text, Epoch[] units, ZoneId zone) {
    Numeral count = Numeral.parse(text);
    if (count == null || Numbers.isCut(text)) {
      return null;
    }
    int unit = 0;
    while (unit < units.length - 1 && count.wholeDigits() > units[unit].mostDigits) {
      unit++;
    }
    return units[unit].read(count, zone);
  }

  private @Nullable Temporal read(Numeral numeral, ZoneId zone) {
    BigDecimal count = numeral.toDecimal(this == DAYS ? mostDigits : DIGITS_OF_NANOS, places);
    if (count == null) {
      return null;
    } else if (this == DAYS) {
      return LocalDate.ofEpochDay(count.longValue());
    }
    BigDecimal seconds = count.movePointLeft(9 - places);
    long whole = seconds.longValue();
    long nanos = seconds.subtract(BigDecimal.valueOf(whole)).movePointRight(9).longValue();
    return OffsetDateTime.ofInstant(Instant.ofEpochSecond(whole, nanos), zone);
  }
}
