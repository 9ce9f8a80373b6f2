package dev.sameshape.format.json;

import static dev.sameshape.format.scan.Source.skipSpace;

import dev.sameshape.bytes.Utf8;
import dev.sameshape.bytes.Words;
import dev.sameshape.format.scan.Source;
import dev.sameshape.tree.Tree;
import org.jspecify.annotations.Nullable;

/** Checks JSON's scalars. Each method takes a token's position and gives the one after it. */
final class JsonTokens {
  /** In the place of a position: the token is one for {@link #loose}, or none at all. */
  static final int NOT_STANDARD = -1;

  private static final String ESCAPES = "\"\\/bfnrt";
  private static final String ESCAPED = "\"\\/\b\f\n\r\t";

  private static final long TRUE = Words.of("true");
  private static final long FALSE = Words.of("false");
  private static final long NULL = Words.of("null");

  /** For each byte, the hexadecimal digit that it is, or -1. */
  private static final byte[] HEX = new byte[256];

  static {
    for (int b = 0; b < HEX.length; b++) {
      HEX[b] = (byte) Character.digit(b, 16);
    }
  }

  private final Source source;
  private final Tree tree;
  private int textEnd;

  // The opening quote of the last string that was not plain, and what its backslashes have shown.
  private int opening;
  private @Nullable Boolean isPython;

  JsonTokens(Source source, Tree tree) {
    this.source = source;
    this.tree = tree;
  }

  /** Where the last string's text ends, once decoded. It starts after the opening quote. */
  int textEnd() {
    return textEnd;
  }

  /** Whether this is a bracket that opens an object or an array. They differ by one bit. */
  static boolean opens(int b) {
    return (b | 0x20) == '{';
  }

  int string(byte[] bytes, int quote) {
    int at = skipPlain(bytes, quote + 1);
    if (bytes[at] != '"') {
      opening = quote;
      isPython = null;
      return decodeRest(bytes, at);
    }
    textEnd = at;
    return at + 1;
  }

  static int skipPlain(byte[] bytes, int from) {
    for (int at = from; ; at += 8) {
      long stops = Words.markJsonStops(Words.get(bytes, at));
      if (!Words.isUnmarked(stops)) {
        return at + Words.countUnmarked(stops);
      }
    }
  }

  /** Finishes a string that has escapes or characters outside ASCII, decoding it in place. */
  private int decodeRest(byte[] bytes, int from) {
    int at = from;
    textEnd = from;
    while (bytes[at] != '"') {
      if (bytes[at] == '\\') {
        at = escape(bytes, at);
        continue;
      }
      if (at >= source.end()) {
        throw source.expected(at, "'\"' to end the string");
      }
      int run = bytes[at] >= 0 ? at + 1 : at;
      while (bytes[run] < 0) {
        run = Utf8.skipCommon(bytes, run + source.characterLength(run));
      }
      run = skipPlain(bytes, run);
      if (textEnd != at) {
        System.arraycopy(bytes, at, bytes, textEnd, run - at);
      }
      textEnd += run - at;
      at = run;
    }
    return at + 1;
  }

  private int escape(byte[] bytes, int backslash) {
    if (bytes[backslash + 1] != 'u') {
      int which = ESCAPES.indexOf(bytes[backslash + 1]);
      if (which < 0) {
        return looseEscape(bytes, backslash);
      }
      bytes[textEnd++] = (byte) ESCAPED.charAt(which);
      return backslash + 2;
    }
    int digits = hexUnit(bytes, backslash + 2);
    if (digits < 0) {
      return looseEscape(bytes, backslash);
    }
    char unit = (char) digits;
    int next = backslash + 6;
    if (Character.isHighSurrogate(unit) && source.has(next, "\\u")) {
      int low = hexUnit(bytes, next + 2);
      if (low >= 0 && Character.isLowSurrogate((char) low)) {
        textEnd = Utf8.encode(Character.toCodePoint(unit, (char) low), bytes, textEnd);
        return next + 6;
      }
    }
    if (Character.isSurrogate(unit)) {
      tree.markSurrogates();
    }
    textEnd = Utf8.encode(unit, bytes, textEnd);
    return next;
  }

  /** The number that two hexadecimal digits spell; negative if one of them is none. */
  private static int hexPair(byte[] bytes, int at) {
    return HEX[bytes[at] & 0xFF] << 4 | HEX[bytes[at + 1] & 0xFF];
  }

  /** The same for four. */
  private static int hexUnit(byte[] bytes, int at) {
    return hexPair(bytes, at) << 8 | hexPair(bytes, at + 2);
  }

  /** A backslash that starts one of Python's escapes, or else none, as in a Windows path. */
  private int looseEscape(byte[] bytes, int backslash) {
    int next = backslash + 1;
    if (source.isStrict() && bytes[next] == 'u') {
      do {
        next++;
      } while (HEX[bytes[next] & 0xFF] >= 0);
      throw source.expected(next, "four hexadecimal digits after \\u");
    } else if (source.isStrict()) {
      throw source.expected(next, "one of \" \\ / b f n r t u after a backslash");
    }
    if (bytes[next] == '\'') {
      bytes[textEnd++] = '\'';
      return next + 1;
    }
    isPython = isPython != null ? isPython : mayBePython(bytes, backslash);
    int character = isPython ? pythonCharacter(bytes, backslash) : -1;
    if (character < 0) {
      bytes[textEnd++] = '\\';
      return next;
    }
    int end = backslash + (bytes[next] == 'x' ? 4 : 10);
    textEnd = Utf8.encode(character, bytes, textEnd);
    return end;
  }

