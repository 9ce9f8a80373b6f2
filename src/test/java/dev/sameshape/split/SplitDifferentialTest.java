package dev.sameshape.split;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.contract.map.ContractRecords;
import dev.sameshape.contract.map.PayloadMapper;
import dev.sameshape.contract.map.RecordSink;
import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.format.csv.CsvOptions;
import dev.sameshape.path.Explosion;
import dev.sameshape.profile.Counter;
import dev.sameshape.profile.Profile;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import dev.sameshape.value.Cells;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever is read from a random file's parts must be what is read from the whole file. */
class SplitDifferentialTest {
  private static final int SEEDS = Integer.getInteger("split.seeds", 500);

  private final Contracts contracts = new Contracts(List.of());
  private Random random;
  private RandomFiles files;
  private int cutFiles;

  @ParameterizedTest
  @EnumSource
  void aContractGivesTheSameRowsAndViolations(Format format) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      begin(seed);
      boolean hasHeader = format != Format.CSV || random.nextInt(5) > 0;
      String file = file(format, hasHeader);
      String text = files.contract(format.label(), hasHeader ? "" : ",\"header\":false");
      Contract contract =
          contracts.get(
              hasHeader
                  ? text
                  : text.replace("Id", "column1")
                      .replace("Note", "column2")
                      .replace("Amount", "column3"));
      compare(seed + " " + text, file, new ContractRecords(contract), all -> mapped(contract, all));
    }
    assertThat(cutFiles).isGreaterThan(SEEDS / 4);
  }

  @ParameterizedTest
  @EnumSource(names = {"XML", "JSON"})
  void anExplodeGivesTheSameRows(Format format) throws IOException {
    for (int seed = 0; seed < SEEDS; seed++) {
      begin(seed);
      String path =
          random.nextInt(3) == 0 ? files.any("$..Item", "$..Order", "Dump..Sku") : files.records();
      List<String> columns = List.of(files.column(), files.any("Id", "@", "@.key()"));
      Supplier<Explosion> explosion = () -> new Explosion(path, columns);
      compare(
          seed + " " + path + " " + columns,
          file(format, true),
          new PathRecords(explosion.get()),
          all -> exploded(explosion.get(), format, all));
    }
    assertThat(cutFiles).isGreaterThan(SEEDS / 4);
  }

  @ParameterizedTest
  @EnumSource(names = {"XML", "JSON"})
  void aProfileHasTheSameCounts(Format format) throws IOException {
    for (int seed = 0; seed < SEEDS / 4; seed++) {
      begin(seed);
      Records none = new PathRecords(List.of(), CsvOptions.Use.PROFILE);
      compare("" + seed, file(format, true), none, all -> profiled(format, all));
    }
    assertThat(cutFiles).isGreaterThan(SEEDS / 10);
  }

  @ParameterizedTest
  @EnumSource
  void aCutOrSpoiledFileHasTheSameFaultAtTheSamePlace(Format format) throws IOException {
    int faults = 0;
    for (int seed = 0; seed < SEEDS; seed++) {
      begin(seed);
      String file = file(format, true);
      int at =
          file.offsetByCodePoints(0, 1 + random.nextInt(file.codePointCount(1, file.length())));
      file =
          file.substring(0, at)
              + (random.nextBoolean()
                  ? ""
                  : files.any("<", "&", "\"", "}", ",,", "</a>", "<a>", "[") + file.substring(at));
      Contract contract = contracts.get(files.contract(format.label(), ""));
      List<String> whole = mapped(contract, List.of(Document.text(file)));
      boolean isMalformed = whole.size() == 1 && whole.get(0).startsWith("malformed");
      List<String> parts;
      try {
        parts = mapped(contract, parts(file, new ContractRecords(contract)));
      } catch (DataException fault) {
        parts = List.of(fault.getMessage());
        faults++;
      }
      if (isMalformed) {
        assertThat(parts).as("seed %s%n%s", seed, file).isEqualTo(whole);
      } else {
        assertThat(parts)
            .as("seed %s%n%s", seed, file)
            .noneMatch(each -> each.startsWith("malformed"));
      }
    }
    assertThat(faults).isGreaterThan(SEEDS / 50);
  }

  private void begin(int seed) {
    random = new Random(seed * 7919L);
    files = new RandomFiles(random);
  }

  private String file(Format format, boolean hasHeader) {
    return switch (format) {
      case XML -> files.xml();
      case JSON -> files.json();
      case CSV -> files.csv(hasHeader);
    };
  }

  private void compare(
      String what, String file, Records records, Function<List<Document>, List<String>> reading)
      throws IOException {
    List<String> whole = reading.apply(List.of(Document.text(file)));
    List<String> parts;
    try {
      parts = reading.apply(parts(file, records));
    } catch (DataException fault) {
      parts = List.of(fault.getMessage());
    }
    assertThat(parts).as("seed %s%n%s", what, file).isEqualTo(whole);
  }

  /** The parts as an engine would pass them on: as nothing but their bytes. */
  private List<Document> parts(String file, Records records) throws IOException {
    int around =
        random.nextInt(3) == 0 || records.paths().isEmpty() ? 60 + random.nextInt(200) : 1 << 12;
    Sizes sizes = new Sizes(1 << random.nextInt(9), 0, around);
    List<Document> all = new ArrayList<>();
    Input input = () -> new ByteArrayInputStream(file.getBytes(UTF_8));
    try (Parts parts = new Splitter(records, CsvOptions.DEFAULT, sizes).parts("file", input)) {
      for (Parts.Batch batch = parts.next(); batch != null; batch = parts.next()) {
        batch.forEach(part -> all.add(Document.text(Bytes.of(part.content.bytes().toArray()))));
      }
    }
    cutFiles += all.size() > 1 ? 1 : 0;
    return all;
  }

  /**
   * Each record with its position and its violations. A plain value on the way to the records
   * belongs to none of them, and is reported with the first record of its payload.
   */
  private List<String> mapped(Contract contract, List<Document> documents) {
    List<String> rows = new ArrayList<>();
    List<String> strays = new ArrayList<>();
    PayloadMapper mapper = new PayloadMapper(contracts, null, contract, null);
    RecordSink sink =
        new RecordSink() {
          @Override
          public boolean wantsChecks() {
            return true;
          }

          @Override
          public void violation(Violation each) {
            String text = each.path() + " " + each.rule() + " " + each.field() + " " + each.value();
            (each.field() == null && text.contains(" type ") ? strays : rows).add(text);
          }

          @Override
          public void record(int position, Contract of, Cells row) {
            Object[] values = RecordSink.values(row);
            rows.add(position + " " + text(values));
          }

          @Override
          public void lost(Integer position, Violation violation) {
            violation(violation);
          }

          @Override
          public void unreadable(DataException fault) {
            rows.add(fault.getMessage());
          }
        };
    documents.forEach(document -> mapper.map(document, sink));
    Collections.sort(strays);
    // With no record at all, a whole payload is lost for its first stray, and names no other.
    boolean hasRecord = rows.stream().anyMatch(row -> Character.isDigit(row.charAt(0)));
    rows.addAll(hasRecord || strays.isEmpty() ? strays : List.of("strays"));
    return rows;
  }

  private static String text(Object value) {
    return value instanceof Object[] struct
        ? text(Arrays.asList(struct))
        : value instanceof List<?> list
            ? list.stream().map(SplitDifferentialTest::text).toList().toString()
            : String.valueOf(value);
  }

  private static List<String> exploded(Explosion explosion, Format format, List<Document> all) {
    List<String> rows = new ArrayList<>();
    DocumentReader reader = new DocumentReader();
    try {
      for (Document document : all) {
        reader.read(document, ReadOptions.of(format).with(explosion.selection()));
        explosion.explode(reader.tree(), Limits.newBuffer(), cells -> rows.add(text(cells)));
      }
    } catch (DataException fault) {
      rows.add(fault.getMessage());
    }
    return rows;
  }

  private static List<String> profiled(Format format, List<Document> all) {
    Profile profile = new Profile(format);
    Counter counter = new Counter();
    all.forEach(document -> counter.add(profile, document));
    // The order of two long members is no count, and no part has both.
    String order = "\"position\":\\d+,|\"after\":\"\\w+\",";
    return List.of(profile.text().toString().replaceAll(order, "").split("(?<=},)"));
  }
}
