package dev.sameshape.sql.parse;

import java.util.concurrent.atomic.AtomicInteger;
import org.antlr.v4.runtime.Parser;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.TokenStream;
import org.antlr.v4.runtime.atn.ATN;
import org.antlr.v4.runtime.atn.ATNConfigSet;
import org.antlr.v4.runtime.atn.ParserATNSimulator;
import org.antlr.v4.runtime.atn.PredictionContextCache;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.dfa.DFA;
import org.antlr.v4.runtime.dfa.DFAState;

/**
 * Chooses between the grammar's alternatives in bounded time and memory. Left alone, ANTLR reads to
 * the end of an ambiguous clause at each decision, and keeps all it learnt in a static cache.
 */
final class Predictor extends ParserATNSimulator {
  /** Enough to tell {@code db.table.struct.*} from a column. */
  private static final int LOOKAHEAD = 7;

  private static final int MOST_CACHED_STEPS = 5_000;

  private static volatile Cache shared = new Cache();

  private final Cache cache;
  private int tokensSeen;

  private Predictor(Parser parser, Cache cache) {
    super(parser, HiveQlParser._ATN, cache.decisions, cache.contexts);
    this.cache = cache;
    setPredictionMode(PredictionMode.SLL);
  }

  static Predictor of(Parser parser) {
    if (shared.steps.get() > MOST_CACHED_STEPS) {
      forget();
    }
    return new Predictor(parser, shared);
  }

  static void forget() {
    shared = new Cache();
  }

  @Override
  public int adaptivePredict(TokenStream input, int decision, ParserRuleContext context) {
    tokensSeen = 0;
    return super.adaptivePredict(input, decision, context);
  }

  @Override
  protected DFAState getExistingTargetState(DFAState previous, int token) {
    if (++tokensSeen <= LOOKAHEAD) {
      return super.getExistingTargetState(previous, token);
    }
    DFAState firstAlternative = new DFAState(previous.configs);
    firstAlternative.isAcceptState = true;
    firstAlternative.prediction = previous.configs.get(0).alt; // they stand in order
    return firstAlternative;
  }

  /** Reports a fault at the token that no alternative takes, not where the lookahead began. */
  @Override
  protected int getAltThatFinishedDecisionEntryRule(ATNConfigSet configs) {
    return tokensSeen == 1
        ? super.getAltThatFinishedDecisionEntryRule(configs)
        : ATN.INVALID_ALT_NUMBER;
  }

  @Override
  protected DFAState computeTargetState(DFA dfa, DFAState previous, int token) {
    cache.steps.incrementAndGet();
    return super.computeTargetState(dfa, previous, token);
  }

  /** What all parsers have learnt of the grammar's decisions. */
  private static final class Cache {
    final DFA[] decisions;
    final PredictionContextCache contexts = new PredictionContextCache();
    final AtomicInteger steps = new AtomicInteger();

    Cache() {
      ATN grammar = HiveQlParser._ATN;
      decisions = new DFA[grammar.getNumberOfDecisions()];
      for (int i = 0; i < decisions.length; i++) {
        decisions[i] = new DFA(grammar.getDecisionState(i), i);
      }
    }
  }
}
