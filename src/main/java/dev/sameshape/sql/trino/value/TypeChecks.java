package dev.sameshape.sql.trino.value;

import static dev.sameshape.sql.trino.value.Template.fill;

import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.Expr.Form;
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
 * Has Trino check each {@link Assumption}, and stop if it does not hold.
 *
 * <p>Trino moves a filter wherever it can, and one that drops every row leaves none to stop on. So
 * a condition stands inside its own checks, and so does a value that a later filter may test. The
 * other checks of a SELECT are gathered for its WHERE, and its expressions stay as written.
 */
public final class TypeChecks {

  /** Checks that run together. */
  public final class Filter {
    private final Map<Assumption, Set<String>> values = new EnumMap<>(Assumption.class);

    /** Where rows are grouped, a column can be named only inside an aggregate. */
    private final boolean isGrouped;

    private Filter(boolean isGrouped) {
      this.isGrouped = isGrouped;
    }

    /** Runs a step whose checks come here. */
    public <T> T gather(Supplier<T> step) {
      return within(this, step);
    }

    private void add(Assumption assumption, String value) {
      values.computeIfAbsent(assumption, first -> new LinkedHashSet<>()).add(value);
    }

    /** Checks the columns that a star takes from a table, unless its name is empty. */
    public void addColumnsOf(Assumption assumption, String table) {
      // Trino 435 runs a subquery even where only its type is asked for.
      if (!table.isEmpty()) {
        add(assumption, "(SELECT * FROM " + table + " LIMIT 0)");
      }
    }

    public List<String> conditions() {
      List<String> all = new ArrayList<>();
      values.forEach((assumption, about) -> all.add(check(assumption, about, isGrouped)));
      return all;
    }

    /** A value that is not worked out before these checks have run. */
    public Expr guard(Expr value) {
      String checks = String.join(" AND ", conditions());
      return checks.isEmpty()
          ? value
          : value
              .written("IF(" + checks + ", " + value.sql + ")", Expr.Level.ATOM)
              .as(value.form == Form.NAME ? Form.OTHER : value.form);
    }
  }

  private final Routines routines;
  private @Nullable Filter filter;

  TypeChecks(Routines routines) {
    this.routines = routines;
  }

  public Filter newFilter() {
    return new Filter(false);
  }

  /** The value that a step translates, inside its own checks. */
  public Expr guarded(boolean isGrouped, Supplier<Expr> step) {
    Filter own = new Filter(isGrouped);
    return own.guard(own.gather(step));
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
      return value.with(Fact.CHECKED);
    }
    return fill(
        value.type, "IF(" + check(assumption, Arrays.asList(about), false) + ", #1)", value);
  }

  /** IF(FALSE, ...) is a constant of the same type, so Trino settles the check as it plans. */
  private String check(Assumption assumption, Collection<String> values, boolean isGrouped) {
    String list = String.join(", ", values);
    String all = values.size() == 1 ? list : "ROW(" + list + ")";
    String name = "check_" + assumption.name().toLowerCase(Locale.ROOT);
    String test = "IF(REGEXP_LIKE(#1, '" + assumption.broken + "'), " + assumption.stop + ", TRUE)";
    Expr types =
        new Expr(
            "TYPEOF(IF(FALSE, " + (isGrouped ? "ARBITRARY(" + all + ")" : all) + "))",
            HiveType.STRING);
    return routines.shared(name, HiveType.BOOLEAN, test, types).sql;
  }
}
