package dev.sameshape.sql.lineage.query;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.sameshape.function.Reads;
import dev.sameshape.sql.bind.BuiltIn;
import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.lineage.column.TracedColumn;
import dev.sameshape.sql.lineage.origin.FieldPath;
import dev.sameshape.sql.lineage.origin.Link;
import dev.sameshape.sql.lineage.origin.Origin;
import dev.sameshape.sql.lineage.payload.Blueprint;
import dev.sameshape.sql.lineage.payload.KnownContracts;
import dev.sameshape.sql.lineage.payload.PayloadFunctions;
import dev.sameshape.sql.parse.HiveQlParser.ColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import dev.sameshape.sql.parse.HiveQlParser.LambdaContext;
import dev.sameshape.sql.parse.HiveQlParser.MemberNameContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.parse.Nodes;
import dev.sameshape.sql.parse.TableNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Finds the origins of the calls that read a path, build a value of members, or take a lambda. */
final class CallTracer {
  private static final Pattern TAKES_A_UNIT = Pattern.compile("(date|time|timestamp)_?(add|diff)");
  private static final Pattern UNIT =
      Pattern.compile(
          "(?i)(year|quarter|month|week|day|dayofyear|hour|minute|(milli|micro)?second)s?|yyyy|mm|mon|dd|hh|mi|ss|ff3");

  private final ValueTracer values;
  private final KnownContracts contracts;

  CallTracer(ValueTracer values, KnownContracts contracts) {
    this.values = values;
    this.contracts = contracts;
  }

  /** The origins of a call's arguments; null for a call like any other. */
  @Nullable Set<Origin> origins(FunctionCallContext call, Scope<TracedColumn> scope) {
    String name = PayloadFunctions.name(call);
    List<ExpressionContext> arguments = call.arguments;
    Blueprint blueprint = PayloadFunctions.blueprint(call, contracts);
    if (arguments.isEmpty() || !call.star().isEmpty()) {
      return null;
    } else if (blueprint != null) {
      Set<Origin> origins = read(values.origins(arguments.get(0), scope), blueprint);
      List<ExpressionContext> others = new ArrayList<>(arguments.subList(1, arguments.size()));
      if (PayloadFunctions.reads(call) == Reads.TABLES && others.size() > 1) {
        Set<Origin> key = values.origins(others.remove(1), Link.DERIVED, scope);
        Stream.of("row_key", "parent_key")
            .forEach(column -> origins.addAll(values.inside(key, FieldPath.of(column))));
      }
      return plus(origins, others, scope);
    } else if (name.equals("named_struct") || name.equals("map")) {
      return pairs(arguments, scope);
    } else if (name.equals("struct")) {
      return struct(call, scope);
    } else if (arguments.stream().anyMatch(argument -> lambda(argument) != null)) {
      return higherOrder(name, arguments, scope);
    } else if (startsWithUnit(name, arguments)) {
      return plus(new LinkedHashSet<>(), arguments.subList(1, 3), scope);
    } else if (name.equals("identifier") && arguments.size() == 1) {
      List<String> parts =
          TableNames.spelled(arguments.get(0)).stream().map(Identifiers::of).collect(toList());
      return parts.isEmpty() ? null : values.column(parts, scope);
    } else if (BuiltIn.COMPARING.includes(name)) {
      Set<Origin> compared = values.origins(arguments.get(0), scope);
      Set<Origin> origins = new LinkedHashSet<>(compared);
      compared.stream()
          .filter(origin -> !origin.member.isTop())
          .forEach(origin -> origins.add(origin.through(Link.DERIVED)));
      return plus(origins, arguments.subList(1, arguments.size()), scope);
    }
    return null;
  }

  private Set<Origin> read(Set<Origin> document, Blueprint blueprint) {
    Set<Origin> origins = new LinkedHashSet<>();
    blueprint.forEach(
        (member, paths) -> origins.addAll(values.inside(values.at(document, paths), member)));
    return origins;
  }

  private Set<Origin> plus(
      Set<Origin> origins, List<ExpressionContext> others, Scope<TracedColumn> scope) {
    others.forEach(other -> origins.addAll(values.origins(other, Link.DERIVED, scope)));
    return origins;
  }

