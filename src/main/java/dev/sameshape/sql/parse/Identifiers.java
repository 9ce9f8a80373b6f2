package dev.sameshape.sql.parse;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.parse.HiveQlParser.BinaryContext;
import dev.sameshape.sql.parse.HiveQlParser.ColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.ColumnListContext;
import dev.sameshape.sql.parse.HiveQlParser.DereferenceContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpectationContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.FieldNameContext;
import dev.sameshape.sql.parse.HiveQlParser.FlowContext;
import dev.sameshape.sql.parse.HiveQlParser.LateralViewContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectItemContext;
import dev.sameshape.sql.parse.HiveQlParser.StarContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.StringLiteralContext;
import dev.sameshape.sql.parse.HiveQlParser.TableAliasContext;
import dev.sameshape.sql.parse.HiveQlParser.TableConstraintContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Names as Hive compares them: unquoted and in lower case. */
public final class Identifiers {
  private static final Pattern VARIABLE =
      Pattern.compile("\\$\\{[^${}]*+}|\\$\\[[^$\\]]*+]|\\{\\{[^{}]*+}}");

  private static final Pattern PART = Pattern.compile("(?:`[^`]*+`|\\$\\{[^{}]*+}|[^.])++");

  /** In a name, the forms of shells, of templates and of MaxCompute are variables too. */
  private static final Pattern VARIABLE_IN_NAME =
      Pattern.compile(VARIABLE.pattern() + "|\\$\\w++|(?:#|@@?)?\\{[^{}]*+}|%\\(\\w++\\)[sd]");

  private Identifiers() {}

  /** Whether a token is an ordinary word, which only other engines than Hive may know. */
  static boolean isWord(int token) {
    return token == HiveQlLexer.IDENTIFIER
        || token == HiveQlLexer.OTHER_VARIABLE
        || (token >= HiveQlLexer.CACHE && token <= HiveQlLexer.OTHER_COMMAND);
  }

  /** The name in an {@code identifier} or a {@code bareAlias}. */
  public static String of(ParserRuleContext identifier) {
    return of(identifier.start.getText());
  }

  /** A name as written, with or without back-quotes. A variable in it keeps its letter case. */
  public static String of(String written) {
    String name = unquoted(written);
    if (name.indexOf('{') < 0 && name.indexOf('$') < 0 && name.indexOf('%') < 0) {
      return name.toLowerCase(Locale.ROOT);
    }
    StringBuilder lower = new StringBuilder();
    int end = 0;
    for (Matcher variable = VARIABLE_IN_NAME.matcher(name); variable.find(); end = variable.end()) {
      lower.append(name.substring(end, variable.start()).toLowerCase(Locale.ROOT));
      lower.append(variable.group());
    }
    return lower.append(name.substring(end).toLowerCase(Locale.ROOT)).toString();
  }

  public static List<String> of(ColumnListContext columns) {
    return columns.identifier().stream().map(Identifiers::of).collect(toList());
  }

  /** A table's name, with its database if one is written. */
  public static String of(TableNameContext table) {
    List<String> parts =
        table.expression() != null
            ? spelled(table.expression())
            : table.identifier().stream().map(part -> part.start.getText()).collect(toList());
    boolean isOwn = parts.size() == 2 && of(parts.get(0)).equals("live") && isInAPipeline(table);
    return parts.stream().skip(isOwn ? 1 : 0).map(Identifiers::ofTablePart).collect(joining("."));
  }

  /** There Databricks writes {@code LIVE.t} for the pipeline's own {@code t}. */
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
  public static String ofTable(String written) {
    return parts(written).stream().map(Identifiers::ofTablePart).collect(joining("."));
  }

  /** In Spark's {@code parquet.`/Data/Orders`} the name is a file's, and keeps its letter case. */
  private static String ofTablePart(String written) {
    return written.contains("/") ? unquoted(written) : of(written);
  }

  /** A name in its own letter case, as a key of a payload needs it. */
  public static String asWritten(ParserRuleContext identifier) {
    return unquoted(identifier.start.getText());
  }

  private static String unquoted(String written) {
    boolean quoted = written.length() > 1 && written.startsWith("`") && written.endsWith("`");
    return quoted ? written.substring(1, written.length() - 1).replace("``", "`") : written;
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

  public static List<String> of(FieldNameContext field) {
    return field.identifier().stream().map(Identifiers::of).collect(toList());
  }

  /** The names that a lateral view gives its columns. */
  public static List<String> columns(LateralViewContext view) {
    List<? extends ParserRuleContext> names =
        view.bareColumns() == null ? view.columns : view.bareColumns().bareAlias();
    return names.stream().map(Identifiers::of).collect(toList());
  }

  /** The names that the list of a CREATE TABLE or a CREATE VIEW gives its columns. */
  public static List<String> columns(List<? extends ParserRuleContext> elements) {
    return elements.stream()
        .filter(
            element ->
                !(element.getChild(0) instanceof TableConstraintContext
                    || element.getChild(0) instanceof ExpectationContext))
        .map(Identifiers::of)
        .collect(toList());
  }

  /** A name cut at its variables: one piece if it has none. */
  public static List<String> aroundVariables(String name) {
    return Arrays.asList(VARIABLE_IN_NAME.split(name, -1));
  }

  public static boolean nameHasVariable(String name) {
    return VARIABLE_IN_NAME.matcher(name).find();
  }

  /** A unit of time in the singular: {@code day} for DAYS. */
  public static String timeUnit(ParseTree word) {
    return of(word.getText()).replaceFirst("s$", "");
  }

  public static String of(TableAliasContext alias) {
    return of(alias.stop.getText());
  }

  /** The one alias of a select item, if it has one. */
  public static @Nullable String alias(SelectItemContext item) {
    if (item.STRING() != null) {
      return of(Literals.string(item.stop));
    }
    return item.name != null || item.bareAlias() != null ? of(item.stop.getText()) : null;
  }

  /** Whether a name is a scheduler's variable and nothing more. */
  public static boolean isVariable(String name) {
    return name.startsWith("@") || VARIABLE_IN_NAME.matcher(name).matches();
  }

  /** Whether text holds a scheduler's variable, such as <code>${bizdate}</code>. */
  public static boolean hasVariable(String text) {
    return (text.indexOf('{') >= 0 || text.indexOf('$') >= 0) && VARIABLE.matcher(text).find();
  }

  /** The parts of {@code a.b.c}; none for a value of any other form. */
  public static List<String> dotted(@Nullable ValueContext value) {
    List<String> parts = new ArrayList<>();
    ValueContext base = value;
    for (; base instanceof DereferenceContext; base = ((DereferenceContext) base).base) {
      parts.add(of(((DereferenceContext) base).field));
    }
    if (!(base instanceof ColumnContext)) {
      return new ArrayList<>();
    }
    parts.add(of(((ColumnContext) base).identifier()));
    Collections.reverse(parts);
    return parts;
  }

  /** What stands before a star; none if it stands alone. */
  public static List<String> qualifier(StarContext star) {
    return star.identifier().stream().map(Identifiers::of).collect(toList());
  }
}
