package dev.sameshape.bench.spark;

import static dev.sameshape.bench.spark.Queries.list;

import dev.sameshape.bench.Corpus;
import dev.sameshape.bench.Events;
import dev.sameshape.bench.Query;
import dev.sameshape.bench.Race;
import java.util.stream.Stream;

/** Queries of small records, where what each row and each value costs outweighs the scanning. */
final class EventQueries {
  private static final String ROWS = "contract_rows";
  private static final String FIELDS = "id kind time buyer quantity amount paid";
  private static final String PROPS =
      """
      "id": {"required": true}, "kind": {}, "time": {"dataType": "Timestamp"%s},
      "buyer": {"dataType": "Long"}, "quantity": {"dataType": "Int"},
      "amount": {"dataType": "Decimal(12,2)"}, "paid": {"dataType": "Boolean"}""";
  private static final String SCHEMA =
      "id STRING, kind STRING, time TIMESTAMP, buyer BIGINT, quantity INT, amount DECIMAL(12,2),"
          + " paid BOOLEAN";

  private final Race race;

  EventQueries(Race race) {
    this.race = race;
  }

  void run() throws Exception {
    events(new Corpus("250 B events", 800_000, Events::of));
    race.run(
        "`contract_rows`, 2 doubles and a long",
        new Corpus("tracks of 100 points", 20_000, Events::track),
        contract(
            ROWS,
            "lat lon ms",
            "",
            "\"records\": \"points\"",
            """
            "lat": {"dataType": "Double"}, "lon": {"dataType": "Double"},
            "ms": {"dataType": "Long"}"""),
        new Query(
            "inline(from_json(...))",
            list("lat lon ms"),
            "t LATERAL VIEW inline(from_json(doc,"
                + " 'points ARRAY<STRUCT<lat DOUBLE, lon DOUBLE, ms BIGINT>>').points) r"));
    polygons();
    race.run(
        "`contract_rows`, 7 typed fields",
        new Corpus("flat files of 100 rows", 12_000, Events::flatFile),
        contract(ROWS, FIELDS, "", "\"format\": \"csv\"", PROPS.formatted("")),
        new Query(
            "from_csv of each line",
            list(FIELDS),
            "t LATERAL VIEW explode(slice(split(doc, '\\n'), 2, 100)) l AS line"
                + " LATERAL VIEW inline(array(from_csv(line, '%s, %s'))) r"
                    .formatted(SCHEMA, "country STRING, page STRING, agent STRING, local STRING")));
  }

  private void polygons() throws Exception {
    race.run(
        "`contract_rows`, 2 doubles by position and the top's id",
        new Corpus("polygons of 40 points", 60_000, Events::polygon),
        contract(
            ROWS,
            "id x y",
            "",
            "\"records\": \"geometry.coordinates[*][*]\"",
            """
            "id": {"path": "$.id"}, "x": {"path": "@[0]", "dataType": "Double"},
            "y": {"path": "@[1]", "dataType": "Double"}"""),
        new Query(
            "explode(from_json(...))",
            list("id p[0] p[1]"),
            "t LATERAL VIEW inline(array(from_json(doc, 'id STRING, geometry"
                + " STRUCT<coordinates ARRAY<ARRAY<ARRAY<DOUBLE>>>>'))) f"
                + " LATERAL VIEW explode(flatten(geometry.coordinates)) e AS p"));
  }

  private void events(Corpus events) throws Exception {
    String props = PROPS.formatted("");
    Query parsed = sevenFieldsParsed();
    race.run("`contract_rows`, 7 typed fields", events, sevenFields(ROWS), parsed);
    race.run(
        "`contract_rows`, 7 typed fields and `extendInfo`",
        events,
        contract(ROWS, FIELDS, " rest", "\"extendInfo\": \"rest\"", props),
        parsed);
    race.run(
        "`contract_rows`, 7 typed fields with `sensitive` and `ignore`",
        events,
        contract(
            ROWS,
            FIELDS,
            "",
            "\"ignore\": \"agent\"",
            props.replace("\"required\"", "\"sensitive\"")),
        parsed);
    String pattern = "[A-Za-z]{20}";
    race.run(
        "`contract_rows`, 7 typed fields with a `pattern`",
        events,
        contract(
            ROWS, FIELDS, "", "", props.replace("true", "true, \"pattern\": \"" + pattern + "\"")),
        new Query(
            "from_json and rlike",
            Stream.concat(list(FIELDS).stream(), Stream.of("id RLIKE '^" + pattern + "$'"))
                .toList(),
            list(FIELDS),
            parsed.from()));
    String format = "yyyy/MM/dd HH:mm:ss";
    String zone = "Europe/Berlin";
    String local =
        ", \"path\": \"local\", \"dateFormat\": \"%s\", \"timeZone\": \"%s\""
            .formatted(format, zone);
    race.run(
        "`contract_rows`, 7 typed fields with a `dateFormat` and a `timeZone`",
        events,
        contract(ROWS, FIELDS, "", "", PROPS.formatted(local)),
        parsed(
            FIELDS.replace("time", "local"),
            "'%s', map('timestampFormat', '%s', 'timeZone', '%s')"
                .formatted(SCHEMA.replace("time", "local"), format, zone)));
  }

  static Query sevenFields(String function) {
    return contract(function, FIELDS, "", "", PROPS.formatted(""));
  }

  static Query sevenFieldsParsed() {
    return parsed(FIELDS, "'" + SCHEMA + "'");
  }

  /** It also hashes the violations and {@code more} columns, which the peer does not have. */
  private static Query contract(
      String function, String fields, String more, String impl, String props) {
    return new Query(
        "",
        list(fields + more + " violations"),
        list(fields),
        "t LATERAL VIEW " + function + "(doc, '" + Events.contract(impl, props) + "') r");
  }

  private static Query parsed(String fields, String arguments) {
    return new Query(
        "from_json",
        list(fields),
        "t LATERAL VIEW inline(array(from_json(doc, " + arguments + "))) r");
  }
}
