package dev.sameshape.bench.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameshape.bench.ByHand;
import dev.sameshape.bench.Corpus;
import dev.sameshape.bench.Events;
import dev.sameshape.bench.Payloads;
import dev.sameshape.bench.Query;
import dev.sameshape.bench.Race;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** One call of each other function that Spark has a peer for, on small and on large documents. */
final class OtherFunctions {
  private static final String EVENT_AS_TEXT =
      "id STRING, kind STRING, time STRING, buyer STRING, quantity STRING, amount STRING,"
          + " paid STRING, country STRING, page STRING, agent STRING, local STRING";

  private final Race race;

  OtherFunctions(SparkSession spark, Race race) {
    this.race = race;
    spark.udf().registerJava("udf_get", "dev.sameshape.spark.udf.JsonGet", DataTypes.StringType);
    spark.udf().registerJava("udf_json", "dev.sameshape.spark.udf.XmlToJson", DataTypes.StringType);
    spark
        .udf()
        .register(
            "jdk_gunzip", (UDF1<byte[], byte[]>) OtherFunctions::unpack, DataTypes.BinaryType);
    spark
        .udf()
        .register(
            "by_hand",
            (UDF1<byte[], List<Row>>) OtherFunctions::byHand,
            DataType.fromDDL(
                "ARRAY<STRUCT<"
                    + String.join(" STRING, ", ByHand.FIELDS).replace('.', '_')
                    + " STRING>>"));
  }

  void run() throws Exception {
    Corpus events = new Corpus("250 B events", 800_000, Events::of);
    json(events, "country", "country STRING");
    events(events);
    json(Corpus.webhooks(25_000), "sender.login", "sender STRUCT<login STRING>");
    orders(Corpus.ordersJson(1, 150_000));
    orders(Corpus.ordersJson(20, 10_000));
    xml(Corpus.ordersXml(1, 60_000));
    xml(Corpus.ordersXml(20, 5_000));
    byHand(Corpus.ordersJson(1, 150_000));
    byHand(Corpus.ordersJson(20, 10_000));
    flatFiles();
    gzip(new Corpus("250 B events", 150_000, Events::of));
    gzip(Corpus.ordersJson(20, 10_000));
  }

  private void byHand(Corpus documents) throws Exception {
    Query ours = Query.explode("json_explode", "t", Payloads.ORDERS, ByHand.FIELDS);
    race.run(
        "`json_explode` beside a UDF, 8 columns",
        documents,
        ours,
        new Query(
            "a UDF of fastjson2, written for these keys",
            ours.columns(),
            "t LATERAL VIEW inline(by_hand(CAST(doc AS BINARY))) x"));
  }

  private static List<Row> byHand(byte[] json) {
    List<String> cells = new ArrayList<>();
    ByHand.read(json, cells::add);
    List<Row> rows = new ArrayList<>();
    for (int at = 0; at < cells.size(); at += ByHand.FIELDS.size()) {
      rows.add(RowFactory.create(cells.subList(at, at + ByHand.FIELDS.size()).toArray()));
    }
    return rows;
  }

  /** Spark has no such function, so the peer is the one that a user would write. */
  private void gzip(Corpus plain) throws Exception {
    Corpus.Maker maker = plain.maker();
    race.run(
        "`gunzip`",
        new Corpus(plain.name() + " in Base64", plain.rows(), row -> pack(maker.document(row))),
        of("", "gunzip(unbase64(doc))"),
        of("a UDF of GZIPInputStream", "CAST(jdk_gunzip(unbase64(doc)) AS STRING)"));
  }

  private static String pack(String text) {
    ByteArrayOutputStream packed = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(packed)) {
      out.write(text.getBytes(UTF_8));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return Base64.getEncoder().encodeToString(packed.toByteArray());
  }

