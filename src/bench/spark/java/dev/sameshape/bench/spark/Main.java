package dev.sameshape.bench.spark;

import dev.sameshape.bench.Corpus;
import dev.sameshape.bench.Race;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;

/**
 * Whole queries on Spark 4, by the extension: one task over a cached table or a file. A second
 * argument is a size in MB for that file.
 */
public final class Main {
  private Main() {}

  public static void main(String[] args) throws Exception {
    System.setProperty(
        "log4j2.configurationFile", "classpath:dev/sameshape/cli/engine/silent.properties");
    try (SparkSession spark = session().getOrCreate()) {
      Race race = race(spark, args);
      new EventQueries(race).run();
      new Queries(race).run();
      new OtherFunctions(spark, race).run();
      LargeXml.run(spark, race, args.length > 1 ? Long.parseLong(args[1]) : 500);
      if (race.wants(Loads.WORK)) {
        new Loads(spark).run();
      }
    }
    try (SparkSession spark = HiveClasses.start(session())) {
      HiveClasses.run(race(spark, args));
    }
  }

  private static SparkSession.Builder session() {
    return SparkSession.builder()
        .master("local[1]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", "false")
        .config("spark.sql.warehouse.dir", "target/bench/warehouse")
        .config("spark.sql.extensions", "dev.sameshape.spark.Extensions")
        .config("spark.sql.optimizer.getJsonObjectSharedParsing.enabled", "true");
  }

  private static Race race(SparkSession spark, String[] args) {
    return new Race(
        "Spark 4 query",
        query -> spark.sql(query).collectAsList().get(0).get(0),
        documents -> cache(spark, documents),
        args);
  }

  private static void cache(SparkSession spark, Corpus documents) {
    spark.catalog().clearCache();
    MapFunction<Long, String> document = documents.maker()::document;
    spark
        .range(0, documents.rows(), 1, 1)
        .map(document, Encoders.STRING())
        .toDF("doc")
        .createOrReplaceTempView("t");
    spark.sql("CACHE TABLE t");
  }
}
