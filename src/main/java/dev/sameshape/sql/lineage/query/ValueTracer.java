package dev.sameshape.sql.lineage.query;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.Binding;
import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.bind.Table;
import dev.sameshape.sql.lineage.column.Alignment;
import dev.sameshape.sql.lineage.column.Budget;
import dev.sameshape.sql.lineage.column.TracedColumn;
import dev.sameshape.sql.lineage.origin.FieldPath;
import dev.sameshape.sql.lineage.origin.Link;
import dev.sameshape.sql.lineage.origin.Origin;
import dev.sameshape.sql.lineage.origin.PayloadPath;
import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.FieldNameContext;
import dev.sameshape.sql.parse.HiveQlParser.StarContext;
import dev.sameshape.sql.parse.HiveQlParser.WindowContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.parse.Placeholders;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * Finds the columns that a name or a value comes from, and follows them into and out of structs.
 */
public final class ValueTracer {
  /** Words that parse as a column's name, and are one only if a table has such a column. */
  private static final Set<String> CONSTANT_WORDS =
      new HashSet<>(Arrays.asList("current_user", "default", "grouping__id", "session_user"));

  private static final Pattern POSITION = Pattern.compile("col([1-9][0-9]{0,5})");

  final CallTracer calls;
  private final QueryTracer queries;
  private final Budget budget;
  private final Map<WindowContext, Set<Origin>> windowKeys = new HashMap<>();
  private final Set<Scope<TracedColumn>> afterSelect = new HashSet<>();

  ValueTracer(QueryTracer queries) {
    this.queries = queries;
    this.budget = queries.budget;
    this.calls = new CallTracer(this, queries.contracts);
  }

  /** From now on a name that may be a column or an item of the select list is the item. */
  void preferAliases(Scope<TracedColumn> scope) {
    afterSelect.add(scope);
  }

  public Set<Origin> origins(ExpressionContext expression, Scope<TracedColumn> scope) {
    List<String> name = Identifiers.dotted(Literals.soleValue(expression));
    return name.isEmpty() ? origins(expression, Link.DOCUMENT, scope) : column(name, scope);
  }

  /** The origins of everything in a part of a query, each at most as close as {@code link}. */
  public Set<Origin> origins(ParserRuleContext part, Link link, Scope<TracedColumn> scope) {
    return new ExpressionWalk(queries, scope).origins(part, link);
  }

  /** The origins of a document, moved to each of the paths that are read in it. */
  Set<Origin> at(Set<Origin> document, List<PayloadPath> paths) {
    Set<Origin> found = new LinkedHashSet<>();
    for (PayloadPath path : paths) {
      for (Origin origin : document) {
        Origin moved = origin.at(path);
        budget.spend(moved == null || moved.path == null ? 1 : 1 + moved.path.names.size() / 4);
        if (moved != null) {
          found.add(moved);
        }
      }
    }
    return found;
  }

  /** The origins of a value that becomes a member of another. */
  public Set<Origin> inside(Set<Origin> value, FieldPath member) {
    if (member.isTop()) {
      return value;
    }
    Set<Origin> found = new LinkedHashSet<>();
    for (Origin origin : value.isEmpty() ? Collections.singleton(Origin.CONSTANT) : value) {
      budget.spend(1 + (origin.member.names.size() + member.names.size()) / 4);
      found.add(origin.inside(member));
    }
    return found;
  }

  /** The members of a struct, in order; null unless the SQL has built it. */
  @Nullable List<TracedColumn> members(Set<Origin> struct) {
    Map<String, Set<Origin>> members = new LinkedHashMap<>();
    Set<Origin> shared = new LinkedHashSet<>();
    budget.spend(struct.size());
    for (Origin origin : struct) {
      String name = origin.member.isTop() ? null : origin.member.names.get(0);
      if (name == null ? origin.link.keepsDocument() : name.equals(FieldPath.ANY_KEY)) {
        return null;
      }
      (name == null
              ? shared
              : members.computeIfAbsent(
                  name.toLowerCase(Locale.ROOT), key -> new LinkedHashSet<>()))
          .add(name == null ? origin : requireNonNull(origin.at(FieldPath.of(name))));
    }
    List<TracedColumn> columns = new ArrayList<>();
    members.forEach(
        (name, origins) -> {
          addAll(shared, Link.COPY, origins);
          columns.add(new TracedColumn(name, origins));
        });
    return columns.isEmpty() ? null : columns;
  }

  void addAll(Set<Origin> origins, Link link, Set<Origin> into) {
    budget.spend(origins.size());
    for (Origin origin : origins) {
      into.add(origin.through(link));
    }
  }

  public Set<Origin> through(Set<Origin> origins, Link link) {
    Set<Origin> moved = new LinkedHashSet<>();
    addAll(origins, link, moved);
    return moved;
  }

