package dev.sameshape.profile.draft;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.format.Format;
import dev.sameshape.tree.Conventions;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Makes the fields that read the members of an outline, down to a depth. */
final class FieldMaker {
  /** How many levels of one schema type may nest. */
  private static final int RECURSION = 3;

  private static final String ANY_KEY = "*";

  /** Fewer documents than this do not show that a field is in all that will come. */
  private static final int EVIDENCE = 100;

  private final Outline outline;
  private final KeptPrefixes prefixes;
  private final int depth;

  /** The depth for what only a schema has. */
  private final int declaredDepth;

  private final int budget;

  /** The children of each struct being drafted, which for a schema tell its type. */
  private final List<List<Member>> open = new ArrayList<>();

  /** How many fields were wanted. Those past the budget are not made. */
  int size;

  /** The level at which there was more below; 0 for none. */
  int cutAt;

  /** The objects in which one field may read several siblings of one shape. */
  private final Predicate<Member> gathersSiblings;

  /** Whether there may be members that have no field, which only extendInfo can keep. */
  boolean isOpen;

  FieldMaker(
      Outline outline,
      KeptPrefixes prefixes,
      int depth,
      int declaredDepth,
      int budget,
      Predicate<Member> gathersSiblings) {
    this.gathersSiblings = gathersSiblings;
    this.declaredDepth = declaredDepth;
    this.outline = outline;
    this.prefixes = prefixes;
    this.depth = depth;
    this.budget = budget;
  }

  /** {@code splitBy} is the path to the value that says a record's kind, or null. */
  List<DraftField> recordFields(List<Member> found, @Nullable String splitBy) {
    Group group = new Group(found);
    Member record = group.all;
    List<DraftField> all = new ArrayList<>();
    if (splitBy != null) {
      all.add(new DraftField(splitBy, splitBy));
      all.addAll(membersOf(group, 1));
    } else if (!record.nestsLists && group.opensCleanly()) {
      if (group.isFolded(true)) {
        all = record.hasScalars() || group.hasNumberedItems ? all : mapOf(group, 1);
      } else if (!record.children.isEmpty() || group.hasNumberedItems) {
        all = itemFields(group, 1);
      }
    }
    if (all.isEmpty()) {
      DraftField whole = new DraftField("value", group.fitsText() ? "@" : "@" + DraftField.AS_JSON);
      whole.type =
          record.objects || record.nestsLists || record.hasEmbedded()
              ? Type.STRING
              : record.safeType();
      whole.takesObjects = hasScalarStrings() && Type.STRING.equals(whole.type);
      all.add(whole);
    }
    return all;
  }

  /** As {@link #membersOf}, after a field for the numbers that PHP's items stood under. */
  private List<DraftField> itemFields(Group group, int level) {
    List<DraftField> members = membersOf(group, level);
    if (group.hasIds) {
      members.add(0, DraftField.forId(group.given));
    }
    return members;
  }

  /** The fields for the children of a group. One is required only if all the group has it. */
  List<DraftField> membersOf(Group group, int level) {
    List<Member> parents = group.parents();
    isOpen |= group.all.isOpen || group.hasStar();
    Map<String, List<Member>> byKey =
        byKey(parents.stream().flatMap(parent -> parent.children.stream()).collect(toList()));
    if (group.all.hasScalars()) {
      byKey.putIfAbsent(Conventions.VALUE, new ArrayList<>());
    }
    Map<String, DraftField> gathered = new HashMap<>();
    // An XML document's members are its root elements, of which it has one.
    if (group.given.stream().allMatch(gathersSiblings)
        && !(outline.format.hasElements() && "".equals(group.all.key))) {
      Siblings.among(group, byKey, prefixes)
          .forEach(set -> gather(set, group, byKey, level, gathered));
    }
    List<DraftField> members = new ArrayList<>();
    byKey.forEach(
        (key, children) -> {
          DraftField shared = gathered.get(key);
          if (shared != null) {
            if (!members.contains(shared)) {
              members.add(shared);
            }
            return;
          }
          List<Member> found = new ArrayList<>(children);
          if (key.equals(Conventions.VALUE)) {
            parents.stream()
                .filter(parent -> parent.hasScalars() || (parent.hasEmpties && parent.isSampled()))
                .map(Member::asValue)
                .forEach(found::add);
          }
          DraftField field =
              addNamed(key, found, byKey, children.size() == parents.size(), level, members);
          field.source = children.isEmpty() ? group.given : field.source;
        });
    members.sort(Comparator.comparing(field -> !field.isText()));
    // A kind whose records hold nothing but its name needs no table.
    members.removeIf(
        field -> field.isKind && field.source.stream().allMatch(kind -> kind.children.isEmpty()));
    return members;
  }

