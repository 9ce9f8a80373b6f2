package dev.sameshape.path;

import dev.sameshape.format.scan.Selection;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.Decoding;
import dev.sameshape.tree.NodePaths;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * A parsed lax path, in which an object and a list of one are the same thing. It is immutable; a
 * {@link Finder} follows it.
 */
public final class Path {
  /** What a path gives for the values that its steps reach. */
  public enum Ending {
    VALUES,
    /** {@code .list()}. */
    LIST,
    /** {@code .key()}. */
    KEY,
    /** {@code .name()}: the key as XML wrote it, with its prefix. */
    NAME,
    /** {@code .path()}. */
    PATH
  }

  /** A member's own values: as {@code @}, but an array is its items, as under a name. */
  public static final Path OWN_VALUES =
      new Path("@", false, Collections.emptyList(), Ending.VALUES);

  private final String text;
  private final boolean fromTop;
  private final List<Step> steps;
  private final Ending ending;

  Path(String text, boolean fromTop, List<Step> steps, Ending ending) {
    this.text = text;
    this.fromTop = fromTop;
    this.steps = steps;
    this.ending = ending;
  }

  /**
   * Parses a path that starts at the document.
   *
   * @throws CallException if it is invalid
   */
  public static Path parse(String text) {
    return new PathParser("path", text).whole(false);
  }

  /** Parses a path that starts at a row's value, unless it says {@code $}. */
  public static Path parseColumn(String text) {
    return new PathParser("column", text).whole(true);
  }

  /** The column path to one member, whatever characters its key holds. */
  public static Path toMember(String key) {
    return parseColumn("@" + NodePaths.step(key));
  }

  /** Whether this starts at the document rather than at a row's value. */
  public boolean isFromTop() {
    return fromTop;
  }

  /** Whether this looks around the value that it is read from, and not only inside it. */
  public boolean leavesItsValue() {
    return fromTop || steps.stream().anyMatch(step -> step.reaches(Step.Reach.UP));
  }

  public List<Step> steps() {
    return steps;
  }

  public Ending ending() {
    return ending;
  }

  /** The first steps of this path, as a path of their own. */
  public Path head(int length) {
    return new Path(text, fromTop, steps.subList(0, length), Ending.VALUES);
  }

  /** Whether this is the row's value itself, or something about it. */
  public boolean isSelf() {
    return !fromTop && steps.isEmpty();
  }

  /** Whether an array at the end is its items. One that a step picked, or {@code @}, is not. */
  boolean endsInItems() {
    return steps.isEmpty()
        ? fromTop || equals(OWN_VALUES)
        : !steps.get(steps.size() - 1).reaches(Step.Reach.ITEMS);
  }

  /** Whether this ends in {@code ._VALUE}, which asks for a text as it is. */
  public boolean endsInText() {
    return !steps.isEmpty() && steps.get(steps.size() - 1).isText();
  }

  /** Whether a list that this fills takes the items of a JSON string that holds an array. */
  public boolean opensLastText() {
    return ending == Ending.VALUES && endsInItems() && !endsInText();
  }

  /**
   * Whether this is only names with no prefix, and positions from the start, from the row's value.
   */
  public boolean isPlain() {
    return !fromTop
        && ending == Ending.VALUES
        && !steps.isEmpty()
        && steps.stream()
            .allMatch(step -> step.isSimpleName() || (step.isPosition() && step.position() >= 0));
  }

  /** Whether this looks inside the row's value, for members that a plain value does not have. */
  public boolean needsMembers(boolean hasAttributes) {
    return !fromTop
        && steps.stream()
            .filter(step -> !step.reaches(Step.Reach.ITEMS))
            .limit(1)
            .anyMatch(step -> step.needsMembers(hasAttributes));
  }

  /** Whether this looks for children or items in the row's value, which no mere text has. */
  public boolean looksInside() {
    return needsMembers(true)
        || (!fromTop && !steps.isEmpty() && steps.get(0).reaches(Step.Reach.ITEMS));
  }

  /** The names that this looks for in the value where it starts, those of its filters included. */
  public List<String> firstNames() {
    List<String> names = new ArrayList<>();
    for (Step step : steps) {
      if (step.isFilter()) {
        step.filter().paths().forEach(path -> names.addAll(path.firstNames()));
      } else if (!step.reaches(Step.Reach.ITEMS)) {
        step.names().forEach(name -> names.add(name.text()));
        break;
      }
    }
    return names;
  }

  boolean readsOwnText() {
    return !fromTop
        && (ending == Ending.VALUES || ending == Ending.LIST)
        && steps.stream().allMatch(step -> step.picks() || step.isText());
  }

  /**
   * Adds the members that this path can touch to a selection.
   *
   * @param whole whether the values are read, rather than only gone through by other paths
   */
  public void addTo(Selection selection, boolean whole) {
    int lastNamed = -1;
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      if (step.hasCondition()) {
        step.filter().addTo(selection);
      } else if (step.reaches(Step.Reach.DECODED)) {
        // An element's markup is found by counting all those before it.
        keepWhole(step.decoding() == Decoding.MARKUP ? -1 : lastNamed, selection);
      } else if (!step.picks()) {
        lastNamed = i;
        addStep(step, selection);
      }
    }
    if (whole && (ending == Ending.VALUES || ending == Ending.LIST)) {
      keepWhole(lastNamed, selection);
    }
  }

  private void keepWhole(int step, Selection selection) {
    if (step < 0 || steps.get(step).names().isEmpty()) {
      selection.keepEverything();
    } else {
      steps.get(step).names().forEach(selection::keepWhole);
    }
  }

  private static void addStep(Step step, Selection selection) {
    step.names().forEach(selection::enter);
    if (step.isWildcard() || step.reaches(Step.Reach.ANY_DEPTH)) {
      selection.keepEverything();
    }
  }

  /** The path as written. */
  @Override
  public String toString() {
    return text;
  }
}
