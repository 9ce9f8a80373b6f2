package dev.sameshape.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Collections.emptyList;
import static java.util.Collections.emptyMap;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.sameshape.format.scan.Encoding;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.value.Options;
import java.nio.charset.Charset;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a call, a contract or the command line says of a flat file. It is immutable. */
public final class CsvOptions {
  /** The settings, in an order in which each can be checked against those before it. */
  public static final List<String> NAMES =
      Collections.unmodifiableList(
          Arrays.asList(
              "encoding",
              "quote",
              "escape",
              "delimiter",
              "textMark",
              "header",
              "footer",
              "footerStart"));

  private static final Pattern NUMBER = Pattern.compile("\\d++");

  public static final CsvOptions DEFAULT =
      new CsvOptions(emptyMap(), emptyList(), emptyList(), Use.CONVERSION, false);

  /** Who takes the rows, and so what becomes of one that is no record. */
  public enum Use {
    CONVERSION(false, false),
    CONTRACT(true, false),
    /** A contract that says itself which rows count. */
    CHOSEN_RECORDS(true, true),
    PROFILE(false, true);

    /** Whether such a row is a string that has a fault, rather than an error. */
    final boolean keepsFaults;

    /** Whether a total and a last remark are rows like others. */
    final boolean takesAllRows;

    Use(boolean keepsFaults, boolean takesAllRows) {
      this.keepsFaults = keepsFaults;
      this.takesAllRows = takesAllRows;
    }
  }

  /** The settings as they were given. */
  private final Map<String, String> settings;

  public final @Nullable String delimiter;

  /** Empty if quotes are text. */
  final @Nullable String quote;

  final String escape;
  final String textMark;
  final @Nullable Boolean header;
  final @Nullable Integer footer;
  final String footerStart;
  private final Charset encoding;

  /** The names that show the header, spelled as the keys are to be. */
  public final List<String> columns;

  /** Of each of these lists of columns, a header has one at least. */
  final List<List<String>> required;

  final Use use;
  final boolean refusesShortRows;

  private CsvOptions(
      Map<String, String> settings,
      List<String> columns,
      List<List<String>> required,
      Use use,
      boolean refusesShortRows) {
    this.refusesShortRows = refusesShortRows;
    this.settings = settings;
    this.columns = columns;
    this.required = required;
    this.use = use;
    Options given = new Options(settings, NAMES);
    encoding = given.has("encoding") ? Encoding.named(given.text("encoding", "")) : UTF_8;
    quote = given.has("quote") ? characters(given, "quote", 0, 1) : null;
    String quotes = quote == null ? "\"" : quote;
    String escapes = characters(given, "escape", 0, 1);
    escape = escapes.equals(quotes) ? "" : escapes;
    delimiter = given.has("delimiter") ? characters(given, "delimiter", 1, 16) : null;
    if (delimiter != null && !allowsDelimiter(delimiter)) {
      throw invalid("delimiter", delimiter, "free of the quote and the escape");
    }
    textMark = characters(given, "textMark", 0, 1);
    header = given.has("header") ? given.isTrue("header", true) : null;
    footer = given.has("footer") ? lines(given.text("footer", "").trim()) : null;
    footerStart = withAnyNumber(given.text("footerStart", ""));
  }

  private static String characters(Options given, String name, int least, int most) {
    String text = given.text(name, "").replace("\\t", "\t");
    if (text.length() < least
        || text.length() > most
        || text.chars().anyMatch(c -> c == '\r' || c == '\n' || Character.isSurrogate((char) c))) {
      String size = least == 0 ? "one character or empty" : "1 to " + most + " characters";
      throw invalid(name, text, size + ", and no line end");
    }
    return text;
  }

  /** A text in which 0 stands for each number. */
  static String withAnyNumber(String text) {
    return NUMBER.matcher(text).replaceAll("0");
  }

  private static int lines(String count) {
    if (!count.matches("\\d{1,9}")) {
      throw invalid("footer", count, "a number of lines");
    }
    return Integer.parseInt(count);
  }

  private static CallException invalid(String name, String value, String rule) {
    return new CallException(
        "the " + name + " is '" + DataException.excerpt(value) + "' but must be " + rule);
  }

  /**
   * These options with one of the {@link #NAMES} set.
   *
   * @throws CallException if the value is invalid
   */
  public CsvOptions with(String name, String value) {
    return with(Collections.singletonMap(name, value), columns, required);
  }

  /** These options, overruled by the settings of others, whose columns count if these name none. */
  public CsvOptions with(CsvOptions others) {
    CsvOptions naming = columns.isEmpty() ? others : this;
    return with(others.settings, naming.columns, naming.required)
        .usedFor(others.use == Use.CONVERSION ? use : others.use);
  }

  private CsvOptions with(Map<String, String> more, List<String> names, List<List<String>> needed) {
    Map<String, String> all = new HashMap<>(settings);
    all.putAll(more);
    return new CsvOptions(all, names, needed, use, refusesShortRows);
  }

  /** With names that the header must all have. */
  public CsvOptions withColumns(List<String> names) {
    return withColumns(names, names.stream().map(name -> singletonList(name)).collect(toList()));
  }

  public CsvOptions withColumns(List<String> names, List<List<String>> needed) {
    return new CsvOptions(settings, names, needed, use, refusesShortRows);
  }

  public CsvOptions usedFor(Use purpose) {
    return new CsvOptions(settings, columns, required, purpose, refusesShortRows);
  }

  /** With a row that has fewer cells than the header treated as one that has more. */
  public CsvOptions refusingShortRows() {
    return new CsvOptions(settings, columns, required, use, true);
  }

  /** Whether one of the {@link #NAMES} is set. */
  public boolean has(String name) {
    return settings.containsKey(name);
  }

  /** Whether something is set that only a flat file can have. */
  public boolean describesTable() {
    return hasColumns() || settings.size() > (has("encoding") ? 1 : 0);
  }

  /** A setting as it was given, or null. */
  public @Nullable String get(String name) {
    return settings.get(name);
  }

  /** Whether some of the header's names are given. */
  public boolean hasColumns() {
    return !columns.isEmpty();
  }

  /** What a header's names are matched by: Order ID is order_id, and orderId too. */
  public static String folded(String name) {
    return Header.folded(name);
  }

  /** The encoding of bytes that have no byte order mark. */
  public Charset encoding() {
    return encoding;
  }

  public boolean allowsDelimiter(String text) {
    return Stream.of(quote == null ? "\"" : quote, escape)
        .noneMatch(taken -> !taken.isEmpty() && text.contains(taken));
  }

  public boolean lacksHeader() {
    return Boolean.FALSE.equals(header);
  }
}
