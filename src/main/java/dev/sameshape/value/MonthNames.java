package dev.sameshape.value;

import static java.util.Arrays.asList;

import java.time.Month;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/** The short names of months, on which neither senders nor JDKs agree, such as Sep and Sept. */
final class MonthNames {
  private MonthNames() {}

  /** The sets of names, by the month's number, that are usual beside the JDK's own. */
  static List<Map<Long, String>> others(Locale locale) {
    Function<Month, String> own = month -> month.getDisplayName(TextStyle.SHORT, locale);
    List<Map<Long, String>> sets = new ArrayList<>();
    for (Map<Long, String> names :
        asList(
            unlike(own.andThen(name -> name.replace(".", ""))),
            unlike(month -> start(month.getDisplayName(TextStyle.FULL, locale))))) {
      if (!names.isEmpty() && !names.equals(unlike(own)) && !sets.contains(names)) {
        sets.add(names);
      }
    }
    return sets;
  }

  private static String start(String name) {
    return name.substring(0, Math.min(3, name.length()));
  }

  /** A name that two months share, as juin and juillet do jui, is neither's. */
  private static Map<Long, String> unlike(Function<Month, String> naming) {
    Map<Long, String> names = new HashMap<>();
    for (Month month : Month.values()) {
      names.put((long) month.getValue(), naming.apply(month));
    }
    List<String> all = new ArrayList<>(names.values());
    names.values().removeIf(name -> Collections.frequency(all, name) > 1);
    return names;
  }
}
