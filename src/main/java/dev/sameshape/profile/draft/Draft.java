package dev.sameshape.profile.draft;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.format.Format;
import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.DataException;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A contract that loads all that an outline describes, for a person to trim and tighten.
 *
 * <p>One field may stand for several members, as when two wrappers hold the same records, so it is
 * drafted from a group of them.
 */
public final class Draft {
  /** The most levels of fields. An object at the last level is a String that holds its JSON. */
  public static final int DEPTH = 20;

  /** How many levels of one schema type may nest. */
  static final int RECURSION = 3;

  /** A schema's draft has as many levels as keep it within this many fields, unless told. */
  public static final int SCHEMA_FIELDS = 5_000;

  private static final int MOST_FIELDS = 200_000;
  private static final String ANY_KEY = "*";

  private final Outline outline;
  private final Records records;
  private final int depth;
  private final int budget;
  private List<DraftField> fields = emptyList();

  /** The name of the top table, in a draft of tables. */
  private @Nullable String table;

  /** The children of each struct being drafted, which for a schema tell its type. */
  private final List<List<Member>> open = new ArrayList<>();

  private int size;
  private boolean isCut;

  /** Whether a schema allows members that it does not name, which only extendInfo can keep. */
  private boolean isOpen;

  private Draft(Outline outline, Records records, int depth, int budget) {
    Member document = outline.document;
    if (!(document.objects || document.isList || document.hasScalars() || document.hasEmpties)) {
      throw new DataException("the profile holds no document to draft from");
    }
    this.outline = outline;
    this.records = records;
    this.depth = depth;
    this.budget = budget;
  }

  private Draft drafted() {
    fields = recordFields(records.find(outline));
    return this;
  }

  /** The fields for the children of some members. */
  static List<DraftField> members(Outline outline, List<Member> group) {
    return group.stream().anyMatch(Member::isFolded)
        ? emptyList()
        : new Draft(outline, new Records(null), DEPTH, MOST_FIELDS).membersOf(group, 1);
  }

  public static Draft of(Outline outline, Records records) {
    if (!outline.isDeclared) {
      return of(outline, records, DEPTH);
    }
    Draft best = of(outline, records, 1);
    while (best.isCut && best.depth < DEPTH) {
      Draft deeper = new Draft(outline, records, best.depth + 1, SCHEMA_FIELDS).drafted();
      if (deeper.size > SCHEMA_FIELDS) {
        break;
      }
      best = deeper;
    }
    return best;
  }

  /** A draft with at most the given levels of fields. */
  public static Draft of(Outline outline, Records records, int depth) {
    Draft draft = new Draft(outline, records, depth, MOST_FIELDS).drafted();
    if (draft.size > MOST_FIELDS) {
      throw new DataException(
          "at depth "
              + depth
              + " the draft is over the limit of 200,000 fields; take fewer levels");
    }
    return draft;
  }

  /**
   * Makes a table of each list of objects, and columns of each lone object. What later payloads add
   * is kept in extendInfo. The outline should have been {@linkplain Outline#forTables tidied}.
   */
  public Draft asTables() {
    List<String> keys = records.keys();
    DraftField wrapper = null;
    if (keys.isEmpty()) {
      wrapper =
          outline.format.hasElements()
              ? Flattening.biggestObject(fields)
              : Flattening.wrapperAmong(fields);
      keys =
          Collections.singletonList(documentsName(outline.format.hasElements() ? wrapper : null));
    }
    table = FieldNames.of(ShortNames.forTable(keys), false)[0];
    Flattening flattening = new Flattening();
    fields = flattening.columns(fields, emptyList(), wrapper);
    flattening.nameTables(Collections.singletonList(table));
    isOpen = true;
    return this;
  }

  private static String documentsName(@Nullable DraftField root) {
    if (root != null && root.label.endsWith("Response")) {
      return "responses";
    }
    return root == null || root.isSeveral() || isPage(root) ? "documents" : root.label;
  }

  /** A table {@code orders} with a row for each page of orders would be counted as orders. */
  private static boolean isPage(DraftField root) {
    String name = ShortNames.snake(root.label);
    return root.members.stream()
        .anyMatch(
            field -> field.isList && ShortNames.isListOf(name, ShortNames.snake(field.label)));
  }

  /** The levels of fields, if there was more below the last; otherwise 0. */
  public int cutDepth() {
    return isCut ? depth : 0;
  }

