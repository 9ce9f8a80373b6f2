package dev.sameshape.sql.trino.query;

import static java.util.stream.Collectors.joining;

import dev.sameshape.sql.bind.BuiltIn;
import dev.sameshape.sql.bind.Definitions;
import dev.sameshape.sql.bind.Schemas;
import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.parse.HiveQlParser.AlterContext;
import dev.sameshape.sql.parse.HiveQlParser.BranchContext;
import dev.sameshape.sql.parse.HiveQlParser.ChangeColumnsContext;
import dev.sameshape.sql.parse.HiveQlParser.CreateTableContext;
import dev.sameshape.sql.parse.HiveQlParser.DropContext;
import dev.sameshape.sql.parse.HiveQlParser.FromFirstTermContext;
import dev.sameshape.sql.parse.HiveQlParser.InsertContext;
import dev.sameshape.sql.parse.HiveQlParser.LimitClauseContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryTermContext;
import dev.sameshape.sql.parse.HiveQlParser.RenameTableContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.HiveQlParser.WithClauseContext;
import dev.sameshape.sql.parse.Nodes;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.script.Declarations;
import dev.sameshape.sql.trino.expression.Relation;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.value.Constants;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.TrinoOptions;
import java.util.HashSet;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** The kinds of statement. */
public final class Statements {
  public final Translation translation;
  private final Connector connector;
  private final Script script;

  /** The tables that the script has dropped, and not made again. */
  private final Set<String> dropped = new HashSet<>();

  /** What sets its temporary tables apart from those of other scripts, once it has one. */
  private String mark = "";

  private boolean hasVariables;

  public Statements(
      Script script, TrinoOptions options, Definitions<Relation> definitions, Connector connector) {
    this.connector = connector;
    this.script = script;
    connector.foresee(script);
    translation =
        new Translation(script.tokens(), options, definitions) {
          @Override
          protected Relation subquery(QueryContext query, Scope<Typed> around) {
            return new Queries(this, around, false).query(query);
          }
        };
  }

  /** Takes note of what the script defines, as that of {@code ddl}. */
  public void declareAll() {
    Declarations declarations = new Declarations();
    Schemas names = new Schemas(null, translation.definitions.schemas().database());
    for (StatementContext statement : script.statements()) {
      declarations.add(statement, "", names, true);
      connector.apply(statement, false);
    }
    declarations.defineIn(
        translation.definitions,
        statement -> new Creation(translation, connector, statement).declare(),
        rows -> rows.columns);
  }

  /** Takes note of what a refused statement defines. */
  public void declare(StatementContext statement) {
    new Creation(translation, connector, statement).declare();
    connector.apply(statement, false);
  }

  public String translate(StatementContext statement) {
    translation.begin(statement);
    String sql = translateKind(statement);
    connector.apply(statement, true);
    return translation.needsNanoseconds && !translation.makesView
        ? connector.inNanoseconds(sql)
        : sql;
  }

  private String translateKind(StatementContext statement) {
    if (statement.queryBody() != null || statement.insert() != null) {
      return queryOrInsert(statement);
    }
    Creation creation = new Creation(translation, connector, statement);
    if (statement.createTable() != null) {
      return createTable(creation, statement.createTable());
    }
    if (statement.createView() != null) {
      return creation.view(statement.createView());
    }
    Edit edit = translation.edit(statement);
    DropContext drop = statement.drop();
    AlterContext alter = statement.alter();
    if (statement.use() != null) {
      edit.replace(statement.use().identifier(), Sql.name(statement.use().identifier()));
    } else if (drop != null && drop.FOR() == null) {
      return drop(statement, drop);
    } else if (alter != null && alter.alteration() instanceof ChangeColumnsContext) {
      return creation.addColumns(alter, (ChangeColumnsContext) alter.alteration());
    } else if (alter != null
        && alter.alteration() instanceof RenameTableContext
        && !translation.isTemporary(alter.tableName())) {
      TableNameContext renamed = ((RenameTableContext) alter.alteration()).tableName();
      edit.replace(alter.tableName(), translation.table(alter.tableName()).sql)
          .replace(renamed, translation.table(renamed).sql);
    } else {
      return new Commands(translation, connector, statement).translate();
    }
    translation.definitions.apply(statement);
    return edit.text();
  }

