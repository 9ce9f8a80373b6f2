package dev.sameshape.format.csv;

import dev.sameshape.bytes.IntList;
import dev.sameshape.tree.Tree;

/**
 * Collects the last rows of a table that are short and unlike the record above them, as {@code
 * ***END OF FILE***} is. Any record that follows shows that they were records too.
 */
final class Trailer {
  /** For each row its node, its start and its end. */
  final IntList rows = new IntList();

  private final Tree tree;
  private final int[] keys;
  private int above = Tree.NONE;
  private int records;

  /** The fewest cells that a record has had. A file may leave off its empty ones. */
  private int fewest;

  Trailer(Tree tree, int[] keys) {
    this.tree = tree;
    this.keys = keys;
    fewest = keys.length;
  }

  /** Takes note of a row that is in the tree, and says whether it is surely a record. */
  boolean isRecord(int node, RowScanner row, int width) {
    if ((row.count < keys.length || (width == 1 && keys.length > 1)) && isForeign(row, width)) {
      rows.add(node);
      rows.add(row.start);
      rows.add(row.stop);
      return false;
    }
    rows.clear();
    above = node;
    records++;
    fewest = Math.min(fewest, row.count);
    return true;
  }

  /** Goes on from the last record, which is now this node. */
  void resume(int record) {
    above = record;
  }

  private boolean isForeign(RowScanner row, int width) {
    CellKind first = row.kind(0);
    if (first == CellKind.ORNAMENT ? kindAbove(0) != first : isLabel(first)) {
      return true;
    } else if (row.count == keys.length) { // a spreadsheet fills up every row
      return false;
    } else if (width == 1) {
      return !first.isValue() || differs(row, 0) || countsRecords(row, 0);
    }
    boolean isForeign = !rows.isEmpty();
    for (int i = 0; i < width && row.count < fewest && !isForeign; i++) {
      isForeign = differs(row, i) || (!first.isValue() && countsRecords(row, i));
    }
    return isForeign;
  }

  private boolean isLabel(CellKind first) {
    return first == CellKind.TEXT && kindAbove(0).isValue();
  }

  private boolean differs(RowScanner row, int cell) {
    CellKind usual = kindAbove(cell);
    CellKind own = row.kind(cell);
    return usual != own
        && usual != CellKind.BLANK
        && own != CellKind.BLANK
        && (usual.isValue() || own.isValue());
  }

  private CellKind kindAbove(int column) {
    // A first row that has turned out to be units is a string by now.
    boolean isRecord = above != Tree.NONE && tree.isObject(above);
    return CellKind.of(tree, isRecord ? tree.lookUp(above, keys[column]) : Tree.NONE);
  }

  private boolean countsRecords(RowScanner row, int cell) {
    return records > 0
        && row.kind(cell) == CellKind.NUMBER
        && row.text(cell).trim().replaceFirst("^0+", "").equals(Integer.toString(records));
  }
}
