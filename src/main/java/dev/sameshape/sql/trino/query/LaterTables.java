package dev.sameshape.sql.trino.query;

import dev.sameshape.sql.parse.HiveQlParser.ExpressionContext;
import dev.sameshape.sql.parse.HiveQlParser.JoinContext;
import dev.sameshape.sql.parse.HiveQlParser.LateralViewContext;
import dev.sameshape.sql.parse.HiveQlParser.SubqueryContext;
import dev.sameshape.sql.parse.Identifiers;
import java.util.HashMap;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/** What FROM adds after a place in it. A name that is clear there may be ambiguous in WHERE. */
final class LaterTables {
  private final Map<String, Integer> endOfViewByColumn = new HashMap<>();
  private int endOfLastTable;

  void add(ParserRuleContext part) {
    if (part instanceof JoinContext) {
      endOfLastTable = Math.max(endOfLastTable, ((JoinContext) part).source().stop.getTokenIndex());
    } else if (part instanceof LateralViewContext) {
      Identifiers.columns((LateralViewContext) part)
          .forEach(name -> endOfViewByColumn.put(name, part.stop.getTokenIndex()));
    }
    if (!(part instanceof SubqueryContext || part instanceof ExpressionContext)) {
      part.getRuleContexts(ParserRuleContext.class).forEach(this::add);
    }
  }

  boolean mayHave(Token name) {
    int endOfView = endOfViewByColumn.getOrDefault(Identifiers.of(name.getText()), 0);
    return name.getTokenIndex() < Math.max(endOfLastTable, endOfView);
  }
}
