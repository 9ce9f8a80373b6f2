package dev.sameshape.sql.trino.value;

import static dev.sameshape.sql.script.Variables.VARIABLE;

import dev.sameshape.sql.script.ScriptReader;
import dev.sameshape.tree.CallException;
import dev.sameshape.value.Options;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The options of a translation. Their names ignore letter case, but a variable's name keeps it. */
public final class TrinoOptions {
  private static final List<String> NAMES =
      Arrays.asList("database", "ddl", "hiveVersion", "otherFunctions", "catalog");

  public final ScriptReader reader;
  public final String ddl;
  public final String catalog;
  public final boolean keepsOtherFunctions;
  final int hiveVersion;

  public TrinoOptions(Map<String, String> given) {
    Map<String, String> variables = new HashMap<>();
    Map<String, String> others = new HashMap<>(given);
    for (String key : given.keySet()) {
      if (key.trim().regionMatches(true, 0, VARIABLE, 0, VARIABLE.length())) {
        variables.put(key.trim().substring(VARIABLE.length()), others.remove(key));
      }
    }
    Options options = new Options(others, NAMES);
    reader = ScriptReader.strict(options.text("database", ""), variables);
    ddl = options.text("ddl", "");
    catalog = options.text("catalog", "hive").trim();
    keepsOtherFunctions = options.choice("otherFunctions", "fail", "keep").equals("keep");
    hiveVersion = Integer.parseInt(options.choice("hiveVersion", "4", "3", "2"));
    if (catalog.isEmpty()) {
      throw new CallException("the option catalog is empty");
    }
  }
}
