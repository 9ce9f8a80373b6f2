package dev.sameshape.sql.script;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.Definitions;
import dev.sameshape.sql.bind.Dependencies;
import dev.sameshape.sql.bind.Schemas;
import dev.sameshape.sql.bind.TableReferences;
import dev.sameshape.sql.bind.TableSchema;
import dev.sameshape.sql.parse.HiveQlLexer;
import dev.sameshape.sql.parse.HiveQlParser.AlterContext;
import dev.sameshape.sql.parse.HiveQlParser.CreateTableContext;
import dev.sameshape.sql.parse.HiveQlParser.CreateViewContext;
import dev.sameshape.sql.parse.HiveQlParser.OtherAlterationContext;
import dev.sameshape.sql.parse.HiveQlParser.RenameTableContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.Placeholders;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/**
 * The tables and views that are defined before a script starts: those that the user gives as {@code
 * ddl}, and those that any script of a warehouse defines for the others. They may come in any
 * order.
 */
public final class Declarations {
  private static final class Declared {
    final String file;
    final int line;
    final @Nullable String database;

    /** Whether it is of {@code ddl}, which wins over the scripts. */
    final boolean isGiven;

    final boolean listsColumns;
    final boolean isView;
    final boolean isRename;
    final List<String> needs = new ArrayList<>();

    /** Hands over the statement. A script's is kept as text, as a tree is forty times its size. */
    final Consumer<ScriptReader.Listener> replay;

    Declared(StatementContext statement, String file, @Nullable String database, boolean isGiven) {
      this.file = file;
      this.database = database;
      this.isGiven = isGiven;
      line = statement.start.getLine();
      listsColumns =
          statement.createTable() != null && Schemas.listsColumns(statement.createTable());
      isView = statement.createView() != null;
      isRename =
          statement.alter() != null && statement.alter().alteration() instanceof RenameTableContext;
      replay =
          isGiven
              ? listener -> listener.parsed(statement)
              : ScriptReader.tolerant(null, Collections.emptyMap()).plain(Script.text(statement))
                  ::read;
    }

    /** All of {@code ddl} counts as one script. */
    boolean sharesScript(Declared other) {
      return isGiven == other.isGiven && (isGiven || file.equals(other.file));
    }
  }

  /** By key, the tables whose definitions disagree, with a sentence that says so. */
  public final Map<String, String> conflicts = new TreeMap<>();

  private final List<Declared> given = new ArrayList<>();
  private final Map<String, List<Declared>> creations = new LinkedHashMap<>();
  private final Map<String, List<Declared>> changes = new HashMap<>();
  private final BiConsumer<String, DataException> faults;

  /** Throws at a fault in {@code ddl}. */
  public Declarations() {
    this(
        (file, fault) -> {
          throw fault;
        });
  }

  /**
   * @param faults is told of each fault in {@code ddl}, with its file. Those in a script are
   *     reported when it is traced.
   */
  public Declarations(BiConsumer<String, DataException> faults) {
    this.faults = faults;
  }

  /** Runs a step that reads the option {@code ddl}. A fault in it is the call's, not a row's. */
  public static void ofOption(Runnable step) {
    try {
      step.run();
    } catch (DataException fault) {
      throw new CallException("option ddl: " + fault.getMessage(), fault);
    }
  }

  /** Takes note of what the readings of a file define. Files of {@code ddl} are read first. */
  public void read(String file, List<List<Passage>> readings, boolean isGiven) {
    readings.forEach(reading -> reading.forEach(passage -> read(file, passage, isGiven)));
  }

  private void read(String file, Passage passage, boolean isGiven) {
    Schemas names = new Schemas(null, passage.database());
    passage.read(
        new ScriptReader.Listener() {
          @Override
          public boolean wants(int token) {
            return isGiven
                || token == HiveQlLexer.CREATE
                || token == HiveQlLexer.REPLACE
                || token == HiveQlLexer.ALTER
                || token == HiveQlLexer.DROP
                || token == HiveQlLexer.USE;
          }

          @Override
          public void parsed(StatementContext statement) {
            add(statement, file, names, isGiven);
          }

          @Override
          public void refused(DataException fault) {
            if (isGiven) {
              faults.accept(file, fault);
            }
          }
        });
  }

  /**
   * Takes note of one statement.
   *
   * @param names its file's own current database
   */
  public void add(StatementContext statement, String file, Schemas names, boolean isGiven) {
    CreateTableContext table = statement.createTable();
    CreateViewContext view = statement.createView();
    AlterContext alter = statement.alter();
    Declared declared = new Declared(statement, file, names.database(), isGiven);
    if (statement.use() != null || statement.useOther() != null) {
      names.apply(statement);
    } else if (statement.drop() != null) {
      dropOwn(creations, names.key(statement.drop().tableName()), declared);
    } else if (table != null && (isGiven || !Schemas.isTemporary(table))) {
      create(names.key(table.name), table.like, declared, statement, names);
    } else if (view != null && (isGiven || !Schemas.isTemporary(view))) {
      create(names.key(view.tableName()), null, declared, statement, names);
    } else if (declared.isRename) {
      create(
          names.key(((RenameTableContext) alter.alteration()).tableName()),
          alter.tableName(),
          declared,
          statement,
          names);
      // In a script the old name stays, since one that swaps tables makes it anew on each run.
      if (isGiven) {
        creations.remove(names.key(alter.tableName()));
      }
    } else if (alter != null && !(alter.alteration() instanceof OtherAlterationContext)) {
      changes.computeIfAbsent(names.key(alter.tableName()), key -> new ArrayList<>()).add(declared);
    } else if (statement.cache() == null && statement.variable() == null) {
      return;
    }
    if (isGiven) {
      given.add(declared);
    }
  }

