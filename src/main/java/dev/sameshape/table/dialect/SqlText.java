package dev.sameshape.table.dialect;

import static java.util.stream.Collectors.joining;

import dev.sameshape.tree.CallException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Names, texts and comments as every engine spells them. Whatever users wrote stays text. */
public final class SqlText {
  /** What AWS Glue holds of a comment. Hive's own metastore holds one more. */
  private static final int LONGEST_COMMENT = 255;

  private static final int LINE = 100;

  /** Stands for a line break of a user's until the script is whole. No argument can hold it. */
  static final char OWN_LINE = '\0';

  private static final Pattern NAME_PART =
      Pattern.compile("\\G(?:`((?:[^`]|``)++)`|([^.`]++))(?:\\.(?!$)|$)");

  private SqlText() {}

  /** A table or column as a caller typed it, such as {@code db.t} or {@code ${db}.`my table`}. */
  public static String reference(String typed) {
    return qualified(parts(typed));
  }

  public static String qualified(List<String> parts) {
    return parts.stream().map(SqlText::backQuoted).collect(joining("."));
  }

  /** The names between the dots of a reference, without their quotes. */
  public static List<String> parts(String typed) {
    List<String> parts = new ArrayList<>();
    Matcher part = NAME_PART.matcher(typed.trim());
    int end = -1;
    while (part.find()) {
      parts.add(part.group(1) == null ? part.group(2) : part.group(1).replace("``", "`"));
      end = part.end();
    }
    if (end != typed.trim().length()) {
      throw new CallException("'" + typed + "' is not the name of a table or column");
    }
    return parts;
  }

  public static String backQuoted(String name) {
    return '`' + name.replace("`", "``") + '`';
  }

  /** A string literal. A semicolon or ${ is escaped, since clients act on them even in quotes. */
  public static String literal(@Nullable String text) {
    if (text == null) {
      return text("NULL");
    }
    StringBuilder literal = new StringBuilder("'");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < ' ' || c == ';' || text.startsWith("${", i)) {
        literal.append(String.format(Locale.ROOT, "\\%03o", (int) c));
      } else {
        literal.append(c == '\'' || c == '\\' ? "\\" : "").append(c);
      }
    }
    return literal.append('\'').toString();
  }

  /**
   * A text in which each {@code {}} stands for the value of an expression; NULL if one is. Every
   * long message needs one, because Hive 3 takes no constant of over 255 characters in a CASE.
   */
  public static String message(String text, String... values) {
    String[] pieces = text.split("\\{}", values.length + 1);
    StringBuilder parts = new StringBuilder(literal(pieces[0]));
    for (int i = 0; i < values.length; i++) {
      parts.append(", ").append(values[i]);
      parts.append(pieces[i + 1].isEmpty() ? "" : ", " + literal(pieces[i + 1]));
    }
    return "concat(" + parts + ")";
  }

  public static String text(String expression) {
    return "CAST(" + expression + " AS STRING)";
  }

  /** Text for a {@code --} comment, without what could end it or confuse a client's splitter. */
  public static String remark(String text) {
    return text.replaceAll("[^\\p{L}\\p{N} _.,-]", "?");
  }

  /** A column's COMMENT, on one line, since AWS Glue takes no line break. */
  static String comment(@Nullable String written) {
    if (written == null || written.isEmpty()) {
      return "";
    }
    String text = written.replaceAll("\\p{Cntrl}+", " ");
    int end = Math.min(text.length(), LONGEST_COMMENT);
    boolean cutsPair = end < text.length() && Character.isLowSurrogate(text.charAt(end));
    return " COMMENT " + literal(text.substring(0, cutsPair ? end - 1 : end));
  }

  /** A query in parentheses, on lines of its own. */
  public static String nested(String query) {
    return "(\n  " + query.replace("\n", "\n  ") + "\n)";
  }

  /** A user's SQL, whose lines {@link #nested} must not indent: one may begin inside a string. */
  public static String verbatim(String sql) {
    return sql.replace('\n', OWN_LINE);
  }

  /** Items after a word, such as SELECT, on as few lines as they fit. */
  public static String list(String word, List<String> items) {
    StringBuilder list = new StringBuilder(word);
    int lineStart = 0;
    for (String item : items) {
      list.append(list.length() == word.length() ? "" : ",");
      if (list.length() - lineStart + item.length() > LINE && list.length() > word.length()) {
        lineStart = list.length();
        list.append("\n ");
      }
      list.append(' ').append(item);
    }
    return list.toString();
  }

  public static String unionAll(List<String> queries) {
    return String.join("\nUNION ALL ", queries);
  }

  public static String lines(String... lines) {
    return String.join("\n", lines);
  }
}
