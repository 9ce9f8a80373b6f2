package dev.sameshape.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchRuntimeException;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.sameshape.Shared;
import dev.sameshape.contract.load.ContractSource;
import dev.sameshape.contract.load.LocalFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The cases on the functions alone; the engine suite runs them in SQL. */
class SharedCasesTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TestFactory
  List<DynamicTest> documents() throws IOException {
    return cases(Path.of("src/test/resources/cases/documents.jsonl"), List.of());
  }

  @TestFactory
  List<DynamicTest> payloads() throws IOException {
    return cases(Path.of("src/test/resources/cases/payloads.jsonl"), List.of());
  }

  @TestFactory
  List<DynamicTest> faults() throws IOException {
    return cases(Path.of("src/test/resources/cases/faults.jsonl"), List.of());
  }

  @TestFactory
  List<DynamicTest> reading() throws IOException {
    return cases(Path.of("src/test/resources/cases/reading.jsonl"), List.of());
  }

  @TestFactory
  List<DynamicTest> contracts() throws IOException {
    return cases(
        Shared.path("cases/contracts.jsonl"), List.of(new LocalFolder(Shared.path("contracts"))));
  }

  private static List<DynamicTest> cases(Path file, List<ContractSource> sources)
      throws IOException {
    List<DynamicTest> tests = new ArrayList<>();
    for (String line : Files.readAllLines(file)) {
      JsonNode spec = JSON.readTree(line);
      tests.add(dynamicTest(spec.get("name").asText(), () -> check(spec, sources)));
    }
    return tests;
  }

  private static void check(JsonNode spec, List<ContractSource> sources) throws IOException {
    String function = spec.get("function").asText();
    Object[] arguments = spec.get("args").valueStream().map(SharedCasesTest::argument).toArray();
    if (spec.has("error")) {
      String message =
          catchRuntimeException(() -> Functions.callWith(sources, function, arguments))
              .getMessage();
      spec.get("error").forEach(part -> assertThat(message).containsIgnoringCase(part.asText()));
      return;
    }
    Object result = Functions.callWith(sources, function, arguments);
    if (spec.has("contains")) {
      spec.get("contains").forEach(part -> assertThat((String) result).contains(part.asText()));
    } else if (spec.has("json")) {
      assertThat(JSON.readTree((String) result)).isEqualTo(spec.get("json"));
    } else {
      assertThat(result).isEqualTo(cells(spec.has("rows") ? spec.get("rows") : spec.get("result")));
    }
  }

  private static Object argument(JsonNode given) {
    if (given.has("hex")) {
      return HexFormat.of().parseHex(given.get("hex").asText());
    }
    return given.has("map") ? JSON.convertValue(given.get("map"), Map.class) : cells(given);
  }

  private static Object cells(JsonNode value) {
    return value.isContainerNode()
        ? value.valueStream().map(SharedCasesTest::cells).toList()
        : JSON.convertValue(value, Object.class);
  }
}
