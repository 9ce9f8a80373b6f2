package dev.sameshape.table;

import static dev.sameshape.table.dialect.SqlText.lines;
import static dev.sameshape.table.dialect.SqlText.literal;
import static dev.sameshape.table.dialect.SqlText.message;
import static dev.sameshape.table.dialect.SqlText.nested;
import static java.util.Collections.emptyMap;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.change.Comparison;
import dev.sameshape.contract.change.Difference;
import dev.sameshape.contract.change.Difference.Stored;
import dev.sameshape.table.convert.Backfill;
import dev.sameshape.table.convert.StoredValues;
import dev.sameshape.table.convert.TableChange;
import dev.sameshape.table.convert.ViolationPlaces;
import dev.sameshape.table.dialect.Dialect;
import dev.sameshape.table.dialect.JobScript;
import dev.sameshape.table.dialect.SqlText;
import dev.sameshape.table.dialect.TableLayout;
import dev.sameshape.table.layout.ContractTable;
import dev.sameshape.table.layout.StoredTable;
import dev.sameshape.tree.DataException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that take the tables of one contract, with all their partitions, to another's.
 * From a contract to itself, they take over tables as they are, and bind them to a source.
 */
public final class MigrationSql {
  private final Contract from;
  private final Contract to;
  private final Destination destination;
  private final Dialect dialect;
  private final List<StoredTable> before;
  private final FeedTables tables;
  private final List<StoredTable> after;
  private final JobScript script;
  private final Ledger ledger;
  private final Comparison comparison;
  private final boolean widensInPlace;
  private final Set<String> refusals = new LinkedHashSet<>();
  private final List<StoredTable> created = new ArrayList<>();
  private final List<Backfill> backfills = new ArrayList<>();
  private final List<TableChange> changes = new ArrayList<>();

  /**
   * @param widensInPlace whether a wider type leaves in their violations the values that did not
   *     fit, so that the table need not be written again
   */
  public MigrationSql(Contract from, Contract to, Destination destination, boolean widensInPlace) {
    this.from = from;
    this.to = to;
    this.widensInPlace = widensInPlace;
    comparison = new Comparison(from, to);
    this.destination = destination;
    dialect = destination.dialect;
    // Without impl.table the top table goes by the file's name, and an old copy has another.
    String oldTop = destination.topName(from.tableRules.name == null ? to : from);
    before = new FeedTables(destination, from, oldTop).shown();
    tables = destination.feedTables(to);
    after = tables.shown();
    script =
        destination
            .script(after)
            .needing(JobScript.Need.FULL_SCAN)
            .needing(JobScript.Need.NESTED_VALUES);
    ledger = Ledger.ofTables(destination, after.get(0).name);
    comparison.differences().forEach(this::refuseIfUnsafe);
    if (refusals.isEmpty()) {
      compareTables();
    }
  }

  /**
   * Why a person should look before this runs, a line for each reason. With none, it only adds to
   * the tables or widens them in place.
   */
  public List<String> reasonsToAttend() {
    List<String> reasons = new ArrayList<>(refusals);
    comparison.differences().stream()
        .filter(difference -> refusals.isEmpty() && !difference.isCompatible())
        .forEach(difference -> reasons.add(difference.toString()));
    copied().forEach(table -> reasons.add("the table " + table.name + " is written anew"));
    return reasons;
  }

  /**
   * The script, which is to be asked for once.
   *
   * @param notices is told of what stored rows keep until they are loaded again
   * @throws DataException with a line for each change that would lose or misread stored data
   */
  public JobScript script(Consumer<String> notices) {
    if (!refusals.isEmpty()) {
      throw new DataException(String.join("\n", refusals));
    }
    List<String> kept = new ArrayList<>();
    for (Difference difference : comparison.differences()) {
      String notice = noticeOf(difference);
      if (notice != null) {
        kept.add(difference + ". " + notice);
      }
    }
    allValues()
        .flatMap(values -> values.unrecovered.stream())
        .map(field -> "the field " + field.fullName())
        .distinct()
        .forEach(
            field ->
                kept.add(
                    field
                        + " stays NULL in the stored rows that have a violation of it, until they are loaded again"
                        + how()));
    Field.withMembers(to.fields())
        .filter(field -> isRenamed(field) && ViolationPlaces.needsName(field, to))
        .forEach(
            field ->
                kept.add(
                    "the field "
                        + field.fullName()
                        + " has its old name in stored violations, so no later migration takes values from those."));
    kept.forEach(notices);
    kept.forEach(notice -> script.remark(SqlText.remark("Mind that " + notice)));
    copied().forEach(table -> notices.accept("the table " + table.name + " is written anew."));
    return write();
  }

