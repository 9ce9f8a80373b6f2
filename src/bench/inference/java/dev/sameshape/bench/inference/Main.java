package dev.sameshape.bench.inference;

import dev.sameshape.bench.Payloads;
import dev.sameshape.bench.Results;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.profile.PathCounts;
import dev.sameshape.profile.Profile;
import java.io.IOException;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * Times xml_profile and Spark's schema inference as whole jobs over one cached table, in turns, on
 * one core. Both must find the same paths and the same lists.
 */
public final class Main {
  private static final String ROOT = "ListOrdersResponse";
  private static final int TABLE_BYTES = 40_000_000;
  private static final int WARM_UPS = 2;
  private static final int RUNS = 5;

  private Main() {}

  public static void main(String[] args) throws IOException {
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[1]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.ui.enabled", "false")
            .config("spark.log.level", "ERROR")
            .config("spark.sql.warehouse.dir", "target/bench/warehouse")
            .config("spark.sql.extensions", "dev.sameshape.spark.Extensions")
            .getOrCreate()) {
      compare(spark, 1_000);
      compare(spark, 20_000);
    }
  }

  private static void compare(SparkSession spark, int bytes) {
    MapFunction<Long, String> document = seed -> Payloads.ordersXml(bytes, seed);
    Dataset<String> table =
        spark.range(TABLE_BYTES / bytes).map(document, Encoders.STRING()).cache();
    long rows = table.count();
    Supplier<String> profile = () -> table.selectExpr("xml_profile(value)").first().getString(0);
    Supplier<StructType> infer = () -> spark.read().option("rowTag", ROOT).xml(table).schema();

    Set<String> inferred = new TreeSet<>();
    addPaths("$." + ROOT, infer.get(), inferred);
    Set<String> profiled = paths(profile.get());
    if (!profiled.equals(inferred)) {
      throw new IllegalStateException("Spark disagrees:\n" + profiled + "\n" + inferred);
    }

    double[] ours = new double[WARM_UPS + RUNS];
    double[] theirs = new double[WARM_UPS + RUNS];
    for (int run = 0; run < ours.length; run++) {
      ours[run] = micros(profile) / rows;
      theirs[run] = micros(infer) / rows;
    }
    Results.add(
        "`xml_profile` on Spark 4, orders " + bytes / 1000 + " KB",
        "Spark's XML schema inference",
        Results.median(ours, WARM_UPS),
        Results.median(theirs, WARM_UPS));
    table.unpersist();
  }

  private static Set<String> paths(String profile) {
    Set<String> paths = new TreeSet<>();
    for (PathCounts path : Profile.parse(Bytes.of(profile)).root().preorder()) {
      if (path.depth() > 0) {
        paths.add(path.path() + (path.isList() ? "[]" : ""));
      }
    }
    return paths;
  }

  private static void addPaths(String path, DataType type, Set<String> paths) {
    paths.add(path + (type instanceof ArrayType ? "[]" : ""));
    if ((type instanceof ArrayType list ? list.elementType() : type) instanceof StructType struct) {
      for (StructField field : struct.fields()) {
        if (!field.name().equals("_xmlns")) {
          addPaths(path + "." + field.name(), field.dataType(), paths);
        }
      }
    }
  }

  private static double micros(Supplier<?> job) {
    long start = System.nanoTime();
    var unused = job.get();
    return (System.nanoTime() - start) / 1e3;
  }
}
