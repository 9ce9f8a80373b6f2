package dev.sameshape.bench.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.sameshape.bench.ByHand;
import dev.sameshape.bench.Payloads;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Words;
import dev.sameshape.catalog.Catalog;
import dev.sameshape.function.Call;
import dev.sameshape.function.Row;
import dev.sameshape.function.TableFunction;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Eight values of each order, as bytes. The peers are streaming loops written for exactly these
 * keys, which skip the items: the best that a user could write.
 */
@State(Scope.Thread)
@Label("`json_explode`, 8 columns")
public class JsonExplodeBenchmark {
  private static final long LOW_BITS = Words.ONES * 0x7F;

  /** A factor that moves the lowest bit of each byte into the highest byte. */
  private static final long GATHER = 0x0102040810204080L;

  @Param({"1 KB", "20 KB"})
  public String size;

  private final JsonFactory jackson = new JsonFactory();
  private final Call call =
      Rows.call(
          Stream.concat(Stream.of(Payloads.ORDERS), ByHand.FIELDS.stream()).toArray(String[]::new));
  private final Row row = call.newRow();
  private final TableFunction.Evaluator explode =
      ((TableFunction) Catalog.get("json_explode")).bind(call);
  private Rows rows;

  @Setup
  public void crossCheck() throws IOException {
    rows = Rows.json(size);
    for (int i = 0; i < rows.size(); i++) {
      byte[] json = rows.next();
      List<String> ours = new ArrayList<>();
      List<String> fast = new ArrayList<>();
      List<String> streamed = new ArrayList<>();
      bySameshape(json, cell -> ours.add(new String(cell, UTF_8)));
      byFastjson(json, cell -> fast.add(new String(cell, UTF_8)));
      byJackson(json, cell -> streamed.add(new String(cell, UTF_8)));
      Rows.requireEqual("fastjson2", ours, fast);
      Rows.requireEqual("Jackson", ours, streamed);
    }
  }

  @Benchmark
  public void sameshape(Blackhole sink) {
    bySameshape(rows.next(), sink::consume);
  }

  @Benchmark
  @Label("fastjson2 streaming, written for these keys")
  public void fastjson(Blackhole sink) {
    byFastjson(rows.next(), sink::consume);
  }

  @Benchmark
  @Label("Jackson streaming, written for these keys")
  public void jackson(Blackhole sink) throws IOException {
    byJackson(rows.next(), sink::consume);
  }

  /** No peer, but the least that any reader does: eight bytes at a time, and no branch on one. */
  @Benchmark
  @Label("a loop that only finds the quotes")
  public int quotes() {
    byte[] json = rows.next();
    int sum = 0;
    for (int at = 0; at + 64 <= json.length; at += 64) {
      long quotes = 0;
      for (int word = 0; word < 64; word += 8) {
        long other = Words.get(json, at + word) ^ (Words.ONES * '"');
        long marks = ~(((other & LOW_BITS) + LOW_BITS) | other | LOW_BITS);
        quotes |= (((marks >>> 7) * GATHER) >>> 56) << word;
      }
      for (; quotes != 0; quotes &= quotes - 1) {
        sum += at + Long.numberOfTrailingZeros(quotes);
      }
    }
    return sum;
  }

  private void bySameshape(byte[] json, Consumer<byte[]> sink) {
    row.set(0, json);
    explode.evaluate(
        row,
        cells -> {
          for (int i = 1; i < cells.length; i++) {
            sink.accept(((Bytes) cells[i]).toArray());
          }
        });
  }

  private static void byFastjson(byte[] json, Consumer<byte[]> sink) {
    ByHand.read(json, text -> sink.accept(text.getBytes(UTF_8)));
  }

  private void byJackson(byte[] json, Consumer<byte[]> sink) throws IOException {
    try (JsonParser parser = jackson.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.FIELD_NAME) {
          String key = parser.currentName();
          parser.nextToken();
          if (ByHand.READ.contains(key)) {
            sink.accept(parser.getText().getBytes(UTF_8));
          } else if (!ByHand.ENTERED.contains(key)) {
            parser.skipChildren();
          }
        }
      }
    }
  }
}
