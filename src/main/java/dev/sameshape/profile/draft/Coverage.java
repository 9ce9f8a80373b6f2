package dev.sameshape.profile.draft;

import static java.util.stream.Collectors.toSet;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.normalize.Shape;
import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import dev.sameshape.tree.Conventions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a contract's fields read of an outline, and so what needs a new one. */
final class Coverage {
  /** The record, or a struct that can take new members, with what it is read from. */
  static final class Owner {
    final List<String> names;
    final List<Field> fields;
    final List<Member> group;

    Owner(List<String> names, List<Field> fields, List<Member> group) {
      this.names = names;
      this.fields = fields;
      this.group = group;
    }
  }

  private final Contract contract;
  private final List<Field> inherited;
  private final Outline outline;
  private final Reach reach;
  private final KeptPrefixes prefixes;
  final Owner record;
  final List<Owner> owners = new ArrayList<>();

  /** The members that need no new field, and those whose new fields go into a struct. */
  private final Set<Member> known = new HashSet<>();

  private final Set<Member> owned = new HashSet<>();

  /** The objects in which some field looks for a member, even if the samples lack that. */
  private final Set<Member> searched = new HashSet<>();

  /** The Strings that are to gain members. */
  final Map<Field, Owner> blanks = new LinkedHashMap<>();

  /** The names with a prefix that got a field, and that another field may read as well. */
  final Set<String> namesakes = new LinkedHashSet<>();

  Coverage(Contract contract, List<Field> inherited, Outline outline) {
    this.contract = contract;
    this.inherited = inherited;
    this.outline = outline;
    reach = new Reach(contract, outline);
    prefixes = KeptPrefixes.of(reach.layout);
    markIgnored(outline.document, Collections.emptyList());
    List<Member> records = Records.of(reach.layout.records).find(outline);
    record = new Owner(Collections.emptyList(), contract.fields(), records);
    owners.add(record);
    cover(contract.fields(), records, Collections.emptyList());
  }

  /** Takes the paths that an earlier outline has too for known. */
  void knowAllOf(Outline before) {
    Set<Member> unwanted = new HashSet<>();
    collectOld(outline.document, before.document, unwanted);
    known.addAll(unwanted);
  }

  private void markIgnored(Member member, List<String> keys) {
    if (contract.privacy.ignores(keys)) {
      Reach.below(member).forEach(known::add);
    } else if (contract.privacy.isOn) {
      member.children.forEach(
          child ->
              markIgnored(
                  child,
                  Sampler.isKind(child)
                      ? keys
                      : ContractText.with(keys, child.key == null ? "*" : child.key)));
    }
  }

  /**
   * Says whether no new member lies below. If one does, the text here needs a field too, or it
   * would stand where the new field looks for members.
   */
  private static boolean collectOld(Member member, Member before, Set<Member> unwanted) {
    Map<@Nullable String, Member> earlier = new HashMap<>();
    before.children.forEach(child -> earlier.put(child.key, child));
    boolean isAsBefore = true;
    for (Member child : member.children) {
      Member same = Sampler.isKind(child) ? before : earlier.get(child.key);
      boolean isKnown = same != null && collectOld(child, same, unwanted);
      isAsBefore &= isKnown || Conventions.hasPrefix(String.valueOf(child.key));
    }
    if (isAsBefore) {
      unwanted.add(member);
    } else {
      member.children.stream().filter(Member::isValue).forEach(unwanted::remove);
    }
    return isAsBefore;
  }

  /** {@code names} lead to these fields; null inside a struct of the interface. */
  private void cover(List<Field> fields, List<Member> group, @Nullable List<String> names) {
    for (Field field : fields) {
      List<Member> reached = new ArrayList<>();
      field.paths.stream()
          .filter(
              path ->
                  (!field.constant || field.retired)
                      && (path.ending() == Path.Ending.VALUES || path.ending() == Path.Ending.LIST))
          .forEach(path -> reached.addAll(follow(path, group)));
      boolean isOwn =
          names != null
              && inherited.stream().noneMatch(other -> other.fullName().equals(field.fullName()));
      if (names != null && isOwn && Blanks.wantsMembers(contract, field, reached)) {
        owned.addAll(reached);
        blanks.put(
            field, new Owner(ContractText.with(names, field.name()), field.members(), reached));
      } else if (!field.isStruct() || (field.isMap() && !isOwn) || field.retired) {
        reached.forEach(member -> markRead(member, field));
      } else if (names == null || !isOwn) {
        cover(field.members(), reached, null);
      } else {
        List<String> inner = ContractText.with(names, field.name());
        List<Member> values = Reach.values(field, reached);
        owned.addAll(reached);
        owned.addAll(values);
        owners.add(new Owner(inner, field.members(), values));
        cover(field.members(), values, inner);
      }
    }
  }

  /**
   * As text, an object that has {@code _VALUE} is that, and any other is all its JSON. Markup lacks
   * the element's attributes.
   */
  private void markRead(Member member, Field field) {
    known.add(member);
    boolean isWhole = field.isMap() || field.retired || field.sensitive;
    boolean isMarkup =
        field.paths.stream()
            .flatMap(path -> path.steps().stream())
            .anyMatch(step -> step.toString().equals(DraftField.MARKUP));
    boolean isAll =
        field.paths.stream().anyMatch(Blanks::readsAll)
            || member.children.stream().noneMatch(Member::isValue);
    for (Member child : member.children) {
      String key = String.valueOf(child.key);
      boolean isInText = (member.hasEmbedded() || member.isMarkup) && !Conventions.hasPrefix(key);
      if (isWhole
          || (isMarkup ? !Conventions.isAttribute(key) : isAll || child.isValue() || isInText)) {
        Reach.below(child).forEach(known::add);
      }
    }
  }

