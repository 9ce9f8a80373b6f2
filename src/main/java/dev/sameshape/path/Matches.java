package dev.sameshape.path;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.IntList;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.path.Path.Ending;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.Names;
import dev.sameshape.tree.NodePaths;
import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a path found, valid until its {@link Finder} is used again. Text that has to be composed is
 * appended to a buffer that the caller passes.
 */
public final class Matches {
  private final Path path;
  private final Key valueKey;
  private final Tree tree;
  final IntList nodes = new IntList();
  final IntList stops = new IntList();
  private boolean hasVerdict;
  private int verdict;
  private @Nullable Set<@Nullable Bytes> distinct;

  Matches(Path path, Key valueKey, Tree tree) {
    this.path = path;
    this.valueKey = valueKey;
    this.tree = tree;
  }

  public Path path() {
    return path;
  }

  Tree tree() {
    return tree;
  }

  void clear() {
    nodes.clear();
    stops.clear();
    hasVerdict = false;
    distinct = null;
  }

  /** The plain values at which the path could not go on, if its finder notes them. */
  public IntList stops() {
    return stops;
  }

  /**
   * What the finder's owner makes of these values, worked out once for all rows that share them.
   */
  public int verdict(ToIntFunction<Matches> judge) {
    if (!hasVerdict) {
      verdict = judge.applyAsInt(this);
      hasVerdict = true;
    }
    return verdict;
  }

  /** Whether both have a value of one text. Rows that share the larger of them index it once. */
  boolean shareText(Matches other) {
    if (other.size() > size()) {
      return other.shareText(this);
    }
    Set<@Nullable Bytes> own = distinct();
    return other.distinct().stream().anyMatch(text -> text != null && own.contains(text));
  }

  private Set<@Nullable Bytes> distinct() {
    if (distinct == null) {
      ByteBuilder buffer = Limits.newBuffer();
      buffer.reset(tree.documentBytes());
      distinct = new HashSet<>(texts(buffer));
    }
    return distinct;
  }

  public int size() {
    return path.ending() == Ending.LIST ? 1 : nodes.size();
  }

  /**
   * The nodes that the steps reached, before any {@code list()}, {@code key()} or {@code path()}.
   */
  public IntList nodes() {
    return nodes;
  }

  /** A value as text; null for a null. An object that has {@code _VALUE} gives that. */
  public @Nullable Bytes text(int index, ByteBuilder buffer) {
    return path.ending() == Ending.VALUES
        ? written(textNode(nodes.get(index)), buffer)
        : computed(index, buffer);
  }

  /** As {@link #text}, with any half of a surrogate pair still in it. */
  public @Nullable Bytes exactText(int index, ByteBuilder buffer) {
    if (tree.hasSurrogates() && path.ending() == Ending.KEY) {
      return tree.names().bytes(tree.key(tree.holder(nodes.get(index))));
    } else if (tree.hasSurrogates() && path.ending() == Ending.VALUES) {
      int node = textNode(nodes.get(index));
      return tree.isString(node) ? tree.exactText(node) : written(node, buffer);
    }
    return text(index, buffer);
  }

  /** A value to pass to another function: as {@link #text}, but any object is its JSON. */
  public @Nullable Bytes item(int index, ByteBuilder buffer) {
    return path.ending() == Ending.VALUES
        ? written(nodes.get(index), buffer)
        : computed(index, buffer);
  }

  /** The node that stands for a value as text. */
  public int textNode(int value) {
    return textNode(tree, value, valueKey);
  }

  static int textNode(Tree tree, int value, Key valueKey) {
    int node = value;
    while (tree.isObject(node)) {
      int text = tree.lookUp(node, valueKey.in(tree));
      if (text == Tree.NONE) {
        break;
      }
      node = text;
    }
    return node;
  }

  /** The one value as text, or null for none. It never picks one of several. */
  public @Nullable Bytes single(ByteBuilder buffer) {
    if (size() > 1) {
      throw new DataException(
          "the path '"
              + path
              + "' has "
              + size()
              + " values, from "
              + NodePaths.brief(tree, nodes.get(0))
              + " on. Pick one with [0], or take them all with list(), json_get_all or"
              + " json_explode");
    }
    return size() == 0 ? null : text(0, buffer);
  }

  /** Every value as text. */
  public List<@Nullable Bytes> texts(ByteBuilder buffer) {
    List<@Nullable Bytes> texts = new ArrayList<>(size());
    OutputMeter meter =
        new OutputMeter((i, scratch) -> length(text(i, scratch))).begin(tree, size());
    for (int i = 0; i < size(); i++) {
      Bytes text = text(i, buffer);
      meter.count(i, length(text));
      texts.add(text);
    }
    return texts;
  }

  static int length(@Nullable Bytes text) {
    return text == null ? 0 : text.length();
  }

  private @Nullable Bytes written(int node, ByteBuilder buffer) {
    if (tree.isContainer(node)) {
      return JsonWriter.text(tree, node, buffer);
    }
    return tree.isNull(node) ? null : tree.text(node);
  }

  private Bytes computed(int index, ByteBuilder buffer) {
    switch (path.ending()) {
      case NAME:
        int prefixed = tree.prefixedKey(nodes.get(index));
        return prefixed == Names.NONE
            ? tree.keyText(tree.holder(nodes.get(index)))
            : tree.names().bytes(prefixed);
      case KEY:
        return tree.keyText(tree.holder(nodes.get(index)));
      case PATH:
        return Bytes.of(NodePaths.general(tree, nodes.get(index)));
      default:
        return list(buffer);
    }
  }

  /** The nodes as one JSON array. */
  public Bytes list(ByteBuilder buffer) {
    OutputMeter meter =
        new OutputMeter((i, scratch) -> JsonWriter.text(tree, nodes.get(i), scratch).length())
            .begin(tree, nodes.size());
    JsonWriter json = new JsonWriter(buffer).open(Kind.ARRAY);
    for (int i = 0; i < nodes.size(); i++) {
      int before = json.mark();
      meter.count(i, json.node(tree, nodes.get(i)).mark() - before);
    }
    return json.close(Kind.ARRAY).text();
  }
}
