package dev.sameshape.table.dialect;

import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A column or member that is new, or has a wider type. */
public final class ColumnChange {
  /** The names from the column down, with element for an array's items and value for a map's. */
  public final List<String> path;

  /** Null for one that is new. */
  final @Nullable Type from;

  final Column to;

  public ColumnChange(List<String> path, @Nullable Type from, Column to) {
    this.path = path;
    this.from = from;
    this.to = to;
  }

  boolean isNewColumn() {
    return from == null && path.size() == 1;
  }
}
