package dev.sameshape.format.csv;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.IntList;
import dev.sameshape.bytes.Words;
import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Knows a spreadsheet's total row, which as a record would count everything twice. It has a word
 * for a total, or lacks the first cell that records have, and a number that adds up the rows above
 * it: all of them, or those since an earlier total.
 */
final class Totals {
  private static final String WORDS =
      "total|totals|totale|totales|totaal|totalt|sum|summe|summa|suma|somme|gesamt|insgesamt"
          + "|ergebnis|razem|celkem|soma|yhteensä|összesen|ukupno|toplam|итог|итого|всего"
          + "|合计|合計|总计|總計|総計|小计|小計|합계|소계";
  private static final String PREFIXES = "grand|sub|sous|zwischen|gesamt|end";
  private static final String WORD = "((" + PREFIXES + ")[ -]?)?(" + WORDS + ")";

  /** Total, and East Total. */
  private static final Pattern ENDS_IN_WORD =
      Pattern.compile("(?ius)(.*[^a-z])?" + WORD + "\\P{L}*+");

  /** Total East, but also Total Energies. */
  private static final Pattern STARTS_WITH_WORD =
      Pattern.compile("(?ius)\\P{L}*+" + WORD + "[^a-z].*");

  private static final int LABEL_CELLS = 3;
  private static final int LABEL_BYTES = 200;
  private static final int EARLIER_TOTALS = 64;

  /** The hashes of the first and of the last three bytes of a label, which few cells pass. */
  private static final long[] STARTS = new long[1024];

  private static final long[] ENDS = new long[1024];

  static {
    for (String word : (WORDS + "|" + PREFIXES).split("\\|", -1)) {
      String upper = word.toUpperCase(Locale.ROOT);
      for (String spelling : new String[] {word, upper, upper.charAt(0) + word.substring(1)}) {
        Bytes bytes = Bytes.of(spelling + "        ");
        int start = hash(bytes.array(), 0);
        int end = hash(bytes.array(), bytes.end() - 8 - 3);
        STARTS[start >>> 6] |= 1L << start;
        ENDS[end >>> 6] |= 1L << end;
      }
    }
  }

  private final Tree tree;
  private final int[] keys;

  /** The last row in the sums. Rows are added up only when a label asks, and then only once. */
  private int added = Tree.NONE;

  /** The sums at the table's start, at each break or total that no later total covers, and now. */
  private final List<ColumnSums> marks = new ArrayList<>();

  private final IntList breaks = new IntList();

  Totals(Tree tree, int[] keys) {
    this.tree = tree;
    this.keys = keys;
  }

  private static int hash(byte[] bytes, int at) {
    return ((((int) Words.get(bytes, at) | 0x202020) << 8) * 0x9E3779B1) >>> 16;
  }

  /** Says that the header comes again after a row, so that a total may count from there. */
  void breakAfter(int node) {
    breaks.add(node);
  }

  /** Adds up the rows to this one, before their tree is emptied. */
  void carry(int row) {
    addUpTo(row);
    breaks.clear();
  }

  /** Goes on from the row that was carried, which is now this node. */
  void resume(int row) {
    added = row;
  }

  /** {@code above} is the table's last row, which this one is to follow. */
  boolean isTotal(RowScanner row, int width, int above) {
    if (above == Tree.NONE) {
      return false;
    }
    for (int i = 0, seen = 0; i < width && seen < LABEL_CELLS; i++) {
      seen += row.start(i) < row.end(i) ? 1 : 0;
      if (mayBeLabel(row.bytes, row.start(i), row.end(i))) {
        String label = row.text(i);
        boolean isSure = ENDS_IN_WORD.matcher(label).matches();
        if ((isSure || STARTS_WITH_WORD.matcher(label).matches()) && !hasCell(above, i, label)) {
          // The sums follow the label, unless it ends the row.
          return i + 1 == width
              ? isSure && addsUp(row, 0, above, 2, true)
              : addsUp(row, i + 1, above, isSure || namesRow(label, above) ? 1 : 2, false);
        }
      }
    }
    return (row.isBlank(0) || isWordBelowValue(row, above))
        && hasOnlyNumbers(row, width, above)
        && addsUp(row, 1, above, 2, true);
  }

