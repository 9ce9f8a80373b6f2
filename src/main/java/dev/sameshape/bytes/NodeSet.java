package dev.sameshape.bytes;

import java.util.Arrays;
import java.util.function.IntConsumer;

/** A reusable set of nodes. Unlike a BitSet, it is cleared in the time that filling it took. */
public final class NodeSet {
  private final IntList usedWords = new IntList();
  private long[] words = new long[0];

  public boolean isEmpty() {
    return usedWords.isEmpty();
  }

  public boolean contains(int node) {
    return node >> 6 < words.length && (words[node >> 6] & 1L << node) != 0;
  }

  /** Adds a node, and says whether it is new. */
  public boolean add(int node) {
    int word = node >> 6;
    if (word >= words.length) {
      words = Arrays.copyOf(words, Capacity.grown(words.length, word + 1L));
    }
    long before = words[word];
    if ((before & 1L << node) != 0) {
      return false;
    } else if (before == 0) {
      usedWords.add(word);
    }
    words[word] = before | 1L << node;
    return true;
  }

  public void forEach(IntConsumer action) {
    for (int i = 0; i < usedWords.size(); i++) {
      int word = usedWords.get(i);
      for (long bits = words[word]; bits != 0; bits &= bits - 1) {
        action.accept(word << 6 | Long.numberOfTrailingZeros(bits));
      }
    }
  }

  public void clear() {
    for (int i = 0; i < usedWords.size(); i++) {
      words[usedWords.get(i)] = 0;
    }
    usedWords.clear();
  }
}
