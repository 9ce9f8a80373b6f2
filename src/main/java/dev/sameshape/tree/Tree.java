package dev.sameshape.tree;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Capacity;
import dev.sameshape.bytes.IntList;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.bytes.Views;
import dev.sameshape.bytes.Words;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One document, XML or JSON, in JSON's model. A node is an int; the whole tree is a few flat arrays
 * that the next document reuses, so it serves one thread.
 *
 * <p>A child of an object is a <em>member</em> and has a key; a child of an array is an
 * <em>item</em> and has an index. No two members of an object have the same key.
 */
public final class Tree {
  public static final int NONE = 0;

  // A node is the offset of its slots in one array.
  private static final int TAG = 0; // the kind, the flags, and the name with its XML prefix
  private static final int KEY = 1; // a member's name, or the complement of an item's index
  private static final int START = 2; // of a scalar's text
  private static final int FIRST = START; // child of a container
  private static final int END = 3;
  private static final int IS_ROW = END; // whether an array is documents in a row
  private static final int IS_NUMBERED = END; // whether an object is read as a list
  private static final int NEXT = 4;
  private static final int PARENT = 5;
  private static final int SLOTS = 6;
  private static final int ROOT = SLOTS;

  private static final int KIND = 7;
  private static final int IN_ATTRIBUTE_TEXT = 8;
  private static final int ATTRIBUTE = 16;
  private static final int PROSE = 32;
  private static final int PREFIXED_SHIFT = 6;

  /** Past this many members, an object that is searched gets an index. */
  private static final int WIDE = 512;

  private static final int INITIAL_SIZE = 64 * SLOTS;
  private static final Kind[] KINDS = Kind.values();

  private final Names names = new Names();
  private final ByteBuilder body = Limits.newBuffer();
  private final ByteBuilder attributeText = Limits.newBuffer();
  private final Map<Integer, Map<Integer, Integer>> wideObjects = new HashMap<>();
  private final Embedded embedded = new Embedded(this);
  private final Origins origins = new Origins(this);
  private int[] nodes = new int[INITIAL_SIZE];
  private int size = ROOT;
  private int documentBytes;
  private long serial;
  private boolean hasSurrogates;
  private @Nullable PartNote part;

  /** Empties the tree for a document of the given size. The first node added is the root. */
  public void reset(int documentBytes) {
    this.documentBytes = documentBytes;
    serial++;
    size = ROOT;
    hasSurrogates = false;
    part = null;
    wideObjects.clear();
    embedded.clear();
    names.trim();
    body.reset(documentBytes);
    attributeText.reset(documentBytes);
    if (Capacity.isOversized(4L * nodes.length, documentBytes)) {
      nodes = new int[INITIAL_SIZE];
    }
  }

  public Names names() {
    return names;
  }

  /** The documents and decoded texts that have been found in this one's strings. */
  public Embedded embedded() {
    return embedded;
  }

  public Origins origins() {
    return origins;
  }

  /** Where the document stands in a large file; null if it is whole. */
  public @Nullable PartNote part() {
    return part;
  }

  /** Makes the document that was just read a part of a file. */
  public void setPart(PartNote note) {
    part = note;
    note.renumber(this);
  }

  /** Takes note of a further document, which counts against the same limit. */
  public void extend(int moreBytes) {
    Limits.checkDocument((long) documentBytes + moreBytes);
    documentBytes += moreBytes;
    int enough = body.size() + moreBytes + (Limits.DOCUMENT_BYTES - documentBytes) + (8 << 20);
    body.reserve(moreBytes + Words.SLACK, enough);
  }

  /** The size of the documents that this was read from. */
  public int documentBytes() {
    return documentBytes;
  }

  /** A number that differs from one document to the next. */
  public long serial() {
    return serial;
  }

  /** Holds the text of scalars. For XML it is all of the element text, in reading order. */
  public ByteBuilder body() {
    return body;
  }

  /** Holds the text that is not part of the body, such as attribute values. */
  public ByteBuilder attributeText() {
    return attributeText;
  }

  // Reading

  public int root() {
    return ROOT;
  }

  /** Whether a node is the list that is made of several documents in a row. */
  public boolean isRow(int node) {
    return isArray(node) && nodes[node + IS_ROW] != 0;
  }

  /** Whether an object is read as the list of its values, and so is no level on the way up. */
  public boolean isNumbered(int node) {
    return isObject(node) && nodes[node + IS_NUMBERED] != 0;
  }

  /** Fills a list with the documents at a top: those of a row, or else the top itself. */
  public void documents(int top, IntList documents) {
    documents.clear();
    int document = isRow(top) ? firstChild(top) : top;
    for (; document != NONE; document = nextSibling(document)) {
      documents.add(document);
    }
  }

