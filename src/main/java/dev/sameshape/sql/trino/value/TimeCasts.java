package dev.sameshape.sql.trino.value;

import static dev.sameshape.sql.trino.value.Template.fill;

import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.HiveType.Spelling;

/** How Hive reads text as a date or a timestamp. */
public final class TimeCasts {
  private static final String DATE = "^\\d{1,4}-\\d\\d?-\\d\\d?(?!\\d)";
  private static final String CLOCK = "([01]?\\d|2[0-3]):[0-5]?\\d:[0-5]?\\d(\\.\\d{1,9})?";
  private static final String ISO_CLOCK = "T([01]\\d|2[0-3]):[0-5]\\d(:[0-5]\\d(\\.\\d{1,9})?)?$";

  /** Hive 4 ignores a zone after the time, and takes a time that it cannot read for midnight. */
  private static final String ANY_TIME = "( " + CLOCK + "(?=\\d*$| ?[A-Z+-])|" + ISO_CLOCK + ")?";

  /** Hive 3 reads nothing of a time that has a T and a zone. */
  private static final String ISO_DATE = "^\\d{4}-\\d\\d-\\d\\dT[\\d:.]+[Z+-]";

  private static final String FULL_TIME = "( " + CLOCK + "$|" + ISO_CLOCK + ")";

  private final Context context;

  TimeCasts(Context context) {
    this.context = context;
  }

  public Expr date(Expr value) {
    HiveType from = value.type;
    HiveType result = HiveType.DATE.nullable(from.nullable);
    if (from.is(Kind.DATE)) {
      return value;
    }
    if (from.spelling != Spelling.ANYTHING && value.constant != null) {
      return Constants.date(value.requireString());
    }
    if (from.is(Kind.TIMESTAMP, Kind.VOID) || from.spelling == Spelling.DATE) {
      return value.castTo(result);
    }
    if (from.spelling == Spelling.TIMESTAMP) {
      return fill(result, "CAST(SUBSTR(#1, 1, 10) AS DATE)", value);
    }
    return context.routines.call("to_date", text(value), this::parseDate);
  }

  private Expr parseDate(Expr text) {
    if (!context.has(Trait.GUESSES_AT_MALFORMED_DATES)) {
      String template = "TRY_CAST(REGEXP_EXTRACT(" + Casts.TRIMMED + ", '" + DATE + "') AS DATE)";
      return fill(HiveType.DATE, template, text);
    }
    boolean cuts = context.has(Trait.IGNORES_WHAT_FOLLOWS_A_DATE) && text.constant == null;
    Expr day = cuts ? fill(text.type, "SPLIT_PART(" + Casts.TRIMMED + ", ' ', 1)", text) : text;
    return wellFormed(day, "?").castTo(HiveType.DATE);
  }

  public Expr timestamp(Expr value) {
    HiveType from = value.type;
    if (from.is(Kind.TIMESTAMP)) {
      return value;
    }
    if (from.spelling != Spelling.ANYTHING && value.constant != null) {
      return Constants.timestamp(value.requireString());
    }
    HiveType result = HiveType.TIMESTAMP.nullable(from.nullable);
    if (from.is(Kind.DATE, Kind.VOID) || from.spelling == Spelling.DATE) {
      return fill(result, "CAST(#1 AS TIMESTAMP)", value);
    }
    if (from.spelling == Spelling.TIMESTAMP) {
      return fill(result, "CAST(#1 AS TIMESTAMP(9))", value);
    }
    context.needsNanoseconds |= from.is(Kind.UNKNOWN);
    return context.routines.call("to_timestamp", text(value), this::parseTimestamp);
  }

