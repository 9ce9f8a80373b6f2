package dev.sameshape.contract;

import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.Key;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** The names by which marked values are known where a change repeats them, as in its before. */
public final class Copies {
  /** Where Debezium, Canal, Maxwell, DynamoDB, Supabase, Stripe, GitHub and MongoDB do that. */
  public static final List<String> HOLDERS =
      Collections.unmodifiableList(
          Arrays.asList(
              "before",
              "old",
              "OldImage",
              "old_record",
              "previous_attributes",
              "changes",
              "fullDocumentBeforeChange",
              "updateDescription"));

  private final Set<String> names = new HashSet<>();

  /** Each path is known by its last name, and by that of any value that it decodes. */
  Copies(List<Path> marked) {
    for (Path path : marked) {
      List<String> last = new ArrayList<>();
      for (Step step : path.steps()) {
        if (step.reaches(Step.Reach.DECODED)) {
          names.addAll(last);
        } else if (step.names().stream().anyMatch(name -> !name.text().equals(Conventions.VALUE))) {
          last.clear();
          step.names().stream().map(Key::text).map(Copies::localName).forEach(last::add);
        }
      }
      names.addAll(last);
    }
  }

  public static String localName(String name) {
    return name.substring(name.indexOf(':') + 1);
  }

  /** Whether a key is one of the names or, as MongoDB writes a way with dots, goes through one. */
  public boolean has(String key) {
    String local = localName(key);
    return names.contains(local) || Arrays.stream(local.split("\\.")).anyMatch(names::contains);
  }

  public boolean areSpelledIn(String text) {
    return names.stream().anyMatch(name -> text.contains(name.replaceFirst("^_", "")));
  }

  /** Whether the keys from the top of a document lead to a copy, or into one. */
  boolean lieOn(List<String> keys) {
    boolean isInHolder = false;
    for (String key : keys) {
      if (isInHolder && has(key)) {
        return true;
      }
      isInHolder |= HOLDERS.contains(key);
    }
    return false;
  }
}
