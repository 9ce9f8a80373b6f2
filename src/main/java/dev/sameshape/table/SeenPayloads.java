package dev.sameshape.table;

import static dev.sameshape.table.dialect.SqlText.lines;
import static dev.sameshape.table.dialect.SqlText.literal;
import static dev.sameshape.table.dialect.SqlText.message;
import static dev.sameshape.table.dialect.SqlText.nested;
import static dev.sameshape.table.dialect.SqlText.text;
import static dev.sameshape.table.dialect.SqlText.unionAll;
import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import dev.sameshape.table.dialect.Dialect;
import dev.sameshape.table.dialect.JobScript;
import dev.sameshape.table.dialect.TableLayout;
import dev.sameshape.table.layout.StoredTable;
import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * For tables with no partition, the raw rows that they hold. A load parses only the others.
 *
 * <p>A raw row counts as loaded only if that was in the latest pass. A new pass begins whenever a
 * table is new or has lost rows, so that all raw rows are read again and fill it. Pass 0 says only
 * which key and content a row has.
 *
 * <p>Once a migration has paired values into rows, their keys may be other items', and a raw row
 * that is read again would add those values twice. Then only a replacing load may do that.
 */
final class SeenPayloads {
  private static final Column PASS = new Column("pass_no", Type.INT);

  /** The digest of the note that rows were paired. Like that of a pass, it has no key. */
  private static final String PAIRED = "'paired'";

  final TableLayout table;
  private final JobScript script;
  private final Destination destination;
  private final Dialect dialect;
  private final FeedTables tables;
  private final PayloadKeys keys;
  private final TableLayout raw;
  private final TableLayout pending;

  SeenPayloads(JobScript script, Destination destination, FeedTables tables) {
    this.script = script;
    this.destination = destination;
    this.tables = tables;
    dialect = destination.dialect;
    keys = new PayloadKeys(destination.feed, dialect);
    String top = tables.top.name;
    table =
        destination
            .helper("seen", top)
            .with(texts("id_key", "digest", "payload_key"))
            .with(singletonList(PASS));
    raw = destination.temporary("raw", top, texts("id", "id_key", "digest"));
    pending =
        destination
            .temporary(
                "pending",
                top,
                texts("id", "id_key", "digest", "seen_digest", "payload_key", "paired"))
            .with(singletonList(PASS));
  }

  static List<Column> texts(String... names) {
    return Stream.of(names).map(name -> new Column(name, Type.STRING)).collect(toList());
  }

  /** The payload_key of each payload that has rows, to follow FROM. */
  String stored() {
    List<String> rows =
        tables.roots().stream()
            .map(
                root ->
                    "SELECT "
                        + PayloadKeys.ofRow(root.rowKey())
                        + " AS payload_key FROM "
                        + root.qualified())
            .collect(toList());
    return dialect.apart(
        script,
        destination.temporary("stored", tables.top.name, texts("payload_key")),
        singletonList("SELECT DISTINCT payload_key FROM " + nested(unionAll(rows)) + " roots"));
  }

  void create() {
    script.remark("The raw rows that are loaded, so that a run parses only the others.");
    dialect.create(script, table);
    dialect.refresh(script, singletonList(table));
  }

  /** Finds the raw rows to parse, and fails if one has changed. Gives what follows FROM. */
  String pending(RowCounts counts, Ledger ledger) {
    create();
    script.needing(JobScript.Need.CROSS_JOIN);
    beginPassIfRowsAreMissing(counts, ledger);
    String now =
        dialect.keep(
            script,
            raw,
            singletonList(
                "SELECT id, id_key, digest FROM " + nested(keys.of(keys.id() + " AS id")) + " r"));
    if (!destination.feed.ids.isEmpty()) {
      keepOlderKeys(now);
    }
    script.remark("The raw rows that are new, or that have changed.");
    String rows =
        dialect.keep(
            script,
            pending,
            singletonList(
                lines(
                    "SELECT r.id, r.id_key, r.digest, k.digest AS seen_digest,",
                    "  coalesce(k.payload_key, "
                        + keys.key("r")
                        + ") AS payload_key, n.paired, n.pass_no",
                    "FROM " + now + " r",
                    "LEFT JOIN "
                        + nested(
                            lines(
                                "SELECT id_key, max(digest) AS digest, max(payload_key) AS payload_key, max(pass_no) AS pass_no",
                                "FROM " + table.qualified() + " GROUP BY id_key"))
                        + " k ON k.id_key = r.id_key",
                    "CROSS JOIN " + latestPass() + " n",
                    "WHERE coalesce(k.pass_no, 0) < n.pass_no OR k.digest <> r.digest")));
    checkNoneChanged(rows);
    return rows;
  }

