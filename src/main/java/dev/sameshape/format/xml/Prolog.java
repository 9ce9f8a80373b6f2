package dev.sameshape.format.xml;

import dev.sameshape.bytes.Bytes;
import java.util.function.IntPredicate;

/**
 * Recognizes the usual forms of the XML declaration and of a DOCTYPE. It refuses nothing: what it
 * does not recognize is left to Woodstox.
 */
final class Prolog {
  static final int UNUSUAL = -1;

  private final byte[] bytes;
  private final int end;
  private int at;
  private int valueStart;
  private boolean utf8 = true;

  Prolog(byte[] bytes, int start, int end) {
    this.bytes = bytes;
    this.end = end;
    at = start;
  }

  /** The position after the XML 1.0 declaration here, if there is one, or {@link #UNUSUAL}. */
  int skipDeclaration() {
    int start = at;
    if (!take("<?xml") || !space()) {
      return start;
    }
    if (!(take("version") && value() && valueIs("1.0"))) {
      return UNUSUAL;
    }
    boolean spaced = space();
    if (spaced && take("encoding")) {
      if (!value() || !Character.isLetter(bytes[valueStart])) {
        return UNUSUAL;
      }
      utf8 = valueIs("UTF-8") || valueIs("utf-8");
      spaced = space();
    }
    if (spaced && take("standalone") && !(value() && (valueIs("yes") || valueIs("no")))) {
      return UNUSUAL;
    }
    space();
    return take("?>") ? at : UNUSUAL;
  }

  /** Whether the declaration that was skipped names UTF-8 or no encoding. */
  boolean declaresUtf8() {
    return utf8;
  }

  /** The position after the DOCTYPE here, or {@link #UNUSUAL} if it has an internal subset. */
  int skipDoctype() {
    if (!(take("<!DOCTYPE") && space() && at < end && Character.isLetter(bytes[at]))) {
      return UNUSUAL;
    }
    skipWhile(Prolog::isNameByte);
    if (space()) {
      boolean isPublic = take("PUBLIC");
      if (isPublic && !(space() && quoted(Prolog::isPublicIdByte))) {
        return UNUSUAL;
      }
      if ((isPublic || take("SYSTEM")) && !(space() && quoted(b -> b >= ' '))) {
        return UNUSUAL;
      }
    }
    space();
    return take(">") ? at : UNUSUAL;
  }

  private boolean take(String ascii) {
    if (!has(at, ascii)) {
      return false;
    }
    at += ascii.length();
    return true;
  }

  private boolean has(int from, String ascii) {
    return Bytes.has(bytes, from, end, ascii);
  }

  private boolean space() {
    int start = at;
    at = Bytes.skipSpace(bytes, at, end);
    return at > start;
  }

  private boolean value() {
    space();
    if (!take("=")) {
      return false;
    }
    space();
    return quoted(Prolog::isNameByte);
  }

  private boolean valueIs(String ascii) {
    return at - 1 - valueStart == ascii.length() && has(valueStart, ascii);
  }

  private boolean quoted(IntPredicate allowed) {
    if (!take("\"") && !take("'")) {
      return false;
    }
    int quote = bytes[at - 1];
    valueStart = at;
    while (at < end && bytes[at] != quote && allowed.test(bytes[at])) {
      at++;
    }
    return at < end && bytes[at++] == quote;
  }

  private void skipWhile(IntPredicate allowed) {
    while (at < end && allowed.test(bytes[at])) {
      at++;
    }
  }

  private static boolean isNameByte(int b) {
    return Character.isLetterOrDigit(b) || b == '-' || b == '.' || b == '_';
  }

  private static boolean isPublicIdByte(int b) {
    return isNameByte(b) || " '()+,/:=?;!*#@$%".indexOf(b) >= 0;
  }
}
