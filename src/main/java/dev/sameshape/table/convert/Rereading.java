package dev.sameshape.table.convert;

import static dev.sameshape.table.dialect.SqlText.backQuoted;
import static dev.sameshape.table.dialect.SqlText.lines;
import static dev.sameshape.table.dialect.SqlText.literal;
import static dev.sameshape.table.dialect.SqlText.nested;
import static java.util.Collections.emptyList;
import static java.util.Collections.singletonList;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Meaning;
import dev.sameshape.contract.change.Comparison;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.format.Format;
import dev.sameshape.path.Step;
import dev.sameshape.table.dialect.Dialect;
import dev.sameshape.table.dialect.SqlText;
import dev.sameshape.table.layout.ContractTable;
import dev.sameshape.table.layout.StoredTable;
import dev.sameshape.table.layout.TableRows;
import dev.sameshape.value.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads by the new contract what a stored table has only as text: the values in its violations, and
 * the JSON in its cells. A row's texts make one document, which a contract of just those fields
 * maps. So a migration converts as a load does, and needs no raw row.
 */
final class Rereading {
  /** The struct of values that {@link #rows} adds to each stored row. */
  static final String ROW = "t.sameshape_row";

  private static final String TOP = "sameshape_read";

  private final Comparison comparison;
  private final Dialect dialect;
  private final StoredTable top;
  private final StoredTable table;
  private final Map<String, Meaning> fields = new LinkedHashMap<>();
  private final List<Column> taken =
      new ArrayList<>(Arrays.asList(Contract.POS, Contract.VIOLATIONS));

  // The branches of a CASE over a violation, for its row's key and for its member of the document.
  private final List<String> owners = new ArrayList<>();
  private final List<String> ofViolations = new ArrayList<>();

  // The members that come from cells: those that must fit their fields, and those that always do.
  private final List<String> ofCells = new ArrayList<>();
  private final List<String> ofTexts = new ArrayList<>();

  Rereading(Comparison comparison, Dialect dialect, StoredTable top, StoredTable table) {
    this.comparison = comparison;
    this.dialect = dialect;
    this.top = top;
    this.table = table;
  }

  /** Whether a field's values can be converted again, apart from their payload. */
  boolean canRead(Field now) {
    return !comparison.to.isInterface()
        && Field.withMembers(now.members())
            .flatMap(member -> member.paths.stream())
            .allMatch(
                path ->
                    !path.leavesItsValue()
                        && path.steps().stream()
                            .noneMatch(step -> step.reaches(Step.Reach.DECODED)));
  }

  /** A contract with personal data quotes only some repeated values. */
  boolean canReadRepeats(Field old, Field now) {
    return places(old, now) != null
        && (!comparison.from.privacy.isOn || (!old.sensitive && old.readsWholeValues()));
  }

  /** Whether the values that did not convert can be found, and cannot be misread. */
  boolean canReadMisfits(Field old, Field now) {
    Map<String, Object> settings = comparison.meaningOf(now).settings();
    // A violation does not say whether its value was a JSON number, which these keys pass over.
    boolean isAmbiguous = settings.containsKey("locale") || settings.containsKey("base64Scale");
    return places(old, now) != null
        && !old.sensitive
        && !(isAmbiguous && requireNonNull(comparison.to.layout).format == Format.JSON);
  }

  private @Nullable ViolationPlaces places(Field old, Field now) {
    return canRead(now) ? ViolationPlaces.of(old, comparison.from) : null;
  }

  /**
   * Has a field read again, and gives its value. With nothing to read, that is NULL or no items.
   *
   * @param json the cell that holds the field as JSON text, if it does
   */
  String read(Field old, Field now, boolean asList, @Nullable String json) {
    String key = "f" + fields.size();
    String start = literal(",\"" + key + "\":");
    String topKey = "o." + top.rowKey();
    ViolationPlaces places = places(old, now);
    if (places != null && asList && !old.isList()) {
      addViolations(places.repeats(topKey), "concat(" + start + ", x.v.`value`)");
    }
    if (places != null && !now.isStruct() && canReadMisfits(old, now)) {
      addViolations(places.misfits(topKey), asString(start, "x.v.`value`"));
    }
    if (json != null) {
      String text = old.isList() ? asArray(json) : json;
      ofCells.add(
          String.format("IF(trim(coalesce(%s, '')) = '', '', concat(%s, %1$s))", text, start));
    }
    return addField(key, now, asList, json == null ? singletonList("table") : emptyList());
  }

  /** As {@link #read} for a new list, with the items of a stored text where a condition holds. */
  String readItems(Field old, Field now, String cell, String condition) {
    String start = literal(",\"f" + fields.size() + "\":");
    ofTexts.add("IF(" + condition + ", " + asString(start, cell) + ", '')");
    return read(old, now, true, null);
  }

  /** A member whose value is a text. The reader takes control characters as they are. */
  private static String asString(String start, String text) {
    return String.format(
        "concat(%s, '\"', replace(replace(%s, %s, %s), '\"', %s), '\"')",
        start, text, literal("\\"), literal("\\\\"), literal("\\\""));
  }

  /** A NULL must keep its place. Hive's concat_ws writes it as null, where others skip it. */
  private String asArray(String texts) {
    String item =
        "CASE WHEN item IS NULL THEN 'null' WHEN trim(item) = '' THEN '\"\"' ELSE item END";
    String items = dialect.hasLambdas() ? "transform(" + texts + ", item -> " + item + ")" : texts;
    return "concat('[', concat_ws(',', " + items + "), ']')";
  }

