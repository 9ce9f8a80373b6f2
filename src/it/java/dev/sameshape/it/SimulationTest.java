package dev.sameshape.it;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/**
 * After a load that succeeds, the tables hold what a fresh load would. The properties {@code
 * simulation.seed}, {@code simulation.seeds} and {@code simulation.jobs} choose the long run.
 */
@StorageCase.WhereAskedFor
class SimulationTest extends StorageCase {
  @Test
  void aShortLife() throws Exception {
    live(0, true, 3);
  }

  @Tag("long")
  @TestFactory
  Stream<DynamicTest> longerLives() {
    long first = Long.getLong("simulation.seed", 1);
    int jobs = Integer.getInteger("simulation.jobs", 6);
    return LongStream.range(first, first + Integer.getInteger("simulation.seeds", 1))
        .boxed()
        .flatMap(
            seed ->
                Stream.of(
                    dynamicTest("seed " + seed + ", by day", () -> live(seed, true, jobs)),
                    dynamicTest("seed " + seed + ", no partition", () -> live(seed, false, jobs))));
  }

  private void live(long seed, boolean partitioned, int jobs) throws Exception {
    String storage = "--dialect %s --format %s".formatted(engine.dialect(), format());
    new Simulation(seed, partitioned, catalog(), storage).run(jobs);
  }
}
