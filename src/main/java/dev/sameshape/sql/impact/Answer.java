package dev.sameshape.sql.impact;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a question reaches, and why there may be more. */
public final class Answer {
  /** The nearest first; for a drift, change by change. */
  public final List<Reach> steps = new ArrayList<>();

  /** A sentence for each reason why steps may be missing. */
  public final Set<String> doubts = new LinkedHashSet<>();

  /** The columns that a drift was taken to be of, where the question names none. */
  public final List<String> feeds = new ArrayList<>();

  /** Why the search could not start; null if it did. */
  public @Nullable String unknownStart;
}