  /** The contract, with a line for each field or all on one. */
  public String text(boolean indented) {
    List<String> paths = records.texts(outline);
    Map<String, Object> impl = new LinkedHashMap<>();
    impl.put("format", outline.format.label());
    impl.putAll(outline.settings);
    if (!paths.isEmpty()) {
      impl.put("records", paths.size() == 1 ? paths.get(0) : paths);
    }
    if (table != null) {
      impl.put("table", table);
    }
    if (isOpen) {
      List<String> labels = fields.stream().map(field -> field.label).collect(toList());
      labels.add("_extend_info"); // no name as it stands, so every field has the first claim
      impl.put("extendInfo", FieldNames.of(labels, true)[fields.size()]);
    }
    Map<String, Object> document = new LinkedHashMap<>();
    document.put("impl", impl);
    document.put("props", DraftField.props(emptyList(), fields, true));
    return ContractLayout.write(document, indented);
  }

  private List<DraftField> recordFields(List<Member> group) {
    Member record = Member.union(group);
    boolean opaque =
        record.nestsLists || (isFolded(group) && (record.hasScalars() || !fitsMap(record)));
    List<DraftField> all = opaque ? new ArrayList<>() : membersOf(group, 1);
    boolean hasValue = record.children.stream().anyMatch(Member::isValue);
    if (all.isEmpty() || (record.hasScalars() && !hasValue)) {
      DraftField whole = new DraftField("value", "@");
      whole.type = record.objects || opaque ? Type.STRING : record.safeType();
      all.add(0, whole);
    }
    return all;
  }

  /** The fields for the children of a group. One is required only if all the group has it. */
  private List<DraftField> membersOf(List<Member> parents, int level) {
    List<Member> group = new ArrayList<>(parents);
    parents.forEach(
        parent -> parent.children.stream().filter(child -> child.isItem).forEach(group::add));
    if (isFolded(group)) {
      return mapOf(group, level);
    }
    Map<String, List<Member>> byKey = new LinkedHashMap<>();
    for (Member parent : group) {
      isOpen |= parent.isOpen;
      for (Member child : parent.children) {
        if (!child.isItem) {
          byKey.computeIfAbsent(requireNonNull(child.key), key -> new ArrayList<>()).add(child);
        }
      }
    }
    if (level > 1 && group.stream().anyMatch(Member::hasScalars)) {
      byKey.putIfAbsent(Conventions.VALUE, emptyList());
    }
    List<DraftField> members = new ArrayList<>();
    byKey.forEach(
        (key, children) -> {
          boolean inAll = children.size() == group.size();
          List<Member> found = new ArrayList<>(children);
          String unprefixed = outline.withoutPrefix(key);
          if (!unprefixed.equals(key) && !(inAll && Member.union(children).isAlways)) {
            found.addAll(byKey.getOrDefault(unprefixed, emptyList()));
          }
          if (key.equals(Conventions.VALUE)) {
            group.stream().filter(Member::hasScalars).map(Member::asValue).forEach(found::add);
          }
          addField(key, found, inAll, level, members);
        });
    return members;
  }

  private static boolean isFolded(List<Member> group) {
    return group.stream().anyMatch(Member::isFolded);
  }

  /** A map has one field for its values, and so none for attributes beside a text. */
  private static boolean fitsMap(Member object) {
    Member value = Member.union(object.children);
    return !(value.hasScalars() && value.children.stream().anyMatch(Member::isValue));
  }

  /** The one field that reads an object whose keys are data. */
  private List<DraftField> mapOf(List<Member> group, int level) {
    List<DraftField> values = new ArrayList<>();
    addField(ANY_KEY, Member.union(group).children, false, level, values);
    DraftField map = new DraftField("value", "@");
    values.forEach(map::becomeMap);
    return new ArrayList<>(Collections.singleton(map));
  }

  private void addField(
      String key, List<Member> group, boolean inAll, int level, List<DraftField> out) {
    if (++size > budget) {
      return;
    }
    Member member = Member.union(group);
    DraftField field =
        key.equals(Conventions.VALUE)
            ? new DraftField("value", key)
            : new DraftField(key, relative(member.step()));
    field.source = group;
    field.isList = member.isList && (outline.isDeclared || member.hasItems || !isFolded(group));
    field.required = inAll && member.isAlways;
    field.description = member.description;
    out.add(field);
    if (!member.objects && !member.nestsLists) {
      isOpen |= member.isOpen;
      setType(field, member);
      field.isScalar =
          !outline.isDeclared
              && outline.format != Format.CSV
              && member.hasScalars()
              && Type.STRING.equals(field.type);
      return;
    }
    String whyText = whyText(member, group, level);
    if (whyText == null) {
      open.add(group.get(0).children);
      field.members = membersOf(group, level + 1);
      open.remove(open.size() - 1);
      // A list or a map cannot hold maps directly, so there each is a struct of one member.
      if (isFolded(group) && !field.isList && !key.equals(ANY_KEY)) {
        field.becomeMap(field.members.get(0));
      }
    } else {
      setText(field, member, whyText);
      if (member.hasScalars() && !member.nestsLists) {
        addAttributes(field, member, out);
      }
    }
  }

