package dev.sameshape.bench.jmh;

import static dev.sameshape.bench.jmh.XmlToJsonBenchmark.values;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.dataformat.xml.XmlMapper;
import dev.sameshape.api.Converter;
import dev.sameshape.bench.Payloads;
import java.io.IOException;
import java.util.Arrays;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** XML to JSON through the Java API, from a String to a String. */
@State(Scope.Thread)
@Label("`Converter.convert` of a `String`")
public class ConverterBenchmark {
  @Param({"orders 1 KB", "orders 20 KB", "CJK"})
  public String shape;

  private final XmlMapper xmlMapper = new XmlMapper();
  private final ObjectMapper jsonMapper = new ObjectMapper();
  private final Converter converter = Converter.forXml(Payloads.ARRAY_KEYS);
  private String[] documents;
  private int turn;

  @Setup
  public void crossCheck() throws IOException {
    Rows rows = Rows.xml(shape);
    documents = new String[rows.size()];
    Arrays.setAll(documents, i -> new String(rows.next(), UTF_8));
    for (String xml : documents) {
      Rows.requireEqual(
          "Jackson",
          values(converter.convert(xml).getBytes(UTF_8)),
          values(byJackson(xml).getBytes(UTF_8)));
    }
  }

  @Benchmark
  public String sameshape() {
    return converter.convert(next());
  }

  @Benchmark
  @Label("Jackson XmlMapper")
  public String jackson() throws IOException {
    return byJackson(next());
  }

  /** No peer, but what a String costs before and after any work on its bytes. */
  @Benchmark
  @Label("the JDK's way to UTF-8 and back alone")
  public String transcoding() {
    return new String(next().getBytes(UTF_8), UTF_8);
  }

  private String next() {
    turn = (turn + 1) % documents.length;
    return documents[turn];
  }

  private String byJackson(String xml) throws IOException {
    return jsonMapper.writeValueAsString(xmlMapper.readTree(xml));
  }
}
