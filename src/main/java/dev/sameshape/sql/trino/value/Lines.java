package dev.sameshape.sql.trino.value;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Breaks long SQL into lines. */
public final class Lines {
  private static final int WIDTH = 100;

  private static final int LONGEST = 300;

  /** A string, a quoted name or a comment. */
  private static final Pattern QUOTED =
      Pattern.compile("(?s)'[^']*+'|\"[^\"]*+\"|--[^\\r\\n]*+|/\\*.*?\\*/");

  /** A line, which runs on through a string or a comment. */
  private static final Pattern LINE = Pattern.compile("([ \\t]*+)(?:" + QUOTED + "|[^\\n])++");

  private Lines() {}

  public static Set<String> quotesAndComments(String sql) {
    Set<String> all = new HashSet<>();
    for (Matcher found = QUOTED.matcher(sql); found.find(); ) {
      all.add(found.group().trim());
    }
    return all;
  }

  /** Wraps the lines of a translation that have grown longer than any that its author wrote. */
  public static String fold(String translation, String source) {
    int longest = LONGEST;
    for (String line : source.split("\n", -1)) {
      longest = Math.max(longest, line.length());
    }
    StringBuilder folded = new StringBuilder();
    int end = 0;
    for (Matcher line = LINE.matcher(translation); line.find(); ) {
      if (line.end() - line.start() > longest) {
        folded
            .append(translation, end, line.start())
            .append(wrap(line.group(), line.group(1) + "  "));
        end = line.end();
      }
    }
    return folded.append(translation, end, translation.length()).toString();
  }

  /**
   * Breaks at a space outside quotes and comments: before WHEN and ELSE, or else after a comma or
   * an operator.
   */
  public static String wrap(String sql, String indent) {
    if (sql.length() <= WIDTH) {
      return sql;
    }
    StringBuilder lines = new StringBuilder();
    int start = 0;
    int space = -1;
    int quotedUpTo = 0;
    Matcher quoted = QUOTED.matcher(sql);
    for (int i = 0; i < sql.length(); i++) {
      boolean branches = false;
      if (i >= quotedUpTo && quoted.region(i, sql.length()).lookingAt()) {
        quotedUpTo = quoted.end();
      }
      if (i >= quotedUpTo && sql.charAt(i) == ' ' && i > start) {
        branches = sql.startsWith("WHEN ", i + 1) || sql.startsWith("ELSE ", i + 1);
        boolean pauses =
            ",+|".indexOf(sql.charAt(i - 1)) >= 0
                || sql.startsWith("THEN ", i + 1)
                || sql.regionMatches(true, i + 1, "OR ", 0, 3)
                || sql.regionMatches(true, i + 1, "AND ", 0, 4);
        space = branches || pauses ? i : space;
      }
      if (space > start && (branches || i - start > WIDTH)) {
        lines.append(sql, start, space).append('\n').append(indent);
        start = space + 1;
      }
    }
    return lines.append(sql, start, sql.length()).toString();
  }
}
