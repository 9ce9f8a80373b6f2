package dev.sameshape.bench.spark;

import dev.sameshape.bench.Corpus;
import dev.sameshape.bench.Events;
import dev.sameshape.bench.Query;
import dev.sameshape.bench.Race;
import java.util.List;
import org.apache.spark.sql.SparkSession;

/** The Hive classes on Spark, which need a session with Hive support. */
final class HiveClasses {
  private HiveClasses() {}

  static SparkSession start(SparkSession.Builder builder) {
    System.setProperty("derby.stream.error.file", "target/derby.log");
    SparkSession spark =
        builder
            .config("javax.jdo.option.ConnectionURL", "jdbc:derby:memory:metastore;create=true")
            .enableHiveSupport()
            .getOrCreate();
    for (String name : List.of("JsonGet", "XmlToJson", "ContractRows")) {
      spark.sql(
          "CREATE TEMPORARY FUNCTION Hive%1$s AS 'dev.sameshape.hive.udf.%1$s'".formatted(name));
    }
    return spark;
  }

  static void run(Race race) throws Exception {
    Corpus events = new Corpus("250 B events", 800_000, Events::of);
    get(race, events, "country");
    race.run(
        "`contract_rows` by the Hive class, 7 typed fields",
        events,
        EventQueries.sevenFields("HiveContractRows"),
        EventQueries.sevenFieldsParsed());
    get(race, Corpus.webhooks(25_000), "sender.login");
    for (Corpus orders : List.of(Corpus.ordersXml(1, 60_000), Corpus.ordersXml(20, 5_000))) {
      race.run(
          "`xml_to_json` by the Hive class",
          orders,
          Queries.ourJson("HiveXmlToJson"),
          Queries.theirJson());
    }
  }

  private static void get(Race race, Corpus documents, String path) throws Exception {
    Query peer = OtherFunctions.of("get_json_object", "get_json_object(doc, '$." + path + "')");
    race.run(
        "one `json_get` by the Hive class",
        documents,
        OtherFunctions.of("", "HiveJsonGet(doc, '" + path + "')"),
        peer);
  }
}
