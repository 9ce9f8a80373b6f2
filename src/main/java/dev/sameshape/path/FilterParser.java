package dev.sameshape.path;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.path.Filter.Comparison;
import dev.sameshape.path.Filter.Kind;
import dev.sameshape.path.Filter.Literal;
import dev.sameshape.value.Numeral;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses the condition of a {@code [?(...)]} step. */
final class FilterParser {
  private static final int DEEPEST = 50;

  private final PathText text;
  private final PathParser paths;
  private int depth;

  FilterParser(PathText text, PathParser paths) {
    this.text = text;
    this.paths = paths;
  }

  Filter parse() {
    return joined("||", Kind.OR, () -> joined("&&", Kind.AND, this::operand));
  }

  private Filter joined(String operator, Kind kind, Supplier<Filter> part) {
    List<Filter> parts = new ArrayList<>();
    do {
      parts.add(part.get());
    } while (text.takeSpaced(operator));
    return Filter.of(kind, parts);
  }

  private Filter operand() {
    if (++depth > DEEPEST) {
      throw text.invalid("filter nesting is over the limit of " + DEEPEST + " levels");
    }
    Filter filter;
    if (text.takeSpaced("!")) {
      filter = Filter.of(Kind.NOT, Collections.singletonList(operand()));
    } else if (text.take("(")) {
      filter = parse();
      text.expect(")");
    } else if (text.hasAny("'\"-0123456789")) {
      filter = literalFirst();
    } else {
      Path path = paths.path(true);
      Comparison wanted = comparison();
      filter = wanted == null ? Filter.hasValue(path) : compared(path, wanted);
    }
    depth--;
    return filter;
  }

  private Filter compared(Path path, Comparison wanted) {
    text.skipSpace();
    if (!text.hasAny("@$^")) {
      return Filter.compares(path, wanted, literal());
    } else if (wanted != Comparison.EQUAL) {
      throw text.invalid("only == compares two paths; for \"differs\", write !(@.a == @.b)");
    }
    return Filter.shares(path, paths.path(true));
  }

  private Filter literalFirst() {
    Literal literal = literal();
    Comparison wanted = comparison();
    if (wanted == null) {
      throw text.expected("a comparison");
    }
    text.skipSpace();
    return Filter.compares(paths.path(true), wanted.mirrored(), literal);
  }

  /** The operator here, or null if there is none. */
  private @Nullable Comparison comparison() {
    text.skipSpace();
    for (Comparison comparison : Comparison.values()) {
      if (text.take(comparison.symbol)) {
        return comparison;
      }
    }
    if (text.has("=")) {
      throw text.expected("one of == != < <= > >=");
    }
    return null;
  }

  private Literal literal() {
    text.skipSpace();
    int start = text.offset();
    if (text.hasQuote() || text.take("true") || text.take("false")) {
      return new Literal(
          Bytes.of(text.offset() == start ? text.quoted() : text.since(start)), null);
    }
    if (text.has("null")) {
      throw text.invalid("null is no value; write !@.name for \"has no value\"");
    }
    Bytes digits = Bytes.of(text.takeAll("+-.0123456789eE"));
    Numeral number = Numeral.parse(digits);
    if (number == null) {
      throw text.expected("a number, or a string in quotes,");
    }
    return new Literal(digits, number);
  }
}
