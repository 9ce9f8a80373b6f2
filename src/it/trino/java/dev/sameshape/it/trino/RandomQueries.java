package dev.sameshape.it.trino;

import java.util.Random;

/**
 * Makes a Hive query of the table {@code instants}, nested at random. It names the timestamps
 * {@code a} and {@code b} in one place at most, so that no check can stand in for a missing one.
 */
final class RandomQueries {
  static final String DDL = "CREATE TABLE instants (id INT, a TIMESTAMP, b TIMESTAMP)";

  /** A timestamp of nine places, which widens a rounded one that it meets. */
  static final String WIDE = "TIMESTAMP '2024-03-05 00:00:00.123456789'";

  /** Rows under an alias. They have an {@code id}, and perhaps still the timestamps. */
  private record Rows(String sql, String alias, boolean hasTimes) {
    String from() {
      return " FROM " + this;
    }

    @Override
    public String toString() {
      return sql + " " + alias;
    }
  }

  private final Random random;
  private int aliases;
  private boolean hasNamedTimes;

  private RandomQueries(long seed) {
    random = new Random(seed);
  }

  static String of(long seed) {
    return new RandomQueries(seed).query();
  }

  private String query() {
    Rows x = rows(random.nextInt(4));
    return switch (random.nextInt(5)) {
      case 0 -> "SELECT *" + x.from() + where(x);
      case 1 -> "SELECT count(" + value(x, "*", "DISTINCT #.a") + ")" + x.from() + where(x);
      case 2 -> {
        Rows named = new Rows("w", "w", x.hasTimes);
        yield "WITH w AS (SELECT *%s) SELECT %s FROM w%s"
            .formatted(x.from(), number(named), where(named));
      }
      default -> "SELECT " + value(x, "#.id", "#.a", "to_date(#.a)") + x.from() + where(x);
    };
  }

  private Rows rows(int depth) {
    if (depth == 0) {
      return new Rows("instants", alias(), true);
    }
    Rows x = rows(depth - 1);
    Rows y = rows(0);
    return switch (random.nextInt(15)) {
      case 0, 1 -> all(x, one("", "", "DISTINCT ") + "*" + x.from() + where(x));
      case 2 ->
          all(x, x.alias + ".*" + x.from() + one(" ", " LEFT ", " FULL ") + join(x, y) + where(y));
      case 3 -> all(x, "*" + x.from() + " LEFT SEMI " + join(x, y));
      case 4 -> all(x, "*" + x.from() + " ORDER BY " + value(x, "#.id", "#.a") + " LIMIT 100");
      case 5 -> ids("count(*)", x.from() + " GROUP BY " + value(x, "#.id", "#.a"));
      case 6 -> ids("rank() OVER (ORDER BY " + value(x, "#.id", "#.a") + ")", x.from());
      case 7 ->
          ids(
              y.alias + ".n",
              "%s LATERAL VIEW explode(array(%s, 2)) %s AS n%s"
                  .formatted(x.from(), number(x), y.alias, where(x)));
      case 9 -> {
        String key = number(x);
        yield ids(key, x.from() + where(x) + " GROUP BY " + one(key, "1"));
      }
      case 10 -> {
        String key = number(x);
        yield ids("count(*)", x.from() + where(x) + " GROUP BY " + key + " HAVING " + key + " = 1");
      }
      case 8 ->
          ids(
              number(x),
              x.from()
                  + one(" UNION ALL", " UNION", " INTERSECT", " EXCEPT")
                  + (" SELECT " + number(y) + y.from() + where(y)));
      case 11, 12 ->
          x.hasTimes
              ? all(
                  x,
                  one("*", "id, a, b")
                      + x.from()
                      + where(x)
                      + " UNION ALL SELECT 9, "
                      + WIDE
                      + ", "
                      + WIDE)
              : x;
      default -> ids(number(x), x.from() + where(x));
    };
  }

  private Rows all(Rows of, String select) {
    return new Rows("(SELECT " + select + ")", alias(), of.hasTimes);
  }

  private Rows ids(String id, String rest) {
    return new Rows("(SELECT " + id + " AS id" + rest + ")", alias(), false);
  }

  private String join(Rows x, Rows y) {
    return "JOIN " + y + " ON " + match(x, y);
  }

  private String match(Rows x, Rows y) {
    String byId = "#.id = @.id";
    return value(x, byId, "#.a = @.b", byId + " AND #.a <> #.b", byId + " AND #.a < @.b")
        .replace("@", y.alias);
  }

  private String where(Rows x) {
    Rows y = rows(0);
    String ofId = "#.id " + one("= 0", "= 1", "= 1", "> 1", "< 3");
    return switch (random.nextInt(8)) {
      case 0 -> "";
      case 1, 2, 3 -> " WHERE EXISTS (SELECT 1" + y.from() + " WHERE " + match(x, y) + ")";
      case 4 -> " WHERE " + x.alias + ".id IN (SELECT " + number(y) + y.from() + ")";
      default ->
          " WHERE "
              + value(
                  x,
                  ofId,
                  "#.a < #.b",
                  "#.a < '2024-03-06'",
                  "NOT (#.a <=> #.b) AND #.id < 4",
                  "hour(#.a) = 0",
                  ofId + " AND #.a = #.b");
    };
  }

  private String number(Rows x) {
    return value(x, "#.id", "if(#.a < #.b, 1, 0)", "CASE #.a WHEN #.b THEN 0 ELSE 1 END");
  }

  /** The plain form or, once in a query, one of those that name a timestamp. */
  private String value(Rows x, String plain, String... timed) {
    boolean names = x.hasTimes && !hasNamedTimes && random.nextInt(3) == 0;
    hasNamedTimes |= names;
    return (names ? one(timed) : plain).replace("#", x.alias);
  }

  private String one(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private String alias() {
    return "t" + aliases++;
  }
}
