package dev.sameshape.sql.trino.value;

import static dev.sameshape.sql.trino.value.Template.fill;

import dev.sameshape.sql.trino.value.Expr.Fact;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Has Trino check each {@link Assumption}, and stop if it does not hold. The checks of a SELECT are
 * gathered for its WHERE and its ONs, so that its expressions stay as they were written.
 */
public final class TypeChecks {

  /** The checks for one WHERE or ON. */
  public final class Filter {
    private final Map<Assumption, Set<String>> values = new EnumMap<>(Assumption.class);

    /** Runs a step whose checks come here. */
    public <T> T gather(Supplier<T> step) {
      return within(this, step);
    }

    public void add(Assumption assumption, String value) {
      values.computeIfAbsent(assumption, first -> new LinkedHashSet<>()).add(value);
    }

    public List<String> conditions() {
      List<String> all = new ArrayList<>();
      values.forEach((assumption, about) -> all.add(check(assumption, about)));
      return all;
    }

    /**
     * A condition that passes or drops no row before the checks have run. After an AND, Trino could
     * apply it first, and leave no row to stop on.
     */
    public Expr guard(Expr condition) {
      String checks = String.join(" AND ", conditions());
      return checks.isEmpty()
          ? condition
          : condition.written("IF(" + checks + ", " + condition.sql + ")", Expr.Level.ATOM);
    }
  }

  private final Routines routines;
  private @Nullable Filter filter;

  TypeChecks(Routines routines) {
    this.routines = routines;
  }

  public Filter newFilter() {
    return new Filter();
  }

  /** Runs a step with values that no WHERE can see, so that each is checked where it stands. */
  public <T> T inPlace(Supplier<T> step) {
    return within(null, step);
  }

  private <T> T within(@Nullable Filter inner, Supplier<T> step) {
    Filter outer = filter;
    filter = inner;
    try {
      return step.get();
    } finally {
      filter = outer;
    }
  }

  /** Checks that a value which is computed with has an ordinary type. */
  public Expr ordinary(Expr value) {
    return assume(Assumption.ORDINARY, value);
  }

  public Expr assume(Assumption assumption, Expr value) {
    return assume(assumption, "#1", value);
  }

  /** Returns the value, and checks the type of the template {@code about} when filled with it. */
  public Expr assume(Assumption assumption, String about, Expr value) {
    if (!assumption.isInDoubtFor(value.type)) {
      return value;
    }
    // A call may hide an aggregate, a window or a subquery, which WHERE cannot have.
    if (filter != null && !value.has(Fact.CALL) && !value.has(Fact.COMMENT)) {
      filter.add(assumption, about.equals("#1") ? value.sql : fill(value.type, about, value).sql);
      return value;
    }
    return fill(value.type, "IF(" + check(assumption, Arrays.asList(about)) + ", #1)", value);
  }

  /** IF(FALSE, ...) is a constant of the same type, so Trino settles the check as it plans. */
  private String check(Assumption assumption, Collection<String> values) {
    String list = String.join(", ", values);
    String all = values.size() == 1 ? list : "ROW(" + list + ")";
    String name = "check_" + assumption.name().toLowerCase(Locale.ROOT);
    String test = "IF(REGEXP_LIKE(#1, '" + assumption.broken + "'), " + assumption.stop + ", TRUE)";
    Expr types = new Expr("TYPEOF(IF(FALSE, " + all + "))", HiveType.STRING);
    return routines.shared(name, HiveType.BOOLEAN, test, types).sql;
  }
}
