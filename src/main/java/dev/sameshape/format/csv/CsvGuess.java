package dev.sameshape.format.csv;

import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.csv.CsvOptions.Use;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Guesses how sample files are to be read, for a profile or a draft. No query runs this: what it
 * finds goes into the drafted contract, where a person can see it.
 */
public final class CsvGuess {
  /** One of these that fits as well as a usual delimiter is no accident. The longest are first. */
  private static final List<String> RARE_DELIMITERS =
      Arrays.asList(
          "~|~", "|~|", "^|^", "|^|", "|+|", "@|@", "||", "::", "\u0001", "\u001F", "^", "~");

  /** A cell with WeChat Pay's backtick, or with a spreadsheet's apostrophe before a number. */
  private static final Pattern MARKED = Pattern.compile("`[^`]*+|'[\\d+][^']*+");

  private final Tree tree = new Tree();

  /** How each name was first spelled, by what it is matched by. */
  private final Map<String, String> spellings = new HashMap<>();

  /** For each setting, the values that the files so far have called for. */
  private final Map<String, Set<String>> found = new HashMap<>();

  /** Whether a draft must have a footer even if that is 0, which keeps every row. */
  private boolean statesFooter;

  /** Has later headers spell a name as an earlier profile does. */
  public void know(String name) {
    spellings.putIfAbsent(Header.folded(name), name);
  }

  /**
   * Completes what is given of a file, which is in UTF-8.
   *
   * @throws DataException if it cannot be read in any way
   */
  public CsvOptions complete(Bytes file, CsvOptions given) {
    CsvOptions options = withDelimiter(file, given.usedFor(Use.PROFILE));
    if (!given.has("escape") && (given.delimiter == null || !given.delimiter.contains("\\"))) {
      CsvOptions escaped = withDelimiter(file, given.usedFor(Use.PROFILE).with("escape", "\\"));
      boolean partsOtherwise = !Objects.equals(escaped.delimiter, options.delimiter);
      if (partsOtherwise || brokenRows(file, escaped) < brokenRows(file, options)) {
        options = escaped;
      }
    }
    for (String mark : Arrays.asList("`", "'")) {
      if (!options.has("textMark") && isMarked(text(file, options), mark)) {
        options = options.with("textMark", mark);
      }
    }
    options = withHeader(text(file, options));
    if (options.has("footer")) {
      statesFooter = true;
    } else {
      int lines = FooterGuess.lines(text(file, options.usedFor(Use.CONTRACT)), tree);
      boolean areRows = lines > FooterGuess.MOST_ROWS;
      statesFooter |= areRows;
      options = options.with("footer", Integer.toString(areRows ? 0 : lines));
    }
    for (String name : CsvOptions.NAMES) {
      if (options.has(name)) {
        found.computeIfAbsent(name, first -> new TreeSet<>()).add(options.settings.get(name));
      }
    }
    return options;
  }

  private FlatText text(Bytes file, CsvOptions options) {
    tree.reset(file.length());
    return new FlatText(file, tree, options);
  }

  /** A file of one column gets none. */
  private CsvOptions withDelimiter(Bytes file, CsvOptions options) {
    FlatText text = text(file, options);
    if (text.options.has("delimiter")) {
      return text.options;
    }
    HeaderByShape usual = HeaderByShape.find(text);
    if (usual == null) {
      return options;
    }
    long misfits = usual.misfits;
    String best = usual.parted == 0 ? "" : usual.line().dialect.delimiterText();
    for (String rare : RARE_DELIMITERS) {
      if (options.allowsDelimiter(rare)) {
        HeaderByShape other = HeaderByShape.find(text(file, options.with("delimiter", rare)));
        if (other != null
            && other.parted > 1
            && (other.misfits < misfits
                || (other.misfits == misfits && !RARE_DELIMITERS.contains(best)))) {
          best = rare;
          misfits = other.misfits;
        }
      }
    }
    return best.isEmpty() ? options : options.with("delimiter", best);
  }

