package dev.sameshape.sql.parse;

import dev.sameshape.bytes.Capacity;
import dev.sameshape.bytes.IntList;
import java.util.Arrays;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.TokenSource;
import org.jspecify.annotations.Nullable;

/**
 * A text's tokens, where no step or look has to pass over hidden ones. They are read a batch at a
 * time, so that a fault near the start of a long text is found at once.
 */
final class Tokens extends CommonTokenStream {
  private static final int BATCH = 1024;

  /** Of those read so far, the ones that the parser sees. */
  private Token[] visible = {};

  private int count;

  /** For each token, how many visible ones stand before it. */
  private final IntList before = new IntList();

  /** The place of the current token among the visible ones. */
  private int at;

  Tokens(TokenSource source) {
    super(source);
    moveTo(0);
  }

  @Override
  public @Nullable Token LT(int ahead) {
    int place = ahead > 0 ? at + ahead - 1 : at + ahead;
    return place < 0 ? null : visibleAt(place);
  }

  @Override
  public void consume() {
    moveTo(at + 1);
  }

  @Override
  public void seek(int index) {
    moveTo(before.get(index));
  }

  private void moveTo(int place) {
    at = place;
    p = visibleAt(place).getTokenIndex();
  }

  /** Past the last token, that one again: the end of the text. */
  private Token visibleAt(int place) {
    return place < count ? visible[place] : readUpTo(place);
  }

  private Token readUpTo(int place) {
    while (place >= count && fetch(BATCH) > 0) {
      if (visible.length < tokens.size()) {
        visible = Arrays.copyOf(visible, Capacity.grown(visible.length, tokens.size()));
      }
      for (int i = before.size(); i < tokens.size(); i++) {
        before.add(count);
        if (tokens.get(i).getChannel() == Token.DEFAULT_CHANNEL) {
          visible[count++] = tokens.get(i);
        }
      }
    }
    return visible[Math.min(place, count - 1)];
  }
}