  /** Spark's dateadd(DAY, 1, d) has its unit first, and MaxCompute's dateadd(day, 1, 'dd') last. */
  private static boolean startsWithUnit(String name, List<ExpressionContext> arguments) {
    if (arguments.size() != 3 || !TAKES_A_UNIT.matcher(name).matches()) {
      return false;
    }
    ExpressionContext first = arguments.get(0);
    return first.start.equals(first.stop)
        && UNIT.matcher(first.start.getText()).matches()
        && !UNIT.matcher(String.valueOf(Literals.string(arguments.get(2)))).matches();
  }

  private Set<Origin> pairs(List<ExpressionContext> arguments, Scope<TracedColumn> scope) {
    Set<Origin> origins = new LinkedHashSet<>();
    for (int i = 0; i < arguments.size(); i++) {
      String key = i % 2 == 0 ? null : PayloadFunctions.constant(arguments.get(i - 1));
      origins.addAll(
          i % 2 == 0
              ? values.origins(arguments.get(i), Link.DERIVED, scope)
              : values.inside(
                  values.origins(arguments.get(i), scope),
                  FieldPath.of(key == null ? FieldPath.ANY_KEY : key)));
    }
    return origins;
  }

  /** Spark names each member as a select list would. Hive's col1 is found by its position. */
  private Set<Origin> struct(FunctionCallContext call, Scope<TracedColumn> scope) {
    Set<Origin> origins = new LinkedHashSet<>();
    Set<String> names = new HashSet<>();
    for (int i = 0; i < call.getChildCount(); i++) {
      if (call.getChild(i) instanceof ExpressionContext) {
        ExpressionContext member = (ExpressionContext) call.getChild(i);
        String name =
            call.getChild(i + 1) instanceof MemberNameContext
                ? Identifiers.of(((MemberNameContext) call.getChild(i + 1)).identifier())
                : SelectTracer.ownName(Literals.soleValue(member));
        name = name == null || names.contains(name) ? "col" + (names.size() + 1) : name;
        names.add(name);
        origins.addAll(values.inside(values.origins(member, scope), FieldPath.of(name)));
      }
    }
    return origins;
  }

  private static @Nullable LambdaContext lambda(ExpressionContext argument) {
    ValueContext value = Literals.soleValue(argument);
    return value instanceof LambdaContext ? (LambdaContext) value : null;
  }

  private Set<Origin> higherOrder(
      String name, List<ExpressionContext> arguments, Scope<TracedColumn> scope) {
    boolean overItems = BuiltIn.OVER_ITEMS.includes(name);
    Set<Origin> inputs = new LinkedHashSet<>();
    for (ExpressionContext argument : arguments) {
      if (lambda(argument) == null) {
        values.addAll(
            values.origins(argument, scope), overItems ? Link.DOCUMENT : Link.DERIVED, inputs);
      }
    }
    Set<Origin> origins = new LinkedHashSet<>();
    for (ExpressionContext argument : arguments) {
      LambdaContext lambda = lambda(argument);
      if (lambda != null) {
        values.addAll(
            body(lambda, inputs, scope),
            name.equals("transform") ? Link.DOCUMENT : Link.DERIVED,
            origins);
      }
    }
    if (!overItems || name.equals("filter") || name.equals("array_sort")) {
      origins.addAll(inputs);
    } else {
      // The number of items counts, even where the lambda reads none of them.
      Set<String> read =
          origins.stream().map(origin -> origin.table + "." + origin.column).collect(toSet());
      inputs.stream()
          .filter(input -> !read.contains(input.table + "." + input.column))
          .forEach(input -> origins.add(input.through(Link.PRESENCE)));
    }
    return origins;
  }

  /** A lambda's parameters hide the columns of those names. */
  Set<Origin> body(LambdaContext lambda, Set<Origin> inputs, Scope<TracedColumn> scope) {
    List<TracedColumn> parameters = new ArrayList<>();
    for (ParserRuleContext node : Nodes.below(lambda.parameters)) {
      if (node instanceof ColumnContext) {
        parameters.add(
            new TracedColumn(Identifiers.of(((ColumnContext) node).identifier()), inputs));
      }
    }
    Scope<TracedColumn> inner = scope.inner();
    inner.add("", parameters);
    return values.origins(lambda.body, inner);
  }
}
