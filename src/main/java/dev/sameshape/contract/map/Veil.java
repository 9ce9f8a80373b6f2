package dev.sameshape.contract.map;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.NodeSet;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.path.Matches;
import dev.sameshape.path.Path;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Tree;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A payload less some of its values and keys. Fields and leftovers take all their text through a
 * veil, so what it hides reaches no cell, however it is wrapped.
 */
final class Veil {
  private final Tree tree;
  private final Pruner pruner;
  private final NodeSet values = new NodeSet();
  private final NodeSet keys = new NodeSet();

  /** The nodes that have something hidden inside. */
  private final NodeSet around = new NodeSet();

  /** For each of those that was opened or decoded on the way there, what that gave. */
  private final Map<Integer, Integer> inside = new HashMap<>();

  private boolean isEmpty = true;

  Veil(Tree tree) {
    this.tree = tree;
    pruner = new Pruner(tree, this::writeOrOpen, true);
  }

  void clear() {
    if (!isEmpty) {
      isEmpty = true;
      values.clear();
      keys.clear();
      around.clear();
      inside.clear();
    }
  }

  boolean isEmpty() {
    return isEmpty;
  }

  void hide(int node) {
    values.add(node);
    enterAround(node);
  }

  void hideKey(int member) {
    keys.add(member);
    enterAround(member);
  }

  /** Has all that lies around a node written part by part. */
  void enterAround(int node) {
    isEmpty = false;
    for (int at = node, above; (above = tree.origins().above(at)) != Tree.NONE; at = above) {
      int way = wayDown(at);
      if (!around.add(above)) {
        // Each of two readings of one text would show what the other hides.
        if (inside(above) != way) {
          values.add(above);
        }
        return;
      } else if (way != Tree.NONE) {
        inside.put(above, way);
      }
    }
  }

  /** The node itself if it was read from a text, and {@link Tree#NONE} if it is a child. */
  private int wayDown(int node) {
    return tree.origins().origin(node) == Tree.NONE ? Tree.NONE : node;
  }

  boolean showsAllOf(int node) {
    return isEmpty || !(around.contains(node) || covers(node));
  }

  boolean holdsHidden(int node) {
    return !isEmpty && around.contains(node);
  }

  /** What is to be written in the place of a text that holds something hidden; or none. */
  int inside(int node) {
    return inside.isEmpty() ? Tree.NONE : inside.getOrDefault(node, Tree.NONE);
  }

  /** Whether a node is hidden, lies in one that is, or is another spelling of what holds one. */
  boolean covers(int node) {
    for (int at = node, above; !isEmpty && at != Tree.NONE; at = above) {
      above = tree.origins().above(at);
      if (isGone(at) || (around.contains(above) && inside(above) != wayDown(at))) {
        return true;
      }
    }
    return false;
  }

  /** Whether nothing is left of a node, whatever lies around it. */
  private boolean isGone(int node) {
    return values.contains(node)
        || (tree.isProse(node) && around.contains(tree.parent(node)))
        || (inside(node) != Tree.NONE && isGone(inside(node)));
  }

  /** Whether a child is left out of a container that is written. */
  boolean leavesOut(int child) {
    return !isEmpty && (isGone(child) || keys.contains(child));
  }

  boolean coversKey(int member) {
    return !isEmpty && (keys.contains(member) || covers(member));
  }

  /** Whether nothing may be shown of a value that a path found. */
  boolean covers(Matches found, int index) {
    Path.Ending ending = found.path().ending();
    if (isEmpty || ending == Path.Ending.LIST) {
      return false;
    }
    int node = found.nodes().get(index);
    if (ending == Path.Ending.VALUES) {
      return covers(found.textNode(node));
    }
    for (int at = node; ending == Path.Ending.PATH && at != Tree.NONE; at = tree.parent(at)) {
      if (keys.contains(at)) {
        return true;
      }
    }
    return coversKey(tree.holder(node));
  }

  /** As {@link Matches#exactText}, less what is hidden. */
  @Nullable Bytes text(Matches found, int index, ByteBuilder buffer) {
    if (covers(found, index)) {
      return null;
    } else if (!isEmpty && found.path().ending() == Path.Ending.LIST) {
      return list(found, buffer);
    } else if (!isEmpty && found.path().ending() == Path.Ending.VALUES) {
      int node = found.textNode(found.nodes().get(index));
      if (around.contains(node)) {
        JsonWriter json = new JsonWriter(buffer);
        pruner.write(node, json);
        return json.text();
      }
    }
    return found.exactText(index, buffer);
  }

  /** As {@link Matches#list}, less what is hidden. */
  Bytes list(Matches found, ByteBuilder buffer) {
    if (isEmpty) {
      return found.list(buffer);
    }
    JsonWriter json = new JsonWriter(buffer).open(Kind.ARRAY);
    for (int i = 0; i < found.nodes().size(); i++) {
      if (!covers(found.nodes().get(i))) {
        pruner.write(found.nodes().get(i), json);
      }
    }
    return json.close(Kind.ARRAY).text();
  }

  private int writeOrOpen(int node, boolean isChild, JsonWriter json) {
    if (isChild && leavesOut(node)) {
      if (tree.isItem(node)) {
        json.json(null);
      }
      return Tree.NONE;
    } else if (isChild) {
      json.keyOf(tree, node);
    }
    int shown = node;
    while (inside(shown) != Tree.NONE) {
      shown = inside(shown);
    }
    if (!around.contains(shown)) {
      json.node(tree, shown);
      return Tree.NONE;
    }
    json.open(tree.kind(shown));
    return shown;
  }
}