  /** Gives each of the siblings' keys their one field, unless that could not be a struct. */
  private void gather(
      Siblings set,
      Group parent,
      Map<String, List<Member>> byKey,
      int level,
      Map<String, DraftField> gathered) {
    List<Member> source =
        set.keys.stream().flatMap(key -> requireNonNull(byKey.get(key)).stream()).collect(toList());
    DraftField field = new DraftField(set.label, set.path);
    Group group = new Group(source);
    if (group.isFolded(true) || whyText(source, false, group, level) != null) {
      return;
    }
    addField(field, source, false, level, new ArrayList<>());
    field.members = new ArrayList<>(field.members);
    DraftField name = DraftField.forName("@", outline.format, field.members);
    if (set.areDeclared) {
      name.path = "@.key()"; // each sender chooses its own prefix for a schema's names
    }
    field.members.add(0, name);
    field.isList = !set.areAlternatives;
    field.description = null;
    field.needsNoName =
        set.hasStem ? set.label.equalsIgnoreCase(parent.all.key) : set.keys.size() == byKey.size();
    set.keys.forEach(key -> gathered.put(key, field));
  }

  private static Map<String, List<Member>> byKey(List<Member> children) {
    Map<String, List<Member>> byKey = new LinkedHashMap<>();
    for (Member child : children) {
      if (child.key != null) {
        byKey.computeIfAbsent(child.key, key -> new ArrayList<>()).add(child);
      }
    }
    return byKey;
  }

  /** Where {@code m:price} stood alone, the samples have it as {@code price}. */
  private DraftField addNamed(
      String key,
      List<Member> found,
      Map<String, List<Member>> siblings,
      boolean inAll,
      int level,
      List<DraftField> out) {
    Member member = Member.union(found);
    if (member.pick != null) {
      return addPicked(member.pick, found, level, out);
    }
    List<String> keys = prefixes.keysOf(member);
    boolean isShared = keys.removeIf(other -> !other.equals(key) && siblings.containsKey(other));
    List<Member> all = new ArrayList<>(found);
    String unprefixed = Outline.localKey(key);
    if (!unprefixed.equals(key) && !(inAll && member.isAlways)) {
      siblings.getOrDefault(unprefixed, emptyList()).stream()
          .filter(namesake -> namesake.mayBeXml)
          .forEach(all::add);
    }
    // A column's name leaves out a prefix, unless that is all that tells two apart.
    String label = siblings.containsKey(unprefixed) ? key.replace(':', '_') : key;
    DraftField field =
        member.isValue()
            ? new DraftField("value", key)
            : new DraftField(label, relative(Member.step(keys)));
    addField(field, all, inAll && !isShared, level, out);
    return field;
  }

  private DraftField addPicked(
      Sampler.Pick pick, List<Member> found, int level, List<DraftField> out) {
    DraftField field = new DraftField(pick.label, "@" + pick.step);
    field.isKind = pick.isKind;
    Member member = Member.union(found);
    if (pick.isKind || !(member.objects || member.isList)) {
      addField(field, found, false, level, out);
    } else {
      // A cell is one value, even if it is a list.
      field.path += new Group(found).fitsText() ? "" : DraftField.AS_JSON;
      field.source = found;
      field.takesObjects = true;
      field.description = "A cell that may hold JSON";
      out.add(field);
    }
    return field;
  }

  /** The one field that reads an object whose keys are data; none if a map cannot hold it. */
  private List<DraftField> mapOf(Group group, int level) {
    List<DraftField> values = new ArrayList<>();
    addField(new DraftField(ANY_KEY, ANY_KEY), group.all.children, false, level, values);
    DraftField map = new DraftField("value", "@");
    map.source = group.given;
    values.forEach(map::becomeMap);
    boolean fits = values.stream().allMatch(value -> value.path.equals(ANY_KEY));
    return new ArrayList<>(fits ? Collections.singleton(map) : emptyList());
  }

  private void addField(
      DraftField field, List<Member> source, boolean inAll, int level, List<DraftField> out) {
    if (++size > budget) {
      return;
    }
    Group group = new Group(source);
    Member member = group.all;
    boolean isFolded = group.isFolded(member.isList);
    field.source = source;
    field.isList = member.isList && (!member.isSampled() || member.hasItems || !isFolded);
    field.required = inAll && member.isAlways && member.evidence >= EVIDENCE;
    field.description = member.description;
    out.add(field);
    if (isMarkup(field, group)) {
      setMarkup(field, group, level, out);
      return;
    } else if (!member.objects && !member.nestsLists && !group.hasIds && group.opensCleanly()) {
      isOpen |= member.isOpen;
      setType(field, member);
      boolean isString = hasScalarStrings() && Type.STRING.equals(field.type);
      field.isScalar = isString && member.hasScalars();
      field.takesObjects = isString && !member.hasScalars();
      // To a list of Strings an element is one item, whatever its text holds.
      if (member.hasEmbeddedArrays && member.mayBeXml && Type.STRING.equals(field.type)) {
        field.path += field.path.equals(ANY_KEY) ? "" : "[*]";
      }
      return;
    }
    String whyText = whyText(source, holdsMany(field), group, level);
    if (whyText == null) {
      open.add(source.get(0).children);
      field.members = isFolded ? mapOf(group, level + 1) : itemFields(group, level + 1);
      open.remove(open.size() - 1);
    }
    if (field.members.isEmpty()) {
      setText(field, group, whyText == null ? "Too many keys for fields" : whyText, level, out);
    } else if (isFolded && !holdsMany(field)) {
      // A list or a map cannot hold maps directly, so there each is a struct of one member.
      field.becomeMap(field.members.get(0));
    }
  }

