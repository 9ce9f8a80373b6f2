package dev.sameshape.profile.draft;

import static java.util.Collections.emptyList;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Writes a key rule for each list. {@code Parent.Key} makes like wrappers agree, but it would turn
 * another {@code Parent} that holds text into an object, so there the rule says more of the path.
 */
final class ArrayKeys {
  private final Outline outline;
  private final List<Member> members = new ArrayList<>();

  /** A profile's member has one parent. A schema's has each element of the type that holds it. */
  private final Map<Member, List<Member>> parents = new HashMap<>();

  private final Map<String, Integer> textHolders = new HashMap<>();
  private final Set<String> rules = new TreeSet<>();

  ArrayKeys(Outline outline) {
    this.outline = outline;
    members.add(outline.document);
    for (int i = 0; i < members.size(); i++) {
      Member parent = members.get(i);
      for (Member child : children(parent)) {
        List<Member> known = parents.computeIfAbsent(child, first -> new ArrayList<>(1));
        if (known.isEmpty()) {
          members.add(child);
        }
        known.add(parent);
      }
      if (i > 0 && holdsText(parent)) {
        textHolders.merge(parent.step(), 1, Integer::sum);
      }
    }
  }

  /**
   * The children that a rule can reach. Those inside a string are not, nor are private keys beside
   * named ones, which a {@code *} would match too.
   */
  private static List<Member> children(Member parent) {
    boolean isOnlyInText = parent.hasEmbeddedObjects && parent.plainObjects == 0;
    List<Member> children = new ArrayList<>(parent.children);
    children.removeIf(child -> isOnlyInText || (child.key == null && !parent.isFolded()));
    return children;
  }

  private static boolean holdsText(Member member) {
    return member.hasScalars()
        || member.hasEmbedded()
        || member.children.stream().anyMatch(child -> child.isValue() && child.hasScalars());
  }

  String text() {
    Set<Member> lists = lists();
    for (Member parent : members) {
      int own = holdsText(parent) ? 1 : 0;
      boolean clashes = textHolders.getOrDefault(parent.step(), 0) > own || hasPrefix(parent);
      for (Member child : children(parent)) {
        if (lists.contains(child)) {
          addRules(parent, child, clashes);
        }
      }
    }
    return String.join(",", rules);
  }

  /**
   * The members that must be lists. A rule with a prefix also matches where the name lost its
   * prefix, so the <em>twin</em> of a list, at the same path less a prefix, is one too.
   */
  private Set<Member> lists() {
    Set<Member> lists = new HashSet<>();
    Map<Member, List<Member>> twins = new HashMap<>();
    for (Member parent : members) {
      List<Member> twinsAbove = twins.getOrDefault(parent, emptyList());
      for (Member child : children(parent)) {
        List<Member> found = new ArrayList<>();
        twinsAbove.forEach(twin -> addNamesakes(child, twin, found));
        if (hasPrefix(child)) {
          addNamesakes(child, parent, found);
        }
        if (!found.isEmpty()) {
          twins.put(child, found);
        }
        if (child.isList && (child.hasPlainArrays || !child.hasEmbeddedArrays)) {
          lists.add(child);
          lists.addAll(found);
        }
      }
    }
    return lists;
  }

  private void addNamesakes(Member member, Member under, List<Member> found) {
    String key = String.valueOf(member.key);
    String unprefixed = outline.withoutPrefix(key);
    for (Member other : under.children) {
      if (!other.equals(member) && (key.equals(other.key) || unprefixed.equals(other.key))) {
        found.add(other);
      }
    }
  }

  private boolean hasPrefix(Member member) {
    return member.key != null && !outline.withoutPrefix(member.key).equals(member.key);
  }

  private void addRules(Member parent, Member list, boolean clashes) {
    if (parent.equals(outline.document) || parent.key == null || list.key == null) {
      add(longest(parent, list.step()));
    } else if (!clashes) {
      add(parent.step() + list.step());
    } else {
      for (Member above : requireNonNull(parents.get(parent))) {
        add(longest(above, parent.step() + list.step()));
      }
    }
  }

  /** The steps up to a member and on from it: from the top, or as far up as there is one way. */
  private String longest(Member member, String onward) {
    StringBuilder rule = new StringBuilder(onward);
    Member at = member;
    // A rule's * does not match a key that starts with an underscore, so it stops short of those.
    while (!at.equals(outline.document) && !at.coversUnderscore) {
      rule.insert(0, at.step());
      List<Member> above = parents.getOrDefault(at, emptyList());
      if (above.size() != 1) {
        break;
      }
      at = above.get(0);
    }
    return at.equals(outline.document) ? "$" + rule : rule.toString();
  }

  private void add(String rule) {
    rules.add(rule.startsWith(".") ? rule.substring(1) : rule);
  }
}
