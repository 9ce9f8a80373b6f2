package dev.sameshape.contract.change;

import dev.sameshape.contract.Field;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** One way in which a contract differs from an earlier one. */
public final class Difference {
  /** What it does to the queries that were written for the earlier contract. */
  public enum Kind {
    /** They give the same values. */
    ADDITIVE,
    /** They give the same values in a wider type, and those that did not fit before. */
    WIDENING,
    /** They run, but may give other values. */
    MEANING,
    /** They may fail. */
    BREAKING;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** What becomes of the rows that the earlier contract stored. */
  public enum Stored {
    /** A migration takes them along. */
    FOLLOW,
    /** Their values hold, but their violations, leftovers and rejects are those of before. */
    KEEP_VIOLATIONS,
    /** Their values lack what the old type did not keep, such as the zeros of 007. */
    LACK_DETAIL,
    /** They have no value for a new field. */
    LACK_VALUE,
    /** Their values mean something else than new ones will. */
    KEEP_MEANING,
    /** No migration could keep their values. */
    ARE_LOST
  }

  public final Kind kind;
  public final Stored stored;

  /** The field as it is now or, if it is gone, as it was; null for the contract as a whole. */
  public final @Nullable Field field;

  /** The words that follow the field's name. */
  public final String what;

  Difference(Kind kind, Stored stored, @Nullable Field field, String what) {
    this.kind = kind;
    this.stored = stored;
    this.field = field;
    this.what = what;
  }

  /** Whether earlier queries and stored rows mean what they meant. */
  public boolean isCompatible() {
    return kind == Kind.ADDITIVE || kind == Kind.WIDENING;
  }

  @Override
  public String toString() {
    return (field == null ? "impl " : "the field " + field.fullName() + " ") + what;
  }
}
