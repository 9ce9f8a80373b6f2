package dev.sameshape.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.change.Comparison;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.contract.map.PayloadMapper;
import dev.sameshape.contract.map.RecordSink;
import dev.sameshape.format.Document;
import dev.sameshape.value.Cells;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Over random changes to a feed, {@code draft --update} and {@code migrate} go through or name a
 * decision, and no total changes. The engine suite runs the migrations.
 */
class EvolutionTest {
  private static final Contracts CONTRACTS = new Contracts(List.of());

  private static final List<String> STORES =
      List.of(
          "--dialect=hive",
          "--format=parquet",
          "--dialect=spark",
          "--format=iceberg",
          "--dialect=maxcompute");

  /** What SQL cannot do to the items of an array. Each message goes on to say what to do. */
  private static final String ARRAY_DECISION =
      "(sameshape: )?the field \\S+ (changes inside an array|has fewer digits|gains members, but).*Keep it as it is.*";

  @TempDir Path folder;

  /** In the last two, a blank gains members as the object around it starts to repeat. */
  static IntStream seeds() {
    return IntStream.concat(
        IntStream.range(0, Integer.getInteger("seeds", 30)), IntStream.of(215, 302));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void updateAndMigrateKeepEveryTotal(int seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    ChangingFeed feed = new ChangingFeed(random);
    List<String> sent = new ArrayList<>(List.of(feed.document(), feed.document()));
    String first = String.join("\n", sent);
    String contract =
        (seed % 3 > 0
                ? Run.on(first, "draft", "--lines", "--tables")
                : Run.on(first, "draft", "--lines"))
            .out();
    for (int step = 0; step < 4; step++) {
      IntStream.rangeClosed(0, random.nextInt(2)).forEach(times -> feed.change());
      List<String> today = List.of(feed.document(), feed.document());
      sent.addAll(today);
      String samples = String.join("\n", today);
      // The warehouse has only a profile to give.
      boolean byProfile = random.nextInt(3) == 0;
      String old = write("Old.json", contract);
      Run update =
          byProfile
              ? Run.on(Run.on(samples, "profile", "--lines").out(), "draft", "--update", old)
              : Run.on(samples, "draft", "--lines", "--update", old);
      String about = String.join("\n", samples, contract, update.out(), update.err());
      if (update.err().contains("is one map, but has several objects")) {
        assertThat(update.exitCode()).as(about).isEqualTo(1);
        return;
      }
      assertThat(update.err().lines().filter(line -> line.contains("still have")))
          .as(about)
          .allMatch(line -> line.matches(".*rule (missing|empty) in .*"));
      assertThat(update.exitCode())
          .as(about)
          .isEqualTo(update.err().contains("still have") ? 1 : 0);

      String store = STORES.get(random.nextInt(STORES.size()));
      String layout = random.nextBoolean() ? "--partition=dt" : "--id=id";
      Run migrate =
          Run.of("migrate", old, write("New.json", update.out()), store, layout, "--table=t");
      if (migrate.exitCode() != 0) {
        assertThat(migrate.err().lines())
            .as(about)
            .isNotEmpty()
            .allMatch(line -> line.matches(ARRAY_DECISION));
      }
      Comparison comparison = new Comparison(CONTRACTS.get(contract), CONTRACTS.get(update.out()));
      checkTotals(comparison, sent, feed, about);
      contract = update.out();
    }
  }

  /** Each key's total is in one field, which is the heir of the one that had it before. */
  private static void checkTotals(
      Comparison comparison, List<String> sent, ChangingFeed feed, String about) {
    Map<String, BigDecimal> byKey = new TreeMap<>();
    Map<String, Field> before = new HashMap<>();
    totals(comparison.from, sent).keySet().forEach(field -> before.put(keyOf(field), field));
    totals(comparison.to, sent)
        .forEach(
            (field, total) -> {
              assertThat(byKey.put(keyOf(field), total)).as(about).isNull();
              if (before.containsKey(keyOf(field))) {
                assertThat(comparison.origins.of(field))
                    .as(about)
                    .isSameAs(before.get(keyOf(field)));
              }
            });
    assertThat(byKey.keySet()).as(about).isEqualTo(feed.totals.keySet());
    byKey.forEach(
        (key, total) -> assertThat(total).as(about).isEqualByComparingTo(feed.totals.get(key)));
  }

  private static String keyOf(Field field) {
    return field.paths.get(0).toString().replaceAll(".*(k[a-z]{2})\\W*$", "$1");
  }

  private static Map<Field, BigDecimal> totals(Contract contract, List<String> documents) {
    Map<Field, BigDecimal> totals = new HashMap<>();
    List<String> numbers =
        Field.withMembers(contract.fields())
            .filter(field -> field.type().isNumber())
            .map(Field::fullName)
            .toList();
    List<FieldRoute> routes = FieldRoute.toEach(numbers, contract.fields());
    RecordSink sink =
        new RecordSink() {
          @Override
          public boolean wantsChecks() {
            return false;
          }

          @Override
          public void violation(Violation violation) {}

          @Override
          public void record(int position, Contract of, Cells row) {
            Object[] values = RecordSink.values(row);
            routes.forEach(
                route ->
                    route.forEachValue(
                        values,
                        value ->
                            totals.merge(
                                route.last(), new BigDecimal(value.toString()), BigDecimal::add)));
          }

          @Override
          public void lost(@Nullable Integer position, Violation violation) {
            throw new AssertionError(violation.toString());
          }
        };
    PayloadMapper mapper = new PayloadMapper(CONTRACTS, null, contract, null);
    documents.forEach(document -> mapper.map(Document.text(Bytes.of(document)), sink));
    return totals;
  }

  private String write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text).toString();
  }
}
