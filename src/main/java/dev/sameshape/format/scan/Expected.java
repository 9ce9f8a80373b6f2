package dev.sameshape.format.scan;

import dev.sameshape.bytes.Words;

/**
 * The name that stood at a place last time, kept as the very bytes to expect, such as {@code name>}
 * or {@code "name":}. Rows mostly repeat their names in the same order, and then a name costs one
 * comparison, with no scan and no lookup. A wrong guess only costs time.
 */
public final class Expected {
  private static final int HEAD = 16;
  private static final int TAIL = 24;

  /** What came after this last time. */
  public Expected next = this;

  int place;
  private int name;
  private int length;

  // The first two words and, of more bytes than that, the last three, which may overlap them.
  private long first;
  private long firstMask;
  private long second;
  private long secondMask;
  private long thirdLast;
  private long secondLast;
  private long last;

  /** Whether the expected bytes stand here. */
  public boolean isAt(byte[] bytes, int at) {
    long wrong = (Words.get(bytes, at + 8) & secondMask) ^ second;
    wrong |= (Words.get(bytes, at) & firstMask) ^ first;
    return wrong == 0 && (length <= HEAD || isTailAt(bytes, at, at + length));
  }

  private boolean isTailAt(byte[] bytes, int start, int end) {
    return Words.get(bytes, end - 8) == last
        && Words.get(bytes, end - 16) == secondLast
        && Words.get(bytes, Math.max(start, end - TAIL)) == thirdLast;
  }

  public int name() {
    return name;
  }

  /** How many bytes stood for the name. */
  public int length() {
    return length;
  }

  /** Learns that some bytes stand for a name, and says whether they are few enough to be kept. */
  public boolean learn(int name, byte[] bytes, int start, int end) {
    guess(name, end - start);
    if (length > HEAD + TAIL) {
      return false;
    } else if (length > HEAD) {
      last = Words.get(bytes, end - 8);
      secondLast = Words.get(bytes, end - 16);
      thirdLast = Words.get(bytes, Math.max(start, end - TAIL));
    }
    firstMask = Words.mask(Math.min(length, HEAD), 0);
    secondMask = Words.mask(Math.min(length, HEAD), 1);
    first = Words.get(bytes, start) & firstMask;
    second = Words.get(bytes, start + 8) & secondMask;
    return true;
  }

  /** Learns a name and its length, but no bytes. */
  public void guess(int name, int length) {
    this.name = name;
    this.length = length;
    // No bytes equal a word that has bits outside its mask.
    first = 1;
    firstMask = 0;
  }
}
