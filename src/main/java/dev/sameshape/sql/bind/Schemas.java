package dev.sameshape.sql.bind;

import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.TableSchema.Entry;
import dev.sameshape.sql.parse.HiveQlLexer;
import dev.sameshape.sql.parse.HiveQlParser.AddColumnsContext;
import dev.sameshape.sql.parse.HiveQlParser.AlterContext;
import dev.sameshape.sql.parse.HiveQlParser.AlterationContext;
import dev.sameshape.sql.parse.HiveQlParser.ChangeColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.ChangeColumnsContext;
import dev.sameshape.sql.parse.HiveQlParser.CreateTableContext;
import dev.sameshape.sql.parse.HiveQlParser.DropColumnsContext;
import dev.sameshape.sql.parse.HiveQlParser.FieldNameContext;
import dev.sameshape.sql.parse.HiveQlParser.NewColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.PartitionColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.RenameColumnContext;
import dev.sameshape.sql.parse.HiveQlParser.RenameTableContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableElementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.HiveQlParser.TableOptionContext;
import dev.sameshape.sql.parse.HiveQlParser.UseOtherContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.parse.TableNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** The current database and the known tables, as the statements of a script change them. */
public final class Schemas {
  /** What Spark and Databricks call the catalog that a name is in if it gives none. */
  private static final List<String> HIVE_CATALOGS =
      Arrays.asList("spark_catalog", "hive_metastore");

  private final @Nullable Schemas declared;

  /** An empty entry hides a declared table that the script dropped or replaced. */
  private final Map<String, Optional<TableSchema>> tables = new HashMap<>();

  private final Set<String> sessionNames = new HashSet<>();
  private @Nullable String database;

  /** Starts from the declared tables, if there are any, and never changes those. */
  public Schemas(@Nullable Schemas declared, @Nullable String database) {
    this.declared = declared;
    this.database = database;
  }

  public @Nullable String database() {
    return database;
  }

  public void use(@Nullable String database) {
    this.database = database;
  }

  /** A table's name, qualified by the current database when there is one. */
  public String qualify(TableNameContext table) {
    return qualify(Identifiers.of(table));
  }

  public String qualify(String name) {
    if (database == null || sessionNames.contains(name)) {
      return name;
    } else if (!name.contains(".")) {
      return database + "." + name;
    }
    // The path of a file is in no catalog.
    return TableNames.parts(name).size() == 2 && !name.contains("/") ? inCatalog(name) : name;
  }

  /** The current database has two parts once a catalog is chosen. */
  private String inCatalog(String name) {
    List<String> current = TableNames.parts(database == null ? "" : database);
    return current.size() == 2 ? current.get(0) + "." + name : name;
  }

  private void choose(String name, boolean isCatalog) {
    if (isCatalog) {
      use(HIVE_CATALOGS.contains(name) ? null : name + ".default");
    } else {
      use(TableNames.parts(name).size() == 1 ? inCatalog(name) : name);
    }
  }

  /** Takes note of a name that is in no database, as that of one of Spark's temporary views. */
  public void addSessionName(String name) {
    sessionNames.add(name);
  }

  /** The name by which tables are compared. One without a database is in Hive's {@code default}. */
  public static String key(String qualified) {
    int dot = qualified.indexOf('.');
    boolean isHives = dot > 0 && HIVE_CATALOGS.contains(qualified.substring(0, dot));
    String name = isHives ? qualified.substring(dot + 1) : qualified;
    return name.contains(".") ? name : "default." + name;
  }

  public String key(TableNameContext table) {
    return key(qualify(table));
  }

  /** A table's columns, or null where they are not known. */
  public @Nullable TableSchema find(TableNameContext table) {
    return find(key(table));
  }

  /** The same, by a table's {@link #key}. */
  public @Nullable TableSchema find(String key) {
    Optional<TableSchema> own = tables.get(key);
    if (own != null) {
      return own.orElse(null);
    }
    return declared == null ? null : declared.find(key);
  }

  /** Sets a table's columns; null makes them unknown. */
  public void define(TableNameContext table, @Nullable TableSchema schema) {
    define(key(table), schema);
  }

  public void define(String key, @Nullable TableSchema schema) {
    tables.put(key, Optional.ofNullable(schema));
  }

  /**
   * Takes note of USE, CREATE, ALTER and DROP. The columns of a view, or of a table created from a
   * query, become unknown: whoever reads the query may {@link #define} them afterwards.
   */
  public void apply(StatementContext statement) {
    if (statement.use() != null) {
      choose(Identifiers.of(statement.use().identifier()), false);
    } else if (statement.useOther() != null) {
      UseOtherContext use = statement.useOther();
      choose(
          use.STRING() == null
              ? Identifiers.of(use.tableName())
              : TableNames.of(Literals.string(use.stop)),
          use.kind != null && use.kind.getText().equalsIgnoreCase("catalog"));
    } else if (statement.createTable() != null) {
      create(statement.createTable());
    } else if (statement.createView() != null) {
      define(statement.createView().tableName(), null);
    } else if (statement.drop() != null) {
      define(statement.drop().tableName(), null);
      sessionNames.remove(Identifiers.of(statement.drop().tableName()));
    } else if (statement.alter() != null) {
      alter(statement.alter());
    }
  }