  private boolean isRenamed(Field field) {
    Field old = comparison.origins.of(field);
    return old != null && !field.retired && !old.fullName().equals(field.fullName());
  }

  private @Nullable String noticeOf(Difference difference) {
    if (difference.stored == Stored.KEEP_MEANING) {
      return "Stored rows keep the old meaning until they are loaded again.";
    } else if (difference.stored == Stored.LACK_DETAIL) {
      return "Stored rows have only what the old type kept, such as 7 for 007 or a day without its time, until they are loaded again.";
    } else if (difference.stored == Stored.LACK_VALUE) {
      return "Stored rows have no value there until they are loaded again" + how();
    } else if (difference.stored == Stored.KEEP_VIOLATIONS) {
      return "Stored rows keep their violations, leftovers and rejects until they are loaded again.";
    }
    return difference.field != null && comparison.origins.gathers(difference.field)
        ? "Values from repeated violations are paired in order. If items may lack or repeat a member, load those rows again"
            + how()
        : null;
  }

  private String how() {
    return destination.replaces() ? "." : ", by a load that replaces all rows.";
  }

  private void refuseIfUnsafe(Difference difference) {
    if (difference.stored == Stored.ARE_LOST) {
      refusals.add(difference.toString());
    } else if (difference.stored == Stored.KEEP_MEANING && !destination.replaces()) {
      refusals.add(
          difference
              + ". With no partition, old and new rows could not be told apart. Keep it as it is and add a field, or migrate and load with "
              + destination.option.apply("replace"));
    }
  }

  private void compareTables() {
    Map<String, StoredTable> stored = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    before.forEach(old -> stored.put(old.name, old));
    Map<@Nullable ContractTable, StoredTable> earlier = new HashMap<>();
    for (StoredTable table : after) {
      StoredTable old = stored.get(table.name);
      if (old == null) {
        created.add(table);
      } else if (lineOf(old).equals(lineOf(table))) {
        earlier.put(table.shape, stored.remove(old.name));
      }
    }
    for (String name : stored.keySet()) {
      refusals.add(
          "the table "
              + name
              + " is gone, renamed or under another list, which would strand its rows. Keep it as it is");
    }
    Function<@Nullable ContractTable, @Nullable StoredValues> values =
        shape ->
            earlier.containsKey(shape)
                ? new StoredValues(
                    comparison, dialect, before.get(0), earlier.get(shape), widensInPlace)
                : null;
    for (int i = 0; stored.isEmpty() && i < after.size(); i++) {
      plan(after.get(i), values);
    }
    allValues().forEach(each -> refusals.addAll(each.refusals));
  }

  private void plan(
      StoredTable table, Function<@Nullable ContractTable, @Nullable StoredValues> stored) {
    StoredValues values = stored.apply(table.shape);
    if (values == null) {
      Optional.ofNullable(Backfill.of(table, comparison.origins, stored)).ifPresent(backfills::add);
    } else if (TableLayout.names(values.table.partitions)
        .equalsIgnoreCase(TableLayout.names(table.partitions))) {
      changes.add(new TableChange(values, table));
    } else {
      refusals.add(
          table.name
              + " gains or loses a field with the name of a partition column. Avoid that name");
    }
  }

  private Stream<StoredValues> allValues() {
    return Stream.concat(
        backfills.stream().map(backfill -> backfill.values),
        changes.stream().map(change -> change.values));
  }

  /** The tables that go through a copy, as they were. */
  private List<StoredTable> copied() {
    return changes.stream()
        .filter(TableChange::isCopied)
        .map(change -> change.values.table)
        .collect(toList());
  }

  /** The child tables from a table up to the top. */
  private static String lineOf(StoredTable table) {
    StringBuilder line = new StringBuilder();
    for (ContractTable at = table.shape; at != null && at.parent != null; at = at.parent) {
      line.append(at.name.toLowerCase(Locale.ROOT)).append(' ');
    }
    return line.toString();
  }

