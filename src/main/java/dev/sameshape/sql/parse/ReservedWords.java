package dev.sameshape.sql.parse;

import java.util.BitSet;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.misc.IntervalSet;

/** Spark reserves hardly a word. This finds the places where one of Hive's can only be a name. */
final class ReservedWords {
  private static final BitSet RESERVED = new BitSet();

  static {
    reserved().toList().forEach(RESERVED::set);
  }

  private static final IntervalSet AFTER_AN_ALIAS =
      new IntervalSet(
          HiveQlLexer.COMMA, HiveQlLexer.FROM, HiveQlLexer.CLOSE, HiveQlLexer.SEMICOLON, Token.EOF);

  /** These never start a value or a table. */
  private static final IntervalSet IN_MID_CLAUSE =
      new IntervalSet(
          HiveQlLexer.CROSS,
          HiveQlLexer.END,
          HiveQlLexer.FOR,
          HiveQlLexer.FULL,
          HiveQlLexer.GROUP,
          HiveQlLexer.INNER,
          HiveQlLexer.INTO,
          HiveQlLexer.LEFT,
          HiveQlLexer.ORDER,
          HiveQlLexer.OUTER,
          HiveQlLexer.OVER,
          HiveQlLexer.PARTITION,
          HiveQlLexer.RIGHT);

  private static final IntervalSet BEFORE_A_NAME =
      new IntervalSet(
          HiveQlLexer.AND,
          HiveQlLexer.BY,
          HiveQlLexer.COMMA,
          HiveQlLexer.EQ,
          HiveQlLexer.EXISTS,
          HiveQlLexer.FROM,
          HiveQlLexer.JOIN,
          HiveQlLexer.LT,
          HiveQlLexer.ON,
          HiveQlLexer.OPEN,
          HiveQlLexer.OR,
          HiveQlLexer.SELECT,
          HiveQlLexer.TABLE,
          HiveQlLexer.WHERE);

  /** After a parenthesis or a comma, these start something else than a column's definition. */
  private static final IntervalSet BEFORE_A_VALUE =
      new IntervalSet(
          HiveQlLexer.ALL,
          HiveQlLexer.CASE,
          HiveQlLexer.DISTINCT,
          HiveQlLexer.NOT,
          HiveQlLexer.NULL,
          HiveQlLexer.SELECT,
          HiveQlLexer.WHERE,
          HiveQlLexer.WITH);

  private ReservedWords() {}

  private static IntervalSet reserved() {
    ATN grammar = HiveQlParser._ATN;
    return IntervalSet.of(HiveQlLexer.ADD, HiveQlLexer.TIME_UNIT)
        .subtract(grammar.nextTokens(grammar.ruleToStartState[HiveQlParser.RULE_identifier]))
        .subtract(new IntervalSet(HiveQlLexer.ANY, HiveQlLexer.TRANSFORM));
  }

  /** As in {@code t.order}, {@code a AS all,} and {@code SELECT start, end}. */
  static boolean isName(int previous, int word, int next) {
    return RESERVED.get(word)
        && (previous == HiveQlLexer.DOT
            || (previous == HiveQlLexer.AS && AFTER_AN_ALIAS.contains(next))
            || isDefined(previous, word, next)
            || (isColumnNamedTable(word, next) && BEFORE_A_NAME.contains(previous))
            || (IN_MID_CLAUSE.contains(word)
                && BEFORE_A_NAME.contains(previous)
                && next != HiveQlLexer.BY
                && next != HiveQlLexer.OPEN));
  }

  private static boolean isColumnNamedTable(int word, int next) {
    return word == HiveQlLexer.TABLE
        && (next == HiveQlLexer.TYPE_NAME
            || next == HiveQlLexer.EQ
            || AFTER_AN_ALIAS.contains(next));
  }

  /** As in {@code (from STRING, to STRUCT<in: INT>)}. */
  private static boolean isDefined(int previous, int word, int next) {
    return (next == HiveQlLexer.TYPE_NAME || next == HiveQlLexer.COLON)
        && (previous == HiveQlLexer.OPEN
            || previous == HiveQlLexer.COMMA
            || previous == HiveQlLexer.LT)
        && !BEFORE_A_VALUE.contains(word);
  }
}
