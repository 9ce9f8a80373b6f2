package dev.sameshape.it;

import static dev.sameshape.it.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A migration keeps every total of a feed that changed, with no raw row to go back to. */
@Tag("long")
@StorageCase.WhereAskedFor
class EvolvingTest extends StorageCase {
  private static final String COLUMNS = "dt STRING, id INT, body STRING";

  private static final String BEFORE =
      """
      {"records": "orders", "props": {
        "id": {},
        "fee": {"dataType": "Long", "factor": 10},
        "pay_kind": {"path": "pay.kind"},
        "pay_sum": {"path": "pay.sum", "dataType": "Long"},
        "tip": {"dataType": "Long"},
        "refunds": {"isArr": true},
        "fax": {"dataType": "Long"},
        "taxes": {"isMap": true, "props": {"due": {"dataType": "Long"}}},
        "boxes": {"isArr": true, "props": {"kg": {"dataType": "Long"}}},
        "items": {"isArr": true, "table": "items", "props": {"qty": {"dataType": "Long"}}}
      }}""";

  private static final String AFTER =
      """
      {"records": "orders", "props": {
        "id": {},
        "fee": {"dataType": "Long", "factor": 10, "isArr": true},
        "pays": {"path": "pay", "isArr": true, "table": "pays", "props": {
          "kind": {}, "amount": {"path": "sum", "dataType": "Long"}}},
        "gratuity": {"path": "tip", "dataType": "Long"},
        "refunds": {"isArr": true, "table": "refunds", "props": {"amount": {"dataType": "Long"}}},
        "fax": {"dataType": "Long", "retired": true},
        "taxes": {"isMap": true, "props": {"due": {"dataType": "Long"}, "office": {}}},
        "boxes": {"isArr": true, "table": "boxes", "props": {"kg": {"dataType": "Long"}}},
        "items": {"isArr": true, "table": "items", "props": {"qty": {"dataType": "Decimal(38,6)"}}},
        "marks": {"isArr": true, "props": {"n": {"dataType": "Int"}}}
      }}""";

  private static final String OLD_FORM =
      """
      {"orders": [{"id": "a", "fee": 1, "pay": {"kind": "x", "sum": 2}, "tip": 3, "refunds": [],
        "fax": 4, "boxes": [{"kg": 8}, null, {"kg": 9}], "items": [{"qty": 5}],
        "taxes": {"7": {"due": 5}}}, {"id": "b"}]}""";

  private static final String NEW_FORM =
      """
      {"orders": [{"id": "%s", "fee": [1, 2], "tip": 1, "refunds": [{"amount": 6}, null, {"amount": 7}],
        "pay": [{"kind": "y", "sum": 10}, {"kind": "z", "sum": 20}], "fax": 1,
        "items": [{"qty": 1}, {"qty": 3.7}], "taxes": {"7": {"due": 6}}}]}""";

  private static List<Object> raw(int day, String body) {
    return row(String.valueOf(day), day, body.replace("\n", ""));
  }

  @ParameterizedTest
  @ValueSource(strings = {"--partition dt --id id", "--id id"})
  void totalsAreRightInOldAndNewRows(String options) throws Exception {
    List<Object> between = raw(2, NEW_FORM.formatted("c"));
    String table = engine.table(COLUMNS, List.of(raw(1, OLD_FORM), between));
    Job job = new Job(catalog(), table, ("--format " + format() + " " + options).split(" ", -1));
    boolean isDaily = options.contains("dt");
    job.use(BEFORE).load("1");
    if (isDaily) {
      job.load("2");
    }
    engine.refill(table, COLUMNS, List.of(raw(3, NEW_FORM.formatted("d"))));

    job.use(AFTER).run("", job.migration());
    job.load("3");
    List<String> migrated = cells(job);
    assertThat(migrated)
        .containsExactlyInAnyOrder(
            """
            a fee 10, a pay 0x2, a tip+tax 3+5, a fax 4, a qty 50, a box 08, a box 29, \
            c fee 10, c fee 20, c pay 0y10, c pay 1z20, c tip+tax 1+6, c fax 1, c qty 10, c qty 37, c refund 6, c refund 7, \
            d fee 10, d fee 20, d pay 0y10, d pay 1z20, d tip+tax 1+6, d qty 10, d qty 37, d refund 6, d refund 7"""
                .split(", ", -1));

    // A raw row that is still there gives nothing twice.
    engine.refill(table, COLUMNS, List.of(between));
    job.load("2");
    assertThat(cells(job))
        .containsExactlyInAnyOrderElementsOf(
            migrated.stream().filter(cell -> !(isDaily && cell.equals("c fax 1"))).toList());
  }

