package dev.sameshape.sql.bind;

import dev.sameshape.sql.parse.HiveQlParser.CurrentTimeContext;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Nodes;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;

/** The kinds of built-in function that the readers of SQL must tell from the rest. */
public enum BuiltIn {
  /** It gives one value for a group of rows. Spark's and MaxCompute's are listed too. */
  AGGREGATE(
      "(try_)?(sum|avg|mean|min|max|count|first|last|median|mode|any|some|every|corr|kurtosis|skewness|std)(_if|_by|_value)?"
          + "|(approx_|collect_|percentile|stddev|var_|variance|covar_|regr_|bool_|histogram_).*|.*_agg|listagg|wm_concat"),
  /** It works only over a window. */
  WINDOW("row_number|rank|dense_rank|percent_rank|cume_dist|ntile|lag|lead"),
  /** It gives rows. */
  GENERATOR("explode|posexplode|inline|stack|json_tuple|parse_url_tuple"),
  /** It may give other values each time: by chance, by the clock, or by the order of tied rows. */
  NONDETERMINISTIC("rand|random|uuid|shuffle|current_timestamp|row_number|ntile"),
  /** It picks, gathers, cleans or cuts up its first argument, and moves nothing inside that. */
  HANDING_ON_FIRST(
      "(any|first|last)_value|array_(agg|distinct)|collect_(list|set)|(max|min)(_by)?|first|last|lag|lead"
          + "|(try_)?(element_at|parse_json)|(from|to)_json|flatten|get|slice|sort_array|nullif"
          + "|[lr]?trim|(regexp_)?replace|split|str_to_map|string|binary|decode|unbase64"),
  /** Its result is, or holds, any of its arguments. */
  HANDING_ON_ANY("array|coalesce|ifnull|nvl"),
  /** It picks a struct by comparing all of its members. */
  COMPARING("max|min|sort_array"),
  /** It gives its lambda the items of its first argument, and does nothing else with that. */
  OVER_ITEMS("transform|exists|forall|filter|array_sort");

  private final Pattern names;

  BuiltIn(String names) {
    this.names = Pattern.compile(names);
  }

  public boolean includes(String function) {
    return names.matcher(function).matches();
  }

  /** Whether a part of a statement calls such a function. A column of its name is no call. */
  public boolean isCalledIn(ParserRuleContext part) {
    return Nodes.below(part).stream().anyMatch(node -> includes(called(node)));
  }

  /** The name of the function that a node calls; empty if it is no call. */
  private static String called(ParserRuleContext node) {
    if (!(node instanceof FunctionCallContext)) {
      return node instanceof CurrentTimeContext ? Identifiers.of(node) : "";
    }
    FunctionCallContext call = (FunctionCallContext) node;
    String name = Identifiers.of(call.functionName().stop.getText());
    // Only without arguments does unix_timestamp read the clock.
    return name.equals("unix_timestamp") && call.arguments.isEmpty() ? "current_timestamp" : name;
  }
}
