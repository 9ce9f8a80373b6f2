package dev.sameshape.format.csv;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.util.stream.Collectors.toList;

import de.siegmar.fastcsv.reader.CsvRow;
import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.format.scan.Repeats;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.Names;
import dev.sameshape.tree.Position;
import dev.sameshape.tree.Tree;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads one flat file as an array with an object for each row, whose keys are the header's names.
 */
public final class CsvTableReader {
  /**
   * A last, blank row. The library does not tell of a quote that is left open, but that swallows
   * this.
   */
  private static final String LAST_ROW = "\0";

  /** What a cell that a short row lacks costs, for the limit on growth. */
  private static final int CELL_BYTES = 16;

  /** The line that opens a block of code in Markdown, at the start of the text. */
  private static final Pattern FENCE = Pattern.compile("\uFEFF?(\\s*+)```[\\w ]*+(?=\n)");

  private static final Pattern RULE = Pattern.compile("([+:]?--[-+]*+:?)?");

  /** As the clients of PostgreSQL, Trino, SQL Server, MySQL, Hive and Oracle end a result. */
  private static final Pattern ROW_COUNT =
      Pattern.compile(
          "\\(\\d++ (rows?|rows? affected|row\\(s\\) affected)\\)"
              + "|\\d++ rows? (in set|selected)\\.?( \\([\\d.,]++ sec(onds)?\\))?");

  private final Tree tree;
  private final CsvOptions options;
  private final Repeats repeats;
  private int[] keys = {};
  private boolean[] unnamed = {};
  private List<String> names = Collections.emptyList();
  private boolean hasTwins;

  private long addedBytes;

  public CsvTableReader(Tree tree, CsvOptions options) {
    this.tree = tree;
    this.options = options;
    repeats = new Repeats(tree);
  }

  /**
   * Decodes bytes: UTF-16 if they have its mark, as Excel's Unicode text does, and otherwise UTF-8.
   */
  public static Bytes toUtf8(Bytes document) {
    ByteBuffer bytes = ByteBuffer.wrap(document.array(), document.start(), document.length());
    char mark = document.length() < 2 ? 0 : bytes.getChar(document.start());
    try {
      return mark == 0xFEFF || mark == 0xFFFE
          ? Bytes.of(UTF_16.newDecoder().decode(bytes).toString())
          : document;
    } catch (CharacterCodingException invalid) {
      throw new Position(1, 1).malformed("CSV", "invalid UTF-16");
    }
  }

  /**
   * Adds a file that is not blank to the tree, and gives its top node.
   *
   * @throws MissingColumns if it is not the table that the options describe
   */
  public int read(Bytes document) {
    int valid = Utf8.validPrefix(document);
    if (valid < document.length()) {
      throw Position.of(document, valid)
          .malformed(
              "CSV",
              "invalid UTF-8; save the file as UTF-8, or pass it through decode(bytes, 'its encoding')");
    }
    // A cell's own line breaks change with the system that saved the file, too.
    String lines = document.toString().replace("\r\n", "\n").replace('\r', '\n');
    String text = withoutFence(lines) + "\n" + LAST_ROW;
    Header header = Header.find(text, options);
    if (header != null && header.isSpaced()) {
      text = header.dialect.withoutSpaces(text);
      header = Header.find(text, options);
    }
    int table = tree.add(Tree.NONE, Tree.NONE, Names.NONE, Kind.ARRAY, 0, 0);
    if (header != null) {
      readKeys(header.row);
      readRows(table, header, text);
    }
    return table;
  }

  /** What stands between Markdown's fences, on the same lines. */
  private static String withoutFence(String text) {
    Matcher opening = FENCE.matcher(text);
    if (!opening.lookingAt()) {
      return text;
    }
    int closing = text.lastIndexOf("\n```");
    if (closing < opening.end() || !text.substring(closing).trim().equals("```")) {
      throw new Position(1, 1)
          .malformed("CSV", "the file starts with ``` but does not end with it");
    }
    return opening.group(1) + text.substring(opening.end(), closing);
  }

