package dev.sameshape.sql.trino.value;

import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.Expr.Form;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * The long forms of one statement, each named once as an inline routine ({@code WITH FUNCTION}), so
 * that the query stays one that a person can read.
 */
public final class Routines {
  /** A form of at most this length, literals aside, is easier to read where it is used. */
  private static final int LONGEST_UNNAMED = 60;

  private static final int LONGEST_NAME = 60;

  /** The text after each name in its declaration. A routine comes after those that it calls. */
  private final Map<String, String> declarations = new LinkedHashMap<>();

  private final Map<String, String> namesByDeclaration = new HashMap<>();
  private final Map<String, Integer> variants = new HashMap<>();

  /** The routines that the current query calls, directly or through others. */
  private final List<String> used = new ArrayList<>();

  private int usedByAll;
  private boolean allowed;

  /**
   * Starts a statement.
   *
   * @param canDeclare false for a view, which needs the long forms
   */
  public void begin(boolean canDeclare) {
    allowed = canDeclare;
    declarations.clear();
    namesByDeclaration.clear();
    variants.clear();
    used.clear();
    usedByAll = 0;
  }

  /** Makes the routines called so far part of every query, as a multi-insert's WITH is. */
  public void keepForAll() {
    usedByAll = used.size();
  }

  public Expr call(String name, HiveType type, String template, Expr argument) {
    return call(name, argument, value -> Template.fill(type, template, value));
  }

  public Expr call(String name, Expr argument, UnaryOperator<Expr> form) {
    return call(name, Arrays.asList(argument), all -> form.apply(all.get(0)));
  }

  /** A template as one routine for all values: literals too are passed to it. */
  public Expr shared(String name, HiveType type, String template, Expr... arguments) {
    List<Expr> values =
        Arrays.stream(arguments).map(e -> allowed ? e.as(e.type) : e).collect(toList());
    return call(name, values, given -> Template.fill(type, template, given));
  }

  /**
   * A form of some arguments, or the call of a routine that has it. Literals go into the routine.
   */
  public Expr call(String name, List<Expr> arguments, Function<List<Expr>, Expr> form) {
    List<Expr> passed = arguments.stream().filter(e -> e.constant == null).collect(toList());
    if (!allowed || passed.isEmpty() || !passed.stream().allMatch(e -> isPassable(e.type))) {
      return form.apply(arguments);
    }
    int usedBefore = used.size();
    if (passed.stream().anyMatch(e -> e.has(Fact.VARIABLE))) {
      // This lets the form refuse a variable, which a parameter would hide.
      Expr unused = form.apply(arguments);
      forgetAfter(usedBefore);
    }
    List<Expr> inside = new ArrayList<>();
    List<String> parameters = new ArrayList<>();
    StringBuilder literals = new StringBuilder();
    for (Expr argument : arguments) {
      if (argument.constant == null) {
        String parameter = "p" + (parameters.size() + 1);
        inside.add(new Expr(parameter, argument.type).as(Form.PARAMETER).fixed(argument.fixed));
        parameters.add(parameter + " " + widest(argument.type));
      } else {
        inside.add(withoutLayout(argument));
        literals.append(' ').append(argument.constant);
      }
    }
    Expr body = form.apply(inside);
    // Trino 435 takes a lambda for not deterministic and 483 does not, and each must be told so.
    if (body.has(Fact.ONCE)
        || body.has(Fact.LAMBDA)
        || !(isPassable(body.type) || body.type.is(Kind.DECIMAL))
        || body.sql.length() - literals.length() <= LONGEST_UNNAMED) {
      forgetAfter(usedBefore);
      return form.apply(arguments);
    }
    String returns = body.type.sql() + "\n" + Lines.wrap("  RETURN " + returned(body), "    ");
    String declaration = "(" + String.join(", ", parameters) + ") RETURNS " + returns;
    String routine =
        namesByDeclaration.computeIfAbsent(
            name + declaration, key -> newName(name, literals.toString()));
    declarations.putIfAbsent(routine, declaration);
    used.add(routine);
    return new Expr(routine + "(" + Sql.list(passed) + ")", body.type)
        .calling(routine)
        .madeOf(passed);
  }

  private void forgetAfter(int count) {
    used.subList(count, used.size()).clear();
  }

  /** Whether Trino's type for such a value is known well enough to declare it. */
  private static boolean isPassable(HiveType type) {
    if (type.is(Kind.ARRAY, Kind.MAP)) {
      return type.parts.stream().allMatch(part -> part.is(Kind.STRING) && part.precision == 0);
    }
    return type.isWhole()
        || type.isTime()
        || type.isFloating()
        || type.is(Kind.STRING, Kind.BOOLEAN, Kind.BINARY);
  }

  private static String widest(HiveType type) {
    return type.isWhole() ? "BIGINT" : type.is(Kind.STRING) ? "VARCHAR" : type.sql();
  }

  /** Trino's value may be wider than Hive's type, and a routine narrows nothing by itself. */
  private static String returned(Expr body) {
    boolean isWidest = widest(body.type).equals(body.type.sql()) && !body.type.is(Kind.DECIMAL);
    return isWidest || body.form == Form.CAST
        ? body.at(Expr.Level.CONCAT)
        : body.castTo(body.type).sql;
  }

  private static Expr withoutLayout(Expr literal) {
    BigDecimal number = literal.number();
    if (number != null) {
      return Constants.of(number, literal.type.kind);
    }
    return literal.string() == null ? literal : Constants.string(literal.requireString());
  }

  private String newName(String function, String literals) {
    String words =
        ("hive_" + function + literals).toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "_");
    String name = words.substring(0, Math.min(words.length(), LONGEST_NAME)).replaceFirst("_$", "");
    int variant = variants.merge(name, 1, Integer::sum);
    return variant == 1 ? name : name + "__" + variant;
  }

  /** Puts the declarations that a query needs before it, and starts the next query. */
  public String declaredBefore(String query) {
    StringJoiner all = new StringJoiner(",\nFUNCTION ", "WITH FUNCTION ", "\n").setEmptyValue("");
    declarations.keySet().stream()
        .filter(new HashSet<>(used)::contains)
        .forEach(name -> all.add(name + declarations.get(name)));
    forgetAfter(usedByAll);
    return all + query;
  }
}