  /** The top of a node's document: the root or, of documents in a row, the one that holds it. */
  public int documentOf(int node) {
    int top = isString(ROOT) ? embedded.ifOpen(ROOT) : ROOT;
    for (int at = node; isRow(top) && at != NONE; at = origins.above(at)) {
      if (origins.above(at) == top) {
        return at;
      }
    }
    return ROOT;
  }

  public Kind kind(int node) {
    return KINDS[nodes[node + TAG] & KIND];
  }

  public boolean isNull(int node) {
    return (nodes[node + TAG] & KIND) == 0;
  }

  public boolean isString(int node) {
    return (nodes[node + TAG] & KIND) == Kind.STRING_CODE;
  }

  public boolean isObject(int node) {
    return (nodes[node + TAG] & KIND) == Kind.OBJECT_CODE;
  }

  public boolean isArray(int node) {
    return (nodes[node + TAG] & KIND) == Kind.ARRAY_CODE;
  }

  public boolean isContainer(int node) {
    return (nodes[node + TAG] & KIND) >= Kind.OBJECT_CODE;
  }

  public boolean isAttribute(int node) {
    return (nodes[node + TAG] & ATTRIBUTE) != 0;
  }

  /** Whether a text runs through child elements, as the 102 of {@code <a>1<b>0</b>2</a>} does. */
  public boolean isProse(int node) {
    return (nodes[node + TAG] & PROSE) != 0;
  }

  public boolean isItem(int node) {
    return nodes[node + KEY] < 0;
  }

  /** In a part of a file, its index need not be 0. */
  public boolean isFirstItem(int node) {
    return isItem(node) && (index(node) == 0 || firstChild(parent(node)) == node);
  }

  /** Whether an array is XML's repeated elements, each of which means what it would alone. */
  public boolean isRepeats(int node) {
    return isArray(node) && origins.isXml(node);
  }

  /** Whether a node is an item of an array that the sender wrote as one. */
  public boolean isListed(int node) {
    return isItem(node) && !isRow(parent(node)) && !isRepeats(parent(node));
  }

  /** A member's key. It is {@link Names#NONE} for the root and negative for an item. */
  public int key(int node) {
    return nodes[node + KEY];
  }

  public int index(int item) {
    return ~nodes[item + KEY];
  }

  /** The key as XML wrote it, if that had a prefix; otherwise {@link Names#NONE}. */
  public int prefixedKey(int node) {
    return nodes[node + TAG] >>> PREFIXED_SHIFT;
  }

  public int parent(int node) {
    return nodes[node + PARENT];
  }

  public int firstChild(int container) {
    return nodes[container + FIRST];
  }

  public int nextSibling(int node) {
    return nodes[node + NEXT];
  }

  /** An object's member with this key, or {@link #NONE}. */
  public int member(int object, int key) {
    int member = firstChild(object);
    while (member != NONE && key(member) != key) {
      member = nextSibling(member);
    }
    return member;
  }

  /**
   * As {@link #member}, in a time that does not grow with the object however often it is asked. The
   * object must not change afterwards.
   */
  public int lookUp(int object, int key) {
    int member = firstChild(object);
    for (int passed = 0; member != NONE && key(member) != key; member = nextSibling(member)) {
      if (++passed == WIDE) {
        return wideObjects.computeIfAbsent(object, this::membersByKey).getOrDefault(key, NONE);
      }
    }
    return member;
  }

  private Map<Integer, Integer> membersByKey(int object) {
    Map<Integer, Integer> members = new HashMap<>();
    for (int member = firstChild(object); member != NONE; member = nextSibling(member)) {
      members.put(key(member), member);
    }
    return members;
  }

  /**
   * A number that grows with a node's place in the document, even where repeats were gathered. An
   * array ties with its first item, and an element's text with its first child. It holds within the
   * document that starts at {@code top}.
   */
  int order(int node, int top) {
    int at = node;
    while (at != top && isFirstItem(at)) {
      at = parent(at); // it stands where the first repeat did
    }
    int next = nextSibling(at);
    return next != NONE && next < at ? next : at;
  }

  /** The member that holds a value, past any arrays; the root if there is none. */
  public int holder(int node) {
    int holder = node;
    while (isItem(holder)) {
      holder = parent(holder);
    }
    return holder;
  }

  /** The object that holds a value, past any arrays, or {@link #NONE}. */
  public int owner(int node) {
    return parent(holder(node));
  }

