package dev.sameshape.contract.map;

import dev.sameshape.bytes.NodeSet;
import dev.sameshape.contract.Copies;
import dev.sameshape.contract.Privacy;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Tree;

/**
 * Hides the {@link Copies} of marked values from all that takes them along, as extendInfo does. A
 * path that names one still reads it, since it may be a namesake, such as the key of a delete.
 */
final class CopyFinder {
  private final Key[] holders = Copies.HOLDERS.stream().map(Key::new).toArray(Key[]::new);
  private final Privacy privacy;
  private final Tree tree;
  private final Secrets secrets;
  private final NodeSet searched = new NodeSet();
  private long serial;

  CopyFinder(Privacy privacy, Tree tree, Secrets secrets) {
    this.privacy = privacy;
    this.tree = tree;
    this.secrets = secrets;
  }

  /** Looks in a node on the way to a marked value, and in those around it. */
  void lookAround(int node) {
    if (serial != tree.serial()) {
      serial = tree.serial();
      searched.clear();
    }
    for (int at = node; at != Tree.NONE && searched.add(at); at = tree.origins().above(at)) {
      for (int i = 0; tree.isObject(at) && i < holders.length; i++) {
        int holder = tree.member(at, holders[i].in(tree));
        if (holder != Tree.NONE) {
          hideIn(holder);
        }
      }
    }
  }

  private void hideIn(int top) {
    for (int node = top; node != Tree.NONE; node = tree.following(node, top)) {
      String key = node == top || tree.isItem(node) ? null : tree.keyText(node).toString();
      if (key != null && privacy.copies.has(key)) {
        secrets.hideKey(node, privacy.ignoredCopies.has(key));
      } else if (SecretFinder.startsAsDocument(tree, node)
          && privacy.copies.areSpelledIn(tree.text(node).toString())) {
        int document = tree.embedded().open(node);
        if (document == node) {
          secrets.hideKey(node, true);
        } else {
          hideIn(document);
        }
      }
    }
  }
}
