package dev.sameshape.format.json;

import static dev.sameshape.format.json.JsonTokens.opens;
import static dev.sameshape.format.scan.Source.skipSpace;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.format.scan.Expectations;
import dev.sameshape.format.scan.Expected;
import dev.sameshape.format.scan.Repeats;
import dev.sameshape.format.scan.Selection;
import dev.sameshape.format.scan.Source;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.Names;
import dev.sameshape.tree.Tree;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads RFC 8259 JSON, raw control characters in strings and, unless it is strict, what Python and
 * JavaScript write and documents in a row. Numbers keep their spelling, and the values of a
 * duplicated key gather into an array.
 *
 * <p>Each method takes the position of what it reads, and gives the one after it.
 */
public final class JsonReader {
  private final Tree tree;
  private final Names names;
  private final Source source = new Source("JSON");
  private final JsonTokens tokens;
  private final JsonSkipper skipper;
  private final Repeats repeats;
  private final Expectations expectations = new Expectations();

  /** The open objects and arrays, by depth from 1, so that nesting costs no stack. */
  private Level[] levels = {new Level()};

  public JsonReader(Tree tree) {
    this.tree = tree;
    names = tree.names();
    tokens = new JsonTokens(source, tree);
    skipper = new JsonSkipper(source, tokens);
    repeats = new Repeats(tree);
  }

  /**
   * Adds a document that is not blank to the tree, and gives its top node.
   *
   * @param selected what to build; null for all
   */
  public int read(Bytes document, @Nullable Selection selected, boolean strict) {
    source.load(document, tree, strict);
    expectations.follow(names);

    int top = tree.nextNode();
    int end = value(source.bytes(), source.skipSpace(source.start()), selected);
    if (end < source.end()) {
      readFurther(top, end, selected);
    }
    return top;
  }

  /** Makes a list of the first object or array and those that follow it. */
  private void readFurther(int top, int from, @Nullable Selection selected) {
    int last = Tree.NONE;
    int at = from;
    while (at < source.end()) {
      int first = source.bytes()[at];
      if (source.isStrict() || !tree.isContainer(top) || !opens(first)) {
        throw source.secondDocument(
            at,
            "expected the end of the document, which holds one value, but found "
                + Utf8.describe(source.bytes(), at));
      }
      last = last == Tree.NONE ? tree.startRow(top) : last;
      int next = tree.nextNode();
      at = value(source.bytes(), at, selected);
      tree.appendItem(last, next);
      last = next;
    }
  }

  /** A whole value at the top, and the white space after it. */
  private int value(byte[] bytes, int from, @Nullable Selection selected) {
    Level level = levels[0];
    level.open(Tree.NONE, false, Names.NONE, selected);
    if (!opens(bytes[from])) {
      return skipSpace(bytes, scalar(bytes, from, level, Names.NONE));
    }
    int at = from;
    int depth = 0;

    while (true) {
      if (opens(bytes[at])) {
        depth = deeper(depth, source, at);
        if (depth == levels.length) {
          levels = Arrays.copyOf(levels, depth + 1);
          levels[depth] = new Level();
        }
        boolean isObject = bytes[at++] == '{';
        level.add(tree, level.key, isObject ? Kind.OBJECT : Kind.ARRAY, 0, 0);
        levels[depth].open(level.last, isObject, level.childUnder(), level.inside);
      } else {
        if (level.repeatedBits != 0) {
          repeats.gather(level.node);
        }
        at++;
        if (--depth == 0) {
          return skipSpace(bytes, at);
        }
      }
      level = levels[depth];
      at = level.isObject ? members(bytes, at, level, depth) : items(bytes, at, level);
    }
  }

  /** An array's items, up to a bracket: its own closing one, or one that opens an item. */
  private int items(byte[] bytes, int from, Level array) {
    int at = skipSpace(bytes, from);
    while (bytes[at] != ']') {
      at = array.key == Names.NONE ? at : tokens.comma(bytes, at, false);
      array.key = Tree.itemKey(array.items++);
      if (opens(bytes[at])) {
        break;
      }
      at = skipSpace(bytes, scalar(bytes, at, array, array.key));
    }
    return at;
  }

