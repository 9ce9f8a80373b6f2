package dev.sameshape.profile.flat;

import static dev.sameshape.format.csv.CsvOptions.folded;
import static java.lang.Integer.parseInt;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.csv.CellKind;
import dev.sameshape.format.csv.CsvOptions;
import dev.sameshape.format.csv.CsvOptions.Use;
import dev.sameshape.format.csv.HeaderByShape;
import dev.sameshape.format.csv.Line;
import dev.sameshape.format.csv.Trial;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Guesses how sample files are to be read, for a profile or a draft. What it finds goes into the
 * drafted contract, where a person can see it.
 */
public final class CsvGuess {
  /** One of these that fits as well as a usual delimiter is no accident. The longest are first. */
  private static final List<String> RARE_DELIMITERS =
      Arrays.asList(
          "~|~", "|~|", "^|^", "|^|", "|+|", "@|@", "||", "::", "\u0001", "\u001F", "^", "~");

  /** A cell with WeChat Pay's backtick, or with a spreadsheet's apostrophe before a number. */
  private static final Pattern MARKED = Pattern.compile("`[^`]*+|'[\\d+][^']*+");

  /** How each name was first spelled, by what it is matched by. */
  private final Map<String, String> spellings = new HashMap<>();

  /** For each setting, the values that the files so far have called for. */
  private final Map<String, Set<String>> found = new HashMap<>();

  /** Whether a draft must have a footer even if that is 0, which keeps every row. */
  private boolean statesFooter;

  /** Has later headers spell a name as an earlier profile does. */
  public void know(String name) {
    spellings.putIfAbsent(folded(name), name);
  }

  /** Has the settings be those of later files alone. The spellings stay. */
  public void forgetSettings() {
    found.clear();
    statesFooter = false;
  }

  /**
   * Completes what is given of a file, which is in UTF-8.
   *
   * @throws DataException if it cannot be read in any way
   */
  public CsvOptions complete(Bytes file, CsvOptions given) {
    return withFooter(file, completeStart(file, given));
  }

  /** Completes all but the footer, from a file's first lines. */
  public CsvOptions completeStart(Bytes file, CsvOptions given) {
    CsvOptions options = withDelimiter(file, given.usedFor(Use.PROFILE));
    if (!given.has("escape") && (given.delimiter == null || !given.delimiter.contains("\\"))) {
      CsvOptions escaped = withDelimiter(file, given.usedFor(Use.PROFILE).with("escape", "\\"));
      boolean partsOtherwise = !Objects.equals(escaped.delimiter, options.delimiter);
      if (partsOtherwise
          || new Trial(file, escaped).brokenRows() < new Trial(file, options).brokenRows()) {
        options = escaped;
      }
    }
    for (String mark : Arrays.asList("`", "'")) {
      if (!options.has("textMark") && isMarked(new Trial(file, options), mark)) {
        options = options.with("textMark", mark);
      }
    }
    return withHeader(new Trial(file, options));
  }

  /** Completes the rest, from a file's header and its last lines. */
  public CsvOptions withFooter(Bytes file, CsvOptions start) {
    CsvOptions options = start;
    if (options.has("footer")) {
      statesFooter = true;
    } else {
      Trial trial = new Trial(file, options.usedFor(Use.CONTRACT));
      int lines = FooterGuess.lines(trial);
      boolean areRows = lines > FooterGuess.MOST_ROWS;
      statesFooter |= areRows;
      options = options.with("footer", Integer.toString(areRows ? 0 : lines));
      if (lines > 0 && !areRows && !options.has("footerStart")) {
        // A later file that lacks the footer must not lose its last records.
        options = options.with("footerStart", FooterGuess.start(trial.footerLine(lines)));
      }
    }
    for (String name : CsvOptions.NAMES) {
      if (options.has(name)) {
        found.computeIfAbsent(name, first -> new TreeSet<>()).add(options.get(name));
      }
    }
    return options;
  }

