package dev.sameshape.format.csv;

import dev.sameshape.bytes.Bytes;
import java.util.List;
import java.util.regex.Pattern;

/** Knows what Markdown and database clients add to a table of several columns. */
final class Decoration {
  private static final Pattern BORDER = Pattern.compile("-{4,}+|(?=.*\\+)\\+?--[-+]*+");
  private static final Pattern DASHES = Pattern.compile(":?-++:?");

  /** As the clients of PostgreSQL, Trino, SQL Server, MySQL, Hive and Oracle end a result. */
  private static final Pattern ROW_COUNT =
      Pattern.compile(
          "\\(\\d++ (rows?|rows? affected|row\\(s\\) affected)\\)"
              + "|\\d++ rows? (in set|selected)\\.?( \\([\\d.,]++ sec(onds)?\\))?");

  private Decoration() {}

  /** Whether a row is a border or a count of rows: a line with no delimiter and no quote. */
  static boolean isAround(RowScanner row, int width) {
    if (width != 1 || row.count > 1 || row.quoted > 0) {
      return false;
    }
    Bytes cell = new Bytes(row.bytes, row.start(0), row.end(0)).trimmed();
    byte first = cell.array()[cell.start()];
    byte last = cell.array()[cell.end() - 1];
    if (first == '-' || first == '+') {
      return BORDER.matcher(cell.toString()).matches();
    }
    return (first == '(' || CellKind.isDigit(first))
        && ").dt".indexOf(last) >= 0
        && ROW_COUNT.matcher(cell.toString()).matches();
  }

  /**
   * Whether the row below a header underlines it. Dashes that stand for missing values are all
   * alike, so those count only in a table that is plainly drawn.
   */
  static boolean underlines(RowScanner row, Header header) {
    int first = Bytes.skipSpace(row.bytes, row.start, row.stop);
    if (row.quoted > 0 || "-:|".indexOf(row.bytes[first]) < 0) {
      return false;
    }
    List<String> cells = Header.names(row);
    boolean hasBars = row.dialect.partsBy('|');
    if (cells.size() != header.names.size()) {
      return false;
    }
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      String name = header.names.get(i);
      boolean fits = hasBars || cell.length() == name.length() || header.isPadded;
      if (!(cell.isEmpty() && name.isEmpty()) && !(fits && DASHES.matcher(cell).matches())) {
        return false;
      }
    }
    return cells.stream().distinct().count() > 1
        || (hasBars && (header.isPadded || cells.get(0).contains(":")));
  }
}
