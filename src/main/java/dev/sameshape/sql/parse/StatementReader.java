package dev.sameshape.sql.parse;

import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.CharStream;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** Parses a script a statement at a time, so that one that does not parse costs only itself. */
public final class StatementReader {
  /** Takes each statement in turn. */
  public interface Listener {
    /** Whether a statement that holds that kind of token is to be parsed. */
    default boolean wants(int token) {
      return true;
    }

    /** It may throw a fault of its own, which it is then given as any other. */
    void parsed(StatementContext statement);

    void refused(DataException fault);

    /** Is told, with the place, of what was guessed or passed over in the next statement. */
    default void doubted(String reason) {}
  }

  /** Databricks ends a notebook's cell with this, and needs no semicolon before it. */
  private static final Pattern CELL_END = Pattern.compile("-- COMMAND -{4,}\\s*");

  /** A cell that names its language is saved as a comment, even if that is SQL. */
  private static final Pattern SQL_CELL =
      Pattern.compile("(?m)^-- MAGIC +%sql\\b.*+(?:\\R-- MAGIC\\b.*+)*+");

  private static final Pattern STATEMENT_END = Pattern.compile(";[ \\t\\r]*+\\n");

  /** Each fresh start may read to the end of the text again. */
  private static final int MOST_RESTARTS = 100;

  private final CharStream text;
  private final IntUnaryOperator lines;
  private final Listener listener;
  private ScriptLexer lexer;

  private int restarts;

  private StatementReader(String sql, IntUnaryOperator lines, Listener listener) {
    text = Script.characters(sql);
    lexer = new ScriptLexer(text);
    this.lines = lines;
    this.listener = listener;
  }

  /**
   * Reads a script as people keep it: it may also have Beeline's {@code #} comments and {@code !}
   * commands, a notebook's cells, and back-quotes that are escaped for a shell.
   *
   * @param lines for each line of the text, the number to report
   */
  static void read(String sql, IntUnaryOperator lines, Listener listener) {
    StringBuilder plain = new StringBuilder();
    int end = 0;
    for (Matcher cell = SQL_CELL.matcher(sql); cell.find(); end = cell.end()) {
      plain.append(sql, end, cell.start()).append(cell.group().replace("-- MAGIC", "        "));
    }
    new StatementReader(
            plain.append(sql, end, sql.length()).toString().replace("\\`", "`"), lines, listener)
        .read();
  }

  private void read() {
    List<Token> statement = new ArrayList<>();
    while (true) {
      skipLineForTheClient(statement.isEmpty());
      Token token = lexer.nextToken();
      int type = token.getType();
      boolean endsCell =
          type == HiveQlLexer.LINE_COMMENT && CELL_END.matcher(token.getText()).matches();
      if (type == Token.EOF || type == HiveQlLexer.SEMICOLON || endsCell) {
        boolean restarted = !statement.isEmpty() && !parse(statement, token);
        statement = new ArrayList<>();
        if (type == Token.EOF && !restarted) {
          return;
        } else if (endsCell) {
          lexer.startStatement();
        }
      } else if (token.getChannel() == Token.DEFAULT_CHANNEL) {
        statement.add(token);
      }
    }
  }

  private void skipLineForTheClient(boolean betweenStatements) {
    int first = text.LA(1);
    boolean isComment = first == '#' && text.LA(2) != '{';
    if (isComment || (first == '!' && betweenStatements)) {
      int back = -1;
      while (text.LA(back) == ' ' || text.LA(back) == '\t') {
        back--;
      }
      boolean startsLine = text.LA(back) == '\n' || text.LA(back) == CharStream.EOF;
      // The semicolons in a JDBC address end nothing.
      boolean takesLine =
          isComment || text.getText(Interval.of(text.index(), text.index() + 7)).equals("!connect");
      while (startsLine
          && text.LA(1) != '\n'
          && text.LA(1) != CharStream.EOF
          && (takesLine || text.LA(1) != ';')) {
        lexer.getInterpreter().consume(text);
      }
    }
  }

  /** False if the text is to be read again from inside the statement. */
  private boolean parse(List<Token> statement, Token end) {
    Token runaway = runaway(statement);
    if (runaway == null && statement.stream().noneMatch(token -> listener.wants(token.getType()))) {
      return true;
    }
    statement.replaceAll(this::renumber);
    CommonToken last = renumber(end);
    last.setType(end.getType() == HiveQlLexer.SEMICOLON ? HiveQlLexer.SEMICOLON : Token.EOF);
    last.setChannel(Token.DEFAULT_CHANNEL);
    DataException fault = new Mender(statement, last, listener).read(runaway == null);
    if (fault == null) {
      return true;
    } else if (runaway == null || restarts++ >= MOST_RESTARTS) {
      listener.refused(fault);
      return true;
    }
    listener.refused(Brackets.neverClosed(renumber(runaway)));
    restartIn(runaway);
    return false;
  }

  private CommonToken renumber(Token token) {
    CommonToken copy = new CommonToken(token);
    copy.setLine(lines.applyAsInt(token.getLine()));
    return copy;
  }

  /** The first quote or comment that runs past what looks like the end of the statement. */
  private static @Nullable Token runaway(List<Token> statement) {
    for (Token token : statement) {
      int type = token.getType();
      boolean isQuoted =
          type == HiveQlLexer.STRING
              || type == HiveQlLexer.QUOTED_IDENTIFIER
              || type == HiveQlLexer.UNCLOSED;
      if (isQuoted && STATEMENT_END.matcher(token.getText()).find()) {
        return token;
      }
    }
    return null;
  }

  private void restartIn(Token runaway) {
    String quoted = runaway.getText();
    Matcher end = STATEMENT_END.matcher(quoted);
    String skipped = end.find() ? quoted.substring(0, end.end()) : quoted;
    text.seek(runaway.getStartIndex() + skipped.codePointCount(0, skipped.length()));
    lexer = new ScriptLexer(text);
    lexer.setLine(runaway.getLine() + (int) skipped.chars().filter(c -> c == '\n').count());
  }
}
