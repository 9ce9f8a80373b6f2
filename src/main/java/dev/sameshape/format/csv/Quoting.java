package dev.sameshape.format.csv;

import static dev.sameshape.format.csv.CsvDialect.has;
import static dev.sameshape.format.csv.RowScanner.isLineEnd;

import dev.sameshape.tree.DataException;
import java.util.EnumSet;
import java.util.Set;

/** Judges the quotes of a row. */
final class Quoting {
  private Quoting() {}

  /**
   * Checks a row that has not been decoded yet.
   *
   * @throws DataException if its quotes are broken, or may be strays that enclose other rows
   */
  static void check(FlatText text, RowScanner row, int columns) {
    if (row.fault != null) {
      throw text.malformed(
          row.faultAt, row.fault + advice(row, "; if quotes are text, set the option quote to ''"));
    } else if (row.hasLineBreak
        && text.options.quote == null
        && linesAreRows(row, columns)
        && enclosesCells(row)) {
      throw text.malformed(
          row.start,
          "a quoted cell holds lines that look like rows; set the option quote to \" if it is one"
              + " cell, or to '' if quotes are text");
    }
  }

  /** The end of a message about a row, which names the escape if the row seems to have one. */
  static String advice(RowScanner row, String otherwise) {
    return hasEscapedQuote(row)
        ? "; if \\\" stands for a quote, set the option escape to \\"
        : otherwise;
  }

  /**
   * Whether a tab-separated file quotes its cells, from this row on. Most do not, and may start a
   * cell with a quote all the same, so it takes a cell that makes no sense otherwise.
   */
  static boolean isMeant(FlatText text, RowScanner from, int columns) {
    RowScanner row = text.rows(from.start, from.dialect);
    while (row.next()) {
      if (row.quoted > 0
          && (row.fault == null ? needsQuotes(row, columns) : hasEscapedQuote(row))) {
        return true;
      }
    }
    return false;
  }

  private static boolean needsQuotes(RowScanner row, int columns) {
    if (row.hasLineBreak) {
      return !linesAreRows(row, columns);
    }
    for (int i = 0; i < row.count; i++) {
      if (row.start(i) == row.end(i) && row.bytes[row.end(i)] == '"') {
        return true;
      }
    }
    int cells = cells(row, row.start, row.stop);
    return row.isEncoded
        || (row.quoted > 1 && row.quoted == row.count)
        || (cells > columns && cells > row.count);
  }

  /** Whether a row's only cell is a whole row, as a spreadsheet saves one that it did not part. */
  static boolean enclosesRow(RowScanner row, int columns) {
    return row.count == 1 && row.quoted == 1 && cells(row, row.start(0), row.end(0)) >= columns;
  }

  /** Whether a cell holds both a line break and a delimiter. */
  private static boolean enclosesCells(RowScanner row) {
    for (int i = 0; i < row.count; i++) {
      for (int at = row.start(i); at < row.end(i); at++) {
        if (isLineEnd(row.bytes[at])) {
          if (cells(row, row.start(i), row.end(i)) > 1) {
            return true;
          }
          break;
        }
      }
    }
    return false;
  }

  private static boolean hasEscapedQuote(RowScanner row) {
    for (int at = row.start; row.dialect.escape.length == 0 && at < row.stop; at++) {
      if (row.bytes[at] == '\\' && has(row.bytes, at + 1, row.dialect.quote)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether each of a row's lines would be a whole row if quotes were text. Two lines may be so by
   * chance, and must also start alike.
   */
  private static boolean linesAreRows(RowScanner row, int columns) {
    Set<CellKind> starts = EnumSet.noneOf(CellKind.class);
    int lines = 0;
    for (int start = row.start, end = start; start < row.stop; start = ++end) {
      int firstEnd = -1;
      for (; !isLineEnd(row.bytes[end]); end++) {
        firstEnd = firstEnd < 0 && has(row.bytes, end, row.dialect.delimiter) ? end : firstEnd;
      }
      if (end > start) {
        if (firstEnd < 0 || cells(row, start, end) != columns) {
          return false;
        }
        starts.add(CellKind.of(row.bytes, start, firstEnd));
        lines++;
      }
    }
    return lines > 2 || starts.size() < 2;
  }

  /** A comma that has a space after it is taken for part of a sentence. */
  private static int cells(RowScanner row, int start, int end) {
    CsvDialect dialect = row.dialect;
    boolean mayBeProse = !dialect.isSpaced && (dialect.partsBy(',') || dialect.partsBy(';'));
    int cells = 1;
    for (int at = start; at < end; at++) {
      if (has(row.bytes, at, dialect.delimiter)) {
        at += dialect.delimiter.length - 1;
        cells += mayBeProse && row.bytes[at + 1] == ' ' ? 0 : 1;
      }
    }
    return cells;
  }
}
