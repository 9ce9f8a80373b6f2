package dev.sameshape.cli.io;

import static java.util.stream.Collectors.joining;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.json.JsonText;
import dev.sameshape.value.Numeral;
import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The ways to print rows. A cell is null, a number, a Boolean, a list, or anything else as its
 * text.
 */
public enum RowFormat {
  TABLE,
  CSV,
  JSONL;

  private static final Pattern LOCAL_NUMBER = Pattern.compile("-\\d[\\d.,]*+");

  public interface Printer {
    void add(List<? extends @Nullable Object> cells);

    default void finish() {}
  }

  public Printer open(List<String> header, PrintWriter out) {
    switch (this) {
      case CSV:
        Printer csv = cells -> out.println(csvLine(cells));
        csv.add(header);
        return csv;
      case JSONL:
        return cells -> out.println(JsonText.compact(named(header, cells)));
      default:
        return new TextTable(header, out);
    }
  }

  public static String csvLine(List<? extends @Nullable Object> cells) {
    return cells.stream().map(RowFormat::csv).collect(joining(","));
  }

  /** NULL is an empty field and an empty string is {@code ""}. */
  private static String csv(@Nullable Object cell) {
    if (cell == null) {
      return "";
    }
    String text = cell.toString();
    if (text.isEmpty()) {
      return "\"\"";
    }
    // A spreadsheet would run such a text as a formula.
    if ("=+-@\t\r".indexOf(text.charAt(0)) >= 0
        && Numeral.parse(Bytes.of(text)) == null
        && !LOCAL_NUMBER.matcher(text).matches()) {
      text = "'" + text;
    }
    boolean plain = text.chars().noneMatch(c -> ",;\"\t\r\n".indexOf(c) >= 0);
    return plain ? text : '"' + text.replace("\"", "\"\"") + '"';
  }

  /** A row's cells by their columns' names. */
  public static Map<String, @Nullable Object> named(
      List<String> header, List<? extends @Nullable Object> cells) {
    Map<String, @Nullable Object> row = new LinkedHashMap<>();
    header.forEach(name -> row.put(name, cells.get(row.size())));
    return row;
  }
}