  /** The node after this one in document order, within {@code top}, or {@link #NONE}. */
  public int following(int node, int top) {
    return isContainer(node) && firstChild(node) != NONE ? firstChild(node) : after(node, top);
  }

  /** As {@link #following}, but past the node's own children. */
  public int after(int node, int top) {
    for (int at = node; at != top; at = parent(at)) {
      if (nextSibling(at) != NONE) {
        return nextSibling(at);
      }
    }
    return NONE;
  }

  /**
   * The next node in the order of creation, or {@link #NONE}. It is faster than document order, but
   * also meets the nodes that an edit cut off.
   */
  public int nextCreated(int node) {
    return node + SLOTS < size ? node + SLOTS : NONE;
  }

  /** Whether no node above this one was turned into a scalar. */
  public boolean isAttached(int node) {
    int above = parent(node);
    while (above != NONE && isContainer(above)) {
      above = parent(above);
    }
    return above == NONE;
  }

  /** The text of a string, or the spelling of a number or boolean, valid until the next reset. */
  public Bytes text(int scalar) {
    return wellFormed(exactText(scalar));
  }

  /** As {@link #text}, with any half of a surrogate pair still in it. */
  public Bytes exactText(int scalar) {
    return new Bytes(buffer(scalar), start(scalar), end(scalar));
  }

  /** As {@link #exactText(int)}, in a view that is lent. */
  public Bytes exactText(int scalar, Views views) {
    return views.of(buffer(scalar), start(scalar), end(scalar));
  }

  /** Whether a node is null, a blank string, {@code []} or <code>{}</code>. */
  public boolean holdsNothing(int node) {
    if (isContainer(node)) {
      return firstChild(node) == NONE;
    } else if (isNull(node) || start(node) == end(node)) {
      return true;
    }
    byte[] text = buffer(node);
    return text[start(node)] <= ' ' && Bytes.skipSpace(text, start(node), end(node)) == end(node);
  }

  /** A member's key as text. */
  public Bytes keyText(int member) {
    return wellFormed(names.bytes(key(member)));
  }

  /** The buffer with a scalar's text, for hot paths that avoid {@link #text}. */
  public byte[] buffer(int scalar) {
    return ((nodes[scalar + TAG] & IN_ATTRIBUTE_TEXT) == 0 ? body : attributeText).array();
  }

  public int start(int scalar) {
    return nodes[scalar + START];
  }

  public int end(int scalar) {
    return nodes[scalar + END];
  }

  /** Whether a JSON escape brought in half a surrogate pair, which UTF-8 cannot carry. */
  public boolean hasSurrogates() {
    return hasSurrogates;
  }

  /** Text from this tree as a STRING can hold it: with U+FFFD for half a surrogate pair. */
  public Bytes wellFormed(Bytes text) {
    if (!hasSurrogates) {
      return text;
    }
    byte[] bytes = text.toArray();
    for (int i = 0; i < bytes.length; i++) {
      if (Utf8.isSurrogate(bytes, i)) {
        Utf8.encode(0xFFFD, bytes, i);
      }
    }
    return Bytes.of(bytes);
  }

  // Building

  /** The value that stands for an item's index where a member has its key. */
  public static int itemKey(int index) {
    return ~index;
  }

  /** The node that will be added next. */
  public int nextNode() {
    return size;
  }

  int[] copyNodes() {
    return Arrays.copyOf(nodes, size);
  }

  /** Fills an empty tree with what {@link #copyNodes} gave. */
  void setNodes(int[] copy) {
    reserve(copy.length / SLOTS);
    System.arraycopy(copy, 0, nodes, 0, copy.length);
    size = copy.length;
  }

  /** Forgets all that was added since these were the sizes. */
  void cutBack(int nextNode, int bodyBytes, int documentBytes) {
    size = nextNode;
    body.setSize(bodyBytes);
    this.documentBytes = documentBytes;
  }

  /** Gives a further document's top node the key and parent of a node, which stays as it is. */
  void standIn(int top, int node) {
    nodes[top + PARENT] = parent(node);
    nodes[top + KEY] = key(node);
    setPrefixedKey(top, prefixedKey(node));
  }

  /**
   * Adds a node right after {@code previous}, or first when that is {@link #NONE}. A scalar's text
   * is a range of the body; a container starts empty, with a range of zeros.
   */
  public int add(int parent, int previous, int key, Kind kind, int start, int end) {
    int link = previous == NONE ? parent + FIRST : previous + NEXT;
    int node = allocate(1);
    int[] slots = nodes;
    slots[node + PARENT] = parent;
    slots[node + TAG] = kind.code;
    slots[node + KEY] = key;
    slots[node + START] = start;
    slots[node + END] = end;
    slots[node + NEXT] = parent == NONE ? NONE : slots[link];
    slots[link] = node;
    return node;
  }

