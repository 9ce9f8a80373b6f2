package dev.sameshape.cli.contract;

import static dev.sameshape.tree.Spelling.count;

import dev.sameshape.cli.io.Subcommand;
import dev.sameshape.cli.io.Terminal;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.contract.load.LocalFolder;
import dev.sameshape.tree.CallException;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "lint",
    description =
        "Loads a folder of contracts and reports every fault. Exits with 1 if there are any.",
    footer = "  sameshape lint test-resources/contracts")
public final class LintCommand extends Subcommand {
  @Parameters(
      arity = "0..1",
      paramLabel = "DIR",
      description = "The folder, subfolders included. Default: contracts.")
  private Path folder = Paths.get("contracts");

  @Override
  protected int run(Terminal terminal) {
    LocalFolder source = new LocalFolder(folder);
    if (source.names().isEmpty()) {
      throw new CallException(folder + " holds no .json file");
    }
    Contracts contracts = new Contracts(Collections.singletonList(source));
    // A fault in an interface is found again through each of its implementations.
    Set<String> faults = new LinkedHashSet<>();
    source.names().forEach(name -> faults.addAll(contracts.faultsOf(name)));
    faults.forEach(fault -> terminal.out().println(Terminal.printable(fault)));
    String found = faults.isEmpty() ? "No faults" : count(faults.size(), "fault");
    terminal.out().println(found + " in " + count(source.names().size(), "contract") + ".");
    return faults.isEmpty() ? OK : BAD_DATA;
  }
}
