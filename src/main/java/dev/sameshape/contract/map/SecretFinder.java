package dev.sameshape.contract.map;

import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.IntList;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Privacy;
import dev.sameshape.path.Finder;
import dev.sameshape.path.Matches;
import dev.sameshape.path.Opening;
import dev.sameshape.path.Path;
import dev.sameshape.path.Step;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Follows one path that leads to personal data, before any field is read, and hides what it finds.
 * Where the payload's shape keeps it from going on, it hides what the value may be in.
 */
final class SecretFinder {
  /** Null for a path of {@code ignore}. */
  private final @Nullable Field field;

  private final Path path;
  private final Finder finder;
  private final IntList trail = new IntList();
  private final Tree tree;
  private final Secrets secrets;
  private final CopyFinder copies;

  /** For each field within this one, the finders of its paths. */
  private final List<List<SecretFinder>> within;

  /** Whether all that those find lies in this one's value, and so is hidden with it. */
  private final boolean staysWithin;

  /** The last step that takes members, or null. */
  private final @Nullable Step last;

  /** Whether it has {@code *} or {@code ..}, which pass over a text without a word. */
  private final boolean isLoose;

  private final boolean namesNumbers;
  private long serial;
  private int lastStart;

  private SecretFinder(
      @Nullable Field field, Path path, Tree tree, Secrets secrets, CopyFinder copies) {
    this.field = field;
    this.path = path;
    this.tree = tree;
    this.secrets = secrets;
    this.copies = copies;
    List<Field> members =
        field == null
            ? emptyList()
            : field.isMap() ? singletonList(field.entry()) : field.members();
    within = ofFields(members, tree, secrets, copies);
    staysWithin =
        Field.withMembers(members).flatMap(member -> member.paths.stream()).allMatch(Path::isPlain);
    finder = new Finder(path).opening(within.isEmpty() ? Opening.NONE : Opening.ALL);
    finder.noteStops();
    finder.leaveTrail(trail);
    if (field != null && field.isList() && Field.allowNumbered(field.members())) {
      finder.listNumbered();
    }
    List<Step> steps = path.steps().stream().filter(step -> !step.picks()).collect(toList());
    last = steps.isEmpty() ? null : steps.get(steps.size() - 1);
    isLoose = steps.stream().anyMatch(s -> s.isWildcard() || s.reaches(Step.Reach.ANY_DEPTH));
    List<String> names =
        steps.stream().flatMap(step -> step.names().stream()).map(Key::text).collect(toList());
    namesNumbers = names.stream().anyMatch(name -> name.matches("\\d+"));
    names.forEach(name -> secrets.names.add(Step.localName(name)));
  }

  /** What hides the personal data of a record. */
  static IntConsumer of(Privacy privacy, Tree tree, Secrets secrets) {
    CopyFinder copies = new CopyFinder(privacy, tree, secrets);
    List<List<SecretFinder>> all = new ArrayList<>(ofFields(privacy.fields, tree, secrets, copies));
    privacy.ignored.forEach(
        path -> all.add(singletonList(new SecretFinder(null, path, tree, secrets, copies))));
    return record -> hideAll(all, record);
  }

  private static List<List<SecretFinder>> ofFields(
      List<Field> fields, Tree tree, Secrets secrets, CopyFinder copies) {
    return fields.stream()
        .filter(Field::holdsSensitive)
        .map(
            field ->
                field.paths.stream()
                    .map(path -> new SecretFinder(field, path, tree, secrets, copies))
                    .collect(toList()))
        .collect(toList());
  }

  private static void hideAll(List<List<SecretFinder>> fields, int from) {
    for (List<SecretFinder> paths : fields) {
      boolean isFound = false;
      for (SecretFinder each : paths) {
        isFound |= each.hideFrom(from, isFound);
      }
    }
  }

