package dev.sameshape.format.csv;

import static java.util.Collections.singletonList;
import static java.util.Comparator.comparing;

import dev.sameshape.format.csv.CsvOptions.Use;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds where the table starts in a file whose columns nobody has named, and says what doubt is
 * left. Reading refuses on a doubt, and a draft goes ahead.
 */
public final class HeaderByShape {
  private final FlatText text;
  private final List<Line> lines;
  private final HeaderSigns signs;
  private int index;

  /** How many rows the delimiter parts, into no more cells than the header has. */
  public final long parted;

  /**
   * How many it does not, but for a plain title. Dialects differ in what a row is, so this is the
   * fairer measure.
   */
  public final long misfits;

  private @Nullable DataException doubt;

  private HeaderByShape(FlatText text, List<Line> lines) {
    this.text = text;
    this.lines = lines;
    signs = new HeaderSigns(lines);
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
    List<Sample> samples = Sample.of(text);
    // A delimiter that parts no row is no rival of one that parts some.
    List<HeaderByShape> readings = readings(text, samples.stream().filter(Sample::mayBeParted));
    if (readings.stream().allMatch(reading -> reading.parted == 0)) {
      readings = readings(text, samples.stream());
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

  private static List<HeaderByShape> readings(FlatText text, Stream<Sample> samples) {
    CsvOptions options = text.options;
    boolean isGiven =
        options.lacksHeader() && options.delimiter != null && options.use != Use.PROFILE;
    List<HeaderByShape> readings = new ArrayList<>();
    samples.forEach(
        sample -> {
          Line first = sample.line(0);
          if (first != null) {
            readings.add(new HeaderByShape(text, isGiven ? singletonList(first) : sample.lines()));
          }
        });
    return readings;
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
                  DataException.excerpt(delimiter()),
                  DataException.excerpt(rival.delimiter())));
    }
  }

  /** The table's first row. */
  Line line() {
    return lines.get(index);
  }

  /** The sampled rows from that one on. */
  public List<Line> rows() {
    return lines.subList(index, lines.size());
  }

  /** The rows that would be passed over as a title. */
  public List<Line> above() {
    return lines.subList(0, index);
  }

  public String delimiter() {
    return line().dialect.delimiterText();
  }

  /** The first row's cells as a header's names. */
  public List<String> names() {
    return line().asHeader().names();
  }

  /** Whether the first row holds values rather than names. */
  public boolean looksLikeData() {
    return signs.isRecord(index) || signs.isLikeTheRest(index);
  }

  /** Whether it has a text above a column of values. */
  public boolean headsValues() {
    return signs.headsValues(index, lines.size());
  }

  /** The names of a table that has fewer columns than the one above it, and more rows; or null. */
  public @Nullable Line narrowerTable() {
    return IntStream.range(index + 1, (index + lines.size()) / 2)
        // Right below a header, such a row may give units and leave the last cells empty.
        .filter(i -> i > index + 1 || lines.get(i).count < line().count)
        .filter(
            i ->
                lines.get(i).width < line().width
                    && signs.headsTable(i)
                    && signs.namesAnother(i, index))
        .mapToObj(lines::get)
        .findFirst()
        .orElse(null);
  }

  /**
   * The header, if the file has only one sensible reading.
   *
   * @throws DataException that names the option which would settle it
   */
  Header settled() {
    if (doubt != null) {
      throw doubt;
    } else if (text.options.header == null && looksLikeData()) {
      throw text.malformed(
          line().start, "this row looks like data; set the option header to true or false");
    } else if (text.options.header == null && signs.hasSecondHeader(index)) {
      throw text.malformed(
          lines.get(index + 1).start,
          "this row may be the header too; set the option columns to the header's names");
    }
    return new Header(text, line().asHeader());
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
            && signs.headsValues(i, i + 2);
    if (line.isBroken || (2 * wide < rest && !(widest == 1 && headsNext))) {
      return false;
    } else if (lines.get(i - 1).count >= line.count && signs.isRecord(i)) {
      return false; // the row above is a header whose last columns have no names
    } else if (widest > 1) {
      // A header that has the first one's names is that of a second export, which reading refuses.
      return !signs.isRecord(i)
          && !line.foldedNames().containsAll(line().foldedNames())
          && (wide > 1 || line.followsBlank || signs.isRecord(index));
    }
    // In a single column, "Smith, John" is a value.
    return line.isLoose()
        ? wide > 1 && (wide == rest || signs.headsValues(i, lines.size()))
        : wide > 1 || rest == 1 || line.followsBlank;
  }

  /** Whether a row of names stands below a title that is just as wide. */
  private boolean startsAnew(int i) {
    Line line = lines.get(i);
    return line.width > 1
        && line.width >= line().width
        && text.options.header == null
        && (isSetApart(i)
            || (i <= HeaderSigns.COMPARED && 2 * i < lines.size() && signs.isRecord(index)))
        && !signs.isRecord(i)
        && signs.headsValues(i, lines.size())
        && signs.namesAnother(i, index);
  }

  private void moveTo(int i, int widest) {
    Line line = lines.get(i);
    boolean heads = signs.headsValues(i, lines.size());
    // With only words below the gap, several lines above it may be the rows of a single column.
    boolean isPlain =
        isSetApart(i)
            ? heads || (i == 1 && !line.isLoose())
            : widest == 1 && heads && !line.isLoose();
    if (text.options.lacksHeader()) {
      doubt = text.malformed(line.start, "the row is wider than the first, and header is false");
    } else if (isPlain && line.width > widest && !signs.isRecord(i) && !holdsTable(i)) {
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
            && !signs.isRecord(index)
            && signs.headsValues(index, i);
    if (!isSummary) {
      index = i;
    }
  }

  /** Whether the rows above one may be more than a title. */
  private boolean holdsTable(int i) {
    List<Line> above = lines.subList(0, i);
    return above.stream().filter(line -> line.width > 1).count() > 1
        || (i > 1 && lines.get(i).foldedNames().containsAll(above.get(0).foldedNames()));
  }

  private boolean isSetApart(int i) {
    return lines.get(i).followsBlank && (i + 1 == lines.size() || !lines.get(i + 1).followsBlank);
  }

  private long count(int from, Predicate<Line> test) {
    return lines.stream().skip(from).filter(test).count();
  }
}