  private String latestPass() {
    return String.format(
        "(SELECT coalesce(max(pass_no), 0) AS pass_no, max(CASE WHEN digest = %s THEN digest END) AS paired FROM %s)",
        PAIRED, table.qualified());
  }

  /** Notes that a migration has paired values into a table's rows, if it has any. */
  void notePaired(StoredTable filled) {
    script.add(
        lines(
            dialect.insert(table, false),
            "SELECT '' AS id_key, " + PAIRED + " AS digest, '' AS payload_key, 0 AS pass_no",
            "FROM (SELECT 1 AS n FROM " + filled.qualified() + " LIMIT 1) a_row"));
  }

  private void beginPassIfRowsAreMissing(RowCounts counts, Ledger ledger) {
    String whole =
        dialect.apart(
            script,
            destination.temporary(
                "whole",
                tables.top.name,
                Arrays.asList(new Column("n", Type.BIGINT), new Column("cut", Type.BIGINT))),
            singletonList(
                "SELECT count(CASE WHEN counted >= logged THEN 1 END) AS n, count(CASE WHEN counted < logged THEN 1 END) AS cut FROM "
                    + counts.storedBeside(ledger.last(Ledger.LOADED))
                    + " t"));
    script
        .remark("If a table is new or has lost rows, all raw rows are read again.")
        .add(
            lines(
                dialect.insert(table, false),
                "SELECT '' AS id_key, '' AS digest, '' AS payload_key, p.pass_no + 1 AS pass_no",
                "FROM " + whole + " whole",
                "CROSS JOIN " + latestPass() + " p",
                "WHERE whole.cut > 0 OR p.pass_no = 0 OR (p.paired IS NULL AND whole.n < "
                    + tables.all().size()
                    + ")"));
  }

  /**
   * Tables from release 0.2 go on with its keys, which say nothing of the content. So the content
   * is noted before any row is stored.
   */
  private void keepOlderKeys(String now) {
    script
        .remark("Tables whose keys are made of the id alone get more such keys.")
        .add(
            lines(
                dialect.insert(table, false),
                "SELECT r.id_key, r.digest, r.id_key AS payload_key, 0 AS pass_no",
                "FROM " + now + " r",
                "LEFT JOIN " + table.qualified() + " k ON k.id_key = r.id_key",
                String.format(
                    "CROSS JOIN (SELECT count(*) AS n FROM %s WHERE length(payload_key) = %s) older",
                    table.qualified(), PayloadKeys.ID_LENGTH),
                "WHERE k.id_key IS NULL AND older.n > 0"));
  }

