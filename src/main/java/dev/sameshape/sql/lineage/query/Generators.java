package dev.sameshape.sql.lineage.query;

import dev.sameshape.function.Reads;
import dev.sameshape.sql.bind.BuiltIn;
import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.lineage.column.Alignment;
import dev.sameshape.sql.lineage.column.Conditions;
import dev.sameshape.sql.lineage.column.TracedColumn;
import dev.sameshape.sql.lineage.origin.FieldPath;
import dev.sameshape.sql.lineage.origin.Link;
import dev.sameshape.sql.lineage.origin.Origin;
import dev.sameshape.sql.lineage.origin.PayloadPath;
import dev.sameshape.sql.lineage.payload.PayloadFunctions;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;

/** Works out the columns that a table function gives. */
final class Generators {
  private final QueryTracer queries;
  private final ValueTracer values;

  Generators(QueryTracer queries) {
    this.queries = queries;
    this.values = queries.values;
  }

  private static String name(FunctionCallContext call) {
    String name = PayloadFunctions.name(call);
    return name.endsWith("_outer") ? name.substring(0, name.lastIndexOf('_')) : name;
  }

  /** Whether a call is known to be of a table function. */
  boolean includes(FunctionCallContext call) {
    return BuiltIn.GENERATOR.includes(name(call)) || PayloadFunctions.givesRows(call);
  }

  /**
   * In FROM, an explode with no names given has {@code col} or else {@code key} and {@code value}.
   */
  List<TracedColumn> columnsInFrom(
      FunctionCallContext call, List<String> names, Scope<TracedColumn> scope) {
    List<TracedColumn> columns = columns(call, names, scope);
    return names.isEmpty() && name(call).equals("explode")
        ? Collections.singletonList(TracedColumn.generated(columns.get(0).origins))
        : columns;
  }

  /** The columns under the names that the query gives, or under the function's own. */
  List<TracedColumn> columns(
      FunctionCallContext call, List<String> names, Scope<TracedColumn> scope) {
    Reads reader = PayloadFunctions.reads(call);
    String function = name(call);
    List<ExpressionContext> arguments = call.arguments;
    List<TracedColumn> columns;
    if (PayloadFunctions.isJsonTuple(call) && arguments.size() > 1) {
      columns = keys(arguments, scope);
    } else if ((reader == Reads.ITEMS || reader == Reads.XML_ITEMS) && arguments.size() > 1) {
      columns = items(arguments, reader == Reads.XML_ITEMS, scope);
    } else if ((function.equals("explode") || function.equals("posexplode"))
        && arguments.size() == 1) {
      List<String> own =
          function.equals("explode") ? Arrays.asList("col") : Arrays.asList("pos", "val");
      columns = explode(arguments.get(0), names.isEmpty() ? own : names, own.size() == 2, scope);
    } else if ((function.equals("inline") && arguments.size() == 1)
        || reader == Reads.RECORDS
        || reader == Reads.TABLES) {
      ParserRuleContext rows = reader == null ? arguments.get(0) : call;
      Set<Origin> struct = values.origins(rows, Link.DOCUMENT, scope);
      columns = values.fields(struct);
      multiplies(reader == null ? struct : columns.get(0).origins);
    } else if (function.equals("range")) {
      columns =
          Collections.singletonList(
              new TracedColumn("id", values.origins(call, Link.DERIVED, scope)));
    } else if (function.equals("stack") && !names.isEmpty() && call.star().isEmpty()) {
      columns = stack(arguments, names, scope);
    } else {
      columns =
          Collections.singletonList(
              TracedColumn.generated(values.origins(call, Link.DERIVED, scope)));
    }
    return names.isEmpty() ? columns : Alignment.rename(columns, names);
  }

  private List<TracedColumn> keys(List<ExpressionContext> arguments, Scope<TracedColumn> scope) {
    Set<Origin> document = values.origins(arguments.get(0), scope);
    List<TracedColumn> columns = new ArrayList<>();
    for (ExpressionContext key : arguments.subList(1, arguments.size())) {
      Set<Origin> origins = values.at(document, PayloadPath.ofKey(PayloadFunctions.constant(key)));
      origins.addAll(values.origins(key, Link.DERIVED, scope));
      columns.add(new TracedColumn("c" + columns.size(), origins));
    }
    return columns;
  }

  private List<TracedColumn> items(
      List<ExpressionContext> arguments, boolean xml, Scope<TracedColumn> scope) {
    Set<Origin> document = values.origins(arguments.get(0), scope);
    String rows = PayloadFunctions.constant(arguments.get(1));
    Set<Origin> choosers = values.origins(arguments.get(1), Link.DERIVED, scope);
    Set<Origin> item = values.at(document, PayloadPath.ofColumn(rows, "@", xml));
    item.addAll(choosers);
    List<TracedColumn> columns = new ArrayList<>();
    columns.add(new TracedColumn("pos", multiplies(item)));
    if (arguments.size() == 2) {
      columns.add(new TracedColumn("item", item));
    }
    for (ExpressionContext column : arguments.subList(2, arguments.size())) {
      Set<Origin> origins =
          values.at(document, PayloadPath.ofColumn(rows, PayloadFunctions.constant(column), xml));
      values.addAll(choosers, Link.DERIVED, origins);
      origins.addAll(values.origins(column, Link.DERIVED, scope));
      columns.add(new TracedColumn("c" + (columns.size() - 1), origins));
    }
    return columns;
  }

  /** The last column is the member; any before it is a position or a map's key. */
  private List<TracedColumn> explode(
      ExpressionContext collection,
      List<String> names,
      boolean withPosition,
      Scope<TracedColumn> scope) {
    Set<Origin> members = values.origins(collection, Link.DOCUMENT, scope);
    Set<Origin> positions = multiplies(members);
    boolean isMap = names.size() > (withPosition ? 2 : 1);
    List<TracedColumn> columns = new ArrayList<>();
    for (String name : names.subList(0, names.size() - 1)) {
      columns.add(
          new TracedColumn(
              name,
              withPosition && columns.isEmpty()
                  ? positions
                  : values.through(members, Link.DERIVED)));
    }
    columns.add(
        new TracedColumn(
            names.get(columns.size()),
            isMap ? values.at(members, PayloadPath.of(FieldPath.of(FieldPath.ANY_KEY))) : members));
    return columns;
  }

  /** Takes note of what gives the number of rows, and gives the origins of their positions. */
  private Set<Origin> multiplies(Set<Origin> collection) {
    Set<Origin> positions = values.through(collection, Link.PRESENCE);
    queries.imply(Conditions.Role.JOIN, positions);
    return positions;
  }

  /** After the number of rows, the arguments fill one row after another. */
  private List<TracedColumn> stack(
      List<ExpressionContext> arguments, List<String> names, Scope<TracedColumn> scope) {
    List<TracedColumn> columns = new ArrayList<>();
    for (String name : names) {
      Set<Origin> origins = new LinkedHashSet<>();
      for (int i = 1 + columns.size(); i < arguments.size(); i += names.size()) {
        origins.addAll(values.origins(arguments.get(i), Link.DOCUMENT, scope));
      }
      columns.add(new TracedColumn(name, origins));
    }
    return columns;
  }
}
