package dev.sameshape.value;

import dev.sameshape.bytes.Bytes;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Converts text to a Date or a Timestamp, whatever the JVM's zone and locale. */
public final class Times {
  /** Gives a LocalDate, a LocalDateTime or an OffsetDateTime; else null, or DateTimeException. */
  public interface Format {
    @Nullable Temporal parse(Bytes text);
  }

  private static final int LAST_YEAR = 9999;

  /**
   * Microsoft's and OData's milliseconds since 1970 in UTC, maybe with the sender's offset. Other
   * digits there, such as +0060, are minutes by which some senders have also moved the count.
   */
  private static final Pattern ODATA =
      Pattern.compile("\\\\?/Date\\((-?\\d{1,15})([-+]\\d\\d(?:00|30|45))?\\)\\\\?/");

  private final List<Format> formats;
  private final @Nullable ZoneId zone;
  private final boolean dateOnly;

  /** With no formats, what has only one reading is read: ISO 8601, and OData's times. */
  public Times(List<Format> formats, @Nullable ZoneId zone, boolean dateOnly) {
    this.formats =
        formats.isEmpty()
            ? Arrays.asList(
                dateOnly ? Times::isoDate : IsoTime::parse,
                IsoTime::parseZonedDate,
                text -> odata(text, zone, dateOnly))
            : formats;
    this.zone = zone;
    this.dateOnly = dateOnly;
  }

  public @Nullable Object convert(Bytes text) {
    Object value = null;
    for (int i = 0; value == null && i < formats.size(); i++) {
      value = convert(text, formats.get(i));
    }
    return value;
  }

  /** A time would be dropped. */
  private static @Nullable Temporal isoDate(Bytes text) {
    Temporal date = IsoTime.parse(text);
    return date instanceof LocalDate ? date : null;
  }

  /** It is a date only at midnight: in its own offset, or else in the field's zone. */
  private static @Nullable Temporal odata(Bytes text, @Nullable ZoneId zone, boolean dateOnly) {
    Matcher parts = ODATA.matcher(text.toString());
    if (!parts.matches()) {
      return null;
    }
    Instant instant = Instant.ofEpochMilli(Long.parseLong(parts.group(1)));
    ZoneId own = parts.group(2) == null ? ZoneOffset.UTC : ZoneOffset.of(parts.group(2));
    if (!dateOnly) {
      return instant.atOffset(ZoneOffset.UTC);
    }
    for (ZoneId each : Arrays.asList(own, zone == null ? own : zone)) {
      LocalDate date = instant.atZone(each).toLocalDate();
      if (date.atStartOfDay(each).toInstant().equals(instant)) {
        return date;
      }
    }
    return null;
  }

  /** Whether every engine's columns hold this year. */
  public static boolean isInRange(Temporal time) {
    int year = time.get(ChronoField.YEAR);
    return year >= 1 && year <= LAST_YEAR;
  }

  private @Nullable Object convert(Bytes text, Format format) {
    try {
      Temporal time = format.parse(text);
      if (time == null || !isInRange(time)) {
        return null;
      }
      return dateOnly ? LocalDate.from(time) : timestamp(time);
    } catch (DateTimeException notATime) {
      return null;
    }
  }

  private Object timestamp(Temporal time) {
    if (time instanceof OffsetDateTime) {
      return ((OffsetDateTime) time).toInstant();
    }
    if (time instanceof LocalDate) {
      LocalDate date = (LocalDate) time;
      return zone == null ? date.atStartOfDay() : date.atStartOfDay(zone).toInstant();
    }
    LocalDateTime local = (LocalDateTime) time;
    return zone == null ? local : inZone(local, zone).toInstant();
  }

  /** Refuses a time that the zone's clocks skipped, which would be moved without a word. */
  static OffsetDateTime inZone(LocalDateTime time, ZoneId zone) {
    List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time);
    if (offsets.isEmpty()) {
      throw new DateTimeException("the clocks skipped this time");
    }
    return time.atOffset(offsets.get(0)); // in a repeated hour, the earlier
  }

  static boolean isSkipped(LocalDateTime time, ZoneId zone) {
    return zone.getRules().getValidOffsets(time).isEmpty();
  }
}
