package dev.sameshape.it.trino;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.it.Sql;
import dev.sameshape.sql.trino.Reference;
import dev.sameshape.sql.trino.TrinoTranslator;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A Hive and a Trino with the same tables, and the comparison of what they answer. */
record Answers(Server hive, Server trino) {
  static final List<String> TABLES =
      List.of(
          Reference.DDL,
          Reference.DDL.replace(" t ", " dirty "),
          "CREATE TABLE orders (id INT, cust INT, order_date STRING, created TIMESTAMP, ds STRING,"
              + " status STRING, amount DECIMAL(10,2), qty INT, disc DOUBLE, channel STRING,"
              + " tags ARRAY<STRING>, extra STRING)",
          "CREATE TABLE mixed (id INT, tiny TINYINT, big BIGINT, f FLOAT, x DOUBLE, price DECIMAL(10,2),"
              + " fine DECIMAL(38,18), wide DECIMAL(38,2), code CHAR(3), v VARCHAR(5), s STRING,"
              + " flag BOOLEAN, day DATE, moment TIMESTAMP)",
          "CREATE TABLE customers (id INT, name STRING, email STRING, region STRING, born DATE,"
              + " vip BOOLEAN, points BIGINT)");
  static final String DDL = String.join(";", TABLES);

  private static final Pattern IN_SESSION =
      Pattern.compile("(?s)(SET SESSION [^;]*);\n(.*);\n(RESET SESSION \\S*)");
  private static final Pattern ORDERED = Pattern.compile("ORDER BY ([^()]|\\([^()]*\\))*$");

  /** The engines add doubles in different orders. */
  private static final MathContext DOUBLE_DIGITS = new MathContext(13);

  private static final Map<String, List<List<String>>> ASKED = new HashMap<>();

  void loadTables() throws IOException {
    if (trino == Server.TRINO_483) {
      trino.run(Table.IN_NANOSECONDS);
    }
    for (String table : TABLES) {
      Table.load(trino, table);
      Table.load(hive, table);
    }
    if (trino == Server.TRINO_483) {
      trino.run(Table.BY_DEFAULT);
    }
  }

  /** Runs the translation of one query. Trino 435's tables in memory have no setting to change. */
  List<List<String>> onTrino(String translation) {
    Matcher session = IN_SESSION.matcher(translation);
    if (!session.matches()) {
      return trino.run(translation);
    } else if (trino == Server.TRINO_435) {
      return trino.run(session.group(2));
    }
    trino.run(session.group(1));
    try {
      return trino.run(session.group(2));
    } finally {
      trino.run(session.group(3));
    }
  }

  /** Hive's rows for a query of tables that do not change. */
  List<List<String>> onHive(String query) {
    return ASKED.computeIfAbsent(hive + query, key -> hive.run(query));
  }

  String translate(String sql, String ddl) {
    return new TrinoTranslator(Map.of("ddl", ddl, "hiveVersion", hive.version())).translate(sql);
  }

  void assertSame(String query, String ddl) {
    assertSame(query, onHive(query), ddl);
  }

  void assertSame(String query, List<List<String>> expected, String ddl) {
    String translation = translate(query, ddl);
    // Without ddl, finer timestamps need a catalog that is set to nanoseconds.
    boolean isPreset = ddl.isEmpty() && !IN_SESSION.matcher(translation).matches();
    List<List<String>> result =
        onTrino(
            isPreset
                ? Table.IN_NANOSECONDS + ";\n" + translation + ";\n" + Table.BY_DEFAULT
                : translation);
    // Without ddl a number keeps its value, but not always its type. Hive 3 pads no decimal.
    boolean byValue = ddl.isEmpty() || hive == Server.HIVE_3;
    List<String> actual = lines(result.subList(1, result.size()), result.get(0), byValue);
    List<String> wanted = lines(expected, result.get(0), byValue);
    if (ORDERED.matcher(query).find()) {
      assertThat(actual).as(translation).containsExactlyElementsOf(wanted);
    } else {
      assertThat(actual).as(translation).containsExactlyInAnyOrderElementsOf(wanted);
    }
  }

  private static List<String> lines(List<List<String>> rows, List<String> types, boolean byValue) {
    List<List<String>> lines = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>();
      row.forEach(
          cell -> cells.add(cell == null ? null : spelled(cell, types.get(cells.size()), byValue)));
      lines.add(cells);
    }
    return Sql.lines(lines);
  }

  private static String spelled(String cell, String type, boolean byValue) {
    if (type.equals("timestamp")) {
      return cell.replaceFirst("\\.0$", "");
    } else if (type.equals("real")) {
      return Float.valueOf(cell).toString(); // each JDK has its own digits
    } else if (!cell.matches("-?\\d.*") || !type.matches("decimal|double")) {
      return cell;
    }
    BigDecimal number = new BigDecimal(cell);
    if (type.equals("decimal") && !byValue) {
      return number.toPlainString();
    }
    return number.round(DOUBLE_DIGITS).stripTrailingZeros().toPlainString();
  }
}
