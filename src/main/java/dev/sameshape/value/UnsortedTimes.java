package dev.sameshape.value;

import java.util.regex.Pattern;

/** Knows the spellings of a time in which a later one may be the lesser text. */
public final class UnsortedTimes {
  private static final String WEEKDAY = "(\\p{L}+[., ]+)?";
  private static final String DAY = "(0?[1-9]|[12]\\d|3[01])";
  private static final String MONTH = "\\p{L}{3,9}";

  private static final Pattern START =
      Pattern.compile(
          String.join(
              "|",
              // 3/1/24 and 01.03.2024
              DAY + "([-/]" + DAY + "[-/]\\d\\d(\\d\\d)?|\\. ?" + DAY + "\\. ?\\d{4})(?![-\\d])",
              // Fri, 01 Mar 2024 and 2024-Mar-01
              WEEKDAY + "(\\d\\d?|\\d{4})[-./ ]+" + MONTH + "[-./, ]+\\d\\d",
              // March 1, 2024 and Fri Mar 01 10:00
              WEEKDAY + MONTH + "[. ]+\\d\\d?[, ]+\\d\\d",
              // 2024/3/1 and 2024-03-01 9:05
              "\\d{4}[-/.年](\\d[-/.月]\\d|\\d\\d[-/.月](\\d(?!\\d)|\\d\\d日?[T ]\\d:))",
              // A clock of twelve hours
              ".{0,24}\\d:\\d\\d\\h?(?i:[ap]m)\\b"));

  private UnsortedTimes() {}

  public static boolean include(String text) {
    return START.matcher(text.trim()).lookingAt();
  }
}
