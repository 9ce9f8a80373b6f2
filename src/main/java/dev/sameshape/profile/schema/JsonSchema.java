package dev.sameshape.profile.schema;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.profile.draft.Outline;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.Places;
import dev.sameshape.tree.Spelling;
import dev.sameshape.tree.Tree;
import java.io.IOException;
import java.io.UnsupportedEncodingException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A JSON Schema, or an OpenAPI description, in one file. A schema is a node of its tree. */
public final class JsonSchema {
  /** Where JSON Schema's versions, and OpenAPI 2 and 3, keep their named schemas. */
  private static final List<String> PLACES =
      Arrays.asList("#/definitions", "#/$defs", "#/components/schemas");

  private static final List<String> SHAPING =
      Arrays.asList(
          "type", "properties", "items", "$ref", "allOf", "oneOf", "anyOf", "additionalProperties");

  private final Path file;
  private final DocumentReader reader = new DocumentReader();
  final Tree tree = reader.tree();
  private final Map<String, Integer> definitions = new TreeMap<>();

  /**
   * Reads a file.
   *
   * @throws DataException if it is not a JSON object
   */
  public JsonSchema(Path file) throws IOException {
    this.file = file;
    Limits.checkDocument(Files.size(file));
    Document text = Document.text(Bytes.of(Files.readAllBytes(file)));
    if (!text.bytes().withoutMark().trimmed().toString().startsWith("{")) {
      throw new DataException(
          file
              + " is no JSON object. Convert YAML to JSON first, and give an XML Schema as an XSD");
    }
    try {
      reader.read(text, ReadOptions.of(Format.JSON).strict());
    } catch (DataException malformed) {
      throw new DataException(file + ": " + malformed.getMessage());
    }
    for (String place : PLACES) {
      children(localTarget(place)).forEach(schema -> definitions.putIfAbsent(key(schema), schema));
    }
  }

  /**
   * The outline of documents that a definition describes. Without one, it is the file's own schema,
   * or else the definition that no other refers to.
   */
  public Outline outline(@Nullable String root) {
    boolean isSchema = SHAPING.stream().anyMatch(key -> member(tree.root(), key) != Tree.NONE);
    int schema =
        root == null && isSchema ? tree.root() : definition(root == null ? outermost() : root);
    return new Outline(new JsonSchemaMembers(this).document(schema), Format.JSON, true);
  }

  private int definition(String name) {
    int schema =
        name.startsWith("#") ? localTarget(name) : definitions.getOrDefault(name, Tree.NONE);
    if (schema == Tree.NONE) {
      throw new CallException(
          file + " has no definition '" + name + "'" + Spelling.hint(name, definitions.keySet()));
    }
    return schema;
  }

  private String outermost() {
    if (definitions.isEmpty()) {
      throw new DataException(file + " is no schema: it has no type, properties or definitions");
    }
    Set<Integer> inner = new HashSet<>();
    for (int schema : definitions.values()) {
      for (int node = schema; node != Tree.NONE; node = tree.following(node, schema)) {
        int target = localTarget(text(node, "$ref"));
        inner.add(target == schema ? Tree.NONE : target);
      }
    }
    return UnclearRoot.choose(
        file, "definitions", definitions.keySet(), name -> inner.contains(definitions.get(name)));
  }

  /** The schema that another's {@code $ref} names; {@link Tree#NONE} if it has none. */
  int target(int schema) {
    String reference = text(schema, "$ref");
    int target = localTarget(reference);
    if (reference != null && target == Tree.NONE) {
      throw fault(
          schema,
          "the $ref '"
              + Places.escapeControls(reference)
              + (reference.startsWith("#")
                  ? "' names nothing"
                  : "' leads out of the file, and is never opened; bundle the schema into one file"));
    }
    return target;
  }

  DataException fault(int schema, String cause) {
    return new DataException(file + ", at " + Places.brief(tree, schema) + ": " + cause);
  }

  /** Follows a JSON pointer, as a URL's fragment spells it; {@link Tree#NONE} for anything else. */
  private int localTarget(@Nullable String reference) {
    String[] steps = Objects.toString(reference, "").split("/", -1);
    int node = steps[0].equals("#") ? tree.root() : Tree.NONE;
    for (int i = 1; i < steps.length && node != Tree.NONE; i++) {
      String step = unescaped(steps[i]).replace("~1", "/").replace("~0", "~");
      if (tree.isArray(node) && step.matches("\\d{1,9}")) {
        node = children(node).stream().skip(Integer.parseInt(step)).findFirst().orElse(Tree.NONE);
      } else {
        node = member(node, step);
      }
    }
    return node;
  }

  private static String unescaped(String step) {
    try {
      return URLDecoder.decode(step.replace("+", "%2B"), "UTF-8");
    } catch (UnsupportedEncodingException | IllegalArgumentException barePercent) {
      return step;
    }
  }

  /** A member; {@link Tree#NONE} if there is none, or the node is no object. */
  int member(int node, String key) {
    return node != Tree.NONE && tree.isObject(node)
        ? tree.lookUp(node, new Key(key).in(tree))
        : Tree.NONE;
  }

  /** A member's text, if it is a string, a number or a boolean. */
  @Nullable String text(int node, String key) {
    return text(member(node, key));
  }

  @Nullable String text(int node) {
    return node == Tree.NONE || tree.isContainer(node) || tree.isNull(node)
        ? null
        : tree.text(node).toString();
  }

  String key(int member) {
    return tree.keyText(member).toString();
  }

  /** The members or items of a node; none for any other. */
  List<Integer> children(int node) {
    List<Integer> children = new ArrayList<>();
    int first = node != Tree.NONE && tree.isContainer(node) ? tree.firstChild(node) : Tree.NONE;
    for (int child = first; child != Tree.NONE; child = tree.nextSibling(child)) {
      children.add(child);
    }
    return children;
  }

  /** The items of a member that is an array, or else the member alone. */
  List<Integer> oneOrMany(int node, String key) {
    int member = member(node, key);
    return member == Tree.NONE || tree.isArray(member)
        ? children(member)
        : Collections.singletonList(member);
  }
}
