package dev.sameshape.tree;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/** Words for messages: plurals, and the valid name that a user most likely meant. */
public final class Spelling {
  private static final int MOST_LISTED = 40;

  private Spelling() {}

  /** A number and its noun, for a summary. */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }

  /** The end of a message on an unknown name: a valid one that is near or, with none, all. */
  public static String hint(String typed, Collection<String> valid) {
    String nearest = nearest(typed, valid);
    if (nearest != null) {
      return "; did you mean '" + nearest + "'?";
    }
    String all = valid.stream().limit(MOST_LISTED).collect(joining(", "));
    return valid.isEmpty()
        ? ""
        : "; the choices are " + all + (valid.size() > MOST_LISTED ? ", ..." : "");
  }

  /** The candidate fewest edits away, ignoring letter case; null when none is near. */
  public static @Nullable String nearest(String typed, Collection<String> candidates) {
    String lower = typed.toLowerCase(Locale.ROOT);
    ToIntFunction<String> edits = name -> distance(lower, name.toLowerCase(Locale.ROOT));
    return candidates.stream()
        .min(Comparator.comparingInt(edits))
        .filter(name -> 3 * edits.applyAsInt(name) <= Math.max(typed.length(), name.length()))
        .orElse(null);
  }

  /** Two neighbours that changed places count as one edit. */
  private static int distance(String a, String b) {
    int[][] rows = new int[3][b.length() + 1];
    Arrays.setAll(rows[0], j -> j);
    for (int i = 1; i <= a.length(); i++) {
      int[] costs = rows[i % 3];
      int[] above = rows[(i - 1) % 3];
      costs[0] = i;
      for (int j = 1; j <= b.length(); j++) {
        int replace = above[j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
        costs[j] = Math.min(replace, Math.min(above[j], costs[j - 1]) + 1);
        if (i > 1
            && j > 1
            && a.charAt(i - 1) == b.charAt(j - 2)
            && a.charAt(i - 2) == b.charAt(j - 1)) {
          costs[j] = Math.min(costs[j], rows[(i - 2) % 3][j - 2] + 1);
        }
      }
    }
    return rows[a.length() % 3][b.length()];
  }
}
