package dev.sameshape.format.csv;

import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import dev.sameshape.format.csv.CsvOptions.Use;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the table starts in a file whose columns nobody has named, and says what doubt is
 * left. Reading refuses on a doubt, and a draft goes ahead.
 */
final class HeaderByShape {
  /** How many rows below a header are compared with it. */
  private static final int COMPARED = 10;

  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern NO_VALUE = Pattern.compile("(?i)n/?a|nan|null|none|unknown|-+|\\?");

  private final FlatText text;
  private final List<Line> lines;
  private int index;

  /** How many rows the delimiter parts, into no more cells than the header has. */
  final long parted;

  /**
   * How many it does not, but for a plain title. Dialects differ in what a row is, so this is the
   * fairer measure.
   */
  final long misfits;

  private @Nullable DataException doubt;

  private HeaderByShape(FlatText text, List<Line> lines) {
    this.text = text;
    this.lines = lines;
    int widest = lines.get(0).width;
    for (int i = 1; i < lines.size(); i++) {
      Line line = lines.get(i);
      if (line.width > widest ? startsWider(i, widest) : startsAnew(i)) {
        moveTo(i, widest);
      }
      widest = Math.max(widest, line.width);
    }
    Line first = line();
    parted =
        first.count == 1 ? 0 : count(index, line -> line.count > 1 && line.width <= first.count);
    misfits =
        parted == 0
            ? Integer.MAX_VALUE
            : lines.size() - parted - (doubt == null && parted > 1 ? index : 0);
  }

  /** The reading whose delimiter fits best; null if every row is blank. */
  static @Nullable HeaderByShape find(FlatText text) {
    CsvOptions options = text.options;
    boolean isGiven =
        options.lacksHeader() && options.delimiter != null && options.use != Use.PROFILE;
    List<HeaderByShape> readings = new ArrayList<>();
    for (Sample sample : Sample.of(text)) {
      Line first = sample.line(0);
      if (first != null) {
        readings.add(new HeaderByShape(text, isGiven ? singletonList(first) : sample.lines()));
      }
    }
    readings.sort(
        comparing((HeaderByShape reading) -> reading.misfits)
            .thenComparing(reading -> reading.line().isBroken)
            .thenComparing(reading -> reading.parted > 0 && reading.isProse()));
    if (readings.size() > 1 && readings.get(1).parted > 0) {
      readings.get(0).doubtIfTied(readings.get(1));
    }
    return readings.isEmpty() ? null : readings.get(0);
  }

  private boolean isProse() {
    return !line().dialect.partsBy('\t') && line().isLoose();
  }

  private void doubtIfTied(HeaderByShape rival) {
    boolean coversIt = rival.parted >= parted && rival.line().start <= line().start;
    if ((rival.misfits == misfits || coversIt) && !(rival.line().isBroken && line().hasQuote)) {
      doubt =
          text.malformed(
              line().start,
              String.format(
                  Locale.ROOT,
                  "both '%s' and '%s' part the cells; set the option delimiter",
                  DataException.excerpt(line().dialect.delimiterText()),
                  DataException.excerpt(rival.line().dialect.delimiterText())));
    }
  }

  /** The table's first row. */
  Line line() {
    return lines.get(index);
  }

  /** The sampled rows from that one on. */
  List<Line> rows() {
    return lines.subList(index, lines.size());
  }

  /** Whether it holds values rather than names. */
  boolean isRecord() {
    return isRecord(index);
  }

  /** Keeps even a draft from leaving out rows that are more than labels and their values. */
  void refuseTableAbove() {
    if (lines.stream().limit(index).filter(line -> line.width > 2 && line.hasValue()).count() > 2) {
      throw text.malformed(line().start, "a second table starts here; read each table apart");
    }
  }

  /** Whether it has a text above a column of values. */
  boolean headsValues() {
    return headsValues(index, lines.size());
  }

  /**
   * The header, if the file has only one sensible reading.
   *
   * @throws DataException that names the option which would settle it
   */
  Header settled() {
    if (doubt != null) {
      throw doubt;
    } else if (text.options.header == null && isRecord()) {
      throw text.malformed(
          line().start, "this row looks like data; set the option header to true or false");
    } else if (text.options.header == null && hasSecondHeader()) {
      throw text.malformed(
          lines.get(index + 1).start,
          "this row may be the header too; set the option columns to the header's names");
    }
    return new Header(text, line().asHeader());
  }

  /** Whether the next row has only words, above a column that has only values. */
  private boolean hasSecondHeader() {
    int i = index + 1;
    if (i + 2 >= lines.size() || lines.get(i).width < 2 || lines.get(i).hasValue()) {
      return false;
    }
    Line second = lines.get(i);
    List<Line> rows = compared(i, lines.size());
    return IntStream.range(0, second.width).allMatch(column -> second.kind(column) == CellKind.TEXT)
        && namesAnother(second)
        && rows.size() > 1
        && IntStream.range(0, second.width)
            .anyMatch(column -> rows.stream().allMatch(row -> row.kind(column).isValue()));
  }

  /** Whether a row of words is neither the header again nor a record that lacks its values. */
  private boolean namesAnother(Line line) {
    return line.names().stream().noneMatch(name -> NO_VALUE.matcher(name).matches())
        && !Header.foldedSet(line.names()).equals(Header.foldedSet(line().names()));
  }

