package dev.sameshape.profile;

import dev.sameshape.tree.Tree;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Tells markup that people read, which must stay in one piece, from XML that holds data. */
public final class Html {
  /** Without those that data has as often, such as title, link, code, address and summary. */
  private static final Set<String> TAGS =
      new HashSet<>(
          Arrays.asList(
              ("a abbr article aside b blockquote body br center cite dd del div dl dt em figure"
                      + " font footer h1 h2 h3 h4 h5 h6 hr html i iframe img ins li main nav ol p pre"
                      + " script section small span strike strong style sub sup svg table tbody td"
                      + " th thead tr u ul")
                  .split(" ")));

  private Html() {}

  /** Old pages write tags in capitals, but a name such as {@code Table} is data. */
  public static boolean isTag(String name) {
    String small = name.toLowerCase(Locale.ROOT);
    return TAGS.contains(small)
        && (name.equals(small) || name.equals(name.toUpperCase(Locale.ROOT)));
  }

  /** Whether an XML document starts with a tag of HTML, or has text that runs through elements. */
  static boolean isMarkup(Tree tree, int document) {
    int node = document;
    while (node != Tree.NONE && !tree.isProse(node)) {
      node = tree.following(node, document);
    }
    return node != Tree.NONE || isTag(tree.keyText(tree.firstChild(document)).toString());
  }
}
