package dev.sameshape.cli;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A feed of JSON or XML whose shape changes at random, and which knows the totals that it sent. */
final class ChangingFeed {
  /** A key of the feed: a number, an object, or one that has only ever been null. */
  private final class Key {
    final String name = "k" + (char) ('a' + keys.size() / 26) + (char) ('a' + keys.size() % 26);
    final List<Key> members = new ArrayList<>();
    boolean isBlank;
    boolean isMany;
    boolean isGone;

    /** Whether its objects stand under ids, as a map's do. */
    boolean isKeyed;

    int scale = isXml ? 1 : 0;

    Key(int depth) {
      keys.add(this);
      isMany = depth > 0 && random.nextInt(5) == 0;
      isBlank = depth > 0 && random.nextInt(6) == 0;
      if (depth == 0 || (!isBlank && depth < 3 && random.nextInt(3) == 0)) {
        grow(depth);
        isKeyed = depth > 0 && !isXml && random.nextInt(3) == 0;
      }
    }

    void grow(int depth) {
      isBlank = false;
      for (int n = depth == 0 ? 4 : 1 + random.nextInt(2); n > 0; n--) {
        members.add(new Key(depth + 1));
      }
    }

    String write() {
      if (isBlank) {
        return isXml ? "<" + name + "/>" : '"' + name + (isMany ? "\":[]" : "\":null");
      }
      List<String> values = Stream.generate(this::value).limit(isMany ? 2 : 1).toList();
      if (isXml) {
        return values.stream()
            .map(each -> "<%s>%s</%1$s>".formatted(name, each))
            .collect(joining());
      }
      String value = isMany ? values.toString() : values.get(0);
      return '"'
          + name
          + "\":"
          + (isKeyed ? "{\"%d\":%s}".formatted(1000 + random.nextInt(9000), value) : value);
    }

    String value() {
      if (members.isEmpty()) {
        BigDecimal number = BigDecimal.valueOf(10 * random.nextInt(90) + 7, scale);
        totals.merge(name, number, BigDecimal::add);
        return number.toPlainString();
      }
      Stream<String> written = members.stream().filter(key -> !key.isGone).map(Key::write);
      return isXml ? written.collect(joining()) : written.collect(joining(",", "{", "}"));
    }
  }

  /** The sum of all that was sent under each key. No two keys have one name. */
  final Map<String, BigDecimal> totals = new TreeMap<>();

  final boolean isXml;
  private final Random random;
  private final List<Key> keys = new ArrayList<>();
  private final Key root;

  ChangingFeed(Random random) {
    this.random = random;
    isXml = random.nextBoolean();
    root = new Key(0);
  }

  String document() {
    return isXml ? root.write() : root.value();
  }

  void change() {
    Key key = keys.get(1 + random.nextInt(keys.size() - 1));
    switch (random.nextInt(6)) {
      case 0, 1 -> key.isMany = true;
      case 2 -> key.scale += random.nextBoolean() ? 1 : 6;
      case 3 -> key.isGone = random.nextBoolean() && key.members.isEmpty();
      default -> {
        Key blank = keys.stream().filter(each -> each.isBlank).findFirst().orElse(root);
        (key.members.isEmpty() ? blank : key).grow(2);
      }
    }
  }
}
