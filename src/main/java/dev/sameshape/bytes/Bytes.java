package dev.sameshape.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.jspecify.annotations.Nullable;

/**
 * A view of part of a byte array, usually UTF-8 text. It does not own the array: a view of a reused
 * buffer is valid until that buffer's next use.
 */
public final class Bytes implements Comparable<Bytes> {
  private byte[] array;
  private int start;
  private int end;

  public Bytes(byte[] array, int start, int end) {
    this.array = array;
    this.start = start;
    this.end = end;
  }

  public static Bytes of(byte[] array) {
    return new Bytes(array, 0, array.length);
  }

  public static Bytes of(String text) {
    return of(text.getBytes(UTF_8));
  }

  public static @Nullable Bytes ofNullable(@Nullable String text) {
    return text == null ? null : of(text);
  }

  public byte[] array() {
    return array;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public int length() {
    return end - start;
  }

  /** A copy that the caller owns. */
  public byte[] toArray() {
    byte[] copy = new byte[end - start];
    System.arraycopy(array, start, copy, 0, copy.length);
    return copy;
  }

  /** These bytes less a leading UTF-8 byte order mark. */
  public Bytes withoutMark() {
    boolean marked =
        length() >= 3
            && array[start] == (byte) 0xEF
            && array[start + 1] == (byte) 0xBB
            && array[start + 2] == (byte) 0xBF;
    return marked ? new Bytes(array, start + 3, end) : this;
  }

  /** Whether this holds nothing but spaces, tabs and line ends. */
  public boolean isBlank() {
    return skipSpace(array, start, end) == end;
  }

  /** The first place in the array, from one on, where a text stands; or else the end. */
  public int find(Bytes text, int from) {
    for (int at = from; at + text.length() <= end; at++) {
      int same = 0;
      while (same < text.length() && array[at + same] == text.array[text.start + same]) {
        same++;
      }
      if (same == text.length()) {
        return at;
      }
    }
    return end;
  }

  /** These bytes less the white space at both ends. */
  public Bytes trimmed() {
    if (start < end && !isSpace(array[start]) && !isSpace(array[end - 1])) {
      return this;
    }
    int from = skipSpace(array, start, end);
    int to = skipSpaceBack(array, from, end);
    return new Bytes(array, from, to);
  }

  /** Whether some ASCII text stands at a position, and stops at or before {@code end}. */
  public static boolean has(byte[] array, int at, int end, String ascii) {
    for (int i = 0; i < ascii.length(); i++) {
      if (at + i >= end || array[at + i] != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a byte is white space, which XML and JSON define alike. */
  public static boolean isSpace(int b) {
    return b <= ' ' && (b == ' ' || b == '\n' || b == '\t' || b == '\r');
  }

  /** Whether a range is one or more of the digits 0 to 9. */
  public static boolean areDigits(byte[] array, int start, int end) {
    int at = start;
    while (at < end && array[at] >= '0' && array[at] <= '9') {
      at++;
    }
    return at == end && end > start;
  }

  /** The first position from {@code start} that is not white space, or {@code end}. */
  public static int skipSpace(byte[] array, int start, int end) {
    int at = start;
    while (at < end && isSpace(array[at])) {
      at++;
    }
    return at;
  }

  /** Where a range ends once the white space at its end is left off. */
  public static int skipSpaceBack(byte[] array, int start, int end) {
    int at = end;
    while (at > start && isSpace(array[at - 1])) {
      at--;
    }
    return at;
  }

  /** Orders by unsigned bytes, which for UTF-8 is the order of code points. */
  @Override
  public int compareTo(Bytes other) {
    int common = Math.min(length(), other.length());
    for (int i = 0; i < common; i++) {
      int difference = (array[start + i] & 0xFF) - (other.array[other.start + i] & 0xFF);
      if (difference != 0) {
        return difference;
      }
    }
    return length() - other.length();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Bytes)) {
      return false;
    }
    Bytes that = (Bytes) other;
    if (length() != that.length()) {
      return false;
    }
    int shift = that.start - start;
    int at = start;
    while (at <= end - 8 && Words.get(array, at) == Words.get(that.array, at + shift)) {
      at += 8;
    }
    while (at < end && array[at] == that.array[at + shift]) {
      at++;
    }
    return at == end;
  }

  @Override
  public int hashCode() {
    int hash = 0;
    for (int i = start; i < end; i++) {
      hash = 31 * hash + array[i];
    }
    return hash;
  }

  /** The bytes decoded as UTF-8. */
  @Override
  public String toString() {
    return new String(array, start, length(), UTF_8);
  }

  /** Points this at other bytes. Only {@link Views} does so, with the views that it lends. */
  Bytes moveTo(byte[] buffer, int from, int to) {
    if (array != buffer) {
      array = buffer; // storing a reference costs the garbage collector work
    }
    start = from;
    end = to;
    return this;
  }
}
