package dev.sameshape.format.csv;

import static dev.sameshape.bytes.Words.ONES;

import dev.sameshape.bytes.Words;

/**
 * A bit for each byte that may end a cell: one of two ASCII characters, or a control character up
 * to the carriage return. It marks a stretch of text ahead in one pass, so that finding one cell
 * need not wait for the end of the last.
 */
final class Stops {
  /** How many bytes one answer covers. */
  static final int SPAN = 56;

  private static final int STRETCH = 2048;
  private static final long LOW_BITS = ONES * 0x7F;

  private final byte[] text;
  private final int end;
  private final byte one;
  private final byte other;
  private final byte[] bits = new byte[STRETCH / 8];
  private int first = -STRETCH;

  /** The text needs {@link Words#SLACK} past its end. */
  Stops(byte[] text, int end, byte one, byte other) {
    this.text = text;
    this.end = end;
    this.one = one;
    this.other = other;
  }

  /** Lowest bit first. No position may be less than the last, and bits past the end are noise. */
  long from(int at) {
    if (at - first > STRETCH - Long.SIZE) {
      mark(at);
    }
    return Words.head(Words.get(bits, (at - first) >> 3) >>> ((at - first) & 7), SPAN / 8);
  }

  private void mark(int from) {
    first = from;
    long ones = ONES * one;
    long others = ONES * other;
    int words = Math.min(bits.length, (end - from) / 8 + 1);
    for (int i = 0; i < words; i++) {
      long word = Words.get(text, from + 8 * i);
      long low = word & LOW_BITS;
      long passed =
          ((low ^ ones) + LOW_BITS) & ((low ^ others) + LOW_BITS) & (low + ONES * (0x7F - '\r'));
      // The product gathers each byte's high bit in its last byte.
      bits[i] = (byte) ((~(passed | word | LOW_BITS) * 0x0002040810204081L) >>> 56);
    }
  }
}