  private int brokenRows(Bytes file, CsvOptions options) {
    FlatText text = text(file, options);
    HeaderByShape shape = HeaderByShape.find(text);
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

  /** Whether most cells of some column have a mark. */
  private static boolean isMarked(FlatText text, String mark) {
    HeaderByShape shape = HeaderByShape.find(text);
    if (shape == null) {
      return false;
    }
    int count = shape.line().count;
    List<Line> rows = shape.rows().stream().filter(row -> row.count == count).collect(toList());
    for (int i = 0; i < count; i++) {
      int column = i;
      List<String> cells =
          rows.stream()
              .map(row -> row.cells().text(column))
              .filter(cell -> !cell.isEmpty())
              .collect(toList());
      long marked =
          cells.stream()
              .filter(cell -> cell.startsWith(mark) && MARKED.matcher(cell).matches())
              .count();
      if (marked > 0 && 2 * marked >= cells.size() - 1 && (marked > 1 || cells.size() == 2)) {
        return true;
      }
    }
    return false;
  }

  private CsvOptions withHeader(FlatText text) {
    CsvOptions options = text.options;
    HeaderByShape shape = HeaderByShape.find(text);
    if (shape == null || options.lacksHeader() || !options.columns.isEmpty()) {
      return options;
    }
    shape.refuseTableAbove();
    List<String> names = shape.line().asHeader().names();
    boolean isKnown = names.stream().allMatch(name -> spellings.containsKey(Header.folded(name)));
    if (options.header == null
        && !isKnown
        && !areNumbered(names)
        && (shape.isRecord() || recurs(shape))) {
      return options.with("header", "false");
    }
    List<String> columns = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      // Names that differ only in case, within one header, stay apart.
      boolean hasTwin = !seen.add(Header.folded(name));
      if (!name.isEmpty()) {
        know(name);
        columns.add(hasTwin ? name : spellings.getOrDefault(Header.folded(name), name));
      }
    }
    return options.with("header", "true").withColumns(columns);
  }

  /** As pandas names columns that have no names: 0, 1, 2, maybe after one for its index. */
  private static boolean areNumbered(List<String> names) {
    int first = names.get(0).isEmpty() ? 1 : 0;
    return names.size() > 2
        && IntStream.range(first, names.size())
            .allMatch(i -> names.get(i).equals(Integer.toString(i - first)));
  }

  /** Whether a cell of the first row comes again below it, where nothing shows it to be a name. */
  private static boolean recurs(HeaderByShape shape) {
    List<String> first = shape.line().names();
    return !shape.headsValues()
        && shape.rows().stream()
            .skip(1)
            .map(Line::names)
            .filter(row -> row.size() == first.size() && first.size() > 1)
            .anyMatch(
                row ->
                    IntStream.range(0, row.size())
                            .filter(i -> !row.get(i).isEmpty() && row.get(i).equals(first.get(i)))
                            .count()
                        == 1);
  }

  /**
   * The {@code impl} keys that read all the files so far. Where they disagree, these are the ones
   * that leave out no row.
   */
  public Map<String, Object> settings() {
    Map<String, Object> settings = new LinkedHashMap<>();
    for (String name : CsvOptions.NAMES) {
      Set<String> values = values(name);
      if (name.equals("footer")) {
        int least = values.stream().mapToInt(Integer::parseInt).min().orElse(0);
        if (least > 0 || statesFooter) {
          settings.put(name, least);
        }
      } else if (name.equals("header")) {
        if (values.equals(Collections.singleton("false"))) {
          settings.put(name, false);
        }
      } else if (values.size() == 1) {
        settings.put(name, values.iterator().next());
      }
    }
    return settings;
  }

  /** The values of a setting that the files so far have called for. */
  public Set<String> values(String name) {
    return found.getOrDefault(name, Collections.emptySet());
  }
}
