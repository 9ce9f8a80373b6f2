package dev.sameshape.format.csv;

import dev.sameshape.tree.Tree;

/** Knows a row of units below the header, such as {@code ,,kg,EUR}, by the record below it. */
final class UnitsRow {
  private UnitsRow() {}

  /** It lacks the first cell or has it in brackets, and has words only where numbers follow. */
  static boolean isAbove(Tree tree, int row, int record) {
    int cell = tree.firstChild(row);
    int below = tree.firstChild(record);
    if (cell == Tree.NONE || below == Tree.NONE || !tree.isString(cell)) {
      return false;
    }
    byte first = tree.buffer(cell)[tree.start(cell)];
    if (tree.holdsNothing(cell) ? tree.holdsNothing(below) : first != '(' && first != '[') {
      return false;
    }
    boolean hasUnit = false;
    while (cell != Tree.NONE && below != Tree.NONE) {
      CellKind kind = CellKind.of(tree, cell);
      if (kind.isValue() || (kind != CellKind.BLANK && !CellKind.of(tree, below).isValue())) {
        return false;
      }
      hasUnit |= kind != CellKind.BLANK;
      cell = tree.nextSibling(cell);
      below = tree.nextSibling(below);
    }
    return hasUnit;
  }
}
