package dev.sameshape.sql.lineage.payload;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.sameshape.function.Reads;
import dev.sameshape.function.SqlFunction;
import dev.sameshape.function.TableFunction;
import dev.sameshape.function.payload.PayloadCatalog;
import dev.sameshape.sql.bind.BuiltIn;
import dev.sameshape.sql.lineage.origin.PayloadPath;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions that read payloads, and those that hand a payload on to them. */
public final class PayloadFunctions {
  private static final Map<String, SqlFunction> OURS =
      PayloadCatalog.ALL.stream()
          .filter(function -> function.reads() != null)
          .collect(toMap(SqlFunction::name, function -> function));

  /** The engines' own readers, each with what it reads for a given second argument. */
  private static final Map<String, Function<@Nullable String, @Nullable Blueprint>> ENGINES =
      new HashMap<>();

  static {
    ENGINES.put("get_json_object", path -> Blueprint.of(PayloadPath.ofHive(path)));
    ENGINES.put("variant_get", path -> Blueprint.of(PayloadPath.ofHive(path)));
    ENGINES.put("element_at", key -> key == null ? null : Blueprint.of(PayloadPath.ofKey(key)));
    ENGINES.put("from_json", schema -> Blueprint.ofSchema(schema, false));
    ENGINES.put("from_xml", schema -> Blueprint.ofSchema(schema, true));
    Stream.of("", "_boolean", "_double", "_float", "_int", "_long", "_number", "_short", "_string")
        .forEach(
            type -> ENGINES.put("xpath" + type, path -> Blueprint.of(PayloadPath.ofXpath(path))));
  }

  private static final int LONGEST_NAME = 64;

  private PayloadFunctions() {}

  public static String name(FunctionCallContext call) {
    return Identifiers.of(call.functionName().stop.getText());
  }

  /** The text of a string literal that holds no variable or template; otherwise null. */
  public static @Nullable String constant(ExpressionContext argument) {
    String text = Literals.string(argument);
    return text == null || text.contains("${") || text.contains("{{") ? null : text;
  }

  /** A call's name without a prefix, such as {@code try_}, if that makes it a known one. */
  private static String unprefixed(FunctionCallContext call, Predicate<String> isKnown) {
    String name = name(call);
    for (int start = Math.max(0, name.length() - LONGEST_NAME); start < name.length(); start++) {
      if ((start == 0 || name.charAt(start - 1) == '_') && isKnown.test(name.substring(start))) {
        return name.substring(start);
      }
    }
    return name;
  }

  private static @Nullable SqlFunction ours(FunctionCallContext call) {
    return OURS.get(unprefixed(call, OURS::containsKey));
  }

  /** What a call of one of our functions reads; null for any other call. */
  public static @Nullable Reads reads(FunctionCallContext call) {
    SqlFunction function = ours(call);
    return function == null ? null : function.reads();
  }

  public static boolean isJsonTuple(FunctionCallContext call) {
    return unprefixed(call, "json_tuple"::equals).equals("json_tuple");
  }

  /** Whether a call is of a table function that reads a payload. */
  public static boolean givesRows(FunctionCallContext call) {
    return isJsonTuple(call) || ours(call) instanceof TableFunction;
  }

  /**
   * What a call makes of its first argument; null where it reads no path, or none that is known.
   */
  public static @Nullable Blueprint blueprint(FunctionCallContext call, KnownContracts contracts) {
    if (call.arguments.size() < 2) {
      return null;
    }
    String second = constant(call.arguments.get(1));
    SqlFunction function = ours(call);
    if (function == null) {
      return ENGINES
          .getOrDefault(unprefixed(call, ENGINES::containsKey), any -> null)
          .apply(second);
    }
    Reads reads = requireNonNull(function.reads());
    int semtype = function.semtype();
    if (reads == Reads.PATH || reads == Reads.XML_PATH) {
      return Blueprint.of(PayloadPath.ofColumn(second, "@", reads == Reads.XML_PATH));
    } else if (semtype < 0 || second == null) {
      return null;
    }
    boolean isGiven = semtype < call.arguments.size();
    return contracts.of(second, isGiven ? constant(call.arguments.get(semtype)) : null, reads);
  }

  /** The arguments of a call whose document may be its result. */
  public static List<ExpressionContext> handedOn(FunctionCallContext call) {
    String name = name(call);
    List<ExpressionContext> arguments = call.arguments;
    if (arguments.isEmpty() || BuiltIn.HANDING_ON_ANY.includes(name)) {
      return arguments;
    } else if (name.equals("if")) {
      return arguments.subList(1, arguments.size());
    }
    return arguments.subList(
        0, BuiltIn.HANDING_ON_FIRST.includes(name) || reads(call) == Reads.DOCUMENT ? 1 : 0);
  }
}