  private void create(CreateTableContext create) {
    if (create.EXISTS() != null && find(create.name) != null) {
      return;
    }
    if (!listsColumns(create)) {
      define(create.name, create.like == null ? null : find(create.like));
    } else {
      define(create.name, partition(fields(create.tableElement()), create));
    }
  }

  /** Whether a statement gives all of its table's columns, with their types. */
  public static boolean listsColumns(CreateTableContext create) {
    return create.tableElement().stream().anyMatch(element -> element.columnDefinition() != null)
        && create.tableElement().stream().allMatch(element -> element.untypedColumn() == null);
  }

  /** The table that has these columns and the statement's PARTITIONED BY. */
  public static TableSchema partition(List<Entry> given, CreateTableContext create) {
    List<Entry> columns = new ArrayList<>(given);
    List<Entry> partitions = new ArrayList<>();
    for (TableOptionContext option : create.tableOption()) {
      // Iceberg's SPEC partitions by transforms, which add and move no column.
      if (option.partitionedBy() == null || option.partitionedBy().SPEC() != null) {
        continue;
      }
      for (PartitionColumnContext column : option.partitionedBy().partitionColumn()) {
        if (column.columnDefinition() != null) {
          partitions.add(Entry.of(column.columnDefinition()));
        } else if (column.expressions() == null && indexOf(columns, column.identifier()) >= 0) {
          partitions.add(columns.remove(indexOf(columns, column.identifier())));
        }
      }
    }
    return new TableSchema(columns, partitions);
  }

  private void alter(AlterContext alter) {
    TableSchema schema = find(alter.tableName());
    AlterationContext change = alter.alteration();
    if (change instanceof RenameTableContext) {
      define(alter.tableName(), null);
      define(((RenameTableContext) change).tableName(), schema);
    } else if (schema != null) {
      List<Entry> columns = new ArrayList<>(schema.columns());
      if (change instanceof ChangeColumnsContext) {
        if (((ChangeColumnsContext) change).REPLACE() != null) {
          columns.clear();
        }
        fields(((ChangeColumnsContext) change).tableElement())
            .forEach(column -> add(columns, column, columns.size()));
      } else if (change instanceof AddColumnsContext) {
        ((AddColumnsContext) change).newColumn().forEach(column -> add(columns, column));
      } else if (change instanceof DropColumnsContext) {
        for (FieldNameContext dropped : ((DropColumnsContext) change).fieldName()) {
          columns.removeIf(column -> is(column, dropped));
        }
      } else if (change instanceof RenameColumnContext) {
        RenameColumnContext rename = (RenameColumnContext) change;
        columns.replaceAll(
            column ->
                is(column, rename.old)
                    ? new Entry(Identifiers.of(rename.identifier()), column.type)
                    : column);
      } else if (change instanceof ChangeColumnContext) {
        changeColumn(columns, (ChangeColumnContext) change);
      }
      define(alter.tableName(), new TableSchema(columns, schema.partitionColumns()));
    }
  }

  /** Whether a CREATE TABLE or CREATE VIEW says so. */
  public static boolean isTemporary(ParserRuleContext create) {
    return create.getToken(HiveQlLexer.TEMPORARY, 0) != null
        || create.getToken(HiveQlLexer.TEMP, 0) != null;
  }

  private static boolean is(Entry column, FieldNameContext name) {
    return Identifiers.of(name).equals(Collections.singletonList(column.name));
  }

  private static void add(List<Entry> columns, NewColumnContext column) {
    if (column.parents.isEmpty()) {
      int position =
          column.FIRST() != null
              ? 0
              : column.after != null ? indexOf(columns, column.after) + 1 : columns.size();
      add(columns, Entry.of(column.columnDefinition()), position);
    }
  }

  /** A repository may hold both a table's latest definition and the changes that led to it. */
  private static void add(List<Entry> columns, Entry added, int position) {
    if (columns.stream().noneMatch(column -> column.name.equals(added.name))) {
      columns.add(position, added);
    }
  }

  private static void changeColumn(List<Entry> columns, ChangeColumnContext change) {
    int position = indexOf(columns, change.old);
    if (position < 0) {
      return;
    }
    columns.remove(position);
    if (change.FIRST() != null) {
      position = 0;
    } else if (change.after != null) {
      position = indexOf(columns, change.after) + 1;
    }
    columns.add(position, Entry.of(change.columnDefinition()));
  }

  private static List<Entry> fields(List<TableElementContext> elements) {
    return elements.stream()
        .map(TableElementContext::columnDefinition)
        .filter(Objects::nonNull)
        .map(Entry::of)
        .collect(toList());
  }

  private static int indexOf(List<Entry> columns, ParserRuleContext identifier) {
    return columns.stream()
        .map(column -> column.name)
        .collect(toList())
        .indexOf(Identifiers.of(identifier));
  }
}
