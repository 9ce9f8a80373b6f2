package dev.sameshape.cli.sql;

import dev.sameshape.cli.io.Documents;
import dev.sameshape.cli.io.Terminal;
import dev.sameshape.contract.load.ContractSource;
import dev.sameshape.contract.load.LocalFolder;
import dev.sameshape.sql.impact.Repository;
import dev.sameshape.sql.script.ScriptReader;
import dev.sameshape.tree.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The scripts that lineage and impact read, and what they need to understand them. */
final class Sources {
  @Parameters(paramLabel = "FILE", description = SqlFiles.FILES_OR_SHELL)
  private List<String> files = new ArrayList<>();

  @Mixin private Warehouse tables;

  @Option(
      names = "--contracts",
      paramLabel = "DIR",
      description = "The contracts that the scripts name. Default: ./contracts.")
  private @Nullable Path contracts;

  Repository read(Terminal terminal) throws IOException {
    Path folder =
        contracts == null && Files.isDirectory(Paths.get("contracts"))
            ? Paths.get("contracts")
            : contracts;
    List<ContractSource> places =
        folder == null
            ? Collections.emptyList()
            : Collections.singletonList(new LocalFolder(folder));
    String hint = folder == null ? "; name its folder with --contracts" : "";
    Repository repository = new Repository(tables.database, tables.defined, () -> places, hint);
    List<String> scripts = SqlFiles.list(files, true);
    for (String file : tables.ddlFiles(true)) {
      read(file, true, repository, terminal);
    }
    for (String file : new LinkedHashSet<>(scripts)) {
      read(file, false, repository, terminal);
    }
    return repository;
  }

  private static void read(String file, boolean isDdl, Repository repository, Terminal terminal)
      throws IOException {
    try {
      String text = SqlFiles.read(file, terminal);
      repository.add(Documents.name(file), text, ScriptReader.isShell(file, text), isDdl);
    } catch (DataException fault) {
      repository.refuse(Documents.name(file), fault);
    }
  }
}
