package dev.sameshape.bytes;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Reads, writes and tests eight bytes at a time, as one little-endian word.
 *
 * <p>A test gives <em>marks</em>: the high bit of each byte that passed. Only the first mark is
 * reliable, and a byte outside ASCII may be marked by any test, so a caller either stops at such
 * bytes too ({@code marks | word}) or clears them ({@code marks & ~word}).
 */
public final class Words {
  /** How far past the last byte of interest a buffer must reach for word access to be safe. */
  public static final int SLACK = 32;

  /** A run up to this long is handled as three words, with no loop. */
  public static final int SHORT = 24;

  /** A word whose bytes are all 1. */
  public static final long ONES = 0x0101010101010101L;

  private static final long HIGH_BITS = 0x8080808080808080L;
  private static final MethodHandle GET =
      access("GET", "getByBytes", MethodType.methodType(long.class, byte[].class, int.class));
  private static final MethodHandle PUT =
      access(
          "SET",
          "putByBytes",
          MethodType.methodType(void.class, byte[].class, int.class, long.class));

  private static final long[] MASKS = new long[4 * (SHORT + 1)];

  static {
    for (int i = 0; i < MASKS.length; i++) {
      int bytes = i / 4 - 8 * (i % 4);
      MASKS[i] = bytes >= 8 ? -1 : head(-1, Math.max(0, bytes));
    }
  }

  private Words() {}

  public static long get(byte[] bytes, int at) {
    try {
      return (long) GET.invokeExact(bytes, at);
    } catch (Throwable outOfBounds) {
      throw new IllegalStateException(outOfBounds);
    }
  }

  /** As {@link #get}, from an array that may lack {@link #SLACK}. Zeros stand past its end. */
  public static long getPadded(byte[] bytes, int at) {
    return at <= bytes.length - 8 ? get(bytes, at) : get(Arrays.copyOfRange(bytes, at, at + 8), 0);
  }

  public static void put(byte[] bytes, int at, long word) {
    try {
      PUT.invokeExact(bytes, at, word);
    } catch (Throwable outOfBounds) {
      throw new IllegalStateException(outOfBounds);
    }
  }

  /** Up to eight ASCII characters as a word. */
  public static long of(String ascii) {
    return get(Arrays.copyOf(Bytes.of(ascii).array(), 8), 0);
  }

  /** Marks the bytes that equal an ASCII character. */
  public static long mark(long word, char c) {
    return (word ^ (ONES * c)) - ONES;
  }

  /** The first position of an ASCII character in a range, or its end. It needs {@link #SLACK}. */
  public static int find(byte[] bytes, int start, int end, char c) {
    for (int at = start; at < end; at += 8) {
      long word = get(bytes, at);
      long marks = mark(word, c) & ~word;
      if (!isUnmarked(marks)) {
        return Math.min(at + countUnmarked(marks), end);
      }
    }
    return end;
  }

  /** Marks the bytes below the space character. */
  public static long markControls(long word) {
    return word - ONES * ' ';
  }

  /** Marks quotes, backslashes, control characters and the bytes outside ASCII. */
  public static long markJsonStops(long word) {
    // Flipping one bit makes the quote the least of the printable characters.
    return ((word ^ ONES * 2) - ONES * (' ' + 1)) | mark(word, '\\');
  }

  /** How many bytes at the start of a word equal this one. */
  public static int countLeading(long word, byte b) {
    return Long.numberOfTrailingZeros(word ^ ONES * b) >>> 3;
  }

  /** Marks the bytes other than A to Z and a to z. */
  public static long markAllButLetters(long word) {
    long lower = word | ONES * 0x20;
    return (lower - ONES * 'a') | (lower + ONES * (0x7F - 'z')) | word;
  }

  public static long markAllButDigits(long word) {
    return (word - ONES * '0') | (word + ONES * (0x7F - '9')) | word;
  }

  /** Marks the bytes that a JSON string must escape. */
  public static long markJsonEscapes(long word) {
    return mark(word, '"') | mark(word, '\\') | markControls(word);
  }

  /**
   * Whether no byte is marked. A loop that tests this, and adds a constant 8, lets the processor
   * load the next word without waiting for a count.
   */
  public static boolean isUnmarked(long marks) {
    return (marks & HIGH_BITS) == 0;
  }

  /** How many bytes stand before the first mark: 8 when there is none. */
  public static int countUnmarked(long marks) {
    return Long.numberOfTrailingZeros(marks & HIGH_BITS) >>> 3;
  }

  /** Of a run of up to {@link #SHORT} bytes, the bits that it fills in word 0, 1 or 2. */
  public static long mask(int length, int word) {
    return MASKS[4 * length + word];
  }

  /** The first 0 to 7 bytes of a word. */
  public static long head(long word, int bytes) {
    return word & ((1L << (bytes << 3)) - 1);
  }

  /** The number whose digits are a word's bytes, each from 0 to 9. */
  public static int number(long ones) {
    long tens = (ones * 10 + (ones >>> 8)) & 0x00FF00FF00FF00FFL;
    long thousands = (tens * 100 + (tens >>> 16)) & 0x0000FFFF0000FFFFL;
    return (int) (thousands * 10_000 + (thousands >>> 32));
  }

  /** Whether two ranges are equal. Both buffers need {@link #SLACK}. */
  public static boolean equal(byte[] a, int aStart, byte[] b, int bStart, int length) {
    int i = 0;
    for (; i + 8 <= length; i += 8) {
      if (get(a, aStart + i) != get(b, bStart + i)) {
        return false;
      }
    }
    return head(get(a, aStart + i) ^ get(b, bStart + i), length - i) == 0;
  }

  /** One machine access from Java 9 on, through an API that Java 8 bytecode cannot name. */
  private static MethodHandle access(String mode, String onJava8, MethodType type) {
    try {
      Class<?> modes;
      try {
        modes = Class.forName("java.lang.invoke.VarHandle$AccessMode");
      } catch (ClassNotFoundException java8) {
        return MethodHandles.lookup().findStatic(Words.class, onJava8, type);
      }
      Object view =
          MethodHandles.class
              .getMethod("byteArrayViewVarHandle", Class.class, ByteOrder.class)
              .invoke(null, long[].class, ByteOrder.LITTLE_ENDIAN);
      return (MethodHandle)
          Class.forName("java.lang.invoke.VarHandle")
              .getMethod("toMethodHandle", modes)
              .invoke(view, modes.getField(mode).get(null));
    } catch (ReflectiveOperationException missing) {
      throw new LinkageError("cannot access byte arrays by words", missing);
    }
  }

  static long getByBytes(byte[] bytes, int at) {
    long word = 0;
    for (int i = 7; i >= 0; i--) {
      word = word << 8 | (bytes[at + i] & 0xFF);
    }
    return word;
  }

  static void putByBytes(byte[] bytes, int at, long word) {
    for (int i = 0; i < 8; i++) {
      bytes[at + i] = (byte) (word >>> (8 * i));
    }
  }
}
