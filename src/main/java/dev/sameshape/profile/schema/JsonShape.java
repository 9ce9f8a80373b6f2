package dev.sameshape.profile.schema;

import dev.sameshape.profile.NumberRole;
import dev.sameshape.value.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What one JSON schema allows, once its references and combinations are taken in. */
final class JsonShape {
  /** Empty if it says nothing of types. */
  final Set<String> types = new TreeSet<>();

  final Set<String> formats = new TreeSet<>();
  final Set<String> required = new HashSet<>();

  /** The allowed values; null for any. */
  @Nullable Set<String> allowed;

  @Nullable String description;
  boolean isNullable;
  boolean isWriteOnly;

  /**
   * Whether it takes any value, as <code>{}</code> does. Its other parts then show only choices.
   */
  boolean takesAnything;

  /** Whether some items, as those past a tuple's, may be anything. */
  boolean takesAnyItem = true;

  /** The properties that may be anything. */
  final Set<String> looseProperties = new HashSet<>();

  // Where several parts describe the same thing, it may follow any of them.
  final Map<String, Set<Integer>> properties = new LinkedHashMap<>();
  final Set<Integer> otherProperties = new TreeSet<>();
  final Set<Integer> items = new TreeSet<>();

  /** Whether this is the schema of null, or of nothing, and so only makes a choice optional. */
  boolean isOnlyNull() {
    return isNullable && !takesAnything && types.isEmpty() && !mayBeObject() && !mayBeArray();
  }

  /** Takes in a schema that must hold as well. */
  void and(JsonShape other) {
    if (takesAnything && !other.takesAnything) {
      types.clear();
    }
    if (other.takesAnything && !takesAnything) {
      // It narrows nothing.
    } else if (types.isEmpty() || Collections.disjoint(types, other.types)) {
      types.addAll(other.types);
    } else {
      types.retainAll(other.types);
    }
    takesAnything &= other.takesAnything;
    takesAnyItem &= other.takesAnyItem;
    looseProperties.removeIf(other::narrows);
    other.looseProperties.stream().filter(name -> !narrows(name)).forEach(looseProperties::add);
    required.addAll(other.required);
    allowed = allowed != null ? allowed : other.allowed;
    addParts(other);
  }

  private boolean narrows(String property) {
    return properties.containsKey(property) && !looseProperties.contains(property);
  }

  /** A schema that allows what any of several does. With no choices, it is no demand. */
  static JsonShape anyOf(List<JsonShape> choices) {
    JsonShape any = new JsonShape();
    any.takesAnything = choices.isEmpty() || choices.stream().anyMatch(each -> each.takesAnything);
    any.takesAnyItem =
        any.takesAnything
            || choices.stream().noneMatch(JsonShape::mayBeArray)
            || choices.stream().anyMatch(each -> each.mayBeArray() && each.takesAnyItem);
    boolean isFirst = true;
    for (JsonShape choice : choices) {
      any.addParts(choice);
      any.looseProperties.addAll(choice.looseProperties);
      if (choice.isOnlyNull()) {
        continue;
      }
      any.types.addAll(choice.types);
      if (isFirst) {
        any.required.addAll(choice.required);
        any.allowed = new LinkedHashSet<>();
      }
      any.required.retainAll(choice.required);
      if (any.allowed == null || choice.allowed == null) {
        any.allowed = null;
      } else {
        any.allowed.addAll(choice.allowed);
      }
      if (choice.formats.isEmpty() && !choice.types.isEmpty()) {
        any.formats.add(""); // no other choice's format holds for this one
      }
      isFirst = false;
    }
    return any;
  }

  private void addParts(JsonShape other) {
    formats.addAll(other.formats);
    isNullable |= other.isNullable;
    isWriteOnly |= other.isWriteOnly;
    description = description != null ? description : other.description;
    other.properties.forEach(
        (name, schemas) ->
            properties.computeIfAbsent(name, first -> new TreeSet<>()).addAll(schemas));
    otherProperties.addAll(other.otherProperties);
    items.addAll(other.items);
  }

  boolean mayBeObject() {
    return types.isEmpty()
        ? !properties.isEmpty() || !otherProperties.isEmpty()
        : types.contains("object");
  }

  boolean mayBeArray() {
    return types.isEmpty() ? !items.isEmpty() : types.contains("array");
  }

  /** The contract type of its plain values; null if it has none. */
  @Nullable Type plainType(NumberRole meaning) {
    Set<String> plain = new TreeSet<>(types);
    plain.removeAll(Arrays.asList("object", "array"));
    String format = formats.size() == 1 ? formats.iterator().next() : "";
    switch (String.join(" ", plain)) {
      case "":
        return null;
      case "boolean":
        return Type.BOOLEAN;
      case "integer":
        return format.equals("int32")
            ? Type.INT
            : format.equals("uint64") ? Type.decimal(20, 0) : Type.BIGINT;
      case "number":
      case "integer number":
        // No decimal holds every double, and no double keeps money or an id exact.
        boolean isExact =
            format.isEmpty()
                ? meaning == NumberRole.MONEY || meaning == NumberRole.LABEL
                : !format.equals("double") && !format.equals("float");
        return isExact ? Type.decimal(Type.MOST_DIGITS, 18) : Type.DOUBLE;
      case "string":
        return format.equals("date")
            ? Type.DATE
            : format.equals("date-time") ? Type.TIMESTAMP : Type.STRING;
      default:
        return Type.STRING;
    }
  }
}
