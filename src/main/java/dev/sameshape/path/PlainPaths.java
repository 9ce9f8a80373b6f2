package dev.sameshape.path;

import dev.sameshape.bytes.IntList;
import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.NameTable;
import dev.sameshape.tree.Tree;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows many paths in one pass over an object, as far as they are of the usual kind: names that
 * lead through objects to a string, a number or a boolean. It serves one thread.
 */
public final class PlainPaths {
  /** In the place of a node: only a {@link Finder} can tell. */
  public static final int UNSURE = -1;

  /** Rows may share a wide object, which each of them must not go through. */
  private static final int MOST_MEMBERS = 512;

  private final Branch top = new Branch();
  private final int[] found;
  private @Nullable Object epoch;

  /** The answer for a null path is always {@link #UNSURE}. */
  public PlainPaths(List<@Nullable Path> paths) {
    found = new int[paths.size()];
    for (int i = 0; i < found.length; i++) {
      Path path = paths.get(i);
      if (path != null && path.isPlain()) {
        add(path, i);
      }
    }
  }

  private void add(Path path, int index) {
    Branch branch = top;
    for (Step step : path.steps()) {
      branch = branch.child(step.name().text());
      branch.passing.add(index);
    }
    branch.ending = index;
    // An element that has attributes stands for its text.
    branch.child(Conventions.VALUE).ending = index;
  }

  /**
   * For each path its value, {@link Tree#NONE} where there plainly is none, or {@link #UNSURE}. The
   * array is valid until the next call.
   */
  public int[] find(Tree tree, int from) {
    if (epoch != tree.names().epoch()) {
      epoch = tree.names().epoch();
      top.number(tree);
    }
    Arrays.fill(found, UNSURE);
    if (tree.isObject(from)) {
      top.find(tree, from, found);
      if (tree.embedded().closed(from) != from) {
        leaveOwnText();
      }
    }
    return found;
  }

  /** The text of a value that was opened from a string is that string, and no member. */
  private void leaveOwnText() {
    Branch text = top.byName.get(Conventions.VALUE);
    for (int i = 0; text != null && i < text.passing.size(); i++) {
      found[text.passing.get(i)] = UNSURE;
    }
  }

  /** The paths that start with the same names. */
  private static final class Branch {
    private final Map<String, Branch> byName = new HashMap<>();

    /** The paths that go this way, and one that ends here or else -1. */
    private final IntList passing = new IntList();

    private int ending = -1;

    // By the number of a name, its place among the children, from 1.
    private final NameTable places = new NameTable();
    private Branch[] children = {};

    /** How often this was searched, and its parent's count when it was last met there. */
    private long searches;

    private long metIn;

    Branch child(String name) {
      return byName.computeIfAbsent(name, first -> new Branch());
    }

    void number(Tree tree) {
      places.clear();
      children = new Branch[byName.size()];
      int place = 0;
      for (Map.Entry<String, Branch> child : byName.entrySet()) {
        children[place++] = child.getValue();
        places.set(new Key(child.getKey()).in(tree), place);
        child.getValue().number(tree);
      }
    }

    void find(Tree tree, int object, int[] found) {
      searches++;
      int missing = children.length;
      int member = tree.firstChild(object);
      for (int passed = 0; member != Tree.NONE; member = tree.nextSibling(member)) {
        int place = places.get(tree.key(member));
        if (place > 0) {
          children[place - 1].metIn = searches;
          children[place - 1].meet(tree, member, found);
          missing--;
        }
        if (missing == 0 || ++passed == MOST_MEMBERS) {
          return;
        }
      }
      if (Mover.startsPlainly(tree, object)) {
        noteAbsent(found);
      }
    }

    private void meet(Tree tree, int member, int[] found) {
      if (tree.isObject(member)) {
        find(tree, member, found);
      } else if (ending >= 0 && !tree.isArray(member) && !tree.isNull(member)) {
        found[ending] = member;
      }
    }

    private void noteAbsent(int[] found) {
      for (Branch child : children) {
        for (int i = 0; child.metIn != searches && i < child.passing.size(); i++) {
          found[child.passing.get(i)] = Tree.NONE;
        }
      }
    }
  }
}
