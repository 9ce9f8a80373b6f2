package dev.sameshape.contract.map;

import dev.sameshape.bytes.IntList;
import dev.sameshape.contract.Field;
import dev.sameshape.path.Finder;
import dev.sameshape.path.Matches;
import dev.sameshape.path.Opening;
import dev.sameshape.path.Path;
import dev.sameshape.path.ViolationPaths;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Tree;
import java.util.function.ToIntFunction;

/** Follows a field's paths, picks among them, and says where its values stand. */
final class FieldPaths {
  /** What a path found, from the least wanted to the most. */
  private enum Find {
    NOTHING,
    BLANK,
    OBJECT,
    WANTED
  }

  private static final Find[] FINDS = Find.values();

  private final Field field;
  private final Reading reading;
  private final ToIntFunction<Matches> rank = this::rank;

  /** How many of the paths the last search followed. */
  private int followed;

  private boolean hasStops;
  private boolean isSatisfied;

  private final Tree tree;
  private final ViolationPaths locator;
  private final Finder[] finders;

  FieldPaths(Field field, Reading reading, boolean tracksReads) {
    this.reading = reading;
    this.field = field;
    tree = reading.tree;
    locator = reading.locator;
    finders = field.paths.stream().map(Finder::new).toArray(Finder[]::new);
    for (Finder finder : finders) {
      finder.noteStops();
      finder.opening(opening(finder.path()));
      if (!field.isMap() && (field.isStruct() ? Field.takeText(field.members()) : field.isText())) {
        finder.keepElements();
      }
      if (field.isList() && Field.allowNumbered(field.members())) {
        finder.listNumbered();
      }
      if (tracksReads) {
        finder.leaveTrail(reading.leftovers.trail);
      }
    }
  }

  private Opening opening(Path path) {
    if (wantsMembers()) {
      return Opening.ALL;
    }
    return field.isList() && !(field.isText() && path.endsInText()) ? Opening.LISTS : Opening.NONE;
  }

  /** The values of the first path that has what the field wants, or else of the next best. */
  Matches find(int from) {
    Matches best = finders[0].find(tree, from);
    hasStops = !best.stops().isEmpty();
    Find bestFind = finders.length == 1 ? Find.WANTED : FINDS[best.verdict(rank)];
    for (followed = 1; followed < finders.length && bestFind != Find.WANTED; followed++) {
      Matches values = finders[followed].find(tree, from);
      hasStops |= !values.stops().isEmpty();
      Find find = FINDS[values.verdict(rank)];
      if (find.compareTo(bestFind) > 0) {
        best = values;
        bestFind = find;
      }
    }
    isSatisfied = followed > 1 && bestFind == Find.WANTED;
    return best;
  }

  /** The first path's value, if that is one scalar and nothing stood in the way; or else none. */
  int soleScalar(int from) {
    Matches values = finders[0].find(tree, from);
    int node = values.size() == 1 && values.stops().isEmpty() ? node(values, 0) : Tree.NONE;
    return node == Tree.NONE || tree.isContainer(node) || tree.isNull(node) ? Tree.NONE : node;
  }

  /** Whether a text that means "as before" stands in the place of the value, or on the way. */
  boolean findUnchanged(int from) {
    Matches best = find(from);
    for (int i = 0; i < followed; i++) {
      Matches values = finders[i].find(tree, from);
      IntList nodes = values.size() == 0 ? values.stops() : values.nodes();
      int node = nodes.size() == 1 ? values.textNode(nodes.get(0)) : Tree.NONE;
      if (node != Tree.NONE && (values == best || values.size() == 0) && isUnchanged(node)) {
        reading.leftovers.markRead(node);
        return true;
      }
    }
    return false;
  }

  /** For a map, Debezium sends one entry that has the text as its key. */
  private boolean isUnchanged(int node) {
    if (!tree.isContainer(node)) {
      return !tree.isNull(node) && field.meansUnchanged(tree.text(node));
    }
    int entry = field.isMap() && tree.isObject(node) ? tree.firstChild(node) : Tree.NONE;
    return entry != Tree.NONE
        && tree.nextSibling(entry) == Tree.NONE
        && field.meansUnchanged(tree.names().bytes(tree.key(entry)));
  }

  /**
   * Reports the plain values that stood in the last search's way, and says if any is a violation.
   */
  boolean reportStops(int from) {
    boolean any = false;
    for (int i = 0; hasStops && !reading.isTrial && i < followed; i++) {
      IntList stops = finders[i].find(tree, from).stops();
      for (int stop = 0; stop < stops.size(); stop++) {
        // A text that one path cannot decode is no fault where the next one reads what it needs.
        boolean excused =
            isSatisfied && i < followed - 1 && tree.embedded().fault(stops.get(stop)) != null;
        any |= !excused && reading.reportStop(field, stops.get(stop));
      }
    }
    return any;
  }

  @SuppressWarnings("EnumOrdinal") // It only indexes FINDS.
  private int rank(Matches values) {
    return judge(values).ordinal();
  }

  private Find judge(Matches values) {
    if (values.path().ending() != Path.Ending.VALUES) {
      return values.nodes().isEmpty() ? Find.NOTHING : Find.WANTED;
    }
    Find best = Find.NOTHING;
    for (int i = 0; i < values.size(); i++) {
      Find find = judge(node(values, i));
      best = find.compareTo(best) > 0 ? find : best;
    }
    return best;
  }

  private Find judge(int node) {
    if (tree.isNull(node)
        || (!tree.isContainer(node)
            && field.meansNull(tree.text(node), tree.kind(node) == Kind.NUMBER))) {
      return Find.NOTHING;
    } else if (tree.holdsNothing(node)) {
      return Find.BLANK;
    }
    return tree.isContainer(node) && !wantsMembers() ? Find.OBJECT : Find.WANTED;
  }

  private boolean wantsMembers() {
    return field.isStruct() || field.isMap();
  }

  /** The node that the field reads of a value; {@link Tree#NONE} if the path computes its text. */
  int node(Matches values, int index) {
    if (values.path().ending() != Path.Ending.VALUES) {
      return Tree.NONE;
    }
    int value = values.nodes().get(index);
    return wantsMembers() ? value : values.textNode(value);
  }

  /** Whether there are values, and all are blank strings that the contract gives no meaning. */
  boolean areBlank(Matches values) {
    for (int i = 0; i < values.size(); i++) {
      int node = node(values, i);
      if (node == Tree.NONE
          || !tree.isString(node)
          || judge(node) != Find.BLANK
          || field.codes.containsKey(field.conversion.code(tree.text(node), false))) {
        return false;
      }
    }
    return values.size() > 0;
  }

  /** Where a value stands. */
  String place(Matches values, int index) {
    if (values.path().ending() == Path.Ending.LIST) {
      return values.nodes().isEmpty() ? "$" : locator.of(tree.holder(values.nodes().get(0)));
    }
    int node = values.nodes().get(index);
    int mark = locator.enter(values.path(), node, field.isList());
    String place = locator.of(node);
    locator.leave(mark);
    return place;
  }

  /** Where one of the field's paths looks. */
  String sought(Path path, int from) {
    return locator.sought(path, finders[field.paths.indexOf(path)].start(tree, from), from);
  }

  /** Where the field's first path looks. */
  String sought(int from) {
    return sought(field.paths.get(0), from);
  }
}
