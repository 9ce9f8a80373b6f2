package dev.sameshape.it;

import static dev.sameshape.it.Sql.row;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Typed columns are the same on every engine. The session is in Shanghai, the locale German. */
@Tag("long")
class ContractTypesTest {
  private final Engine engine = Engine.get();

  private static String contract(String props) {
    return Sql.literal(Inline.contract(props));
  }

  /** Each value as the engine itself prints it. */
  private List<String> shown(String dataType, String... values) throws Exception {
    String payload = "{\"v\":[\"" + String.join("\",\"", values) + "\"]}";
    // Not a CAST, which on Hive 2 makes NULL of any decimal past 20 whole digits.
    String query =
        """
        SELECT concat(item, '') FROM %s
        LATERAL VIEW contract_rows(doc, %s) r LATERAL VIEW explode(r.v) e AS item""";
    return engine.lines(
        query.formatted(
            engine.table("doc STRING", List.of(row(payload))),
            contract("\"v\":{\"isArr\":true,\"dataType\":\"" + dataType + "\"}")));
  }

  @Test
  void instantsShowInTheSessionsZoneAndWallClockTimesAsWritten() throws Exception {
    assertThat(
            shown(
                "Timestamp",
                "2017-01-19T12:58:36.778Z",
                "2017-01-19T23:00:00-05:00",
                "2017-01-19 12:58:36.123456789",
                // No such time exists in the JVM's zone.
                "2021-03-14 02:30:00",
                "1969-12-31T15:59:59.5Z",
                "1500-06-01 00:00:00"))
        .containsExactly(
            "2017-01-19 20:58:36.778",
            "2017-01-20 12:00:00",
            "2017-01-19 12:58:36.123456",
            "2021-03-14 02:30:00",
            "1969-12-31 23:59:59.5",
            "1500-06-01 00:00:00");
  }

  @Test
  void aTimeThatTheSessionsClocksSkippedIsNeverMoved() throws Exception {
    String table = engine.table("doc STRING", List.of(row("{\"v\":\"1991-04-14 02:30:00\"}")));
    String query =
        "SELECT concat(v, ''), violations[0].`rule`, size(contract_check(doc, %2$s)) FROM %s LATERAL VIEW contract_rows(doc, %s) r";
    // From Hive 3 on, a timestamp is a wall-clock time, and can hold it.
    boolean holdsIt =
        engine
            .value(
                "SELECT concat(CAST(concat('1991-04-14 02:30:00', substr(doc, 99)) AS TIMESTAMP), '') FROM "
                    + table)
            .contains("02:30");
    assertThat(engine.lines(query.formatted(table, contract("\"v\":{\"dataType\":\"Timestamp\"}"))))
        .containsExactly(holdsIt ? "1991-04-14 02:30:00\tNULL\t0" : "NULL\ttype\t1");
  }

  /** In each engine's usual format, and with the settings that a generated load makes. */
  @Test
  void aTimeIsStoredExactlyOrIsAViolationThatKeepsItsText() throws Exception {
    boolean isHive = engine.dialect().equals("hive");
    if (!isHive) {
      engine.run("SET spark.sql.parquet.datetimeRebaseModeInWrite=CORRECTED");
      engine.run("SET spark.sql.parquet.int96RebaseModeInWrite=CORRECTED");
    }
    List<List<Object>> payloads =
        Stream.of("0001-01-01", "1582-10-10", "1582-10-20", "1899-12-30")
            .map(day -> row("{\"d\":\"%1$s\",\"t\":\"%1$s 00:00:00\"}".formatted(day)))
            .collect(toCollection(ArrayList::new));
    payloads.add(row("{\"d\":\"9999-12-31\",\"t\":\"9999-12-31T23:59:59Z\"}"));
    String typed = engine.newName();
    engine.run(
        "CREATE TABLE %s %s AS SELECT d, t, violations FROM %s LATERAL VIEW contract_rows(doc, %s) r"
            .formatted(
                typed,
                engine.storedAs(isHive ? "ORC" : "PARQUET"),
                engine.table("doc STRING", payloads),
                contract("\"d\":{\"dataType\":\"Date\"},\"t\":{\"dataType\":\"Timestamp\"}")));

    assertThat(
            engine.lines(
                "SELECT concat(d, ''), concat(t, ''), v.`value` FROM %s LATERAL VIEW OUTER explode(violations) e AS v"
                    .formatted(typed)))
        .containsExactlyInAnyOrder(
            "0001-01-01\t0001-01-01 00:00:00\tNULL",
            "NULL\tNULL\t1582-10-10",
            "NULL\tNULL\t1582-10-10 00:00:00",
            "1582-10-20\t1582-10-20 00:00:00\tNULL",
            "1899-12-30\t1899-12-30 00:00:00\tNULL",
            "9999-12-31\t"
                + (isHive ? "NULL\t9999-12-31T23:59:59Z" : "+10000-01-01 07:59:59\tNULL"));
  }

  @Test
  void datesStayOnTheirDay() throws Exception {
    String[] dates = {"2017-01-19", "1969-12-31", "1500-06-01", "9999-12-31"};

    assertThat(shown("Date", dates)).containsExactly(dates);
  }

  @Test
  void decimalsKeepEveryDigit() throws Exception {
    String[] amounts = {"1234.56", "-0.01", "123456789012345678901234567890123456.78"};

    assertThat(shown("Decimal(38,2)", amounts)).containsExactly(amounts);
  }

  @Test
  void typedRowsCanBeStoredAndComputedWith() throws Exception {
    String props =
        """
        "i": {"dataType": "Int"}, "l": {"dataType": "Long"}, "d": {"dataType": "Double"},
        "b": {"dataType": "Boolean"}, "金额": {"dataType": "Decimal(12,2)"},
        "born": {"dataType": "Date"}, "seen": {"dataType": "Timestamp"},
        "parts": {"isArr": true, "props": {"sku": {}, "n": {"dataType": "Int"}}}""";
    String payload =
        """
        {"i": 1, "l": 9007199254740993, "d": 0.5, "b": true, "金额": "10.25", "born": "2017-01-19",
         "seen": "2017-01-19T12:58:36Z", "parts": [{"sku": "A", "n": 2}, {"sku": "B", "n": "x"}]}""";
    String raw = engine.table("doc STRING", List.of(row(payload), row("{")));
    String typed = engine.newName();
    engine.run(
        """
        CREATE TABLE %s %s AS
        SELECT i, l, d, b, `金额` amount, born, seen, parts, violations
        FROM %s LATERAL VIEW contract_rows(doc, %s) r"""
            .formatted(typed, engine.storedAs("ORC"), raw, contract(props)));
    String query =
        """
        SELECT i + 1, l, d, b, CAST(amount * 3 AS STRING), CAST(born AS STRING),
               CAST(seen AS STRING), parts[0].sku, parts[1].sku, parts[1].n, violations[0].`rule`
        FROM %s""";

    assertThat(engine.lines(query.formatted(typed)))
        .containsExactlyInAnyOrder(
            "2\t9007199254740993\t0.5\ttrue\t30.75\t2017-01-19\t2017-01-19 20:58:36\tA\tB\tNULL\ttype",
            "NULL\t".repeat(10) + "malformed");
  }
}
