package dev.sameshape.it.maxcompute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.Struct;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameshape.it.Product;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cases that every engine runs. */
class RunnerCasesTest {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Path SAMPLES = Product.ROOT.resolve("test-resources/contracts");

  @TestFactory
  Stream<DynamicTest> documents() throws Exception {
    return tests(Product.cases("documents"), SAMPLES);
  }

  @TestFactory
  Stream<DynamicTest> faults() throws Exception {
    return tests(Product.cases("faults"), SAMPLES);
  }

  @TestFactory
  Stream<DynamicTest> payloads() throws Exception {
    return tests(Product.cases("payloads"), SAMPLES);
  }

  @TestFactory
  Stream<DynamicTest> reading() throws Exception {
    return tests(Product.cases("reading"), SAMPLES);
  }

  @TestFactory
  Stream<DynamicTest> contracts() throws Exception {
    return tests(Product.shared("cases/contracts.jsonl"), Product.shared("contracts"));
  }

  private static Stream<DynamicTest> tests(Path file, Path contracts) throws Exception {
    LocalRunner project = new LocalRunner(contracts);
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      JsonNode spec = JSON.readTree(line);
      tests.add(dynamicTest(spec.get("name").asText(), () -> check(spec, project)));
    }
    return tests.stream();
  }

  private static void check(JsonNode spec, LocalRunner project) throws Exception {
    String name = spec.get("name").asText();

    String function = spec.get("function").asText();
    List<Object> given = new ArrayList<>();
    spec.get("args").forEach(argument -> given.add(argument(argument)));
    Object[] arguments = given.toArray();
    if (spec.has("error")) {
      assertContains(project.error(function, arguments), spec.get("error"), name);
    } else if (spec.has("contains")) {
      assertContains((String) project.value(function, arguments), spec.get("contains"), name);
    } else if (spec.has("json")) {
      assertThat((Object) JSON.readTree((String) project.value(function, arguments)))
          .as(name)
          .isEqualTo(spec.get("json"));
    } else if (spec.has("result")) {
      assertThat((Object) tree(project.value(function, arguments)))
          .as(name)
          .isEqualTo(spec.get("result"));
    } else {
      List<List<Object>> rows = project.run(function, arguments);
      assertThat(rows).as(name).hasSize(spec.get("rows").size());
      for (int r = 0; r < rows.size(); r++) {
        assertRow(rows.get(r), spec.get("rows").get(r), name);
      }
    }
  }

  /** After the position, the columns that a call decides are text. */
  private static void assertRow(List<Object> row, JsonNode expected, String name)
      throws IOException {
    assertThat(row).as(name).hasSize(expected.size());
    for (int i = 0; i < row.size(); i++) {
      JsonNode cell = expected.get(i);
      boolean isWrittenOut = i > 0 && row.get(i) instanceof String && !cell.isTextual();
      assertThat((Object) (isWrittenOut ? JSON.readTree((String) row.get(i)) : tree(row.get(i))))
          .as(name)
          .isEqualTo(cell);
    }
  }

  private static void assertContains(String actual, JsonNode parts, String name) {
    parts.forEach(part -> assertThat(actual).as(name).containsIgnoringCase(part.asText()));
  }

  private static Object argument(JsonNode given) {
    if (given.has("hex")) {
      return new Binary(HexFormat.of().parseHex(given.get("hex").asText()));
    }
    return JSON.convertValue(given.has("map") ? given.get("map") : given, Object.class);
  }

  private static JsonNode tree(Object value) {
    if (value instanceof Struct struct) {
      ObjectNode fields = JSON.createObjectNode();
      for (int i = 0; i < struct.getFieldCount(); i++) {
        fields.set(struct.getFieldName(i), tree(struct.getFieldValue(i)));
      }
      return fields;
    } else if (value instanceof List<?> items) {
      return JSON.createArrayNode().addAll(items.stream().map(RunnerCasesTest::tree).toList());
    }
    return JSON.valueToTree(value);
  }
}
