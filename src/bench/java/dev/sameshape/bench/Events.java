package dev.sameshape.bench;

import static dev.sameshape.bench.Documents.json;
import static dev.sameshape.bench.Documents.object;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded small records: as one JSON event each, as a flat file, and as a track of points. */
public final class Events {
  /** The members of an event that are text. */
  public static final List<String> STRINGS = List.of("id", "kind", "country", "page", "agent");

  private Events() {}

  /** About 250 bytes, with eleven members. */
  public static String of(long seed) {
    return json(event(new Values(seed)));
  }

  /** A header and 100 events, with commas between the cells. */
  public static String flatFile(long seed) {
    Values values = new Values(seed);
    List<String> lines = new ArrayList<>(List.of(String.join(",", event(values).keySet())));
    while (lines.size() <= 100) {
      lines.add(String.join(",", event(values).values().stream().map(String::valueOf).toList()));
    }
    return String.join("\n", lines);
  }

  /** 100 points, whose doubles have all their digits. */
  public static String track(long seed) {
    Random random = new Random(seed);
    Stream<Object> points =
        Stream.generate(
            () ->
                object(
                    "lat", random.nextDouble(-90, 90),
                    "lon", random.nextDouble(-180, 180),
                    "ms", random.nextLong(1_700_000_000_000L, 1_800_000_000_000L)));
    return json(object("points", points.limit(100).toList()));
  }

  /** A GeoJSON feature of 40 points, each a pair of short numbers. */
  public static String polygon(long seed) {
    Random random = new Random(seed);
    Stream<Object> points =
        Stream.generate(
            () -> List.of(random.nextInt(180_000_000) / 1e6, random.nextInt(90_000_000) / 1e6));
    Object rings = List.of(points.limit(40).toList());
    return json(
        object("id", "F" + seed, "geometry", object("type", "Polygon", "coordinates", rings)));
  }

  /** A contract, given the members of its {@code impl} and of its {@code props}. */
  public static String contract(String impl, String props) {
    return "{\"semImpl\": {\"document\": {\"impl\": {%s}, \"props\": {%s}}}}"
        .formatted(impl, props);
  }

  private static Map<String, Object> event(Values values) {
    String time = values.time();
    return object(
        "id", values.letters(20, 20),
        "kind", values.pick("view", "click", "purchase", "search"),
        "time", time,
        "buyer", 1_000_000_000L * values.between(1, 999) + values.between(0, 999_999),
        "quantity", values.between(1, 500),
        "amount", new BigDecimal(values.amount()),
        "paid", values.flag(),
        "country", values.pick("DE", "FR", "JP", "US"),
        "page", "/shop/" + values.letters(4, 12),
        "agent", "app/" + values.digits(2),
        "local", time.substring(0, 19).replace('-', '/').replace('T', ' '));
  }
}
