package dev.sameshape.cli.io;

import dev.sameshape.format.Document;
import dev.sameshape.format.Format;
import dev.sameshape.format.csv.CsvOptions;
import org.jspecify.annotations.Nullable;

/** One document from a file or from standard input, valid until the next is read. */
public final class NamedDocument {
  /** The file, and the line if it has one document a line. */
  public final String name;

  /** It carries what the flags say of a flat file, which overrules a contract. */
  public final Document content;

  /** What the flags and the file's name say of it; null if neither makes it a flat file. */
  public final @Nullable CsvOptions table;

  NamedDocument(String name, Document content, @Nullable CsvOptions table) {
    this.name = name;
    this.content = content;
    this.table = table;
  }

  /** A flat file is known by its name or a flag, and any other document by how it starts. */
  public Format format() {
    return table != null ? Format.CSV : Format.of(content);
  }

  /** The content, for a command that has no contract to say how it is read. */
  public Document asNamed() {
    return table == null ? content : content.describedBy(table);
  }
}
