package dev.sameshape.sql.parse;

import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.ParenthesizedContext;
import dev.sameshape.sql.parse.HiveQlParser.StringLiteralContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** The values of string literals, with Hive's escapes. */
public final class Literals {
  private Literals() {}

  /** The one value that an expression consists of, out of its parentheses; null for AND and OR. */
  public static @Nullable ValueContext soleValue(ExpressionContext expression) {
    if (expression.getChildCount() > 1 || expression.conjunction(0).getChildCount() > 1) {
      return null;
    }
    ValueContext value = expression.conjunction(0).value(0);
    return value instanceof ParenthesizedContext && value.getChildCount() == 3
        ? soleValue(((ParenthesizedContext) value).expression(0))
        : value;
  }

  /** The text of an expression that is a string literal; otherwise null. */
  public static @Nullable String string(ExpressionContext expression) {
    ValueContext value = soleValue(expression);
    return value instanceof StringLiteralContext ? string((StringLiteralContext) value) : null;
  }

  /** Hive joins adjacent literals, so {@code 'it''s'} is {@code its}. */
  public static String string(StringLiteralContext literal) {
    StringBuilder text = new StringBuilder();
    for (TerminalNode part : literal.STRING()) {
      text.append(string(part.getSymbol()));
    }
    return text.toString();
  }

  public static String string(Token literal) {
    String quoted = literal.getText();
    int end = quoted.length() - 1;
    StringBuilder text = new StringBuilder(end);
    int i = 1;
    while (i < end) {
      char c = quoted.charAt(i++);
      if (c != '\\') {
        text.append(c);
      } else if (quoted.charAt(i) == 'u' && number(quoted, i + 1, 4, 16) >= 0) {
        text.append((char) number(quoted, i + 1, 4, 16));
        i += 5;
      } else if (quoted.charAt(i) <= '1' && number(quoted, i, 3, 8) >= 0) {
        text.append((char) number(quoted, i, 3, 8));
        i += 3;
      } else {
        char escaped = quoted.charAt(i++);
        int control = "0bnrtZ".indexOf(escaped);
        if (escaped == '%' || escaped == '_') {
          text.append('\\'); // kept for LIKE
        }
        text.append(control < 0 ? escaped : "\0\b\n\r\t\032".charAt(control));
      }
    }
    return text.toString();
  }

  /** The column, from 1, that a bare number in ORDER BY or GROUP BY stands for; otherwise 0. */
  public static int position(ExpressionContext key) {
    return key.start.equals(key.stop) && key.start.getText().matches("\\d{1,9}")
        ? Integer.parseInt(key.start.getText())
        : 0;
  }

  /** The number that those digits spell, or -1. The closing quote ends a short one. */
  private static int number(String quoted, int start, int digits, int radix) {
    int number = 0;
    for (int i = start; i < start + digits; i++) {
      int digit = Character.digit(quoted.charAt(i), radix);
      if (digit < 0) {
        return -1;
      }
      number = number * radix + digit;
    }
    return number;
  }
}
