package dev.sameshape.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.sameshape.bytes.Words;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** FastCSV is the oracle. */
class RowScannerTest {
  private static final List<String> PIECES =
      List.of(
          "a",
          "12345678",
          " ",
          ",",
          ";",
          "\t",
          "\"",
          "\"\"",
          "'",
          "\n",
          "\r",
          "\r\n",
          "九",
          "¦",
          "þ",
          "©",
          "😀",
          "\\",
          "\0",
          "\u000b");

  @Test
  void readsWhatFastCsvWrites() throws IOException {
    for (int seed = 0; seed < 3000; seed++) {
      Random random = new Random(seed);
      char delimiter = ",;\t¦".charAt(random.nextInt(4));
      char quote = "\"\"'þ".charAt(random.nextInt(4));
      StringWriter file = new StringWriter();
      try (CsvWriter writer =
          CsvWriter.builder()
              .fieldSeparator(delimiter)
              .quoteCharacter(quote)
              .quoteStrategy(random.nextBoolean() ? QuoteStrategy.ALWAYS : QuoteStrategy.EMPTY)
              .lineDelimiter(
                  List.of(LineDelimiter.LF, LineDelimiter.CR, LineDelimiter.CRLF)
                      .get(random.nextInt(3)))
              .build(file)) {
        for (int rows = random.nextInt(5); rows >= 0; rows--) {
          writer.writeRow(
              Stream.generate(() -> text(random, 4)).limit(1 + random.nextInt(40)).toList());
        }
      }
      assertThat(scanned(file.toString(), delimiter, quote))
          .as(file.toString())
          .isEqualTo(byOracle(file.toString(), delimiter, quote));
    }
  }

  @Test
  void agreesOnAnyTextInWhichItFindsNoFault() {
    int compared = 0;
    for (int seed = 0; seed < 20_000; seed++) {
      String file = text(new Random(seed), 14);
      List<List<String>> rows = scanned(file, ',', '"');
      // FastCSV keeps the closing quote where spaces follow it.
      if (rows != null && !file.matches("(?s).*\"[ \t].*")) {
        assertThat(rows).as(file).isEqualTo(byOracle(file, ',', '"'));
        compared++;
      }
    }
    assertThat(compared).isGreaterThan(10_000);
  }

  /** Cells are found from a bitmap of the text ahead, which these run past the end of. */
  @Test
  void findsCellsOfAnyLengthInALongFile() {
    for (int seed = 0; seed < 300; seed++) {
      Random random = new Random(seed);
      StringBuilder file = new StringBuilder();
      while (file.length() < 12_000) {
        int length = random.nextInt(random.nextInt(50) == 0 ? 5000 : 12);
        String cell = List.of("x", "\u00ac", "\u00a2", "\t").get(random.nextInt(4)).repeat(length);
        file.append(random.nextInt(20) == 0 ? "\"" + cell + ",\n\"" : cell);
        file.append(random.nextInt(1 + seed % 90) > 0 ? "," : random.nextBoolean() ? "\n" : "\r\n");
      }
      assertThat(scanned(file.toString(), ',', '"')).isEqualTo(byOracle(file.toString(), ',', '"'));
    }
  }

  private static String text(Random random, int most) {
    StringBuilder text = new StringBuilder();
    for (int count = random.nextInt(most + 1); count > 0; count--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }

  private static List<List<String>> byOracle(String file, char delimiter, char quote) {
    return CsvReader.builder()
        .fieldSeparator(delimiter)
        .quoteCharacter(quote)
        .skipEmptyRows(false)
        .build(file.replace("\r\n", "\n").replace('\r', '\n'))
        .stream()
        .map(row -> row.getFields())
        .toList();
  }

  /** Null if a row has a fault. */
  private static List<List<String>> scanned(String file, char delimiter, char quote) {
    CsvOptions options =
        CsvOptions.DEFAULT
            .with("quote", String.valueOf(quote))
            .with("delimiter", String.valueOf(delimiter));
    byte[] bytes = (file + "\n" + "\0".repeat(Words.SLACK)).getBytes(UTF_8);
    RowScanner row =
        new RowScanner(
            bytes, 0, bytes.length - Words.SLACK - 1, CsvDialect.choices(options).get(0));
    List<List<String>> rows = new ArrayList<>();
    while (row.next()) {
      if (row.fault != null) {
        return null;
      }
      row.decode();
      rows.add(IntStream.range(0, row.count).mapToObj(row::text).toList());
    }
    return rows;
  }
}
