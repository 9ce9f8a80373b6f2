package dev.sameshape.format.xml;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.scan.Selection;
import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads XML: with the byte scanner where it can, and with Woodstox otherwise. */
public final class XmlReader {
  private final Tree tree;
  private final TreeBuilder builder;
  private final XmlScanner scanner;

  /** Each XML document in the tree, in the order of their nodes. */
  private final List<Markup> documents = new ArrayList<>();

  private long serial;

  public XmlReader(Tree tree) {
    this.tree = tree;
    builder = new TreeBuilder(tree);
    scanner = new XmlScanner(tree, builder);
  }

  /**
   * Adds a document that is not blank to the tree, and gives its top node.
   *
   * @param selection what to build at the least; null for all
   */
  public int read(Bytes text, XmlOptions options, @Nullable Selection selection, boolean strict) {
    builder.select(options.hasUsualKeys() ? selection : null);

    // A view of the body would keep each array that the body outgrows.
    int start = text.start();
    int end = text.end();
    Supplier<Bytes> kept =
        text.array() == tree.body().array()
            ? () -> new Bytes(tree.body().array(), start, end)
            : () -> text;
    if (!scanner.read(text, options, strict)) {
      new WoodstoxReader(tree, builder).read(text, options, strict);
    }
    int top = builder.finish();
    if (serial != tree.serial()) {
      serial = tree.serial();
      documents.clear();
    }
    documents.add(new Markup(kept, top, tree.nextNode()));
    return top;
  }

  /** What is inside an element, as the document wrote it; null for a node that is no element. */
  public @Nullable Bytes markup(int node) {
    int low = 0;
    int high = serial == tree.serial() ? documents.size() : 0;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (documents.get(middle).top <= node) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low == 0 ? null : documents.get(low - 1).inside(tree, node);
  }
}
