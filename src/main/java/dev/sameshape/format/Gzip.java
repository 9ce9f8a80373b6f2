package dev.sameshape.format;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.UnquotingException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks gzip, and refuses a bomb before it takes memory. */
public final class Gzip {
  /** Up to this much is unpacked on trust. More is measured first. */
  private static final int TRUSTED_BYTES = 4 << 20;

  private static final int BUFFER_BYTES = 8192;

  private Gzip() {}

  /** Whether bytes start as gzip does, even after a cast to STRING has spoiled them. */
  public static boolean starts(Bytes bytes) {
    byte[] array = bytes.array();
    int at = bytes.start();
    return bytes.length() > 1
        && array[at] == 0x1F
        && (array[at + 1] == (byte) 0x8B || array[at + 1] == (byte) 0xEF);
  }

  /**
   * The text that gzip bytes hold: UTF-8, or what its mark or XML declaration names.
   *
   * @param counted how much of the limit on a document's size is spent already
   * @throws DataException if they are damaged, hold no text, or hold too much
   */
  public static Bytes text(Bytes packed, int counted) {
    if (!starts(packed)) {
      throw new DataException("the bytes are not gzip");
    }
    Document document = Document.binary(unpack(packed, counted));
    return Decoders.utf8(
        starts(document.bytes()) ? document.bytes() : document.decoded(Format.of(document)));
  }

  private static Bytes unpack(Bytes packed, int counted) {
    try {
      ByteArrayOutputStream trusted = new ByteArrayOutputStream();
      int size = 0;
      try (InputStream in = open(packed)) {
        byte[] chunk = new byte[buffer(packed)];
        for (int length = in.read(chunk); length >= 0; length = in.read(chunk)) {
          size += length;
          Limits.checkDocument((long) counted + size);
          trusted.write(chunk, 0, size <= TRUSTED_BYTES ? length : 0);
        }
      }
      if (size <= TRUSTED_BYTES) {
        return Bytes.of(trusted.toByteArray());
      }
      try (DataInputStream in = new DataInputStream(open(packed))) {
        byte[] all = new byte[size];
        in.readFully(all);
        return Bytes.of(all);
      }
    } catch (IOException damaged) {
      throw fault(damaged);
    }
  }

  /** What a gzip stream's failure means. */
  public static DataException fault(IOException failure) {
    return new UnquotingException(
        failure instanceof EOFException
            ? "the gzip data is cut off"
            : "the gzip data is damaged (" + failure.getMessage() + ")");
  }

  private static InputStream open(Bytes packed) throws IOException {
    InputStream in = new ByteArrayInputStream(packed.array(), packed.start(), packed.length());
    return new Unpacking(new Packed(in), buffer(packed));
  }

  /** For a small value, clearing a full buffer would take as long as unpacking. */
  private static int buffer(Bytes packed) {
    return (int) Math.min(BUFFER_BYTES, 2L * packed.length());
  }

  /** Unpacks every member. Only zeros may follow the last, as tapes and blocks add them. */
  public static InputStream open(InputStream packed) throws IOException {
    return new Unpacking(new Packed(packed), BUFFER_BYTES);
  }

  /** The JDK's stream stops without a word where no further member starts, as at a damaged one. */
  private static final class Unpacking extends GZIPInputStream {
    private static final int TRAILER_BYTES = 8;

    private final Packed packed;
    private long filled;

    Unpacking(Packed packed, int bufferBytes) throws IOException {
      super(packed, bufferBytes);
      this.packed = packed;
    }

    @Override
    protected void fill() throws IOException {
      super.fill();
      filled = packed.count;
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws IOException {
      int read = super.read(bytes, start, length);
      if (read < 0 && packed.goesOnAfter(filled - inf.getRemaining() + TRAILER_BYTES)) {
        throw new ZipException("other bytes follow its end");
      }
      return read;
    }
  }

  /** The JDK would throw this itself as it seeks a next member, but with a costly stack trace. */
  private static final class End extends EOFException {
    private static final long serialVersionUID = 1L;

    @Override
    public synchronized Throwable fillInStackTrace() {
      return this;
    }
  }

  /** Counts the bytes that are read, up to the last that is not zero. */
  private static final class Packed extends FilterInputStream {
    private long count;
    private long significant;

    Packed(InputStream in) {
      super(in);
    }

    @Override
    public int read() throws IOException {
      byte[] one = new byte[1];
      if (read(one, 0, 1) < 0) {
        throw new End();
      }
      return one[0] & 0xFF;
    }

    @Override
    public int read(byte[] bytes, int start, int length) throws IOException {
      int read = in.read(bytes, start, length);
      int last = read;
      while (last > 0 && bytes[start + last - 1] == 0) {
        last--;
      }
      significant = last > 0 ? count + last : significant;
      count += Math.max(0, read);
      return read;
    }

    /** With none, the JDK would not wait for a pipe's next member. */
    @Override
    public int available() {
      return 1;
    }

    boolean goesOnAfter(long position) throws IOException {
      byte[] rest = new byte[512];
      int read = 0;
      while (significant <= position && read >= 0) {
        read = read(rest, 0, rest.length);
      }
      return significant > position;
    }
  }
}
