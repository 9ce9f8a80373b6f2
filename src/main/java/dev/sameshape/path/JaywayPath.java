package dev.sameshape.path;

import com.jayway.jsonpath.Configuration;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import com.jayway.jsonpath.internal.path.CompiledPath;
import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.format.scan.Selection;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Tree;
import java.util.Collections;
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
  private @Nullable JaywayValues values;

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
    if (values == null || !values.tree.equals(tree)) {
      values = new JaywayValues(tree);
    }
    Object document = values.of(tree.root());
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
    JaywayValues.write(matches, json);
    return json.text();
  }
}
