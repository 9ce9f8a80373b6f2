package dev.sameshape.profile.draft;

import static java.util.stream.Collectors.toList;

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

  /** Whether this is the text of an element that has attributes. */
  boolean isText() {
    return (path.endsWith(Conventions.VALUE) || path.endsWith(MARKUP)) && label.equals("value");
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
    path = object.path + (path.startsWith("[") ? "" : ".") + path.replaceFirst("^@\\.", "");
    required &= object.required;
    fallback = object.required ? fallback : null; // it would stand in for an absent object too
  }

  /**
   * The fields as a contract's {@code props} has them, beside others that have taken some names.
   */
  static Map<String, Object> props(List<String> taken, List<DraftField> fields, boolean atTop) {
    String[] names =
        FieldNames.of(
            Stream.concat(taken.stream(), fields.stream().map(f -> f.label)).collect(toList()),
            atTop);
    Map<String, Object> props = new LinkedHashMap<>();
    fields.forEach(field -> props.put(names[taken.size() + props.size()], field.settings()));
    return props;
  }

  private Map<String, @Nullable Object> settings() {
    Map<String, @Nullable Object> settings = new LinkedHashMap<>();
    settings.put("path", path);
    settings.put("dataType", type == null ? null : type.contractName());
    settings.put("dateFormat", dateFormat);
    settings.put("isArr", isList);
    settings.put("table", table);
    settings.put("isMap", isMap);
    settings.put("scalar", isScalar);
    settings.put("required", required);
    settings.put("enum", allowed);
    settings.put("collapseSpaces", collapsesSpaces);
    settings.put("nullValues", nullValues);
    settings.put("values", codes);
    settings.put("default", fallback);
    settings.put("desc", description);
    settings.put("props", props(Collections.emptyList(), members, false));
    settings
        .values()
        .removeAll(Arrays.asList(null, false, Collections.emptyList(), Collections.emptyMap()));
    return settings;
  }
}
