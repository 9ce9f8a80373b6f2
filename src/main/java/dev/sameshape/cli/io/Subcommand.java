package dev.sameshape.cli.io;

import dev.sameshape.tree.CallException;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.function.Supplier;
import picocli.CommandLine.ParentCommand;

/** A command. The main class turns what it throws into a one-line message and an exit code. */
public abstract class Subcommand implements Callable<Integer> {
  public static final int OK = 0;
  public static final int BAD_DATA = 1;
  public static final int BAD_CALL = 2;

  /** What a shell reports for a program that SIGPIPE ended. */
  public static final int PIPE_CLOSED = 141;

  @ParentCommand private Supplier<Terminal> main;

  /** Does the work and gives the exit code. */
  protected abstract int run(Terminal terminal) throws IOException;

  /** Refuses a {@code --prefix} that cannot start a function's name. */
  public static void checkPrefix(String prefix) {
    if (!prefix.matches("([A-Za-z]\\w*\\.)?([A-Za-z]\\w*)?")) {
      throw new CallException(
          "--prefix must start with a letter and hold only letters, digits and _: " + prefix);
    }
  }

  @Override
  public final Integer call() throws IOException {
    return run(main.get());
  }
}