  /** Says whether the path has values. {@code isSpare} is whether an earlier one had. */
  private boolean hideFrom(int from, boolean isSpare) {
    int start = finder.start(tree, from);
    trail.clear();
    Matches found = finder.findAt(tree, start);
    // Records that share a start, as under $, would each hide all that it holds.
    if (start != Tree.NONE && (start != lastStart || serial != tree.serial())) {
      lastStart = start;
      serial = tree.serial();
      for (int i = 0; i < found.nodes().size(); i++) {
        hideValue(found.nodes().get(i), isSpare);
      }
      for (int i = 0; i < found.stops().size(); i++) {
        hide(found.stops().get(i));
      }
      trail.add(start);
      for (int i = 0; i < trail.size(); i++) {
        pass(trail.get(i));
      }
      if (isLoose) {
        search(start, false);
      }
    }
    return !found.nodes().isEmpty();
  }

  private void hideValue(int node, boolean isSpare) {
    boolean isMarked = field == null || field.sensitive;
    if (path.ending() == Path.Ending.KEY || path.ending() == Path.Ending.PATH) {
      int at = tree.holder(node);
      do {
        hideKey(at);
        at = tree.holder(tree.parent(at));
      } while (path.ending() == Path.Ending.PATH && at != Tree.NONE);
      return;
    }
    // In ["total.amount", "total"], the second path does not stand for all else in the total.
    boolean isAround = isSpare && secrets.marked.holdsHidden(node);
    // A struct at @ only groups its members.
    boolean isGroup = field != null && field.isStruct() && !field.isMap() && path.isSelf();
    boolean isHidden = isMarked && !isAround && !isGroup;
    if (isHidden) {
      hide(node);
      if (last != null && last.isWildcard()) {
        hideKey(tree.holder(node));
      }
    }
    if (field == null) {
      secrets.settled.add(node);
    } else if (!field.isMap()) {
      hideAll(isHidden && staysWithin ? emptyList() : within, node);
    } else if (tree.isObject(node)) {
      for (int at = tree.firstChild(node); at != Tree.NONE; at = tree.nextSibling(at)) {
        hideAll(within, at);
      }
    } else {
      hide(node);
    }
  }

  /** Looks at a node on the way. */
  private void pass(int passed) {
    int node = tree.embedded().ifOpen(passed);
    copies.lookAround(node);
    if (tree.holdsNothing(node)) {
      if (field == null && tree.parent(node) != Tree.NONE) {
        secrets.settled.add(node);
        secrets.marked.enterAround(node);
      }
    } else if (tree.isObject(node)
        && !isLoose
        && !namesNumbers
        && tree.names().isDigits(tree.key(tree.firstChild(node)))) {
      search(node, true); // a list as PHP writes it
    }
  }

  /**
   * Hides the last name's members in the documents that strings hold, and maybe those outside them.
   * A string that spells the name and cannot be searched is hidden whole.
   */
  private void search(int top, boolean takesMembers) {
    List<Key> names = last == null ? emptyList() : last.names();
    boolean isEnd = field == null || field.sensitive;
    for (int node = top; node != Tree.NONE; node = tree.following(node, top)) {
      for (int i = 0; i < names.size(); i++) {
        Key name = names.get(i);
        if (takesMembers && isEnd && tree.key(node) == name.in(tree)) {
          hideValue(node, false);
        } else if (mayHold(node, name)) {
          int document = isEnd ? tree.embedded().open(node) : node;
          if (document == node) {
            hide(node);
          } else {
            search(document, true);
          }
        }
      }
    }
  }

  private boolean mayHold(int node, Key name) {
    if (!tree.isString(node) || secrets.marked.holdsHidden(node)) {
      return false;
    } else if (tree.embedded().fault(node) != null) {
      return !tree.holdsNothing(node);
    }
    return startsAsDocument(tree, node)
        && tree.text(node).toString().contains(Step.bareName(name.text()));
  }

  static boolean startsAsDocument(Tree tree, int node) {
    if (!tree.isString(node)) {
      return false;
    }
    int first = Bytes.skipSpace(tree.buffer(node), tree.start(node), tree.end(node));
    return first < tree.end(node) && "{[<\"".indexOf(tree.buffer(node)[first]) >= 0;
  }

  private void hide(int node) {
    secrets.hide(node, field == null);
  }

  private void hideKey(int member) {
    secrets.hideKey(member, field == null);
  }
}
