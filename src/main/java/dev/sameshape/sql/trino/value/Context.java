package dev.sameshape.sql.trino.value;

/** What the casts and rules of a translation share: Hive's version, and the current statement. */
public class Context {
  public final Routines routines = new Routines();
  public final TypeChecks checks = new TypeChecks(routines);
  public final Guards guards = new Guards(routines, checks);
  public final Casts casts = new Casts(this);
  public final TimeCasts time = new TimeCasts(this);

  /** Whether the statement writes a table. Hive then runs a job, which it may vectorize. */
  public boolean writes;

  /** Whether the statement reads or writes stored timestamps, which Trino rounds by default. */
  public boolean needsNanoseconds;

  public final TrinoOptions options;

  protected Context(TrinoOptions options) {
    this.options = options;
  }

  public boolean has(Trait trait) {
    return options.hiveVersion >= trait.first && options.hiveVersion <= trait.last;
  }

  /** A context for DELETE and CALL, which cannot declare routines. */
  public Context withoutRoutines() {
    return new Context(options);
  }
}
