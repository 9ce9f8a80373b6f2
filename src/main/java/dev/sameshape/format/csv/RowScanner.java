package dev.sameshape.format.csv;

import static dev.sameshape.bytes.Words.ONES;
import static dev.sameshape.format.csv.CsvDialect.has;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Capacity;
import dev.sameshape.bytes.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cells of one row after another. It throws nothing: a cell whose quotes are broken is
 * read as text and noted as the row's {@link #fault}, which in a title does no harm.
 */
final class RowScanner {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};

  /** A line feed stands at {@link #end}, with {@link Words#SLACK} past it. */
  final byte[] bytes;

  final int end;
  final CsvDialect dialect;

  /** Where the row starts, and where its line end is. */
  int start;

  int stop;
  int count;

  /** How many cells start with a quote. */
  int quoted;

  boolean hasLineBreak;

  /** Whether some cell is not its text until {@link #decode} has run. */
  boolean isEncoded;

  @Nullable String fault;
  int faultAt;

  /** Each cell's start and end. The end is complemented while the cell is encoded. */
  int[] bounds = new int[64];

  private int next;
  private boolean isCellEncoded;

  // The first byte of each part or, where the dialect lacks it, a line feed.
  private final byte delimiter;
  private final byte quote;
  private final byte escape;

  /** Outside quotes an escape is text, as Spark writes it, unless nothing is ever quoted. */
  private final byte plainEscape;

  /** Null unless one byte parts the cells, and no space or mark starts one. */
  private final @Nullable Stops stops;

  RowScanner(byte[] bytes, int from, int end, CsvDialect dialect) {
    this.bytes = bytes;
    this.end = end;
    this.dialect = dialect;
    next = from;
    delimiter = first(dialect.delimiter);
    quote = first(dialect.quote);
    escape = first(dialect.escape);
    plainEscape = dialect.quote.length == 0 ? escape : (byte) '\n';
    byte special = dialect.quote.length == 0 ? escape : quote;
    boolean isBare =
        dialect.delimiter.length == 1 && !dialect.isSpaced && dialect.textMark.length == 0;
    stops = isBare && special >= 0 ? new Stops(bytes, end, delimiter, special) : null;
  }

  private static byte first(byte[] part) {
    return part.length == 0 ? (byte) '\n' : part[0];
  }

  /** Where the row after this one starts. */
  int following() {
    return next;
  }

  /** Scans the next row, changing no byte; false at the end. */
  boolean next() {
    if (next >= end) {
      return false;
    }
    byte[] text = bytes;
    start = next;
    quoted = 0;
    hasLineBreak = false;
    isEncoded = false;
    fault = null;
    // Files that were joined each bring their mark.
    int at = has(text, start, BYTE_ORDER_MARK) ? start + BYTE_ORDER_MARK.length : start;
    count = 0;
    while (true) {
      at = stops == null || text[at] == quote ? at : bareCells(at, stops);
      int after = text[at] == quote && has(text, at, dialect.quote) ? quotedCell(at) : -1;
      at = after >= 0 ? after : dialect.textMark.length > 0 ? markedCell(at) : plainCell(at);
      if (isLineEnd(text[at])) {
        break;
      }
      at += dialect.delimiter.length;
      if (dialect.isSpaced && text[at] == ' ') {
        at++;
      }
    }
    stop = at;
    next = text[at] == '\r' && text[at + 1] == '\n' ? at + 2 : at + 1;
    return true;
  }

  /** Takes cells that hold no stop and end in the delimiter, and gives the start of the next. */
  private int bareCells(int from, Stops stops) {
    byte[] text = bytes;
    int[] slots = bounds;
    int slot = 2 * count;
    int cell = from;
    for (int span = from; ; span += Stops.SPAN) {
      for (long bits = stops.from(span); bits != 0; bits &= bits - 1) {
        int at = span + Long.numberOfTrailingZeros(bits);
        if (text[at] != delimiter || slot + 1 >= slots.length) {
          count = slot >> 1;
          return cell;
        }
        slots[slot++] = cell;
        slots[slot++] = at;
        cell = at + 1;
      }
    }
  }

  static boolean isLineEnd(byte b) {
    return b == '\n' || b == '\r';
  }

  /** Whether the line ends before and after the row are of different kinds. */
  boolean changesLineEnd() {
    return stop < end && lineEnds(start - 1, -1) != lineEnds(stop, 1);
  }

  /** A bit for each kind of byte in a run of line ends, since some writers double the CR. */
  private int lineEnds(int from, int step) {
    int kinds = 0;
    for (int at = from; at >= 0 && at < end && isLineEnd(bytes[at]); at += step) {
      kinds |= 1 << bytes[at];
    }
    return kinds;
  }

  /**
   * After a text mark, quotes are text, unless they enclose a delimiter within the line and no
   * further mark follows that.
   */
  private int markedCell(int from) {
    int plainEnd = plainCell(from);
    int opening = from + dialect.textMark.length;
    if (isLineEnd(bytes[plainEnd])
        || !has(bytes, from, dialect.textMark)
        || !has(bytes, opening, dialect.quote)
        || has(bytes, plainEnd + dialect.delimiter.length, dialect.textMark)) {
      return plainEnd;
    }
    RowScanner rest = new RowScanner(bytes, opening, end, dialect);
    if (rest.quotedCell(opening) <= plainEnd || rest.hasLineBreak) {
      return plainEnd;
    }
    count--;
    return quotedCell(opening);
  }

  private int plainCell(int from) {
    isCellEncoded = false;
    int at = skipText(from, delimiter, plainEscape);
    while (!endsCell(at)) {
      boolean isEscape = bytes[at] == plainEscape && has(bytes, at, dialect.escape);
      at = skipText(isEscape ? skipEscaped(at) : at + 1, delimiter, plainEscape);
    }
    addCell(from, at);
    return at;
  }

  private boolean endsCell(int at) {
    byte b = bytes[at];
    return isLineEnd(b)
        || (b == delimiter && (dialect.delimiter.length == 1 || has(bytes, at, dialect.delimiter)));
  }

  /** Gives the position after the cell, or -1 with a fault. */
  private int quotedCell(int opening) {
    quoted++;
    isCellEncoded = false;
    int size = dialect.quote.length;
    int at = opening + size;
    boolean isMultiline = false;
    while ((at = skipText(at, quote, escape)) < end) {
      if (has(bytes, at, dialect.quote)) {
        if (!has(bytes, at + size, dialect.quote)) {
          break;
        }
        isCellEncoded = true;
        at += 2 * size;
      } else if (has(bytes, at, dialect.escape)) {
        at = skipEscaped(at);
      } else {
        isMultiline |= isLineEnd(bytes[at]);
        isCellEncoded |= bytes[at++] == '\r';
      }
    }
    if (at >= end) {
      return fail(opening, "a quote in this row is never closed");
    }
    int after = at + size;
    while (!endsCell(after) && (bytes[after] == ' ' || bytes[after] == '\t')) {
      after++;
    }
    if (!endsCell(after)) {
      return fail(isMultiline ? opening : after, "text follows the closing quote of this cell");
    }
    hasLineBreak |= isMultiline;
    addCell(opening + size, at);
    return after;
  }

  private int fail(int at, String cause) {
    if (fault == null) {
      fault = cause;
      faultAt = at;
    }
    return -1;
  }

  /** The first of two bytes or of the control characters up to the carriage return. */
  private int skipText(int from, byte one, byte other) {
    long ones = ONES * (one & 0xFF);
    long others = ONES * (other & 0xFF);
    for (int at = from; ; at += 8) {
      long word = Words.get(bytes, at);
      long marks = zeros(word ^ ones) | zeros(word ^ others) | ((word - ONES * 14) & ~word);
      if (!Words.isUnmarked(marks)) {
        return at + Words.countUnmarked(marks);
      }
    }
  }

  /** As {@link Words#mark}, but sound outside ASCII too. */
  private static long zeros(long word) {
    return (word - ONES) & ~word;
  }

  private int skipEscaped(int escapeAt) {
    int at = escapeAt + dialect.escape.length;
    int length = escapedLength(at);
    isCellEncoded |= length > 0;
    return at + length;
  }

  /** The length of what stands after an escape; 0 if it needs none, and the escape is text. */
  private int escapedLength(int at) {
    if (has(bytes, at, dialect.escape)) {
      return dialect.escape.length;
    } else if (dialect.quote.length > 0) {
      return has(bytes, at, dialect.quote) ? dialect.quote.length : 0;
    } else if (at < end && isLineEnd(bytes[at])) {
      return bytes[at] == '\r' && bytes[at + 1] == '\n' && at + 1 < end ? 2 : 1;
    }
    return has(bytes, at, dialect.delimiter) ? dialect.delimiter.length : 0;
  }

  private void addCell(int from, int to) {
    int slot = 2 * count++;
    if (slot + 1 >= bounds.length) {
      bounds = Arrays.copyOf(bounds, Capacity.grown(bounds.length, slot + 2L));
    }
    int mark = dialect.textMark.length;
    bounds[slot] =
        mark > 0 && to - from >= mark && has(bytes, from, dialect.textMark) ? from + mark : from;
    bounds[slot + 1] = isCellEncoded ? ~to : to;
    isEncoded |= isCellEncoded;
  }

  /** Turns each cell into its text, in place. */
  void decode() {
    for (int slot = 0; isEncoded && slot < 2 * count; slot += 2) {
      if (bounds[slot + 1] < 0) {
        bounds[slot + 1] = decode(bounds[slot], ~bounds[slot + 1]);
      }
    }
  }

  private int decode(int from, int to) {
    int out = from;
    for (int at = from; at < to; ) {
      int length = 0;
      if (has(bytes, at, dialect.quote)) {
        length = dialect.quote.length;
        at += length;
      } else if (has(bytes, at, dialect.escape)) {
        length = escapedLength(at + dialect.escape.length);
        at += length > 0 ? dialect.escape.length : 0;
      }
      if (bytes[at] == '\r') { // it changes with the system that saved the file
        at += at + 1 < to && bytes[at + 1] == '\n' ? 2 : 1;
        bytes[out++] = '\n';
      } else {
        do {
          bytes[out++] = bytes[at++];
        } while (--length > 0);
      }
    }
    return out;
  }

  int start(int cell) {
    return bounds[2 * cell];
  }

  int end(int cell) {
    int bound = bounds[2 * cell + 1];
    return bound < 0 ? ~bound : bound;
  }

  boolean isBlank(int cell) {
    return Bytes.skipSpace(bytes, start(cell), end(cell)) == end(cell);
  }

  /** How many cells the row has, up to the last that is not blank. */
  int width() {
    int width = count;
    while (width > 0 && isBlank(width - 1)) {
      width--;
    }
    return width;
  }

  /** Only after {@link #decode}. */
  String text(int cell) {
    return new Bytes(bytes, start(cell), end(cell)).toString();
  }

  CellKind kind(int cell) {
    return CellKind.of(bytes, start(cell), end(cell));
  }
}
