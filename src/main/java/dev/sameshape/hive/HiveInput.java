package dev.sameshape.hive;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.function.Argument;
import dev.sameshape.function.Argument.Kind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import org.apache.hadoop.hive.serde2.io.HiveCharWritable;
import org.apache.hadoop.hive.serde2.io.HiveVarcharWritable;
import org.apache.hadoop.hive.serde2.objectinspector.ConstantObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ListObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.MapObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.PrimitiveObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorUtils;
import org.apache.hadoop.io.BinaryComparable;
import org.jspecify.annotations.Nullable;

/** One argument: what its inspector tells the planner, and how to read its values. */
final class HiveInput {
  private final ObjectInspector inspector;
  private final Kind kind;
  private final Function<Object, @Nullable Object> reader;

  HiveInput(ObjectInspector inspector) {
    this.inspector = inspector;
    kind = kind(inspector);
    reader = reader(kind, inspector);
  }

  Argument argument() {
    String typeName = inspector.getTypeName().toUpperCase(Locale.ROOT);
    if (kind == Kind.NULL) {
      return Argument.constant(kind, typeName, null);
    }
    if (!(inspector instanceof ConstantObjectInspector)) {
      return Argument.column(kind, typeName);
    }
    Object value = read(((ConstantObjectInspector) inspector).getWritableConstantValue());
    return Argument.constant(kind, typeName, value);
  }

  /** The value as a row holds it. Text and binary are views of Hive's buffer. */
  @Nullable Object read(@Nullable Object value) {
    return value == null ? null : reader.apply(value);
  }

  private static Kind kind(ObjectInspector inspector) {
    switch (inspector.getCategory()) {
      case PRIMITIVE:
        return primitiveKind((PrimitiveObjectInspector) inspector);
      case LIST:
        return isText(((ListObjectInspector) inspector).getListElementObjectInspector())
            ? Kind.LIST
            : Kind.OTHER;
      case MAP:
        MapObjectInspector map = (MapObjectInspector) inspector;
        return isText(map.getMapKeyObjectInspector())
                && map.getMapValueObjectInspector() instanceof PrimitiveObjectInspector
            ? Kind.MAP
            : Kind.OTHER;
      default:
        return Kind.OTHER;
    }
  }

  private static Kind primitiveKind(PrimitiveObjectInspector inspector) {
    switch (inspector.getPrimitiveCategory()) {
      case STRING:
      case VARCHAR:
      case CHAR:
        return Kind.TEXT;
      case BINARY:
        return Kind.BINARY;
      case VOID:
        return Kind.NULL;
      default:
        return Kind.OTHER;
    }
  }

  /** The members of an empty array() or map() have no type. */
  private static boolean isText(ObjectInspector inspector) {
    return kind(inspector) == Kind.TEXT || kind(inspector) == Kind.NULL;
  }

  private static Function<Object, @Nullable Object> reader(Kind kind, ObjectInspector inspector) {
    switch (kind) {
      case TEXT:
      case BINARY:
        PrimitiveObjectInspector primitive = (PrimitiveObjectInspector) inspector;
        return primitive.preferWritable() || kind == Kind.BINARY
            ? value -> view(primitive.getPrimitiveWritableObject(value))
            : value -> Bytes.ofNullable(string(value, primitive));
      case LIST:
        return value -> list(value, (ListObjectInspector) inspector);
      case MAP:
        return value -> map(value, (MapObjectInspector) inspector);
      default:
        return value -> null;
    }
  }

  private static @Nullable Bytes view(@Nullable Object writable) {
    if (writable instanceof BinaryComparable) {
      BinaryComparable buffer = (BinaryComparable) writable;
      return new Bytes(buffer.getBytes(), 0, buffer.getLength());
    } else if (writable instanceof HiveCharWritable) {
      return view(((HiveCharWritable) writable).getStrippedValue());
    }
    return writable == null ? null : view(((HiveVarcharWritable) writable).getTextValue());
  }

  private static @Nullable String string(@Nullable Object value, ObjectInspector inspector) {
    return PrimitiveObjectInspectorUtils.getString(value, (PrimitiveObjectInspector) inspector);
  }

  private static @Nullable List<String> list(Object value, ListObjectInspector inspector) {
    List<?> items = inspector.getList(value);
    if (items == null) {
      return null;
    }
    List<String> texts = new ArrayList<>(items.size());
    items.forEach(item -> texts.add(string(item, inspector.getListElementObjectInspector())));
    return texts;
  }

  private static @Nullable Map<String, String> map(Object value, MapObjectInspector inspector) {
    Map<?, ?> entries = inspector.getMap(value);
    if (entries == null) {
      return null;
    }
    Map<String, String> texts = new LinkedHashMap<>();
    entries.forEach(
        (key, item) ->
            texts.put(
                string(key, inspector.getMapKeyObjectInspector()),
                string(item, inspector.getMapValueObjectInspector())));
    return texts;
  }
}
