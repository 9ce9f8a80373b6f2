package dev.sameshape.profile.draft;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import dev.sameshape.profile.Change;
import dev.sameshape.profile.Count;
import dev.sameshape.profile.Drift;
import dev.sameshape.profile.PathCounts;
import dev.sameshape.profile.Profile;
import dev.sameshape.tree.Conventions;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** Judges the changes of a feed by one contract: a change breaks only a field that reads it. */
public final class ContractDrift {
  /** One field's reading of a path. */
  private static final class Use {
    final String field;
    final Predicate<Change> isBrokenBy;

    Use(String field, Predicate<Change> isBrokenBy) {
      this.field = field;
      this.isBrokenBy = isBrokenBy;
    }
  }

  private final Map<PathCounts, List<Use>> uses = new HashMap<>();

  /** The fields with several paths, of which one finds something in the later profile. */
  private final Set<Field> served = new HashSet<>();

  /** The fields that read an element's text in the earlier profile. */
  private final Set<Field> textReaders = new HashSet<>();

  private ContractDrift() {}

  /** Gives each change the fields that read its path, and says anew whether it is breaking. */
  public static Drift judged(Drift drift, Contract contract) {
    ContractDrift judge = new ContractDrift();
    judge.new Walk(contract, drift.before, false).run();
    judge.new Walk(contract, drift.after, true).run();
    drift.changes().replaceAll(judge::judged);
    return drift;
  }

  private Change judged(Change change) {
    Set<String> readers = new LinkedHashSet<>();
    Set<String> broken = new LinkedHashSet<>();
    for (Use use : uses.getOrDefault(change.path(), new ArrayList<>())) {
      (use.isBrokenBy.test(change) ? broken : readers).add(use.field);
    }
    return change.readBy(
        broken.isEmpty() ? readers : broken,
        !broken.isEmpty() || change.kind() == Change.Kind.MALFORMED_ROSE);
  }

  /** Notes what the contract reads of one profile. */
  private final class Walk {
    private final Contract contract;
    private final Reach reach;
    private final Map<Member, PathCounts> counts;
    private final boolean isLater;

    Walk(Contract contract, Profile profile, boolean isLater) {
      this.contract = contract;
      this.isLater = isLater;
      reach = new Reach(contract, Outline.of(profile));
      counts = reach.counts(profile.root());
    }

    void run() {
      List<Member> document = singletonList(reach.outline.document);
      List<Path> records = reach.layout.records;
      for (Path path : records) {
        reach.trail(path, document).stream()
            .skip(1)
            .forEach(
                some -> note(some, "records", change -> change.isBreaking() && !isList(change)));
      }
      read(contract.fields(), records.isEmpty() ? document : reach.ends(records, document));
    }

    private void read(List<Field> fields, List<Member> group) {
      for (Field field : fields.stream().filter(each -> !each.constant).collect(toList())) {
        List<Member> ends = reach.ends(field.paths, group);
        List<Member> values = Reach.values(field, ends);
        if (isLater && field.paths.size() > 1 && !ends.isEmpty()) {
          served.add(field);
        }
        field.paths.forEach(path -> noteTrail(field, path, group));
        if (field.isMap()) {
          note(values, field.fullName(), change -> breaks(change, field.entry(), true, true));
        }
        if (field.isStruct()) {
          read(field.members(), values);
        } else {
          // An element's text is the value, and anything else inside is part of a String's JSON.
          for (Member value : values) {
            boolean hasText = value.children.stream().anyMatch(Member::isValue);
            if (!isLater && (hasText || value.isValue())) {
              textReaders.add(field);
            }
            List<Member> inside =
                value.children.stream()
                    .filter(child -> hasText ? child.isValue() : field.isText())
                    .flatMap(Reach::below)
                    .collect(toList());
            note(inside, field.fullName(), change -> hasText && breaks(change, field, true, true));
          }
        }
      }
    }

    private void noteTrail(Field field, Path path, List<Member> group) {
      List<Step> steps = path.steps();
      List<List<Member>> trail = reach.trail(path, group);
      if (steps.isEmpty() && path.ending() == Path.Ending.VALUES) {
        note(trail.get(0), field.fullName(), change -> breaks(change, field, true, false));
      }
      for (int i = 0; i < steps.size(); i++) {
        List<Step> rest = steps.subList(i + 1, steps.size());
        boolean isEnd =
            rest.stream().allMatch(ContractDrift::staysAtValue)
                && path.ending() == Path.Ending.VALUES;
        boolean picksOne = !rest.isEmpty() && rest.get(0).picks() && !rest.get(0).isEach();
        boolean wantsOne = !picksOne && path.ending() != Path.Ending.LIST;
        if (!steps.get(i).picks() && !steps.get(i).reaches(Step.Reach.UP)) {
          note(
              trail.get(i + 1), field.fullName(), change -> breaks(change, field, isEnd, wantsOne));
        }
      }
    }

    private void note(List<Member> members, String field, Predicate<Change> isBrokenBy) {
      for (Member member : members) {
        PathCounts path = counts.get(member);
        if (path != null) {
          uses.computeIfAbsent(path, first -> new ArrayList<>()).add(new Use(field, isBrokenBy));
        }
      }
    }
  }

  private static boolean staysAtValue(Step step) {
    return step.picks() || (step.isName() && step.name().text().equals(Conventions.VALUE));
  }

  private static boolean isList(Change change) {
    return change.kind() == Change.Kind.BECAME_LIST;
  }

  /** {@code isEnd} says whether the changed path is the field's value, or only on its way. */
  private boolean breaks(Change change, Field field, boolean isEnd, boolean wantsOne) {
    switch (change.kind()) {
      case BECAME_LIST:
        return wantsOne && !field.isList();
      case TYPE_WIDENED:
        return isEnd && !holds(field, change.path());
      case BECAME_OBJECT:
        return isEnd && !field.isStruct() && !served.contains(field) && !hasText(change.path());
      case BECAME_SCALAR:
        // An element that loses its attributes still has its text.
        return !(isEnd && textReaders.contains(field) && holds(field, change.path()))
            && !served.contains(field);
      default:
        return change.isBreaking() && !served.contains(field);
    }
  }

  /** An element that gains an attribute is still its text to a field. */
  private static boolean hasText(PathCounts object) {
    return object.children().stream()
        .anyMatch(child -> child.key().toString().equals(Conventions.VALUE));
  }

  private static boolean holds(Field field, PathCounts values) {
    Type type = field.type();
    Type seen = values.forms().asNumbers().narrowestType();
    if (field.isText() || values.count(Count.NESTED_ARRAYS) > 0) {
      return field.isText();
    }
    boolean isAlike = (type.isNumber() && seen.isNumber()) || (type.isTime() && seen.isTime());
    return seen.equals(type) || (isAlike && values.forms().widening(type).equals(type));
  }
}
