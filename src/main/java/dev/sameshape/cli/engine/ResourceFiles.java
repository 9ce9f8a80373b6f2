package dev.sameshape.cli.engine;

import dev.sameshape.contract.load.ContractFile;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.contract.load.LocalFolder;
import dev.sameshape.tree.CallException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The contracts of a folder, as files to upload to MaxCompute. */
final class ResourceFiles {
  private ResourceFiles() {}

  /** Their faults are found here, since MaxCompute would not read a contract before a row. */
  static List<Path> in(Path folder) throws IOException {
    Contracts contracts = new Contracts(Collections.singletonList(new LocalFolder(folder)));
    Map<String, Path> byName = new TreeMap<>();
    for (Path file : LocalFolder.files(folder, Integer.MAX_VALUE)) {
      String name = ContractFile.nameIn(String.valueOf(file.getFileName()));
      if (name == null) {
        continue;
      }
      Path other = byName.put(name.toLowerCase(Locale.ROOT), file);
      if (other != null) {
        throw new CallException(
            other + " and " + file + " would be one resource, whose name has no folder or case");
      }
      if (!file.toString().matches("[\\p{L}\\p{N}_./\\\\:~+@-]+")) {
        throw new CallException(file + ": ADD FILE takes no path with a space or such a sign");
      }
      contracts.find(name);
    }
    if (byName.isEmpty()) {
      throw new CallException(folder + " holds no .json file");
    }
    return new ArrayList<>(byName.values());
  }
}
