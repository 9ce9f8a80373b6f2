package dev.sameshape.format.csv;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Names;
import dev.sameshape.tree.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows how a file would be read under some options, to those who look for the right ones. */
public final class Trial {
  private final Tree tree = new Tree();
  private final FlatText text;

  /** The file is in UTF-8. */
  public Trial(Bytes file, CsvOptions options) {
    tree.reset(file.length());
    text = new FlatText(file, tree, options);
  }

  /** With the delimiter that the file names in a sep= line. */
  public CsvOptions options() {
    return text.options;
  }

  /** Where the table seems to start, whatever doubt is left; null if every row is blank. */
  public @Nullable HeaderByShape shape() {
    return HeaderByShape.find(text);
  }

  /** How many of the table's rows have broken quotes or too many cells. */
  public int brokenRows() {
    HeaderByShape shape = shape();
    if (shape == null) {
      return 0;
    }
    Line first = shape.line();
    int broken = 0;
    for (RowScanner row = text.rows(first.start, first.asHeader().dialect); row.next(); ) {
      broken += row.fault != null || row.width() > first.count ? 1 : 0;
    }
    return broken;
  }

  /** The last rows that are neither blank nor the header again. A single column gives none. */
  public List<Line> lastRows(int most) {
    Header header = new CsvTableReader(tree).header(text);
    Deque<Line> last = new ArrayDeque<>();
    if (header != null && header.names.size() > 1) {
      boolean followsBlank = false;
      for (RowScanner row = text.rows(text.start + header.length, header.dialect); row.next(); ) {
        Line line = new Line(text, row, followsBlank);
        if (line.width > 0) {
          last.add(line);
        }
        if (last.size() > most) {
          last.remove();
        }
        followsBlank = line.width == 0;
      }
      last.removeIf(line -> header.isRepeatedBy(line.names()));
    }
    return new ArrayList<>(last);
  }

  /**
   * Reads the table, which ends the trial, and counts the last lines that would be refused.
   *
   * @param remarks a row that counts as refused, as do all below it; or null
   */
  public int refusedLastLines(@Nullable Line remarks) {
    Header header = new CsvTableReader(tree).header(text);
    if (header == null) {
      return 0;
    }
    int table = tree.add(Tree.NONE, Tree.NONE, Names.NONE, Kind.ARRAY, 0, 0);
    int end = remarks == null ? text.end : remarks.start;
    return text.linesFrom(new TableBuilder(tree, table, text, header).addRows(end));
  }

  /** What footerStart would be compared with. */
  public String footerLine(int lines) {
    return text.footerLine(lines);
  }

  public DataException malformed(Line line, String cause) {
    return text.malformed(line.start, cause);
  }
}
