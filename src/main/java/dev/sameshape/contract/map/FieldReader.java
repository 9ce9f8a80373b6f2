package dev.sameshape.contract.map;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.contract.Conversion;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Layout;
import dev.sameshape.contract.Rule;
import dev.sameshape.contract.Violation;
import dev.sameshape.path.Matches;
import dev.sameshape.path.Path;
import dev.sameshape.path.PlainPaths;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Tree;
import dev.sameshape.value.Cells;
import dev.sameshape.value.Packed;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads one field of a record or struct. A bad value costs its own cell and nothing else. */
final class FieldReader {
  /** Stands for a value that was there but was reported, so that no default takes its place. */
  private static final Object REPORTED = new Object();

  private final Field field;
  private final Reading reading;
  private final Tree tree;
  private final Veil veil;
  private final boolean tracksReads;
  private final FieldPaths paths;
  private final StructReader members;

  private final @Nullable MapReader map;
  private final boolean needsMembers;
  private final Conversion conversion;
  private final @Nullable Bytes separator;
  private final boolean isPlain;
  private final boolean isText;
  private final boolean isTime;
  private final Packed.Parser parser;

  FieldReader(Field field, Reading reading, Layout layout, boolean tracksReads) {
    needsMembers = Field.needMembers(field.members(), layout.format);
    conversion = field.conversion;
    separator = field.split == null ? null : Utf8.encodeWithHalfPairs(field.split);
    isPlain = field.isPlain();
    isText = field.isText();
    isTime = field.type().isTime();
    boolean mayLose = isTime && reading.clocks != null && !reading.clocks.hasPacked;
    parser = mayLose ? Packed.Parser.NOTHING : conversion.parser();
    this.field = field;
    this.reading = reading;
    this.tracksReads = tracksReads;
    tree = reading.tree;
    veil = reading.secrets.veilFor(field);
    paths = new FieldPaths(field, reading, tracksReads);
    members =
        new StructReader(field.members(), member -> !field.isMap(), reading, layout, tracksReads);
    map =
        field.isMap()
            ? new MapReader(
                field, paths, new FieldReader(field.entry(), reading, layout, tracksReads), reading)
            : null;
  }

  /**
   * Sets a cell to the field's value in a record or struct.
   *
   * @param plain what {@link PlainPaths} found at the field's first path
   */
  void read(int from, int plain, Cells cells, int cell) {
    // The usual case needs no list of matches: a value that is there, and of its type.
    int node = plain == PlainPaths.UNSURE && isPlain ? paths.soleScalar(from) : plain;
    if (node > Tree.NONE
        && veil.showsAllOf(node)
        && !tree.hasSurrogates()
        && setClean(node, cells, cell)) {
      reading.countOutput(tree.end(node) - tree.start(node));
      if (tracksReads) {
        reading.leftovers.markRead(node);
      }
    } else {
      boolean isAbsent = plain == Tree.NONE && field.paths.size() == 1 && !field.isRequired();
      cells.set(cell, isAbsent ? fallback(from) : read(from));
    }
  }

  /** The field's value in a record or struct: a list for a list field, otherwise maybe null. */
  @Nullable Object read(int from) {
    if (field.mayBeUnchanged() && paths.findUnchanged(from)) {
      reading.unchanged.accept(field);
      return map != null ? Collections.emptyMap() : field.isList() ? Collections.emptyList() : null;
    } else if (map != null) {
      return field.retired ? Collections.emptyMap() : map.read(from);
    } else if (field.constant) {
      return fallback(from);
    }
    Matches values = paths.find(from);
    Object value = field.isList() ? list(values) : single(values, from);
    if (paths.reportStops(from) && value == null) {
      return field.isList() ? Collections.emptyList() : null;
    }
    if (reading.requires(field)) {
      requireValue(value, values, from);
    }
    if (value == null) {
      return fallback(from);
    }
    return value == REPORTED ? null : value;
  }

  /** Sets a cell to a scalar, unless that is blank or of another type. */
  private boolean setClean(int node, Cells cells, int cell) {
    byte[] bytes = tree.buffer(node);
    int start = tree.start(node);
    int end = tree.end(node);
    long packed = isText || tree.isProse(node) ? Packed.NONE : parser.parse(bytes, start, end);
    if (packed != Packed.NONE) {
      cells.setPacked(cell, packed);
      return true;
    }
    int first = Bytes.skipSpace(bytes, start, end);
    if (first == end) {
      return false;
    }
    Object value =
        isText
            ? reading.views.of(bytes, start, end)
            : convert(node, bytes, first, Bytes.skipSpaceBack(bytes, first, end));
    cells.set(cell, value);
    return value != null;
  }

