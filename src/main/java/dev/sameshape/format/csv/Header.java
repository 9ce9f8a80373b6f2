package dev.sameshape.format.csv;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table's columns and its dialect. It holds nothing of one file, and so can serve the next. */
final class Header {
  static final String JOINED =
      "the header comes again in another order or with other columns; read each table apart";

  private static final Pattern BETWEEN_WORDS = Pattern.compile("(?<=\\p{L})[ _-](?=\\p{L})");

  final CsvDialect dialect;

  /** Up to the last column that has one; empty for a column that has none. */
  final List<String> names;

  /** Whether it has spaces around its names, and whether it has quotes. */
  final boolean isPadded;

  final boolean isQuoted;

  /** How far into a file's table its line starts, and how far the rows do. */
  final int start;

  final int length;

  /** The first column that has no name, or else how many there are. */
  final int firstUnnamed;

  final boolean hasTwins;

  private final List<String> keys = new ArrayList<>();
  private final List<String> folded;
  private final int distinctNames;

  /** The header's names and the expected ones, folded. */
  private final Set<String> known;

  /** By a name's last byte, a bit for its length. It spares nearly all rows a closer look. */
  private final long[] lengths = new long[256];

  private int[] numbers = {};
  private @Nullable Object epoch;

  /** {@code line} is the header or, in a file that has none, the first row. */
  Header(FlatText text, Line line) {
    CsvOptions options = text.options;
    boolean isRow = options.lacksHeader();
    dialect = line.dialect;
    names = isRow ? positions(line.count) : line.names();
    isQuoted = line.hasQuote && !isRow;
    isPadded = line.isLoose() || !line.cells().text(0).equals(names.get(0));
    start = line.start - text.start;
    length = (isRow ? line.start : line.following) - text.start;
    folded = names.stream().map(Header::folded).collect(toList());
    firstUnnamed = names.contains("") ? names.indexOf("") : names.size();
    Map<String, String> expected = new HashMap<>();
    Set<String> own = new HashSet<>(names);
    options.columns.stream()
        .filter(name -> !own.contains(name))
        .forEach(name -> expected.putIfAbsent(folded(name), name));
    Set<String> exact = new HashSet<>(options.columns);
    while (keys.size() < line.count) {
      String name = keys.size() < names.size() ? names.get(keys.size()) : "";
      String key = name.isEmpty() ? position(keys.size()) : name;
      keys.add(
          expected.isEmpty() || exact.contains(key)
              ? key
              : expected.getOrDefault(folded(key), key));
    }
    hasTwins = new HashSet<>(keys).size() < keys.size();
    known = foldedSet(names);
    distinctNames = known.size();
    known.addAll(expected.keySet());
    if (!isRow) {
      Stream.concat(names.stream(), options.columns.stream())
          .flatMap(
              name ->
                  Stream.of(
                      name,
                      name.toLowerCase(Locale.ROOT),
                      name.toUpperCase(Locale.ROOT),
                      folded(name)))
          .forEach(this::note);
    }
  }

  static List<String> positions(int count) {
    List<String> names = new ArrayList<>();
    while (names.size() < count) {
      names.add(position(names.size()));
    }
    return names;
  }

  /** What a header's columns are matched by, those that have no name included. */
  static Set<String> foldedKeys(Line line) {
    Set<String> keys = foldedSet(line.names());
    for (int i = 0; i < line.count; i++) {
      if (i >= line.width || line.names().get(i).isEmpty()) {
        keys.add(position(i));
      }
    }
    return keys;
  }

  private static String position(int index) {
    return "column" + (index + 1);
  }

  private void note(String name) {
    Bytes bytes = Bytes.of(name);
    if (bytes.length() > 0) {
      lengths[bytes.array()[bytes.end() - 1] & 0xFF] |= 1L << bytes.length();
    }
  }

  /** The columns' keys in a tree. */
  int[] keys(Names table) {
    if (epoch != table.epoch()) {
      epoch = table.epoch();
      numbers = keys.stream().mapToInt(key -> table.intern(Bytes.of(key))).toArray();
    }
    return numbers;
  }

