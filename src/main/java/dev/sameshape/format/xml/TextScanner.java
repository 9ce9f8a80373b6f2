package dev.sameshape.format.xml;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import dev.sameshape.bytes.Words;
import dev.sameshape.format.scan.Source;
import dev.sameshape.tree.DataException;
import java.util.Arrays;

/**
 * Checks and decodes all that is not a tag. Each method takes a position and gives the one after
 * what it read.
 *
 * <p>Element text moves back to the start of the buffer, over markup that was already read, so that
 * it lies end to end as {@link TreeBuilder} needs.
 */
final class TextScanner {
  private static final String[] ENTITIES = {"amp;", "lt;", "gt;", "quot;", "apos;"};
  private static final long[] ENTITY_WORDS = Arrays.stream(ENTITIES).mapToLong(Words::of).toArray();

  private final Source source;
  private final NameScanner names;
  private int textEnd;
  private int number;

  TextScanner(Source source, NameScanner names) {
    this.source = source;
    this.names = names;
  }

  void begin() {
    textEnd = source.start() - Source.GAP;
  }

  /** Where the element text that was read so far ends. */
  int textEnd() {
    return textEnd;
  }

  /** A line end, if there is one, and the spaces or tabs after it. */
  int indentation(byte[] bytes, int from) {
    int lineFeed = bytes[from] == '\r' ? from + 1 : from;
    if (bytes[lineFeed] != '\n') {
      return from;
    }
    byte filler = bytes[lineFeed + 1] == '\t' ? (byte) '\t' : (byte) ' ';
    int shift = textEnd - lineFeed;
    bytes[textEnd] = '\n';
    for (int at = lineFeed + 1; ; at += 8) {
      long word = Words.get(bytes, at);
      Words.put(bytes, at + shift, word);
      int run = Words.countLeading(word, filler);
      if (run < 8) {
        textEnd = at + run + shift;
        return at + run;
      }
    }
  }

  /** Element text, up to a {@code <} or the end of the document. */
  int text(byte[] bytes, int from) {
    int at = copyPlain(bytes, from);
    return bytes[at] == '<' ? at : restOfText(bytes, at);
  }

  private int restOfText(byte[] bytes, int from) {
    int at = from;
    while (bytes[at] != '<' && at < source.end()) {
      if (bytes[at] == '&') {
        at = reference(bytes, at);
      } else if (bytes[at] == ']' && source.has(at, "]]>")) {
        throw source.malformed(at, "]]> is not allowed in text; write ]]&gt;");
      } else {
        at = copyCharacters(bytes, at);
      }
      at = copyPlain(bytes, at);
    }
    return at;
  }

  /** The inside and end of a CDATA section. */
  int cdata(byte[] bytes, int from) {
    int at = copyPlain(bytes, from);
    while (bytes[at] != ']' || !source.has(at, "]]>")) {
      if (at >= source.end()) {
        throw source.expected(at, "]]> to end the CDATA section");
      }
      at = copyPlain(bytes, copyCharacters(bytes, at));
    }
    return at + 3;
  }

  /** Copies by words while there is nothing to check or decode. */
  private int copyPlain(byte[] bytes, int from) {
    int shift = textEnd - from;
    for (int at = from; ; at += 8) {
      long word = Words.get(bytes, at);
      Words.put(bytes, at + shift, word);
      long markup = Words.mark(word, '<') | Words.mark(word, '&') | Words.mark(word, ']');
      long stops = markup | Words.markControls(word) | word;
      if (!Words.isUnmarked(stops)) {
        int end = at + Words.countUnmarked(stops);
        textEnd = end + shift;
        return end;
      }
    }
  }

  /** Copies one ASCII character, with any line end as a line feed, or a run of others. */
  private int copyCharacters(byte[] bytes, int from) {
    if (bytes[from] == '\r') {
      bytes[textEnd++] = '\n';
      return bytes[from + 1] == '\n' ? from + 2 : from + 1;
    }
    if (bytes[from] >= 0) {
      bytes[textEnd++] = bytes[from];
      return skipCharacter(bytes, from);
    }
    int at = Utf8.skipCommon(bytes, from);
    while (bytes[at] < 0) {
      at = Utf8.skipCommon(bytes, skipCharacter(bytes, at));
    }
    System.arraycopy(bytes, from, bytes, textEnd, at - from);
    textEnd += at - from;
    return at;
  }

  private int skipCharacter(byte[] bytes, int at) {
    int b = bytes[at];
    int length = b >= 0 ? 1 : source.characterLength(at);
    boolean allowed =
        b >= 0
            ? b >= ' ' || b == '\n' || b == '\t' || b == '\r' || (b > 0 && !source.isStrict())
            : b != (byte) 0xEF || Utf8.decode(bytes, at, length) < 0xFFFE;
    if (!allowed) {
      throw source.malformed(at, Utf8.describe(bytes, at) + " is not allowed in XML");
    }
    return at + length;
  }

  /** An attribute's value in its quotes, which is appended to {@code values}. */
  int attributeValue(byte[] bytes, int opening, ByteBuilder values) {
    char quote = (char) bytes[opening];
    if (quote != '"' && quote != '\'') {
      throw source.expected(opening, "an attribute value in quotes");
    }
    for (int at = opening + 1; ; at += 8) {
      long word = Words.get(bytes, at);
      Words.put(values.reserve(8), values.size(), word);
      long markup = Words.mark(word, '<') | Words.mark(word, '&') | Words.mark(word, quote);
      long stops = markup | Words.markControls(word) | word;
      if (!Words.isUnmarked(stops)) {
        int end = at + Words.countUnmarked(stops);
        values.setSize(values.size() + end - at);
        return bytes[end] == quote ? end + 1 : restOfValue(bytes, end, quote, values);
      }
      values.setSize(values.size() + 8);
    }
  }

