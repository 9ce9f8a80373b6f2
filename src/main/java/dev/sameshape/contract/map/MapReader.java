package dev.sameshape.contract.map;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Rule;
import dev.sameshape.path.Matches;
import dev.sameshape.tree.Conventions;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Tree;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads a map: the members of one object, in order. As a list does, it is empty for none. */
final class MapReader {
  private final Field field;
  private final FieldPaths paths;
  private final FieldReader entry;
  private final Reading reading;
  private final Tree tree;
  private final Veil veil;
  private final Key valueKey = new Key(Conventions.VALUE);

  MapReader(Field field, FieldPaths paths, FieldReader entry, Reading reading) {
    this.field = field;
    this.paths = paths;
    this.entry = entry;
    this.reading = reading;
    tree = reading.tree;
    veil = reading.secrets.veilFor(field);
  }

  Map<Bytes, @Nullable Object> read(int from) {
    Matches objects = paths.find(from);
    Map<Bytes, @Nullable Object> entries = new LinkedHashMap<>();
    boolean reported = paths.reportStops(from);
    if (objects.size() > 1) {
      for (int i = 0; i < objects.size(); i++) {
        reading.leftovers.markRead(objects.nodes().get(i));
      }
      reading.report(
          field, paths.sought(objects.path(), from), Rule.REPEATED, objects.list(reading.buffer()));
      return entries;
    }
    int node = objects.size() == 0 ? Tree.NONE : objects.nodes().get(0);
    if (node != Tree.NONE && tree.isObject(node)) {
      int mark = reading.locator.enter(objects.path(), node, false);
      addMembers(node, entries);
      reading.locator.leave(mark);
    } else if (node != Tree.NONE && tree.isArray(node) && !tree.holdsNothing(node)) {
      reading.report(
          field, paths.place(objects, 0), Rule.REPEATED, objects.item(0, reading.buffer()));
      return entries;
    } else if (node != Tree.NONE && !tree.holdsNothing(node)) {
      reported |= reading.reportStop(field, node);
    }
    if (entries.isEmpty() && !reported && reading.requires(field)) {
      reading.report(field, paths.sought(from), Rule.MISSING, null);
    }
    return entries;
  }

  private void addMembers(int object, Map<Bytes, @Nullable Object> entries) {
    for (int at = tree.firstChild(object); at != Tree.NONE; at = tree.nextSibling(at)) {
      // An element that has only attributes also has an empty text, which no sender meant as a key.
      if (tree.key(at) == valueKey.in(tree) && tree.holdsNothing(at)) {
        reading.leftovers.markRead(at);
        continue;
      }
      if (veil.coversKey(at)) {
        continue;
      }
      if (reading.isTrial) {
        entries.clear();
      }
      Bytes key = reading.keepsHalfPairs ? tree.names().bytes(tree.key(at)) : tree.keyText(at);
      reading.countOutput(key.length());
      entries.put(key, entry.read(at));
      int value = tree.embedded().ifOpen(at);
      if (tree.holdsNothing(value)) {
        reading.leftovers.markRead(value);
      }
    }
  }
}
