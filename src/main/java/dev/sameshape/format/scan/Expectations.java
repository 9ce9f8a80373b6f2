package dev.sameshape.format.scan;

import dev.sameshape.tree.Names;
import org.jspecify.annotations.Nullable;

/** What a reader has come to expect, for a bounded number of places. */
public final class Expectations {
  private static final int MOST = 2048;

  private final @Nullable Expected[] byPlace = new Expected[MOST];

  /** They are handed out in turn, so the oldest makes room. */
  private final @Nullable Expected[] all = new Expected[MOST];

  private int turn;
  private @Nullable Object epoch;

  /** To be called before each document. */
  public void follow(Names names) {
    if (names.epoch() != epoch) {
      epoch = names.epoch();
      for (Expected each : all) {
        if (each != null) {
          each.guess(Names.NONE, 0);
        }
      }
    }
  }

  /** A place is any number. */
  public Expected at(int place) {
    Expected known = byPlace[place & (MOST - 1)];
    return known != null && known.place == place ? known : add(place);
  }

  private Expected add(int place) {
    turn = (turn + 1) & (MOST - 1);
    Expected added = all[turn];
    if (added == null) {
      added = new Expected();
      all[turn] = added;
    }
    added.place = place;
    added.guess(Names.NONE, 0);
    byPlace[place & (MOST - 1)] = added;
    return added;
  }
}