  /** Why objects or nested lists are a String and not a struct; null if they are a struct. */
  private @Nullable String whyText(Member member, List<Member> group, int level) {
    if (member.nestsLists) {
      return "Lists within a list";
    } else if (isFolded(group) && !fitsMap(member)) {
      return "Too many keys for fields";
    } else if (member.isValue()) {
      return "An object where text belongs";
    } else if (member.hasScalars() && !outline.isForTables) {
      return "Sometimes an object and sometimes not";
    } else if (member.children.isEmpty()) {
      return "An object with no known keys";
    }
    List<Member> type = group.get(0).children;
    if (open.stream().filter(children -> isSame(children, type)).count() >= RECURSION) {
      return "Recursive, and cut after " + RECURSION + " levels";
    }
    isCut |= level == depth;
    return level == depth ? "Cut at depth " + depth : null;
  }

  private static boolean isSame(List<Member> a, List<Member> b) {
    return !a.isEmpty() && !b.isEmpty() && a.get(0).equals(b.get(0));
  }

  private void setType(DraftField field, Member scalar) {
    field.type = scalar.safeType();
    field.allowed = scalar.allowed;
    field.collapsesSpaces = scalar.collapsesSpaces && Type.STRING.equals(field.type);
    boolean isXsd = outline.format.hasElements();
    if (isXsd && Type.DOUBLE.equals(scalar.declaredType)) {
      field.codes.put("INF", "Infinity");
      field.codes.put("-INF", "-Infinity");
      field.codes.put("NaN", "NaN");
    }
    if (scalar.whenEmpty != null) {
      field.codes.put("", field.codes.getOrDefault(scalar.whenEmpty, scalar.whenEmpty));
    }
    if (scalar.whenAbsent != null) {
      field.fallback = field.codes.getOrDefault(scalar.whenAbsent, scalar.whenAbsent);
    }
    if (isXsd && Type.DATE.equals(scalar.declaredType)) {
      field.dateFormat = "yyyy-MM-dd[XXX]"; // an xs:date may carry a zone
    }
    Type seen = scalar.forms.narrowestType();
    if (scalar.declaredType == null && !seen.equals(Type.STRING) && !seen.equals(field.type)) {
      field.description = "Seen as " + seen.contractName();
    }
  }

  /** As text, an object that has {@code _VALUE} is that, and any other is its JSON. */
  private void setText(DraftField field, Member member, String why) {
    field.type = Type.STRING;
    field.description = why;
    for (Member child : member.children) {
      if (child.isValue() ? child.hasEmpties || child.objects : child.coversUnderscore) {
        field.required = false;
      }
      if (child.isValue() && child.declaredType != null && !member.hasScalars()) {
        setType(field, child);
      }
    }
  }

  /**
   * The text of {@code <w unit="kg">5</w>} leaves out the unit, which so gets a field beside it.
   */
  private void addAttributes(DraftField text, Member member, List<DraftField> out) {
    Map<String, List<Member>> attributes = new LinkedHashMap<>();
    for (Member child : member.children) {
      if (child.key != null && Conventions.hasPrefix(child.key)) {
        attributes.computeIfAbsent(child.key, key -> new ArrayList<>()).add(child);
      }
    }
    if (attributes.remove(Conventions.VALUE) == null) {
      return;
    }
    attributes.forEach(
        (key, group) -> {
          Member attribute = Member.union(group);
          DraftField field = new DraftField(text.label + key, text.path + attribute.step());
          field.source = group;
          field.isList = text.isList || attribute.isList;
          if (attribute.objects || attribute.nestsLists) {
            field.type = Type.STRING;
          } else {
            setType(field, attribute);
            field.fallback = null; // it would stand in for an absent element too
          }
          out.add(field);
        });
  }

  private static String relative(String step) {
    return step.startsWith(".") ? step.substring(1) : step;
  }
}
