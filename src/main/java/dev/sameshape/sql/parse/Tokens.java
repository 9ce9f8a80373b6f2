package dev.sameshape.sql.parse;

import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/** All tokens of a text, read at once, so that no step or look has to pass over hidden ones. */
final class Tokens extends CommonTokenStream {
  /** Those that the parser sees. The last is the end of the text. */
  private final Token[] visible;

  /** For each token, how many visible ones stand before it. */
  private final int[] before;

  private int last = -1;

  /** The place of the current token among the visible ones. */
  private int at;

  Tokens(TokenSource source) {
    super(source);
    while (!fetchedEOF) {
      fetch(1024);
    }
    visible = new Token[tokens.size()];
    before = new int[tokens.size()];
    for (int i = 0; i < before.length; i++) {
      before[i] = last + 1;
      if (tokens.get(i).getChannel() == Token.DEFAULT_CHANNEL) {
        visible[++last] = tokens.get(i);
      }
    }
    seek(0);
  }

  @Override
  public @Nullable Token LT(int ahead) {
    int place = ahead > 0 ? Math.min(at + ahead - 1, last) : at + ahead;
    return place < 0 ? null : visible[place];
  }

  @Override
  public void consume() {
    p = visible[++at].getTokenIndex();
  }

  @Override
  public void seek(int index) {
    at = before[index];
    p = visible[at].getTokenIndex();
  }
}
