package dev.sameshape.profile.draft;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Layout;
import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import dev.sameshape.profile.PathCounts;
import dev.sameshape.tree.CallException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows a contract's paths through an outline. */
final class Reach {
  final Outline outline;
  final Layout layout;
  private final Map<Member, Member> parents = new HashMap<>();

  Reach(Contract contract, Outline outline) {
    if (contract.layout == null) {
      throw new CallException(contract.name() + " is an interface, which has no paths");
    } else if (contract.layout.format != outline.format) {
      throw new CallException(
          contract.name()
              + " reads "
              + contract.layout.format.label()
              + ", but the samples are "
              + outline.format.label());
    }
    this.outline = outline;
    layout = contract.layout;
    below(outline.document)
        .forEach(parent -> parent.children.forEach(child -> parents.put(child, parent)));
  }

  /** Where a path starts, and then what each of its steps reaches. */
  List<List<Member>> trail(Path path, List<Member> from) {
    return trail(path, from, (step, member) -> true);
  }

  /**
   * As {@link #trail}, less what a name may or may not be: a {@code *} of many keys, and the {@code
   * price} that stands beside {@code m:price}.
   */
  List<List<Member>> sureTrail(Path path, List<Member> from) {
    return trail(
        path,
        from,
        (step, member) ->
            step.names().isEmpty()
                || isNamed(step, member)
                || (member.key != null
                    && siblings(member).noneMatch(sibling -> isNamed(step, sibling))));
  }

  private List<List<Member>> trail(Path path, List<Member> from, BiPredicate<Step, Member> counts) {
    List<List<Member>> trail = new ArrayList<>();
    trail.add(path.isFromTop() ? singletonList(outline.document) : from);
    for (Step step : path.steps()) {
      List<Member> before = last(trail);
      trail.add(
          take(step, before, path).stream()
              .filter(member -> counts.test(step, member) || before.contains(member))
              .collect(toList()));
    }
    return trail;
  }

  /** Whether this is an {@code m:price} beside a {@code price}. */
  boolean hasNamesake(Member member) {
    String local = Outline.localKey(String.valueOf(member.key));
    return member.mayBeXml
        && member.key != null
        && !local.equals(member.key)
        && siblings(member).anyMatch(sibling -> local.equals(sibling.key));
  }

  private Stream<Member> siblings(Member member) {
    Member parent = parents.get(member);
    return parent == null ? Stream.empty() : parent.children.stream();
  }

  private static boolean isNamed(Step step, Member member) {
    return step.names().stream().anyMatch(name -> name.text().equals(member.key));
  }

  static List<Member> last(List<List<Member>> trail) {
    return trail.get(trail.size() - 1);
  }

  /** What any of some paths reaches. */
  List<Member> ends(List<Path> paths, List<Member> from) {
    return paths.stream().flatMap(path -> last(trail(path, from)).stream()).collect(toList());
  }

  /** A field's values, given where its paths end. Those of a map are one level further in. */
  static List<Member> values(Field field, List<Member> ends) {
    return field.isMap()
        ? ends.stream().flatMap(map -> map.children.stream()).collect(toList())
        : ends;
  }

  private List<Member> take(Step step, List<Member> from, Path path) {
    if (step.reaches(Step.Reach.UP)) {
      return from.stream()
          .map(member -> above(member, step))
          .filter(Objects::nonNull)
          .collect(toList());
    } else if (step.reaches(Step.Reach.ANY_DEPTH)) {
      return Records.follow(step, from.stream().flatMap(Reach::below).collect(toList()), outline);
    } else if (!step.picks()) {
      return Records.follow(step, from, outline);
    }
    String key = step.demandedKey();
    return from.stream()
        .filter(
            member ->
                key == null || member.children.stream().anyMatch(child -> key.equals(child.key)))
        .flatMap(
            member -> path.isFromTop() ? Stream.of(member) : Sampler.take(step, member).stream())
        .collect(toList());
  }

  private @Nullable Member above(Member member, Step up) {
    Member parent = parents.get(member);
    return parent == null || up.names().isEmpty() || up.name().text().equals(parent.key)
        ? parent
        : above(parent, up);
  }

  static Stream<Member> below(Member member) {
    return Stream.concat(Stream.of(member), member.children.stream().flatMap(Reach::below));
  }

  /** The counts of each member, in the profile that the outline was made of. */
  Map<Member, PathCounts> counts(PathCounts root) {
    Map<Member, PathCounts> counts = new HashMap<>();
    addCounts(outline.document, root, counts);
    return counts;
  }

  private static void addCounts(Member member, PathCounts path, Map<Member, PathCounts> counts) {
    counts.put(member, path);
    Map<@Nullable String, PathCounts> byKey = new HashMap<>();
    path.children().forEach(each -> byKey.put(each.isStar() ? null : each.key().toString(), each));
    for (Member child : member.children) {
      PathCounts same = byKey.get(child.key);
      if (same != null) {
        addCounts(child, same, counts);
      }
    }
  }
}
