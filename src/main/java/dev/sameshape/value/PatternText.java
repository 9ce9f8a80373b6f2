package dev.sameshape.value;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the letters of a {@code java.time} pattern say, and what their writer meant by them. */
public final class PatternText {
  /** Quoted text, or a run of one letter. */
  static final Pattern PART = Pattern.compile("'[^']*'|([a-zA-Z])\\1*");

  static final String ERA_LETTERS = "G+";

  private static final Pattern QUOTED_UTC = Pattern.compile("'(|.*[^a-zA-Z])(Z|UTC|GMT)'");

  /** Letters from other languages' patterns, and what to say of them. */
  private static final String[][] SLIPS = {
    {"[^w]*Y[^w]*", "YYYY is the year of a week, and yyyy that of a day"},
    {"(?=.*M).*D.*", "DD is the day of the year, and dd that of the month"},
    {".*[Hh]:M.*|[^MHhKk]*m[^MHhKk]*([Hh].*)?", "MM is the month, and mm the minutes"},
  };

  private PatternText() {}

  public static boolean hasShortYear(String pattern) {
    return has(pattern, "yy?|uu?");
  }

  static boolean has(String pattern, String letters) {
    Matcher part = PART.matcher(pattern);
    boolean found = false;
    while (!found && part.find()) {
      found = part.group().matches(letters);
    }
    return found;
  }

  /** What a message should add about a pattern's likely slips; empty if it has none. */
  public static String slips(String pattern) {
    String letters = pattern.replaceAll("'[^']*'", "");
    if (letters.contains("%")) {
      return "; the letters are Java's, with no %";
    }
    StringBuilder slips = new StringBuilder();
    for (String[] slip : SLIPS) {
      slips.append(letters.matches(slip[0]) ? "; " + slip[1] : "");
    }
    return Epoch.isUnit(pattern) ? "" : slips.toString();
  }

  /**
   * The pattern to read by.
   *
   * @param hasZone whether the field has a timeZone, as for a sender that puts a Z after any time
   */
  static String asMeant(String written, Locale locale, boolean hasZone) {
    StringBuffer meant = new StringBuffer();
    boolean lacksZone = !hasZone && !has(written, "[VvzOXxZ]+");
    Matcher part = PART.matcher(withPlainSpaces(written));
    while (part.find()) {
      String letters = part.group();
      if (letters.startsWith("y") && !has(written, ERA_LETTERS)) {
        letters = letters.replace('y', 'u'); // java.time resolves it in a step less
      } else if (letters.matches("M{5}|L{5}") && sharesInitials(locale)) {
        letters = letters.substring(1); // an initial would be a guess, so it is the name
      } else if (lacksZone) {
        letters = withUtc(letters);
      }
      part.appendReplacement(meant, Matcher.quoteReplacement(letters));
    }
    return part.appendTail(meant).toString();
  }

  /** In quotes, a Z would be only a letter, and the time would lose its zone. */
  private static String withUtc(String part) {
    Matcher zone = QUOTED_UTC.matcher(part);
    if (!zone.matches()) {
      return part;
    }
    return (zone.group(1).isEmpty() ? "" : "'" + zone.group(1) + "'")
        + (zone.group(2).equals("Z") ? "X" : "z");
  }

  /** Newer systems put a narrow space before AM and PM. */
  static String withPlainSpaces(String text) {
    return text.indexOf('\u202F') < 0 ? text : text.replaceAll("(?<=[\\dms])\u202F", " ");
  }

  private static boolean sharesInitials(Locale locale) {
    return Stream.of(Month.values())
            .map(month -> month.getDisplayName(TextStyle.NARROW, locale))
            .distinct()
            .count()
        < 12;
  }
}
