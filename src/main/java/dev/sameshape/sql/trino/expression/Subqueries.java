package dev.sameshape.sql.trino.expression;

import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.parse.HiveQlParser.BranchContext;
import dev.sameshape.sql.parse.HiveQlParser.ColumnListContext;
import dev.sameshape.sql.parse.HiveQlParser.CreateViewContext;
import dev.sameshape.sql.parse.HiveQlParser.ExistsContext;
import dev.sameshape.sql.parse.HiveQlParser.InContext;
import dev.sameshape.sql.parse.HiveQlParser.NamedQueryContext;
import dev.sameshape.sql.parse.HiveQlParser.QuantifiedContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryBodyContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryTermContext;
import dev.sameshape.sql.parse.HiveQlParser.ScalarSubqueryContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.SelectTermContext;
import dev.sameshape.sql.parse.HiveQlParser.SubqueryContext;
import dev.sameshape.sql.parse.HiveQlParser.SubquerySourceContext;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.value.Assumption;
import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.Refusal;
import java.util.Collections;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** Subqueries inside expressions. Trino can plan only some of those that use the outer row. */
public final class Subqueries {
  private Subqueries() {}

  static Relation translate(Clause clause, SubqueryContext subquery) {
    Translation translation = clause.translation;
    Collections.addAll(translation.seen, Fact.ONCE, Fact.VARYING, Fact.CALL);
    int escapes = clause.scope.outerUses();
    Scope<Typed> inner = clause.scope.inner();
    Relation rows = translation.subquery(subquery.query(), inner);
    boolean skipsLevel = clause.scope.outerUses() != escapes;
    if (skipsLevel || (inner.outerUses() > 0 && !canCorrelate(subquery))) {
      throw Refusal.CORRELATION.at(subquery);
    }
    return rows;
  }

  private static boolean canCorrelate(SubqueryContext subquery) {
    QueryBodyContext body = subquery.query().queryBody();
    if (body.queryTerm().size() > 1 || !(body.queryTerm(0) instanceof SelectTermContext)) {
      return false;
    }
    SelectTermContext select = (SelectTermContext) body.queryTerm(0);
    if (subquery.getParent() instanceof ExistsContext) {
      return true;
    }
    boolean groups =
        select.filters().groupByClause() != null || Grouping.hasAggregate(select.selectClause());
    return body.ordering().limitClause() == null
        && (!groups || subquery.getParent() instanceof ScalarSubqueryContext);
  }

  /** What to check of columns that a set operation or IN compares with others; null for nothing. */
  public static @Nullable Assumption toMeetOthers(SelectClauseContext select) {
    ParserRuleContext reader = reader(select);
    if (reader instanceof QueryBodyContext) {
      return Assumption.ORDINARY;
    }
    return reader instanceof InContext || reader instanceof QuantifiedContext
        ? Assumption.KEY
        : null;
  }

  /** Whether every column counts, and not only those that a query around it names. */
  public static boolean isUsedWhole(SelectClauseContext select) {
    ParserRuleContext reader = reader(select);
    boolean picks =
        (reader instanceof SubquerySourceContext || reader instanceof NamedQueryContext)
            && reader.getChild(ColumnListContext.class, 0) == null;
    return select.DISTINCT() != null || !(picks || reader instanceof ExistsContext);
  }

  /** Whether a part stands in a subquery or a view, whose rows another query may filter. */
  public static boolean isNested(ParserRuleContext part) {
    ParserRuleContext around = part.getParent();
    while (around != null
        && !(around instanceof SubqueryContext || around instanceof CreateViewContext)) {
      around = around.getParent();
    }
    return around != null;
  }

  /** What takes a SELECT's rows: a set operation, a predicate, a FROM or a statement. */
  private static ParserRuleContext reader(SelectClauseContext select) {
    ParserRuleContext part = select.getParent();
    while (part instanceof BranchContext
        || part instanceof QueryTermContext
        || part instanceof QueryContext
        || part instanceof SubqueryContext
        || (part instanceof QueryBodyContext
            && ((QueryBodyContext) part).queryTerm().size() == 1)) {
      part = part.getParent();
    }
    return part;
  }

  /** Whether a DISTINCT there changes nothing, though it would stop Trino from planning. */
  public static boolean ignoresDuplicates(SelectClauseContext select) {
    ParserRuleContext body = select.getParent().getParent();
    return body instanceof QueryBodyContext
        && body.getParent() instanceof QueryContext
        && body.getChildCount() == 2
        && ((QueryBodyContext) body).ordering().getChildCount() == 0
        && body.getParent().getParent().getParent() instanceof InContext;
  }
}
