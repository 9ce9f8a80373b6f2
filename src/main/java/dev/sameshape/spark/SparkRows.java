package dev.sameshape.spark;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Capacity;
import dev.sameshape.function.TableFunction;
import dev.sameshape.value.Cells;
import dev.sameshape.value.Packed;
import dev.sameshape.value.Type;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a table function gives for one payload, in arrays that the next payload reuses. So
 * Spark must copy what it keeps, as it does of the rows of its own scans.
 */
final class SparkRows implements TableFunction.Sink {
  private static final int SHORT_TEXT = 1024;

  private final SparkOutput[] columns;

  /** For each column that is a struct or a list of them, where those are kept. */
  private final @Nullable SparkRows[] inner;

  /** For each cell a {@link Packed} value, or a short text's start and length. */
  private long[] words = {};

  /** The cells that have no word. */
  private @Nullable Object[] objects = {};

  private boolean hasObjects;
  private byte[] text = {};
  private int textSize;
  private Object[] rows = {};
  private int count;

  SparkRows(SparkOutput struct) {
    columns = struct.parts;
    inner = new SparkRows[columns.length];
    for (int i = 0; i < inner.length; i++) {
      SparkOutput item =
          columns[i].type.kind() == Type.Kind.ARRAY ? columns[i].parts[0] : columns[i];
      inner[i] = item.type.kind() == Type.Kind.STRUCT ? new SparkRows(item) : null;
    }
  }

  /** Takes back all rows, and lets go of what a huge payload left. */
  void clear() {
    if (Capacity.isOversized(12L * words.length + text.length, 0)) {
      words = new long[0];
      objects = new Object[0];
      rows = new Object[0];
      text = new byte[0];
    } else if (hasObjects) {
      Arrays.fill(objects, 0, count * columns.length, null);
    }
    for (int i = 0; hasObjects && i < inner.length; i++) {
      SparkRows structs = inner[i];
      if (structs != null) {
        structs.clear();
      }
    }
    hasObjects = false;
    count = 0;
    textSize = 0;
  }

  GenericArrayData toArray() {
    return new GenericArrayData(Arrays.copyOf(rows, count));
  }

  @Override
  public void accept(@Nullable Object[] cells) {
    int first = addRow();
    for (int i = 0; i < columns.length; i++) {
      words[first + i] = store(cells[i], first, i);
    }
  }

  @Override
  public void acceptCells(Cells cells) {
    int first = addRow();
    for (int i = 0; i < columns.length; i++) {
      long packed = cells.packed(i);
      words[first + i] = packed != Packed.NONE ? packed : store(cells.get(i), first, i);
    }
  }

  /** Gives the new row's first cell. */
  private int addRow() {
    if (count == rows.length) {
      rows = Arrays.copyOf(rows, Capacity.grown(count, count + 1L));
      words = Arrays.copyOf(words, Math.multiplyExact(rows.length, columns.length));
      objects = Arrays.copyOf(objects, words.length);
      for (int i = count; i < rows.length; i++) {
        rows[i] = new Row(i * columns.length);
      }
    }
    return count++ * columns.length;
  }

  private long store(@Nullable Object value, int first, int column) {
    if (value instanceof Bytes && ((Bytes) value).length() <= SHORT_TEXT) {
      Bytes bytes = (Bytes) value;
      int length = bytes.length();
      if (length > text.length - textSize) {
        text = Arrays.copyOf(text, Capacity.grown(text.length, (long) textSize + length));
      }
      System.arraycopy(bytes.array(), bytes.start(), text, textSize, length);
      textSize += length;
      return (long) (textSize - length) << 32 | length;
    } else if (value == SparkOutput.NO_ITEMS) {
      return 0;
    } else if (value == null) {
      return Packed.NONE;
    }
    long packed = columns[column].pack(value);
    if (packed == Packed.NONE) {
      SparkRows structs = inner[column];
      hasObjects = true;
      objects[first + column] =
          structs == null ? columns[column].convert(value) : structs.add(value);
    }
    return packed;
  }

  /** Takes a struct or a list of them. */
  private Object add(Object value) {
    if (value instanceof Object[]) {
      return addStruct((Object[]) value);
    }
    List<?> items = (List<?>) value;
    @Nullable Object[] structs = new Object[items.size()];
    for (int i = 0; i < structs.length; i++) {
      Object item = items.get(i);
      structs[i] = item == null ? null : addStruct((Object[]) item);
    }
    return new GenericArrayData(structs);
  }

  private Object addStruct(@Nullable Object[] cells) {
    accept(cells);
    return rows[count - 1];
  }

  /** It extends the generic row because the getters differ from one Spark to the next. */
  @SuppressWarnings("serial") // Only its copies are sent anywhere.
  private final class Row extends GenericInternalRow {
    private final int first;

    Row(int first) {
      super(/* values= */ null);
      this.first = first;
    }

    @Override
    public int numFields() {
      return columns.length;
    }

    @Override
    public boolean isNullAt(int column) {
      return words[first + column] == Packed.NONE && objects[first + column] == null;
    }

    @Override
    public boolean getBoolean(int column) {
      long word = words[first + column];
      return word == Packed.NONE ? super.getBoolean(column) : word != 0;
    }

    @Override
    public int getInt(int column) {
      long word = words[first + column];
      return word == Packed.NONE ? super.getInt(column) : (int) word;
    }

    @Override
    public long getLong(int column) {
      long word = words[first + column];
      return word == Packed.NONE ? super.getLong(column) : word;
    }

    @Override
    public double getDouble(int column) {
      long word = words[first + column];
      return word == Packed.NONE ? super.getDouble(column) : Double.longBitsToDouble(word);
    }

    @Override
    public Decimal getDecimal(int column, int precision, int scale) {
      long word = words[first + column];
      return word == Packed.NONE
          ? super.getDecimal(column, precision, scale)
          : Decimal.createUnsafe(word, precision, scale);
    }

    @Override
    public UTF8String getUTF8String(int column) {
      long word = words[first + column];
      return word == Packed.NONE
          ? super.getUTF8String(column)
          : UTF8String.fromBytes(text, (int) (word >> 32), (int) word);
    }

    /** All other getters come here. */
    @Override
    public @Nullable Object genericGet(int column) {
      if (words[first + column] == Packed.NONE) {
        return objects[first + column];
      }
      Type type = columns[column].type;
      switch (type.kind()) {
        case ARRAY:
          return SparkOutput.EMPTY;
        case DECIMAL:
          return getDecimal(column, type.precision(), type.scale());
        case STRING:
          return getUTF8String(column);
        case BOOLEAN:
          return getBoolean(column);
        case INT:
          return getInt(column);
        case DOUBLE:
          return getDouble(column);
        default:
          return getLong(column);
      }
    }

    @Override
    public @Nullable Object[] values() {
      @Nullable Object[] values = new Object[columns.length];
      Arrays.setAll(values, this::genericGet);
      return values;
    }
  }
}
