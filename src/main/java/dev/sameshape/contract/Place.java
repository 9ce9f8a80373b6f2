package dev.sameshape.contract;

import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import dev.sameshape.tree.Conventions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Where a path leads in any document, as the steps to members from its top. Filters pass. */
final class Place {
  static final Place TOP = new Place(Collections.emptyList());

  private final List<Step> steps;

  private Place(List<Step> steps) {
    this.steps = steps;
  }

  /** Where a path leads from here. */
  Place then(Path path) {
    List<Step> way = new ArrayList<>(path.isFromTop() ? TOP.steps : steps);
    for (Step step : path.steps()) {
      if (step.reaches(Step.Reach.UP)) {
        do {
          way = way.subList(0, Math.max(0, way.size() - 1));
        } while (!way.isEmpty()
            && !step.names().isEmpty()
            && !way.get(way.size() - 1).mayTake(step.name().text()));
      } else if (!step.picks()) {
        way.add(step);
      }
    }
    return new Place(way);
  }

  /** This place, less the last steps that name no member: {@code *}, and an element's text. */
  Place named() {
    int end = steps.size();
    while (end > 0 && steps.get(end - 1).mayTake(Conventions.VALUE)) {
      end--;
    }
    return new Place(steps.subList(0, end));
  }

  /** The names that its last step takes. */
  Stream<String> lastNames() {
    return steps.isEmpty() ? Stream.empty() : names(steps.size() - 1);
  }

  private Stream<String> names(int step) {
    return steps.get(step).names().stream().map(name -> Step.localName(name.text()));
  }

  /** Whether keys from the top, with none for lists, lead to this place or into it. */
  boolean holds(List<String> keys) {
    return leads(0, keys, 0, -1);
  }

  /** As {@link #holds}, if one of the keys stands in the place of a step, or between two. */
  boolean holdsBut(List<String> keys, int odd) {
    return leads(0, keys, 0, odd);
  }

  private boolean leads(int step, List<String> keys, int from, int odd) {
    if (step == steps.size()) {
      return from > odd;
    }
    for (int key = from; key < keys.size(); key++) {
      boolean takes =
          key == odd
              ? names(step)
                  .anyMatch(name -> Copies.isImageOf(keys.get(odd), name, step < steps.size() - 1))
              : steps.get(step).mayTake(keys.get(key));
      if (takes && leads(step + 1, keys, key + 1, odd)) {
        return true;
      } else if (key != odd && !steps.get(step).reaches(Step.Reach.ANY_DEPTH)) {
        return false;
      }
    }
    return false;
  }
}
