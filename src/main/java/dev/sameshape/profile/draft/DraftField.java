package dev.sameshape.profile.draft;

import static java.util.stream.Collectors.toList;

import dev.sameshape.format.Format;
import dev.sameshape.tree.Conventions;
import dev.sameshape.value.Type;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A field of a draft. */
final class DraftField {
  static final String MARKUP = ".markup()";

  /** The last step that gives any values, of whatever shape, as they are. */
  static final String AS_JSON = ".list()";

  /** What its name is made from. */
  String label;

  String path;

  /** The members that it reads. */
  List<Member> source = Collections.emptyList();

  @Nullable String table;
  @Nullable Type type;
  @Nullable String dateFormat;
  @Nullable String description;
  boolean isList;
  boolean isMap;
  boolean isScalar;

  /** Whether this is a String that may hold an object, where the others are {@code scalar}. */
  boolean takesObjects;

  /** Whether this lies around the records, so that a table of it would have each row many times. */
  boolean isRepeated;

  /** Whether the name of the object around this says all that its own would. */
  boolean needsNoName;

  /** Whether this is the records of one kind. */
  boolean isKind;

  boolean required;
  boolean collapsesSpaces;
  @Nullable String fallback;
  final Map<String, String> codes = new LinkedHashMap<>();
  List<String> allowed = Collections.emptyList();
  List<String> nullValues = Collections.emptyList();
  List<DraftField> members = Collections.emptyList();

  DraftField(String label, String path) {
    this.label = label;
    this.path = path;
  }

  /** The field for the name of an object, beside the fields for what it holds. */
  static DraftField forName(String object, Format format, List<DraftField> others) {
    String word = format.hasElements() ? "name" : "key";
    boolean isTaken = others.stream().anyMatch(other -> ShortNames.snake(other.label).equals(word));
    return new DraftField(isTaken ? "own_" + word : word, object + "." + word + "()");
  }

  /** The field for the ids of items, where some lists came as objects. */
  static DraftField forId(List<Member> lists) {
    DraftField key = new DraftField("key", "@.key()");
    key.source = lists;
    key.type = Type.STRING;
    // An item of a real array has the key of its list.
    key.nullValues =
        lists.stream().flatMap(list -> list.names().stream()).distinct().collect(toList());
    key.description = "The item's key, where the list came as an object";
    return key;
  }

  /** Whether this is the text of an element that has attributes. */
  boolean isText() {
    return (path.endsWith(Conventions.VALUE) || path.endsWith(MARKUP)) && label.equals("value");
  }

  /** Whether this is a String of all that its value holds, whatever the shape. */
  boolean holdsJson() {
    boolean hasText =
        path.endsWith(MARKUP)
            || path.endsWith(Conventions.VALUE)
            || source.stream().flatMap(value -> value.children.stream()).anyMatch(Member::isValue);
    return members.isEmpty() && (path.endsWith(AS_JSON) || (takesObjects && !hasText));
  }

  /** Whether this stands for several wrappers. */
  boolean isSeveral() {
    return source.stream().anyMatch(member -> !member.aliases.isEmpty());
  }

  /** Makes this the map that another field is, under its own name and path. */
  void becomeMap(DraftField map) {
    isMap = true;
    required = false; // an object with no members would count as missing
    isList = map.isList;
    isScalar = map.isScalar;
    takesObjects = map.takesObjects;
    type = map.type;
    dateFormat = map.dateFormat;
    description = map.description;
    allowed = map.allowed;
    members = map.members;
  }

  /** Whether this is one object, and no list or map of them. */
  boolean isLoneObject() {
    return !members.isEmpty() && !isList && !isMap;
  }

  Stream<DraftField> withMembers() {
    return Stream.concat(Stream.of(this), members.stream().flatMap(DraftField::withMembers));
  }

  /** Makes this a field beside a lone object, and no longer a member of it. */
  void moveOutOf(DraftField object) {
    String steps = path.replaceFirst("^@\\.?", "");
    path = object.path + (steps.isEmpty() || steps.startsWith("[") ? "" : ".") + steps;
    required &= object.required;
    if (fallback != null && !object.required) {
      // A default would stand in for an absent object too.
      description =
          "NULL means "
              + fallback
              + " if there is "
              + object.path
              + (description == null ? "" : ". " + description);
      fallback = null;
    }
  }

  /**
   * The fields as a contract's {@code props} has them, beside others that have taken some names.
   */
  static Map<String, Object> props(List<String> taken, List<DraftField> fields, boolean atTop) {
    return props(taken, fields, atTop, false);
  }

  /**
   * @param isScalarSaid whether the contract says {@code scalar} once for all its fields
   */
  static Map<String, Object> props(
      List<String> taken, List<DraftField> fields, boolean atTop, boolean isScalarSaid) {
    String[] names =
        FieldNames.of(
            Stream.concat(taken.stream(), fields.stream().map(f -> f.label)).collect(toList()),
            atTop);
    Map<String, Object> props = new LinkedHashMap<>();
    for (DraftField field : fields) {
      String name = names[taken.size() + props.size()];
      props.put(name, field.settings(name, isScalarSaid));
    }
    return props;
  }

  /** What a field has by default is left out. */
  private Map<String, @Nullable Object> settings(String name, boolean isScalarSaid) {
    Map<String, @Nullable Object> settings = new LinkedHashMap<>();
    settings.put("path", path.equals(name) ? null : path);
    settings.put("dataType", type == null || type.equals(Type.STRING) ? null : type.contractName());
    settings.put("dateFormat", dateFormat);
    settings.put("isArr", isList);
    settings.put("table", table);
    settings.put("isMap", isMap);
    settings.put("scalar", isScalar && !isScalarSaid);
    settings.put("required", required);
    settings.put("enum", allowed);
    settings.put("collapseSpaces", collapsesSpaces);
    settings.put("nullValues", nullValues);
    settings.put("values", codes);
    settings.put("default", fallback);
    settings.put("desc", description);
    settings.put("props", props(Collections.emptyList(), members, false, isScalarSaid));
    settings
        .values()
        .removeAll(Arrays.asList(null, false, Collections.emptyList(), Collections.emptyMap()));
    if (takesObjects && !path.endsWith("()")) {
      settings.put("scalar", false);
    }
    return settings;
  }
}