  private void create(
      String key,
      @Nullable TableNameContext model,
      Declared declared,
      StatementContext statement,
      Schemas names) {
    List<Declared> known = creations.computeIfAbsent(key, absent -> new ArrayList<>());
    boolean yields =
        statement.getChild(ParserRuleContext.class, 0).getToken(HiveQlLexer.EXISTS, 0) != null
            && !known.isEmpty();
    // In ddl, IF NOT EXISTS keeps the first. In scripts, a variable may mean another table in each.
    if (declared.isGiven ? yields : Placeholders.nameHasVariable(key)) {
      return;
    }
    new TableReferences(statement)
        .readBy(statement)
        .forEach(read -> declared.needs.add(names.key(read)));
    if (model != null) {
      declared.needs.add(names.key(model));
    }
    if (!declared.isRename || declared.isGiven) {
      dropOwn(creations, key, declared);
      dropOwn(changes, key, declared);
    }
    known.add(declared);
  }

  /** Forgets what the script of a statement has said of a table so far. */
  private static void dropOwn(Map<String, List<Declared>> statements, String key, Declared later) {
    List<Declared> known = statements.getOrDefault(key, Collections.emptyList());
    while (!known.isEmpty() && known.get(known.size() - 1).sharesScript(later)) {
      known.remove(known.size() - 1);
    }
  }

  /**
   * Runs {@code ddl} as it is written, and then defines each table and view after those that it
   * needs.
   *
   * @param define enters what a statement defines
   * @param outline what two definitions of a view must agree on; empty if its columns are unknown
   */
  public <V> void defineIn(
      Definitions<V> definitions, Consumer<StatementContext> define, Function<V, List<?>> outline) {
    Replay<V> replay = new Replay<>(definitions, define, outline);
    given.forEach(declared -> replay.run(declared, ""));
    creations.replaceAll((key, all) -> candidates(all));
    Dependencies.sort(
            new ArrayList<>(creations.keySet()),
            key -> key,
            key -> requireNonNull(creations.get(key)).stream().flatMap(each -> each.needs.stream()))
        .forEach(replay::settle);
  }

  /**
   * The definitions that count: that of ddl, or else those that list their columns, or else all.
   */
  private static List<Declared> candidates(List<Declared> all) {
    List<Declared> listed = all.stream().filter(each -> each.listsColumns).collect(toList());
    return !all.isEmpty() && all.get(0).isGiven
        ? all.subList(0, 1)
        : listed.isEmpty() ? all : listed;
  }

  /** Runs the kept statements for one reader of SQL. */
  private final class Replay<V> {
    private final Definitions<V> definitions;
    private final Consumer<StatementContext> define;
    private final Function<V, List<?>> viewOutline;

    Replay(
        Definitions<V> definitions,
        Consumer<StatementContext> define,
        Function<V, List<?>> outline) {
      this.definitions = definitions;
      this.define = define;
      viewOutline = outline;
    }

    /** Defines one table or view, or notes that its definitions disagree. */
    void settle(String key) {
      Declared chosen = null;
      List<?> outline = Collections.emptyList();
      boolean hasRun = false;
      for (Declared candidate : requireNonNull(creations.get(key))) {
        // Of ddl, only a view or a table of unknown columns may have missed a later definition.
        hasRun =
            candidate.isGiven
                && !candidate.isView
                && (candidate.isRename || !outline(key).isEmpty());
        if (!hasRun) {
          definitions.forget(key);
          run(candidate, key);
        }
        List<?> own = outline(key);
        if (chosen == null && !own.isEmpty()) {
          chosen = candidate;
          outline = own;
        } else if (chosen != null && !own.isEmpty() && !own.equals(outline)) {
          conflicts.putIfAbsent(
              key,
              String.format(
                  Locale.ROOT,
                  "%s is defined differently at %s:%d and %s:%d, so other files do not know its columns; give the right one as ddl",
                  key,
                  chosen.file,
                  chosen.line,
                  candidate.file,
                  candidate.line));
          definitions.forget(key);
          return;
        }
      }
      if (chosen != null && outline(key).isEmpty()) {
        run(chosen, key);
      }
      for (Declared change : changes.getOrDefault(key, Collections.emptyList())) {
        if (change.isGiven
            ? !hasRun && !requireNonNull(creations.get(key)).isEmpty()
            : chosen != null) {
          run(change, key);
        }
      }
    }

    private List<?> outline(String key) {
      V view = definitions.view(key);
      TableSchema schema = definitions.schemas().find(key);
      return view != null
          ? viewOutline.apply(view)
          : schema != null ? schema.names() : Collections.emptyList();
    }

    void run(Declared declared, String key) {
      Schemas schemas = definitions.schemas();
      schemas.use(declared.database);
      try {
        declared.replay.accept(
            statement -> {
              if (declared.isRename && !declared.isGiven) {
                schemas.define(key, schemas.find(statement.alter().tableName()));
              } else {
                define.accept(statement);
              }
            });
      } catch (DataException fault) {
        definitions.forget(key);
        if (declared.isGiven) {
          faults.accept(declared.file, fault);
        }
      }
    }
  }
}
