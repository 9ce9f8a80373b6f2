package dev.sameshape.path;

import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.IntList;
import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.NameTable;
import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Follows many paths in one pass over a value, as far as they are of the usual kind: names and
 * positions that lead through objects and arrays to a string, a number or a boolean. It serves one
 * thread.
 */
public final class PlainPaths {
  /** In the place of a node: only a {@link Finder} can tell. */
  public static final int UNSURE = -1;

  /** Rows may share a wide object, which each of them must not go through. */
  private static final int MOST_MEMBERS = 512;

  /** The top comes first. */
  private final Branch[] branches;

  private final int[] found;

  /** The places of the branches whose containers are to be searched, in the order they were met. */
  private final int[] waiting;

  private int count;
  private long searches;
  private @Nullable Object epoch;

  /** The answer for a null path is always {@link #UNSURE}. */
  public PlainPaths(List<@Nullable Path> paths) {
    found = new int[paths.size()];
    List<Branch> all = new ArrayList<>();
    all.add(new Branch());
    for (int i = 0; i < found.length; i++) {
      Path path = paths.get(i);
      if (path != null && path.isPlain() && path.steps().stream().noneMatch(PlainPaths::isFar)) {
        add(path, i, all);
      }
    }
    branches = all.toArray(new Branch[0]);
    waiting = new int[branches.length];
  }

  private static boolean isFar(Step step) {
    return step.isPosition() && step.position() >= MOST_MEMBERS;
  }

  private static void add(Path path, int index, List<Branch> all) {
    Branch branch = all.get(0);
    for (Step step : path.steps()) {
      branch =
          step.isPosition()
              ? branch.item(step.position(), all)
              : branch.child(step.name().text(), all);
      branch.passing.add(index);
    }
    branch.ending = index;
    // An element that has attributes stands for its text.
    branch.child(Conventions.VALUE, all).ending = index;
  }

  /**
   * For each path its value, {@link Tree#NONE} where there plainly is none, or {@link #UNSURE}. The
   * array is valid until the next call.
   */
  public int[] find(Tree tree, int from) {
    if (epoch != tree.names().epoch()) {
      epoch = tree.names().epoch();
      for (Branch branch : branches) {
        branch.number(tree);
      }
    }
    Arrays.fill(found, UNSURE);
    searches++;
    boolean isOpened = tree.embedded().closed(from) != from;
    count = 0;
    if (tree.isObject(from) || (tree.isArray(from) && !isOpened && !tree.isRow(from))) {
      meet(tree, 0, from);
    }
    for (int next = 0; next < count; next++) {
      Branch branch = branches[waiting[next]];
      if (tree.isObject(branch.container)) {
        searchMembers(tree, branch);
      } else if (!tree.isRepeats(branch.container)) {
        searchItems(tree, branch);
      }
    }
    if (isOpened) {
      leaveOwnText();
    }
    return found;
  }

  private void searchMembers(Tree tree, Branch branch) {
    int missing = branch.children.size();
    int member = tree.firstChild(branch.container);
    for (int passed = 0; member != Tree.NONE && missing > 0 && passed < MOST_MEMBERS; passed++) {
      int place = branch.places.get(tree.key(member));
      if (place > 0) {
        missing--;
        meet(tree, place, member);
      }
      member = tree.nextSibling(member);
    }
    if (missing > 0 && member == Tree.NONE && Mover.startsPlainly(tree, branch.container)) {
      noteAbsent(branch);
    }
  }

  private void searchItems(Tree tree, Branch branch) {
    int item = tree.firstChild(branch.container);
    for (int i = 0; i < branch.items.length && item != Tree.NONE; i++) {
      if (branch.items[i] > 0) {
        meet(tree, branch.items[i], item);
      }
      item = tree.nextSibling(item);
    }
  }

  private void meet(Tree tree, int place, int node) {
    Branch branch = branches[place];
    branch.metIn = searches;
    if (tree.isContainer(node)) {
      branch.container = node;
      waiting[count++] = place;
    } else if (branch.ending >= 0 && !tree.isNull(node)) {
      found[branch.ending] = node;
    }
  }

  private void noteAbsent(Branch branch) {
    for (int i = 0; i < branch.children.size(); i++) {
      Branch child = branches[branch.children.get(i)];
      if (child.metIn != searches) {
        answer(child, Tree.NONE);
      }
    }
  }

  /** The text of a value that was opened from a string is that string, and no member. */
  private void leaveOwnText() {
    Integer text = branches[0].byName.get(Conventions.VALUE);
    if (text != null) {
      answer(branches[text], UNSURE);
    }
  }

  private void answer(Branch branch, int answer) {
    for (int i = 0; i < branch.passing.size(); i++) {
      found[branch.passing.get(i)] = answer;
    }
  }

  /** The paths that start with the same steps. */
  private static final class Branch {
    // Its children's places among all branches: by name, by the number of that name, and in a list.
    private final Map<String, Integer> byName = new HashMap<>();
    private final NameTable places = new NameTable();
    private final IntList children = new IntList();

    /** The same for its positions; 0 where no path has one. */
    private int[] items = {};

    /** The paths that go this way, and one that ends here or else -1. */
    private final IntList passing = new IntList();

    private int ending = -1;

    /** The last search that met this, and the container that it met. */
    private long metIn;

    private int container;

    Branch child(String name, List<Branch> all) {
      if (byName.putIfAbsent(name, all.size()) == null) {
        children.add(all.size());
        all.add(new Branch());
      }
      return all.get(requireNonNull(byName.get(name)));
    }

    Branch item(int position, List<Branch> all) {
      items = Arrays.copyOf(items, Math.max(items.length, position + 1));
      if (items[position] == 0) {
        items[position] = all.size();
        all.add(new Branch());
      }
      return all.get(items[position]);
    }

    void number(Tree tree) {
      places.clear();
      byName.forEach((name, place) -> places.set(new Key(name).in(tree), place));
    }
  }
}
