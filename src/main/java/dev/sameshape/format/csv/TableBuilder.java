package dev.sameshape.format.csv;

import dev.sameshape.format.scan.Repeats;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.PartNote;
import dev.sameshape.tree.Tree;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Adds the rows below one file's header to a tree, and refuses those that are no records. */
final class TableBuilder {
  /** What a cell that a short row lacks costs, for the limit on growth. */
  private static final int CELL_BYTES = 16;

  private static final String FOOTER_ADVICE =
      "set the option footer to the number of last lines to leave out, or to 0 to keep every row";

  // Why a row is no record. A part's note has these codes.
  private static final int MISFIT = 1;
  private static final int TOTAL = 2;
  private static final int UNITS = 3;
  private static final int REMARK = 4;
  private static final int NO_SUM = 5;

  private final Tree tree;
  private int table;
  private FlatText text;
  private final Header header;
  private final int[] keys;

  /** How many of the columns come before those with no name that end the header. */
  private final int named;

  private final @Nullable Repeats repeats;
  private @Nullable Totals totals;
  private @Nullable Trailer trailer;
  private boolean doubtsQuotes;
  private boolean quotesAreText;

  /** In a part of a file, the rows that a reading of all of it has refused. */
  private Map<Integer, Integer> verdicts = Collections.emptyMap();

  /**
   * While a file is being cut: where refusals are noted, and from where on a record ends the part.
   */
  private PartNote.@Nullable Table cut;

  private int cutFrom = Integer.MAX_VALUE;

  /** Whether the first row is the record that ended the last part. */
  private boolean isResumed;

  private int last = Tree.NONE;
  private int count;
  private long addedBytes;
  private int firstStart;
  private int firstStop;
  private boolean followsHeader;
  private boolean hasShortRow;
  private int footerStart = Integer.MAX_VALUE;

  TableBuilder(Tree tree, int table, FlatText text, Header header) {
    this.tree = tree;
    this.table = table;
    this.text = text;
    this.header = header;
    keys = header.keys(tree.names());
    named = header.names.size();
    repeats = header.hasTwins ? new Repeats(tree) : null;
    CsvOptions options = text.options;
    boolean takesAll = options.use.takesAllRows || Integer.valueOf(0).equals(options.footer);
    totals = takesAll ? null : new Totals(tree, keys);
    trailer = takesAll ? null : new Trailer(tree, Arrays.copyOf(keys, named));
    followsHeader = !options.lacksHeader();
    doubtsQuotes =
        header.dialect.partsBy('\t')
            && !header.isQuoted
            && options.quote == null
            && options.escape.isEmpty();
  }

  /** Leaves it to a part's note, if there is one, which rows are no records. */
  TableBuilder obeying(@Nullable PartNote part) {
    if (part != null && part.table != null) {
      verdicts = totals == null ? verdicts : part.table.refusedRows;
      totals = null;
      trailer = null;
      doubtsQuotes = false;
      isResumed = part.number > 0;
      followsHeader &= !isResumed;
    }
    return this;
  }

  /** Adds rows up to a record that starts past a position, and gives its start or else the end. */
  int addPart(int least, PartNote.Table note) {
    cut = note;
    cutFrom = least;
    int end = addRows(text.end);
    note.quotesAreText = quotesAreText;
    return cutFrom < 0 ? end : text.end;
  }

  /** Turns to the header and the rows from the record that ended the last part. */
  void resume(int nextTable, FlatText nextText) {
    table = nextTable;
    text = nextText;
    System.arraycopy(header.keys(tree.names()), 0, keys, 0, keys.length);
    last = Tree.NONE;
    count = 0;
    addedBytes = 0;
    isResumed = true;
  }

  int count() {
    return count;
  }

  /** Whether these rows would have shown that the quotes which were taken for text are meant. */
  boolean doubtsEarlierQuotes() {
    RowScanner row = text.rows(text.start + header.length, header.dialect);
    return quotesAreText && row.next() && Quoting.isMeant(text, row, keys.length);
  }

