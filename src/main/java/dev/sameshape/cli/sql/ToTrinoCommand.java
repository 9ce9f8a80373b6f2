package dev.sameshape.cli.sql;

import static dev.sameshape.tree.Spelling.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameshape.cli.io.Documents;
import dev.sameshape.cli.io.Subcommand;
import dev.sameshape.cli.io.Terminal;
import dev.sameshape.sql.script.ScriptReader;
import dev.sameshape.sql.script.Variables;
import dev.sameshape.sql.trino.Refusals;
import dev.sameshape.sql.trino.TrinoTranslator;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Refused;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "to-trino",
    description = {
      "Rewrites HiveQL so that Trino gives Hive's answer, with its comments and layout.",
      "A script that cannot be rewritten so is reported, and none of it is printed."
    },
    footer = {
      "  sameshape to-trino --ddl tables.sql report.sql > report.trino.sql",
      "  sameshape to-trino --ddl tables/ --define dt=2024-03-05 --out trino/ etl/"
    })
public final class ToTrinoCommand extends Subcommand {
  @Parameters(paramLabel = "FILE", description = SqlFiles.FILES)
  private List<String> files = new ArrayList<>();

  @Mixin private Warehouse tables;

  @Option(
      names = "--hive-version",
      paramLabel = "N",
      description = "The Hive whose answers to give: 2, 3 or 4 (the default).")
  private String hiveVersion = "4";

  @Option(
      names = "--other-functions",
      paramLabel = "ACTION",
      description = "For a function without a rule: fail (the default), or keep the call.")
  private String otherFunctions = "fail";

  @Option(
      names = "--catalog",
      paramLabel = "NAME",
      description = "The name of Trino's Hive catalog: hive by default.")
  private String catalog = "hive";

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Writes each translation to a file in this folder, in place of printing it.")
  private @Nullable Path out;

  @Override
  protected int run(Terminal terminal) throws IOException {
    Map<String, String> given = new HashMap<>();
    tables.defined.forEach((name, value) -> given.put(Variables.VARIABLE + name, value));
    given.put("ddl", ddl(terminal));
    given.put("database", tables.database);
    given.put("hiveVersion", hiveVersion);
    given.put("otherFunctions", otherFunctions);
    given.put("catalog", catalog);
    TrinoTranslator translator = new TrinoTranslator(given);
    List<String> scripts = SqlFiles.list(files, false);
    Map<String, Path> targets = out == null ? Collections.emptyMap() : targets(out, scripts);
    Map<String, Integer> causes = new TreeMap<>();
    int refused = 0;
    for (String file : scripts) {
      Path target = targets.get(file);
      try {
        String trino = translator.translate(SqlFiles.read(file, terminal));
        String lines = trino.isEmpty() || trino.endsWith("\n") ? trino : trino + "\n";
        if (target == null) {
          terminal.out().print(scripts.size() > 1 ? apart(file, lines) : lines);
        } else {
          Files.createDirectories(target.toAbsolutePath().getParent());
          Files.write(target, lines.getBytes(UTF_8));
        }
      } catch (DataException fault) {
        refused++;
        report(file, fault, causes, terminal);
        if (target != null) {
          Files.deleteIfExists(target); // it would pass for this script's translation
        }
      }
    }
    if (scripts.size() > 1 || out != null) {
      summarize(scripts.size(), refused, causes, terminal);
    }
    return refused == 0 ? OK : BAD_DATA;
  }

  /** The text of all the files of {@code --ddl}. A fault is reported in its own file. */
  private String ddl(Terminal terminal) throws IOException {
    StringBuilder ddl = new StringBuilder();
    for (String file : tables.ddlFiles(false)) {
      try {
        String sql = SqlFiles.read(file, terminal);
        ScriptReader.strict(null, tables.defined).plain(sql).parse();
        ddl.append(sql).append("\n;\n");
      } catch (DataException fault) {
        throw new CallException("--ddl " + Documents.name(file) + ": " + fault.getMessage(), fault);
      }
    }
    return ddl.toString();
  }

  /** Each script's place under the folder: its path from the folder that holds them all. */
  private static Map<String, Path> targets(Path folder, List<String> scripts) throws IOException {
    Map<String, Path> sources = new LinkedHashMap<>();
    for (String script : scripts) {
      if (!Documents.name(script).equals(script)) {
        throw new CallException("--out needs files, and standard input has no name");
      }
      sources.put(script, Paths.get(script).toAbsolutePath().normalize());
    }
    Path base = sources.values().iterator().next().getParent();
    for (Path source : sources.values()) {
      while (base != null && !source.startsWith(base)) {
        base = base.getParent();
      }
    }
    Set<Path> read = new HashSet<>();
    for (Path source : sources.values()) {
      read.add(source.toRealPath());
    }
    Map<String, Path> targets = new HashMap<>();
    for (Map.Entry<String, Path> source : sources.entrySet()) {
      Path target =
          folder.resolve(
              base == null ? source.getValue().getFileName() : base.relativize(source.getValue()));
      if (Files.exists(target) && read.contains(target.toRealPath())) {
        throw new CallException(
            "--out would write over the script " + target + "; name another folder");
      }
      targets.put(source.getKey(), target);
    }
    return targets;
  }

  /** A translation under its file's name, and ended so that it cannot run into the next. */
  private static String apart(String file, String lines) {
    return "-- "
        + Documents.name(file).replaceAll("\\R", " ")
        + "\n"
        + lines
        + (lines.trim().endsWith(";") ? "" : ";\n");
  }

  private static void report(
      String file, DataException fault, Map<String, Integer> causes, Terminal terminal) {
    if (fault instanceof Refusals) {
      for (Refused refused : ((Refusals) fault).all()) {
        String flag =
            refused.refusal == Refusal.UNKNOWN_VARIABLE ? " Here that is --define NAME=VALUE." : "";
        terminal.complain(Documents.name(file) + ": " + refused.getMessage() + flag);
        causes.merge(refused.cause, 1, Integer::sum);
      }
    } else {
      terminal.complain(Documents.name(file) + ": " + fault.getMessage());
      causes.merge("the script cannot be read", 1, Integer::sum);
    }
  }

  private static void summarize(
      int scripts, int refused, Map<String, Integer> causes, Terminal terminal) {
    terminal.complain(
        "translated "
            + (scripts - refused)
            + " of "
            + count(scripts, "script")
            + (causes.isEmpty() ? "" : ". The refusals, by cause:"));
    causes.entrySet().stream()
        .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
        .forEach(
            cause ->
                terminal.err().printf(Locale.ROOT, "%6d  %s%n", cause.getValue(), cause.getKey()));
  }
}