  /** Whether a row that stands where a total belongs adds up the rows above, however few. */
  boolean isExpectedTotal(RowScanner row, int above) {
    return addsUp(row, 1, above, 0, false);
  }

  private static boolean mayBeLabel(byte[] bytes, int from, int to) {
    int start = from;
    int end = to;
    while (start < end && isSign(bytes[start])) {
      start++;
    }
    while (end > start && isSign(bytes[end - 1])) {
      end--;
    }
    return end - start >= 3
        && to - from <= LABEL_BYTES
        && (has(STARTS, hash(bytes, start)) || has(ENDS, hash(bytes, end - 3)));
  }

  private static boolean has(long[] bits, int hash) {
    return (bits[hash >>> 6] >>> hash & 1) != 0;
  }

  private static boolean isSign(byte b) {
    return (b >= 0 && b < '0') || b == ':' || b == '=';
  }

  /** A label that a record has is a name, such as "Bayern gesamt". */
  private boolean hasCell(int node, int column, String label) {
    int cell =
        tree.isObject(node) && column < keys.length ? tree.member(node, keys[column]) : Tree.NONE;
    return cell != Tree.NONE && tree.isString(cell) && label.equals(tree.text(cell).toString());
  }

  /** Whether a label holds the first cell of a row, as Total East does below East. */
  private boolean namesRow(String label, int node) {
    int cell = firstCell(node);
    return cell != Tree.NONE && label.endsWith(" " + tree.text(cell).trimmed());
  }

  /** Whether a row starts with a word, of whatever language, in the place of a date or a number. */
  private boolean isWordBelowValue(RowScanner row, int above) {
    int cell = CellKind.isDigit(row.bytes[row.start(0)]) ? Tree.NONE : firstCell(above);
    return cell != Tree.NONE
        && CellKind.isDigit(tree.buffer(cell)[tree.start(cell)])
        && CellKind.of(tree, cell).isValue()
        && row.kind(0) == CellKind.TEXT;
  }

  /** Whether a row has only numbers after its first cell, below a row that has a first cell. */
  private boolean hasOnlyNumbers(RowScanner row, int width, int above) {
    for (int i = 1; i < width; i++) {
      if (!row.isBlank(i) && row.kind(i) != CellKind.NUMBER) {
        return false;
      }
    }
    return tree.isString(above) || firstCell(above) != Tree.NONE;
  }

  private int firstCell(int node) {
    int cell = tree.isObject(node) ? tree.member(node, keys[0]) : Tree.NONE;
    return cell != Tree.NONE && tree.isString(cell) && !tree.holdsNothing(cell) ? cell : Tree.NONE;
  }

  private ColumnSums addUpTo(int row) {
    while (marks.size() < 2) {
      marks.add(new ColumnSums(keys));
    }
    ColumnSums now = marks.get(marks.size() - 1);
    while (added != row) {
      if (breaks.binarySearch(added) >= 0) {
        marks.add(marks.size() - 1, now.copy());
      }
      added = added == Tree.NONE ? tree.firstChild(tree.parent(row)) : tree.nextSibling(added);
      now.add(tree, added);
    }
    return now;
  }

  private boolean addsUp(RowScanner row, int from, int above, int leastRows, boolean needsAll) {
    ColumnSums now = addUpTo(above);
    int last = marks.size() - 1;
    for (int i = last - 1; i >= 0; i = last - i < EARLIER_TOTALS || i == 0 ? i - 1 : 0) {
      boolean hasSum = false;
      boolean allAgree = true;
      boolean hasSumOfSeveral = false;
      for (int cell = from; cell < Math.min(row.count, keys.length); cell++) {
        boolean isSum = now.isSumSince(marks.get(i), row, cell, leastRows);
        hasSum |= isSum;
        allAgree &= isSum || row.kind(cell) != CellKind.NUMBER;
        hasSumOfSeveral |= isSum && now.isSumSince(marks.get(i), row, cell, 2);
      }
      // Two records often share one number, such as a quantity of 1.
      if (hasSum && (allAgree || (hasSumOfSeveral && !needsAll))) {
        marks.subList(i + 1, last).clear();
        marks.add(now.copy());
        return true;
      }
    }
    return false;
  }
}