  /** Where the field looks in a record or struct. */
  String sought(int from) {
    return paths.sought(from);
  }

  private @Nullable Object single(Matches values, int from) {
    if (values.size() > 1) {
      if (field.isStruct()) {
        reading.requireWhole();
      }
      markAllRead(values);
      String place = paths.sought(values.path(), from);
      reading.report(field, place, Rule.REPEATED, veil.list(values, reading.buffer()));
      return REPORTED;
    }
    if (values.size() == 0) {
      return null;
    }
    if (!field.isStruct() && veil.covers(values, 0)) {
      markAllRead(values);
      reading.violations.accept(
          new Violation(field, paths.place(values, 0), Rule.TYPE, null, Violation.MARKED));
      return REPORTED;
    }
    return field.isStruct() ? struct(values, 0) : scalar(values, 0, text(values, 0));
  }

  /** The members, or null for none. */
  private @Nullable Object list(Matches values) {
    List<@Nullable Object> items = new ArrayList<>(values.size());
    for (int i = 0; i < values.size(); i++) {
      if (reading.isTrial) {
        items.clear();
      }
      if (isBlankList(values, i) || isLeftOut(values, i)) {
        continue;
      }
      if (field.isStruct()) {
        Object struct = struct(values, i);
        items.add(struct == REPORTED ? null : struct);
      } else if (separator == null) {
        items.add(item(values, i, text(values, i)));
      } else {
        addParts(values, i, separator, items);
      }
    }
    return items.isEmpty() ? null : items;
  }

  /**
   * Whether a value is {@code ""} in the place of the list, as some JSON writers put it. In XML it
   * is an empty element.
   */
  private boolean isBlankList(Matches values, int index) {
    if (values.path().ending() != Path.Ending.VALUES) {
      return false;
    }
    int node = values.nodes().get(index);
    return tree.isString(node)
        && !tree.isItem(node)
        && !tree.origins().isXml(node)
        && (field.isStruct()
            ? tree.holdsNothing(node)
            : values.size() == 1 && paths.areBlank(values));
  }

  /** Whether an item is hidden. A hidden text in the place of a struct is still to be reported. */
  private boolean isLeftOut(Matches values, int index) {
    if (!field.isStruct()) {
      return veil.covers(values, index);
    }
    int node = values.nodes().get(index);
    return tree.isContainer(node) && veil.covers(node);
  }

  private void addParts(Matches values, int index, Bytes separator, List<@Nullable Object> items) {
    Bytes text = text(values, index);
    if (text == null || field.meansNull(text, false)) {
      return;
    }
    for (int start = text.start(); start < text.end(); ) {
      int end = text.find(separator, start);
      Bytes part = new Bytes(text.array(), start, end).trimmed();
      if (part.length() > 0) {
        reading.countOutput(0);
        items.add(item(values, index, part));
      }
      start = end + separator.length();
    }
  }

  /** A member of a list. One with no value keeps its place, as null or as the default. */
  private @Nullable Object item(Matches values, int index, @Nullable Bytes text) {
    Object value = scalar(values, index, text);
    if (value == null && field.fallback.size() == 1) {
      return storable(field.fallback.get(0), () -> paths.place(values, index));
    }
    return value == REPORTED ? null : value;
  }

  private @Nullable Object struct(Matches values, int index) {
    int node = paths.node(values, index);
    if (tracksReads) {
      reading.leftovers.trail.add(node);
    }
    if (tree.isNull(node)) {
      return null;
    }
    int mark = reading.locator.enter(values.path(), node, field.isList());
    reading.countOutput(field.members().size());
    boolean stray = needsMembers && !tree.isContainer(node) && !tree.holdsNothing(node);
    Object struct = stray && reading.reportStop(field, node) ? REPORTED : members.read(node);
    reading.locator.leave(mark);
    return struct;
  }

  private @Nullable Bytes text(Matches values, int index) {
    if (tracksReads && values.path().ending() == Path.Ending.VALUES) {
      reading.leftovers.markRead(paths.node(values, index));
    } else if (values.path().ending() == Path.Ending.LIST) {
      markAllRead(values);
    }
    Bytes text = veil.text(values, index, reading.buffer());
    reading.countOutput(text == null ? 0 : text.length());
    return text;
  }