  /** The start of a stored day, in the zone that its field names. */
  String readDay(Field now, String cell) {
    String key = "f" + fields.size();
    String start = literal(",\"" + key + "\":\"");
    ofCells.add(String.format("coalesce(concat(%s, CAST(%s AS STRING), '\"'), '')", start, cell));
    return addField(
        key, now, false, Arrays.asList("table", "dateFormat", "values", "nullValues", "split"));
  }

  private String addField(String key, Field now, boolean asList, List<String> unwantedKeys) {
    Meaning meaning = withoutChecks(comparison.meaningOf(now));
    Map<String, Object> settings = new HashMap<>(meaning.settings());
    settings.keySet().removeAll(Arrays.asList("default", "const", "retired", "unchangedValues"));
    settings.put("path", key);
    settings.put("isArr", asList);
    settings.keySet().removeAll(unwantedKeys);
    String name = ContractTable.freeName(now.name(), taken);
    taken.add(new Column(name, now.type()));
    fields.put(name, new Meaning(settings, meaning.props()));
    return ROW + "." + backQuoted(ContractTable.memberName(name));
  }

  private void addViolations(Map<String, String> rowKeys, String member) {
    rowKeys.forEach(
        (condition, rowKey) -> {
          String when = "WHEN " + condition + "\n    THEN ";
          owners.add(when + rowKey);
          ofViolations.add(when + member);
        });
  }

  private static Meaning withoutChecks(Meaning field) {
    Map<String, Object> settings = new HashMap<>(field.settings());
    settings.keySet().removeAll(Comparison.OF_VIOLATIONS);
    Map<String, Meaning> members = new LinkedHashMap<>();
    field.props().forEach((name, member) -> members.put(name, withoutChecks(member)));
    return new Meaning(settings, members);
  }

  /** The stored rows as {@code t}, with the values that were read again, to follow FROM. */
  String rows() {
    return fields.isEmpty() ? table.qualified() + " t" : rows(TOP);
  }

  /**
   * The rows that the texts give a table, each beside the stored row {@code t} that it came from.
   * They have the struct {@link #ROW}, and the sameshape_key, _parent and _pos within that row.
   */
  String rows(String target) {
    String contract = contract();
    List<Column> given = columnsOf(contract);
    StringBuilder values = new StringBuilder("SELECT t.*");
    for (Column column : given) {
      if (column.name().equals(target + "_row")) {
        String cell = "r." + backQuoted(column.name());
        values.append(", " + dialect.typed(cell, column.type()) + " AS sameshape_row");
      }
    }
    if (!target.equals(TOP)) {
      // With an empty key, those of the record and its children start with ".0".
      values.append(",\n  substr(r.row_key, 3) AS sameshape_key,");
      values.append(" substr(r.parent_key, 3) AS sameshape_parent, r.pos AS sameshape_pos");
    }
    return nested(
            lines(
                values.toString(),
                mapped(contract, !owners.isEmpty()),
                "WHERE r.target = " + literal(target)))
        + " t";
  }

  /** A query of the stored rows whose JSON the new fields cannot hold; null if no cell is read. */
  @Nullable String misfits() {
    return ofCells.isEmpty()
        ? null
        : lines(
            "SELECT t." + table.rowKey() + " AS row_key",
            mapped(contract(), false),
            "WHERE size(" + dialect.typed("r.violations", Contract.VIOLATIONS.type()) + ") > 0");
  }

  private String contract() {
    Map<String, Object> impl = new HashMap<>();
    impl.put("table", TOP);
    impl.put("closed", true);
    return new Meaning(impl, fields).json(false);
  }

  private static List<Column> columnsOf(String contract) {
    return new TableRows(new Contracts(emptyList()).get(contract)).columns();
  }

  private String mapped(String contract, boolean hasViolations) {
    List<String> members = new ArrayList<>(ofCells);
    members.addAll(hasViolations ? ofTexts : emptyList());
    members.add(hasViolations ? "coalesce(p.members, '')" : "''");
    String documents =
        "SELECT t.*, concat('{', substr(concat("
            + String.join(",\n    ", members)
            + "), 2), '}') AS sameshape_json\nFROM "
            + table.qualified()
            + " t";
    if (hasViolations) {
      documents += "\nLEFT JOIN " + nested(violations()) + " p ON p.row_key = t." + table.rowKey();
    }
    List<String> options = dialect.storageOptions();
    return String.format(
        "FROM %s t\nLATERAL VIEW %st.sameshape_json, %s, ''%s) r%s",
        nested(documents),
        dialect.call("contract_tables"),
        literal(contract),
        options.isEmpty()
            ? ""
            : options.stream()
                .map(SqlText::literal)
                .collect(joining(", ", ", CAST(NULL AS STRING), map(", ")")),
        dialect.aliases(columnsOf(contract)));
  }

  private String violations() {
    String each =
        lines(
            "SELECT CASE " + String.join("\n  ", owners) + " END AS row_key,",
            "  CASE " + String.join("\n  ", ofViolations) + " END AS piece",
            String.format(
                "FROM %s o LATERAL VIEW explode(o.%s) x AS v",
                top.qualified(), backQuoted(Contract.VIOLATIONS.name())));
    return lines(
        "SELECT row_key, concat_ws('', collect_set(piece)) AS members",
        "FROM " + nested(each) + " pieces",
        "WHERE piece IS NOT NULL GROUP BY row_key");
  }
}
