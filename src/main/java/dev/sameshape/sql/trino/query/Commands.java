package dev.sameshape.sql.trino.query;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.TableSchema;
import dev.sameshape.sql.bind.TableSchema.Entry;
import dev.sameshape.sql.parse.HiveCommandParser;
import dev.sameshape.sql.parse.HiveCommandParser.CommandContext;
import dev.sameshape.sql.parse.HiveCommandParser.NewPartitionContext;
import dev.sameshape.sql.parse.HiveCommandParser.PartitionContext;
import dev.sameshape.sql.parse.HiveCommands;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.trino.expression.Translation;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Translates the upkeep of databases and partitions, and SHOW. */
final class Commands {
  /** What Hive writes as %XX in a partition's name. */
  private static final String ESCAPED = "([\\x00-\\x1F\"#%'*/:=?\\\\\\x7F{\\[\\]^])";

  private final Translation translation;
  private final Connector connector;
  private final CommandContext command;

  /** The parts of the table's name; none if the command names no table. */
  private final List<String> table;

  Commands(Translation translation, Connector connector, StatementContext statement) {
    this.translation = translation;
    this.connector = connector;
    CommandContext parsed = HiveCommands.parse(translation.tokens(statement));
    if (parsed == null) {
      throw refuse(statement);
    }
    command = parsed;
    table =
        command.table() == null
            ? Collections.emptyList()
            : command.table().name().stream().map(Identifiers::of).collect(toList());
  }

  /** The refusal of a statement as a whole, by its first word. */
  static RuntimeException refuse(ParserRuleContext statement) {
    return Refusal.STATEMENT.raise(
        statement.start.getText().split(" ", 2)[0].toUpperCase(Locale.ROOT));
  }

  String translate() {
    switch (command.start.getType()) {
      case HiveCommandParser.CREATE:
        return createDatabase();
      case HiveCommandParser.DROP:
        return dropDatabase();
      case HiveCommandParser.TRUNCATE:
        return "DELETE" + rows(command.partition(0));
      case HiveCommandParser.MSCK:
        return call("sync_partition_metadata", "'ADD'");
      case HiveCommandParser.ALTER:
        return command.ADD() != null
            ? command.newPartition().stream().map(this::add).collect(joining(";\n"))
            : command.partition().stream().map(this::drop).collect(joining(";\n"));
      case HiveCommandParser.DESC:
      case HiveCommandParser.DESCRIBE:
        return "DESCRIBE " + translation.name(table);
      case HiveCommandParser.SHOW:
        return show();
      case HiveCommandParser.SET:
        String setting = Tuning.setting(command);
        throw setting == null ? refuse(command) : Refusal.SETTING.raise(setting);
      default:
        throw refuse(command);
    }
  }

  /** Trino keeps no comment and no properties for a schema. */
  private String createDatabase() {
    return "CREATE SCHEMA "
        + (command.IF() == null ? "" : "IF NOT EXISTS ")
        + database()
        + (command.comment == null ? "" : " " + Sql.comment(string(command.comment)))
        + (command.folder == null
            ? ""
            : " WITH (location = " + Sql.string(string(command.folder)) + ")");
  }

  private String dropDatabase() {
    String drop = "DROP SCHEMA " + (command.IF() == null ? "" : "IF EXISTS ") + database();
    if (command.CASCADE() == null) {
      return drop;
    }
    connector.checkDropping(Identifiers.of(command.database));
    return drop + " CASCADE";
  }

  /** Neither procedure can pass over a partition that exists, so IF NOT EXISTS stops there. */
  private String add(NewPartitionContext added) {
    String arguments = partition(added.partition()).arguments();
    if (added.folder == null) {
      boolean isNew =
          !partitionColumns().isEmpty() && !connector.isExternal(translation.key(table));
      return call(isNew ? "create_empty_partition" : "register_partition", arguments);
    }
    String folder = string(added.folder);
    if (!folder.matches("(?s)(/|\\w+:|\\$|\\{\\{).*")) {
      throw Refusal.ARGUMENT_VALUE.raise("a LOCATION within the table's; write it in full");
    }
    return call("register_partition", arguments + ", " + Sql.string(folder));
  }

  private String drop(PartitionContext dropped) {
    return connector.droppingPartitions(translation.key(table), rows(dropped));
  }

  /** The FROM and WHERE that find a partition's rows, or without one all of the table's. */
  private String rows(@Nullable PartitionContext list) {
    return " FROM "
        + translation.name(table)
        + (list == null ? "" : " WHERE " + partition(list).condition());
  }

  private String show() {
    if (command.TABLES() != null) {
      return "SHOW TABLES" + (command.database == null ? "" : " FROM " + database());
    } else if (table.isEmpty()) {
      return "SELECT schema_name FROM information_schema.schemata WHERE schema_name <> 'information_schema' ORDER BY 1";
    } else if (command.CREATE() != null) {
      return "SHOW CREATE TABLE " + translation.name(table);
    }
    if (partitionColumns().isEmpty()) {
      throw Refusal.UNKNOWN_COLUMNS.raise();
    }
    String names =
        partitionColumns().stream()
            .map(
                column ->
                    Sql.string(column.name + "=")
                        + " || COALESCE(REGEXP_REPLACE(CAST("
                        + Sql.name(column.name)
                        + " AS VARCHAR), "
                        + Sql.string(ESCAPED)
                        + ",\n    x -> '%' || TO_HEX(TO_UTF8(x[1]))), '__HIVE_DEFAULT_PARTITION__')")
            .collect(joining("\n  || '/' || "));
    List<String> partitions = new ArrayList<>(table);
    partitions.set(table.size() - 1, table.get(table.size() - 1) + "$partitions");
    return "SELECT " + names + "\nFROM " + translation.name(partitions) + " ORDER BY 1";
  }

  private String database() {
    return Sql.nameOrVariable(Identifiers.of(command.database));
  }

  private static String string(Token literal) {
    if (literal.getType() != HiveCommandParser.STRING) {
      throw Refusal.NOT_LITERAL.raise();
    }
    return Literals.string(literal);
  }

  private String call(String procedure, String arguments) {
    return connector.call(
        procedure, translation.definitions.schemas().qualify(String.join(".", table)), arguments);
  }

  private Partition partition(PartitionContext list) {
    return new Partition(list, partitionColumns(), translation);
  }

  private List<Entry> partitionColumns() {
    TableSchema schema = translation.definitions.schemas().find(translation.key(table));
    return schema == null ? Collections.emptyList() : schema.partitionColumns();
  }
}