  /**
   * Fills an empty object with strings, and gives the last, or {@link #NONE}.
   *
   * @param bounds the start and the end of each
   */
  public int addStrings(int object, int[] keys, int[] bounds, int count) {
    int first = allocate(count);
    int[] slots = nodes;
    int next = NONE;
    for (int i = count - 1; i >= 0; i--) {
      int node = first + i * SLOTS;
      slots[node + PARENT] = object;
      slots[node + TAG] = Kind.STRING_CODE;
      slots[node + KEY] = keys[i];
      slots[node + START] = bounds[2 * i];
      slots[node + END] = bounds[2 * i + 1];
      slots[node + NEXT] = next;
      next = node;
    }
    slots[object + FIRST] = next;
    return count == 0 ? NONE : size - SLOTS;
  }

  /** Gives the first of some new nodes. */
  private int allocate(int count) {
    int node = size;
    long needed = node + (long) count * SLOTS;
    if (needed > nodes.length) {
      nodes = Arrays.copyOf(nodes, Capacity.grown(nodes.length, needed));
    }
    size = (int) needed;
    return node;
  }

  /** Makes room at once, so that a huge document does not hold two copies while it grows. */
  public void reserve(int nodeCount) {
    long needed = size + (long) nodeCount * SLOTS;
    if (needed > nodes.length) {
      nodes = Arrays.copyOf(nodes, Capacity.grown(0, needed));
    }
  }

  /** Turns a node into a scalar whose text is a range of the body. */
  public void setScalar(int node, Kind kind, int start, int end) {
    nodes[node + TAG] = (nodes[node + TAG] & ~(KIND | IN_ATTRIBUTE_TEXT)) | kind.code;
    nodes[node + START] = start;
    nodes[node + END] = end;
  }

  /** Marks a string as an XML attribute, whose text is a range of the attribute text. */
  public void markAttribute(int node) {
    nodes[node + TAG] |= ATTRIBUTE | IN_ATTRIBUTE_TEXT;
  }

  public void markNumbered(int object) {
    nodes[object + IS_NUMBERED] = 1;
  }

  public void markProse(int node) {
    nodes[node + TAG] |= PROSE;
  }

  public void markSurrogates() {
    hasSurrogates = true;
  }

  public void setKey(int node, int key) {
    nodes[node + KEY] = key;
  }

  public void setPrefixedKey(int node, int key) {
    nodes[node + TAG] |= key << PREFIXED_SHIFT;
  }

  /** Takes a child out of its container. {@code previous} is the one before, or {@link #NONE}. */
  public void remove(int node, int previous) {
    nodes[previous == NONE ? parent(node) + FIRST : previous + NEXT] = nextSibling(node);
  }

  /** Makes a removed node the new last item of the array that {@code lastItem} ends. */
  public void appendItem(int lastItem, int node) {
    nodes[lastItem + NEXT] = node;
    nodes[node + NEXT] = NONE;
    nodes[node + KEY] = itemKey(index(lastItem) + 1);
    nodes[node + PARENT] = parent(lastItem);
  }

  /** Turns a node into an empty container. */
  public void setEmpty(int node, Kind container) {
    setScalar(node, container, NONE, 0);
  }

  /** Turns a node into an array of one, and gives the item that now has its content. */
  public int wrapInArray(int node) {
    return pushDown(node, Kind.ARRAY, itemKey(0), nodes[node + TAG]);
  }

  /** Turns a document into a row of documents, and gives the first. */
  public int startRow(int top) {
    int first = wrapInArray(top);
    nodes[top + IS_ROW] = 1;
    return first;
  }

  /** Turns a node into an object of one member, and gives that member. */
  public int wrapInObject(int node, int key) {
    return pushDown(node, Kind.OBJECT, key, nodes[node + TAG] & (KIND | IN_ATTRIBUTE_TEXT));
  }

  private int pushDown(int node, Kind container, int key, int tag) {
    int inner = allocate(1);
    nodes[inner + TAG] = tag;
    nodes[inner + KEY] = key;
    nodes[inner + START] = start(node);
    nodes[inner + END] = end(node);
    nodes[inner + NEXT] = NONE;
    nodes[inner + PARENT] = node;
    if (isContainer(inner)) {
      for (int child = firstChild(inner); child != NONE; child = nextSibling(child)) {
        nodes[child + PARENT] = inner;
      }
    }
    setScalar(node, container, inner, 0);
    return inner;
  }
}
