package dev.sameshape.sql.bind;

import static dev.sameshape.sql.parse.Nodes.walk;
import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.IntList;
import dev.sameshape.sql.parse.HiveQlParser.ChangeSourceContext;
import dev.sameshape.sql.parse.HiveQlParser.NamedQueryContext;
import dev.sameshape.sql.parse.HiveQlParser.PassedTableContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.HiveQlParser.TableSourceContext;
import dev.sameshape.sql.parse.HiveQlParser.TableTermContext;
import dev.sameshape.sql.parse.HiveQlParser.UniqueJoinSourceContext;
import dev.sameshape.sql.parse.HiveQlParser.ValueContext;
import dev.sameshape.sql.parse.HiveQlParser.WithClauseContext;
import dev.sameshape.sql.parse.Identifiers;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Tells the names in one statement that mean a CTE from those that mean a table or view. */
public final class TableReferences {
  private final Map<TableNameContext, NamedQueryContext> ctes = new HashMap<>();
  private final Map<WithClauseContext, List<NamedQueryContext>> orders = new HashMap<>();

  /**
   * A cache of the table names in each part of the statement, less those in the part's own CTEs.
   */
  private final Map<ParserRuleContext, List<TableNameContext>> named = new HashMap<>();

  /** The first tokens of the names that are read. No later walk enters a part that has none. */
  private final IntList reads = new IntList();

  private boolean hasCtes;

  /** While binding: for each name, the CTEs in scope, the innermost first. */
  private final Map<String, Deque<NamedQueryContext>> visible = new HashMap<>();

  public TableReferences(StatementContext statement) {
    walk(statement, this::note);
    if (hasCtes) {
      bind(statement, statement.withClause());
    }
  }

  private boolean note(ParserRuleContext node) {
    hasCtes |= node instanceof WithClauseContext;
    if (isRead(node)) {
      reads.add(node.start.getTokenIndex());
    }
    // A value of one token, as most are, holds no table.
    return node.start != node.stop || !(node instanceof ValueContext);
  }

  @Nullable NamedQueryContext cte(TableNameContext name) {
    return ctes.get(name);
  }

  /** The CTEs of a clause, each after those that it reads. */
  public List<NamedQueryContext> inOrder(@Nullable WithClauseContext with) {
    return with == null ? Collections.emptyList() : orders.computeIfAbsent(with, this::sort);
  }

  /** The tables and views that a part of the statement reads, itself or through CTEs. */
  public List<TableNameContext> readBy(ParserRuleContext part) {
    List<TableNameContext> tables = new ArrayList<>();
    Set<NamedQueryContext> seen = new HashSet<>();
    Deque<ParserRuleContext> pending = new ArrayDeque<>();
    pending.add(part);
    while (!pending.isEmpty()) {
      for (TableNameContext name :
          named.computeIfAbsent(pending.remove(), key -> namesIn(key, false))) {
        NamedQueryContext cte = ctes.get(name);
        if (cte == null) {
          tables.add(name);
        } else if (seen.add(cte)) {
          pending.add(cte);
        }
      }
    }
    return tables;
  }

  private List<TableNameContext> namesIn(ParserRuleContext part, boolean inItsCtes) {
    List<TableNameContext> names = new ArrayList<>();
    walk(
        part,
        node -> {
          if (isRead(node)) {
            names.add((TableNameContext) node);
          }
          return readsAny(node) && (inItsCtes || !(node instanceof WithClauseContext));
        });
    return names;
  }

  private void bind(ParserRuleContext owner, @Nullable WithClauseContext with) {
    for (NamedQueryContext cte : inOrder(with)) {
      boolean seesItself = ((WithClauseContext) cte.getParent()).RECURSIVE() != null;
      if (!seesItself) {
        bind(cte, null);
      }
      visible.computeIfAbsent(name(cte), name -> new ArrayDeque<>()).push(cte);
      if (seesItself) {
        bind(cte, null);
      }
    }
    walk(
        owner,
        node -> {
          if (isRead(node)) {
            Deque<NamedQueryContext> matches = visible.get(Identifiers.of((TableNameContext) node));
            if (matches != null && !matches.isEmpty()) {
              ctes.put((TableNameContext) node, matches.peek());
            }
          } else if (node != owner
              && node instanceof QueryContext
              && ((QueryContext) node).withClause() != null) {
            bind(node, ((QueryContext) node).withClause());
            return false;
          }
          return node != with && readsAny(node);
        });
    for (NamedQueryContext cte : inOrder(with)) {
      requireNonNull(visible.get(name(cte))).pop();
    }
  }

  /**
   * Hive lets a CTE read one that is written after it. Where CTEs name each other in a circle, or
   * one names itself, the first written means the table.
   */
  private List<NamedQueryContext> sort(WithClauseContext with) {
    return Dependencies.sort(
        with.namedQuery(),
        TableReferences::name,
        cte -> namesIn(cte, true).stream().map(Identifiers::of));
  }

  private static String name(NamedQueryContext cte) {
    return Identifiers.of(cte.identifier());
  }

  private boolean readsAny(ParserRuleContext part) {
    int place = reads.binarySearch(part.start.getTokenIndex());
    return place >= 0 || (~place < reads.size() && reads.get(~place) <= part.stop.getTokenIndex());
  }

  private static boolean isRead(ParserRuleContext node) {
    return node instanceof TableNameContext
        && (node.parent instanceof TableSourceContext
            || node.parent instanceof UniqueJoinSourceContext
            || node.parent instanceof TableTermContext
            || node.parent instanceof ChangeSourceContext
            || node.parent instanceof PassedTableContext);
  }
}
