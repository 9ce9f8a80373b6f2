package dev.sameshape.value;

import static dev.sameshape.value.PatternText.ERA_LETTERS;
import static dev.sameshape.value.PatternText.PART;
import static dev.sameshape.value.PatternText.has;
import static dev.sameshape.value.PatternText.hasShortYear;
import static dev.sameshape.value.PatternText.withPlainSpaces;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.CallException;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.Temporal;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalField;
import java.time.temporal.TemporalQueries;
import java.time.temporal.TemporalUnit;
import java.time.temporal.ValueRange;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/** A {@code java.time} pattern, with our own reading of zone names and of two-digit years. */
public final class TimePattern implements Times.Format {
  private static final String SHORT_MONTH = "MMM|LLL";
  private static final String ZONE_LETTERS = "z+|v+";

  /** Carries the number of a zone name through the parser. No pattern letter stands for it. */
  private static final TemporalField ZONE_NAME = new ZoneNameField();

  private final String pattern;
  private final Locale locale;
  private final @Nullable ZoneId home;

  /** The short names of months, or none for the locale's own. */
  private final Map<Long, String> months;

  private final boolean dateOnly;

  /** Whether a text with no day can only mean a whole month, quarter or year. */
  private final boolean allowsPeriods;

  /** The one for zones' names, if the pattern has those, and then the one for their ids. */
  private final List<Format> parsers = new ArrayList<>();

  /** The readers of a pattern, to be tried in turn. With no locale, names are English. */
  public static List<Times.Format> of(
      String pattern,
      @Nullable Locale locale,
      int firstYear,
      @Nullable ZoneId home,
      boolean dateOnly) {
    DigitPattern digits = DigitPattern.of(pattern);
    if (digits != null) {
      return Arrays.asList(digits);
    }
    // 2021-W01-1 is ISO's way to write a day, and Britain counts weeks as ISO does.
    Locale language =
        locale != null ? locale : pattern.matches(".*W'w.*") ? Locale.UK : Locale.ENGLISH;
    List<Times.Format> readers = new ArrayList<>();
    readers.add(
        new TimePattern(pattern, language, Collections.emptyMap(), firstYear, home, dateOnly));
    if (has(pattern, SHORT_MONTH)) {
      MonthNames.others(language)
          .forEach(
              months ->
                  readers.add(
                      new TimePattern(pattern, language, months, firstYear, home, dateOnly)));
    }
    return readers;
  }

  TimePattern(
      String written,
      Locale locale,
      Map<Long, String> months,
      int firstYear,
      @Nullable ZoneId home,
      boolean dateOnly) {
    pattern = PatternText.asMeant(written, locale, home != null);
    this.months = months;
    this.locale = locale;
    this.home = home;
    this.dateOnly = dateOnly;
    allowsPeriods = !has(pattern, "[YwWEecF]+");
    try {
      if (has(pattern, ZONE_LETTERS)) {
        parsers.add(formatter(firstYear, true).toFormat());
      }
      parsers.add(formatter(firstYear, false).toFormat());
      ZonedDateTime sample = ZonedDateTime.of(2017, 11, 19, 13, 58, 36, 0, ZoneId.of("UTC"));
      if (months.isEmpty()) {
        DateTimeFormatter plain = formatter(2000, false);
        resolve(plain.parse(plain.format(sample)));
      }
    } catch (IllegalArgumentException | DateTimeException invalid) {
      throw new CallException(
          "invalid dateFormat '"
              + written
              + "': "
              + invalid.getMessage()
              + PatternText.slips(written)
              + ". Write a pattern such as yyyy-MM-dd HH:mm:ss, or one of epochDays, epochSeconds,"
              + " epochMillis, epochMicros and epochNanos");
    }
  }

