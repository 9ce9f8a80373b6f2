package dev.sameshape.format.json;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.bytes.Words;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Names;
import dev.sameshape.tree.Tree;
import org.jspecify.annotations.Nullable;

/**
 * Writes compact JSON in UTF-8 on the row path, escaping only what must be. It puts in the commas.
 * Off that path, use {@link JsonText}.
 */
public final class JsonWriter {
  private static final Bytes NULL = Bytes.of("null");
  private static final String ESCAPED = "\"\\\b\f\n\r\t";
  private static final String ESCAPES = "\"\\bfnrt";

  /** More than a simple key, a value's quotes and the words that overshoot them take. */
  private static final int ROOM = 2 * Words.SLACK;

  private static final long QUOTE_COLON = '"' | ':' << 8;

  private final ByteBuilder out;
  private final int start;

  /** Appends one value to a buffer. */
  public JsonWriter(ByteBuilder out) {
    this.out = out;
    start = out.size();
  }

  /** A view of what was written. */
  public Bytes text() {
    return out.from(start);
  }

  /** A mark to {@link #undo} back to. */
  public int mark() {
    return out.size();
  }

  public void undo(int mark) {
    out.setSize(mark);
  }

  public JsonWriter open(Kind container) {
    next().append(container == Kind.OBJECT ? '{' : '[');
    return this;
  }

  public JsonWriter close(Kind container) {
    out.append(container == Kind.OBJECT ? '}' : ']');
    return this;
  }

  public JsonWriter key(Bytes name) {
    writeString(name, next());
    out.append(':');
    return this;
  }

  /** The key of an object's member, and nothing for an item. */
  public JsonWriter keyOf(Tree tree, int child) {
    return tree.isItem(child) ? this : key(tree.names().bytes(tree.key(child)));
  }

  public JsonWriter string(Bytes text) {
    writeString(text, next());
    return this;
  }

  /** A value that is JSON already, such as a number's spelling; null is JSON's null. */
  public JsonWriter json(@Nullable Bytes value) {
    next().append(value == null ? NULL : value);
    return this;
  }

  public JsonWriter node(Tree tree, int node) {
    write(tree, node, false, next());
    return this;
  }

  /** An array's item, or an object's member with its key. */
  public void child(Tree tree, int node) {
    write(tree, node, true, next());
  }

  private ByteBuilder next() {
    return isAtAValue() ? out : out.append(',');
  }

  /** Whether no comma is due. No value ends as a key or an opening bracket does. */
  public boolean isAtAValue() {
    int last = out.size() == start ? ':' : out.array()[out.size() - 1];
    return last == ':' || last == '{' || last == '[';
  }

  /**
   * Appends a node and all below it. It walks by links, so depth costs no stack.
   *
   * <p>The buffer and the position stay in locals while keys are simple and strings need no escape.
   * Anything else goes through {@code out}.
   */
  private static void write(Tree tree, int top, boolean withKey, ByteBuilder out) {
    Names names = tree.names();
    byte[] bytes = out.array();
    int at = out.size();
    int node = top;
    while (true) {
      int length = tree.isContainer(node) ? 0 : tree.end(node) - tree.start(node);
      if (length + ROOM > bytes.length - at) {
        out.setSize(at);
        bytes = out.reserve(length + ROOM);
      }

      if ((withKey || node != top) && !tree.isItem(node)) {
        bytes[at] = '"';
        int keyLength = names.copyIfSimple(tree.key(node), bytes, at + 1);
        if (keyLength >= 0) {
          at += 1 + keyLength;
          Words.put(bytes, at, QUOTE_COLON);
          at += 2;
        } else {
          out.setSize(at);
          writeString(names.bytes(tree.key(node)), out);
          bytes = out.append(':').reserve(length + ROOM);
          at = out.size();
        }
      }

      if (tree.isContainer(node)) {
        bytes[at++] = (byte) (tree.isObject(node) ? '{' : '[');
        if (tree.firstChild(node) != Tree.NONE) {
          node = tree.firstChild(node);
          continue;
        }
        bytes[at++] = closer(tree, node);
      } else if (copyIfPlain(tree, node, bytes, at)) {
        at += length + 2;
      } else {
        out.setSize(at);
        writeScalar(tree, node, out);
        bytes = out.reserve(ROOM);
        at = out.size();
      }

      while (node != top && tree.nextSibling(node) == Tree.NONE) {
        node = tree.parent(node);
        if (at + ROOM > bytes.length) {
          out.setSize(at);
          bytes = out.reserve(ROOM);
        }
        bytes[at++] = closer(tree, node);
      }
      if (node == top) {
        out.setSize(at);
        return;
      }
      bytes[at++] = ',';
      node = tree.nextSibling(node);
    }
  }

  /** Appends a node and gives a view of its JSON text. */
  public static Bytes text(Tree tree, int node, ByteBuilder out) {
    int start = out.size();
    write(tree, node, false, out);
    return out.from(start);
  }

  private static void writeString(Bytes text, ByteBuilder out) {
    writeEscaped(text.array(), text.start(), text.end(), out.append('"'));
  }

  private static byte closer(Tree tree, int container) {
    return (byte) (tree.isObject(container) ? '}' : ']');
  }

  /** Copies a string, by whole words and in its quotes, and says whether it needed no escape. */
  private static boolean copyIfPlain(Tree tree, int scalar, byte[] bytes, int quote) {
    if (!tree.isString(scalar) || tree.hasSurrogates()) {
      return false;
    }
    byte[] text = tree.buffer(scalar);
    int at = tree.start(scalar);
    int end = tree.end(scalar);
    int shift = quote + 1 - at;
    bytes[quote] = '"';
    for (; ; at += 8) {
      long word = Words.get(text, at);
      Words.put(bytes, at + shift, word);
      long escapes = Words.markJsonEscapes(word) & ~word;
      if (end - at <= 8) {
        bytes[end + shift] = '"';
        return Words.countUnmarked(escapes) >= end - at;
      } else if (!Words.isUnmarked(escapes)) {
        return false;
      }
    }
  }

  private static void writeScalar(Tree tree, int node, ByteBuilder out) {
    if (tree.isNull(node)) {
      out.append(NULL);
    } else if (tree.isString(node)) {
      writeEscaped(tree.buffer(node), tree.start(node), tree.end(node), out.append('"'));
    } else {
      out.append(tree.buffer(node), tree.start(node), tree.end(node));
    }
  }

  /** Writes the rest of a string, and its closing quote. */
  private static void writeEscaped(byte[] text, int start, int end, ByteBuilder out) {
    int run = start;
    for (int at = start; at < end; at++) {
      int b = text[at];
      if (b < 0 ? Utf8.isSurrogate(text, at) : b < ' ' || b == '"' || b == '\\') {
        writeEscape(b < 0 ? Utf8.decode(text, at, 3) : b, out.append(text, run, at));
        run = at + (b < 0 ? 3 : 1);
      }
    }
    out.append(text, run, end).append('"');
  }

  private static void writeEscape(int c, ByteBuilder out) {
    int which = ESCAPED.indexOf(c);
    out.append('\\').append(which < 0 ? 'u' : ESCAPES.charAt(which));
    for (int shift = 12; which < 0 && shift >= 0; shift -= 4) {
      out.append("0123456789ABCDEF".charAt(c >> shift & 15));
    }
  }
}
