package dev.sameshape.sql.bind;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.sameshape.sql.parse.Placeholders;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Hive's patterns for column names, matched in linear time. */
final class ColumnPatterns {
  /** The way to write "all columns but these": {@code (dt|hr)?+.+}. */
  private static final Pattern ALL_BUT = Pattern.compile("\\(([^()]*)\\)\\?\\+\\.\\+");

  private ColumnPatterns() {}

  static boolean isAllBut(String name) {
    return name.endsWith("?+.+") && ALL_BUT.matches(name);
  }

  /** Null for a name that is no pattern. */
  static @Nullable Predicate<String> compile(String name) {
    if (isAllBut(name)) {
      // The first choice that starts a name is never given back, so (dt|dt2) keeps dt2.
      List<String> choices = Arrays.asList(name.substring(1, name.indexOf(')')).split("\\|", -1));
      return column ->
          !column.equals(choices.stream().filter(column::startsWith).findFirst().orElse(null));
    }
    try {
      for (int i = 0; i < name.length(); i++) {
        if ("*+?|[".indexOf(name.charAt(i)) >= 0) {
          return Placeholders.hasVariable(name) ? null : Pattern.compile(name)::matches;
        }
      }
      return null;
    } catch (PatternSyntaxException noPattern) {
      return null;
    }
  }
}