  /** As {@link #items}, for an object. */
  private int members(byte[] bytes, int from, Level object, int depth) {
    Selection selection = object.selection;
    int key = object.key;
    Expected expected = expected(object, depth, key);
    int at = skipSpace(bytes, from);
    for (; bytes[at] != '}'; at = skipSpace(bytes, at)) {
      at = key == Names.NONE ? at : tokens.pastComma(bytes, at, true);
      if (!expected.next.isAt(bytes, at)) {
        expected.next = learnKey(bytes, at, object, depth);
      }
      expected = expected.next;
      at = skipSpace(bytes, at + expected.length());
      key = expected.name();

      int need = selection == null ? Selection.WHOLE : selection.need(names, key);
      boolean isKept = need != Selection.SKIP;
      if (isKept) {
        object.count(key);
      } else {
        object.leaveOut(tree, key);
      }
      if (!opens(bytes[at])) {
        at = scalar(bytes, at, isKept ? object : null, key);
      } else if (isKept) {
        object.key = key;
        object.inside = need == Selection.WHOLE ? null : selection;
        break;
      } else {
        at = skipper.skip(bytes, at, depth);
      }
    }
    return at;
  }

  /** Adds a value to an open level or, with none, only checks it. */
  private int scalar(byte[] bytes, int at, @Nullable Level level, int key) {
    int first = bytes[at];
    int end = first == '"' ? tokens.string(bytes, at) : tokens.unquoted(bytes, at);
    boolean isLoose = end == JsonTokens.NOT_STANDARD;
    end = isLoose ? tokens.loose(bytes, at) : end;
    if (level == null) {
      return end;
    }
    if (first == '"' || first == '\'') {
      level.add(tree, key, Kind.STRING, at + 1, tokens.textEnd());
    } else {
      Kind kind = first <= '9' ? Kind.NUMBER : first == 'n' ? Kind.NULL : Kind.BOOLEAN;
      level.add(tree, key, isLoose ? LooseWord.at(source, at).respell(bytes, at) : kind, at, end);
    }
    return end;
  }

  /** Reads a key that was not expected, with its colon and the white space around them. */
  private Expected learnKey(byte[] bytes, int from, Level object, int depth) {
    int quote = skipSpace(bytes, from);
    int keyEnd = tokens.key(bytes, quote);
    int key = names.intern(bytes, quote + 1, tokens.textEnd());
    int end = skipSpace(bytes, tokens.colon(bytes, keyEnd));
    object.unexpected = key;
    Expected expected = expected(object, depth, key);
    // Other keys were decoded in place, or would pass where the next reading is strict.
    if (bytes[quote] == '"' && tokens.textEnd() == keyEnd - 1 && names.isPlain(key)) {
      expected.learn(key, bytes, from, end);
    } else {
      expected.guess(key, end - from);
    }
    return expected;
  }

  /** The depth counts, since the indentation does. The factors keep places apart. */
  private Expected expected(Level object, int depth, int key) {
    return expectations.at(key + 4517 * (object.under + 4099 * depth));
  }

  static int deeper(int depth, Source source, int at) {
    if (depth == Limits.JSON_DEPTH) {
      throw Limits.tooDeep("JSON", Limits.JSON_DEPTH, source.position(at));
    }
    return depth + 1;
  }

  /** An open object or array. */
  private static final class Level {
    int node;
    boolean isObject;

    /** The nearest expected key that this stands under. */
    int under;

    /** What to build inside; null for all. */
    @Nullable Selection selection;

    /** The same for the child that is open. */
    @Nullable Selection inside;

    int last;
    int items;

    /** The key of the child that is open; {@link Names#NONE} before the first. */
    int key;

    /** The last key that was not the expected one. */
    int unexpected;

    long repeatedBits;
    private long keyBits;
    private boolean isPartial;

    void open(int node, boolean isObject, int under, @Nullable Selection selection) {
      this.node = node;
      this.isObject = isObject;
      this.under = under;
      this.selection = selection;
      last = Tree.NONE;
      inside = selection;
      items = 0;
      key = Names.NONE;
      unexpected = Names.NONE;
      repeatedBits = 0;
      keyBits = 0;
      isPartial = false;
    }

    /** An unexpected key may be an id, and then what it holds is like what the others do. */
    int childUnder() {
      return isObject && key != unexpected ? key : under;
    }

    void add(Tree tree, int key, Kind kind, int start, int end) {
      last = tree.add(node, last, key, kind, start, end);
    }

    void count(int key) {
      repeatedBits |= keyBits & Repeats.bit(key);
      keyBits |= Repeats.bit(key);
    }

    void leaveOut(Tree tree, int key) {
      if (!isPartial) {
        isPartial = true;
        add(tree, key, Kind.NULL, 0, 0);
      }
    }
  }
}
