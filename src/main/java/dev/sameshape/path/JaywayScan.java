package dev.sameshape.path;

import com.jayway.jsonpath.InvalidPathException;
import com.jayway.jsonpath.internal.PathRef;
import com.jayway.jsonpath.internal.function.Parameter;
import com.jayway.jsonpath.internal.path.CompiledPath;
import com.jayway.jsonpath.internal.path.EvaluationContextImpl;
import com.jayway.jsonpath.internal.path.FunctionPathToken;
import com.jayway.jsonpath.internal.path.PathCompiler;
import com.jayway.jsonpath.internal.path.PathToken;
import com.jayway.jsonpath.internal.path.PredicatePathToken;
import com.jayway.jsonpath.internal.path.PropertyPathToken;
import com.jayway.jsonpath.internal.path.ScanPathToken;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code ..} of a path like {@code $..[*].a}, where a step that is no name has more steps after
 * it. In a list, Jayway's own skips that step, and from then on drops matches.
 */
final class JaywayScan extends PathToken {
  /** Jayway hides the paths in a filter, so such a scan cannot be replaced there. */
  private static final Pattern IN_FILTER =
      Pattern.compile(
          "\\?.*[@$][^\\s()=<>]*\\.\\.(\\*|\\[\\s*+[^'\"][^\\]]*+])[.\\[]", Pattern.DOTALL);

  private final PathToken own;

  private JaywayScan(PathToken own) {
    this.own = own;
    setNext(own.getNext());
  }

  /** A path in which this takes the place of such scans. */
  static CompiledPath compile(String text) {
    CompiledPath path = (CompiledPath) PathCompiler.compile(text);
    replaceIn(path);
    return path;
  }

  static boolean isInAFilterOf(String text) {
    return IN_FILTER.matcher(text).find();
  }

  private static void replaceIn(CompiledPath path) {
    for (PathToken before = path.getRoot(); before.getNext() != null; before = before.getNext()) {
      PathToken token = before.getNext();
      if (token instanceof ScanPathToken && token.getNext() == null) {
        throw new InvalidPathException("'..' needs a name, a position, a filter or * after it");
      } else if (token instanceof ScanPathToken
          && !(token.getNext() instanceof PropertyPathToken)) {
        before.setNext(new JaywayScan(token));
      } else if (token instanceof FunctionPathToken) {
        List<Parameter> arguments = ((FunctionPathToken) token).getParameters();
        for (int i = 0; arguments != null && i < arguments.size(); i++) {
          if (arguments.get(i).getPath() != null) {
            replaceIn((CompiledPath) arguments.get(i).getPath());
          }
        }
      }
    }
  }

  @Override
  public void evaluate(
      String place, PathRef parent, @Nullable Object value, EvaluationContextImpl context) {
    PathToken step = getNext();
    if (step.getNext() == null) { // only known now, since length() adds a step
      own.evaluate(place, parent, value, context);
    } else if (value instanceof Map) {
      step.evaluate(place, parent, value, context);
      ((Map<?, ?>) value).values().forEach(member -> evaluate(place, parent, member, context));
    } else if (value instanceof List) {
      // A filter tests each object as the scan comes to it.
      if (!(step instanceof PredicatePathToken)) {
        step.evaluate(place, parent, value, context);
      }
      ((List<?>) value).forEach(item -> evaluate(place, parent, item, context));
    }
  }

  @Override
  public boolean isTokenDefinite() {
    return false;
  }

  @Override
  protected String getPathFragment() {
    return "..";
  }
}