  private static byte[] unpack(byte[] packed) throws IOException {
    try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(packed))) {
      return in.readAllBytes();
    }
  }

  private void json(Corpus documents, String path, String schema) throws Exception {
    String value = "get_json_object(doc, '$.%s')".formatted(path);
    String parsed = "from_json(doc, '%s').%s".formatted(schema, path);
    Query[] peers = {of("get_json_object", value), of("from_json, pruned schema", parsed)};
    race.run("one `json_get`", documents, of("", "json_get(doc, '" + path + "')"), peers);
    race.run(
        "one `json_get` by `spark.udf`", documents, of("", "udf_get(doc, '" + path + "')"), peers);
    race.run(
        "`json_path` of one name",
        documents,
        of("", "json_path(doc, '$." + path + "')"),
        of("get_json_object", value, "concat('[\"', " + value + ", '\"]')"));
    race.run(
        "`json_missing` of one name",
        documents,
        of("", "size(json_missing(doc, '" + path + "')) > 0"),
        of("get_json_object", value + " IS NULL"));
    race.run(
        "`json_error`",
        documents,
        of("", "json_error(doc) IS NULL"),
        of("json_object_keys", "json_object_keys(doc) IS NOT NULL"));
    race.run(
        "`json_profile`",
        documents,
        aggregate("", "json_profile(doc)"),
        aggregate("schema_of_variant_agg", "schema_of_variant_agg(parse_json(doc))"));
  }

  private void events(Corpus events) throws Exception {
    String contract =
        Events.contract(
            "",
            """
            "id": {"required": true}, "kind": {}, "buyer": {"dataType": "Long"},
            "paid": {"dataType": "Boolean"}""");
    String parsed = "from_json(doc, 'id STRING, kind STRING, buyer BIGINT, paid BOOLEAN')";
    race.run(
        "`json_map`, 4 fields",
        events,
        of("", "json_map(doc, '" + contract + "')"),
        of("to_json(from_json(...))", "to_json(" + parsed + ")"));
    race.run(
        "`contract_check`, 4 fields",
        events,
        of("", "size(contract_check(doc, '" + contract + "')) > 0"),
        of(
            "from_json",
            "array_contains(array(" + parsed + "), struct('' id, '' kind, 0L buyer, true paid))"));
  }

  private void orders(Corpus documents) throws Exception {
    race.run(
        "`json_get_all`",
        documents,
        of("", "json_get_all(doc, '" + Payloads.ORDERS + ".AmazonOrderId')"),
        of(
            "from_json, pruned schema",
            "from_json(doc, '%s').%s.AmazonOrderId"
                .formatted(Queries.response("AmazonOrderId STRING"), Payloads.ORDERS)));
    race.run(
        "`json_normalize`",
        documents,
        of("", "json_normalize(doc, '" + Payloads.ARRAY_KEYS + "')"),
        of(
            "to_json(from_json(...))",
            "to_json(from_json(doc, '" + Queries.response(Queries.ALL_FIELDS) + "'))"));
  }

  private void xml(Corpus documents) throws Exception {
    String parsed = "from_xml(doc, '" + Queries.orders("AmazonOrderId STRING") + "')";
    race.run(
        "one `xml_get`",
        documents,
        of("", "xml_get(doc, '" + Query.FIRST_ORDER + ".AmazonOrderId')"),
        of("from_xml, pruned schema", parsed + ".Orders.Order[0].AmazonOrderId"));
    race.run(
        "`xml_error`",
        documents,
        of("", "xml_error(doc) IS NULL"),
        of("from_xml", "from_xml(doc, '_corrupt_record STRING')._corrupt_record IS NULL"));
    race.run(
        "`xml_to_json` by `spark.udf`",
        documents,
        Queries.ourJson("udf_json"),
        Queries.theirJson());
  }

  private void flatFiles() throws Exception {
    race.run(
        "`csv_to_json`",
        new Corpus("flat files of 100 rows", 12_000, Events::flatFile),
        of("", "csv_to_json(doc)"),
        of(
            "to_json of from_csv of each line",
            "to_json(transform(slice(split(doc, '\\n'), 2, 100), l -> from_csv(l, '%s')))"
                .formatted(EVENT_AS_TEXT)));
  }

  /** Two descriptions of the documents, which cannot be equal. */
  private static Query aggregate(String name, String value) {
    return new Query(
        name, List.of("p"), List.of("length(p) > 0"), "(SELECT " + value + " AS p FROM t)");
  }

  static Query of(String name, String value) {
    return of(name, value, value);
  }

  private static Query of(String name, String value, String checked) {
    return new Query(name, List.of(value), List.of(checked), "t");
  }
}
