package dev.sameshape.it.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.it.Engine;
import dev.sameshape.it.Job;
import dev.sameshape.it.StorageCase;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A long load of one day, while another session loads a small day again and again. */
@Tag("long")
@StorageCase.WhereAskedFor
class SideBySideTest extends StorageCase {
  @Test
  void noLoadLosesARowOrFails() throws Exception {
    String raw = engine.newName();
    engine.run(
        """
        CREATE TABLE %s USING parquet PARTITIONED BY (dt) AS
        SELECT id, concat('{"id":', id, ',"items":[1,2]}') AS body, IF(id < 10, 'small', 'large') AS dt
        FROM range(0, 64010, 1, 16)"""
            .formatted(raw));
    Job job =
        new Job(catalog(), raw, "--partition", "dt", "--id", "id", "--format", format())
            .use(
                """
                {"semImpl": {"document": {"impl": {"key": "id"},
                  "props": {"id": {}, "items": {"isArr": true, "table": "items"}}}}}""");
    List<String> script = job.script("ddl");
    job.run("small", script);
    Engine other = engine.otherSession();
    other.useContracts(job.contracts());
    other.define("dt", "large");
    other.run("SET spark.sql.files.maxPartitionBytes=1m");
    int rounds = Integer.getInteger("sideBySide.rounds", 2);
    FutureTask<Void> large =
        new FutureTask<>(
            () -> {
              for (int round = 0; round < rounds; round++) {
                for (String statement : script) {
                  other.run(statement);
                }
              }
              return null;
            });
    new Thread(large).start();
    while (!large.isDone()) {
      job.run("small", script);
    }
    large.get();
    other.run("RESET spark.sql.files.maxPartitionBytes");
    engine.run("REFRESH TABLE " + job.table("items"));

    assertThat(job.query("SELECT dt, count(*) FROM $.items GROUP BY dt"))
        .containsExactlyInAnyOrder("small\t20", "large\t128000");
  }
}
