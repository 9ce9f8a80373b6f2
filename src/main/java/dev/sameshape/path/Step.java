package dev.sameshape.path;

import static java.util.Objects.requireNonNull;

import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.Decoding;
import dev.sameshape.tree.Key;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step of a {@link Path}. */
public final class Step {
  /** How far a step moves. It is all that a reader of paths must know of a new kind. */
  public enum Reach {
    /** To an object around the value. Such steps only stand first. */
    UP,
    /** To the value's own items, each of which is then one value even if it is an array. */
    ITEMS,
    /** To what the value, or each of its items, decodes to. That stands in the same place. */
    DECODED,
    MEMBERS,
    ANY_DEPTH
  }

  /** The kinds of step. {@link PathParser} makes them, and {@link Mover} takes them. */
  enum Kind {
    /** {@code .name} or {@code ['a','b']}; with no names, {@code .*}. */
    MEMBER(Reach.MEMBERS),
    /** {@code ..name}; with no names, {@code ..*}. */
    DESCENDANT(Reach.ANY_DEPTH),
    /** {@code [2]} or {@code [-1]}. */
    POSITION(Reach.ITEMS),
    /** {@code [^.columns == 'price']}: the position at which a header passes a comparison. */
    CELL(Reach.ITEMS),
    /** {@code [*]}. */
    EACH(Reach.ITEMS),
    /** {@code [?(...)]}. */
    FILTER(Reach.ITEMS),
    /** {@code .base64()} and its like. */
    DECODE(Reach.DECODED),
    /** {@code ^Name}; with no name, {@code ^}. */
    UP(Reach.UP);

    private final Reach reach;

    Kind(Reach reach) {
      this.reach = reach;
    }
  }

  private final Kind kind;
  private final String written;
  private final List<Key> names;
  private final int position;
  private final @Nullable Filter filter;

  private final @Nullable Decoding decoding;

  private Step(
      Kind kind,
      String written,
      List<Key> names,
      int position,
      @Nullable Filter filter,
      @Nullable Decoding decoding) {
    this.decoding = decoding;
    this.kind = kind;
    this.written = written;
    this.names = names;
    this.position = position;
    this.filter = filter;
  }

  static Step named(Kind kind, String written, List<Key> names) {
    return new Step(kind, written, names, 0, null, null);
  }

  static Step each() {
    return named(Kind.EACH, "[*]", Collections.emptyList());
  }

  static Step at(int position) {
    return new Step(
        Kind.POSITION, "[" + position + "]", Collections.emptyList(), position, null, null);
  }

  static Step passing(String written, Filter filter) {
    return new Step(Kind.FILTER, written, Collections.emptyList(), 0, filter, null);
  }

  static Step cell(String written, Filter header) {
    return new Step(Kind.CELL, written, Collections.emptyList(), 0, header, null);
  }

  static Step decoding(Decoding decoding) {
    return new Step(Kind.DECODE, "." + decoding.step, Collections.emptyList(), 0, null, decoding);
  }

  Kind kind() {
    return kind;
  }

  public boolean reaches(Reach reach) {
    return kind.reach == reach;
  }

  /** Whether this is {@code [*]}. */
  public boolean isEach() {
    return kind == Kind.EACH;
  }

  boolean isPosition() {
    return kind == Kind.POSITION;
  }

  public boolean isFilter() {
    return kind == Kind.FILTER;
  }

  public boolean isCell() {
    return kind == Kind.CELL;
  }

  /** The path of a filter such as {@code [?(@.type == 'A')]}, which asks for one text; or null. */
  public @Nullable Path equatedPath() {
    Filter.Literal literal = isFilter() ? filter().literal : null;
    return literal != null
            && literal.number == null
            && filter().comparison == Filter.Comparison.EQUAL
        ? filter().path
        : null;
  }

  boolean hasCondition() {
    return filter != null;
  }

  /** The key of a filter such as {@code [?(@.id)]}, which asks only for a member; or null. */
  public @Nullable String demandedKey() {
    Path path = isFilter() && filter().kind == Filter.Kind.HAS_VALUE ? filter().path : null;
    return path != null
            && path.isPlain()
            && path.steps().size() == 1
            && path.steps().get(0).isName()
        ? path.steps().get(0).name().text()
        : null;
  }

  public List<Key> names() {
    return names;
  }

  /** Whether this is {@code .name}: one member, by name. */
  public boolean isName() {
    return kind == Kind.MEMBER && names.size() == 1;
  }

  /** As {@link #isName}, with no prefix, by which it could also match XML names as written. */
  boolean isSimpleName() {
    return isName() && !name().text().contains(":");
  }

  /** Whether this may take a member of some name, with any prefix on either side. */
  public boolean mayTake(String name) {
    return names.isEmpty()
        || names.stream().anyMatch(own -> localName(own.text()).equals(localName(name)));
  }

  /** A name less its XML prefix. */
  public static String localName(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  /** A name less its prefix and an attribute's mark: the part that every spelling of it has. */
  public static String bareName(String name) {
    String local = localName(name);
    return local.startsWith(Conventions.ATTRIBUTE_PREFIX) ? local.substring(1) : local;
  }

  /** Whether this is {@code ._VALUE}. */
  boolean isText() {
    return isName() && name().text().equals(Conventions.VALUE);
  }

  /** The first of the names. */
  public Key name() {
    return names.get(0);
  }

  /**
   * Whether this stays under the same key, and gives single values: items, or what they decode to.
   */
  public boolean picks() {
    return reaches(Reach.ITEMS) || reaches(Reach.DECODED);
  }

  /** Whether this takes whatever it meets, as {@code .*} and {@code ..*} do. */
  public boolean isWildcard() {
    return names.isEmpty() && (kind == Kind.MEMBER || kind == Kind.DESCENDANT);
  }

  /**
   * Whether a plain value has nothing for this step. It is no such case that an element lacks an
   * attribute, or that a filter looks at the value itself.
   */
  public boolean needsMembers(boolean hasAttributes) {
    if (kind == Kind.FILTER) {
      return filter().paths().anyMatch(path -> path.needsMembers(hasAttributes))
          && filter().paths().noneMatch(Path::readsOwnText);
    }
    return (kind == Kind.MEMBER || kind == Kind.DESCENDANT)
        && (names.isEmpty()
            || names.stream()
                .map(Key::text)
                .anyMatch(
                    name ->
                        hasAttributes
                            ? !Conventions.hasPrefix(name)
                            : !name.equals(Conventions.VALUE)));
  }

  int position() {
    return position;
  }

  Decoding decoding() {
    return requireNonNull(decoding);
  }

  Filter filter() {
    return requireNonNull(filter);
  }

  /** The step as written, with its leading dot. */
  @Override
  public String toString() {
    return written;
  }
}
