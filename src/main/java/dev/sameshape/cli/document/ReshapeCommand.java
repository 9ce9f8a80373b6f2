package dev.sameshape.cli.document;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.cli.io.Documents;
import dev.sameshape.cli.io.Subcommand;
import dev.sameshape.cli.io.Terminal;
import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.format.json.JsonText;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.normalize.Reshaper;
import dev.sameshape.normalize.Shape;
import dev.sameshape.tree.Limits;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What {@code convert} and {@code normalize} share: each document in, one JSON text out. */
abstract class ReshapeCommand extends Subcommand {

  @Option(
      names = {"-k", "--array-keys"},
      paramLabel = "RULES",
      description = "Keys that are always arrays, comma-separated: Orders.Order,Items.Item.")
  private List<String> arrayKeys = new ArrayList<>();

  @Option(
      names = {"-o", "--option"},
      paramLabel = "NAME=VALUE",
      description = "An option of the SQL function, such as otherRepeats=fail. May be repeated.")
  private Map<String, String> options = new LinkedHashMap<>();

  @Option(names = "--pretty", description = "Indent the JSON.")
  private boolean pretty;

  @Mixin private Documents documents;

  @Parameters(paramLabel = "FILE", description = Documents.FILES)
  private List<String> files = new ArrayList<>();

  abstract Format format();

  @Override
  protected final int run(Terminal terminal) throws IOException {
    Shape shape = Shape.of(format(), arrayKeys, options);
    Reshaper reshaper = new Reshaper();
    DocumentReader tables = new DocumentReader();
    return documents.forEach(
        files,
        terminal,
        document -> {
          Bytes json =
              document.table == null
                  ? reshaper.reshape(document.content, shape)
                  : rows(document.asNamed(), tables);
          if (json != null) {
            terminal.out().println(pretty ? JsonText.indent(json) : json);
          }
        });
  }

  /** A flat file has one shape, whatever the key rules. */
  private static @Nullable Bytes rows(Document file, DocumentReader reader) {
    return reader.read(file, ReadOptions.of(Format.CSV))
        ? JsonWriter.text(reader.tree(), reader.tree().root(), Limits.newBuffer())
        : null;
  }
}