  private DateTimeFormatter formatter(int firstYear, boolean named) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    int done = 0;
    for (Matcher part = PART.matcher(pattern); part.find(); ) {
      String letters = part.group();
      boolean isYear = hasShortYear(letters);
      boolean isMonth = !months.isEmpty() && letters.matches(SHORT_MONTH);
      if (isYear || isMonth || letters.matches(ZONE_LETTERS)) {
        builder.appendPattern(pattern.substring(done, part.start()));
        done = part.end();
        if (isYear) {
          ChronoField year = letters.startsWith("y") ? ChronoField.YEAR_OF_ERA : ChronoField.YEAR;
          builder.appendValueReduced(year, 2, letters.length() == 2 ? 2 : 4, firstYear);
        } else if (isMonth) {
          builder.appendText(ChronoField.MONTH_OF_YEAR, months);
        } else if (named) {
          builder.appendText(ZONE_NAME, ZoneNames.NUMBERED);
        } else {
          builder.appendZoneId();
        }
      }
    }
    builder.appendPattern(pattern.substring(done));
    // Only strict mode refuses 30 February, and there an era that is optional needs a default.
    return (has(pattern, ERA_LETTERS) ? builder.parseDefaulting(ChronoField.ERA, 1) : builder)
        .toFormatter(locale)
        .withResolverStyle(ResolverStyle.STRICT);
  }

  @Override
  public @Nullable Temporal parse(Bytes written) {
    String text = withPlainSpaces(written.toString());
    for (Format parser : parsers) {
      // Unlike the formatter itself, this throws nothing at a text of another pattern.
      ParsePosition end = new ParsePosition(0);
      Object parsed = parser.parseObject(text, end);
      if (parsed != null && end.getIndex() == text.length()) {
        return resolve((TemporalAccessor) parsed);
      }
    }
    return null;
  }

  private Temporal resolve(TemporalAccessor parsed) {
    LocalDate day = parsed.query(TemporalQueries.localDate());
    LocalDate date = day != null ? day : startOfPeriod(parsed);
    LocalTime time = parsed.query(TemporalQueries.localTime());
    if (time == null
        && (parsed.isSupported(ChronoField.HOUR_OF_AMPM)
            || parsed.isSupported(ChronoField.HOUR_OF_DAY)
            || parsed.isSupported(ChronoField.MINUTE_OF_HOUR))) {
      throw new DateTimeException(
          "it does not give a whole time; ss is seconds, and hh needs an AM or PM marker (a)");
    }
    ZoneId zone =
        dateOnly ? null : zone(parsed, time == null ? date.atStartOfDay() : date.atTime(time));
    if (time == null) {
      return zone == null ? date : date.atStartOfDay(zone).toOffsetDateTime();
    }
    return zone == null ? date.atTime(time) : Times.inZone(date.atTime(time), zone);
  }

  private @Nullable ZoneId zone(TemporalAccessor parsed, LocalDateTime time) {
    ZoneId offset = parsed.query(TemporalQueries.offset());
    if (offset != null || !parsed.isSupported(ZONE_NAME)) {
      return offset != null ? offset : parsed.query(TemporalQueries.zone());
    }
    return ZoneNames.resolve(parsed.getLong(ZONE_NAME), time, home);
  }

  private LocalDate startOfPeriod(TemporalAccessor parsed) {
    if (!allowsPeriods
        || !parsed.isSupported(ChronoField.YEAR)
        || Arrays.stream(ChronoField.values())
            .filter(field -> field.isTimeBased() || field == ChronoField.DAY_OF_MONTH)
            .anyMatch(parsed::isSupported)) {
      throw new DateTimeException("it does not give a year (yyyy), a month (MM) and a day (dd)");
    }
    TemporalField quarter = IsoFields.QUARTER_OF_YEAR;
    int month = 1;
    if (parsed.isSupported(ChronoField.MONTH_OF_YEAR)) {
      month = parsed.get(ChronoField.MONTH_OF_YEAR);
    } else if (parsed.isSupported(quarter)) {
      month = 3 * quarter.range().checkValidIntValue(parsed.getLong(quarter), quarter) - 2;
    }
    return LocalDate.of(parsed.get(ChronoField.YEAR), month, 1);
  }

  /** A field that only a parser ever sets. */
  private static final class ZoneNameField implements TemporalField {
    @Override
    public TemporalUnit getBaseUnit() {
      return ChronoUnit.FOREVER;
    }

    @Override
    public TemporalUnit getRangeUnit() {
      return ChronoUnit.FOREVER;
    }

    @Override
    public ValueRange range() {
      return ValueRange.of(0, Integer.MAX_VALUE);
    }

    @Override
    public ValueRange rangeRefinedBy(TemporalAccessor time) {
      return range();
    }

    @Override
    public boolean isDateBased() {
      return false;
    }

    @Override
    public boolean isTimeBased() {
      return false;
    }

    @Override
    public boolean isSupportedBy(TemporalAccessor time) {
      return false;
    }

    @Override
    public long getFrom(TemporalAccessor time) {
      throw new DateTimeException("it has no zone name");
    }

    @Override
    public <R extends Temporal> R adjustInto(R time, long value) {
      throw new DateTimeException("a zone name cannot be set");
    }
  }
}
