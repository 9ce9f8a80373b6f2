package dev.sameshape.table;

import dev.sameshape.contract.Contract;
import dev.sameshape.table.dialect.Dialect;
import dev.sameshape.table.dialect.JobScript;
import dev.sameshape.table.dialect.SqlText;
import dev.sameshape.table.dialect.TableLayout;
import dev.sameshape.table.quality.Report;
import dev.sameshape.tree.CallException;
import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Where the tables of a feed are kept, and how a load treats the rows that are there. */
public final class Destination {
  final Feed feed;
  final Dialect dialect;

  /** The parts of a name that stand before a table's own. */
  final List<String> namespace;

  /** Whether a load with no partition replaces all rows, and does not add the new ones. */
  public boolean replacesAll;

  /** Whether a load that finds no raw row may remove stored ones. */
  public boolean allowsEmpty;

  /** How messages spell an option, so that it is what the caller would type. */
  public UnaryOperator<String> option = name -> "the option " + name;

  private final @Nullable String top;

  /**
   * @param top the top table, whose database all others share; null for the contract's name for it
   */
  public Destination(Feed feed, Dialect dialect, @Nullable String top) {
    this.feed = feed;
    this.dialect = dialect;
    List<String> parts = top == null ? Collections.emptyList() : SqlText.parts(top);
    this.top = top == null ? null : parts.get(parts.size() - 1);
    namespace = top == null ? parts : parts.subList(0, parts.size() - 1);
  }

  /** Whether a load replaces rows, and does not add to them. */
  boolean replaces() {
    return replacesAll || feed.isPartitioned();
  }

  /** An empty script that works on these tables. */
  JobScript script(List<? extends TableLayout> tables) {
    JobScript script = new JobScript(dialect);
    dialect.prepare(script, tables);
    return !feed.isPartitioned() && feed.where == null
        ? script.needing(JobScript.Need.FULL_SCAN)
        : script;
  }

  /** Adds the statement that fails unless the session has the script's contract and variables. */
  void checkSession(JobScript script, String pinnedContract) {
    StringBuilder checks = new StringBuilder();
    for (String name : feed.partitions) {
      // Hive leaves a variable that is not set as it is, and Spark makes it empty.
      checks.append(
          String.format(
              ",\n  %sCASE WHEN %s IN ('', %s, '__HIVE_DEFAULT_PARTITION__')\n    THEN %s END) AS %s",
              dialect.call("assert_ok"),
              Feed.variable(name),
              SqlText.literal("${" + name + "}"),
              SqlText.literal(
                  String.format(
                      "set the variable %s to the partition, as with %s. For the raw rows that have none, set it to NULL",
                      name, dialect.wayToSet(name))),
              SqlText.backQuoted(name + "_is_set")));
    }
    script
        .remark("This fails if the contract is not the one that the script was made from.")
        .add(
            String.format(
                "SELECT length(%s%s)) > 0 AS contract_matches%s%s",
                dialect.call("contract_definition"),
                SqlText.literal(pinnedContract),
                checks,
                dialect.fromNothing()));
  }

  /** The name of the top table, without its database. */
  String topName(Contract contract) {
    return top == null ? contract.tableRules.nameFor(contract.name()) : top;
  }

  /** A table that only scripts read. Its name keeps it apart from those that people query. */
  TableLayout helper(String what, String topName) {
    return new TableLayout(namespace, "sameshape_" + what + "_" + topName);
  }

  /** Rows that last no longer than a run. */
  TableLayout temporary(String what, String topName, List<Column> columns) {
    return helper(what, topName.replaceAll("\\W", "_").toLowerCase(Locale.ROOT))
        .with(columns)
        .partitionedBy(Ledger.PART, Ledger.part(feed));
  }

  /**
   * The tables that a load fills from rows {@code s}: the top one, its descendants, the rejects.
   */
  public List<StoredTable> tables(Contract contract) {
    return tables(contract, topName(contract));
  }

  List<StoredTable> tables(Contract contract, String topName) {
    ContractTable root = ContractTable.of(contract);
    List<StoredTable> tables = new ArrayList<>();
    for (ContractTable table : root.withDescendants()) {
      tables.add(facts(table, table.parent == null ? topName : table.name));
    }
    StoredTable rejects =
        new StoredTable(
            this, topName + "_rejects", root.rejectsName(), null, Collections.emptyList());
    rejects.addGenerated(TableRows.ROW_KEY);
    addCarried(rejects);
    rejects.addGenerated(new Column("payload", Type.STRING, "A payload that gave no record"));
    tables.add(rejects);
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    names.add(topName + Ledger.SUFFIX);
    for (StoredTable table : tables) {
      if (!names.add(table.name)) {
        throw new CallException(
            "two tables would have the name " + table.name + "; give the top table another name");
      }
    }
    return tables;
  }

  private StoredTable facts(ContractTable table, String name) {
    StoredTable stored = new StoredTable(this, name, table.name, table, table.columns);
    stored.addGenerated(TableRows.ROW_KEY);
    if (table.parent == null) {
      stored.addGenerated(Contract.POS);
      addCarried(stored);
    } else {
      stored.addGenerated(TableRows.PARENT_KEY);
      stored.addGenerated(
          new Column(Contract.POS.name(), Type.INT, "The position within its parent"));
    }
    for (Column column : table.columns) {
      stored.add(column, table.rowColumn(), ContractTable.memberName(column));
    }
    return stored;
  }

  private void addCarried(StoredTable table) {
    for (int i = 0; i < feed.carried.size(); i++) {
      List<String> parts = SqlText.parts(feed.carried.get(i));
      table.add(
          table.renamedIfTaken(new Column(parts.get(parts.size() - 1), Type.STRING)),
          Feed.carriedName(i));
    }
    table.addGenerated(Contract.VIOLATIONS);
  }

  /** The history of checks, which is filled from rows {@code s}. */
  StoredTable quality(Contract contract) {
    StoredTable table =
        new StoredTable(this, topName(contract) + "_quality", "", null, Report.COLUMNS);
    Report.COLUMNS.forEach(column -> table.add(column, column.name()));
    return table;
  }
}