  @Test
  void twoMigrationsInARowGiveWhatALoadDoes() throws Exception {
    assumeFalse(format().matches("iceberg|delta"), "they get the statements that Parquet does");
    String contract = "{\"records\": \"orders\", \"props\": {\"id\": {}, %s}}";
    String first =
        """
        "fee": {"dataType": "Long"}, "note": {}, "tag": {}, "code": {"dataType": "Int"},
        "day": {"dataType": "Date", "timeZone": "Asia/Tokyo"},
        "pay_fee": {"path": "pay.fee", "dataType": "Long"}, "pay_kind": {"path": "pay.kind"}""";
    String later =
        """
        "cost": {"path": "fee", "dataType": "%1$s"}, "notes": {"path": "note", "isArr": %2$s},
        "tag": {"isArr": true, "table": "tags"}, "code": {},
        "day": {"dataType": "Timestamp", "timeZone": "Asia/Tokyo"},
        "pay": {"isArr": true, "table": "pays", "props": {"fee": {"dataType": "%1$s"}, "kind": {}}}""";
    String body =
        """
        {"orders": [{"id": "a", "fee": 1.5, "note": ["x", "y"], "tag": "", "code": "\\"a\\\\b", "day": "2024-01-02",
          "pay": {"fee": 2.5, "kind": "k"}}, {"id": "b", "tag": "t", "pay": {"fee": 3.5, "kind": "k"}},
          {"id": "c", "note": "[\\"p\\", \\"q\\"]", "tag": "[t]",
          "pay": {"fee": 3.5, "kind": "k"}}]}""";
    String query =
        """
        SELECT concat_ws(' ', o.id, CAST(CAST(cost * 10 AS INT) AS STRING), concat_ws('', notes), code,
          CAST(o.`day` AS STRING), CAST(CAST(p.fee * 10 AS INT) AS STRING), t.`value`)
        FROM $.orders o JOIN $.pays p ON p.parent_key = o.row_key
        LEFT JOIN $.tags t ON t.parent_key = o.row_key""";
    String table = engine.table(COLUMNS, List.of(raw(1, body)));
    Job job = new Job(catalog(), table, "--format", format(), "--partition", "dt", "--id", "id");
    job.use(contract.formatted(first)).load("1");
    job.use(contract.formatted(later.formatted("Long", false))).run("", job.migration());
    job.use(contract.formatted(later.formatted("Decimal(38,6)", true))).run("", job.migration());
    List<String> migrated = job.query(query);

    job.load("1");
    assertThat(migrated).hasSize(3).containsExactlyInAnyOrderElementsOf(job.query(query));
    assertThat(migrated)
        .anyMatch(row -> row.matches("a 15 xy \"a.b .* 25"))
        .anyMatch(row -> row.matches("b +35 t"))
        .anyMatch(row -> row.matches("c +pq +35 .t."));
  }

  @Test
  void aValueThatWasPairedWithAnotherItemIsNeverAddedAgain() throws Exception {
    assumeFalse(format().matches("iceberg|delta"), "they get the statements that Parquet does");
    String body = "{\"pay\": [{\"kind\": \"voucher\"}, {\"sum\": 30}]}";
    String table = engine.table(COLUMNS, List.of(raw(1, body)));
    Job job = new Job(catalog(), table, "--format", format(), "--id", "id");
    job.use("{\"props\": {\"paid\": {\"path\": \"pay.sum\", \"dataType\": \"Int\"}}}").load("");
    job.use(
        """
        {"props": {"pay": {"isArr": true, "table": "pays", "props": {
          "paid": {"path": "sum", "dataType": "Int"}}}}}""");
    job.run("", job.migration());
    engine.refill(table, COLUMNS, List.of(raw(1, body), raw(2, body)));
    job.load("");
    assertThat(job.query("SELECT sum(paid) FROM $.pays")).containsExactly("60");

    job.run("", List.of("DROP TABLE " + job.table("orders")));
    assertThat(job.failure("", job.script("ddl"))).contains("could double");
    assertThat(job.query("SELECT sum(paid) FROM $.pays")).containsExactly("60");
  }

  private static List<String> cells(Job job) throws Exception {
    return job.query(
        """
        SELECT concat(id, ' ', what, ' ', n) FROM (
          SELECT id, 'fee' AS what, CAST(f AS STRING) AS n FROM $.orders LATERAL VIEW explode(fee) x AS f
          UNION ALL SELECT id, 'tip+tax' AS what, concat(gratuity, '+', taxes['7'].due) AS n FROM $.orders
          UNION ALL SELECT id, 'fax' AS what, CAST(fax AS STRING) AS n FROM $.orders
          UNION ALL SELECT o.id, c.what, c.n FROM (
            SELECT parent_key, 'pay' AS what, concat_ws('', CAST(pos AS STRING), kind, CAST(amount AS STRING)) AS n FROM $.pays
            UNION ALL SELECT parent_key, 'refund' AS what, CAST(amount AS STRING) AS n FROM $.refunds
            UNION ALL SELECT parent_key, 'box' AS what, concat_ws('', CAST(pos AS STRING), CAST(kg AS STRING)) AS n FROM $.boxes
            UNION ALL SELECT parent_key, 'qty' AS what, CAST(CAST(qty * 10 AS INT) AS STRING) AS n FROM $.items
          ) c JOIN $.orders o ON o.row_key = c.parent_key
        ) cells WHERE n IS NOT NULL""");
  }
}