  /** Whether a String is to refuse an object. No cell of a flat file is one. */
  private boolean hasScalarStrings() {
    return outline.document.isSampled() && outline.format != Format.CSV;
  }

  /** Whether this is a list or a map's entry, whose values a field beside it could not match. */
  private static boolean holdsMany(DraftField field) {
    return field.isList || field.path.equals(ANY_KEY);
  }

  /** Why objects or nested lists are a String and not a struct; null if they are a struct. */
  private @Nullable String whyText(List<Member> source, boolean holdsMany, Group group, int level) {
    Member member = group.all;
    boolean isFolded = group.isFolded(member.isList);
    boolean prefersText =
        !outline.isForTables
            && !group.hasIds
            && (group.fitsText() || (group.isTextWithAttributes() && !holdsMany));
    if (member.nestsLists) {
      return "Lists within a list";
    } else if (!group.opensCleanly()) {
      return "Text that may hold a document";
    } else if (member.isValue() && !member.hasEmbedded()) {
      return "An object where text belongs";
    } else if (member.hasScalars() && (isFolded || prefersText)) {
      return "Sometimes an object and sometimes not";
    } else if (isFolded && group.hasNumberedItems) {
      return "Too many keys for fields";
    } else if (member.children.isEmpty() && !group.hasIds) {
      return "An object with no known keys";
    }
    List<Member> type = source.get(0).children;
    if (open.stream().filter(children -> isSame(children, type)).count() >= RECURSION) {
      return "Recursive, and cut after " + RECURSION + " levels";
    }
    if (level < (member.isSampled() ? depth : declaredDepth)) {
      return null;
    }
    cutAt = member.isSampled() ? depth : declaredDepth;
    return "Cut at depth " + level;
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
  private void setText(DraftField field, Group group, String why, int level, List<DraftField> out) {
    Member member = group.all;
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
    boolean isAltered = member.isNumbered || group.hasIds;
    if (!group.opensCleanly()) {
      field.isList = member.hasPlainArrays;
      boolean isElement =
          outline.format.hasElements()
              && !member.isInText
              && !Conventions.hasPrefix(String.valueOf(member.key));
      isAltered |= (member.hasEmbeddedArrays && !isElement) || group.hasNumberedItems;
    }
    field.takesObjects = hasScalarStrings() && Type.STRING.equals(field.type);
    if (!member.isSampled() && !member.hasScalars()) {
      return; // what a schema has below the cut is left out on purpose
    } else if (group.isTextWithAttributes() && !holdsMany(field)) {
      // A name would also look into the documents among the texts, and two dots do not.
      addBeside(field, group.hasEmbedded() ? ".." : ".", attributes(group, level), out);
    } else if (!group.fitsText() || (field.isList && isAltered)) {
      field.path += DraftField.AS_JSON;
      field.isList = false;
      field.required = false;
    }
  }

  private boolean isMarkup(DraftField field, Group group) {
    Member member = group.all;
    return member.isMarkup
        && !(member.isInText
            || group.hasEmbedded()
            || member.nestsLists
            || field.path.equals(ANY_KEY))
        && !(field.isList && member.hasUnopened && !group.attributes().isEmpty());
  }

  /** Columns for the elements inside a text would neither keep their order nor leave it whole. */
  private void setMarkup(DraftField field, Group group, int level, List<DraftField> out) {
    List<DraftField> attributes = attributes(group, level);
    DraftField text = field;
    if (field.isList && !attributes.isEmpty()) {
      text = new DraftField("value", "@");
      text.source = group.given;
      attributes.add(0, text);
      field.members = attributes;
    } else {
      addBeside(field, ".", attributes, out);
    }
    text.path += DraftField.MARKUP;
    text.type = Type.STRING;
    text.description = "Text with markup";
    field.required = false;
  }

  private List<DraftField> attributes(Group group, int level) {
    isOpen |= group.hasStar();
    List<DraftField> fields = new ArrayList<>();
    Map<String, List<Member>> byKey = byKey(group.attributes());
    byKey.forEach((key, found) -> addNamed(key, found, byKey, false, level, fields));
    return fields;
  }

  /**
   * The text of {@code <w unit="kg">5</w>} leaves out the unit, which so gets a field beside it.
   */
  private static void addBeside(
      DraftField text, String dots, List<DraftField> attributes, List<DraftField> out) {
    for (DraftField field : attributes) {
      boolean needsNoDot = dots.length() == 1 && field.path.startsWith("[");
      field.path = text.path + (needsNoDot ? "" : dots) + field.path;
      field.label = text.label + field.label;
      field.fallback = null; // it would stand in for an absent element too
      out.add(field);
    }
  }

  private static String relative(String step) {
    return step.startsWith(".") ? step.substring(1) : step;
  }
}