  private List<Member> follow(Path path, List<Member> from) {
    List<List<Member>> trail = reach.sureTrail(path, from);
    for (int i = 0; i < path.steps().size(); i++) {
      Step step = path.steps().get(i);
      if (step.reaches(Step.Reach.MEMBERS)) {
        trail.get(i).forEach(member -> markPassed(member, step));
      }
    }
    return Reach.last(trail);
  }

  /** A blank on a step's way is nothing new, and nor is the document that it looks into. */
  private void markPassed(Member member, Step step) {
    searched.add(member);
    if (member.children.isEmpty() && !member.hasScalars()) {
      known.add(member);
    } else if (step.needsMembers(true)) {
      member.children.stream()
          .filter(child -> child.isValue() && !child.hasScalars())
          .forEach(known::add);
    }
  }

  /** Whether something unread lies under a key that no path can name, such as a private one. */
  boolean hasUnnamed() {
    return record.group.stream().anyMatch(this::hasUnnamed);
  }

  private boolean hasUnnamed(Member member) {
    return member.children.stream()
        .anyMatch(
            child ->
                (child.key == null && !owned.contains(child))
                    ? isUnread(child)
                    : hasUnnamed(child));
  }

  private boolean isNew(Member object) {
    return !searched.contains(object) && Reach.below(object).noneMatch(known::contains);
  }

  boolean isUnread(Member member) {
    return Reach.below(member).anyMatch(each -> each.children.isEmpty() && !known.contains(each));
  }

  /** The fields that a record or struct lacks. What they read is known from then on. */
  List<DraftField> newFields(Owner owner) {
    if (owner.group.isEmpty()) {
      return new ArrayList<>();
    }
    FieldMaker maker = Draft.maker(outline, prefixes, this::isNew);
    Group group = new Group(owner.group);
    List<DraftField> drafted =
        group.isFolded(false) ? new ArrayList<>() : maker.membersOf(group, 1);
    if (owner.equals(record)) {
      Surroundings around = new Surroundings(outline, Records.of(reach.layout.records));
      drafted.addAll(around.fields(maker, prefixes));
    }
    List<DraftField> fields = unknown(drafted, member -> true);
    if (group.hasIds && losesIds(owner)) {
      fields.add(DraftField.forId(owner.group));
    }
    return fields;
  }

  /** Whether the ids under which a list's items come are new, and no field reads them. */
  private boolean losesIds(Owner owner) {
    return owner.group.stream()
            .flatMap(list -> list.children.stream())
            .anyMatch(child -> child.isItem && !known.contains(child))
        && owner.fields.stream()
            .flatMap(field -> field.paths.stream())
            .noneMatch(path -> path.steps().isEmpty() && path.ending() != Path.Ending.VALUES);
  }

  /**
   * A new {@code m:price} and all inside it. Its field is drafted from {@code price} too, but is
   * not known because that is.
   */
  private Optional<Predicate<Member>> newWithPrefix(DraftField field) {
    Set<Member> all =
        field.source.stream()
            .filter(member -> String.valueOf(member.key).contains(":"))
            .flatMap(Reach::below)
            .collect(toSet());
    boolean isNew = all.stream().noneMatch(each -> known.contains(each) || owned.contains(each));
    return isNew && !all.isEmpty() ? Optional.of(all::contains) : Optional.empty();
  }

  private List<DraftField> unknown(List<DraftField> drafted, Predicate<Member> counts) {
    List<DraftField> fields = new ArrayList<>();
    for (DraftField field : drafted) {
      boolean isPlain = field.members.isEmpty();
      Predicate<Member> isOwn = newWithPrefix(field).orElse(counts);
      List<Member> own = new ArrayList<>(field.source);
      if ((own.removeIf(isOwn.negate()) && own.isEmpty())
          || (own.stream()
                  .anyMatch(member -> owned.contains(member) || (isPlain && known.contains(member)))
              && !keepsRest(field))) {
        continue;
      }
      field.members = unknown(field.members, isOwn);
      if (isPlain || !field.members.isEmpty()) {
        own.stream().filter(reach::hasNamesake).forEach(this::noteNamesake);
        markNewlyRead(field, own);
        fields.add(field);
      }
    }
    return fields;
  }

  /** No extendInfo keeps what fields leave of a value around the records, so its JSON must. */
  private boolean keepsRest(DraftField field) {
    return field.isRepeated && field.holdsJson() && field.source.stream().anyMatch(this::isUnread);
  }

  private void noteNamesake(Member member) {
    String name = String.valueOf(member.key).replaceFirst("^" + Conventions.ATTRIBUTE_PREFIX, "");
    if (!Shape.layout(reach.layout.xmlOptions).keeps(name)) {
      namesakes.add(name);
    }
  }

  private void markNewlyRead(DraftField field, List<Member> values) {
    known.addAll(values);
    Stream<Member> inside = values.stream().flatMap(member -> member.children.stream());
    if (field.members.isEmpty()) {
      // Named members are left, since attributes get fields beside this one.
      inside
          .flatMap(Reach::below)
          .filter(each -> each.key == null)
          .flatMap(Reach::below)
          .forEach(known::add);
    } else if (field.isMap) {
      inside.forEach(owned::add);
    }
  }
}
