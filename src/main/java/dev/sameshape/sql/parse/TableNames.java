package dev.sameshape.sql.parse;

import static java.util.stream.Collectors.joining;

import dev.sameshape.sql.parse.HiveQlParser.BinaryContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.FlowContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.StringLiteralContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;

/** The names of tables, in all the ways that they are spelled. */
public final class TableNames {
  private static final Pattern PART = Pattern.compile("(?:`[^`]*+`|\\$\\{[^{}]*+}|[^.])++");

  private TableNames() {}

  static String of(TableNameContext table) {
    if (table.name == null) {
      table.name = read(table);
    }
    return table.name;
  }

  private static String read(TableNameContext table) {
    List<String> parts = new ArrayList<>(2);
    if (table.expression() != null) {
      parts.addAll(spelled(table.expression()));
    } else {
      table.identifier().forEach(part -> parts.add(part.start.getText()));
    }
    parts.replaceAll(TableNames::ofPart);
    boolean isOwn = parts.size() == 2 && parts.get(0).equals("live") && isInAPipeline(table);
    return isOwn || parts.size() == 1 ? parts.get(parts.size() - 1) : String.join(".", parts);
  }

  /** In a pipeline, Databricks writes {@code LIVE.t} for its own table {@code t}. */
  private static boolean isInAPipeline(ParserRuleContext part) {
    ParserRuleContext kind = part;
    while (kind.getParent() != null && !(kind.getParent() instanceof StatementContext)) {
      kind = kind.getParent();
    }
    return kind instanceof FlowContext
        || kind.getToken(HiveQlLexer.OTHER_TABLE_KIND, 0) != null
        || kind.getToken(HiveQlLexer.REFRESH, 0) != null;
  }

  /** A table's name as a user types it. */
  public static String of(String written) {
    return parts(written).stream().map(TableNames::ofPart).collect(joining("."));
  }

  /** In Spark's {@code parquet.`/Data/Orders`} the name is a file's, and keeps its letter case. */
  private static String ofPart(String written) {
    return written.contains("/") ? Identifiers.unquoted(written) : Identifiers.of(written);
  }

  /**
   * The parts, as written, of the name in {@code IDENTIFIER('db.' || :t)}. What is no literal
   * becomes a variable.
   */
  public static List<String> spelled(ExpressionContext name) {
    Deque<String> pieces = new ArrayDeque<>();
    ValueContext rest = Literals.soleValue(name);
    for (;
        rest instanceof BinaryContext && ((BinaryContext) rest).CONCAT() != null;
        rest = ((BinaryContext) rest).left) {
      pieces.push(piece(((BinaryContext) rest).right));
    }
    pieces.push(piece(rest == null ? name : rest));
    return parts(String.join("", pieces));
  }

  /** A name cut at its dots, but not at those in a variable. */
  public static List<String> parts(String dotted) {
    List<String> parts = new ArrayList<>();
    for (Matcher part = PART.matcher(dotted); part.find(); ) {
      parts.add(part.group().trim());
    }
    return parts;
  }

  private static String piece(ParserRuleContext value) {
    return value instanceof StringLiteralContext
        ? Literals.string((StringLiteralContext) value)
        : "${" + Script.text(value).replaceAll("^:|[${}`]", "") + "}";
  }
}
