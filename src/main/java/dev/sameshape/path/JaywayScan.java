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
 * The {@code ..} of a path. Jayway's own takes stack for each level. In a list it also skips a step
 * that is no name, as in {@code $..[*].a}, and from then on drops matches.
 */
final class JaywayScan extends PathToken {
  /** Jayway hides the paths in a filter, so a scan that drops matches cannot be replaced there. */
  private static final Pattern IN_FILTER =
      Pattern.compile(
          "\\?.*[@$][^\\s()=<>]*\\.\\.(\\*|\\[\\s*+[^'\"][^\\]]*+])[.\\[]", Pattern.DOTALL);

  private JaywayScan(PathToken step) {
    setNext(step);
  }

  /** A path in which this takes the place of each scan. */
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
      } else if (token instanceof ScanPathToken) {
        before.setNext(new JaywayScan(token.getNext()));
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
    JaywayValues.forEachContainer(
        value,
        container -> {
          if (isStepFor(container, context)) {
            getNext().evaluate(place, parent, container, context);
          }
        });
  }

  private boolean isStepFor(Object container, EvaluationContextImpl context) {
    PathToken step = getNext();
    if (step instanceof PropertyPathToken) {
      // A definite step has one name, or several that must all be there.
      return container instanceof Map
          && (!step.isTokenDefinite() || hasAll((Map<?, ?>) container, (PropertyPathToken) step));
    } else if (step instanceof PredicatePathToken && container instanceof List) {
      // A filter tests each object as the scan comes to it. A last one tests the list first.
      return step.getNext() == null
          && ((PredicatePathToken) step)
              .accept(container, context.rootDocument(), context.configuration(), context);
    }
    return !(step instanceof FunctionPathToken);
  }

  private static boolean hasAll(Map<?, ?> object, PropertyPathToken step) {
    boolean hasAll = true;
    for (String name : step.getProperties()) {
      hasAll &= object.containsKey(name);
    }
    return hasAll;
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
