package dev.sameshape.contract.load;

import dev.sameshape.value.Type;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the files of a contract say about one field, the later refining the earlier. */
final class FieldSettings extends Settings {
  static final List<String> KEYS =
      Arrays.asList(
          "path",
          "dataType",
          "isArr",
          "isMap",
          "props",
          "split",
          "collapseSpaces",
          "scalar",
          "factor",
          "base64Scale",
          "required",
          "unique",
          "sensitive",
          "enum",
          "pattern",
          "min",
          "max",
          "nullValues",
          "unchangedValues",
          "values",
          "default",
          "const",
          "dateFormat",
          "firstYear",
          "timeZone",
          "locale",
          "table",
          "sumOf",
          "was",
          "retired",
          "severity",
          "maxBadShare",
          "desc");

  final String name;
  final String fullName;
  final String topName;
  final Map<String, FieldSettings> members = new LinkedHashMap<>();

  /** Whether latestBy names this field. */
  boolean ordersVersions;

  private final Setting declared;
  private final @Nullable FieldSettings parent;

  FieldSettings(String name, @Nullable FieldSettings parent, Setting declared) {
    super(declared.members(KEYS));
    this.name = name;
    this.declared = declared;
    this.parent = parent;
    fullName = parent == null ? name : parent.fullName + "." + name;
    topName = parent == null ? name : parent.topName;
    Setting props = get("props");
    if (props != null) {
      props.members().forEach((key, prop) -> members.put(key, new FieldSettings(key, this, prop)));
      if (members.isEmpty()) {
        props.fault("a struct needs at least one member");
      }
    }
  }

  /** These fields and all within them. */
  static Map<String, FieldSettings> byFullName(Collection<FieldSettings> fields) {
    Map<String, FieldSettings> index = new LinkedHashMap<>();
    for (FieldSettings field : fields) {
      index.put(field.fullName, field);
      index.putAll(byFullName(field.members.values()));
    }
    return index;
  }

  /** This field, then the structs around it. */
  Stream<FieldSettings> outward() {
    return parent == null ? Stream.of(this) : Stream.concat(Stream.of(this), parent.outward());
  }

  boolean isMany() {
    return isTrue("isArr") || isTrue("isMap");
  }

  /** Takes over what an implementation, or an extending interface, says of this field. */
  void refine(Setting refinement) {
    Map<String, Setting> changes = refinement.members(KEYS);
    Setting dataType = changes.remove("dataType");
    Type newType = dataType == null ? null : dataType.parsed(Type::named);
    if (dataType != null && newType != null && !newType.equals(type())) {
      dataType.fault(
          "the interface makes this field " + type().contractName() + ", which cannot change");
    }
    for (String key : Arrays.asList("isArr", "isMap")) {
      Setting shape = changes.remove(key);
      if (shape != null && shape.isTrue() != isTrue(key)) {
        shape.fault("the interface sets " + key + " to " + isTrue(key) + ", which cannot change");
      }
    }
    Setting unchanged = changes.get("unchangedValues");
    if (unchanged != null && get("unchangedValues") == null) {
      unchanged.fault("give the field unchangedValues in the interface too, whose views need it");
    }
    Setting sensitive = changes.remove("sensitive");
    if (sensitive != null && sensitive.isTrue() != isTrue("sensitive")) {
      sensitive.fault("set sensitive in the interface, whose column every source shares");
    }
    Setting props = changes.remove("props");
    if (props != null) {
      props.members().forEach(this::refineMember);
    }
    byKey.putAll(changes);
  }

  private void refineMember(String key, Setting refinement) {
    FieldSettings member = members.get(key);
    if (member == null) {
      refinement.unknown(
          "member of the interface's field " + fullName + ":", key, members.keySet());
    } else {
      member.refine(refinement);
    }
  }

  /** Takes a path from {@code sameAs}, unless the same file gave one under {@code props}. */
  void setDefaultPath(Setting path) {
    Setting given = get("path");
    if (given == null || !given.isInFileOf(path)) {
      byKey.put("path", path);
    }
  }

  /** The type of each value. That of a struct has no members yet. */
  Type type() {
    Type type =
        members.isEmpty() ? parsed("dataType", Type::named) : Type.struct(Collections.emptyList());
    return type == null ? Type.STRING : type;
  }

  void fault(String cause) {
    declared.fault(cause);
  }
}
