package dev.sameshape.tree;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.bytes.Words;
import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Numbers each distinct name from 1, so that names compare as ints.
 *
 * <p>Names outlive a document, because the next row mostly repeats them. When they grow too many,
 * all are forgotten between two documents and a new {@link #epoch} begins.
 */
public final class Names {
  public static final int NONE = 0;

  private static final int KEPT_NAMES = 1 << 12;
  private static final int KEPT_BYTES = 1 << 20;
  private static final int INITIAL_NAMES = 64;

  // Each name has four longs: its first three words, padded with zeros, and then its start in the
  // pool (high half), whether it needs an escape (the sign of the low half) and its length.
  private static final int ENTRY = 4;
  private static final int FACTS = 3;

  // A random seed, so that no document can be written to make its names collide.
  private final long seed = ThreadLocalRandom.current().nextLong();
  private final ByteBuilder pool = Limits.newBuffer();
  private long[] entries = new long[ENTRY * INITIAL_NAMES];
  private int[] hashes = new int[INITIAL_NAMES];

  /** An open-addressed table of names, at most half full. */
  private int[] slots = new int[2 * INITIAL_NAMES];

  private int count;
  private Object epoch = new Object();

  /** A token that stays the same for as long as names keep their numbers. */
  public Object epoch() {
    return epoch;
  }

  /** The number of a name in a buffer that has {@link Words#SLACK}. */
  public int intern(byte[] bytes, int start, int end) {
    int hash = hash(bytes, start, end);
    int mask = slots.length - 1;
    int slot = hash & mask;
    for (int name = slots[slot]; name != NONE; name = slots[slot]) {
      if (hashes[name] == hash && length(name) == end - start && isAt(name, bytes, start)) {
        return name;
      }
      slot = (slot + 1) & mask;
    }
    return add(bytes, start, end, hash, slot);
  }

  public int intern(Bytes name) {
    byte[] padded = new byte[name.length() + Words.SLACK];
    System.arraycopy(name.array(), name.start(), padded, 0, name.length());
    return intern(padded, 0, name.length());
  }

  /** Whether a buffer, which has {@link Words#SLACK} past this position, holds a name here. */
  public boolean isAt(int name, byte[] bytes, int at) {
    int entry = ENTRY * name;
    int length = length(name);
    if (length > Words.SHORT) {
      return isLongAt(name, bytes, at);
    }
    long third = (Words.get(bytes, at + 16) & Words.mask(length, 2)) ^ entries[entry + 2];
    long first = (Words.get(bytes, at) & Words.mask(length, 0)) ^ entries[entry];
    long second = (Words.get(bytes, at + 8) & Words.mask(length, 1)) ^ entries[entry + 1];
    return (first | second | third) == 0;
  }

  private boolean isLongAt(int name, byte[] bytes, int at) {
    return length(name) <= bytes.length - Words.SLACK - at
        && Words.equal(pool.array(), start(name), bytes, at, length(name));
  }

  /**
   * Copies a name that is short and needs no escape in JSON, and gives its length; for any other
   * gives -1. The buffer needs {@link Words#SLACK}.
   */
  public int copyIfSimple(int name, byte[] bytes, int at) {
    int entry = ENTRY * name;
    int length = (int) entries[entry + FACTS];
    if (length < 0 || length > Words.SHORT) {
      return -1;
    }
    Words.put(bytes, at + 16, entries[entry + 2]);
    Words.put(bytes, at, entries[entry]);
    Words.put(bytes, at + 8, entries[entry + 1]);
    return length;
  }

  /** The buffer that holds every name; adding a name may replace it. */
  public byte[] pool() {
    return pool.array();
  }

  public int start(int name) {
    return (int) (entries[ENTRY * name + FACTS] >>> 32);
  }

  public int length(int name) {
    return (int) entries[ENTRY * name + FACTS] & Integer.MAX_VALUE;
  }

  /** Whether JSON writes this name with no escape. */
  public boolean isPlain(int name) {
    return (int) entries[ENTRY * name + FACTS] >= 0;
  }

  public boolean startsWith(int name, char ascii) {
    return (byte) entries[ENTRY * name] == ascii;
  }

  /** Whether a name is one or more of the digits 0 to 9. */
  public boolean isDigits(int name) {
    return Bytes.areDigits(pool.array(), start(name), start(name) + length(name));
  }

  public Bytes bytes(int name) {
    return new Bytes(pool.array(), start(name), start(name) + length(name));
  }

  public String text(int name) {
    return bytes(name).toString();
  }

  private int hash(byte[] bytes, int start, int end) {
    int length = end - start;
    int head = Math.min(length, Words.SHORT);
    long hash = mix((seed + length) ^ (Words.get(bytes, start) & Words.mask(head, 0)));
    hash = mix(hash ^ (Words.get(bytes, start + 8) & Words.mask(head, 1)));
    for (int at = start + 16; at < end; at += 8) {
      hash = mix(hash ^ (Words.get(bytes, at) & Words.mask(Math.min(end - at, 8), 0)));
    }
    return (int) hash;
  }

  /** Two rounds: after one, a flipped top bit would come through whatever the seed. */
  private static long mix(long bits) {
    long once = bits * 0x9E3779B97F4A7C15L;
    long twice = (once ^ once >>> 32) * 0xD6E8FEB86659FD93L;
    return twice ^ twice >>> 32;
  }

  private int add(byte[] bytes, int start, int end, int hash, int slot) {
    int name = ++count;
    int length = end - start;
    for (int word = 0; word < FACTS; word++) {
      long mask = Words.mask(Math.min(length, Words.SHORT), word);
      entries[ENTRY * name + word] = Words.get(bytes, start + 8 * word) & mask;
    }
    long escapes = needsEscape(bytes, start, end) ? 1L << 31 : 0;
    entries[ENTRY * name + FACTS] = (long) pool.size() << 32 | escapes | length;
    pool.append(bytes, start, end);
    hashes[name] = hash;
    slots[slot] = name;
    if (count + 1 == hashes.length) {
      resize(2 * hashes.length);
    }
    return name;
  }

  private static boolean needsEscape(byte[] bytes, int start, int end) {
    int at = start;
    while (at < end) {
      long word = Words.get(bytes, at);
      int plain = Words.countUnmarked(Words.markJsonEscapes(word) | word);
      at += plain;
      if (plain < 8 && at < end && (bytes[at] >= 0 || Utf8.isSurrogate(bytes, at++))) {
        return true;
      }
    }
    return false;
  }

  private void resize(int capacity) {
    entries = Arrays.copyOf(entries, ENTRY * capacity);
    hashes = Arrays.copyOf(hashes, capacity);
    slots = new int[2 * capacity];
    int mask = slots.length - 1;
    for (int name = 1; name <= count; name++) {
      int slot = hashes[name] & mask;
      while (slots[slot] != NONE) {
        slot = (slot + 1) & mask;
      }
      slots[slot] = name;
    }
  }

  /** Forgets every name if there are too many to keep for the next document. */
  void trim() {
    if (count > KEPT_NAMES || pool.size() > KEPT_BYTES) {
      count = 0;
      epoch = new Object();
      pool.reset(0);
      if (hashes.length > 4 * KEPT_NAMES) {
        resize(INITIAL_NAMES);
      } else {
        Arrays.fill(slots, NONE);
      }
    }
  }
}
