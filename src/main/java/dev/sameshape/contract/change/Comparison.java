package dev.sameshape.contract.change;

import static dev.sameshape.contract.change.Difference.Kind.ADDITIVE;
import static dev.sameshape.contract.change.Difference.Kind.BREAKING;
import static dev.sameshape.contract.change.Difference.Kind.MEANING;
import static dev.sameshape.contract.change.Difference.Kind.WIDENING;
import static dev.sameshape.contract.change.Difference.Stored.ARE_LOST;
import static dev.sameshape.contract.change.Difference.Stored.FOLLOW;
import static dev.sameshape.contract.change.Difference.Stored.KEEP_MEANING;
import static dev.sameshape.contract.change.Difference.Stored.KEEP_VIOLATIONS;
import static dev.sameshape.contract.change.Difference.Stored.LACK_DETAIL;
import static dev.sameshape.contract.change.Difference.Stored.LACK_VALUE;
import static java.util.Arrays.asList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.Meaning;
import dev.sameshape.contract.change.Difference.Kind;
import dev.sameshape.contract.change.Difference.Stored;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Every difference between two contracts, for {@code diff} to show and {@code migrate} to follow.
 */
public final class Comparison {
  /** The keys that are compared by what they compile to, and not as they are written. */
  private static final List<String> COMPILED =
      asList("path dataType isArr isMap table retired extendInfo key latestBy".split(" ", -1));

  /** The keys that leave each field's value as it is. Any other is taken to change values. */
  public static final List<String> OF_VIOLATIONS =
      Collections.unmodifiableList(
          asList(
              "required unique enum pattern min max sumOf closed skipBlank ignore sensitive"
                  .split(" ", -1)));

  /** The types whose values every engine writes as the same text. */
  private static final List<Type> SPELLED_ALIKE =
      asList(Type.INT, Type.BIGINT, Type.BOOLEAN, Type.DATE);

  private static final String RETIRE =
      "Keep it as it is, with \"retired\": true if it is no longer read, and add a field of another name";

  public final Contract from;
  public final Contract to;
  public final Origins origins;
  private final List<Difference> differences = new ArrayList<>();
  private final Map<Field, Meaning> meanings = new HashMap<>();

  public Comparison(Contract from, Contract to) {
    this.from = from;
    this.to = to;
    origins = new Origins(from.fields(), to.fields());
    index(from.fields(), from.meaning);
    index(to.fields(), to.meaning);
    compareWhole();
    compareFields(from.fields(), to.fields());
    for (Field field : origins.gone) {
      add(
          BREAKING,
          ARE_LOST,
          field,
          "is gone, which would lose its values. Keep it with \"retired\": true or, if it is renamed, give the new field \"was\": \""
              + field.name()
              + "\"");
    }
  }

  public List<Difference> differences() {
    return differences;
  }

  /** What either contract says of one of its fields. */
  public Meaning meaningOf(Field field) {
    return requireNonNull(meanings.get(field));
  }

  private void index(List<Field> fields, Meaning owner) {
    for (Field field : fields) {
      meanings.put(field, requireNonNull(owner.props().get(field.name())));
      index(field.members(), meaningOf(field));
    }
  }

  private void add(Kind kind, Stored stored, @Nullable Field field, String what) {
    differences.add(new Difference(kind, stored, field, what));
  }

  private void compareWhole() {
    compareKeys(null, from.meaning, to.meaning, true);
    String table = from.tableRules.name;
    if (table != null && !table.equalsIgnoreCase(to.tableRules.nameFor(to.name()))) {
      // Whether that strands the rows depends on the name that a load is given.
      add(BREAKING, FOLLOW, null, "changes its table");
    }
    String rest = from.extendInfo();
    if (rest == null && to.extendInfo() != null) {
      add(ADDITIVE, FOLLOW, null, "gains extendInfo");
    } else if (rest != null && to.extendInfo() == null) {
      add(BREAKING, ARE_LOST, null, "loses extendInfo, and with it the stored leftovers. Keep it");
    } else if (rest != null && !rest.equalsIgnoreCase(to.extendInfo())) {
      add(BREAKING, FOLLOW, null, "renames extendInfo");
    }
    if (!sameFields(from.tableRules.key, to.tableRules.key)) {
      Kind kind = to.tableRules.key.isEmpty() ? BREAKING : MEANING;
      add(from.tableRules.key.isEmpty() ? ADDITIVE : kind, FOLLOW, null, "changes its key");
    }
    if (!from.tableRules.key.isEmpty()
        && !sameFields(from.tableRules.latestBy, to.tableRules.latestBy)) {
      add(MEANING, FOLLOW, null, "changes its latestBy");
    }
  }

  private boolean sameFields(List<String> before, List<String> now) {
    return FieldRoute.toEach(before, from.fields()).stream()
        .map(FieldRoute::last)
        .collect(toList())
        .equals(
            FieldRoute.toEach(now, to.fields()).stream()
                .map(route -> origins.of(route.last()))
                .collect(toList()));
  }

  private void compareKeys(@Nullable Field field, Meaning old, Meaning now, boolean samePaths) {
    List<String> keys = new ArrayList<>(old.keysThatDiffer(now));
    keys.removeAll(COMPILED);
    if (!Objects.equals(old.settings().get("dataType"), now.settings().get("dataType"))) {
      keys.remove("scalar"); // Only a String has it.
    }
    if (!samePaths) {
      keys.add(0, "path");
    }
    List<String> ofValues = new ArrayList<>(keys);
    ofValues.removeIf(key -> OF_VIOLATIONS.contains(key) || Meaning.POLICY.contains(key));
    if (!ofValues.isEmpty()) {
      add(MEANING, KEEP_MEANING, field, "changes its " + String.join(" and ", ofValues));
    }
    keys.removeAll(ofValues);
    if (!keys.isEmpty()) {
      Stored stored = Meaning.POLICY.containsAll(keys) ? FOLLOW : KEEP_VIOLATIONS;
      add(ADDITIVE, stored, field, "changes its " + String.join(" and ", keys));
    }
  }

