package dev.sameshape.format.csv;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a row of names from a record, among a file's first rows, by the rows below it. */
final class HeaderSigns {
  /** How many rows below a header are compared with it. */
  static final int COMPARED = 10;

  private static final Pattern YEAR = Pattern.compile("(19|20)\\d\\d");
  private static final Pattern NO_VALUE = Pattern.compile("(?i)n/?a|nan|null|none|unknown|-+|\\?");
  private static final Pattern ADDRESS = Pattern.compile("[^\\s@]++@[\\w-]++(\\.[\\w-]++){1,9}");

  /** Forms that a name does not share with its column: true, www.a.org, 5 kg and Jan 5 2024. */
  private static final List<Pattern> FORMS =
      Arrays.asList(
          Pattern.compile("(?i)^(true|false|yes|no)$"),
          Pattern.compile("^www\\."),
          Pattern.compile("^\\d|\\d[.,:]?\\d\\d"));

  private final List<Line> lines;

  HeaderSigns(List<Line> lines) {
    this.lines = lines;
  }

  /** Whether some column has a text in this row, and values in the rows from there to another. */
  boolean headsValues(int i, int end) {
    List<Line> rows = compared(i, end);
    return IntStream.range(0, lines.get(i).width)
        .filter(column -> lines.get(i).kind(column) == CellKind.TEXT)
        .anyMatch(column -> holdsValues(rows, column));
  }

  /** Whether a row has only names, above rows that are no wider and have values in most columns. */
  boolean headsTable(int i) {
    Line line = lines.get(i);
    List<Line> rows = compared(i, lines.size());
    return line.width > 1
        && rows.size() > 1
        && rows.stream().allMatch(row -> row.width <= line.width)
        && !isRecord(i)
        && !line.names().contains("")
        && 2 * IntStream.range(0, line.width).filter(column -> holdsValues(rows, column)).count()
            > line.width;
  }

  private static boolean holdsValues(List<Line> rows, int column) {
    long values = rows.stream().filter(row -> row.kind(column).isValue()).count();
    long texts = rows.stream().filter(row -> row.kind(column) == CellKind.TEXT).count();
    return values > 2 * texts;
  }

  /** Whether a row has a number, a date or a code that names no column. */
  boolean isRecord(int i) {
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
    return lines.subList(i + 1, Math.min(end, i + 1 + COMPARED)).stream()
        .filter(row -> row.hasValue() || !row.foldedNames().equals(lines.get(i).foldedNames()))
        .collect(toList());
  }

  /** Whether a row of words has an e-mail address, or a cell that would fit in below it. */
  boolean isLikeTheRest(int i) {
    List<String> cells = lines.get(i).names();
    if (cells.stream().anyMatch(cell -> ADDRESS.matcher(cell).matches())) {
      return true;
    }
    List<Line> rows = compared(i, lines.size());
    return !headsValues(i, lines.size())
        && (lines.stream().skip(i + 1L).anyMatch(row -> recurs(cells, row.names()))
            || IntStream.range(0, cells.size())
                .filter(column -> lines.get(i).kind(column) == CellKind.TEXT)
                .anyMatch(column -> sharesForm(cells.get(column), rows, column)));
  }

  /** A row that has all the cells again is a repeat of the header, if there are several. */
  private static boolean recurs(List<String> cells, List<String> row) {
    int shared = 0;
    for (int i = 0; i < Math.min(cells.size(), row.size()); i++) {
      shared += !cells.get(i).isEmpty() && cells.get(i).equals(row.get(i)) ? 1 : 0;
    }
    return shared > 0
        && (cells.size() == 1 || !Header.foldedSet(row).containsAll(Header.foldedSet(cells)));
  }

  private static boolean sharesForm(String cell, List<Line> rows, int column) {
    List<String> below =
        rows.stream()
            .filter(row -> row.kind(column) != CellKind.BLANK)
            .map(row -> row.names().get(column))
            .collect(toList());
    return FORMS.stream()
        .map(Pattern::asPredicate)
        .anyMatch(
            form -> form.test(cell) && 2 * below.stream().filter(form).count() > below.size());
  }

  /** Whether the next row has only words, above a column that has only values. */
  boolean hasSecondHeader(int header) {
    int i = header + 1;
    if (i + 2 >= lines.size() || lines.get(i).width < 2 || lines.get(i).hasValue()) {
      return false;
    }
    Line second = lines.get(i);
    List<Line> rows = compared(i, lines.size());
    return IntStream.range(0, second.width).allMatch(column -> second.kind(column) == CellKind.TEXT)
        && namesAnother(i, header)
        && rows.size() > 1
        && IntStream.range(0, second.width)
            .anyMatch(column -> rows.stream().allMatch(row -> row.kind(column).isValue()));
  }

  /** Whether a row of words is neither the header again nor a record that lacks its values. */
  boolean namesAnother(int i, int header) {
    Line line = lines.get(i);
    return line.names().stream().noneMatch(name -> NO_VALUE.matcher(name).matches())
        && !line.foldedNames().equals(lines.get(header).foldedNames());
  }
}
