package dev.sameshape.value;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.TimeZone;

/**
 * The dates and times that an engine stores unchanged. Each method leaves out those that are lost
 * in one way. It is immutable.
 */
public final class StoredTimes {
  public static final StoredTimes ALL = new StoredTimes(new Loss[0], true);

  private static final long START_OF_1900 = LocalDate.of(1900, 1, 1).toEpochDay() * 86_400;

  // But for the skips of clocks, nothing is lost between these, which saves most times the tests.
  private static final long START_OF_1971 = 365 * 86_400L;
  private static final long START_OF_9999 = LocalDate.of(9999, 1, 1).toEpochDay() * 86_400;

  private interface Loss {
    boolean befalls(Temporal time);
  }

  private final Loss[] losses;

  /** Whether it has every instant that {@link IsoTime#pack} gives. */
  public final boolean hasPacked;

  private StoredTimes(Loss[] losses, boolean hasPacked) {
    this.hasPacked = hasPacked;
    this.losses = losses;
  }

  /** Takes a LocalDate, a LocalDateTime or an Instant. */
  public boolean has(Temporal time) {
    for (Loss loss : losses) {
      if (loss.befalls(time)) {
        return false;
      }
    }
    return true;
  }

  /** A time that names no zone becomes an instant in this one, whose clocks may have skipped it. */
  public StoredTimes through(ZoneId zone) {
    return less(
        time -> time instanceof LocalDateTime && Times.isSkipped((LocalDateTime) time, zone));
  }

  /** What one zone's clocks show becomes an instant in another, which may have skipped it. */
  public StoredTimes through(ZoneId shownIn, ZoneId other) {
    return new StoredTimes(losses, false)
        .less(time -> !(time instanceof LocalDate) && Times.isSkipped(shown(time, shownIn), other));
  }

  /** An instant becomes what this zone's clocks show, which may be in the year 0 or 10000. */
  public StoredTimes shownIn(ZoneId zone) {
    return less(time -> isRare(time) && !Times.isInRange(shown(time, zone)));
  }

  /**
   * JDBC's calendar, which the writers of files use too, has no 5 to 14 October 1582. In some zones
   * it also lacks the minutes in which it turns to local mean time. A time must miss those as it is
   * shown, and when a writer has moved it from one zone to another.
   */
  public StoredTimes inOldCalendar(ZoneId shownIn, ZoneId from, ZoneId to) {
    return less(
        time -> {
          if (!isRare(time)) {
            return time instanceof LocalDate && isDropped((LocalDate) time);
          }
          LocalDateTime shown = shown(time, shownIn);
          ZonedDateTime moved = shown.atZone(from).withZoneSameInstant(to);
          return isDropped(shown.toLocalDate())
              || isDropped(moved.toLocalDate())
              || isSkippedIn1900(moved);
        });
  }

  /**
   * ORC stores a fraction of the last second of 1969 a second late: by the clocks of a zone if the
   * engine stores what they show, or else by UTC.
   */
  public StoredTimes inOrc(ZoneId zone, boolean storesShown) {
    return less(
        time -> {
          if (!isRare(time)) {
            return false;
          }
          Instant stored =
              shown(time, zone).atZone(storesShown ? ZoneOffset.UTC : zone).toInstant();
          return stored.getEpochSecond() == -1 && stored.getNano() >= 1_000_000;
        });
  }

  private StoredTimes less(Loss loss) {
    Loss[] more = Arrays.copyOf(losses, losses.length + 1);
    more[losses.length] = loss;
    return new StoredTimes(more, hasPacked);
  }

  /** Whether this is a Timestamp before 1971 or in the last year. */
  private static boolean isRare(Temporal time) {
    if (time instanceof Instant) {
      long second = ((Instant) time).getEpochSecond();
      return second < START_OF_1971 || second >= START_OF_9999;
    }
    return time instanceof LocalDateTime && ((LocalDateTime) time).getYear() < 1971;
  }

  private static LocalDateTime shown(Temporal time, ZoneId zone) {
    return time instanceof Instant
        ? LocalDateTime.ofInstant((Instant) time, zone)
        : (LocalDateTime) time;
  }

  /** Up to 1900, JDBC's calendar gives a zone the standard offset that it has today. */
  private static boolean isSkippedIn1900(ZonedDateTime time) {
    int standard = TimeZone.getTimeZone(time.getZone()).getRawOffset() / 1000;
    return time.toEpochSecond() < START_OF_1900
        && time.toLocalDateTime().toEpochSecond(ZoneOffset.UTC) - standard >= START_OF_1900;
  }

  private static boolean isDropped(LocalDate date) {
    return date.getYear() == 1582
        && date.getMonthValue() == 10
        && date.getDayOfMonth() >= 5
        && date.getDayOfMonth() <= 14;
  }
}