  /** As {@code hour} reads its argument: a time of day alone will do. */
  Expr clock(Expr value) {
    HiveType from = value.type;
    if (from.is(Kind.TIMESTAMP, Kind.VOID) || from.spelling == Spelling.TIMESTAMP) {
      return timestamp(value);
    }
    context.needsNanoseconds |= from.is(Kind.UNKNOWN);
    if (context.has(Trait.GUESSES_AT_MALFORMED_DATES)) {
      return context.routines.call("to_time", text(value), text -> wellFormed(text, ""));
    }
    String dated = "REGEXP_REPLACE(#1, '^(?=\\d\\d:\\d\\d)', '1970-01-01T')";
    return timestamp(from.is(Kind.DATE) ? value : fill(HiveType.STRING, dated, text(value)));
  }

  /** As {@code unix_timestamp} reads its argument: text must have a time of day. */
  public Expr instant(Expr value) {
    HiveType from = value.type;
    if (from.isTime() || from.is(Kind.VOID) || from.spelling == Spelling.TIMESTAMP) {
      return timestamp(value);
    }
    if (from.is(Kind.UNKNOWN)) {
      context.needsNanoseconds = true;
      String timed = "CAST(#1 AS VARCHAR) || IF(TYPEOF(#1) = 'date', ' 00:00:00', '')";
      return instant(fill(HiveType.STRING, timed, value));
    }
    return context.routines.call("to_instant", text(value), this::parseInstant);
  }

  private Expr parseInstant(Expr text) {
    return context.has(Trait.GUESSES_AT_MALFORMED_DATES)
        ? wellFormed(fill(HiveType.STRING, "IF(#1 LIKE '%:%', #1)", text), "")
        : parse(text, FULL_TIME);
  }

  private Expr parseTimestamp(Expr text) {
    String dated =
        "IF(REGEXP_LIKE(#1, '^\\s*\\d\\d?:\\d'), FAIL('Hive adds the day of the run to a time without a date'), #1)";
    return context.has(Trait.GUESSES_AT_MALFORMED_DATES)
        ? wellFormed(text, "?")
        : parse(fill(text.type, dated, text), ANY_TIME);
  }

  private static Expr parse(Expr text, String time) {
    String found = "REGEXP_EXTRACT(" + Casts.TRIMMED + ", '" + DATE + time + "')";
    return fill(
        HiveType.TIMESTAMP, "TRY_CAST(REPLACE(" + found + ", 'T', ' ') AS TIMESTAMP(9))", text);
  }

  /**
   * Hive 2 and 3 read a malformed date differently in each function, often as some other day. So
   * one stops the query, while text that is nothing like a date is NULL.
   */
  private Expr wellFormed(Expr text, String optionalTime) {
    boolean skipsIso = context.has(Trait.HAS_NULL_FOR_ZONED_ISO_TIMES);
    String literal = text.string();
    if (literal != null
        && literal.matches("(?s).*\\d[-:]\\d+[-:]\\d.*")
        && !(skipsIso && literal.matches(ISO_DATE + ".*"))) {
      throw Refusal.OLDER_HIVE.raise();
    }
    String valid = "^(?!0|1[0-5])\\d{4}-\\d\\d?-\\d\\d?( " + CLOCK + ")" + optionalTime + "\\z";
    String template =
        ("CASE WHEN REGEXP_LIKE(#1, '" + valid + "')")
            + " THEN COALESCE(TRY_CAST(#1 AS TIMESTAMP(9)), FAIL('Malformed date: ' || #1))"
            + (skipsIso ? " WHEN REGEXP_LIKE(#1, '" + ISO_DATE + "') THEN NULL" : "")
            + " WHEN REGEXP_LIKE(#1, '\\d[-:]\\d+[-:]\\d') THEN FAIL('Malformed date: ' || #1) END";
    return fill(HiveType.TIMESTAMP, template, text);
  }

  /** Dates and timestamps of an unknown type come through their text unharmed. */
  private static Expr text(Expr value) {
    if (!value.type.isText() && !value.type.is(Kind.UNKNOWN, Kind.DATE)) {
      throw Refusal.of(value.type);
    }
    return value.type.is(Kind.STRING) ? value : value.castTo(HiveType.STRING);
  }
}
