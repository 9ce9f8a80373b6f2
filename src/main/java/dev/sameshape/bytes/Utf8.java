package dev.sameshape.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.Arrays;
import java.util.Locale;

/** UTF-8, one character at a time, for readers that stay on bytes. */
public final class Utf8 {
  private Utf8() {}

  public static boolean isContinuation(int b) {
    return (b & 0xC0) == 0x80;
  }

  /**
   * The length of the character outside ASCII that starts here, or 0 if the bytes are not valid:
   * cut off, overlong, a surrogate or past U+10FFFF. An ASCII byte must end the buffer.
   */
  public static int validLength(byte[] bytes, int at) {
    int lead = bytes[at] & 0xFF;
    int second = bytes[at + 1] & 0xFF;
    if (!isContinuation(second)) {
      return 0;
    }
    if (lead < 0xE0) {
      return lead >= 0xC2 ? 2 : 0;
    }
    if (!isContinuation(bytes[at + 2])) {
      return 0;
    }
    if (lead < 0xF0) {
      return lead == (second < 0xA0 ? 0xE0 : 0xED) ? 0 : 3;
    }
    int plane = (lead & 0x0F) << 2 | (second >> 4 & 3);
    return plane >= 1 && plane <= 16 && isContinuation(bytes[at + 3]) ? 4 : 0;
  }

  /** How many bytes at the start of a text are valid. */
  public static int validPrefix(Bytes text) {
    ByteBuffer input = ByteBuffer.wrap(text.array(), text.start(), text.length());
    CharsetDecoder decoder = UTF_8.newDecoder();
    char[] ignored = new char[Math.min(text.length() + 2, 4096)];
    CoderResult result;
    do {
      result = decoder.decode(input, CharBuffer.wrap(ignored), true);
    } while (result.isOverflow());
    return input.position() - text.start();
  }

  /** Skips three-byte characters from U+1000 to U+CFFF, which hold most CJK text. */
  public static int skipCommon(byte[] bytes, int from) {
    int at = from;
    while (true) {
      int three = (int) Words.get(bytes, at);
      int lead = three & 0xFF;
      if ((three & 0xC0C000) != 0x808000 || lead < 0xE1 || lead > 0xEC) {
        return at;
      }
      at += 3;
    }
  }

  /** The character of two to four valid bytes. */
  public static int decode(byte[] bytes, int at, int length) {
    int c = bytes[at] & (0x7F >> length);
    for (int i = 1; i < length; i++) {
      c = c << 6 | (bytes[at + i] & 0x3F);
    }
    return c;
  }

  /** Writes a character and gives the position after it. */
  public static int encode(int c, byte[] bytes, int at) {
    if (c < 0x80) {
      bytes[at] = (byte) c;
      return at + 1;
    }
    int end = at;
    if (c < 0x800) {
      bytes[end++] = (byte) (0xC0 | c >> 6);
    } else if (c < 0x10000) {
      bytes[end++] = (byte) (0xE0 | c >> 12);
      bytes[end++] = continuation(c >> 6);
    } else {
      bytes[end++] = (byte) (0xF0 | c >> 18);
      bytes[end++] = continuation(c >> 12);
      bytes[end++] = continuation(c >> 6);
    }
    bytes[end] = continuation(c);
    return end + 1;
  }

  private static byte continuation(int bits) {
    return (byte) (0x80 | (bits & 0x3F));
  }

  /** Whether half a surrogate pair, which only a JSON escape can bring in, is encoded here. */
  public static boolean isSurrogate(byte[] bytes, int at) {
    return bytes[at] == (byte) 0xED && (bytes[at + 1] & 0xFF) >= 0xA0;
  }

  /** The character that starts here, as a message names it. */
  public static String describe(byte[] bytes, int at) {
    int length = bytes[at] >= 0 ? 1 : validLength(bytes, at);
    if (length == 0) {
      return String.format(Locale.ROOT, "invalid UTF-8 (byte 0x%02X)", bytes[at] & 0xFF);
    }
    int c = length == 1 ? bytes[at] : decode(bytes, at, length);
    String code = String.format(Locale.ROOT, "U+%04X", c);
    if (Character.isISOControl(c) || !Character.isDefined(c)) {
      return "the character " + code;
    }
    return "'" + new String(Character.toChars(c)) + (length == 1 ? "'" : "' (" + code + ")");
  }

  /** Encodes text, and keeps half a surrogate pair as a tree does. */
  public static Bytes encodeWithHalfPairs(String text) {
    byte[] bytes = new byte[3 * text.length()];
    int end = 0;
    for (int at = 0; at < text.length(); ) {
      int c = text.codePointAt(at);
      end = encode(c, bytes, end);
      at += Character.charCount(c);
    }
    return Bytes.of(Arrays.copyOf(bytes, end));
  }

  /** Decodes a tree's text, and keeps half a surrogate pair. */
  public static String decodeWithHalfPairs(Bytes text) {
    String decoded = text.toString();
    if (decoded.indexOf(0xFFFD) < 0) { // which is what Java makes of half a pair
      return decoded;
    }
    StringBuilder exact = new StringBuilder(text.length());
    byte[] bytes = text.array();
    int run = text.start();
    for (int at = run; at < text.end(); at++) {
      if (isSurrogate(bytes, at)) {
        exact.append(new Bytes(bytes, run, at)).append((char) decode(bytes, at, 3));
        run = at + 3;
      }
    }
    return exact.append(new Bytes(bytes, run, text.end())).toString();
  }
}
