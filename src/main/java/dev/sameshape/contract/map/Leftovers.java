package dev.sameshape.contract.map;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.IntList;
import dev.sameshape.bytes.NodeSet;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Tree;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntConsumer;

/** Keeps track of what fields read of a record, to give the rest. */
final class Leftovers {
  private static final Bytes VALUE = Bytes.of(Conventions.VALUE);

  /** The nodes that paths have come by since the last {@link #settle}. */
  final IntList trail = new IntList();

  private final Tree tree;
  private final Veil veil;
  private final Pruner pruner;
  private final NodeSet ignored;
  private final NodeSet read = new NodeSet();

  /** The containers that have something read inside. */
  private final NodeSet entered = new NodeSet();

  /** For each string in which something was read, the document that it holds. */
  private final Map<Integer, Integer> inside = new HashMap<>();

  Leftovers(Tree tree, Secrets secrets) {
    veil = secrets.marked;
    ignored = secrets.settled;
    this.tree = tree;
    pruner = new Pruner(tree, this::writeOrOpen, false);
  }

  /** Starts the next record. */
  void clear() {
    if (!read.isEmpty()) {
      read.clear();
      entered.clear();
      inside.clear();
    }
    trail.clear();
  }

  /** Notes that a node, with all inside it, was read. */
  void markRead(int node) {
    read.add(node);
    int opened = tree.embedded().ifOpen(node);
    if (opened != node) {
      read.add(opened);
    }
    int at = node;
    do {
      int origin = tree.origins().origin(at);
      if (origin != Tree.NONE && at == node && tree.isObject(origin)) {
        markContentRead(origin);
      } else if (origin != Tree.NONE) {
        inside.put(origin, at);
      }
      at = origin != Tree.NONE ? origin : tree.parent(at);
    } while (at != Tree.NONE && entered.add(at));
  }

  /** An element's markup has all of it but its attributes. */
  private void markContentRead(int element) {
    for (int at = tree.firstChild(element); at != Tree.NONE; at = tree.nextSibling(at)) {
      if (!tree.isAttribute(at)) {
        read.add(at);
      }
    }
  }

  void addAll(Leftovers other) {
    other.read.forEach(this::markRead);
  }

  /** Whether a node was read, alone or as part of another. */
  boolean isRead(int node) {
    int at = node;
    while (at != Tree.NONE && !read.contains(at)) {
      at = tree.origins().above(at);
    }
    return at != Tree.NONE;
  }

  /**
   * Counts as read each empty node that a path came by. Without this, a list of zero members would
   * leave its parent over where a list of one does not.
   */
  void settle() {
    for (int i = 0; i < trail.size(); i++) {
      int node = tree.embedded().ifOpen(trail.get(i));
      if (tree.holdsNothing(node)) {
        markRead(node);
      }
    }
    trail.clear();
  }

  /** Appends what is left of a record as a JSON object, and gives that. */
  Bytes write(int record, ByteBuilder out) {
    JsonWriter json = new JsonWriter(out);
    int start = json.mark();
    boolean wrapped = !tree.isObject(record);
    if (wrapped) {
      json.open(Kind.OBJECT).key(VALUE);
    }
    if (tree.holdsNothing(record) || veil.covers(record) || !pruner.write(record, json)) {
      json.undo(start);
      return json.open(Kind.OBJECT).close(Kind.OBJECT).text();
    }
    return (wrapped ? json.close(Kind.OBJECT) : json).text();
  }

  private boolean isTaken(int node) {
    return read.contains(node) || (!veil.isEmpty() && ignored.contains(node));
  }

  private boolean isEntered(int node) {
    return entered.contains(node) || veil.holdsHidden(node);
  }

  private int writeOrOpen(int node, boolean isChild, JsonWriter json) {
    if (isTaken(node) || (isChild && veil.leavesOut(node))) {
      return Tree.NONE;
    } else if (isChild && !isEntered(node)) {
      json.child(tree, node);
      return Tree.NONE;
    }
    int shown = node;
    while (!isTaken(shown) && veil.inside(shown) != Tree.NONE) {
      shown = veil.inside(shown);
    }
    // A text is never rewritten: it stays whole until all that it holds has been read.
    Integer document = inside.isEmpty() || veil.holdsHidden(shown) ? null : inside.get(shown);
    if (isTaken(shown) || (document != null && !hasLeft(document, json))) {
      return Tree.NONE;
    }
    if (isChild) {
      json.keyOf(tree, node);
    }
    if (document != null || !isEntered(shown)) {
      json.node(tree, shown);
      return Tree.NONE;
    }
    json.open(tree.kind(shown));
    return shown;
  }

  private boolean hasLeft(int document, JsonWriter json) {
    int start = json.mark();
    boolean left = pruner.write(document, json);
    json.undo(start);
    return left;
  }

  /** Visits each outermost node of a record in which nothing was read. */
  void forEachUnread(int record, IntConsumer action) {
    if (tree.holdsNothing(record)) {
      return;
    }
    for (int node = record; node != Tree.NONE; ) {
      boolean isTaken = isTaken(node);
      int document =
          inside.isEmpty() ? veil.inside(node) : inside.getOrDefault(node, veil.inside(node));
      if (document != Tree.NONE && !isTaken) {
        forEachUnread(document, action);
        node = tree.after(node, record);
        continue;
      }
      boolean open = isEntered(node) || (node == record && tree.isObject(node));
      if (!isTaken && !open) {
        action.accept(node);
      }
      node = open && !isTaken ? tree.following(node, record) : tree.after(node, record);
    }
  }
}
