package dev.sameshape.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One way in which a path differs between two profiles. */
public final class Change {
  public static final List<String> COLUMNS =
      Arrays.asList("path", "change", "was", "now", "breaking");

  /** The columns of a change that a contract has judged. */
  public static final List<String> COLUMNS_WITH_FIELD =
      Arrays.asList("path", "change", "was", "now", "breaking", "field");

  public enum Kind {
    ADDED,
    REMOVED,
    BECAME_LIST,
    BECAME_OBJECT,
    BECAME_SCALAR,
    TYPE_WIDENED,
    PRESENCE_DROPPED,
    MALFORMED_ROSE
  }

  private final PathCounts path;
  private final Kind kind;
  private final @Nullable String was;
  private final @Nullable String now;
  private final boolean breaking;

  /** The fields that read the path; null if no contract was asked. */
  private @Nullable Collection<String> fields;

  Change(PathCounts path, Kind kind, @Nullable String was, @Nullable String now, boolean breaking) {
    this.path = path;
    this.kind = kind;
    this.was = was;
    this.now = now;
    this.breaking = breaking;
  }

  /** The path in the later profile or, if it was removed, in the earlier one. */
  public PathCounts path() {
    return path;
  }

  /** This change as a contract sees it. */
  public Change readBy(Collection<String> readers, boolean breaksOne) {
    Change judged = new Change(path, kind, was, now, breaksOne);
    judged.fields = readers;
    return judged;
  }

  public Kind kind() {
    return kind;
  }

  public String name() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  public boolean isBreaking() {
    return breaking;
  }

  /** One cell for each of the {@link #COLUMNS}, and for the field if a contract was asked. */
  public List<@Nullable Object> cells() {
    List<@Nullable Object> cells =
        new ArrayList<>(Arrays.asList(path.path(), name(), was, now, breaking));
    if (fields != null) {
      cells.add(fields.isEmpty() ? null : String.join(", ", fields));
    }
    return cells;
  }
}
