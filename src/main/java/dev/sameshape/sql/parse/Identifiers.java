package dev.sameshape.sql.parse;

import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.parse.HiveQlParser.ColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.ColumnListContext;
import dev.sameshape.sql.parse.HiveQlParser.DereferenceContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpectationContext;
import dev.sameshape.sql.parse.HiveQlParser.FieldNameContext;
import dev.sameshape.sql.parse.HiveQlParser.LateralViewContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectItemContext;
import dev.sameshape.sql.parse.HiveQlParser.StarContext;
import dev.sameshape.sql.parse.HiveQlParser.TableAliasContext;
import dev.sameshape.sql.parse.HiveQlParser.TableConstraintContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.ParseTree;
import org.jspecify.annotations.Nullable;

/** Names as Hive compares them: unquoted and in lower case. */
public final class Identifiers {
  private Identifiers() {}

  /** The name in an {@code identifier} or a {@code bareAlias}. */
  public static String of(ParserRuleContext identifier) {
    return of(identifier.start.getText());
  }

  /** A name as written, with or without back-quotes. A variable in it keeps its letter case. */
  public static String of(String written) {
    String name = unquoted(written);
    if (!Placeholders.mayHaveVariable(name)) {
      return name.toLowerCase(Locale.ROOT);
    }
    StringBuilder lower = new StringBuilder();
    int end = 0;
    for (Matcher variable = Placeholders.IN_NAME.matcher(name);
        variable.find();
        end = variable.end()) {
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
    return TableNames.of(table);
  }

  /** A name in its own letter case, as a key of a payload needs it. */
  public static String asWritten(ParserRuleContext identifier) {
    return unquoted(identifier.start.getText());
  }

  static String unquoted(String written) {
    boolean quoted = written.length() > 1 && written.startsWith("`") && written.endsWith("`");
    return quoted ? written.substring(1, written.length() - 1).replace("``", "`") : written;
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
    parts.add(of(base));
    Collections.reverse(parts);
    return parts;
  }

  /** What stands before a star; none if it stands alone. */
  public static List<String> qualifier(StarContext star) {
    return star.identifier().stream().map(Identifiers::of).collect(toList());
  }
}
