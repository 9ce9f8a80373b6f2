package dev.sameshape.path;

import dev.sameshape.bytes.IntList;
import dev.sameshape.tree.NodePaths;
import dev.sameshape.tree.Tree;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** Writes the places of violations, with an index on each record and each member of a list. */
public final class ViolationPaths {
  private final Tree tree;

  // The values around the field being read, negated unless they are lists, and the paths to them.
  private final IntList values = new IntList();
  private Path[] paths = {};

  /** Of the nodes on those paths, the ones that count as lists even where they stand alone. */
  private final IntList lists = new IntList();

  private final IntPredicate hidesKey;

  public ViolationPaths(Tree tree, IntPredicate hidesKey) {
    this.hidesKey = hidesKey;
    this.tree = tree;
  }

  /** Starts the next record. */
  public void clear() {
    values.clear();
  }

  /** Goes into a value that a path found, and gives a mark for {@link #leave}. */
  public int enter(Path path, int value, boolean asList) {
    int mark = values.size();
    if (mark == paths.length) {
      paths = Arrays.copyOf(paths, 2 * mark + 1);
    }
    if (paths[mark] != path) {
      paths[mark] = path; // storing a reference costs the garbage collector work
    }
    values.add(asList ? value : -value);
    return mark;
  }

  public void leave(int mark) {
    while (values.size() > mark) {
      values.removeLast();
    }
  }

  public String of(int node) {
    lists.clear();
    for (int i = 0; i < values.size(); i++) {
      if (values.get(i) > 0) {
        lists.add(values.get(i));
      }
      addLists(paths[i].steps(), Math.abs(values.get(i)));
    }
    return NodePaths.exact(tree, node, lists::contains, hidesKey);
  }

  private void addLists(List<Step> steps, int value) {
    int node = value;
    for (int i = steps.size() - 1; i >= 0 && node != Tree.NONE; i--) {
      if (steps.get(i).reaches(Step.Reach.ITEMS)) {
        lists.add(node);
      } else if (!steps.get(i).picks()) {
        node = steps.get(i).reaches(Step.Reach.MEMBERS) ? tree.owner(node) : Tree.NONE;
      }
    }
  }

  /**
   * Where a path sought a missing value. It is written with the payload's indexes as far as the
   * payload has just one match, and from there on as the contract has it.
   */
  public String sought(Path path, int start, int from) {
    List<Step> steps = path.steps();
    int node = start == Tree.NONE ? from : start;
    StringBuilder place = new StringBuilder(of(node));
    for (Step step : steps) {
      if (step.reaches(Step.Reach.UP)) {
        place.append(start == Tree.NONE ? "." + step : "");
        node = start;
        continue;
      }
      boolean each = step.isEach();
      node = tree.embedded().ifOpen(node);
      while (node != Tree.NONE && step.isName() && isListOfOne(node)) {
        place.append("[0]");
        node = tree.embedded().ifOpen(tree.firstChild(node));
      }
      if (node != Tree.NONE && each && (isListOfOne(node) || tree.isObject(node))) {
        place.append("[0]");
        node = tree.isArray(node) ? tree.firstChild(node) : node;
      } else {
        place.append(step);
        boolean follows = node != Tree.NONE && step.isName() && tree.isObject(node);
        node = follows ? tree.lookUp(node, step.name().in(tree)) : Tree.NONE;
      }
    }
    return place.toString();
  }

  private boolean isListOfOne(int node) {
    return tree.isArray(node)
        && tree.firstChild(node) != Tree.NONE
        && tree.nextSibling(tree.firstChild(node)) == Tree.NONE;
  }
}
