package dev.sameshape.contract;

import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a contract says of personal data: its {@code ignore} and its {@code sensitive} fields. */
public final class Privacy {
  /** Whether the contract has either key. Then no reject or message may hold a payload's text. */
  public final boolean isOn;

  /** Column paths, from the record. */
  public final List<Path> ignored;

  /** Every field, since what an interface marks holds even where no column shows it. */
  public final List<Field> fields;

  /** Of all marked values, and of those that are ignored. */
  public final Copies copies;

  public final Copies ignoredCopies;

  private final List<Path> records;

  public Privacy(boolean isOn, List<Path> ignored, List<Field> fields, List<Path> records) {
    this.isOn = isOn;
    this.ignored = ignored;
    this.fields = fields;
    this.records = records.isEmpty() ? Collections.singletonList(Path.parse("$")) : records;
    List<Path> marked = new ArrayList<>(ignored);
    addSensitive(fields, marked);
    copies = new Copies(marked);
    ignoredCopies = new Copies(ignored);
  }

  /** A sensitive field's paths stand for its members too, unless it only groups them. */
  private static void addSensitive(List<Field> fields, List<Path> paths) {
    for (Field field : fields) {
      if (field.sensitive && field.paths.stream().noneMatch(Path::isSelf)) {
        paths.addAll(field.paths);
      } else {
        addSensitive(field.members(), paths);
      }
    }
  }

  /**
   * Whether a place is, or lies within, one that {@code ignore} names or a copy of a marked value.
   * A filter counts as passed.
   *
   * @param keys the keys from the top of the document down to the place, with nothing for lists
   */
  public boolean ignores(List<String> keys) {
    return copies.lieOn(keys)
        || ignored.stream()
            .anyMatch(path -> records.stream().anyMatch(from -> leads(fromTop(from, path), keys)));
  }

  /** The steps to members that a path takes from the top, by way of the records. */
  private static List<Step> fromTop(Path records, Path path) {
    List<Step> steps = new ArrayList<>(path.isFromTop() ? path.head(0).steps() : records.steps());
    steps.removeIf(Step::picks);
    for (Step step : path.steps()) {
      if (step.reaches(Step.Reach.UP)) {
        do {
          steps = steps.subList(0, Math.max(0, steps.size() - 1));
        } while (!steps.isEmpty()
            && !step.names().isEmpty()
            && !takes(steps.get(steps.size() - 1), step.name().text()));
      } else if (!step.picks()) {
        steps.add(step);
      }
    }
    return steps;
  }

  private static boolean leads(List<Step> steps, List<String> keys) {
    if (steps.isEmpty() || keys.isEmpty()) {
      return steps.isEmpty();
    }
    List<String> below = keys.subList(1, keys.size());
    return (takes(steps.get(0), keys.get(0)) && leads(steps.subList(1, steps.size()), below))
        || (steps.get(0).reaches(Step.Reach.ANY_DEPTH) && leads(steps, below));
  }

  private static boolean takes(Step step, String key) {
    return step.isWildcard()
        || step.names().stream()
            .anyMatch(name -> name.text().equals(key) || name.text().endsWith(":" + key));
  }
}
