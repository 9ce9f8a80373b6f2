package dev.sameshape.contract;

import static java.util.stream.Collectors.toList;

import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What a contract says of personal data: its {@code ignore} and its {@code sensitive} fields. */
public final class Privacy {
  private static final Path ANY_MEMBER = Path.parseColumn("*");

  /** Whether the contract has either key. Then no reject or message may hold a payload's text. */
  public final boolean isOn;

  /** Column paths, from the record. */
  public final List<Path> ignored;

  /** Every field, since what an interface marks holds even where no column shows it. */
  public final List<Field> fields;

  /** Of all marked values, and of those that are ignored. */
  public final Copies copies;

  public final Copies ignoredCopies;

  private final List<Place> ignoredPlaces = new ArrayList<>();

  public Privacy(boolean isOn, List<Path> ignored, List<Field> fields, List<Path> records) {
    this.isOn = isOn;
    this.ignored = ignored;
    this.fields = fields;
    List<Place> starts = records.stream().map(Place.TOP::then).collect(toList());
    List<Place> ofIgnored = new ArrayList<>();
    List<Place> marked = new ArrayList<>();
    for (Place start : starts.isEmpty() ? Collections.singletonList(Place.TOP) : starts) {
      for (Path path : ignored) {
        ignoredPlaces.add(start.then(path));
        addEncoded(start, path, ofIgnored);
      }
      addSensitive(fields, start, marked);
    }
    ofIgnored.addAll(ignoredPlaces);
    marked.addAll(ofIgnored);
    copies = new Copies(marked);
    ignoredCopies = new Copies(ofIgnored);
  }

  private static void addSensitive(List<Field> fields, Place around, List<Place> places) {
    for (Field field : fields) {
      if (!field.holdsSensitive()) {
        continue;
      }
      for (Path path : field.paths) {
        Place place = around.then(path);
        // A struct at @ only groups its members.
        if (field.sensitive && !(field.isStruct() && path.isSelf())) {
          places.add(place);
        }
        addEncoded(around, path, places);
        addSensitive(field.members(), field.isMap() ? place.then(ANY_MEMBER) : place, places);
      }
    }
  }

  /** A copy is not decoded, so all of the text that holds a marked value counts. */
  private static void addEncoded(Place from, Path path, List<Place> places) {
    for (int i = 0; i < path.steps().size(); i++) {
      if (path.steps().get(i).reaches(Step.Reach.DECODED)) {
        places.add(from.then(path.head(i)));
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
    return copies.lieOn(keys) || ignoredPlaces.stream().anyMatch(place -> place.holds(keys));
  }
}