  /**
   * Adds the rows that start before a position.
   *
   * @return where the totals and remarks after the last record start, or else that position
   */
  int addRows(int before) {
    RowScanner row =
        text.rows(
            text.start + header.length,
            quotesAreText ? header.dialect.withoutQuote() : header.dialect);
    while (row.next() && row.start < before) {
      if (row.quoted > 0) {
        if (doubtsQuotes && !Quoting.isMeant(text, row, keys.length)) {
          quotesAreText = true;
          row = text.rows(row.start, header.dialect.withoutQuote());
          continue;
        }
        doubtsQuotes = false;
        Quoting.check(text, row, keys.length);
      }
      row.decode();
      int width = row.width();
      if (width > 0 && (named == 1 || !isLayout(row, width))) {
        addRow(row, width);
        if (row.start >= cutFrom && startsPart(row)) {
          return row.start;
        }
      }
    }
    refuseTrailer();
    return Math.min(before, footerStart);
  }

  /** A part starts with a record, which in a file with no header must show all the columns. */
  private boolean startsPart(RowScanner row) {
    if (count < 3
        || row.start >= text.bareFooter
        || footerStart != Integer.MAX_VALUE
        || !tree.isObject(last)
        || (text.options.lacksHeader() && row.count != keys.length)) {
      return false;
    } else if (totals != null) {
      totals.carry(last);
    }
    cutFrom = -1;
    return true;
  }

  /** Whether a row is a decoration, or the header again, as files that were joined have it. */
  private boolean isLayout(RowScanner row, int width) {
    if (Decoration.isAround(row, width)) {
      return true;
    } else if (followsHeader) {
      followsHeader = false;
      if (Decoration.underlines(row, header)) {
        return true;
      }
    }
    if (named == 2 && width == 2 && isRenamedHeader(row)) {
      throw text.malformed(row.start, Header.JOINED);
    } else if (!header.mayBeIn(row)) {
      return false;
    } else if (header.isRepeatedBy(Header.names(row))) {
      refuseTrailer();
      if (totals != null) {
        totals.breakAfter(last);
      }
      followsHeader = true;
      return true;
    } else if (header.isVariedBy(row)) {
      throw text.malformed(row.start, Header.JOINED);
    }
    return false;
  }

  /**
   * Whether a row has the name of one of two columns, right below a number or the like, and another
   * word beside it. Below a text, that could be a record.
   */
  private boolean isRenamedHeader(RowScanner row) {
    if (last == Tree.NONE || !tree.isObject(last) || text.options.lacksHeader()) {
      return false;
    }
    for (int i = 0; i < 2; i++) {
      if (header.mayBeName(row, i)
          && row.kind(i) == CellKind.TEXT
          && row.kind(1 - i) == CellKind.TEXT
          && CellKind.of(tree, tree.member(last, keys[i])).isValue()
          && header.isNamed(i, row)
          && !header.isNamed(1 - i, row)) {
        return true;
      }
    }
    return false;
  }

  private void addRow(RowScanner row, int width) {
    addedBytes += (long) CELL_BYTES * Math.max(0, named - row.count);
    if (addedBytes > Limits.growth(tree.documentBytes())) {
      throw Limits.grewTooMuch("rows that are shorter than the header");
    }
    // A cell too many may reach a last column with no name, unless all rows run that far.
    int verdict = verdicts.isEmpty() ? 0 : verdicts.getOrDefault(count, 0);
    boolean isLong = width > named && (row.count > keys.length || hasShortRow);
    String broken = row.count < named ? whyShort(row) : null;
    boolean isMisfit =
        isLong
            || verdict == MISFIT
            || broken != null
            || (row.count < named && text.options.refusesShortRows);
    hasShortRow |= row.count < keys.length;
    if (row.start >= text.bareFooter) {
      endWith(row, verdict);
      return;
    }
    boolean isTotal =
        !isMisfit && (totals == null ? verdict == TOTAL : totals.isTotal(row, width, last));
    last = tree.add(table, last, Tree.itemKey(count++), Kind.OBJECT, 0, 0);
    boolean isRecord = !isTotal;
    if (isMisfit) {
      refuseMisfit(row, width, broken == null ? "" : broken);
    } else if (isTotal) {
      refuse(
          last,
          TOTAL,
          row.start,
          row.stop,
          "the row adds up those above it; "
              + (text.options.use.keepsFaults
                  ? "leave it out with footer, or with a filter in records"
                  : FOOTER_ADVICE));
    } else {
      addCells(row);
      if (verdict == UNITS) {
        refuseUnits(last, row.start, row.stop);
      } else if (verdict == REMARK) {
        refuseRemark(last, row.start, row.stop);
      } else if (totals != null && trailer != null && isResumed && count == 1) {
        totals.resume(last);
        trailer.resume(last);
      } else {
        judgeFirstRow(row);
        isRecord = trailer == null || trailer.isRecord(last, row, width);
      }
    }
    footerStart = isRecord ? Integer.MAX_VALUE : Math.min(footerStart, row.start);
  }

