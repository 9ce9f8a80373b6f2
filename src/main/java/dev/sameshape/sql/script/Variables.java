package dev.sameshape.sql.script;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.sameshape.sql.parse.HiveQlLexer;
import dev.sameshape.sql.parse.Placeholders;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.parse.ScriptLexer;
import java.util.HashMap;
import java.util.Map;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/**
 * Fills in a script's variables, from values that are given and from its own SET statements. One
 * without a value stays as written, and every line keeps its number.
 */
public final class Variables {
  private static final String BRACED = "\\$\\{([^${}\\r\\n]*)}|\\{\\{ *([^{} \\r\\n]+) *}}";
  private static final Pattern IN_TEXT = Pattern.compile(BRACED);

  /** In a string, {@code $name} is more likely a part of a pattern or a price. */
  private static final Pattern IN_NAMES =
      Pattern.compile(BRACED + "|\\$([A-Za-z_]\\w*)|(?:#|@@?)?\\{([\\w.]+)}|%\\((\\w+)\\)[sd]");

  private static final Pattern ASSIGNMENT = Pattern.compile("(?is)set\\s+([^\\s=]+)\\s*=(.*)");

  /** What starts a variable's name where a setting's could stand. */
  public static final String VARIABLE = "hivevar:";

  private static final String SETTING = "hiveconf:";

  /** Hive's own limit on variables inside variables. */
  private static final int DEEPEST = 40;

  /** The values by name. Each name starts with one of the two prefixes. */
  private final Map<String, String> values = new HashMap<>();

  private long written;

  private Variables(Map<String, String> defined) {
    defined.forEach((name, value) -> values.put(key(name, VARIABLE), value));
  }

  /**
   * The script with <code>${x}</code>, <code>${hivevar:x}</code>, <code>${hiveconf:x}</code>,
   * <code>
   * {{ x }}</code> and, outside strings, {@code $x}, <code>{x}</code> and {@code %(x)s} replaced. A
   * SET holds from there on.
   *
   * @param defined values by name, with or without one of the prefixes
   * @throws DataException if the result is longer than a script may be
   */
  static String substitute(String sql, Map<String, String> defined) {
    Script.checkLength(sql.length());
    return Placeholders.mayHaveVariable(sql) ? new Variables(defined).fill(sql) : sql;
  }

  private String fill(String sql) {
    StringBuilder filled = new StringBuilder(sql.length());
    StringBuilder statement = new StringBuilder();
    ScriptLexer lexer = new ScriptLexer(sql);
    for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
      if (token.getChannel() != Token.DEFAULT_CHANNEL) {
        filled.append(token.getText());
        statement.append(token.getType() == HiveQlLexer.SPACE ? token.getText() : " ");
      } else if (token.getType() == HiveQlLexer.SEMICOLON) {
        filled.append(token.getText());
        assign(statement.toString().replace('\uFEFF', ' ').trim());
        statement.setLength(0);
      } else {
        String text =
            fill(token.getText(), token.getType() == HiveQlLexer.STRING ? IN_TEXT : IN_NAMES);
        filled.append(text);
        statement.append(text);
      }
    }
    return filled.toString();
  }

  private void assign(String statement) {
    if (statement.regionMatches(true, 0, "set", 0, 3)) {
      Matcher assignment = ASSIGNMENT.matcher(statement);
      if (assignment.matches()) {
        String key = key(assignment.group(1), SETTING);
        // SET a=${a}_x leaves a without a value, if it had none.
        String end = key.substring(key.indexOf(':') + 1) + "}";
        if (!assignment.group(2).contains("{" + end) && !assignment.group(2).contains(":" + end)) {
          values.put(key, assignment.group(2).trim());
        }
      }
    }
  }

  private String fill(String token, Pattern variables) {
    String text = token;
    for (int depth = 0; depth < DEEPEST && Placeholders.mayHaveVariable(text); depth++) {
      StringBuilder next = new StringBuilder();
      int end = 0;
      for (Matcher variable = variables.matcher(text); variable.find(); ) {
        String value = value(name(variable));
        if (value != null) {
          written += value.length();
          Script.checkLength(written);
          next.append(text, end, variable.start());
          next.append(value.replace('\n', ' ').replace('\r', ' '));
          end = variable.end();
        }
      }
      if (end == 0) {
        break;
      }
      text = next.append(text, end, text.length()).toString();
    }
    return text;
  }

  private static String name(Matcher variable) {
    int group = 1;
    while (variable.group(group) == null) {
      group++;
    }
    return variable.group(group);
  }

  /**
   * Hive keeps variables and settings apart and Spark does not, so each stands in for the other.
   */
  private @Nullable String value(String name) {
    String key = key(name, VARIABLE);
    String other =
        (key.startsWith(VARIABLE) ? SETTING : VARIABLE) + key.substring(key.indexOf(':') + 1);
    return values.getOrDefault(key, values.get(other));
  }

  private static String key(String name, String usualPrefix) {
    return name.startsWith(VARIABLE) || name.startsWith(SETTING) ? name : usualPrefix + name;
  }
}
