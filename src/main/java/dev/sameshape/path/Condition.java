package dev.sameshape.path;

import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.Tree;
import dev.sameshape.value.Numeral;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Applies a {@link Filter}, with buffers of its own. It serves one thread. */
public final class Condition {
  private final Filter filter;
  private final Condition[] parts;
  private final @Nullable Finder finder;
  private final ByteBuilder scratch = Limits.newBuffer();
  private final ToIntFunction<Matches> firstMatch = this::firstMatch;

  public Condition(Filter filter) {
    this.filter = filter;
    parts = filter.parts.stream().map(Condition::new).toArray(Condition[]::new);
    finder = filter.path == null ? null : new Finder(filter.path);
  }

  public boolean passes(Tree tree, int item) {
    switch (filter.kind) {
      case HAS_VALUE:
        return values(tree, item).size() > 0;
      case COMPARE:
        return firstPassing(tree, item) >= 0;
      case SHARE:
        return parts[0].values(tree, item).shareText(parts[1].values(tree, item));
      case NOT:
        return !parts[0].passes(tree, item);
      default:
        boolean deciding = filter.kind == Filter.Kind.OR;
        for (Condition part : parts) {
          if (part.passes(tree, item) == deciding) {
            return deciding;
          }
        }
        return !deciding;
    }
  }

  /** The index of the first value that passes the comparison, or -1. */
  int firstPassing(Tree tree, int item) {
    return values(tree, item).verdict(firstMatch);
  }

  private Matches values(Tree tree, int item) {
    return requireNonNull(finder).find(tree, item);
  }

  private int firstMatch(Matches values) {
    for (int i = 0; i < values.size(); i++) {
      scratch.reset(values.tree().documentBytes());
      Bytes text = values.text(i, scratch);
      if (text != null && matches(text)) {
        return i;
      }
    }
    return -1;
  }

  private boolean matches(Bytes text) {
    Filter.Comparison comparison = requireNonNull(filter.comparison);
    Filter.Literal literal = requireNonNull(filter.literal);
    if (literal.number == null) {
      return comparison.accepts(text.compareTo(literal.text));
    }
    Numeral number = Numeral.parse(text.trimmed());
    return number != null && comparison.accepts(number.compareTo(literal.number));
  }
}