  private void markAllRead(Matches values) {
    for (int i = 0; tracksReads && i < values.nodes().size(); i++) {
      reading.leftovers.markRead(values.nodes().get(i));
    }
  }

  /** A converted and checked value, null for no value, or {@link #REPORTED}. */
  private @Nullable Object scalar(Matches values, int index, @Nullable Bytes written) {
    if (written == null) {
      return null;
    }
    int node = paths.node(values, index);
    if (field.meansNull(written, isNumber(node))) {
      return null;
    }
    Bytes text = conversion.comparable(written);
    Object value;
    Bytes code = field.codes.isEmpty() ? null : conversion.code(written, isNumber(node));
    if (code != null && field.codes.containsKey(code)) {
      value = field.codes.get(code);
      if (!reading.canStore(value)) {
        reading.report(field, paths.place(values, index), Rule.TYPE, written);
        return REPORTED;
      }
    } else if (text.length() == 0 && !isText) {
      return null;
    } else {
      value = convert(node, text);
      if (value == null) {
        reading.report(field, paths.place(values, index), Rule.TYPE, written);
        return REPORTED;
      }
    }
    Rule broken = value != null && reading.checking ? broken(value) : null;
    if (broken != null) {
      reading.report(field, paths.place(values, index), broken, written);
    }
    return value instanceof Bytes && !reading.keepsHalfPairs
        ? tree.wellFormed((Bytes) value)
        : value;
  }

  /** The value in the field's type, or null if it has none that would be stored unchanged. */
  private @Nullable Object convert(int node, Bytes text) {
    if (isText) {
      return field.scalar && node != Tree.NONE && tree.isContainer(node) ? null : text;
    }
    return convert(node, text.array(), text.start(), text.end());
  }

  private @Nullable Object convert(int node, byte[] bytes, int start, int end) {
    if (node != Tree.NONE && tree.isProse(node)) {
      return null;
    }
    Object value = conversion.convert(bytes, start, end, isNumber(node));
    return isTime && !reading.canStore(value) ? null : value;
  }

  private boolean isNumber(int node) {
    return node != Tree.NONE && tree.kind(node) == Kind.NUMBER;
  }

  private @Nullable Rule broken(Object value) {
    boolean blank = value instanceof Bytes && ((Bytes) value).isBlank();
    if (blank && field.isRequired() && !field.isList()) {
      return null; // it is reported as empty
    }
    boolean duplicate = field.isUnique() && !blank && reading.isDuplicate(field, value);
    Rule broken =
        field.checks.broken(value instanceof Bytes ? tree.wellFormed((Bytes) value) : value);
    return broken == null && duplicate ? Rule.DUPLICATE : broken;
  }

  private void requireValue(@Nullable Object value, Matches values, int from) {
    boolean defaulted = !field.fallback.isEmpty() && (value == null || !isText);
    // A blank in a list of structs is a member, whose own fields say what it lacks.
    if (defaulted || value == REPORTED || (value != null && field.isList() && field.isStruct())) {
      return;
    }
    if (paths.areBlank(values)) {
      reading.report(field, paths.place(values, 0), Rule.EMPTY, null);
    } else if (value == null) {
      reading.report(field, paths.sought(from), Rule.MISSING, null);
    }
  }

  /** The default or constant, which is checked like any value; or else null or an empty list. */
  private @Nullable Object fallback(int from) {
    for (int i = 0; reading.checking && i < field.fallback.size(); i++) {
      Object value = field.fallback.get(i);
      Rule broken = broken(value);
      if (broken != null) {
        reading.report(field, paths.sought(from), broken, Bytes.of(Conversion.text(value)));
      }
    }
    List<? extends @Nullable Object> values = field.fallback;
    if (isTime && !values.isEmpty()) {
      List<@Nullable Object> times = new ArrayList<>();
      field.fallback.forEach(time -> times.add(storable(time, () -> paths.sought(from))));
      values = times;
    }
    if (field.isList()) {
      return values;
    }
    return values.isEmpty() ? null : values.get(0);
  }

  /** A value that the contract gives, unless it is a time that this engine would change. */
  private @Nullable Object storable(Object value, Supplier<String> place) {
    if (reading.canStore(value)) {
      return value;
    }
    reading.report(field, place.get(), Rule.TYPE, Bytes.of(Conversion.text(value)));
    return null;
  }
}
