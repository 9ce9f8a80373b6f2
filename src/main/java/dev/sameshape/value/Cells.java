package dev.sameshape.value;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A row that is filled again and again. Each cell is {@link Packed}, an object or null. */
public final class Cells {
  private final Type[] types;
  private final long[] packed;
  private final @Nullable Object[] objects;

  public Cells(List<Column> columns) {
    types = columns.stream().map(Column::type).toArray(Type[]::new);
    packed = new long[types.length];
    objects = new Object[types.length];
    Arrays.fill(packed, Packed.NONE);
  }

  public int size() {
    return packed.length;
  }

  public void setPacked(int cell, long value) {
    packed[cell] = value;
  }

  public void set(int cell, @Nullable Object value) {
    packed[cell] = Packed.NONE;
    if (objects[cell] != value) {
      objects[cell] = value; // storing a reference costs the garbage collector work
    }
  }

  /** {@link Packed#NONE} if the cell is an object or null. */
  public long packed(int cell) {
    return packed[cell];
  }

  public @Nullable Object get(int cell) {
    return packed[cell] == Packed.NONE ? objects[cell] : Packed.box(packed[cell], types[cell]);
  }

  /** Lets go of the objects, which may be views of a huge payload. */
  public void release() {
    Arrays.fill(objects, null);
  }

  public @Nullable Object[] toArray(int from, int to) {
    @Nullable Object[] values = new Object[to - from];
    for (int i = 0; i < values.length; i++) {
      values[i] = get(from + i);
    }
    return values;
  }
}