  private void compareFields(List<Field> before, List<Field> now) {
    Map<Field, Integer> places = new HashMap<>();
    IntStream.range(0, before.size()).forEach(i -> places.put(before.get(i), i));
    int last = -1;
    for (Field field : now) {
      Field old = origins.of(field);
      if (old == null) {
        boolean isFilled =
            field.table != null
                || field.members().stream().anyMatch(member -> origins.of(member) != null);
        add(ADDITIVE, isFilled ? FOLLOW : LACK_VALUE, field, "is new" + inTable(field));
        field.members().stream()
            .filter(member -> origins.of(member) != null)
            .forEach(member -> compareMoved(requireNonNull(origins.of(member)), member, field));
        continue;
      }
      int place = requireNonNull(places.get(old));
      if (place < last) {
        add(BREAKING, FOLLOW, field, "has a new place in the order");
      }
      last = Math.max(last, place);
      if (!old.name().equalsIgnoreCase(field.name())) {
        follow(old, field, "was " + old.name());
      }
      compare(old, field);
    }
  }

  private static String inTable(Field field) {
    return field.table == null ? "" : ", with the table " + field.table;
  }

  private void compareMoved(Field old, Field member, Field list) {
    follow(old, member, "was " + old.name() + ", and moves to the table " + list.table);
    compare(old, member);
  }

  /** Stored versions say by its name that a field is unchanged. */
  private void follow(Field old, Field now, String what) {
    if (old.mayBeUnchanged()) {
      add(
          BREAKING,
          ARE_LOST,
          now,
          what + ", but stored versions say by the old name that it is unchanged. Keep that name");
    } else {
      add(BREAKING, FOLLOW, now, what);
    }
  }

  private void compare(Field old, Field now) {
    if (old.retired != now.retired) {
      add(MEANING, FOLLOW, now, now.retired ? "is retired" : "is read again");
    }
    if (old.mayBeUnchanged() && !now.mayBeUnchanged()) {
      add(
          BREAKING,
          ARE_LOST,
          now,
          "loses its unchangedValues, which the views need for stored versions. Keep them");
    }
    if (!now.retired) {
      boolean samePaths = to.isInterface() || Origins.spelled(old).equals(origins.paths(now));
      compareKeys(now, meaningOf(old), meaningOf(now), samePaths);
    }
    if (old.isMap() != now.isMap() || (hasMany(old) && !hasMany(now))) {
      lose(old, now);
      return;
    } else if (hasMany(now) && !hasMany(old)) {
      add(BREAKING, FOLLOW, now, "becomes a list");
    }
    compareTables(old, now);
    if (old.isStruct() && now.isStruct()) {
      compareFields(old.members(), now.members());
    } else if (old.isText() && now.isStruct() && old.table == null) {
      add(BREAKING, FOLLOW, now, "was text, and gains members");
    } else if (widens(old.type(), now.type())) {
      // A Date drops an offset, and any time of day that a format has read.
      add(
          WIDENING,
          old.type().equals(Type.DATE) ? LACK_DETAIL : FOLLOW,
          now,
          "widens from " + name(old) + " to " + name(now));
    } else if (now.isText() && SPELLED_ALIKE.contains(old.type())) {
      add(BREAKING, LACK_DETAIL, now, "changes from " + name(old) + " to String");
    } else if (!old.type().equals(now.type())) {
      lose(old, now);
    }
  }

  private void compareTables(Field old, Field now) {
    if (old.table == null && now.table != null) {
      add(BREAKING, FOLLOW, now, "moves to the table " + now.table);
    } else if (old.table != null && !old.table.equalsIgnoreCase(Objects.toString(now.table, ""))) {
      add(BREAKING, ARE_LOST, now, "leaves the table " + old.table + ", and its rows. Keep that");
    }
  }

  private void lose(Field old, Field now) {
    add(
        BREAKING,
        ARE_LOST,
        now,
        String.format(
            "changes from %s to %s, which would change or lose stored values. %s",
            shape(old), shape(now), RETIRE));
  }

  private static boolean hasMany(Field field) {
    return (field.isMap() ? field.entry() : field).isList();
  }

  private static String name(Field field) {
    return field.type().contractName();
  }

  private static String shape(Field field) {
    return (field.isMap() ? "a map of " : "") + (hasMany(field) ? "a list of " : "") + name(field);
  }

  /**
   * Whether one type is another with more room. A Decimal that has all its 38 digits can make room
   * after the point only at the cost of some before it, of which a Long's must stay.
   */
  public static boolean widens(Type from, Type to) {
    if (from.equals(Type.DATE) || (from.equals(Type.INT) && to.kind() != Type.Kind.DECIMAL)) {
      return from.isTime() ? to.equals(Type.TIMESTAMP) : to.isNumber() && !to.equals(from);
    } else if (from.equals(to) || to.kind() != Type.Kind.DECIMAL || from.wholeDigits() < 0) {
      return false;
    }
    int needed =
        to.precision() == Type.MOST_DIGITS
            ? Math.min(from.wholeDigits(), Type.BIGINT.wholeDigits())
            : from.wholeDigits();
    return to.scale() >= from.scale() && to.wholeDigits() >= needed;
  }
}
