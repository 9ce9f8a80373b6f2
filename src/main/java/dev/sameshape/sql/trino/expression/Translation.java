package dev.sameshape.sql.trino.expression;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sameshape.sql.bind.Definitions;
import dev.sameshape.sql.bind.Schemas;
import dev.sameshape.sql.bind.Scope;
import dev.sameshape.sql.bind.TableReferences;
import dev.sameshape.sql.bind.TableSchema;
import dev.sameshape.sql.parse.HiveQlLexer;
import dev.sameshape.sql.parse.HiveQlParser.NamedQueryContext;
import dev.sameshape.sql.parse.HiveQlParser.QueryContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.trino.expression.Relation.Typed;
import dev.sameshape.sql.trino.value.Assumption;
import dev.sameshape.sql.trino.value.Context;
import dev.sameshape.sql.trino.value.Edit;
import dev.sameshape.sql.trino.value.Expr.Fact;
import dev.sameshape.sql.trino.value.HiveType.Origin;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Refused;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.TrinoOptions;
import dev.sameshape.sql.trino.value.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** What the parts of one script's translation share. */
public abstract class Translation extends Context {
  private static final List<Integer> SET_OPERATORS =
      Arrays.asList(
          HiveQlLexer.UNION, HiveQlLexer.INTERSECT, HiveQlLexer.EXCEPT, HiveQlLexer.SET_MINUS);

  final CommonTokenStream tokens;

  /** Its views, and the tables that it made from queries, have their columns here. */
  public final Definitions<Relation> definitions;

  public final Map<NamedQueryContext, Relation> namedQueries = new HashMap<>();

  /** The names on Trino of the temporary tables, by {@link Schemas#key}. */
  public final Map<String, String> temporaries = new LinkedHashMap<>();

  /** The scopes whose first table is sorted. */
  public final Set<Scope<Typed>> sorted = new HashSet<>();

  /**
   * The refusals of the statement's values. Each was passed over, so that all are found at once.
   */
  public final List<Refused> refusals = new ArrayList<>();

  /** Whether the statement's query gives a new table its types. */
  public boolean makesTable;

  public boolean makesView;
  public boolean hasSetOperation;

  private @Nullable TableReferences references;

  /** The facts of all that has been translated so far of the current value. */
  Set<Fact> seen = EnumSet.noneOf(Fact.class);

  /** The indexes of the tokens that are comments. */
  final BitSet comments = new BitSet();

  /** Whether a constant expression is being translated as Hive 4 works it out. */
  boolean folding;

  private long copied;

  protected Translation(
      CommonTokenStream tokens, TrinoOptions options, Definitions<Relation> definitions) {
    super(options);
    this.tokens = tokens;

    this.definitions = definitions;
    for (Token token : tokens.getTokens()) {
      comments.set(
          token.getTokenIndex(),
          token.getChannel() == Token.HIDDEN_CHANNEL && token.getType() != HiveQlLexer.SPACE);
    }
  }

  /** Translates a query inside an expression. */
  protected abstract Relation subquery(QueryContext query, Scope<Typed> around);

  public void begin(StatementContext statement) {
    references = new TableReferences(statement);
    namedQueries.clear();
    refusals.clear();
    makesTable = false;
    writes = false;
    needsNanoseconds = false;
    makesView = statement.createView() != null;
    routines.begin(!makesView);
    sorted.clear();
    hasSetOperation =
        tokens(statement).stream().anyMatch(token -> SET_OPERATORS.contains(token.getType()));
  }

  /** What Trino must check of the stored columns that the statement reads. */
  public Assumption ofStored() {
    return makesView ? Assumption.NANOSECONDS : Assumption.UNROUNDED;
  }

  public TableReferences references() {
    return requireNonNull(references);
  }

  /** A scope without a budget of its own, since {@link #copied} limits the output. */
  public Scope<Typed> newScope() {
    return new Scope<>(steps -> {});
  }

  /**
   * Counts what is written out again for an alias, a named window or a star, which could grow
   * without end.
   */
  public void copied(int characters) {
    copied += characters;
    if (copied > Script.LONGEST) {
      throw Refusal.TOO_LONG.raise();
    }
  }

  public Edit edit(ParserRuleContext part) {
    return edit(part.start, part.stop);
  }

  public Edit edit(Token first, Token last) {
    return new Edit(tokens, first.getTokenIndex(), last.getTokenIndex());
  }

  /** A part's text, with each of some parts inside it replaced. */
  String replaceEach(
      ParserRuleContext whole, List<? extends ParserRuleContext> parts, List<String> texts) {
    Edit edit = edit(whole);
    for (int i = 0; i < parts.size(); i++) {
      edit.replace(parts.get(i), texts.get(i));
    }
    return edit.text();
  }

  /** The space and comments next to a token: before it for -1, after it for 1. */
  public String beside(Token token, int direction) {
    int near = token.getTokenIndex() + direction;
    int far = near;
    while (far >= 0 && tokens.get(far).getChannel() == Token.HIDDEN_CHANNEL) {
      far += direction;
    }
    return direction < 0
        ? new Edit(tokens, far + 1, near).text()
        : new Edit(tokens, near, far - 1).text();
  }

  public List<Token> tokens(ParserRuleContext part) {
    return tokens.get(part.start.getTokenIndex(), part.stop.getTokenIndex());
  }

  /** The token after one, comments aside. */
  public Token next(Token token) {
    int index = token.getTokenIndex() + 1;
    while (tokens.get(index).getChannel() == Token.HIDDEN_CHANNEL) {
      index++;
    }
    return tokens.get(index);
  }

  public String key(List<String> table) {
    return Schemas.key(definitions.schemas().qualify(String.join(".", table)));
  }

  /** Trino's name for a table, from the parts of Hive's. */
  public String name(List<String> table) {
    return temporaries.getOrDefault(
        key(table), table.stream().map(Sql::nameOrVariable).collect(joining(".")));
  }

  public boolean isTemporary(TableNameContext table) {
    return temporaries.containsKey(definitions.schemas().key(table));
  }

  /** A table's name and, where they are known, its columns. */
  public Relation table(TableNameContext table) {
    String sql =
        temporaries.getOrDefault(
            definitions.schemas().key(table),
            table.identifier().stream().map(Sql::name).collect(joining(".")));
    Relation view = definitions.view(table);
    TableSchema schema = definitions.schemas().find(table);
    if (view != null || schema == null) {
      return (view != null ? view : Relation.UNDECLARED).stored(sql);
    }
    List<Typed> columns = new ArrayList<>();
    schema
        .allColumns()
        .forEach(
            field -> columns.add(new Typed(field.name, Types.of(field.type).from(Origin.TABLE))));
    return new Relation("", columns).stored(sql);
  }
}
