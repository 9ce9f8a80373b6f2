package dev.sameshape.profile.draft;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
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
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A stored contract, with fields appended for the paths of an outline that no field reads. */
public final class DraftUpdate {
  /** The record, or a struct that can take new members, with what it is read from. */
  private static final class Owner {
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
  private final Owner record;
  private final List<Owner> owners = new ArrayList<>();

  /** The members that need no new field, and those whose new fields go into a struct. */
  private final Set<Member> known = new HashSet<>();

  private final Set<Member> owned = new HashSet<>();

  /** The Strings that are to gain members. */
  private final Map<Field, Owner> blanks = new LinkedHashMap<>();

  /**
   * @param inherited the fields of the contract's interface, whose structs cannot grow here
   */
  public DraftUpdate(Contract contract, List<Field> inherited, Outline outline) {
    this.contract = contract;
    this.inherited = inherited;
    this.outline = outline;
    reach = new Reach(contract, outline);
    markIgnored(outline.document, Collections.emptyList());
    List<Member> records = Records.of(reach.layout.records).find(outline);
    record = new Owner(Collections.emptyList(), contract.fields(), records);
    owners.add(record);
    cover(contract.fields(), records, Collections.emptyList());
  }

  /** Leaves out the paths that an earlier outline has too: they were left out on purpose. */
  public DraftUpdate since(Outline before) {
    Set<Member> unwanted = new HashSet<>();
    collectOld(outline.document, before.document, unwanted);
    known.addAll(unwanted);
    return this;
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
        boolean isWhole =
            field.isMap()
                || field.retired
                || field.sensitive
                || field.paths.stream().anyMatch(Blanks::readsAll);
        reached.forEach(member -> markRead(member, isWhole));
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

  /** As text, an object that has {@code _VALUE} is that, and any other is all its JSON. */
  private void markRead(Member member, boolean whole) {
    known.add(member);
    boolean hasText = member.children.stream().anyMatch(Member::isValue);
    for (Member child : member.children) {
      boolean isInText =
          (member.hasEmbedded() || member.isMarkup)
              && !Conventions.hasPrefix(String.valueOf(child.key));
      if (whole || !hasText || child.isValue() || isInText) {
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
    if (member.children.isEmpty() && !member.hasScalars()) {
      known.add(member);
    } else if (step.needsMembers(true)) {
      member.children.stream()
          .filter(child -> child.isValue() && !child.hasScalars())
          .forEach(known::add);
    }
  }

  /** The contract's text with the new fields, which are named as its others are. */
  public String appendTo(String stored) {
    ContractText text = new ContractText(stored);
    TableNames tables = new TableNames(contract);
    boolean isFlat =
        tables.areUsed
            || !Field.withMembers(contract.fields()).allMatch(DraftUpdate::isNamedByItsKey);
    blanks.forEach(
        (field, owner) -> {
          // What an earlier profile has there, or what is ignored, gives no member.
          if (owner.group.stream()
              .flatMap(value -> value.children.stream())
              .anyMatch(this::isUnread)) {
            open(text, field, owner, tables);
          }
        });
    Flattening flattening = new Flattening();
    Map<Owner, List<DraftField>> added = new LinkedHashMap<>();
    for (Owner owner : owners) {
      List<DraftField> fields = unknown(Draft.members(outline, owner.group), member -> true);
      // What is stored, and perhaps loaded again, does not have them.
      fields.forEach(field -> field.required = false);
      DraftField wrapper =
          owner.group.contains(outline.document) && outline.format.hasElements()
              ? Flattening.biggestObject(fields)
              : null;
      Flattening own = holdsTables(owner) ? flattening : new Flattening();
      added.put(owner, isFlat ? own.columns(fields, owner.names, wrapper) : fields);
    }
    if (tables.areUsed) {
      flattening.nameTables(tables.taken);
    }
    List<String> names = takenNames(record);
    added.forEach(
        (owner, fields) -> {
          boolean isRecord = owner.equals(record);
          Map<String, Object> props = DraftField.props(takenNames(owner), fields, isRecord);
          if (!props.isEmpty()) {
            text.append(owner.names, props);
            names.addAll(isRecord ? props.keySet() : Collections.emptySet());
          }
        });
    if (contract.extendInfo() == null && record.group.stream().anyMatch(this::hasUnnamed)) {
      text.setAtTop("extendInfo", Draft.extendInfoName(names));
    }
    return text.toString();
  }

  /** Whether something unread lies under a key that no path can name, such as a private one. */
  private boolean hasUnnamed(Member member) {
    return member.children.stream()
        .anyMatch(
            child ->
                child.key == null && !owned.contains(child) ? isUnread(child) : hasUnnamed(child));
  }

  private boolean isUnread(Member member) {
    return Reach.below(member).anyMatch(each -> each.children.isEmpty() && !known.contains(each));
  }

  /** Makes a String ready for members. */
  private void open(ContractText text, Field field, Owner owner, TableNames tables) {
    owners.add(owner);
    text.unset(owner.names, "dataType");
    text.unset(owner.names, "scalar");
    text.unset(owner.names, "desc");
    if (field.isList() || owner.group.stream().anyMatch(value -> value.isList)) {
      text.set(owner.names, "isArr", true);
      if (tables.areUsed
          && holdsTables(owner)
          && field.paths.stream().noneMatch(DraftUpdate::leavesTheRecord)) {
        text.set(owner.names, "table", tables.next(owner.names));
      }
    }
  }

  /** No list has a table inside a map that has none. */
  private boolean holdsTables(Owner owner) {
    FieldRoute route = FieldRoute.to(String.join(".", owner.names), contract.fields());
    return route == null
        || route.fields().stream().noneMatch(field -> field.isMap() && field.table == null);
  }

  /** A table of what lies around the records would have each of its rows many times. */
  private static boolean leavesTheRecord(Path path) {
    return path.isFromTop() || path.steps().stream().anyMatch(step -> step.reaches(Step.Reach.UP));
  }

  private static boolean isNamedByItsKey(Field field) {
    List<Step> steps = field.paths.get(0).steps();
    return steps.size() != 1
        ? steps.isEmpty()
        : steps.get(0).isName()
            && (field.name().equals("value")
                || field
                    .name()
                    .equals(
                        FieldNames.of(Collections.singletonList(steps.get(0).name().text()), false)[
                            0]));
  }

  private List<String> takenNames(Owner owner) {
    Set<String> taken =
        owner.fields.stream().map(Field::name).collect(toCollection(LinkedHashSet::new));
    if (owner.names.isEmpty()) {
      inherited.forEach(field -> taken.add(field.name()));
      Stream.of(contract.extendInfo()).filter(Objects::nonNull).forEach(taken::add);
    }
    return new ArrayList<>(taken);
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

  /** The fields that read something new, which is known from then on. */
  private List<DraftField> unknown(List<DraftField> drafted, Predicate<Member> counts) {
    List<DraftField> fields = new ArrayList<>();
    for (DraftField field : drafted) {
      boolean isPlain = field.members.isEmpty();
      Predicate<Member> isOwn = newWithPrefix(field).orElse(counts);
      List<Member> own = new ArrayList<>(field.source);
      if ((own.removeIf(isOwn.negate()) && own.isEmpty())
          || own.stream()
              .anyMatch(member -> owned.contains(member) || (isPlain && known.contains(member)))) {
        continue;
      }
      field.members = unknown(field.members, isOwn);
      if (isPlain || !field.members.isEmpty()) {
        known.addAll(own);
        Stream<Member> inside = own.stream().flatMap(member -> member.children.stream());
        if (isPlain) {
          inside
              .flatMap(Reach::below)
              .filter(each -> each.key == null)
              .flatMap(Reach::below)
              .forEach(known::add);
        } else if (field.isMap) {
          inside.forEach(owned::add);
        }
        fields.add(field);
      }
    }
    return fields;
  }
}
