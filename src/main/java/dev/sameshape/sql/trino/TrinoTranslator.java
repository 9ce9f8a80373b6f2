package dev.sameshape.sql.trino;

import dev.sameshape.sql.bind.Definitions;
import dev.sameshape.sql.parse.HiveQlLexer;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.script.Declarations;
import dev.sameshape.sql.trino.expression.Relation;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.query.Connector;
import dev.sameshape.sql.trino.query.Statements;
import dev.sameshape.sql.trino.query.Tuning;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Lines;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Refused;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.TrinoOptions;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;

/**
 * Rewrites HiveQL so that Trino gives Hive's answer, or refuses. Safe to call from several threads.
 */
public final class TrinoTranslator {
  private final TrinoOptions options;
  private final Definitions<Relation> declared;
  private final Connector declaredTables;

  public TrinoTranslator(Map<String, String> given) {
    options = new TrinoOptions(given);
    declared = new Definitions<>(null, options.reader.database);
    declaredTables = new Connector(options, null);
    Declarations.ofOption(
        () ->
            new Statements(
                    options.reader.plain(options.ddl).parse(), options, declared, declaredTables)
                .declareAll());
  }

  /**
   * Translates a script, and keeps its comments and layout.
   *
   * @throws DataException for text that does not parse
   * @throws Refusals with each construct that is refused, its line and column, and what would help
   */
  public String translate(String sql) {
    Script script = options.reader.plain(sql).parse();
    ParserRuleContext foreign = script.firstNotHive();
    if (foreign != null) {
      throw new Refusals(Arrays.asList(Refusal.NOT_HIVE.at(foreign)));
    }
    Statements statements =
        new Statements(
            script,
            options,
            new Definitions<>(declared, options.reader.database),
            new Connector(options, declaredTables));
    Translation translation = statements.translation;
    Edit edit = new Edit(script.tokens(), 0, script.tokens().size() - 2);
    Map<String, Refused> refusals = new LinkedHashMap<>();
    boolean lacksTypes = false;
    StatementContext last = null;
    List<StatementContext> all = script.statements();
    for (int i = 0; i < all.size(); i++) {
      StatementContext statement = all.get(i);
      if (Tuning.isNeedless(translation, statement, i + 1 < all.size() ? all.get(i + 1) : null)) {
        Token next = translation.next(statement.stop);
        Token end = next.getType() == HiveQlLexer.SEMICOLON ? next : statement.stop;
        edit.replace(statement.start, end, Sql.comment(Script.text(statement)));
        continue;
      }
      last = statement;
      List<Refused> found = translate(statement, statements, edit);
      // A value that was refused has no type, which is no fault of what uses it.
      boolean follows = lacksTypes;
      for (Refused refused : found) {
        boolean isUntyped =
            refused.refusal == Refusal.UNKNOWN_TYPE || refused.refusal == Refusal.UNKNOWN_COLUMNS;
        if (!follows || !isUntyped) {
          refusals.putIfAbsent(refused.getMessage(), refused);
        }
        follows |= !isUntyped;
      }
      lacksTypes |=
          !found.isEmpty()
              && (statement.createView() != null
                  || (statement.createTable() != null && statement.createTable().query() != null));
    }
    if (!refusals.isEmpty()) {
      throw new Refusals(new ArrayList<>(refusals.values()));
    }
    return (last == null ? edit : edit.after(last.stop, statements.end())).text();
  }

  /** Puts a statement's translation in its place, and gives its refusals. */
  private static List<Refused> translate(
      StatementContext statement, Statements statements, Edit edit) {
    Translation translation = statements.translation;
    try {
      String trino = Refusal.placing(statement, () -> statements.translate(statement));
      edit.replace(
          statement,
          lostComments(translation.tokens(statement), trino)
              + Lines.fold(trino, Script.text(statement)));
      return new ArrayList<>(translation.refusals);
    } catch (Refused refused) {
      List<Refused> found = new ArrayList<>(translation.refusals);
      found.add(refused);
      statements.declare(statement);
      return found;
    }
  }

  /** The comments whose place was rewritten away, to stand before the statement. */
  private static String lostComments(List<Token> hive, String trino) {
    Set<String> kept = Lines.quotesAndComments(trino);
    StringBuilder lost = new StringBuilder();
    for (Token token : hive) {
      boolean isComment =
          token.getType() == HiveQlLexer.LINE_COMMENT
              || token.getType() == HiveQlLexer.BLOCK_COMMENT;
      if (isComment && !kept.contains(token.getText().trim())) {
        lost.append(token.getText()).append('\n');
      }
    }
    return lost.toString();
  }
}