  /** What a star gives, less the columns after its EXCEPT. */
  public List<TracedColumn> star(StarContext star, Scope<TracedColumn> scope) {
    List<TracedColumn> columns = star(Identifiers.qualifier(star), scope);
    return star.starExcept() == null
        ? columns
        : without(columns, star.starExcept().fieldName(), scope);
  }

  public List<TracedColumn> without(
      List<TracedColumn> columns, List<FieldNameContext> names, Scope<TracedColumn> scope) {
    Set<String> left = new HashSet<>();
    for (FieldNameContext field : names) {
      List<String> parts = Identifiers.of(field);
      boolean isColumn =
          parts.size() == 1
              || (parts.size() == 2 && scope.qualifier(parts.get(0), parts.get(1)) != null);
      if (isColumn) {
        left.add(parts.get(parts.size() - 1));
      }
    }
    return columns.stream().filter(column -> !left.contains(column.name)).collect(toList());
  }

  /** What {@code *}, {@code t.*} or {@code struct.*} gives. */
  public List<TracedColumn> star(List<String> qualifier, Scope<TracedColumn> scope) {
    List<Binding<TracedColumn>> columns = scope.star(qualifier);
    return columns != null
        ? columns.stream().map(TracedColumn::of).collect(toList())
        : fields(column(qualifier, scope));
  }

  /** The columns that a struct is spread into. */
  List<TracedColumn> fields(Set<Origin> struct) {
    List<TracedColumn> members = members(struct);
    return members != null
        ? members
        : Collections.singletonList(TracedColumn.fieldsOf(through(struct, Link.DOCUMENT)));
  }

  /** The origins of the keys of the named windows that a window extends. */
  Set<Origin> baseKeys(WindowContext window, Scope<TracedColumn> scope) {
    WindowContext first = scope.baseOf(window);
    Set<Origin> origins = first == null ? Collections.emptySet() : windowKeys.get(first);
    if (origins == null) {
      origins = new LinkedHashSet<>();
      windowKeys.put(first, origins);
      Set<WindowContext> seen = new HashSet<>();
      for (WindowContext base = first; base != null && seen.add(base); base = scope.baseOf(base)) {
        budget.spend(1);
        if (base.partitioning() != null) {
          addAll(origins(base.partitioning(), Link.DERIVED, scope), Link.DERIVED, origins);
        }
      }
    }
    return origins;
  }

  /**
   * The origins of a dotted name: a column, perhaps after its table and before a struct's fields.
   */
  Set<Origin> column(List<String> parts, Scope<TracedColumn> scope) {
    for (int length = 1; length <= 3 && length < parts.size(); length++) {
      Table<TracedColumn> table =
          scope.qualifier(String.join(".", parts.subList(0, length)), parts.get(length));
      if (table != null) {
        return field(
            origins(table.column(parts.get(length))), parts.subList(length + 1, parts.size()));
      }
    }
    return field(unqualified(parts.get(0), scope), parts.subList(1, parts.size()));
  }

  private Set<Origin> unqualified(String name, Scope<TracedColumn> scope) {
    TracedColumn item = scope.alias(name);
    Set<Origin> variable = item != null || scope.lists(name) ? null : queries.variable(name);
    if (variable != null) {
      Set<Origin> origins = through(variable, Link.DOCUMENT);
      if (scope.mayHave(name)) {
        addAll(origins(scope.column(name)), Link.POSSIBLE, origins);
      }
      return origins;
    } else if (item == null) {
      boolean constant =
          (CONSTANT_WORDS.contains(name) || Placeholders.isVariable(name)) && !scope.lists(name);
      return constant ? Collections.emptySet() : origins(scope.column(name));
    } else if (!scope.mayHave(name) || afterSelect.contains(scope)) {
      budget.spend(item.origins.size());
      return item.origins;
    }
    // A column wins over an alias, and without its definition the table may have one.
    Set<Origin> either = new LinkedHashSet<>(origins(scope.column(name)));
    addAll(item.origins, Link.POSSIBLE, either);
    return either;
  }

  Set<Origin> field(Set<Origin> struct, List<String> names) {
    if (names.isEmpty()) {
      return struct;
    }
    Matcher position = POSITION.matcher(names.get(0));
    List<TracedColumn> members = position.matches() ? members(struct) : null;
    if (members != null
        && !Alignment.names(members).contains(names.get(0))
        && Integer.parseInt(position.group(1)) <= members.size()) {
      return field(
          members.get(Integer.parseInt(position.group(1)) - 1).origins,
          names.subList(1, names.size()));
    }
    return at(struct, PayloadPath.of(new FieldPath(names)));
  }

  private Set<Origin> origins(Binding<TracedColumn> binding) {
    Set<Origin> own = TracedColumn.of(binding).origins;
    budget.spend(own.size());
    if (!binding.isOfFullJoin) {
      return own;
    }
    // Hive refuses the bare name of a full join's column. Spark takes it from either side.
    Set<Origin> origins = through(own, Link.DOCUMENT);
    addAll(TracedColumn.of(requireNonNull(binding.partner)).origins, Link.DOCUMENT, origins);
    return origins;
  }
}
