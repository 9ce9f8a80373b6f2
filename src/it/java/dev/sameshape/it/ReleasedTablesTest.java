package dev.sameshape.it;

import static dev.sameshape.it.Sql.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Tables that release 0.2 loaded stay right, under its scripts and under today's. */
@Tag("long")
@StorageCase.WhereAskedFor
class ReleasedTablesTest extends StorageCase {
  private static final Path RELEASED = Product.ROOT.resolve("src/it/released");
  private static final String JOINED =
      "SELECT concat(o.id, i.sku) FROM $.orders o JOIN $.items i ON i.parent_key = o.row_key";

  private final List<List<Object>> rows = new ArrayList<>();
  private String columns = "dt STRING, id INT, body STRING";
  private String raw;

  private void land(String dt, Object id, String... orders) throws Exception {
    List<String> json = new ArrayList<>();
    for (String order : orders) {
      json.add("{\"id\":\"%s\",\"items\":[{\"sku\":\"%1$s\"}]}".formatted(order));
    }
    rows.add(row(dt, id, "{\"orders\":[" + String.join(",", json) + "]}"));
    if (raw == null) {
      raw = engine.table(columns, rows);
    }
    engine.refill(raw, columns, rows);
  }

  private Job job(String options) throws Exception {
    return new Job(catalog(), raw, ("--format " + format() + " " + options).split(" ", -1))
        .use(RELEASED);
  }

  private List<String> released(Job job, String name) throws Exception {
    return Sql.statements(
        Files.readString(RELEASED.resolve(engine.dialect() + "-" + name + ".sql"))
            .replace("`dw`.", job.table(""))
            .replace("`raw`", raw)
            .replace("USING parquet", "USING " + format()));
  }

  @Test
  void partitionsNeedNoStep() throws Exception {
    land("1", 1, "a");
    land("2", 2, "b");
    Job job = job("--partition dt --id id");
    job.run("1", released(job, "by-day"));
    job.run("2", released(job, "by-day"));
    job.load("1");
    assertThat(job.query(JOINED)).containsExactlyInAnyOrder("aa", "bb");

    job.run("1", released(job, "by-day"));
    assertThat(job.query(JOINED)).containsExactlyInAnyOrder("aa", "bb");
  }

  @Test
  void rowsWithIdsAreTakenOverOnce() throws Exception {
    land("1", 1, "a");
    land("1", 2, "b");
    Job job = job("--id id");
    job.run("", released(job, "by-id"));
    List<String> keys = job.query("SELECT row_key FROM $.items");
    rows.remove(0);
    land("1", 3, "c");

    assertThat(job.failure("", job.script("ddl"))).contains("migrate with the same contract twice");
    assertThat(job.with("--id", "body").failure("", job.takeover()))
        .contains("No raw row has a key");
    job.with("--id", "id").run("", job.takeover());
    job.load("");
    land("1", 4, "d");
    job.run("", released(job, "by-id"));
    job.load("");
    assertThat(job.query(JOINED)).containsExactlyInAnyOrder("aa", "bb", "cc", "dd");
    assertThat(job.query("SELECT row_key FROM $.items")).containsAll(keys);

    rows.remove(0);
    land("1", 2, "e", "b");
    assertThat(job.failure("", job.script("ddl"))).contains("(`id`) = 2 has changed");
  }

  @Test
  void aRowThatChangedBeforeTheUpgradeIsNoticed() throws Exception {
    land("1", 1, "a");
    Job job = job("--id id");
    job.run("", released(job, "by-id"));
    rows.clear();
    land("1", 1, "b", "a");

    assertThat(job.failure("", job.takeover())).contains("1 rows of items differ", "--replace");
    job.run("", job.takeover("--replace"));
    assertThat(job.failure("", job.script("ddl"))).contains("--replace");
    job.run("", job.script("ddl", "--replace"));
    assertThat(job.query(JOINED)).containsExactlyInAnyOrder("aa", "bb");
  }

  @Test
  void rowsWithNoIdKeepTheirKeys() throws Exception {
    land("1", 1, "a");
    land("1", 1, "a");
    Job job = job("--carry dt");
    job.run("", released(job, "by-content"));
    land("1", 1, "b");
    job.load("");
    job.run("", released(job, "by-content"));

    assertThat(job.query(JOINED)).containsExactlyInAnyOrder("aa", "aa", "bb");
  }

  @Test
  void idsThatAreTimesLoadOnceInAnyZone() throws Exception {
    columns =
        "dt STRING, id TIMESTAMP%s, body STRING".formatted(isHive() ? " WITH LOCAL TIME ZONE" : "");
    land("1", isHive() ? "2024-03-01 10:00:00 UTC" : "2024-03-01T10:00:00Z", "a");
    Job job = job("--id id");
    job.run("", released(job, "by-id"));
    job.run("", job.takeover());
    engine.useZone("America/New_York");
    try {
      job.load("");
    } finally {
      engine.useZone(Engine.ZONE);
    }

    assertThat(job.query(JOINED)).containsExactly("aa");
  }
}
