package dev.sameshape.contract.map;

import dev.sameshape.bytes.NodeSet;
import dev.sameshape.contract.Copies;
import dev.sameshape.contract.Privacy;
import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Hides the {@link Copies} of marked values, just as those values are hidden. */
final class CopyFinder {
  private final Privacy privacy;
  private final Tree tree;
  private final Secrets secrets;
  private final NodeSet searched = new NodeSet();
  private long serial;

  /** Of the tree's names, those that have been judged, and those of old images. */
  private final BitSet judged = new BitSet();

  private final BitSet oldImages = new BitSet();
  private @Nullable Object epoch;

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
      int member = tree.isObject(at) ? tree.firstChild(at) : Tree.NONE;
      for (; member != Tree.NONE; member = tree.nextSibling(member)) {
        if (isOldImage(member)) {
          hideIn(member);
        }
      }
    }
  }

  private boolean isOldImage(int member) {
    if (epoch != tree.names().epoch()) {
      epoch = tree.names().epoch();
      judged.clear();
    }
    int key = tree.key(member);
    if (!judged.get(key)) {
      judged.set(key);
      oldImages.set(key, Copies.namesOldImage(tree.keyText(member).toString()));
    }
    return oldImages.get(key);
  }

  private void hideIn(int top) {
    Copies copies = privacy.copies;
    for (int node = top; node != Tree.NONE; node = tree.following(node, top)) {
      boolean mayBeOne =
          node == top || (!tree.isItem(node) && copies.areSpelledIn(tree.keyText(node).toString()));
      List<String> keys = mayBeOne ? keysTo(node) : Collections.emptyList();
      if (copies.lieOn(keys)) {
        secrets.hide(node, privacy.ignoredCopies.lieOn(keys));
      } else if (SecretFinder.startsAsDocument(tree, node)
          && copies.areSpelledIn(tree.text(node).toString())) {
        int document = tree.embedded().open(node);
        if (document == node) {
          secrets.hideKey(node, true);
        } else {
          hideIn(document);
        }
      }
    }
  }

  private List<String> keysTo(int node) {
    List<String> keys = new ArrayList<>();
    // The top of a document in a string has the string's own key and parent.
    for (int at = node; tree.parent(at) != Tree.NONE; at = tree.parent(at)) {
      if (!tree.isItem(at)) {
        keys.add(tree.keyText(at).toString());
      }
    }
    Collections.reverse(keys);
    return keys;
  }
}
