package dev.sameshape.it.yarn;

import static dev.sameshape.it.Inline.reading;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.it.Engine;
import dev.sameshape.it.Product;
import dev.sameshape.it.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The extension on YARN, with contracts from {@code --files} and from a folder in HDFS. */
class YarnTest {
  private static Path home;
  private static Programs programs;
  private static MiniDFSCluster hdfs;
  private static MiniYARNCluster yarn;

  @BeforeAll
  static void startCluster() throws Exception {
    home = Engine.newFolder("cluster");
    programs = new Programs(home);
    Configuration settings = new YarnConfiguration();
    settings.set("dfs.datanode.hostname", "127.0.0.1");
    for (String daemon : List.of("resourcemanager", "nodemanager")) {
      settings.set("yarn." + daemon + ".hostname", "127.0.0.1");
      settings.set("yarn." + daemon + ".bind-host", "127.0.0.1");
    }
    settings.set("yarn.nodemanager.disk-health-checker.enable", "false");
    settings.set("yarn.nodemanager.vmem-check-enabled", "false");
    settings.set("yarn.nodemanager.pmem-check-enabled", "false");
    settings.set("yarn.scheduler.capacity.root.queues", "default");
    settings.set("yarn.scheduler.capacity.root.default.capacity", "100");
    settings.set("yarn.scheduler.capacity.maximum-am-resource-percent", "1");
    hdfs = new MiniDFSCluster.Builder(settings, home.resolve("hdfs").toFile()).build();
    hdfs.waitActive();
    yarn = new MiniYARNCluster("yarn", 1, 1, 1);
    yarn.init(settings);
    yarn.start();

    Map<String, String> site = new HashMap<>(Map.of("fs.defaultFS", hdfs.getURI().toString()));
    for (String service : List.of("", "scheduler.", "webapp.")) {
      String name = "yarn.resourcemanager." + service + "address";
      site.put(name, yarn.getConfig().get(name));
    }
    Path conf = Files.createDirectory(home.resolve("conf"));
    Programs.writeSite(conf.resolve("core-site.xml"), site);
    Programs.writeSite(conf.resolve("yarn-site.xml"), site);
    Path jars = Files.createDirectory(home.resolve("jars"));
    for (String entry : System.getProperty("surefire.test.class.path").split(":", -1)) {
      if (entry.endsWith(".jar") && !entry.contains("minicluster")) {
        Files.createSymbolicLink(jars.resolve(Path.of(entry).getFileName()), Path.of(entry));
      }
    }
    programs.set("HADOOP_CONF_DIR", conf.toString());
    programs.set("SPARK_HOME", home.toString());
    programs.set("JAR", Product.JAR.toString());
    programs.define(
        "spark-submit", conf + ":" + jars + "/*", "org.apache.spark.deploy.SparkSubmit");
    programs.run("\"$JAVA_HOME/bin/jar\" cf application.jar -C ../../test-classes .");
  }

  @AfterAll
  static void stopCluster() {
    programs.close();
    yarn.stop();
    hdfs.shutdown();
  }

  private static void upload(String file, String text) throws IOException {
    try (FSDataOutputStream out =
        hdfs.getFileSystem().create(new org.apache.hadoop.fs.Path(file))) {
      out.writeBytes(text);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void contractsAreFoundAtPlanningAndInTasks(String mode) throws Exception {
    Path submitted = Files.createDirectory(home.resolve(mode));
    Files.writeString(submitted.resolve("Local.json"), reading("a"));
    upload("/files/v2.json", reading("b"));
    upload("/contracts/shop/InFolder.json", reading("c"));
    Files.writeString(
        home.resolve("query.sql"),
        """
        SELECT l.v, r.v, f.v, json_map(doc, array('Local', 'Renamed', 'InFolder')[CAST(id AS INT)])
        FROM (SELECT id, to_json(named_struct('a', id, 'b', id + 10, 'c', id + 20)) doc FROM range(3))
        LATERAL VIEW contract_rows(doc, 'Local') l
        LATERAL VIEW contract_rows(doc, 'Renamed') r
        LATERAL VIEW contract_rows(doc, 'InFolder') f""");
    programs.set("MODE", mode);

    programs.run(
        """
        quick='-XX:TieredStopAtLevel=1 -XX:+UseSerialGC'
        spark-submit --master yarn --deploy-mode $MODE \\
          --jars "$JAR" --conf spark.sql.extensions=dev.sameshape.spark.Extensions \\
          --files "$MODE/Local.json,hdfs:///files/v2.json#Renamed.json" \\
          --conf spark.sameshape.contracts=hdfs:///contracts \\
          --num-executors 1 --executor-memory 600m --driver-memory 700m \\
          --conf spark.ui.enabled=false --conf "spark.yarn.jars=local:$SPARK_HOME/jars/*" \\
          --conf spark.yarn.unmanagedAM.enabled=true \\
          --conf "spark.executor.extraJavaOptions=$quick" --conf "spark.driver.extraJavaOptions=$quick" \\
          --conf spark.executorEnv.JAVA_HOME="$JAVA_HOME" --conf spark.executorEnv.SPARK_LOCAL_IP=127.0.0.1 \\
          --conf spark.yarn.appMasterEnv.JAVA_HOME="$JAVA_HOME" --conf spark.yarn.appMasterEnv.SPARK_LOCAL_IP=127.0.0.1 \\
          --class dev.sameshape.it.yarn.Application application.jar "$PWD/$MODE/answer" "$PWD/query.sql"
        """);

    assertThat(Files.readAllLines(submitted.resolve("answer")))
        .containsExactly(
            "0\t10\t20\t{\"v\":\"0\"}", "1\t11\t21\t{\"v\":\"11\"}", "2\t12\t22\t{\"v\":\"22\"}");
  }
}
