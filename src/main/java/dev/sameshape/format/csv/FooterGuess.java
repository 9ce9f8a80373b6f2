package dev.sameshape.format.csv;

import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Names;
import dev.sameshape.tree.Tree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Guesses how many of a sample's last lines are no records. */
final class FooterGuess {
  static final int MOST_ROWS = 20;

  private static final Pattern LAST_WORD =
      Pattern.compile("(?i)\\W*+(trailer|trl|eof|end|footer|(record|row) ?count)\\b.*");

  private final FlatText text;
  private final Header header;

  /** The file's last rows, with two records to compare the first of them with. */
  private final List<Line> rows;

  private FooterGuess(FlatText text, Header header) {
    this.text = text;
    this.header = header;
    Deque<Line> last = new ArrayDeque<>();
    boolean followsBlank = false;
    for (RowScanner row = text.rows(text.start + header.length, header.dialect); row.next(); ) {
      Line line = new Line(text, row, followsBlank);
      if (line.width > 0) {
        last.add(line);
      }
      if (last.size() > MOST_ROWS + 2) {
        last.remove();
      }
      followsBlank = line.width == 0;
    }
    rows = new ArrayList<>(last);
  }

  /** The lines that reading would refuse, and those that only a guess can tell. */
  static int lines(FlatText text, Tree tree) {
    Header header = new CsvTableReader(tree).header(text);
    if (header == null) {
      return 0;
    }
    int remarks = new FooterGuess(text, header).remarks();
    int table = tree.add(Tree.NONE, Tree.NONE, Names.NONE, Kind.ARRAY, 0, 0);
    int refused = new TableBuilder(tree, table, text, header).addRows(remarks);
    return text.linesFrom(refused);
  }

  /** Where a trailer or a summary with names of its own starts; the text's end if none does. */
  private int remarks() {
    for (int i = 1; i < rows.size() && header.names.size() > 1; i++) {
      if (startsSummary(i) || IntStream.range(i, rows.size()).allMatch(this::isTrailer)) {
        return rows.get(i).start;
      }
    }
    return text.end;
  }

  /** Names over one row of numbers, or over more if a blank line sets them apart. */
  private boolean startsSummary(int i) {
    Line line = rows.get(i);
    return i + 1 < rows.size()
        && (i + 2 == rows.size() || (line.followsBlank && !rows.get(i + 1).followsBlank))
        && line.width > 1
        && IntStream.range(0, line.width).allMatch(cell -> line.kind(cell) == CellKind.TEXT)
        && IntStream.range(0, line.width).allMatch(cell -> rows.get(i + 1).kind(cell).isValue())
        && rows.get(i - 1).hasValue()
        && !header.isRepeatedBy(line.names());
  }

  private boolean isTrailer(int i) {
    String first = rows.get(i).names().get(0);
    return LAST_WORD.matcher(first).matches()
        && (first.equals(first.toUpperCase(Locale.ROOT)) || rows.get(i - 1).kind(0).isValue());
  }
}
