package dev.sameshape.bytes;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.Supplier;

/**
 * A reusable, growing run of bytes, with {@link Words#SLACK} past its end. Views of it stay valid
 * while it grows, until it is cut back.
 */
public final class ByteBuilder {
  private static final int INITIAL_BYTES = 256;

  private byte[] bytes = new byte[INITIAL_BYTES];
  private int size;
  private final int mostBytes;
  private final Supplier<RuntimeException> whenFull;

  public ByteBuilder(int mostBytes, Supplier<RuntimeException> whenFull) {
    this.mostBytes = mostBytes;
    this.whenFull = whenFull;
  }

  /** Empties this for a document of the given size, letting go of what a huge one left. */
  public void reset(int documentBytes) {
    size = 0;
    if (Capacity.isOversized(bytes.length, documentBytes)) {
      bytes = new byte[INITIAL_BYTES];
    }
  }

  public int size() {
    return size;
  }

  /** Cuts this back, or takes in bytes that were written straight into its array. */
  public void setSize(int size) {
    this.size = size;
  }

  public byte[] array() {
    return bytes;
  }

  /** Reads a stream to its end. {@code checkSize} sees the size as it grows, and may throw. */
  public ByteBuilder appendAll(InputStream in, LongConsumer checkSize) throws IOException {
    byte[] chunk = new byte[8192];
    for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
      checkSize.accept((long) size + length);
      append(chunk, 0, length);
    }
    return this;
  }

  /** Makes room for more bytes and gives the array to write them into. */
  public byte[] reserve(int more) {
    if (more > bytes.length - Words.SLACK - size) {
      if ((long) size + more > mostBytes) {
        throw whenFull.get();
      }
      int capacity = Capacity.grown(bytes.length, (long) size + more);
      bytes = Arrays.copyOf(bytes, Math.min(capacity, mostBytes) + Words.SLACK);
    }
    return bytes;
  }

  /**
   * As {@link #reserve}, for a buffer that should never need more than {@code enough}. The old and
   * the new array are both held for a moment, and a heap may have no room for two large ones, so
   * from a quarter of that size it grows once, to all of it.
   */
  public void reserve(int more, int enough) {
    if (more > bytes.length - Words.SLACK - size
        && Capacity.grown(bytes.length, (long) size + more) > enough / 4
        && more <= enough - size) {
      bytes = Arrays.copyOf(bytes, enough + Words.SLACK);
    }
    reserve(more);
  }

  public ByteBuilder append(char ascii) {
    reserve(1)[size++] = (byte) ascii;
    return this;
  }

  public ByteBuilder append(byte[] from, int start, int end) {
    System.arraycopy(from, start, reserve(end - start), size, end - start);
    size += end - start;
    return this;
  }

  public ByteBuilder append(Bytes more) {
    return append(more.array(), more.start(), more.end());
  }

  public ByteBuilder append(String text) {
    return append(Bytes.of(text));
  }

  /** A view of the bytes from {@code start} on. */
  public Bytes from(int start) {
    return new Bytes(bytes, start, size);
  }

  @Override
  public String toString() {
    return from(0).toString();
  }
}
