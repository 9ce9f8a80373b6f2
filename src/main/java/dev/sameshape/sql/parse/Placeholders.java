package dev.sameshape.sql.parse;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Finds the variables that have no value yet, and that a scheduler will fill in. */
public final class Placeholders {
  private static final Pattern IN_TEXT =
      Pattern.compile("\\$\\{[^${}]*+}|\\$\\[[^$\\]]*+]|\\{\\{[^{}]*+}}");

  /** In a name, the forms of shells, of templates and of MaxCompute are variables too. */
  static final Pattern IN_NAME =
      Pattern.compile(IN_TEXT.pattern() + "|\\$\\w++|(?:#|@@?)?\\{[^{}]*+}|%\\(\\w++\\)[sd]");

  private Placeholders() {}

  /** Whether text holds a variable, such as <code>${bizdate}</code>. */
  public static boolean hasVariable(String text) {
    return mayHaveVariable(text) && IN_TEXT.matcher(text).find();
  }

  /** Few texts have a character that any form needs, and the others need no search. */
  public static boolean mayHaveVariable(String text) {
    return text.indexOf('{') >= 0
        || text.indexOf('$') >= 0
        || (text.indexOf('%') >= 0 && text.contains("%("));
  }

  public static boolean nameHasVariable(String name) {
    return IN_NAME.matcher(name).find();
  }

  /** Whether a name is a variable and nothing more. */
  public static boolean isVariable(String name) {
    return name.startsWith("@") || (mayHaveVariable(name) && IN_NAME.matcher(name).matches());
  }

  /** A name cut at its variables: one piece if it has none. */
  public static List<String> aroundVariables(String name) {
    return Arrays.asList(IN_NAME.split(name, -1));
  }
}