  /** What shows that a short row has not just left off its empty cells; null if nothing does. */
  private @Nullable String whyShort(RowScanner row) {
    if (Quoting.enclosesRow(row, named)) {
      return "; all of it is in one pair of quotes";
    }
    return (count > 0 || !(isResumed || text.options.lacksHeader())) && row.changesLineEnd()
        ? "; it ends otherwise than the line above, so a cell may hold a line break with no quotes"
        : null;
  }

  private void refuseMisfit(RowScanner row, int width, String why) {
    text.restore(row.start, row.stop);
    String first = text.options.lacksHeader() ? "first row " : "header ";
    String cause = "the row has " + width + " cells and the " + first + named;
    refuse(last, MISFIT, row.start, row.stop, cause + Quoting.advice(row, why));
  }

  /** Leaves out a footer that has no label, unless it could as well be a record. */
  private void endWith(RowScanner footer, int verdict) {
    if (totals == null
        ? verdict == NO_SUM
        : footer.count >= named && !totals.isExpectedTotal(footer, last)) {
      last = tree.add(table, last, Tree.itemKey(count++), Kind.OBJECT, 0, 0);
      String cause = "the row starts like the footer, but does not add up those above it";
      refuse(last, NO_SUM, footer.start, footer.stop, cause + "; change the option footerStart");
    }
  }

  private void addCells(RowScanner row) {
    int present = Math.min(row.count, keys.length);
    int leading = Math.min(present, header.firstUnnamed);
    int cell = tree.addStrings(last, keys, row.bounds, leading);
    for (int i = leading; i < Math.max(named, present); i++) {
      int start = i < present ? row.start(i) : row.stop;
      int end = i < present ? row.end(i) : row.stop;
      if (start < end || (i < named && !header.names.get(i).isEmpty())) {
        cell = tree.add(last, cell, keys[i], Kind.STRING, start, end);
      }
    }
    if (repeats != null) {
      repeats.gather(last);
    }
  }

  /** Judges the first row once the second is there. */
  private void judgeFirstRow(RowScanner row) {
    int first = tree.firstChild(table);
    if (count == 1) {
      firstStart = row.start;
      firstStop = row.stop;
    } else if (count == 2
        && totals != null
        && !isResumed
        && tree.isObject(first)
        && UnitsRow.isAbove(tree, first, last)) {
      refuseUnits(first, firstStart, firstStop);
    }
  }

  private void refuseUnits(int node, int start, int stop) {
    refuse(
        node,
        UNITS,
        start,
        stop,
        "the row looks like units; leave it out with a filter in a contract's records, or set"
            + " the option footer to 0 to keep every row");
  }

  private void refuseRemark(int node, int start, int stop) {
    String row = DataException.excerpt(text.written(start, stop).toString());
    refuse(
        node, REMARK, start, stop, "'" + row + "' is unlike the rows above it; " + FOOTER_ADVICE);
  }

  private void refuseTrailer() {
    for (int i = 0; trailer != null && i < trailer.rows.size(); i += 3) {
      refuseRemark(trailer.rows.get(i), trailer.rows.get(i + 1), trailer.rows.get(i + 2));
    }
    if (trailer != null) {
      trailer.rows.clear();
    }
  }

  /** Makes a row a string that has a fault or, with no contract to report it, an error. */
  private void refuse(int node, int why, int start, int stop, String cause) {
    if (!text.options.use.keepsFaults) {
      throw text.malformed(start, cause);
    } else if (cut != null) {
      cut.refusedRows.put(tree.index(node), why);
    }
    text.restore(start, stop);
    tree.setScalar(node, Kind.STRING, start, stop);
    tree.embedded().setFault(node, cause);
  }
}
