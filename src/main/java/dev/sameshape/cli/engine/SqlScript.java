package dev.sameshape.cli.engine;

import dev.sameshape.table.dialect.SqlText;
import dev.sameshape.tree.CallException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Cuts a Spark SQL script at the semicolons outside strings, quoted names and comments. */
final class SqlScript {
  /** Spark itself fills in {@code ${env:X}} and {@code ${system:x}}. */
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{(?:(?:hivevar|hiveconf|spark|sparkconf):)?([\\p{L}\\p{N}_.-]+)}");

  /** One statement, with spaces where its comments were. */
  static final class Statement {
    final String source;
    final int line;
    final String text;

    /** The characters that stand in a string. */
    private final BitSet quoted;

    private Statement(String source, int line, String text, BitSet quoted) {
      this.quoted = quoted;
      this.source = source;
      this.line = line;
      this.text = text;
    }

    /**
     * The text with its variables filled in, as text within a string. Spark would take an unknown
     * one as empty.
     */
    String substitute(Function<String, @Nullable String> variables) {
      StringBuffer result = new StringBuffer();
      Matcher variable = VARIABLE.matcher(text);
      while (variable.find()) {
        String value = variables.apply(variable.group(1));
        if (value == null) {
          throw new CallException(
              String.format(
                  "%s has no value. Give it with --define %s=VALUE or, if it is plain text, start"
                      + " the script with SET spark.sql.variable.substitute=false;",
                  variable.group(), variable.group(1)));
        }
        variable.appendReplacement(
            result,
            Matcher.quoteReplacement(quoted.get(variable.start()) ? escaped(value) : value));
      }
      return variable.appendTail(result).toString();
    }

    private static String escaped(String value) {
      String literal = SqlText.literal(value);
      return literal.substring(1, literal.length() - 1).replace("\"", "\\\"");
    }
  }

  private final String source;
  private final String script;
  private final List<Statement> statements = new ArrayList<>();
  private final StringBuilder current = new StringBuilder();
  private BitSet quoted = new BitSet();
  private int at;
  private int line = 1;
  private int firstLine;

  private SqlScript(String source, String script) {
    this.source = source;
    // Line ends inside a string must not depend on the editor that saved the file.
    this.script = script.replaceAll("^\uFEFF", "").replaceAll("\r\n?", "\n");
  }

  static List<Statement> split(String source, String script) {
    return new SqlScript(source, script).split();
  }

  private List<Statement> split() {
    while (at < script.length()) {
      char c = script.charAt(at);
      if (c == ';') {
        endStatement();
        at++;
      } else if (c == '\'' || c == '"' || c == '`') {
        int start = current.length();
        boolean escapes = c != '`' && !isRawString();
        copy(endOfQuote(c, escapes));
        quoted.set(start, current.length(), escapes);
      } else if (script.startsWith("--", at)) {
        int end = script.indexOf('\n', at);
        blank(end < 0 ? script.length() : end);
      } else if (script.startsWith("/*+", at)) {
        copy(endOfComment());
      } else if (script.startsWith("/*", at)) {
        blank(endOfComment());
      } else if (Character.isWhitespace(c)) {
        blank(at + 1);
      } else {
        copy(at + 1);
      }
    }
    endStatement();
    return statements;
  }

  private int endOfQuote(char quote, boolean escapes) {
    for (int i = at + 1; i < script.length(); i++) {
      if (script.charAt(i) == quote) {
        return i + 1;
      } else if (escapes && script.charAt(i) == '\\') {
        i++;
      }
    }
    throw neverClosed(String.valueOf(quote));
  }

  /** Whether the quote here follows a lone r, as in {@code r'\d'}. */
  private boolean isRawString() {
    return script.regionMatches(true, at - 1, "r", 0, 1)
        && (at < 2 || !Character.isJavaIdentifierPart(script.charAt(at - 2)));
  }

  /** Spark's comments nest. */
  private int endOfComment() {
    int depth = 0;
    for (int i = at; i < script.length(); i++) {
      if (script.startsWith("/*", i)) {
        depth++;
        i++;
      } else if (script.startsWith("*/", i)) {
        i++;
        if (--depth == 0) {
          return i + 1;
        }
      }
    }
    throw neverClosed("/*");
  }

  private CallException neverClosed(String opening) {
    return new CallException(source + ":" + line + ": this " + opening + " is never closed");
  }

  private void copy(int end) {
    if (current.length() == 0) {
      firstLine = line;
    }
    while (at < end) {
      current.append(next());
    }
  }

  private void blank(int end) {
    while (at < end) {
      char c = next();
      if (current.length() > 0) {
        current.append(c == '\n' ? c : ' ');
      }
    }
  }

  private char next() {
    char c = script.charAt(at++);
    line += c == '\n' ? 1 : 0;
    return c;
  }

  private void endStatement() {
    if (current.length() > 0) {
      statements.add(new Statement(source, firstLine, current.toString().trim(), quoted));
      quoted = new BitSet();
      current.setLength(0);
    }
  }
}
