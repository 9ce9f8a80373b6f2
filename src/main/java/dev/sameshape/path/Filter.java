package dev.sameshape.path;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.scan.Selection;
import dev.sameshape.value.Numeral;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The condition of a {@code [?(...)]} step, as data. A {@link Condition} applies it. */
public final class Filter {
  enum Kind {
    OR,
    AND,
    NOT,
    HAS_VALUE,
    COMPARE,

    /** Its two parts, which each ask for a value, have one in common. */
    SHARE
  }

  /** In an order in which no symbol starts a later one. */
  enum Comparison {
    EQUAL("==", false, true, false),
    NOT_EQUAL("!=", true, false, true),
    AT_MOST("<=", true, true, false),
    AT_LEAST(">=", false, true, true),
    LESS("<", true, false, false),
    MORE(">", false, false, true);

    final String symbol;
    private final boolean below;
    private final boolean same;
    private final boolean above;

    Comparison(String symbol, boolean below, boolean same, boolean above) {
      this.symbol = symbol;
      this.below = below;
      this.same = same;
      this.above = above;
    }

    boolean accepts(int order) {
      return order == 0 ? same : order < 0 ? below : above;
    }

    /** The same comparison with its sides exchanged. */
    Comparison mirrored() {
      return Arrays.stream(values())
          .filter(other -> other.same == same && other.below == above && other.above == below)
          .findFirst()
          .orElse(this);
    }
  }

  /**
   * What a value is compared with: as an exact decimal if it is a number, and otherwise as text.
   */
  static final class Literal {
    final Bytes text;
    final @Nullable Numeral number;

    Literal(Bytes text, @Nullable Numeral number) {
      this.text = text;
      this.number = number;
    }
  }

  final Kind kind;
  final List<Filter> parts;
  final @Nullable Path path;
  final @Nullable Comparison comparison;
  final @Nullable Literal literal;

  private Filter(
      Kind kind,
      List<Filter> parts,
      @Nullable Path path,
      @Nullable Comparison comparison,
      @Nullable Literal literal) {
    this.kind = kind;
    this.parts = parts;
    this.path = path;
    this.comparison = comparison;
    this.literal = literal;
  }

  /**
   * Parses a condition that stands alone, such as {@code @.code != 0}.
   *
   * @throws CallException if it is invalid
   */
  public static Filter parse(String text) {
    return new PathParser("filter", text).wholeFilter();
  }

  static Filter of(Kind kind, List<Filter> parts) {
    return parts.size() == 1 && kind != Kind.NOT
        ? parts.get(0)
        : new Filter(kind, parts, null, null, null);
  }

  static Filter hasValue(Path path) {
    return new Filter(Kind.HAS_VALUE, Collections.emptyList(), path, null, null);
  }

  static Filter compares(Path path, Comparison comparison, Literal literal) {
    return new Filter(Kind.COMPARE, Collections.emptyList(), path, comparison, literal);
  }

  static Filter shares(Path one, Path other) {
    return of(Kind.SHARE, Arrays.asList(hasValue(one), hasValue(other)));
  }

  /** Adds the members that this can look at to a selection. */
  public void addTo(Selection selection) {
    paths().forEach(path -> path.addTo(selection, true));
  }

  Stream<Path> paths() {
    return path != null ? Stream.of(path) : parts.stream().flatMap(Filter::paths);
  }
}
