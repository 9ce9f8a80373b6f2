package dev.sameshape.contract.map;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Violation;
import dev.sameshape.tree.DataException;
import dev.sameshape.value.Cells;
import org.jspecify.annotations.Nullable;

/** Takes what a {@link PayloadMapper} finds, and decides what a violation means. */
public interface RecordSink {
  /** Whether it wants the violations that lose no data too, such as {@code missing}. */
  boolean wantsChecks();

  /** Whether its text can hold half a surrogate pair, as JSON can and a STRING cannot. */
  default boolean takesHalfPairs() {
    return false;
  }

  /** A violation in the record that comes next. */
  void violation(Violation violation);

  /** The record that comes next ends its key. */
  default void deletion() {}

  /** In the record that comes next, a field has no value because it is as before. */
  default void unchanged(Field field) {}

  /** A NULL or blank payload that the contract passes over. */
  default void blank() {}

  /** A record, as {@link Contract#columns}. The sink may set the first and the last. */
  void record(int position, Contract contract, Cells row);

  /** A record's {@link Contract#fields} and then any extendInfo. Valid while the row is. */
  static @Nullable Object[] values(Cells row) {
    return row.toArray(1, row.size() - 1);
  }

  /** A record that cannot be mapped or, with no position, a whole payload. */
  void lost(@Nullable Integer position, Violation violation);

  /** A payload that is malformed or over a limit. */
  default void unreadable(DataException fault) {
    lost(null, PayloadMapper.malformed(fault.getMessage()));
  }
}
