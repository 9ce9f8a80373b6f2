package dev.sameshape.sql.trino.query;

import dev.sameshape.sql.bind.Definitions;
import dev.sameshape.sql.bind.Schemas;
import dev.sameshape.sql.parse.HiveQlParser.AlterContext;
import dev.sameshape.sql.parse.HiveQlParser.CreateTableContext;
import dev.sameshape.sql.parse.HiveQlParser.RenameTableContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.HiveQlParser.TableNameContext;
import dev.sameshape.sql.parse.Script;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.TrinoOptions;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the statements that are particular to Trino's Hive connector. It also tracks which tables
 * are external, since Hive and Trino disagree on whether dropping a table deletes its files.
 */
public final class Connector {
  private final String catalog;
  private final Definitions<Boolean> external;

  /** EXTERNAL tables without a LOCATION. Hive keeps their files, but Trino would delete them. */
  private final Set<String> kept = new HashSet<>();

  /** Managed tables with a LOCATION. Hive deletes their files, but Trino would keep them. */
  private final Set<String> deleted = new HashSet<>();

  /** Starts from the tables of {@code ddl}, if they are given, and leaves those unchanged. */
  public Connector(TrinoOptions options, @Nullable Connector declared) {
    catalog = Sql.name(options.catalog);
    external =
        new Definitions<>(declared == null ? null : declared.external, options.reader.database);
    if (declared != null) {
      kept.addAll(declared.kept);
    }
  }

  /** Records every table that a script creates, since a DROP often comes before the CREATE. */
  void foresee(Script script) {
    Schemas names = new Schemas(null, external.schemas().database());
    for (StatementContext statement : script.statements()) {
      CreateTableContext create = statement.createTable();
      AlterContext alter = statement.alter();
      if (statement.use() != null) {
        names.apply(statement);
      } else if (create != null && isCalledExternal(create) != hasFolder(create)) {
        (hasFolder(create) ? deleted : kept).add(names.key(create.name));
      } else if (alter != null
          && alter.alteration() instanceof RenameTableContext
          && kept.contains(names.key(alter.tableName()))) {
        kept.add(names.key(((RenameTableContext) alter.alteration()).tableName()));
      }
    }
  }

  /**
   * Takes note of USE, CREATE, ALTER and DROP.
   *
   * @param onTrino whether Trino runs it, and so owns a new table that names no folder
   */
  void apply(StatementContext statement, boolean onTrino) {
    CreateTableContext create = statement.createTable();
    boolean wasExternal = create != null && create.EXISTS() != null && isExternal(create.name);
    external.apply(statement);
    if (create != null) {
      boolean isNew = onTrino && create.EXISTS() == null;
      external.defineView(
          create.name, wasExternal || hasFolder(create) || (isCalledExternal(create) && !isNew));
    }
  }

  private static boolean isCalledExternal(CreateTableContext create) {
    return create.TABLE_KIND().stream()
        .anyMatch(kind -> kind.getText().equalsIgnoreCase("external"));
  }

  private static boolean hasFolder(CreateTableContext create) {
    return create.tableOption().stream().anyMatch(option -> option.LOCATION() != null);
  }

  boolean isExternal(TableNameContext table) {
    return isExternal(external.schemas().key(table));
  }

  boolean isExternal(String key) {
    return Boolean.TRUE.equals(external.view(key));
  }

  /** The DROP TABLE, or a query that stops if Trino would treat the files otherwise than Hive. */
  String dropping(TableNameContext table, String drop) {
    String key = external.schemas().key(table);
    String name = external.schemas().qualify(table);
    String rows =
        String.format(
            " FROM information_schema.tables WHERE table_schema = %s AND table_name = %s",
            schema(name), bare(name));
    if (kept.contains(key)) {
      return stopOn(rows, wouldDelete(name));
    }
    String wouldKeep = "Trino would keep the files of " + name + ", which Hive deletes.";
    return deleted.contains(key)
        ? stopOn(rows, wouldKeep + " Delete them and drop the table yourself")
        : drop;
  }

  /** Refuses to drop a database with a table whose files must stay. */
  void checkDropping(String database) {
    if (kept.stream().anyMatch(key -> key.startsWith(database + "."))) {
      throw Refusal.NO_EQUAL.raise("EXTERNAL tables without a LOCATION");
    }
  }

  /** Deletes the partitions that a FROM and WHERE find, or stops if their files must stay. */
  String droppingPartitions(String key, String rows) {
    return kept.contains(key) ? stopOn(rows, wouldDelete(key)) : "DELETE" + rows;
  }

  private static String wouldDelete(String table) {
    return "Trino may delete files of "
        + table
        + " that Hive keeps. Give it a LOCATION, or take out EXTERNAL";
  }

  /** A query that stops if that FROM and WHERE find a row. */
  static String stopOn(String rows, String message) {
    String stop = "FAIL(" + Sql.string(message) + ")";
    return "SELECT COUNT(*)" + rows + "\nHAVING IF(COUNT(*) > 0, " + stop + ", FALSE)";
  }

  /** An INSERT that replaces the partitions, or the table without any, that it writes. */
  String replacing(String insert) {
    return with("insert_existing_partitions_behavior", "OVERWRITE", insert);
  }

  /** By default the connector rounds a timestamp to milliseconds. */
  String inNanoseconds(String statements) {
    return with("timestamp_precision", "NANOSECONDS", statements);
  }

  /** One of the connector's procedures, on a table. */
  String call(String procedure, String table, String arguments) {
    return String.format(
        "CALL %s.system.%s(%s, %s, %s)", catalog, procedure, schema(table), bare(table), arguments);
  }

  /** Without a database, a table is in the session's. */
  private static String schema(String table) {
    int dot = table.indexOf('.');
    return dot < 0 ? "CURRENT_SCHEMA" : Sql.string(table.substring(0, dot));
  }

  private static String bare(String table) {
    return Sql.string(table.substring(table.indexOf('.') + 1));
  }

  private String with(String setting, String value, String statements) {
    String name = catalog + "." + setting;
    return String.format(
        "SET SESSION %s = '%s';\n%s;\nRESET SESSION %1$s", name, value, statements);
  }
}
