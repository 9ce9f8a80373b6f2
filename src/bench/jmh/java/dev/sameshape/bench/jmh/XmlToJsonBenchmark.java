package dev.sameshape.bench.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.xml.XmlMapper;
import dev.sameshape.bench.Payloads;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.catalog.Catalog;
import dev.sameshape.function.Call;
import dev.sameshape.function.Row;
import dev.sameshape.function.ScalarFunction;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.json.XML;
import org.json.XMLParserConfiguration;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** XML bytes to JSON bytes that the caller owns. */
@State(Scope.Thread)
@Label("`xml_to_json`")
public class XmlToJsonBenchmark {
  private static final XMLParserConfiguration ORG_JSON =
      new XMLParserConfiguration().withForceList(Set.of("Order", "OrderItem"));

  @Param({
    "orders 1 KB",
    "orders 20 KB",
    "orders 1 MB",
    "one line",
    "invoices",
    "many attributes",
    "random names",
    "CJK"
  })
  public String shape;

  private final XmlMapper xmlMapper = new XmlMapper();
  private final ObjectMapper jsonMapper = new ObjectMapper();
  private final Call call = Rows.call(Payloads.ARRAY_KEYS);
  private final Row row = call.newRow();
  private final ScalarFunction.Evaluator xmlToJson =
      ((ScalarFunction) Catalog.get("xml_to_json")).bind(call);
  private Rows rows;

  @Setup
  public void crossCheck() throws IOException {
    rows = Rows.xml(shape);
    for (int i = 0; i < Math.min(rows.size(), 8); i++) {
      byte[] xml = rows.next();
      List<String> ours = values(bySameshape(xml));
      Rows.requireEqual("org.json", ours, values(byOrgJson(xml)));
      Rows.requireEqual("Jackson", ours, values(byJackson(xml)));
    }
  }

  /** The three lay JSON out differently, so their values are compared. org.json keeps xmlns. */
  static List<String> values(byte[] json) throws IOException {
    return leaves(new ObjectMapper().readTree(json))
        .filter(v -> !v.matches("(https|urn):.*"))
        .sorted()
        .toList();
  }

  private static Stream<String> leaves(JsonNode node) {
    return node.isValueNode()
        ? Stream.of(node.asText()).filter(text -> !text.isEmpty()).map(XmlToJsonBenchmark::guessed)
        : node.valueStream().flatMap(XmlToJsonBenchmark::leaves);
  }

  /** A number in one spelling, since org.json turns 12.50 into 12.5. */
  private static String guessed(String text) {
    return text.matches("[0-9]+(\\.[0-9]+)?")
        ? new BigDecimal(text).stripTrailingZeros().toPlainString()
        : text;
  }

  @Benchmark
  public byte[] sameshape() {
    return bySameshape(rows.next());
  }

  @Benchmark
  @Label("org.json with `forceList`")
  public byte[] orgJson() {
    return byOrgJson(rows.next());
  }

  @Benchmark
  @Label("Jackson XmlMapper")
  public byte[] jackson() throws IOException {
    return byJackson(rows.next());
  }

  private byte[] bySameshape(byte[] xml) {
    row.set(0, xml);
    return ((Bytes) xmlToJson.evaluate(row)).toArray();
  }

  private static byte[] byOrgJson(byte[] xml) {
    return XML.toJSONObject(new String(xml, UTF_8), ORG_JSON).toString().getBytes(UTF_8);
  }

  private byte[] byJackson(byte[] xml) throws IOException {
    return jsonMapper.writeValueAsBytes(xmlMapper.readTree(xml));
  }
}