  /** A file of one column gets none. */
  private CsvOptions withDelimiter(Bytes file, CsvOptions options) {
    Trial trial = new Trial(file, options);
    if (trial.options().has("delimiter")) {
      return trial.options();
    }
    HeaderByShape usual = trial.shape();
    if (usual == null) {
      return options;
    }
    if (isOneColumn(usual) && !options.lacksHeader() && !options.hasColumns()) {
      return withNames(options, usual.above().get(0).names());
    }
    long misfits = usual.misfits;
    String best = usual.parted == 0 ? "" : usual.delimiter();
    for (String rare : RARE_DELIMITERS) {
      if (options.allowsDelimiter(rare)) {
        HeaderByShape other = new Trial(file, options.with("delimiter", rare)).shape();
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

  /**
   * Whether a "title" is a header, and the delimiters mere text: it is longer than its table of
   * words, or stands above numbers such as 1,50.
   */
  private static boolean isOneColumn(HeaderByShape shape) {
    List<Line> rows = shape.rows();
    return !(rows.size() > 1 && rows.get(0).followsBlank)
        && shape.above().stream().allMatch(line -> line.count == 1)
        && (shape.above().size() > rows.size()
            ? !shape.headsValues()
            : !shape.above().isEmpty() && areNumbers(shape));
  }

  private static boolean areNumbers(HeaderByShape shape) {
    return shape.delimiter().equals(",")
        && shape.rows().stream()
            .allMatch(
                row ->
                    row.count <= 2
                        && row.kind(0) == CellKind.NUMBER
                        && row.kind(row.count - 1) == CellKind.NUMBER);
  }

  /** Whether most cells of some column have a mark, and no text such as 't Hooft would lose it. */
  private static boolean isMarked(Trial trial, String mark) {
    HeaderByShape shape = trial.shape();
    if (shape == null) {
      return false;
    }
    int count = shape.rows().get(0).count;
    List<Line> rows = shape.rows().stream().filter(row -> row.count == count).collect(toList());
    boolean isMarked = false;
    for (int i = 0; i < count; i++) {
      int column = i;
      List<String> cells =
          rows.stream()
              .map(row -> row.text(column))
              .filter(cell -> !cell.isEmpty())
              .collect(toList());
      long marked =
          cells.stream()
              .filter(cell -> cell.startsWith(mark) && MARKED.matcher(cell).matches())
              .count();
      if (marked > 0 && 2 * marked >= cells.size() - 1 && (marked > 1 || cells.size() == 2)) {
        isMarked = true;
      } else if (cells.stream().filter(cell -> cell.startsWith(mark)).count() > marked) {
        return false;
      }
    }
    return isMarked;
  }

  private CsvOptions withHeader(Trial trial) {
    CsvOptions options = trial.options();
    HeaderByShape shape = trial.shape();
    if (shape == null || options.lacksHeader() || options.hasColumns()) {
      return options;
    }
    if (shape.above().stream().filter(line -> line.width > 2 && line.hasValue()).count() > 2) {
      // Even a draft leaves out no rows that are more than labels and their values.
      throw trial.malformed(
          shape.rows().get(0), "a second table starts here; read each table apart");
    }
    Line second = options.has("footer") ? null : shape.narrowerTable();
    if (second != null) {
      throw trial.malformed(
          second,
          "a second table starts here; read each table apart or, to read this one, name its columns in the option columns");
    }
    List<String> names = shape.names();
    boolean isKnown = names.stream().allMatch(name -> spellings.containsKey(folded(name)));
    if (!options.has("header") && !isKnown && !areNumbered(names) && shape.looksLikeData()) {
      return options.with("header", "false");
    }
    return withNames(options, names);
  }

  private CsvOptions withNames(CsvOptions options, List<String> names) {
    List<String> columns = new ArrayList<>();
    Set<String> seen = new HashSet<>();
    for (String name : names) {
      // Names that differ only in case, within one header, stay apart.
      boolean hasTwin = !seen.add(folded(name));
      if (!name.isEmpty()) {
        know(name);
        columns.add(hasTwin ? name : spellings.getOrDefault(folded(name), name));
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

  /**
   * The {@code impl} keys that read all the files so far. Where they disagree, these are the ones
   * that leave out no row.
   */
  public Map<String, Object> settings() {
    Map<String, Object> settings = new LinkedHashMap<>();
    for (String name : CsvOptions.NAMES) {
      Set<String> values = values(name);
      if (name.equals("footer")) {
        int lines = values.isEmpty() || doFootersDiffer() ? 0 : parseInt(values.iterator().next());
        if (lines > 0 || statesFooter) {
          settings.put(name, lines);
        }
      } else if (name.equals("header")) {
        if (values.equals(Collections.singleton("false"))) {
          settings.put(name, false);
        }
      } else if (name.equals("footerStart")) {
        footerStart()
            .filter(start -> !doFootersDiffer())
            .ifPresent(start -> settings.put(name, start));
      } else if (values.size() == 1) {
        settings.put(name, values.iterator().next());
      }
    }
    return settings;
  }

  /** Whether no one footer could be told from the last records of a later file. */
  public boolean doFootersDiffer() {
    return values("footer").size() > 1 || footerStart().equals(Optional.of(""));
  }

  private Optional<String> footerStart() {
    return values("footerStart").stream().reduce(FooterGuess::common);
  }

  /** The values of a setting that the files so far have called for. */
  public Set<String> values(String name) {
    return found.getOrDefault(name, Collections.emptySet());
  }
}
