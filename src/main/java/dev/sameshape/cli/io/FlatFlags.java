package dev.sameshape.cli.io;

import dev.sameshape.format.csv.CsvOptions;
import dev.sameshape.path.PathList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code csv_to_json}, on the command line. */
final class FlatFlags {
  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The encoding of files that have no byte order mark, such as windows-1252.")
  private @Nullable String encoding;

  @Option(
      names = "--delimiter",
      paramLabel = "TEXT",
      description = "What parts a flat file's cells; \\t is a tab.")
  private @Nullable String delimiter;

  @Option(names = "--quote", paramLabel = "CHAR", description = "Its quote, or '' for none.")
  private @Nullable String quote;

  @Option(
      names = "--escape",
      paramLabel = "CHAR",
      description = "What stands before a quote inside quotes, such as a backslash.")
  private @Nullable String escape;

  @Option(
      names = "--header",
      paramLabel = "true|false",
      description = "Whether it has a header. If not, the keys are column1 and so on.")
  private @Nullable String header;

  @Option(
      names = "--columns",
      paramLabel = "NAMES",
      description = "Some of the header's names, comma-separated, which show the row that it is.")
  private @Nullable String columns;

  @Option(
      names = "--footer",
      paramLabel = "N",
      description = "How many of its last lines that are not blank to leave out.")
  private @Nullable String footer;

  @Option(
      names = "--footer-start",
      paramLabel = "TEXT",
      description = "What those start with. A file in which they do not has no footer.")
  private @Nullable String footerStart;

  @Option(
      names = "--text-mark",
      paramLabel = "CHAR",
      description = "A character to take off the start of its cells, such as a backtick.")
  private @Nullable String textMark;

  CsvOptions options() {
    List<@Nullable String> values =
        Arrays.asList(encoding, quote, escape, delimiter, textMark, header, footer, footerStart);
    CsvOptions options = CsvOptions.DEFAULT;
    for (int i = 0; i < values.size(); i++) {
      String value = values.get(i);
      options = value == null ? options : options.with(CsvOptions.NAMES.get(i), value);
    }
    return columns == null ? options : options.withColumns(PathList.entries(columns));
  }
}
