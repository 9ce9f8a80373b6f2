package dev.sameshape.contract;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.sameshape.path.Step;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Where a change repeats marked values: {@code before.email} is a copy of {@code after.email}. The
 * key of such an old image stands in the place of one step to the value, or between two.
 */
public final class Copies {
  private static final String IMAGE = "([-_]?(image|data|values?|row|record|attributes))?";

  /** MongoDB's, in which operators of many names wrap the members. */
  private static final Pattern UPDATE = Pattern.compile("(?i)patch|updateDescription");

  private static final int MOST_OPERATORS = 4;

  private static final Pattern OLD_IMAGE =
      Pattern.compile(
          "(?i)(before|old|prev|previous)"
              + IMAGE
              + "|pre[-_]?image|changes|fullDocumentBeforeChange|(?-i:Keys)|"
              + UPDATE);
  private static final Pattern NEW_IMAGE =
      Pattern.compile("(?i)(after|new)" + IMAGE + "|current|data|record|object|fullDocument");

  private static final Pattern WRAPPER = Pattern.compile("[$].*|[0-9]+");

  private final List<Place> places;
  private final Set<String> names;

  Copies(List<Place> marked) {
    places = marked.stream().map(Place::named).collect(toList());
    names = places.stream().flatMap(Place::lastNames).map(Step::bareName).collect(toSet());
  }

  public static boolean namesOldImage(String key) {
    return OLD_IMAGE.matcher(key).matches();
  }

  /**
   * Whether an old image may be that of the member with some name. Any object around a marked value
   * may have one, but a {@code before} and DynamoDB's {@code Keys} go with the new image.
   */
  static boolean isImageOf(String image, String name, boolean isAround) {
    return NEW_IMAGE.matcher(name).matches()
        || (isAround && !image.equalsIgnoreCase("before") && !image.equals("Keys"));
  }

  /** Whether a key or a text spells the last name of some marked value. */
  public boolean areSpelledIn(String text) {
    return names.stream().anyMatch(text::contains);
  }

  /** Whether the keys from the top of a document lead to a copy, or into one. */
  public boolean lieOn(List<String> keys) {
    for (int image = 0; image < keys.size(); image++) {
      if (namesOldImage(keys.get(image)) && lieOn(keys, image)) {
        return true;
      }
    }
    return false;
  }

  private boolean lieOn(List<String> keys, int image) {
    List<String> plain = new ArrayList<>(keys.subList(0, image + 1));
    plain.addAll(unwrapped(keys.subList(image + 1, keys.size())));
    int wrappers = UPDATE.matcher(keys.get(image)).matches() ? MOST_OPERATORS : 0;
    for (; !isCopy(plain, image); wrappers--) {
      if (wrappers == 0 || plain.size() <= image + 2) {
        return isCopy(keys, image);
      }
      plain.remove(image + 1);
    }
    return true;
  }

  private boolean isCopy(List<String> keys, int image) {
    return places.stream().anyMatch(place -> place.holdsBut(keys, image));
  }

  /** Less the wrappers within an image. MongoDB writes the way to a value as in {@code a.0.b}. */
  private static List<String> unwrapped(List<String> keys) {
    return keys.stream()
        .flatMap(key -> Arrays.stream(key.split("\\.")))
        .filter(key -> !WRAPPER.matcher(key).matches() && !namesOldImage(key))
        .collect(toList());
  }
}