  private void readKeys(CsvRow header) {
    Map<String, String> expected = new HashMap<>();
    options.columns.forEach(name -> expected.putIfAbsent(Header.folded(name), name));
    Set<String> exact = new HashSet<>(options.columns);
    names = trimmedCells(header);
    keys = new int[names.size()];
    unnamed = new boolean[keys.length];
    for (int i = 0; i < keys.length; i++) {
      String name = names.get(i);
      unnamed[i] = name.isEmpty();
      String key = exact.contains(name) ? name : expected.getOrDefault(Header.folded(name), name);
      keys[i] = tree.names().intern(Bytes.of(unnamed[i] ? "column" + (i + 1) : key));
    }
    hasTwins = Arrays.stream(keys).distinct().count() < keys.length;
  }

  private void readRows(int table, Header header, String text) {
    Iterator<CsvRow> rows = header.dialect.rows(text);
    Totals totals = options.refusesTotals ? new Totals(text, header) : null;
    int last = Tree.NONE;
    int count = 0;
    while (rows.hasNext()) {
      CsvRow row = rows.next();
      if (!rows.hasNext() && !row.getFields().equals(Collections.singletonList(LAST_ROW))) {
        throw place(row).malformed("CSV", "a quote in this row is never closed");
      }
      int width = CsvDialect.width(row);
      if (width == 0
          || row.getOriginalLineNumber() <= header.row.getOriginalLineNumber()
          || (width == keys.length && isHeaderAgain(row))
          || (keys.length > 1 && (count == 0 || width == 1) && isDecoration(row))) {
        continue;
      }
      last = tree.add(table, last, Tree.itemKey(count++), Kind.OBJECT, 0, 0);
      if (width > keys.length) {
        refuse(last, row, header, "the row has " + width + " cells and the header " + keys.length);
      } else if (totals != null && totals.isTotal(row)) {
        refuse(
            last,
            row,
            header,
            "the row adds up those above it; leave it out with a filter in records");
      } else {
        addCells(last, row);
      }
    }
  }

  /** Files that were joined have their header again. */
  private boolean isHeaderAgain(CsvRow row) {
    if (keys.length < 2 || !names.contains(Header.trimmed(row.getField(0)))) {
      return false;
    }
    List<String> cells = trimmedCells(row);
    if (!cells.equals(names) && new HashSet<>(cells).equals(new HashSet<>(names))) {
      throw place(row)
          .malformed("CSV", "the header comes again in another order; read each table apart");
    }
    return cells.equals(names);
  }

  /** What Markdown and database clients add to a table: a line of dashes, or a count of rows. */
  private static boolean isDecoration(CsvRow row) {
    List<String> cells = trimmedCells(row);
    return cells.stream().allMatch(cell -> RULE.matcher(cell).matches())
        || (cells.size() == 1 && ROW_COUNT.matcher(cells.get(0)).matches());
  }

  private static List<String> trimmedCells(CsvRow row) {
    return row.getFields().stream()
        .limit(CsvDialect.width(row))
        .map(Header::trimmed)
        .collect(toList());
  }

  private void addCells(int object, CsvRow row) {
    addedBytes += (long) CELL_BYTES * Math.max(0, keys.length - row.getFieldCount());
    if (addedBytes > Limits.growth(tree.documentBytes())) {
      throw Limits.grewTooMuch("rows that are shorter than the header");
    }
    ByteBuilder body = tree.body();
    int last = Tree.NONE;
    for (int i = 0; i < keys.length; i++) {
      String cell = i < row.getFieldCount() ? row.getField(i) : "";

      if (!unnamed[i] || !cell.isEmpty()) {
        int start = body.size();
        body.append(cell);
        last = tree.add(object, last, keys[i], Kind.STRING, start, body.size());
      }
    }
    if (hasTwins) {
      repeats.gather(object);
    }
  }

  /** Makes a row a string that has a fault or, where the options want none, an error. */
  private void refuse(int node, CsvRow row, Header header, String cause) {
    if (!options.keepsLongRows) {
      throw place(row).malformed("CSV", cause);
    }
    int start = tree.body().size();
    tree.body().append(String.join(String.valueOf(header.dialect.delimiter), row.getFields()));
    tree.setScalar(node, Kind.STRING, start, tree.body().size());
    tree.embedded().setFault(node, cause);
  }

  private static Position place(CsvRow row) {
    return new Position((int) row.getOriginalLineNumber(), 1);
  }
}
