package dev.sameshape.profile.schema;

import dev.sameshape.format.Format;
import dev.sameshape.profile.draft.Outline;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.NodePaths;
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
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A JSON Schema or an OpenAPI description. A schema is a node of the tree of its files. */
public final class JsonSchema {
  /** Where JSON Schema's versions, and OpenAPI 2 and 3, keep their named schemas. */
  private static final List<String> PLACES =
      Arrays.asList("#/definitions", "#/$defs", "#/components/schemas");

  private static final List<String> SHAPING =
      Arrays.asList(
          "type",
          "properties",
          "items",
          "prefixItems",
          "$ref",
          "allOf",
          "oneOf",
          "anyOf",
          "additionalProperties",
          "patternProperties",
          "enum",
          "const");

  private static final Pattern NOT_RELATIVE = Pattern.compile("^[/\\\\]|[:\\p{Cntrl}]");

  private final Path file;
  private final JsonSchemaFiles files = new JsonSchemaFiles();
  final Tree tree = files.tree;
  final Subtypes subtypes = new Subtypes(this);
  private final Map<String, Integer> definitions;

  /**
   * Reads a file. Those that it names are read when they are needed.
   *
   * @throws DataException if it is not an object in JSON or YAML
   */
  public JsonSchema(Path file) throws IOException {
    this.file = file;
    definitions = definitionsBeside(files.open(file));
  }

  /** The named schemas of the file that a node is in. */
  Map<String, Integer> definitionsBeside(int node) {
    Map<String, Integer> named = new TreeMap<>();
    for (String place : PLACES) {
      children(find(node, place)).forEach(schema -> named.putIfAbsent(key(schema), schema));
    }
    int top = find(node, "#");
    if (named.isEmpty() && !hasShape(top) && tree.isObject(top)) {
      // A part of a description in several files has its schemas at the top.
      children(top).stream().filter(this::hasShape).forEach(each -> named.put(key(each), each));
    }
    return named;
  }

  /**
   * The outline of documents that a definition describes. Without one, it is the file's own schema,
   * or else the definition that no other refers to.
   */
  public Outline outline(@Nullable String root) {
    int schema =
        root == null && hasShape(tree.root())
            ? tree.root()
            : definition(root == null ? outermost() : root);
    return new Outline(new JsonSchemaMembers(this).document(schema), Format.JSON, true);
  }

  /** Whether a schema says what kind of value it takes, and is no mere description. */
  boolean hasShape(int schema) {
    return SHAPING.stream().anyMatch(key -> member(schema, key) != Tree.NONE);
  }

  /** What a name or a reference stands for; {@link Tree#NONE} if there is no such schema. */
  int named(int from, String name) {
    Integer known = definitions.get(name);
    return known != null ? known : find(from, name);
  }

  private int definition(String name) {
    int schema = named(tree.root(), name);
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
      inner.addAll(subtypes.of(schema));
      for (int node = schema; node != Tree.NONE; node = tree.following(node, schema)) {
        int target = find(node, text(node, "$ref"));
        if (target != schema && target != Tree.NONE && !subtypes.of(target).contains(schema)) {
          inner.add(target);
        }
      }
    }
    return UnclearRoot.choose(
        file, "definitions", definitions.keySet(), name -> inner.contains(definitions.get(name)));
  }

  /** The schema that another's {@code $ref} names; {@link Tree#NONE} if it has none. */
  int target(int schema) {
    String reference = text(schema, "$ref");
    int target = find(schema, reference);
    if (reference != null && target == Tree.NONE) {
      throw fault(
          schema,
          "the $ref '" + NodePaths.escapeControls(reference) + "' " + whyNot(schema, reference));
    }
    return target;
  }

  private String whyNot(int from, String reference) {
    Path other = fileOf(from, reference);
    if (other == null) {
      return "is no relative path, and is never opened; copy the file, and refer to the copy";
    }
    return Files.isRegularFile(other) ? "names nothing" : "needs the file " + other;
  }

  DataException fault(int schema, String cause) {
    return new DataException(
        files.pathOf(schema) + ", at " + NodePaths.brief(tree, schema) + ": " + cause);
  }

  /** The file that a reference leads to; null for a URL or an absolute path. */
  private @Nullable Path fileOf(int from, String reference) {
    String name = unescaped(reference.split("#", -1)[0]);
    Path own = files.pathOf(from);
    if (name.isEmpty()) {
      return own;
    }
    return NOT_RELATIVE.matcher(name).find() ? null : own.resolveSibling(name).normalize();
  }

  /** Follows a reference to a file, and the JSON pointer in its fragment; or gives NONE. */
  int find(int from, @Nullable String reference) {
    Path other = reference == null ? null : fileOf(from, reference);
    if (reference == null || other == null || !files.has(other)) {
      return Tree.NONE;
    }
    String[] steps = reference.replaceFirst("[^#]*#?", "").split("/", -1);
    int node = steps[0].isEmpty() ? files.top(other) : Tree.NONE;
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
    if (tree.isItem(member)) {
      throw fault(tree.parent(member), "this must be one object of names and their schemas");
    }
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