  /** Each payload in the tables is loaded whole, or is one that this run completes. */
  private void checkNoneChanged(String rows) {
    String replace =
        "replace all rows with a script made with " + destination.option.apply("replace");
    String adopt = "run sameshape migrate with the same contract twice and the options of ddl";
    String changed =
        message(
            "The raw row with "
                + keys.idNames()
                + " = {} has changed since it was loaded. Put it back, and land the correction under a new id, or "
                + replace
                + ".",
            "min(changed)");
    String isRisky =
        "max(paired) IS NOT NULL AND max(seen_digest) = max(digest) AND coalesce(max(stored_key), max(read_key)) = max(known_key)";
    String facts =
        lines(
            "SELECT payload_key, payload_key AS stored_key, NULL AS known_key, NULL AS id, NULL AS seen_digest, NULL AS digest, NULL AS paired, NULL AS read_key FROM "
                + stored()
                + " t",
            "UNION ALL SELECT payload_key, NULL AS stored_key, payload_key AS known_key, NULL AS id, NULL AS seen_digest, NULL AS digest, NULL AS paired, CASE WHEN pass_no > 0 THEN payload_key END AS read_key FROM "
                + table.qualified(),
            "UNION ALL SELECT payload_key, NULL AS stored_key, payload_key AS known_key, id, seen_digest, digest, paired, NULL AS read_key FROM "
                + rows
                + " p");
    script.failOn(
        "no_row_has_changed",
        lines(
            "SELECT coalesce(" + changed + ",",
            "  CASE WHEN count(*) > 0 AND count(*) = sum(is_risky) THEN "
                + literal(
                    "Raw rows that are loaded have to be read again, as after a table has lost rows. That could double the values which a migration has paired into rows, so "
                        + replace
                        + ".")
                + " END,",
            "  CASE WHEN count(*) > 0 THEN "
                + message(
                    "The tables have rows of {} payloads that no finished load stored. If an earlier release loaded them, "
                        + adopt
                        + ". If a load stopped halfway, bring back its raw rows, or "
                        + replace
                        + ".",
                    text("count(*)"))
                + " END) AS problem",
            "FROM "
                + nested(
                    lines(
                        "SELECT IF(" + isRisky + ", 1, 0) AS is_risky,",
                        "  CASE WHEN " + isRisky + " THEN NULL",
                        "  WHEN max(seen_digest) IS NOT NULL OR instr(max(stored_key), '-') > 0 THEN max(id) END AS changed",
                        "FROM " + nested(facts.replace("NULL AS", text("NULL") + " AS")) + " facts",
                        "GROUP BY " + keys.idOf("payload_key"),
                        "HAVING max(seen_digest) <> max(digest) OR max(stored_key) <> coalesce(max(known_key), '')",
                        "  OR (" + isRisky + ")"))
                + " faults"));
  }

  /** Notes the pending payloads that have rows in the tables, and those that gave none. */
  void add(ParsedRows parsed, String rows) {
    String done =
        lines(
            "SELECT payload_key FROM " + stored() + " t",
            "UNION ALL SELECT row_key AS payload_key FROM "
                + parsed.relation
                + " s WHERE target IS NULL");
    script.add(
        lines(
            dialect.insert(table, false),
            "SELECT p.id_key, p.digest, p.payload_key, p.pass_no",
            "FROM " + rows + " p",
            "JOIN " + nested(done) + " done ON done.payload_key = p.payload_key"));
  }

  /** Fails if the tables have rows of a raw row that the run does not read. */
  void checkAllAreRead() {
    String stored = stored();
    script
        .remark("This fails if the load would erase the rows of raw rows that it does not read.")
        .failOn(
            "all_raw_rows_are_read",
            lines(
                "SELECT CASE WHEN count(*) > 0 THEN "
                    + message(
                        "The load would erase the rows of {} payloads, whose raw rows are gone or are left out by "
                            + destination.option.apply("where")
                            + ". If that is meant, make the script with "
                            + destination.option.apply("allow-empty")
                            + " too.",
                        text("count(*)"))
                    + " END AS problem",
                "FROM " + stored + " t",
                "LEFT JOIN " + nested(keys.of("1 AS n")) + " r",
                "ON r.id_key = " + keys.idOf("t.payload_key") + " WHERE r.id_key IS NULL"));
  }

  /** Makes this say what the tables hold, after they were replaced. */
  void rewrite() {
    create();
    if (!dialect.overwritesWithNothing()) {
      dialect.clear(script, singletonList(table), "What was seen before no longer counts.");
    }
    script.add(
        lines(
            dialect.insert(table, true),
            "SELECT " + keys.partsOf("payload_key") + ", payload_key, 1 AS pass_no",
            "FROM " + stored() + " t"));
  }

  void discard() {
    dialect.discard(script, pending);
    dialect.discard(script, raw);
  }
}
