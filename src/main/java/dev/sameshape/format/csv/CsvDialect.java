package dev.sameshape.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** One way to cut a text into rows and cells. Each part is UTF-8, and empty where there is none. */
final class CsvDialect {
  static final List<String> USUAL_DELIMITERS =
      Collections.unmodifiableList(Arrays.asList("\t", ";", "|", ","));

  private static final byte[] NONE = {};

  final byte[] delimiter;
  final byte[] quote;
  final byte[] escape;
  final byte[] textMark;

  /** Whether it was typed as {@code a, b}, so that one space is part of the delimiter. */
  final boolean isSpaced;

  private CsvDialect(
      byte[] delimiter, byte[] quote, byte[] escape, byte[] textMark, boolean isSpaced) {
    this.delimiter = delimiter;
    this.quote = quote;
    this.escape = escape;
    this.textMark = textMark;
    this.isSpaced = isSpaced;
  }

  /** Those that the options leave open. */
  static List<CsvDialect> choices(CsvOptions options) {
    String quote = options.quote == null ? "\"" : options.quote;
    List<CsvDialect> choices = new ArrayList<>();
    for (String delimiter :
        options.delimiter == null
            ? USUAL_DELIMITERS
            : Collections.singletonList(options.delimiter)) {
      if (options.allowsDelimiter(delimiter)) {
        choices.add(
            new CsvDialect(
                delimiter.getBytes(UTF_8),
                quote.getBytes(UTF_8),
                options.escape.getBytes(UTF_8),
                options.textMark.getBytes(UTF_8),
                false));
      }
    }
    return choices;
  }

  CsvDialect spaced() {
    return new CsvDialect(delimiter, quote, escape, textMark, true);
  }

  CsvDialect withoutQuote() {
    return new CsvDialect(delimiter, NONE, escape, textMark, isSpaced);
  }

  /** For a file of one column. */
  CsvDialect withoutDelimiter() {
    return new CsvDialect(NONE, quote, escape, textMark, false);
  }

  boolean partsBy(char character) {
    return delimiter.length == 1 && delimiter[0] == character;
  }

  String delimiterText() {
    return new String(delimiter, UTF_8);
  }

  /** Whether a part stands at a position, in a text that ends in a line feed. */
  static boolean has(byte[] bytes, int at, byte[] part) {
    for (int i = 0; i < part.length; i++) {
      if (bytes[at + i] != part[i]) {
        return false;
      }
    }
    return part.length > 0;
  }
}
