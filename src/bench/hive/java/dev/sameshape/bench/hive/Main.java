package dev.sameshape.bench.hive;

import static dev.sameshape.bench.Query.FIRST_ORDER;
import static dev.sameshape.bench.Query.ORDER_FIELDS;

import dev.sameshape.bench.Corpus;
import dev.sameshape.bench.Events;
import dev.sameshape.bench.Payloads;
import dev.sameshape.bench.Query;
import dev.sameshape.bench.Race;
import dev.sameshape.bench.Webhooks;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.apache.hadoop.fs.FileUtil;

/** Whole queries on an embedded HiveServer2 4.1 with Tez: one task over a table. */
public final class Main {
  private static final Path HOME = Path.of("target", "bench", "hive").toAbsolutePath();
  private static final String SETTINGS =
      """
      javax.jdo.option.ConnectionURL=jdbc:derby:memory:metastore;create=true
      derby.stream.error.file=HOME/derby.log
      datanucleus.schema.autoCreateAll=true
      hive.metastore.schema.verification=false
      hive.metastore.warehouse.dir=file:HOME/warehouse
      hive.exec.scratchdir=HOME/scratch
      hive.exec.local.scratchdir=HOME/local
      hive.user.install.directory=HOME/user
      hive.log.dir=HOME/log
      hive.server2.logging.operation.enabled=false
      hive.server2.materializedviews.registry.impl=DUMMY
      hive.query.results.cache.enabled=false
      hive.session.silent=true
      hive.execution.engine=tez
      hive.tez.container.size=512
      hive.tez.exec.inplace.progress=false""";
  private static final String SESSION =
      """
      tez.local.mode=true
      tez.local.mode.without.network=true
      tez.ignore.lib.uris=true
      tez.runtime.optimize.local.fetch=true
      tez.runtime.io.sort.mb=32
      tez.am.webservice.enable=false
      tez.am.tez-ui.webservice.enable=false
      tez.staging-dir=HOME/tez
      mapreduce.input.fileinputformat.split.minsize=4000000000""";

  private final Connection hive;
  private final Race race;

  private Main(Connection hive, String[] args) {
    this.hive = hive;
    race = new Race("Hive 4.1 query", this::run, this::load, args);
  }

  /** Tez leaves threads behind, so the JVM is ended, after a fault too. */
  public static void main(String[] args) {
    try {
      measure(args);
    } catch (Exception fault) {
      fault.printStackTrace();
      System.exit(1);
    }
    System.exit(0);
  }

  private static void measure(String[] args) throws Exception {
    Files.createDirectories(HOME);
    SETTINGS
        .replace("HOME", HOME.toString())
        .lines()
        .map(line -> line.split("=", 2))
        .forEach(setting -> System.setProperty(setting[0], setting[1]));
    String session = SESSION.replace("HOME", HOME.toString()).replace('\n', ';');
    try (Connection hive = DriverManager.getConnection("jdbc:hive2:///?" + session)) {
      Main main = new Main(hive, args);
      for (String statement : Files.readAllLines(Path.of("udf-registration.sql"))) {
        main.run(statement.replace(";", ""));
      }
      main.events(new Corpus("250 B events in ORC", 1_000_000, Events::of));
      main.webhooks();
      main.xml(Corpus.ordersXml(20, 5_000));
      main.json(Corpus.ordersJson(1, 80_000));
      main.json(Corpus.ordersJson(20, 5_000));
    } finally {
      FileUtil.fullyDelete(HOME.toFile());
    }
  }

  private void events(Corpus events) throws Exception {
    String contract =
        Events.contract("", "\"" + String.join("\": {}, \"", Events.STRINGS) + "\": {}");
    Query tuple = Query.tuples("t", Events.STRINGS);
    race.run(
        "`contract_rows`, 5 strings",
        events,
        new Query("", Events.STRINGS, "t LATERAL VIEW contract_rows(doc, '" + contract + "') r"),
        tuple);
    race.run("`json_get` ×5", events, Query.calls("json_get", "t", "", Events.STRINGS), tuple);
    run("CREATE TEMPORARY FUNCTION idle_row AS '" + Idle.Row.class.getName() + "'");
    run("CREATE TEMPORARY FUNCTION idle_value AS '" + Idle.Value.class.getName() + "'");
    Query row = new Query("", Events.STRINGS, "t LATERAL VIEW idle_row(doc) r");
    race.bound("a table function that does nothing", events, row, tuple);
    race.bound(
        "five functions that do nothing",
        events,
        Query.calls("idle_value", "t", "", Events.STRINGS),
        tuple);
  }

  private void webhooks() throws Exception {
    race.run(
        "`json_get` ×8",
        Corpus.webhooks(5_000),
        Query.calls("json_get", "t", "", Webhooks.FIELDS),
        Query.calls("get_json_object", "t", "$.", Webhooks.FIELDS),
        Query.tuples("t", Webhooks.FIELDS));
  }

  private void xml(Corpus documents) throws Exception {
    String order = "/" + Payloads.ORDERS.replace('.', '/') + "[1]/";
    List<String> calls =
        ORDER_FIELDS.stream()
            .map(field -> "xpath_string(doc, '" + order + field.replace('.', '/') + "')")
            .toList();
    race.run(
        "`xml_explode`, 8 columns of one order",
        documents,
        Query.explode("xml_explode", "t", FIRST_ORDER, ORDER_FIELDS),
        new Query("xpath_string ×8", calls, "t"));
  }

  private void json(Corpus documents) throws Exception {
    race.run(
        "`json_explode`, 8 columns of one order",
        documents,
        Query.explode("json_explode", "t", FIRST_ORDER, ORDER_FIELDS),
        Query.calls("get_json_object", "t", "$." + FIRST_ORDER + ".", ORDER_FIELDS));
  }

  private void load(Corpus documents) throws IOException, SQLException {
    Path folder = Files.createTempDirectory(HOME, "documents");
    try (Writer out = Files.newBufferedWriter(folder.resolve("part"))) {
      for (int row = 0; row < documents.rows(); row++) {
        // A text table holds no line end in a value, so a tab stands for each.
        out.append(documents.maker().document(row).replace('\n', '\t')).append('\n');
      }
    }
    run("DROP TABLE IF EXISTS t");
    run("CREATE EXTERNAL TABLE t (doc STRING) LOCATION '%s'".formatted(folder.toUri()));
    if (documents.name().endsWith("in ORC")) {
      run("CREATE TABLE packed STORED AS ORC AS SELECT doc FROM t");
      run("DROP TABLE t");
      run("ALTER TABLE packed RENAME TO t");
    }
  }

  private Object run(String query) throws SQLException {
    try (Statement statement = hive.createStatement()) {
      ResultSet result = statement.execute(query) ? statement.getResultSet() : null;
      return result != null && result.next() ? result.getObject(1) : null;
    }
  }
}
