package dev.sameshape.contract.map;

import dev.sameshape.bytes.NodeSet;
import dev.sameshape.contract.Field;
import dev.sameshape.tree.Tree;
import java.util.HashSet;
import java.util.Set;

/** Where one payload has personal data. It stays empty under a contract that marks none. */
final class Secrets {
  /** Hides what is ignored. Sensitive fields read through it. */
  final Veil ignored;

  /** Hides what is ignored or sensitive. Everything else reads through it. */
  final Veil marked;

  /** The nodes that {@code ignore} accounts for, which are not left over. */
  final NodeSet settled = new NodeSet();

  /** The names that the contracts spell out, which as keys give nothing away. */
  final Set<String> names = new HashSet<>();

  /** Whether the payload is known to come under a contract that marks personal data. */
  boolean areKept;

  private final Tree tree;

  Secrets(Tree tree) {
    this.tree = tree;
    ignored = new Veil(tree);
    marked = new Veil(tree);
  }

  void clear() {
    if (!marked.isEmpty()) {
      ignored.clear();
      marked.clear();
      settled.clear();
    }
  }

  void hide(int node, boolean isIgnored) {
    marked.hide(node);
    if (isIgnored) {
      ignored.hide(node);
    }
  }

  void hideKey(int member, boolean isIgnored) {
    marked.hideKey(member);
    if (isIgnored) {
      ignored.hideKey(member);
    }
  }

  Veil veilFor(Field field) {
    return field.sensitive ? ignored : marked;
  }

  /** Whether a violation's path must not spell a member's key. */
  boolean hidesKey(int member) {
    return marked.coversKey(member) && !names.contains(tree.keyText(member).toString());
  }
}
