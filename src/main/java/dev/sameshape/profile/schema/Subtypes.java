package dev.sameshape.profile.schema;

import static java.util.Collections.emptySet;

import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/**
 * The schemas that OpenAPI's {@code discriminator} lets stand for another: those in its {@code
 * mapping}, and the definitions that take it in by {@code allOf}.
 */
final class Subtypes {
  private final JsonSchema file;
  private final Map<Integer, Set<Integer>> known = new HashMap<>();

  /** For each schema, the definitions that extend it, among the files that were searched. */
  private final Map<Integer, Set<Integer>> heirs = new HashMap<>();

  private final Set<Integer> definitions = new HashSet<>();

  Subtypes(JsonSchema file) {
    this.file = file;
  }

  Set<Integer> of(int schema) {
    return known.computeIfAbsent(schema, this::find);
  }

  private Set<Integer> find(int schema) {
    Set<Integer> all = reached(Collections.singleton(schema), this::bases);
    if (all.stream().allMatch(base -> file.member(base, "discriminator") == Tree.NONE)) {
      return emptySet();
    }
    search(file.tree.root());
    all.forEach(this::search);
    // An unnamed allOf only adds to its base, as a description. A named one is a subtype itself.
    Set<Integer> same =
        reached(
            Collections.singleton(schema),
            each -> definitions.contains(each) ? targets(each) : bases(each));
    Set<Integer> subtypes = reached(same, this::direct);
    subtypes.removeAll(same);
    return subtypes;
  }

  private List<Integer> direct(int base) {
    List<Integer> subtypes = new ArrayList<>(heirs.getOrDefault(base, emptySet()));
    for (int entry : file.children(file.member(file.member(base, "discriminator"), "mapping"))) {
      subtypes.add(file.named(base, String.valueOf(file.text(entry))));
    }
    subtypes.removeIf(subtype -> subtype == Tree.NONE);
    return subtypes;
  }

  private void search(int node) {
    for (int named : file.definitionsBeside(node).values()) {
      for (int definition : reached(Collections.singleton(named), this::targets)) {
        if (definitions.add(definition)) {
          reached(file.oneOrMany(definition, "allOf"), this::targets)
              .forEach(
                  base ->
                      heirs.computeIfAbsent(base, first -> new LinkedHashSet<>()).add(definition));
        }
      }
    }
  }

  private List<Integer> targets(int schema) {
    int target = file.find(schema, file.text(schema, "$ref"));
    return target == Tree.NONE ? Collections.emptyList() : Collections.singletonList(target);
  }

  private List<Integer> bases(int schema) {
    List<Integer> bases = new ArrayList<>(file.oneOrMany(schema, "allOf"));
    bases.addAll(targets(schema));
    return bases;
  }

  /** Some schemas, and all that any number of steps lead to. */
  private static Set<Integer> reached(
      Collection<Integer> starts, Function<Integer, List<Integer>> step) {
    Set<Integer> all = new LinkedHashSet<>(starts);
    List<Integer> pending = new ArrayList<>(all);
    for (int i = 0; i < pending.size(); i++) {
      step.apply(pending.get(i)).stream().filter(all::add).forEach(pending::add);
    }
    return all;
  }
}
