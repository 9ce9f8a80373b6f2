package dev.sameshape.format.csv;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.Tree;

/** The sums of a table's columns up to some row, with a point and with a comma for decimals. */
final class ColumnSums {
  private static final String DECIMAL_MARKS = ".,";
  private static final Bytes MINUS = Bytes.of("−");
  private static final byte MINUS_START = MINUS.array()[MINUS.start()];

  // For each column and mark: the sum, how many numbers it has, and how far rounding can move it.
  private static final int SUM = 0;
  private static final int TERMS = 1;
  private static final int ROUNDING = 2;
  private static final int SLOTS = 3;

  private final int[] keys;
  private final double[] slots;

  /** Half the last decimal place of the last number that was read; 0 for a whole one. */
  private double rounding;

  ColumnSums(int[] keys) {
    this(keys, new double[keys.length * 2 * SLOTS]);
  }

  private ColumnSums(int[] keys, double[] slots) {
    this.keys = keys;
    this.slots = slots;
  }

  ColumnSums copy() {
    return new ColumnSums(keys, slots.clone());
  }

  /** Adds a row, unless it was refused. */
  void add(Tree tree, int row) {
    int cell = tree.isObject(row) ? tree.firstChild(row) : Tree.NONE;
    for (int column = 0; cell != Tree.NONE && column < keys.length; column++) {
      if (tree.key(cell) == keys[column]) {
        for (int mark = 0; mark < 2 && tree.isString(cell); mark++) {
          double number = read(tree.buffer(cell), tree.start(cell), tree.end(cell), mark);
          if (!Double.isNaN(number)) {
            int at = (2 * column + mark) * SLOTS;
            slots[at + SUM] += number;
            slots[at + TERMS] += number == 0 ? 0 : 1;
            slots[at + ROUNDING] += rounding;
          }
        }
        cell = tree.nextSibling(cell);
      }
    }
  }

  /** Whether a cell is, but for rounding, the sum of some rows of its column. */
  boolean isSumSince(ColumnSums earlier, RowScanner row, int column, int leastRows) {
    for (int mark = 0; mark < 2; mark++) {
      int at = (2 * column + mark) * SLOTS;
      double total = read(row.bytes, row.start(column), row.end(column), mark);
      double terms = slots[at + TERMS] - earlier.slots[at + TERMS];
      double parts = slots[at + ROUNDING] - earlier.slots[at + ROUNDING];
      // Whole numbers may be rounded too, but in a small sum that would let anything pass.
      double whole = terms > 1 ? Math.min(terms / 2, Math.abs(total) / 50) : 0;
      double slack = (parts > 0 ? parts + (rounding > 0 ? rounding : 0.5) : whole);
      double off = Math.abs(slots[at + SUM] - earlier.slots[at + SUM] - total);
      if (terms >= leastRows && off <= slack + 1e-12 * Math.abs(total)) {
        return true;
      }
    }
    return false;
  }

  /** The one number in a cell, less its unit and the marks between thousands; otherwise NaN. */
  private double read(byte[] bytes, int start, int end, int mark) {
    double digits = Double.NaN;
    double scale = 0;
    boolean isNegative = false;
    boolean isOver = false;
    for (int at = start; at < end; at++) {
      byte b = bytes[at];
      if (CellKind.isDigit(b)) {
        if (isOver) {
          return Double.NaN;
        }
        digits = (Double.isNaN(digits) ? 0 : 10 * digits) + (b - '0');
        scale *= 10;
      } else if (b == DECIMAL_MARKS.charAt(mark) && scale == 0) {
        scale = 1;
      } else if (b == MINUS_START && at + 3 <= end) {
        isNegative |= MINUS.equals(new Bytes(bytes, at, at + 3));
      } else if (b > ' ' && b != '\'' && (b != DECIMAL_MARKS.charAt(1 - mark) || scale > 0)) {
        isNegative |= b == '-' || b == '(';
        isOver = !Double.isNaN(digits);
      }
    }
    rounding = scale > 1 ? 0.5 / scale : 0;
    return (isNegative ? -digits : digits) / Math.max(1, scale);
  }
}
