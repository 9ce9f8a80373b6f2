package dev.sameshape.spark;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.LongOnPurpose;
import dev.sameshape.value.Column;
import dev.sameshape.value.Packed;
import dev.sameshape.value.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** A result's type in Spark, and the conversion of its values into ones that Spark may keep. */
final class SparkOutput {
  private static final int CHUNK_BYTES = 2048;
  static final Object NO_ITEMS = Collections.emptyList();
  static final GenericArrayData EMPTY = new GenericArrayData(new Object[0]);

  final Type type;
  private final ZoneId zone;

  /** For a struct's fields, an array's items, or a map's keys and values. */
  final SparkOutput[] parts;

  /** Whether Spark takes the values as they are. */
  private final boolean isKept;

  /** The positions of the parts that it does not. */
  private final int[] toConvert;

  /** Short texts share an array to save allocations. A full one is replaced, never reused. */
  private byte[] chunk = {};

  private int used;

  SparkOutput(Type type, ZoneId zone) {
    this.type = type;
    this.zone = zone;
    isKept =
        type.kind() == Type.Kind.BOOLEAN || (type.isNumber() && type.kind() != Type.Kind.DECIMAL);
    parts = parts(type).map(part -> new SparkOutput(part, zone)).toArray(SparkOutput[]::new);
    toConvert = IntStream.range(0, parts.length).filter(i -> !parts[i].isKept).toArray();
  }

  private static Stream<Type> parts(Type type) {
    switch (type.kind()) {
      case ARRAY:
        return Stream.of(type.element());
      case MAP:
        return Stream.of(Type.STRING, type.element());
      default:
        return type.fields().stream().map(Column::type);
    }
  }

  DataType dataType() {
    switch (type.kind()) {
      case STRING:
        return DataTypes.StringType;
      case BOOLEAN:
        return DataTypes.BooleanType;
      case INT:
        return DataTypes.IntegerType;
      case BIGINT:
        return DataTypes.LongType;
      case DOUBLE:
        return DataTypes.DoubleType;
      case DECIMAL:
        return DataTypes.createDecimalType(type.precision(), type.scale());
      case DATE:
        return DataTypes.DateType;
      case TIMESTAMP:
        return DataTypes.TimestampType;
      case ARRAY:
        return DataTypes.createArrayType(parts[0].dataType());
      case MAP:
        return DataTypes.createMapType(parts[0].dataType(), parts[1].dataType());
      case STRUCT:
        StructField[] fields = new StructField[parts.length];
        Arrays.setAll(
            fields,
            i ->
                DataTypes.createStructField(
                    type.fields().get(i).name(), parts[i].dataType(), true));
        return DataTypes.createStructType(fields);
    }
    throw new AssertionError(type);
  }

  /** Tests the class of the value first, which is faster than a converter for each type. */
  @LongOnPurpose
  @Nullable Object convert(@Nullable Object value) {
    if (value instanceof Bytes) {
      Bytes text = (Bytes) value;
      return text.length() <= CHUNK_BYTES / 16 ? shortText(text) : text(text);
    } else if (value instanceof BigDecimal) {
      BigDecimal number = (BigDecimal) value;
      return type.precision() <= Decimal.MAX_LONG_DIGITS()
          ? Decimal.createUnsafe(unscaled(number), type.precision(), type.scale())
          : Decimal.apply(number, type.precision(), type.scale());
    } else if (value instanceof Instant) {
      return micros((Instant) value);
    } else if (value == NO_ITEMS) {
      return EMPTY;
    } else if (value == null || isKept) {
      return value;
    }
    switch (type.kind()) {
      case DATE:
        return (int) ((LocalDate) value).toEpochDay();
      case TIMESTAMP:
        return micros(((LocalDateTime) value).atZone(zone).toInstant());
      case ARRAY:
        return parts[0].convertAll((List<?>) value);
      case MAP:
        Map<?, ?> entries = (Map<?, ?>) value;
        return new ArrayBasedMapData(
            parts[0].convertAll(entries.keySet()), parts[1].convertAll(entries.values()));
      case STRUCT:
        return row((Object[]) value);
      default:
        throw new AssertionError(type);
    }
  }

  /** A value as Spark holds it in a long; {@link Packed#NONE} if it cannot. */
  long pack(Object value) {
    if (value instanceof Integer) {
      return (Integer) value;
    } else if (value instanceof Long) {
      return (Long) value;
    } else if (value instanceof Instant) {
      return micros((Instant) value);
    } else if (value instanceof BigDecimal && type.precision() <= Decimal.MAX_LONG_DIGITS()) {
      return unscaled((BigDecimal) value);
    }
    return Packed.NONE;
  }

  /** The value of a struct. */
  private InternalRow row(@Nullable Object[] cells) {
    @Nullable Object[] values = Arrays.copyOf(cells, parts.length, Object[].class);
    for (int i : toConvert) {
      values[i] = parts[i].convert(cells[i]);
    }
    return new GenericInternalRow(values);
  }

  private GenericArrayData convertAll(Collection<?> items) {
    if (items.isEmpty()) {
      return EMPTY;
    }
    @Nullable Object[] values = items.toArray(new Object[items.size()]);
    for (int i = 0; i < values.length; i++) {
      values[i] = convert(values[i]);
    }
    return new GenericArrayData(values);
  }

  static UTF8String text(Bytes value) {
    return UTF8String.fromBytes(value.toArray());
  }

  private UTF8String shortText(Bytes value) {
    int length = value.length();
    if (length > chunk.length - used) {
      chunk = new byte[CHUNK_BYTES];
      used = 0;
    }
    System.arraycopy(value.array(), value.start(), chunk, used, length);
    used += length;
    return UTF8String.fromBytes(chunk, used - length, length);
  }

  private long unscaled(BigDecimal number) {
    return number.scaleByPowerOfTen(type.scale()).longValue();
  }

  private static long micros(Instant time) {
    return time.getEpochSecond() * 1_000_000 + time.getNano() / 1000;
  }
}