  /** What {@code \xa0} or {@code \U0001f600} stands for; negative for anything else. */
  private int pythonCharacter(byte[] bytes, int backslash) {
    if (bytes[backslash + 1] == 'x') {
      return hexPair(bytes, backslash + 2);
    }
    int wide =
        source.has(backslash, "\\U00")
            ? hexPair(bytes, backslash + 4) << 16 | hexUnit(bytes, backslash + 6)
            : -1;
    return Character.isSupplementaryCodePoint(wide) ? wide : -1;
  }

  /**
   * Whether the rest of a string has only escapes. If not, or after a drive's letter, its sender
   * did not escape backslashes, and the one in {@code \x64} is itself.
   */
  private boolean mayBePython(byte[] bytes, int backslash) {
    if (backslash == opening + 3
        && Character.isLetter(bytes[opening + 1] & 0x7F)
        && bytes[opening + 2] == ':') {
      return false;
    }
    int first = pythonCharacter(bytes, backslash);
    if (bytes[opening] == '"' && first < 0x80 && Character.isLetterOrDigit(first)) {
      return false; // no program escapes a letter, so "bin\x64" is a path
    }
    for (int at = backslash; at < source.end() && bytes[at] != bytes[opening]; at++) {
      if (bytes[at] == '\\') {
        int next = bytes[++at];
        boolean isEscape =
            next == 'u'
                ? hexUnit(bytes, at + 1) >= 0
                : next == '\'' || ESCAPES.indexOf(next) >= 0 || pythonCharacter(bytes, at - 1) >= 0;
        if (!isEscape) {
          return false;
        }
      }
    }
    return true;
  }

  /** A string in single quotes, or a {@link LooseWord}. */
  int loose(byte[] bytes, int at) {
    return bytes[at] == '\'' && !source.isStrict()
        ? singleQuoted(bytes, at)
        : at + LooseWord.at(source, at).text.length();
  }

  private int singleQuoted(byte[] bytes, int quote) {
    opening = quote;
    isPython = null;
    int at = quote + 1;
    textEnd = at;
    while (bytes[at] != '\'') {
      if (at >= source.end()) {
        throw source.expected(at, "\"'\" to end the string");
      } else if (bytes[at] == '\\') {
        at = escape(bytes, at);
      } else {
        for (int end = at + (bytes[at] >= 0 ? 1 : source.characterLength(at)); at < end; at++) {
          bytes[textEnd++] = bytes[at];
        }
      }
    }
    return at + 1;
  }

  /** A number, {@code true}, {@code false} or {@code null}; or else {@link #NOT_STANDARD}. */
  int unquoted(byte[] bytes, int at) {
    int first = bytes[at];
    if (first != 't' && first != 'f' && first != 'n') {
      return number(bytes, at);
    }
    int length = first == 'f' ? 5 : 4;
    long word = first == 'f' ? FALSE : first == 't' ? TRUE : NULL;
    if (Words.head(Words.get(bytes, at), length) != word) {
      throw source.expected(at, "a value");
    }
    return at + length;
  }

  private int number(byte[] bytes, int from) {
    int at = bytes[from] == '-' ? from + 1 : from;
    if (bytes[at] < '0' || bytes[at] > '9') {
      return NOT_STANDARD;
    }
    at = bytes[at] == '0' ? at + 1 : digits(bytes, at);
    if (bytes[at] == '.') {
      at = digits(bytes, at + 1);
    }
    if ((bytes[at] | 0x20) == 'e') {
      at = digits(bytes, bytes[at + 1] == '+' || bytes[at + 1] == '-' ? at + 2 : at + 1);
    }
    return at;
  }

  private int digits(byte[] bytes, int from) {
    int at = from;
    long marks = Words.markAllButDigits(Words.get(bytes, at));
    while (Words.isUnmarked(marks)) {
      at += 8;
      marks = Words.markAllButDigits(Words.get(bytes, at));
    }
    at += Words.countUnmarked(marks);
    if (at == from) {
      throw source.expected(at, "a digit");
    }
    return at;
  }

  /** A key that no one needs decoded. */
  int key(byte[] bytes, int at) {
    if (bytes[at] == '"') {
      return string(bytes, at);
    } else if (bytes[at] != '\'' || source.isStrict()) {
      throw source.expected(at, "a key in double quotes");
    }
    return singleQuoted(bytes, at);
  }

  /** The colon after a key, and the white space before it. */
  int colon(byte[] bytes, int from) {
    int at = bytes[from] == ':' ? from : skipSpace(bytes, from);
    if (bytes[at] != ':') {
      throw source.expected(at, "':'");
    }
    return at + 1;
  }

  /** The comma before a further child, and the white space after it. */
  int comma(byte[] bytes, int at, boolean inObject) {
    return skipSpace(bytes, pastComma(bytes, at, inObject));
  }

  int pastComma(byte[] bytes, int at, boolean inObject) {
    if (bytes[at] != ',') {
      throw source.expected(at, inObject ? "',' or '}'" : "',' or ']'");
    }
    return at + 1;
  }
}