  /** New tables are filled first, while the old ones have the columns that they come from. */
  private void changeTables() {
    Runnable steps =
        () -> {
          backfills.forEach(backfill -> backfill.addTo(script));
          changes.forEach(change -> change.addTo(script));
        };
    if (backfills.isEmpty() && copied().isEmpty()) {
      steps.run();
    } else {
      dialect.writingAnyPartition(script, steps);
    }
    List<Backfill> paired = backfills.stream().filter(Backfill::pairs).collect(toList());
    if (!paired.isEmpty() && !destination.replaces()) {
      SeenPayloads seen = new SeenPayloads(script, destination, tables);
      seen.create();
      paired.forEach(backfill -> seen.notePaired(backfill.table));
    }
  }

  /** The ledger counts what was filled, so that a load knows those rows for the feed's own. */
  private String lastEntry() {
    List<StoredTable> filled = backfills.stream().map(backfill -> backfill.table).collect(toList());
    if (filled.isEmpty()) {
      return ledger.end(Ledger.MIGRATED, emptyMap(), "");
    }
    script.needing(JobScript.Need.CROSS_JOIN);
    String counts = new RowCounts(script, destination, filled).joined(TableLayout::qualified);
    return ledger.endWithCounts(Ledger.MIGRATED, filled, counts);
  }

  private JobScript write() {
    String old = from.meaning.ofRows().fingerprint();
    String next = to.meaning.ofRows().fingerprint();
    boolean isSame = old.equals(next);
    boolean bindsSource = isSame && destination.feed.table != null;
    dialect.create(script, ledger.table);
    dialect.refresh(script, singletonList(ledger.table));
    dialect.refresh(script, before);
    script.failOn("ledger_agrees", problems(old, next, bindsSource));
    script.remark("This fails if a table does not have the columns of the old contract.");
    dialect.checkColumns(
        script,
        before,
        "the old contract. Give migrate the options that ddl had. If it stopped halfway, go on from the statement that failed");
    copied().forEach(table -> dialect.checkRecreatable(script, table));
    allValues().forEach(values -> values.check(script));
    created.forEach(table -> dialect.create(script, table));
    Dialect.batches(created, dialect.tablesToRead())
        .forEach(some -> Ownership.checkNew(script, after.get(0), some));
    if (bindsSource && !destination.replaces()) {
      Adoption.add(script, destination, to, tables);
    }
    Map<String, String> entry = new HashMap<>();
    entry.put("source", literal(bindsSource ? destination.feed.source() : null));
    entry.put("layout", literal(bindsSource ? destination.layout(destination.merges) : null));
    entry.put("contract", literal(to.name()));
    entry.put("fingerprint", literal(next));
    entry.put("definition", literal(to.meaning.json(to.isInterface())));
    entry.put("table_rows", Ledger.tableRows(after, table -> "CAST(NULL AS BIGINT)"));
    script
        .remark("From here until the last statement, loads refuse to run.")
        .add(ledger.begin(Ledger.MIGRATING, entry, "", ""));
    if (!isSame) {
      changeTables();
    }
    if (tables.notes != null) {
      dialect.create(script, tables.notes);
      Versions versions = new Versions(to, dialect, tables);
      if (destination.merges) {
        dialect.writing(
            script,
            false,
            () -> new MergedTables(script, destination, tables.top, versions).create(true));
      } else {
        versions.addLatestViews(script);
      }
      versions.addHistoryView(script);
    }
    if (destination.replacesAll) {
      script
          .remark("The next load has to replace all rows.")
          .add(ledger.begin(Ledger.REPLACING, entry, "", ""));
    }
    return script.add(lastEntry()).end();
  }

  private String problems(String old, String next, boolean bindsSource) {
    String advice = "Give migrate the options that ddl had.";
    List<String> query = new ArrayList<>();
    query.add("SELECT CASE");
    query.add(ledger.otherLayout("migrate was given", advice, bindsSource));
    query.add(
        String.format(
            "  WHEN fingerprint <> %s AND NOT (is_migrating AND fingerprint = %s) THEN\n    %s",
            literal(old),
            literal(next),
            message(
                String.format(
                    "The tables are at the contract with the fingerprint {}, and this migration is from %s to %s. The column definition of %s has their contract.",
                    old, next, ledger.table.name),
                "fingerprint")));
    String otherColumns = old.equals(next) ? null : dialect.hasOtherColumns(before.get(0));
    if (otherColumns != null) {
      query.add("  WHEN layout IS NULL AND " + otherColumns + " THEN");
      query.add(
          "    "
              + literal(
                  before.get(0).name
                      + " has other columns than the old contract and the options give it. "
                      + advice
                      + " If a column is your own, first run one load of the old contract with a new script."));
    }
    return lines(
        String.join("\n", query), "END AS problem", "FROM " + nested(ledger.state()) + " kept");
  }
}
