package dev.sameshape.it;

import static dev.sameshape.it.Inline.reading;
import static dev.sameshape.it.Sql.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The four places that contracts come from, at planning and in tasks. */
class ContractPlacesTest {
  private static final String PAYLOAD = "{\"a\":\"first\",\"b\":\"second\"}";

  private final Engine engine = Engine.get();
  private Path folder;

  @BeforeEach
  void useANewFolder() throws Exception {
    folder = Engine.newFolder("contracts");
    engine.useContracts(folder);
  }

  @Test
  void literal() throws Exception {
    String contract = Sql.literal(reading("a"));
    String query = "SELECT json_map(doc, %s), v FROM %s LATERAL VIEW contract_rows(doc, %1$s) r";

    assertThat(Sql.lines(engine.runApart(query.formatted(contract, payloads("Unused")))))
        .containsExactly("{\"v\":\"first\"}\tfirst");
  }

  @Test
  void subfolderOfTheSettingWhereTheNextQuerySeesAnEdit() throws Exception {
    Path file = Files.createDirectories(folder.resolve("shop/orders")).resolve("InFolder.json");

    Files.writeString(file, reading("a"));
    assertFound("InFolder", "first");

    Files.writeString(file, reading("b"));
    assertFound("InFolder", "second");
  }

  @Test
  void folderServesAView() throws Exception {
    Files.writeString(folder.resolve("InView.json"), reading("a"));
    String view = engine.newName();
    engine.run(
        "CREATE %s VIEW %s AS SELECT json_map(doc, 'InView') m FROM %s"
            .formatted(
                engine.dialect().equals("spark") ? "TEMPORARY" : "", view, payloads("Unused")));

    assertThat(engine.value("SELECT m FROM " + view)).isEqualTo("{\"v\":\"first\"}");
  }

  @Test
  void addedFile() throws Exception {
    Path file = Files.writeString(Engine.newFolder("added").resolve("Added.json"), reading("a"));
    engine.run("ADD FILE " + file);

    assertFound("Added", "first");
  }

  @Test
  void fileThatAFunctionNames() throws Exception {
    assumeTrue(engine.hasHiveClasses(), "native functions are not made with CREATE FUNCTION");
    Path file = Files.writeString(Engine.newFolder("added").resolve("Named.json"), reading("b"));
    engine.run(
        "CREATE TEMPORARY FUNCTION map_named AS 'dev.sameshape.hive.udf.JsonMap' USING FILE '%s'"
            .formatted(file.toUri()));

    assertThat(engine.runApart("SELECT map_named(doc, semtype) FROM " + payloads("Named")))
        .containsExactly(List.of("{\"v\":\"second\"}"));
  }

  @Test
  void classPath() throws Exception {
    Path jar = Engine.newFolder("jar").resolve("contracts.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      out.putNextEntry(new JarEntry("contracts/InJar.json"));
      out.write(reading("b").getBytes(UTF_8));
    }
    engine.run("ADD JAR " + jar);

    assertFound("InJar", "second");
  }

  /** On MapReduce, a JVM with no session reads the small side. */
  @Test
  void smallSideOfAMapJoin() throws Exception {
    Files.writeString(
        folder.resolve("Joined.json"),
        reading("a").replace("\"path", "\"dataType\":\"Timestamp\",\"path"));
    engine.run(
        "ADD FILE "
            + Files.writeString(Engine.newFolder("added").resolve("Beside.json"), reading("b")));
    String small =
        engine.table(
            "id INT, doc STRING", List.of(row(1, "{\"a\":\"2017-01-19T12:58:36Z\",\"b\":2}")));
    String large =
        engine.table("id INT, text STRING", List.of(row(1, "x".repeat(9999)), row(2, "y")));
    String query =
        """
      SELECT l.id, s.named, s.added, s.v FROM %s l LEFT JOIN (
        SELECT id, json_map(doc, 'Joined') named, json_map(doc, 'Beside') added, concat(v, '') v
        FROM %s LATERAL VIEW contract_rows(doc, 'Joined') r) s ON l.id = s.id""";

    assertThat(engine.lines(query.formatted(large, small)))
        .containsExactlyInAnyOrder(
            "1\t{\"v\":\"2017-01-19T12:58:36Z\"}\t{\"v\":\"2\"}\t2017-01-19 20:58:36",
            "2\tNULL\tNULL\tNULL");
  }

  /** By a constant name, which the planner resolves too, and by a name that only a task sees. */
  private void assertFound(String semtype, String value) throws Exception {
    String query =
        """
        SELECT json_map(doc, '%s'), json_map(doc, semtype), v
        FROM %s LATERAL VIEW contract_rows(doc, '%1$s') r""";
    String mapped = "{\"v\":\"" + value + "\"}";

    assertThat(engine.runApart(query.formatted(semtype, payloads(semtype))))
        .containsExactly(List.of(mapped, mapped, value));
  }

  @Test
  void unknownNameFailsAtPlanningAndSaysWhereItLooked() throws Exception {
    Files.writeString(folder.resolve("Orders.json"), reading("a"));

    assertThat(engine.planningError("SELECT json_map(doc, 'Ordres') FROM " + payloads("Unused")))
        .contains("json_map: ", folder.toString(), "ADD FILE", "class path", "Orders");
  }

  @Test
  void faultyContractFailsAtPlanning() throws Exception {
    Files.writeString(folder.resolve("Faulty.json"), reading("a").replace("path", "pth"));
    String table = payloads("Unused");

    for (String function : List.of("try_json_map", "contract_check", "contract_rows")) {
      assertThat(engine.planningError("SELECT " + function + "(doc, 'Faulty') FROM " + table))
          .contains(function + ": ", "Faulty.json", "pth", "path");
    }
  }

  @Test
  void nameFromTheDataCannotLeaveTheFolder() throws Exception {
    Path outside = Files.writeString(folder.resolve("Outside.json"), reading("a"));
    engine.useContracts(Files.createDirectory(folder.resolve("inner")));
    String table =
        engine.table(
            "doc STRING, semtype STRING",
            List.of(
                row(PAYLOAD, "../Outside"),
                row(PAYLOAD, outside.toString().replace(".json", "")),
                row(PAYLOAD, "Outside")));

    assertThat(engine.lines("SELECT contract_check(doc, semtype)[0].`rule` FROM " + table))
        .containsExactly("semtype", "semtype", "semtype");
  }

  private String payloads(String semtype) throws Exception {
    return engine.table("doc STRING, semtype STRING", List.of(row(PAYLOAD, semtype)));
  }
}
