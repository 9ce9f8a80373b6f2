package dev.sameshape.contract.load;

import dev.sameshape.tree.CallException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** {@code contracts/} on the class path: in the jar, or in one that the engine added. */
final class ClassPathSource implements ContractSource {
  @Override
  public @Nullable ContractFile find(String name) {
    String resource = "contracts/" + name + ContractFile.EXTENSION;
    InputStream added = inAddedJars(resource);
    try (InputStream in =
        added != null ? added : ClassPathSource.class.getResourceAsStream("/" + resource)) {
      return in == null ? null : ContractFile.read(resource, in);
    } catch (IOException unreadable) {
      throw new CallException("cannot read " + resource + ": " + unreadable.getMessage());
    }
  }

  /** Engines put added jars on the thread's loader, which need not be the one of this class. */
  private static @Nullable InputStream inAddedJars(String resource) {
    try {
      ClassLoader context = Thread.currentThread().getContextClassLoader();
      return context == null ? null : context.getResourceAsStream(resource);
    } catch (SecurityException sandboxed) {
      return null;
    }
  }

  @Override
  public String describe() {
    return "contracts/ on the class path";
  }
}
