package dev.sameshape.profile.draft;

import static java.util.stream.Collectors.toCollection;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import dev.sameshape.profile.draft.Coverage.Owner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** A stored contract, with fields appended for the paths of an outline that no field reads. */
public final class DraftUpdate {
  private final Contract contract;
  private final List<Field> inherited;
  private final Outline outline;
  private final Coverage coverage;

  /**
   * @param inherited the fields of the contract's interface, whose structs cannot grow here
   */
  public DraftUpdate(Contract contract, List<Field> inherited, Outline outline) {
    this.contract = contract;
    this.inherited = inherited;
    this.outline = outline;
    coverage = new Coverage(contract, inherited, outline);
  }

  /** Leaves out the paths that an earlier outline has too: they were left out on purpose. */
  public DraftUpdate since(Outline before) {
    coverage.knowAllOf(before);
    return this;
  }

  /** The contract's text with the new fields, which are named as its others are. */
  public String appendTo(String stored) {
    ContractText text = new ContractText(stored);
    TableNames tables = new TableNames(contract);
    boolean isFlat =
        tables.areUsed
            || !Field.withMembers(contract.fields()).allMatch(DraftUpdate::isNamedByItsKey);
    coverage.blanks.forEach(
        (field, owner) -> {
          // What an earlier profile has there, or what is ignored, gives no member.
          if (owner.group.stream()
              .flatMap(value -> value.children.stream())
              .anyMatch(coverage::isUnread)) {
            open(text, field, owner, tables);
          }
        });
    Flattening flattening = new Flattening();
    Map<Owner, List<DraftField>> added = new LinkedHashMap<>();
    for (Owner owner : coverage.owners) {
      List<DraftField> fields = coverage.newFields(owner);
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
    List<String> names = takenNames(coverage.record);
    added.forEach(
        (owner, fields) -> {
          boolean isRecord = owner.equals(coverage.record);
          Map<String, Object> props = DraftField.props(takenNames(owner), fields, isRecord);
          if (!props.isEmpty()) {
            text.append(owner.names, props);
            names.addAll(isRecord ? props.keySet() : Collections.emptySet());
          }
        });
    if (contract.extendInfo() == null && coverage.hasUnnamed()) {
      text.setAtTop("extendInfo", Draft.extendInfoName(names));
    }
    return text.toString();
  }

  /** What a person should know of the fields that {@link #appendTo} made, a sentence for each. */
  public Stream<String> remarks() {
    return coverage.namesakes.stream()
        .map(
            name ->
                String.format(
                    "%s has a field now, but where it stands alone, the one for %s reads it too. To keep them apart, add it to keepPrefixes",
                    name, Outline.localKey(name)));
  }

  /** Makes a String ready for members. */
  private void open(ContractText text, Field field, Owner owner, TableNames tables) {
    coverage.owners.add(owner);
    text.unset(owner.names, "dataType");
    text.unset(owner.names, "scalar");
    text.unset(owner.names, "desc");
    if (field.isList() || owner.group.stream().anyMatch(value -> value.isList)) {
      text.set(owner.names, "isArr", true);
      // A table of what lies around the records would have each of its rows many times.
      if (tables.areUsed
          && holdsTables(owner)
          && field.paths.stream().noneMatch(Path::leavesItsValue)) {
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
}