  /** Whether two of a row's cells may be names, as in files that were joined. */
  boolean mayBeIn(RowScanner row) {
    // A header that does not start with a known name has all the names after that.
    byte last = row.start(0) < row.end(0) ? row.bytes[row.end(0) - 1] : 0;
    if (row.count <= distinctNames && last > ' ' && lengths[last] == 0) {
      return false;
    }
    int spare = row.count - Math.max(2, (Math.min(row.count, names.size()) - 1) / 2);
    for (int i = 0; i < row.count && spare >= 0; i++) {
      spare -= mayBeName(row, i) ? 0 : 1;
    }
    return spare >= 0;
  }

  boolean mayBeName(RowScanner row, int cell) {
    byte[] bytes = row.bytes;
    int start = row.start(cell);
    int end = row.end(cell);
    if (bytes[start] <= ' ' || bytes[end - 1] <= ' ') {
      start = skipSpace(bytes, start, end);
      end = skipSpaceBack(bytes, start, end);
    }
    return ((lengths[bytes[end - 1] & 0xFF] >>> (end - start)) & 1) != 0;
  }

  /** Whether a row's cell is the name of its own column. */
  boolean isNamed(int cell, RowScanner row) {
    return folded.get(cell).equals(folded(row.text(cell)));
  }

  private static int skipSpace(byte[] bytes, int from, int end) {
    int at = Bytes.skipSpace(bytes, from, end);
    return at + 1 < end && isNoBreak(bytes, at) ? at + 2 : at;
  }

  private static int skipSpaceBack(byte[] bytes, int start, int from) {
    int at = Bytes.skipSpaceBack(bytes, start, from);
    return at - 1 > start && isNoBreak(bytes, at - 2) ? at - 2 : at;
  }

  private static boolean isNoBreak(byte[] bytes, int at) {
    return bytes[at] == (byte) 0xC2 && bytes[at + 1] == (byte) 0xA0;
  }

  /** Whether a row is this header again, however it spells the names. */
  boolean isRepeatedBy(List<String> cells) {
    return folded.equals(cells.stream().map(Header::folded).collect(toList()));
  }

  /** Whether a row is the header of a like table, whose columns were moved, added or renamed. */
  boolean isVariedBy(RowScanner row) {
    List<String> cells = names(row);
    Set<String> own = foldedSet(cells);
    long shared = own.stream().filter(known::contains).count();
    boolean hasGaps = names.contains("");
    for (int i = 0; i < cells.size(); i++) {
      // In a survey's results, cells repeat their columns' names beside an id and blanks.
      boolean isGap = cells.get(i).isEmpty() && !hasGaps;
      if (isGap || (row.kind(i).isValue() && !known.contains(folded(cells.get(i))))) {
        return false;
      }
    }
    return shared >= 2
        && (shared == own.size()
            || own.containsAll(foldedSet(names))
            || (known.contains(folded(cells.get(0)))
                && 2 * shared > Math.min(own.size(), names.size())));
  }

  /** A decoded row's cells as names, up to the last that is not blank. */
  static List<String> names(RowScanner row) {
    String[] names = new String[row.width()];
    Arrays.setAll(names, i -> trimmed(row.text(i)));
    return Arrays.asList(names);
  }

  /** A name less the spaces around it, which in a spreadsheet may be no-break ones. */
  private static String trimmed(String name) {
    int start = 0;
    int end = name.length();
    while (start < end && isSpace(name.charAt(start))) {
      start++;
    }
    while (end > start && isSpace(name.charAt(end - 1))) {
      end--;
    }
    return name.substring(start, end);
  }

  private static boolean isSpace(char c) {
    return c <= ' ' || Character.isSpaceChar(c) || c == 0xFEFF;
  }

  /** What names are matched by: Order ID is order_id, and orderId too. */
  static String folded(String name) {
    return BETWEEN_WORDS.matcher(trimmed(name)).replaceAll("").toLowerCase(Locale.ROOT);
  }

  static Set<String> foldedSet(Collection<String> names) {
    return names.stream().map(Header::folded).filter(name -> !name.isEmpty()).collect(toSet());
  }
}