  /** A temporary table becomes one with a name of its own, which {@link #end} drops. */
  private String createTable(Creation creation, CreateTableContext create) {
    Schemas schemas = translation.definitions.schemas();
    String key = schemas.key(create.name);
    boolean isNew = dropped.remove(key);
    if (create.TEMPORARY().isEmpty() || translation.isTemporary(create.name)) {
      return creation.table(create, translation.table(create.name).sql, isNew);
    }
    if (mark.isEmpty()) {
      String whole = script.tokens().getText();
      mark = Sql.scratch("", "", whole);
      hasVariables = Constants.hasVariable(whole);
    }
    String database =
        schemas.database() == null || create.name.identifier().size() > 1
            ? ""
            : Sql.nameOrVariable(schemas.database()) + ".";
    String name = Sql.scratch(database + translation.table(create.name).sql, "temp", mark);
    String sql = creation.table(create, name, true);
    translation.temporaries.put(key, name);
    // Runs that differ only in a scheduler's variable share the name, so there it is a lock.
    return hasVariables ? sql : "DROP TABLE IF EXISTS " + name + ";\n" + sql;
  }

  /** Hive passes over a table that is not there. */
  private String drop(StatementContext statement, DropContext drop) {
    TableNameContext table = drop.tableName();
    Edit edit = translation.edit(drop).replace(table, translation.table(table).sql);
    edit.after(
        drop.getChild(TerminalNode.class, drop.MATERIALIZED() == null ? 1 : 2).getSymbol(),
        drop.IF() == null ? " IF EXISTS" : "");
    if (!drop.stop.equals(table.stop)) {
      if (!drop.stop.getText().equalsIgnoreCase("purge")) {
        throw Commands.refuse(drop);
      }
      edit.remove(drop.stop, drop.stop);
    }
    translation.definitions.apply(statement);
    String key = translation.definitions.schemas().key(table);
    if (translation.temporaries.remove(key) != null || drop.TABLE() == null) {
      return edit.text();
    }
    dropped.add(key);
    return connector.dropping(table, edit.text());
  }

  /** What follows the last statement: Hive drops temporary tables as its session ends. */
  public String end() {
    return translation.temporaries.values().stream()
        .map(name -> ";\nDROP TABLE " + name)
        .collect(joining());
  }

  private Queries queries() {
    return new Queries(translation, translation.newScope(), false);
  }

  private String queryOrInsert(StatementContext statement) {
    InsertContext plain = statement.insert();
    QueryTermContext first = plain == null ? statement.queryBody().queryTerm(0) : null;
    FromFirstTermContext from =
        first instanceof FromFirstTermContext ? (FromFirstTermContext) first : null;
    if (plain == null && (from == null || from.branch(0).insertClause() == null)) {
      return translation.routines.declaredBefore(
          queries().query(statement, statement.withClause(), statement.queryBody()).sql);
    }
    translation.writes = true;
    // Trino's WITH stands after INSERT, not before it.
    WithClauseContext with = statement.withClause();
    String prefix = with == null ? "" : queries().with(with) + translation.beside(with.stop, 1);
    translation.routines.keepForAll();
    Load load =
        new Load(translation, connector, statement, from != null && from.branch().size() > 1);
    if (from == null) {
      QueryContext query = statement.insert().query();
      Relation rows = queries().query(query);
      boolean nests = with != null && query.withClause() != null;
      String sql = prefix + (nests ? "SELECT * FROM (" + rows.sql + ")" : rows.sql);
      load.add(statement.insert().insertClause(), rows.written(sql));
    } else {
      checkSource(statement, from);
      for (BranchContext branch : from.branch()) {
        Relation rows =
            new Select(translation, translation.newScope(), false)
                .translate(from.fromClause(), branch);
        translation.copied(prefix.length() + rows.sql.length());
        load.add(branch.insertClause(), rows.written(prefix + rows.sql));
      }
    }
    return load.sql();
  }

  private void checkSource(StatementContext statement, FromFirstTermContext from) {
    if (statement.queryBody().queryTerm().size() > 1
        || from.branch().stream().anyMatch(branch -> branch.insertClause() == null)) {
      throw Refusal.NO_EQUAL.raise("a query beside an INSERT");
    }
    if (from.branch().size() > 1
        && (isUnsteady(statement.withClause()) || isUnsteady(from.fromClause()))) {
      throw Refusal.SHARED_SOURCE.at(from.fromClause());
    }
  }

  /** Whether it may give other rows each time that it is read. */
  private static boolean isUnsteady(@Nullable ParserRuleContext source) {
    return source != null
        && (BuiltIn.NONDETERMINISTIC.isCalledIn(source)
            || Nodes.below(source).stream().anyMatch(LimitClauseContext.class::isInstance));
  }
}
