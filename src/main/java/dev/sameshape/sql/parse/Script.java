package dev.sameshape.sql.parse;

import dev.sameshape.sql.parse.HiveQlParser.CreateTableContext;
import dev.sameshape.sql.parse.HiveQlParser.DataTypeContext;
import dev.sameshape.sql.parse.HiveQlParser.ScriptContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.tree.DataException;
import java.util.List;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** A parsed HiveQL script: its statements, and every token of its text, comments included. */
public final class Script {
  /** The most UTF-8 bytes in a script. */
  public static final int LONGEST = 16 << 20;

  private final CommonTokenStream tokens;
  private final ScriptContext tree;
  private final List<StatementContext> statements;

  private Script(CommonTokenStream tokens, ScriptContext tree) {
    this.tokens = tokens;
    this.tree = tree;
    statements = tree.statement();
  }

  /**
   * Parses all of some tokens. Safe to call from several threads.
   *
   * @throws DataException with the line and column of the first fault
   */
  public static Script parse(TokenSource source) {
    CommonTokenStream tokens = new Tokens(source);
    Brackets.checkAndMark(tokens);
    return new Script(tokens, StrictParser.parse(tokens));
  }

  static Script parse(String sql) {
    return parse(new ScriptLexer(sql));
  }

  /**
   * The type that text such as {@code ARRAY<INT>} or {@code a INT, b STRING} spells, as Spark's
   * functions take it; null if it spells none.
   */
  public static @Nullable DataTypeContext type(String text) {
    DataTypeContext type = oneType(text);
    return type != null ? type : oneType("STRUCT<" + text + ">");
  }

  private static @Nullable DataTypeContext oneType(String text) {
    try {
      CreateTableContext table =
          parse("CREATE TABLE t (c " + text + ")").statements.get(0).createTable();
      return table.tableElement().size() == 1 && table.tableElement(0).columnDefinition() != null
          ? table.tableElement(0).columnDefinition().dataType()
          : null;
    } catch (DataException otherForm) {
      return null;
    }
  }

  /** Refuses a script of that many bytes if it is too long, so that it need not be decoded. */
  public static void checkLength(long bytes) {
    if (bytes > LONGEST) {
      throw new DataException("the SQL is longer than the limit of 16 MiB");
    }
  }

  public CommonTokenStream tokens() {
    return tokens;
  }

  /** The statements in order; empty ones are left out. */
  public List<StatementContext> statements() {
    return statements;
  }

  /** The first construct that only Spark or MaxCompute would take; null if there is none. */
  public @Nullable ParserRuleContext firstNotHive() {
    return OtherDialects.first(tree);
  }

  /** Whether a part of a script has no such construct. */
  public static boolean isHive(ParserRuleContext part) {
    return OtherDialects.first(part) == null;
  }

  /** A part of a script as it was written. Unlike {@code getText()}, it does not recurse. */
  public static String text(ParserRuleContext part) {
    Interval span = Interval.of(part.start.getStartIndex(), part.stop.getStopIndex());
    return part.start.getInputStream().getText(span);
  }

  /** The fault of hundreds of levels that each hold several operators, on a small stack. */
  public static DataException outOfStack(Token at) {
    return fault(at, "the SQL is nested too deeply for this thread's stack; raise -Xss");
  }

  /** A fault at a token. Lines and columns count from 1. */
  public static DataException fault(Token at, String message) {
    return new SqlFault(at, message);
  }
}
