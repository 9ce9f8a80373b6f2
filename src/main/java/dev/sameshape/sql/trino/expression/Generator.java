package dev.sameshape.sql.trino.expression;

import static dev.sameshape.sql.trino.value.Template.fill;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.BuiltIn;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.rules.Invocation;
import dev.sameshape.sql.trino.rules.JsonRules;
import dev.sameshape.sql.trino.rules.Rules;
import dev.sameshape.sql.trino.value.Constants;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.Operand;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.Template;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** A call of a table function, such as {@code explode}, as Trino's UNNEST. */
public final class Generator {

  private final Translation translation;
  private final List<Expr> arguments;
  private final List<Typed> columns = new ArrayList<>();
  private final String unnested;
  private final boolean numbered;

  /**
   * @param names those given to its columns, if any
   */
  public Generator(Clause clause, FunctionCallContext call, List<String> names) {
    translation = clause.translation;
    String function = Identifiers.of(call.functionName().getText());
    if (!BuiltIn.GENERATOR.includes(function)) {
      throw Refusal.NO_EQUAL.raise("a table function without a rule");
    }
    arguments = translation.checks.inPlace(() -> clause.translate(call.arguments));
    boolean takesOne = function.endsWith("explode") || function.equals("inline");
    if (arguments.isEmpty() || takesOne != (arguments.size() == 1)) {
      throw Refusal.ARGUMENT_COUNT.raise();
    }
    numbered = function.equals("posexplode");
    if (function.equals("inline")) {
      unnested = inline(names);
    } else if (takesOne) {
      unnested = explode(names.size() - (numbered ? 1 : 0));
    } else {
      unnested = function.equals("stack") ? stack() : tuple(function);
    }
    if (!names.isEmpty() && names.size() != columns.size()) {
      throw Refusal.COLUMN_COUNT.raise(names.size() + " names for " + columns.size() + " columns");
    }
    for (int i = 0; i < names.size(); i++) {
      columns.set(i, new Typed(names.get(i), columns.get(i).type));
    }
  }

  private String explode(int names) {
    Expr collection = arguments.get(0);
    HiveType type = collection.type;
    if (numbered) {
      columns.add(new Typed("pos", HiveType.INT.notNull()));
    }
    if (type.is(Kind.MAP) || (type.is(Kind.UNKNOWN) && names == 2)) {
      columns.add(new Typed("key", type.part(0)));
      columns.add(new Typed(numbered ? "val" : "value", type.part(1)));
      return collection.sql;
    }
    if (!type.is(Kind.ARRAY) && !(type.is(Kind.UNKNOWN) && names == 1)) {
      throw Refusal.of(type);
    }
    columns.add(new Typed(numbered ? "val" : "col", type.part(0)));
    // UNNEST spreads a struct's fields over columns, unless the struct is itself a field.
    return type.part(0).is(Kind.STRUCT, Kind.UNKNOWN)
        ? "TRANSFORM(" + collection.sql + ", x -> ROW(x))"
        : collection.sql;
  }

  private String inline(List<String> names) {
    HiveType element = arguments.get(0).type.part(0);
    if (element.is(Kind.STRUCT)) {
      for (int i = 0; i < element.parts.size(); i++) {
        HiveType field = element.nullable ? element.part(i).orNull() : element.part(i);
        columns.add(new Typed(element.fieldNames.get(i), field));
      }
    } else if (element.is(Kind.UNKNOWN) && !names.isEmpty()) {
      names.forEach(name -> columns.add(new Typed(name, HiveType.UNKNOWN)));
    } else {
      throw Refusal.of(element);
    }
    return arguments.get(0).sql;
  }

  /** One array for each column. UNNEST fills the shorter ones with NULL, as Hive does. */
  private String stack() {
    int rows = arguments.get(0).requireInt();
    int values = arguments.size() - 1;
    int width = rows < 1 ? 0 : (values + rows - 1) / rows;
    if (width == 0 || (rows - 1) * width >= values) {
      throw Refusal.ARGUMENT_VALUE.raise(rows + " rows");
    }
    List<Expr> arrays = new ArrayList<>();
    for (int column = 0; column < width; column++) {
      List<Expr> cells = new ArrayList<>();
      for (int i = column; i < rows * width; i += width) {
        cells.add(i < values ? arguments.get(i + 1) : Expr.NULL);
      }
      Expr array = Invocation.array(translation.casts.unify(cells));
      HiveType type = array.type.part(0);
      columns.add(new Typed("col" + column, type));
      arrays.add(type.is(Kind.STRUCT) ? fill(type, "TRANSFORM(#1, x -> ROW(x))", array) : array);
    }
    return Sql.list(arrays);
  }

  private String tuple(String function) {
    Expr text = Operand.WORDS.convert(arguments.get(0), translation);
    Expr source = function.equals("json_tuple") ? JsonRules.repaired(text, translation) : text;
    Expr each = Template.isRepeatable(source) ? source : new Expr("text", HiveType.STRING);
    List<Expr> values = new ArrayList<>();
    for (Expr argument : arguments.subList(1, arguments.size())) {
      String key = argument.requireString();
      columns.add(new Typed("c" + values.size(), HiveType.STRING));
      values.add(
          function.equals("json_tuple")
              ? JsonRules.member(each, key, translation)
              : urlPart(each, key));
    }
    String row = "ROW(" + values.stream().map(value -> value.sql).collect(joining(",\n  ")) + ")";
    return Template.isRepeatable(source)
        ? "ARRAY[" + row + "]"
        : "TRANSFORM(ARRAY[" + source.sql + "], text -> " + row + ")";
  }

  private Expr urlPart(Expr url, String part) {
    if (!part.startsWith("QUERY:")) {
      return Rules.apply(translation, "parse_url", url, Constants.string(part));
    }
    Expr key = Constants.string(part.substring("QUERY:".length()));
    return Rules.apply(translation, "parse_url", url, Constants.string("QUERY"), key);
  }

  public List<String> names() {
    return columns.stream().map(column -> column.name).collect(toList());
  }

  /**
   * The UNNEST, with its columns under those names. Trino's position is last, and counts from 1.
   */
  public Relation as(String alias, List<String> names) {
    List<Typed> named = new ArrayList<>();
    List<String> written = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      written.add(Sql.name(names.get(i)));
      String computed =
          numbered && i == 0 ? "(" + Sql.name(alias) + "." + written.get(0) + " - 1)" : null;
      named.add(new Typed(names.get(i), columns.get(i).type, computed, false));
    }
    Collections.rotate(written, numbered ? -1 : 0);
    String rows = "UNNEST(" + unnested + ")" + (numbered ? " WITH ORDINALITY" : "");
    String sql = rows + " AS " + Sql.name(alias) + " (" + String.join(", ", written) + ")";
    return new Relation(sql, named);
  }
}
