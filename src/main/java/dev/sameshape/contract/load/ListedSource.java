package dev.sameshape.contract.load;

import dev.sameshape.tree.CallException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Contracts among files of type {@code F}, which are listed once, on first use. A name is looked up
 * in that listing and never joined to a path, so no name can lead anywhere else.
 */
public abstract class ListedSource<F> implements ContractSource {
  private @Nullable Map<String, List<F>> filesByName;

  protected abstract List<F> list() throws IOException;

  protected abstract String fileName(F file);

  protected abstract String location(F file);

  protected abstract InputStream open(F file) throws IOException;

  @Override
  public final @Nullable ContractFile find(String name) {
    List<F> files = filesByName().get(name);
    if (files == null) {
      return null;
    }
    if (files.size() > 1) {
      throw new CallException(
          String.format(
              "the contract %s is in two places, %s and %s; rename or remove one",
              name, location(files.get(0)), location(files.get(1))));
    }
    return read(files.get(0));
  }

  @Override
  public final Collection<String> names() {
    return filesByName().keySet();
  }

  private ContractFile read(F file) {
    try (InputStream in = open(file)) {
      return ContractFile.read(location(file), in);
    } catch (IOException e) {
      throw new CallException("cannot read " + location(file) + ": " + e, e);
    }
  }

  private Map<String, List<F>> filesByName() {
    if (filesByName == null) {
      Map<String, List<F>> found = new TreeMap<>();
      try {
        for (F file : list()) {
          String name = ContractFile.nameIn(fileName(file));
          if (name != null) {
            found.computeIfAbsent(name, absent -> new ArrayList<>()).add(file);
          }
        }
      } catch (IOException | IllegalArgumentException e) {
        throw new CallException("cannot read " + describe() + ": " + e.getMessage(), e);
      }
      filesByName = found;
    }
    return filesByName;
  }
}
