package dev.sameshape.path;

import static java.util.Objects.requireNonNull;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import com.jayway.jsonpath.internal.path.CompiledPath;
import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.format.scan.Selection;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Tree;
import dev.sameshape.value.Numeral;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A JSONPath expression, evaluated by Jayway's rules rather than the lax ones. It serves one
 * thread.
 */
public final class JaywayPath {
  private static final Configuration CONFIGURATION = Configuration.defaultConfiguration();
  private static final Pattern PLAIN_STEP = Pattern.compile("(?:\\.(\\w++)|\\[\\d++])(?![^.\\[])");

  private final String text;
  private final boolean hasFunction;
  private final CompiledPath compiled;
  private Key lastKey = new Key("");

  public JaywayPath(String text) {
    this.text = text;
    compiled = compile();
    if (JaywayScan.isInAFilterOf(text)) {
      throw invalid("in a filter, a path must end after ..* or ..[0]");
    }
    hasFunction = text.matches("(?s).*\\w\\(.*");
  }

  private CompiledPath compile() {
    try {
      return JaywayScan.compile(text);
    } catch (JsonPathException | IllegalArgumentException fault) {
      throw invalid(fault.getMessage());
    }
  }

  private CallException invalid(@Nullable String cause) {
    return new CallException("invalid JSONPath '" + text + "': " + cause);
  }

  /** What a reader must build: all that lies under the names with which the path starts. */
  public Selection selection() {
    Selection selection = new Selection();
    Matcher step = PLAIN_STEP.matcher(text);
    Key last = null;
    // A further $ leads back to the top.
    for (int at = 1;
        text.lastIndexOf('$') == 0 && step.region(at, text.length()).lookingAt();
        at = step.end()) {
      if (step.group(1) != null) {
        last = new Key(step.group(1));
        selection.enter(last);
      }
    }
    if (last == null) {
      selection.keepEverything();
    } else {
      selection.keepWhole(last);
    }
    return selection;
  }

  /** Appends the matches as one JSON array, and gives that. */
  public Bytes matches(Tree tree, ByteBuilder out) {
    Object matches = Collections.emptyList();
    Object document = toJava(tree, tree.root());
    try {
      if (document != null) {
        // Jayway keeps a function's arguments in the compiled path, from one document to the next.
        CompiledPath path = hasFunction ? compile() : compiled;
        Object found = path.evaluate(document, document, CONFIGURATION).getValue();
        matches = compiled.isDefinite() ? Collections.singletonList(found) : found;
      }
    } catch (PathNotFoundException absent) {
      matches = Collections.emptyList();
    } catch (JsonPathException | NumberFormatException | IndexOutOfBoundsException failed) {
      String cause = DataException.excerpt(String.valueOf(failed.getMessage()));
      throw new DataException("JSONPath '" + text + "' failed on this document: " + cause);
    } catch (ClassCastException otherKind) {
      throw new DataException("JSONPath '" + text + "' cannot test a value of this kind");
    }
    JsonWriter json = new JsonWriter(out);
    write(matches, json);
    return json.text();
  }

  private @Nullable Object toJava(Tree tree, int node) {
    switch (tree.kind(node)) {
      case OBJECT:
        return new Members(tree, node);
      case ARRAY:
        List<@Nullable Object> items = new ArrayList<>(); // a copy, since append() adds to it
        for (int at = tree.firstChild(node); at != Tree.NONE; at = tree.nextSibling(at)) {
          items.add(toJava(tree, at));
        }
        return items;
      case STRING:
        return Utf8.decodeWithHalfPairs(tree.exactText(node));
      case NUMBER:
        return new SpelledNumber(tree.text(node).toString());
      case BOOLEAN:
        return Boolean.valueOf(tree.text(node).toString());
      default:
        return null;
    }
  }

  private static void write(@Nullable Object value, JsonWriter json) {
    if (value instanceof String) {
      json.string(Utf8.encodeWithHalfPairs((String) value));
    } else if (value instanceof Members) {
      json.node(((Members) value).tree, ((Members) value).object);
    } else if (value instanceof Map) {
      json.open(Kind.OBJECT);
      for (Map.Entry<?, ?> member : ((Map<?, ?>) value).entrySet()) {
        write(member.getValue(), json.key(Utf8.encodeWithHalfPairs(member.getKey().toString())));
      }
      json.close(Kind.OBJECT);
    } else if (value instanceof Iterable) {
      json.open(Kind.ARRAY);
      for (Object item : (Iterable<?>) value) {
        write(item, json);
      }
      json.close(Kind.ARRAY);
    } else {
      json.json(Bytes.of(String.valueOf(value)));
    }
  }

  /** An object of the tree. A member becomes a Java value only when Jayway asks for it. */
  private final class Members extends AbstractMap<String, @Nullable Object> {
    final Tree tree;
    final int object;

    /** Every member, once a wildcard or a scan has listed them. */
    private @Nullable Map<String, @Nullable Object> all;

    Members(Tree tree, int object) {
      this.tree = tree;
      this.object = object;
    }

    private int member(Object name) {
      if (!name.equals(lastKey.text())) {
        lastKey = new Key(name.toString());
      }
      return tree.lookUp(object, lastKey.in(tree));
    }

    @Override
    public boolean containsKey(Object name) {
      return all != null ? all.containsKey(name) : member(name) != Tree.NONE;
    }

    @Override
    public @Nullable Object get(Object name) {
      if (all != null) {
        return all.get(name);
      }
      int member = member(name);
      return member == Tree.NONE ? null : toJava(tree, member);
    }

    @Override
    public Set<String> keySet() {
      return listed().keySet();
    }

    @Override
    public Set<Map.Entry<String, @Nullable Object>> entrySet() {
      return listed().entrySet();
    }

    private Map<String, @Nullable Object> listed() {
      if (all == null) {
        all = new LinkedHashMap<>();
        for (int at = tree.firstChild(object); at != Tree.NONE; at = tree.nextSibling(at)) {
          all.put(Utf8.decodeWithHalfPairs(tree.names().bytes(tree.key(at))), toJava(tree, at));
        }
      }
      return all;
    }
  }

  /** A number that comes out as it went in, where a double would lose digits. */
  private static final class SpelledNumber extends Number {
    private static final long serialVersionUID = 1L;

    private final String spelling;

    SpelledNumber(String spelling) {
      this.spelling = spelling;
    }

    @Override
    public int intValue() {
      return (int) doubleValue();
    }

    @Override
    public long longValue() {
      return (long) doubleValue();
    }

    @Override
    public float floatValue() {
      return (float) doubleValue();
    }

    @Override
    public double doubleValue() {
      return Double.parseDouble(spelling);
    }

    /** Jayway compares a list in a filter with one that it parsed from the expression. */
    @Override
    public boolean equals(@Nullable Object other) {
      Numeral theirs = other instanceof Number ? Numeral.parse(Bytes.of(other.toString())) : null;
      return theirs != null
          && theirs.compareTo(requireNonNull(Numeral.parse(Bytes.of(spelling)))) == 0;
    }

    @Override
    public int hashCode() {
      return Double.hashCode(doubleValue() + 0.0); // the sum makes -0 and 0 one
    }

    @Override
    public String toString() {
      return spelling;
    }
  }
}