  /** Whether a row that is wider than all above it starts a table, and is no stray long row. */
  private boolean startsWider(int i, int widest) {
    Line line = lines.get(i);
    long wide = count(i, each -> each.count > widest);
    int rest = lines.size() - i;
    boolean headsNext =
        rest > 1
            && lines.get(i + 1).count == line.count
            && !line.hasValue()
            && headsValues(i, i + 2);
    if (line.isBroken || (2 * wide < rest && !(widest == 1 && headsNext))) {
      return false;
    } else if (lines.get(i - 1).count >= line.count && isRecord(i)) {
      return false; // the row above is a header whose last columns have no names
    } else if (widest > 1) {
      // A header that has the first one's names is that of a second export, which reading refuses.
      return !isRecord(i)
          && !Header.foldedSet(line.names()).containsAll(Header.foldedSet(line().names()))
          && (wide > 1 || line.followsBlank || isRecord(index));
    }
    // In a single column, "Smith, John" is a value.
    return line.isLoose()
        ? wide > 1 && (wide == rest || headsValues(i, lines.size()))
        : wide > 1 || rest == 1 || line.followsBlank;
  }

  /** Whether a row of names stands below a title that is just as wide. */
  private boolean startsAnew(int i) {
    Line line = lines.get(i);
    return line.width > 1
        && line.width >= line().width
        && text.options.header == null
        && (isSetApart(i) || (i <= COMPARED && 2 * i < lines.size() && isRecord(index)))
        && !isRecord(i)
        && headsValues(i, lines.size())
        && namesAnother(line);
  }

  private void moveTo(int i, int widest) {
    Line line = lines.get(i);
    boolean heads = headsValues(i, lines.size());
    boolean isPlain =
        isSetApart(i) ? heads || !line.isLoose() : widest == 1 && heads && !line.isLoose();
    if (text.options.lacksHeader()) {
      doubt = text.malformed(line.start, "the row is wider than the first, and header is false");
    } else if (isPlain && line.width > widest && !isRecord(i) && !holdsTable(i)) {
      doubt = null;
    } else {
      doubt =
          text.malformed(
              line.start,
              "the row has "
                  + line.width
                  + " cells and may start the table, below a title; name the header's columns in"
                  + " the option columns");
    }
    // What follows a whole table is its summary.
    boolean isSummary =
        i - index >= Math.max(3, lines.size() - i)
            && line().width > 1
            && !isRecord(index)
            && headsValues(index, i);
    if (!isSummary) {
      index = i;
    }
  }

  /** Whether the rows above one may be more than a title. */
  private boolean holdsTable(int i) {
    List<Line> above = lines.subList(0, i);
    return above.stream().filter(line -> line.width > 1).count() > 1
        || (i > 1
            && Header.foldedSet(lines.get(i).names())
                .containsAll(Header.foldedSet(above.get(0).names())));
  }

  private boolean isSetApart(int i) {
    return lines.get(i).followsBlank && (i + 1 == lines.size() || !lines.get(i + 1).followsBlank);
  }

  /** Whether some column has a text in this row, and values in the rows from there to another. */
  private boolean headsValues(int i, int end) {
    List<Line> rows = compared(i, end);
    return IntStream.range(0, lines.get(i).width)
        .filter(column -> lines.get(i).kind(column) == CellKind.TEXT)
        .anyMatch(column -> holdsValues(rows, column));
  }

  private static boolean holdsValues(List<Line> rows, int column) {
    long values = rows.stream().filter(row -> row.kind(column).isValue()).count();
    long texts = rows.stream().filter(row -> row.kind(column) == CellKind.TEXT).count();
    return values > 2 * texts;
  }

  private boolean isRecord(int i) {
    Line line = lines.get(i);
    if (!line.hasValue()) {
      return false;
    }
    List<Line> rows = compared(i, lines.size());
    return IntStream.range(0, line.width)
        .anyMatch(column -> line.kind(column).isValue() && !isName(line, column, rows));
  }

  /** Years, dates and codes may name columns, which then hold something else. */
  private static boolean isName(Line line, int column, List<Line> rows) {
    CellKind kind = line.kind(column);
    Predicate<Line> isAlike =
        kind == CellKind.NUMBER ? row -> isYear(row, column) : row -> row.kind(column) == kind;
    if (kind == CellKind.NUMBER
        && !(isYear(line, column) && (isYear(line, column - 1) || isYear(line, column + 1)))) {
      return false;
    }
    return rows.isEmpty()
        ? kind == CellKind.CODE
        : 2 * rows.stream().filter(isAlike).count()
            < Math.max(1, rows.stream().filter(row -> row.kind(column) != CellKind.BLANK).count());
  }

  private static boolean isYear(Line line, int column) {
    return column >= 0 && column < line.width && YEAR.matcher(line.names().get(column)).matches();
  }

  /** The rows below one, less its own repeats as a header. */
  private List<Line> compared(int i, int end) {
    Set<String> own = Header.foldedSet(lines.get(i).names());
    return lines.subList(i + 1, Math.min(end, i + 1 + COMPARED)).stream()
        .filter(row -> row.hasValue() || !own.equals(Header.foldedSet(row.names())))
        .collect(toList());
  }

  private long count(int from, Predicate<Line> test) {
    return lines.stream().skip(from).filter(test).count();
  }
}
