package dev.sameshape.value;

import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Spelling;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The options of a call. Names ignore letter case; an unknown name or value is an error. */
public final class Options {
  private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  public Options(Map<String, String> given, List<String> known) {
    given.forEach(
        (typed, value) -> {
          String name = DataException.excerpt(typed.trim());
          if (known.stream().noneMatch(name::equalsIgnoreCase)) {
            throw new CallException("unknown option '" + name + "'" + Spelling.hint(name, known));
          }
          if (values.put(name, value) != null) {
            throw new CallException("the option " + name + " is given twice");
          }
        });
  }

  public boolean has(String name) {
    return values.containsKey(name);
  }

  public String text(String name, String otherwise) {
    return values.getOrDefault(name, otherwise);
  }

  /** One of the choices, of which the first is the default. */
  public String choice(String name, String... choices) {
    String value = text(name, choices[0]).trim();
    return Arrays.stream(choices)
        .filter(value::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () ->
                new CallException(
                    "the option "
                        + name
                        + " is '"
                        + DataException.excerpt(value)
                        + "' but must be "
                        + String.join(" or ", choices)));
  }

  public boolean isTrue(String name, boolean byDefault) {
    return Boolean.parseBoolean(
        choice(name, String.valueOf(byDefault), String.valueOf(!byDefault)));
  }
}