  /** Decodes past the end of the element text, where there is room, and moves the result out. */
  private int restOfValue(byte[] bytes, int from, char quote, ByteBuilder values) {
    int start = textEnd;
    int at = from;
    while (bytes[at] != quote) {
      int b = bytes[at];
      if (b == '<' || at >= source.end()) {
        throw source.expected(at, quote + " to end the attribute value");
      }
      at = b == '&' ? reference(bytes, at) : copyCharacters(bytes, at);
      if (b == '\n' || b == '\t' || b == '\r') {
        bytes[textEnd - 1] = ' ';
      }
    }
    values.append(bytes, start, textEnd);
    textEnd = start;
    return at + 1;
  }

  private int reference(byte[] bytes, int ampersand) {
    int at = ampersand + 1;
    if (bytes[at] == '#') {
      return characterReference(bytes, ampersand);
    }
    long word = Words.get(bytes, at);
    for (int i = 0; i < ENTITIES.length; i++) {
      int length = ENTITIES[i].length();
      if (Words.head(word, length) == ENTITY_WORDS[i]) {
        bytes[textEnd++] = (byte) "&<>\"'".charAt(i);
        return at + length;
      }
    }
    if (!NameScanner.canStart(bytes[at]) || bytes[names.skip(bytes, at)] != ';') {
      throw source.malformed(ampersand, "a bare & must be written as &amp;");
    }
    int end = names.skip(bytes, at);
    String name = new Bytes(bytes, at, end).toString();
    int character = source.isStrict() ? HtmlEntities.NONE : HtmlEntities.character(name);
    if (character == HtmlEntities.NONE) {
      throw source.malformed(
          ampersand, "the entity &" + DataException.excerpt(name) + "; is undeclared");
    }
    textEnd = Utf8.encode(character, bytes, textEnd);
    return end + 1;
  }

  private int characterReference(byte[] bytes, int ampersand) {
    int end = readNumber(bytes, ampersand);
    int c = number;
    if (c <= Character.MAX_VALUE
        && Character.isHighSurrogate((char) c)
        && !source.isStrict()
        && source.has(end, "&#")) {
      end = readNumber(bytes, end);
      boolean isPair = number <= Character.MAX_VALUE && Character.isLowSurrogate((char) number);
      c = isPair ? Character.toCodePoint((char) c, (char) number) : c;
    }
    boolean surrogate = c >= Character.MIN_SURROGATE && c <= Character.MAX_SURROGATE;
    if (c == 0 || surrogate || c == 0xFFFE || c == 0xFFFF || c > Character.MAX_CODE_POINT) {
      throw source.malformed(ampersand, "the reference is to a character that XML does not allow");
    }
    textEnd = Utf8.encode(c, bytes, textEnd);
    return end;
  }

  /** Reads a character reference into {@link #number}. */
  private int readNumber(byte[] bytes, int ampersand) {
    int radix = bytes[ampersand + 2] == 'x' ? 16 : 10;
    int at = ampersand + (radix == 16 ? 3 : 2);
    int c = 0;
    do {
      int digit = Character.digit(bytes[at], radix);
      if (digit < 0) {
        throw source.expected(at, "a digit or ';' in the character reference");
      }
      c = Math.min(c * radix + digit, Character.MAX_CODE_POINT + 1);
    } while (bytes[++at] != ';');
    number = c;
    return at + 1;
  }

  /** The inside and end of a comment. */
  int comment(byte[] bytes, int from) {
    int dashes = skipTo(bytes, from, "--", "--> to end the comment");
    if (bytes[dashes + 2] != '>') {
      throw source.malformed(dashes, "-- is not allowed inside a comment");
    }
    return dashes + 3;
  }

  /** The inside and end of a processing instruction. */
  int instruction(byte[] bytes, int from) {
    int at = names.skip(bytes, from);
    if (at - from == 3 && isXml(bytes, from)) {
      throw misplacedDeclaration(from - 2);
    }
    if (source.skipSpace(at) == at && !source.has(at, "?>")) {
      throw source.expected(at, "a space or ?>");
    }
    return skipTo(bytes, at, "?>", "?> to end the processing instruction") + 2;
  }

  private static boolean isXml(byte[] bytes, int at) {
    return (bytes[at] | 32) == 'x' && (bytes[at + 1] | 32) == 'm' && (bytes[at + 2] | 32) == 'l';
  }

  private DataException misplacedDeclaration(int at) {
    return source.malformed(
        at, "an XML declaration may only start the document, as <?xml version=");
  }

  private int skipTo(byte[] bytes, int from, String stop, String expected) {
    int at = from;
    while (!source.has(at, stop)) {
      if (at >= source.end()) {
        throw source.expected(at, expected);
      }
      at = skipCharacter(bytes, at);
      for (int plain = 8; plain == 8; at += plain) {
        long word = Words.get(bytes, at);
        plain =
            Words.countUnmarked(Words.mark(word, stop.charAt(0)) | Words.markControls(word) | word);
      }
    }
    return at;
  }
}
