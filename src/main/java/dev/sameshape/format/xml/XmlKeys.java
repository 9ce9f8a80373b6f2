package dev.sameshape.format.xml;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Words;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.NameTable;
import dev.sameshape.tree.Names;

/** What follows from each XML name as written: its prefix and its keys. Each is worked out once. */
final class XmlKeys {
  private static final int NO_PREFIX = -1;

  private final Names names;
  private final ByteBuilder scratch = Limits.newBuffer();
  private final NameTable prefixes = new NameTable();
  private final NameTable elementKeys = new NameTable();
  private final NameTable attributeKeys = new NameTable();
  private XmlOptions options = XmlOptions.DEFAULT;
  private Bytes attributePrefix = Bytes.of(options.attributePrefix);

  XmlKeys(Names names) {
    this.names = names;
  }

  void begin(XmlOptions newOptions) {
    prefixes.follow(names);
    elementKeys.follow(names);
    attributeKeys.follow(names);
    if (!newOptions.equals(options)) {
      options = newOptions;
      attributePrefix = Bytes.of(options.attributePrefix);
      elementKeys.clear();
      attributeKeys.clear();
    }
  }

  /** A name's prefix, or {@link Names#NONE}. */
  int prefix(int name) {
    int prefix = prefixes.get(name);
    if (prefix == Names.NONE) {
      prefix = findPrefix(name);
      prefixes.set(name, prefix);
    }
    return Math.max(prefix, Names.NONE);
  }

  private int findPrefix(int name) {
    byte[] pool = names.pool();
    int start = names.start(name);
    int last = start + names.length(name) - 1;
    int colon = start;
    for (int others = 8; others == 8 && colon < last; colon += others) {
      long word = Words.get(pool, colon);
      others = Words.countUnmarked(Words.mark(word, ':') & ~word);
    }
    return colon > start && colon < last ? names.intern(pool, start, colon) : NO_PREFIX;
  }

  /** A name less its prefix. */
  int local(int name) {
    int prefix = prefix(name);
    if (prefix == Names.NONE) {
      return name;
    }
    int start = names.start(name);
    return names.intern(names.pool(), start + names.length(prefix) + 1, start + names.length(name));
  }

  int elementKey(int name) {
    int key = elementKeys.get(name);
    return key != Names.NONE ? key : findElementKey(name);
  }

  private int findElementKey(int name) {
    int prefix = findPrefix(name);
    int key = prefix == NO_PREFIX || options.keeps(names.text(name)) ? name : local(name);
    elementKeys.set(name, key);
    return key;
  }

  /** A name behind the attribute prefix. */
  int attributeKey(int name) {
    int key = attributeKeys.get(name);
    if (key == Names.NONE) {
      int start = names.start(name);
      scratch.reset(0);
      scratch.append(attributePrefix).append(names.pool(), start, start + names.length(name));
      key = names.intern(scratch.array(), 0, scratch.size());
      attributeKeys.set(name, key);
    }
    return key;
  }
}
