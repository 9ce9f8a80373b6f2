package dev.sameshape.profile.schema;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.tree.CallException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;

/** A schema leaves a choice of roots. */
public final class UnclearRoot extends CallException {
  private static final long serialVersionUID = 1L;
  private static final int MOST_LISTED = 10;

  private UnclearRoot(Path file, String what, Collection<String> choices) {
    super(
        file
            + " has "
            + choices.size()
            + " "
            + what
            + " that could be the root: "
            + choices.stream().limit(MOST_LISTED).collect(joining(", "))
            + (choices.size() > MOST_LISTED ? ", ..." : ""));
  }

  /** The only one of some names, or the only one that is inside no other. */
  static String choose(
      Path file, String what, Collection<String> names, Predicate<String> isInner) {
    List<String> outer = names.stream().filter(isInner.negate()).collect(toList());
    Collection<String> choices = outer.isEmpty() ? names : outer;
    if (choices.size() > 1) {
      throw new UnclearRoot(file, what, choices);
    }
    return choices.iterator().next();
  }
}
