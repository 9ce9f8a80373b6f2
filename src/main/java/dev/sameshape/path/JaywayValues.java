package dev.sameshape.path;

import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Tree;
import dev.sameshape.value.Numeral;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A tree as the maps and lists that Jayway reads. A value is made only when Jayway asks for it. */
final class JaywayValues {
  final Tree tree;
  private Key lastKey = new Key("");

  JaywayValues(Tree tree) {
    this.tree = tree;
  }

  @Nullable Object of(int node) {
    switch (tree.kind(node)) {
      case OBJECT:
        return new Members(node);
      case ARRAY:
        return new Items(node);
      case STRING:
        return Utf8.decodeWithHalfPairs(tree.exactText(node));
      case NUMBER:
        return new SpelledNumber(tree.text(node).toString());
      case BOOLEAN:
        return Boolean.valueOf(tree.text(node).toString());
      default:
        return null;
    }
  }

  /** Visits the maps and lists of a value, each before those in it. */
  static void forEachContainer(@Nullable Object value, Consumer<Object> action) {
    if (value != null && isInTree(value)) {
      JaywayValues values = ((View) value).owner();
      int top = ((View) value).node();
      for (int node = top; node != Tree.NONE; node = values.tree.following(node, top)) {
        if (values.tree.isContainer(node)) {
          action.accept(requireNonNull(values.of(node)));
        }
      }
    } else if (value instanceof Map || value instanceof List) {
      action.accept(value);
      (value instanceof Map ? ((Map<?, ?>) value).values() : (List<?>) value)
          .forEach(part -> forEachContainer(part, action));
    }
  }

  static void write(@Nullable Object value, JsonWriter json) {
    if (value instanceof String) {
      json.string(Utf8.encodeWithHalfPairs((String) value));
    } else if (value != null && isInTree(value)) {
      json.node(((View) value).owner().tree, ((View) value).node());
    } else if (value instanceof Map) {
      json.open(Kind.OBJECT);
      for (Map.Entry<?, ?> member : ((Map<?, ?>) value).entrySet()) {
        write(member.getValue(), json.key(Utf8.encodeWithHalfPairs(member.getKey().toString())));
      }
      json.close(Kind.OBJECT);
    } else if (value instanceof Iterable) {
      json.open(Kind.ARRAY);
      for (Object item : (Iterable<?>) value) {
        write(item, json);
      }
      json.close(Kind.ARRAY);
    } else {
      json.json(Bytes.of(String.valueOf(value)));
    }
  }

  /**
   * Whether a value is an object or an array of the tree, and no function has made or changed it.
   */
  private static boolean isInTree(Object value) {
    return value instanceof Members || (value instanceof Items && !((Items) value).hasGrown);
  }

  private interface View {
    JaywayValues owner();

    int node();
  }

  private final class Members extends AbstractMap<String, @Nullable Object> implements View {
    private final int object;

    /** Every member, once a wildcard has listed them. */
    private @Nullable Map<String, @Nullable Object> all;

    Members(int object) {
      this.object = object;
    }

    @Override
    public JaywayValues owner() {
      return JaywayValues.this;
    }

    @Override
    public int node() {
      return object;
    }

    private int member(Object name) {
      if (!name.equals(lastKey.text())) {
        lastKey = new Key(name.toString());
      }
      return tree.lookUp(object, lastKey.in(tree));
    }

    @Override
    public boolean containsKey(Object name) {
      return all != null ? all.containsKey(name) : member(name) != Tree.NONE;
    }

    @Override
    public @Nullable Object get(Object name) {
      if (all != null) {
        return all.get(name);
      }
      int member = member(name);
      return member == Tree.NONE ? null : of(member);
    }

    @Override
    public Set<String> keySet() {
      return listed().keySet();
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
      return listed().entrySet();
    }

    private Map<String, @Nullable Object> listed() {
      if (all == null) {
        all = new LinkedHashMap<>();
        for (int at = tree.firstChild(object); at != Tree.NONE; at = tree.nextSibling(at)) {
          all.put(Utf8.decodeWithHalfPairs(tree.names().bytes(tree.key(at))), of(at));
        }
      }
      return all;
    }
  }

  private final class Items extends AbstractList<@Nullable Object> implements View {
    private final int array;
    private @Nullable List<@Nullable Object> all;
    private boolean hasGrown;

    Items(int array) {
      this.array = array;
    }

    @Override
    public JaywayValues owner() {
      return JaywayValues.this;
    }

    @Override
    public int node() {
      return array;
    }

    @Override
    public @Nullable Object get(int index) {
      return listed().get(index);
    }

    @Override
    public int size() {
      return listed().size();
    }

    /** For {@code append()}. */
    @Override
    public boolean add(@Nullable Object item) {
      hasGrown = true;
      return listed().add(item);
    }

    private List<@Nullable Object> listed() {
      if (all == null) {
        all = new ArrayList<>();
        for (int at = tree.firstChild(array); at != Tree.NONE; at = tree.nextSibling(at)) {
          all.add(of(at));
        }
      }
      return all;
    }
  }

  /** A number that comes out as it went in, where a double would lose digits. */
  private static final class SpelledNumber extends Number {
    private static final long serialVersionUID = 1L;

    private final String spelling;

    SpelledNumber(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public int intValue() {
      return (int) doubleValue();
    }

    @Override
    public long longValue() {
      return (long) doubleValue();
    }

    @Override
    public float floatValue() {
      return (float) doubleValue();
    }

    @Override
    public double doubleValue() {
      return Double.parseDouble(spelling);
    }

    /** Jayway compares a list in a filter with one that it parsed from the expression. */
    @Override
    public boolean equals(@Nullable Object other) {
      Numeral theirs = other instanceof Number ? Numeral.parse(Bytes.of(other.toString())) : null;
      return theirs != null
          && theirs.compareTo(requireNonNull(Numeral.parse(Bytes.of(spelling)))) == 0;
    }

    @Override
    public int hashCode() {
      return Double.hashCode(doubleValue() + 0.0); // the sum makes -0 and 0 one
    }

    @Override
    public String toString() {
      return spelling;
    }
  }
}
