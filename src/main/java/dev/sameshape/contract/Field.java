package dev.sameshape.contract;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.Format;
import dev.sameshape.path.Path;
import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One field of a contract: where it is read, and how it is converted and checked. Immutable. */
public final class Field {
  /** What the comment of a column starts with if it holds a sensitive value. */
  public static final String SENSITIVE_TAG = "[sensitive]";

  /** What a field is made from. */
  public static final class Builder {
    public String name = "";
    public String fullName = "";
    public @Nullable String description;
    public List<Path> paths = Collections.emptyList();
    public List<Field> members = Collections.emptyList();
    public Conversion conversion = Conversion.NONE;
    public String spelling = "";
    public Checks checks = Checks.NONE;
    public @Nullable Field entry;
    public @Nullable String table;
    public @Nullable String sumOf;
    public @Nullable String was;
    public boolean retired;
    public Policy policy = Policy.STRICT;
    public boolean list;
    public boolean required;
    public boolean unique;
    public boolean constant;
    public boolean scalar;
    public boolean sensitive;
    public @Nullable String split;
    public final Set<Bytes> nullValues = new HashSet<>();
    public Set<Bytes> unchangedValues = Collections.emptySet();
    public final Map<Bytes, @Nullable Object> codes = new HashMap<>();
    public final List<Object> fallback = new ArrayList<>();
  }

  public final List<Path> paths;
  public final Conversion conversion;
  public final Checks checks;
  public final @Nullable String split;

  /** For each code, its converted value; null if the contract maps it to no value. */
  public final Map<Bytes, @Nullable Object> codes;

  /** The converted values that stand in where the payload has none, or always for a constant. */
  public final List<Object> fallback;

  /** The table that the members of this list or map go to in generated SQL, or null. */
  public final @Nullable String table;

  /** The full name of the field whose values this must be the sum of, or null. */
  public final @Nullable String sumOf;

  /** The name that an earlier version of the contract gave this field, or null. */
  public final @Nullable String was;

  /** Whether this keeps its column but is no longer read. It is then a constant with no value. */
  public final boolean retired;

  public final Policy policy;
  public final boolean constant;

  /** Whether an object or an array is a violation, rather than its JSON text. */
  public final boolean scalar;

  /** Whether its value may stand only in its own column. A struct passes that to its members. */
  public final boolean sensitive;

  /** The settings by which a text is converted, in words for a message; empty if it has none. */
  final String spelling;

  private final String fullName;
  private final Type type;
  private final Column column;
  private final @Nullable Field entry;
  private final boolean list;
  private final boolean required;
  private final boolean unique;
  private final List<Field> members;
  private final Set<Bytes> nullValues;
  private final Set<Bytes> unchangedValues;

  public Field(Builder from) {
    paths = from.paths;
    conversion = from.conversion;
    spelling = from.spelling;
    checks = from.checks;
    split = from.split;
    codes = from.codes;
    fallback = from.fallback;
    constant = from.constant;
    table = from.table;
    sumOf = from.sumOf;
    was = from.was;
    retired = from.retired;
    policy = from.policy;
    scalar = from.scalar;
    sensitive = from.sensitive;
    fullName = from.fullName;
    entry = from.entry;
    list = from.list;
    required = from.required;
    unique = from.unique;
    members = from.members;
    nullValues = from.nullValues;
    unchangedValues = from.unchangedValues;
    type =
        members.isEmpty()
            ? conversion.type
            : Type.struct(members.stream().map(Field::column).collect(toList()));
    Type whole = entry != null ? Type.map(entry.column.type()) : list ? Type.array(type) : type;
    column = new Column(from.name, whole, comment(from.description));
  }

  /** A catalog masks whole columns, so a struct is tagged for any of its members. */
  private @Nullable String comment(@Nullable String description) {
    boolean isTagged = holdsSensitive();
    return isTagged ? SENSITIVE_TAG + (description == null ? "" : " " + description) : description;
  }

  /** Whether any of these fields looks inside the value that they are read from. */
  public static boolean needMembers(List<Field> fields, Format format) {
    return paths(fields).anyMatch(path -> path.needsMembers(format.hasElements()));
  }

  /** Whether these fields could be read from a mere text, with its attributes. */
  public static boolean takeText(List<Field> fields) {
    return paths(fields).noneMatch(Path::looksInside) && fields.stream().noneMatch(Field::isMap);
  }

  private static Stream<Path> paths(List<Field> fields) {
    return fields.stream().filter(field -> !field.constant).flatMap(field -> field.paths.stream());
  }

  /** These fields and all within them, each before its members. */
  public static Stream<Field> withMembers(List<Field> fields) {
    return fields.stream()
        .flatMap(field -> Stream.concat(Stream.of(field), withMembers(field.members)));
  }

  /**
   * Whether a list of these fields may come as an object with numbers for keys. It may not if one
   * of them reads such a key, or the object as a whole.
   */
  public static boolean allowNumbered(List<Field> fields) {
    return paths(fields)
        .filter(path -> !path.isFromTop())
        .allMatch(
            path ->
                path.isSelf()
                    ? path.ending() != Path.Ending.VALUES
                    : !path.steps().get(0).isWildcard()
                        && path.firstNames().stream().noneMatch(name -> name.matches("\\d+")));
  }

  /** Whether this is sensitive, or a field within it is. */
  public boolean holdsSensitive() {
    return sensitive || members.stream().anyMatch(Field::holdsSensitive);
  }

  /** Whether this has one value, which is only converted: no code, check or the like applies. */
  public boolean isPlain() {
    return !list
        && entry == null
        && members.isEmpty()
        && !constant
        && !unique
        && !conversion.collapsesSpaces
        && codes.isEmpty()
        && nullValues.isEmpty()
        && unchangedValues.isEmpty()
        && checks.rules().isEmpty();
  }

  public boolean meansNull(Bytes text, boolean jsonNumber) {
    return !nullValues.isEmpty() && nullValues.contains(conversion.code(text, jsonNumber));
  }

  /** Whether a version of a record may say that this field is as it was before. */
  public boolean mayBeUnchanged() {
    return !unchangedValues.isEmpty();
  }

  public boolean meansUnchanged(Bytes text) {
    return unchangedValues.contains(text.trimmed());
  }

  public String name() {
    return column.name();
  }

  /** The name with those of the structs around it: {@code items.sku}. */
  public String fullName() {
    return fullName;
  }

  /** The type of the value or, for a list or a map, of each member. */
  public Type type() {
    return type;
  }

  public Column column() {
    return column;
  }

  public boolean isText() {
    return type.kind() == Type.Kind.STRING;
  }

  public boolean isList() {
    return list;
  }

  /** Whether this is a map, which is never also {@linkplain #isList a list}. */
  public boolean isMap() {
    return entry != null;
  }

  /** How a map reads each of its values. With {@code isArr}, it is this that is a list. */
  public Field entry() {
    return requireNonNull(entry, "not a map");
  }

  public boolean isStruct() {
    return type.kind() == Type.Kind.STRUCT;
  }

  /** Whether its column would hold each value that its paths find, and not just members or keys. */
  public boolean readsWholeValues() {
    return !isStruct()
        && !isMap()
        && paths.stream().allMatch(path -> path.ending() == Path.Ending.VALUES);
  }

  public boolean isRequired() {
    return required;
  }

  public boolean isUnique() {
    return unique;
  }

  /** A struct's members; empty for any other field. */
  public List<Field> members() {
    return members;
  }
}
