package dev.sameshape.profile.draft;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.sameshape.tree.Conventions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/**
 * Tidies the outline of samples for a draft of tables. Wrappers that hold the same records become
 * one member, and what the samples happen to have one of stays a list if its name says so.
 */
final class Wrappers {
  private Wrappers() {}

  /** Roots stay apart where a path to the records names them. */
  static void tidy(Outline outline, boolean mergesRoots) {
    if (outline.isDeclared) {
      return;
    }
    Member document = outline.document;
    boolean isXml = outline.format.hasElements();
    if (isXml) {
      document.children.forEach(Wrappers::markLists);
    }
    // Only where no document has two of them can one path read either.
    if (mergesRoots && (isXml || document.holdsOneKey)) {
      document.children =
          merged(document.children.stream().map(Collections::singletonList).collect(toList()));
    }
  }

  /** {@code <Orders>} and {@code <OrderList>} hold a list of {@code <Order>}. */
  private static void markLists(Member parent) {
    List<Member> elements =
        parent.children.stream()
            .filter(child -> child.key != null && !Conventions.hasPrefix(child.key))
            .collect(toList());
    if (elements.size() == 1 && parent.key != null) {
      Member only = elements.get(0);
      only.isList |= parent.key.endsWith("List") || parent.key.endsWith(only.key + "s");
    }
    elements.forEach(Wrappers::markLists);
  }

  /** The members of parents of which a document has only one, with like wrappers as one member. */
  private static List<Member> merged(List<List<Member>> parents) {
    List<Member> members = parents.stream().flatMap(List::stream).collect(toList());
    Set<String> namesakes =
        members.stream()
            .map(member -> String.valueOf(member.key))
            .filter(key -> key.contains(":"))
            .map(Outline::localKey)
            .collect(toSet());
    List<Member> biggestFirst = new ArrayList<>(members);
    biggestFirst.sort(Comparator.comparingInt(Wrappers::size).reversed());
    for (Member wrapper : biggestFirst) {
      if (!members.contains(wrapper) || !isLoneObject(wrapper)) {
        continue;
      }
      Set<String> keys =
          members.stream()
              .filter(
                  other ->
                      other.aliases.isEmpty()
                          && !namesakes.contains(Outline.localKey(String.valueOf(other.key)))
                          && isLoneObject(other)
                          && holdsRecordsOf(other, wrapper))
              .map(other -> String.valueOf(other.key))
              .collect(toCollection(TreeSet::new));
      Predicate<Member> isAlike = member -> keys.contains(String.valueOf(member.key));
      if (keys.size() > 1
          && parents.stream().allMatch(own -> own.stream().filter(isAlike).count() <= 1)) {
        List<Member> group = members.stream().filter(isAlike).collect(toList());
        group.sort(Comparator.comparingInt(member -> String.valueOf(member.key).length()));
        Member one = Member.union(group);
        one.aliases = new ArrayList<>(keys);
        one.isAlways = false;
        one.children = merged(group.stream().map(member -> member.children).collect(toList()));
        one.children.forEach(child -> child.isAlways = false); // the other wrappers may lack it
        members.set(members.indexOf(group.get(0)), one);
        members.removeAll(group);
      }
    }
    return members;
  }

  private static boolean isLoneObject(Member member) {
    return member.objects
        && !member.isList
        && !member.hasScalars()
        && member.key != null
        && !new Group(Collections.singletonList(member)).hasEmbedded();
  }

  /** Whether a member has what makes up most of a wrapper, at the same depth. */
  private static boolean holdsRecordsOf(Member member, Member wrapper) {
    int size = size(wrapper);
    return wrapper.children.stream()
        .filter(bulk -> bulk.objects && 2 * size(bulk) >= size)
        .anyMatch(
            bulk ->
                member.children.stream()
                    .anyMatch(
                        child ->
                            Objects.equals(child.key, bulk.key)
                                || (isLoneObject(bulk)
                                    && isLoneObject(child)
                                    && holdsRecordsOf(child, bulk))));
  }

  private static int size(Member member) {
    return 1 + member.children.stream().mapToInt(Wrappers::size).sum();
  }
}
