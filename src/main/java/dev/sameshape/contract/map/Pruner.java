package dev.sameshape.contract.map;

import dev.sameshape.bytes.IntList;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Tree;

/** Writes a node less some of its parts. Depth costs no stack. */
final class Pruner {
  /** Says what stays. */
  interface Parts {
    /**
     * Writes a node whole or not at all, and gives {@link Tree#NONE}. Or it opens the container
     * that stands for the node, and gives that. A child is written with its key.
     */
    int writeOrOpen(int node, boolean isChild, JsonWriter json);
  }

  private final Tree tree;
  private final Parts parts;
  private final boolean keepsEmpty;

  /** For each open container: the mark before it, itself, and the node that it stands for. */
  private final IntList unclosed = new IntList();

  /** With {@code keepsEmpty}, a container stays when all its parts are gone. */
  Pruner(Tree tree, Parts parts, boolean keepsEmpty) {
    this.tree = tree;
    this.parts = parts;
    this.keepsEmpty = keepsEmpty;
  }

  /** Says whether it wrote anything. */
  boolean write(int top, JsonWriter json) {
    int start = json.mark();
    int outside = unclosed.size();
    int node = top;
    try {
      do {
        int before = json.mark();
        int container = parts.writeOrOpen(node, node != top, json);
        if (container != Tree.NONE) {
          unclosed.add(before);
          unclosed.add(container);
          unclosed.add(node);
        }
        node = container != Tree.NONE ? tree.firstChild(container) : tree.nextSibling(node);
        while (node == Tree.NONE && unclosed.size() > outside) {
          node = tree.nextSibling(unclosed.removeLast());
          Kind kind = tree.kind(unclosed.removeLast());
          close(kind, unclosed.removeLast(), json);
        }
      } while (unclosed.size() > outside);
    } catch (RuntimeException overALimit) {
      unclosed.clear();
      throw overALimit;
    }
    return json.mark() > start;
  }

  private void close(Kind container, int before, JsonWriter json) {
    if (keepsEmpty || !json.isAtAValue()) {
      json.close(container);
    } else {
      json.undo(before);
    }
  }
}
