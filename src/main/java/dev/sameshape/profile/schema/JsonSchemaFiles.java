package dev.sameshape.profile.schema;

import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.Tree;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The JSON and YAML files of a schema, in one tree, and so within one limit on size. */
final class JsonSchemaFiles {
  private final DocumentReader reader = new DocumentReader();
  final Tree tree = reader.tree();
  private final Map<Path, Integer> tops = new HashMap<>();

  /** By top node. A file's nodes run up to the next one's. */
  private final NavigableMap<Integer, Path> paths = new TreeMap<>();

  /** The file that a node came from. */
  Path pathOf(int node) {
    return requireNonNull(paths.floorEntry(node)).getValue();
  }

  boolean has(Path file) {
    return tops.containsKey(file) || Files.isRegularFile(file);
  }

  /** The top node of a file, which is read only once. */
  int top(Path file) {
    Integer top = tops.get(file);
    try {
      return top != null ? top : open(file);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  int open(Path file) throws IOException {
    Path real = file.toRealPath();
    Integer top = tops.get(real);
    if (top == null) {
      top = read(file);
      paths.put(top, file);
      tops.put(real, top);
    }
    tops.put(file, top);
    return top;
  }

  private int read(Path file) throws IOException {
    try {
      Limits.checkDocument(Files.size(file));
      Bytes text = Document.binary(Bytes.of(Files.readAllBytes(file))).decoded(Format.JSON);
      Bytes start = text.trimmed();
      int first = start.length() == 0 ? 0 : start.array()[start.start()];
      if (first == '<') {
        throw new DataException("this is XML; give an XML Schema as an XSD");
      }
      boolean isJson = first == '{' && !file.toString().matches("(?i).*\\.ya?ml");
      text = isJson ? text : YamlText.toJson(text);
      if (!paths.isEmpty()) {
        return reader.readFurther(text);
      }
      reader.read(Document.text(text), ReadOptions.of(Format.JSON).strict());
      return tree.root();
    } catch (DataException malformed) {
      throw new DataException(file + ": " + malformed.getMessage());
    }
  }
}
