package dev.sameshape.format.json;

import static dev.sameshape.format.scan.Source.skipSpace;

import dev.sameshape.bytes.LongOnPurpose;
import dev.sameshape.format.scan.Source;
import dev.sameshape.tree.Limits;

/** Checks a value that no path needs, as strictly as any other, and builds nothing. */
final class JsonSkipper {
  private final Source source;
  private final JsonTokens tokens;

  /** By depth, the bracket that will close it. */
  private final byte[] closers = new byte[Limits.JSON_DEPTH + 1];

  JsonSkipper(Source source, JsonTokens tokens) {
    this.source = source;
    this.tokens = tokens;
  }

  /** Gives the position after the object or array here, which is inside {@code outer} levels. */
  @LongOnPurpose
  int skip(byte[] bytes, int opening, int outer) {
    int at = opening;
    int depth = outer;
    int closer = 0;
    while (true) {
      boolean opens = JsonTokens.opens(bytes[at]);
      if (opens) {
        depth = JsonReader.deeper(depth, source, at);
        closer = bytes[at++] + 2; // each closer is two further on
        closers[depth] = (byte) closer;
      } else {
        int end = bytes[at] == '"' ? tokens.string(bytes, at) : tokens.unquoted(bytes, at);
        at = end != JsonTokens.NOT_STANDARD ? end : tokens.loose(bytes, at);
      }
      for (at = skipSpace(bytes, at); bytes[at] == closer; at = skipSpace(bytes, at + 1)) {
        if (--depth == outer) {
          return at + 1;
        }
        closer = closers[depth];
        opens = false;
      }
      if (!opens) {
        at = tokens.comma(bytes, at, closer == '}');
      }
      // Passes a key. Most of what is skipped is a run of "key":"text", with no escape, and that
      // is passed here too.
      while (closer == '}') {
        int keyEnd = bytes[at] == '"' ? JsonTokens.skipPlain(bytes, at + 1) : at;
        if (bytes[keyEnd] != '"' || bytes[keyEnd + 1] != ':') {
          at = skipSpace(bytes, tokens.colon(bytes, tokens.key(bytes, at)));
          break;
        }
        at = skipSpace(bytes, keyEnd + 2);
        int textEnd = bytes[at] == '"' ? JsonTokens.skipPlain(bytes, at + 1) : at;
        if (bytes[textEnd] != '"' || bytes[textEnd + 1] != ',') {
          break;
        }
        at = skipSpace(bytes, textEnd + 2);
      }
    }
  }
}
