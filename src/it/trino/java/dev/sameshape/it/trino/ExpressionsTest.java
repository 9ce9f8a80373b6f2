package dev.sameshape.it.trino;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.sql.trino.Reference;
import dev.sameshape.sql.trino.Refusals;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Every expression of the reference and of {@code data/traps.txt}, on tidy and on dirty rows. It
 * may be refused, or stop on a row; on every other row it must have Hive's value.
 */
class ExpressionsTest {
  private static final int AT_ONCE = 16;

  private final List<String> differences = new ArrayList<>();
  private final Set<String> unanswered = new TreeSet<>();
  private final Set<String> unknownToHive = new TreeSet<>();
  private Answers answers;
  private String ddl = Answers.DDL;

  @ParameterizedTest
  @CsvSource({"HIVE_4,TRINO_435", "HIVE_4,TRINO_483", "HIVE_3,TRINO_435"})
  void onTidyRows(Server hive, Server trino) throws IOException {
    start(hive, trino);
    compareAll(reference(false), "SELECT id, %s FROM t");
    if (hive == Server.HIVE_4) {
      compareAll(reference(true), "SELECT flag, %s FROM t GROUP BY flag");
      compareAll(reference(true), "SELECT id, %s FROM t GROUP BY id");
      compareAll(reference(true), "SELECT count(*), %s FROM t WHERE id < 0");
      assertThat(unanswered).isEmpty();
      assertThat(unknownToHive).isEmpty();
    }
    assertAnswers(reference(false).size());
  }

  @ParameterizedTest
  @CsvSource({"HIVE_4,TRINO_435", "HIVE_4,TRINO_483", "HIVE_3,TRINO_483"})
  void onDirtyRows(Server hive, Server trino) throws IOException {
    start(hive, trino);
    List<String> scalars = dirtyScalars();
    compareAll(scalars, "SELECT id, %s FROM dirty");
    compareAll(reference(true), "SELECT flag, %s FROM dirty GROUP BY flag");
    assertAnswers(scalars.size() + reference(true).size());
  }

  /** Fewer run then, since Trino rejects an expression whose types were taken wrongly. */
  @ParameterizedTest
  @CsvSource({"HIVE_4,TRINO_435", "HIVE_4,TRINO_483"})
  void onDirtyRowsOfATableThatIsNotDeclared(Server hive, Server trino) throws IOException {
    start(hive, trino);
    ddl = "";
    compareAll(dirtyScalars(), "SELECT id, %s FROM dirty");
    compareAll(reference(true), "SELECT flag, %s FROM dirty GROUP BY flag");

    int all = dirtyScalars().size() + reference(true).size();
    System.out.printf(
        "%s, no ddl: %d of %d run on every row%n", answers, all - unanswered.size(), all);
    assertThat(differences).isEmpty();
    assertThat(unanswered).hasSizeLessThan(all / 5);
  }

  /** Most of these have a type on which the engines differ, so it is right to stop or refuse. */
  @ParameterizedTest
  @CsvSource({"TRINO_435,true", "TRINO_435,false", "TRINO_483,true", "TRINO_483,false"})
  void onColumnsOfEveryType(Server trino, boolean isDeclared) throws IOException {
    start(Server.HIVE_4, trino);
    ddl = isDeclared ? Answers.DDL : "";
    compareAll(Files.readAllLines(Table.DATA.resolve("uses.txt")), "SELECT id, %s FROM mixed");
    assertThat(differences).isEmpty();
    assertThat(unknownToHive).isEmpty();
    assertThat(unanswered)
        .doesNotContain(
            "price * tiny + 1",
            "price / 3",
            "round(price / 2, 2)",
            "floor(price / 0.05)",
            "floor(big)",
            "nullif(price, 0.1)");
  }

  private static List<String> dirtyScalars() throws IOException {
    List<String> scalars = new ArrayList<>(Files.readAllLines(Table.DATA.resolve("traps.txt")));
    scalars.addAll(reference(false));
    return scalars;
  }

  private void start(Server hive, Server trino) throws IOException {
    answers = new Answers(hive, trino);
    answers.loadTables();
  }

  private void assertAnswers(int expressions) {
    int known = expressions - unknownToHive.size();
    System.out.printf(
        "%s: %d of %d run on every row. Not so: %s. Not on Hive: %s%n",
        answers, known - unanswered.size(), known, unanswered, unknownToHive);
    assertThat(differences).isEmpty();
    assertThat(unknownToHive).hasSizeLessThan(expressions / 20);
    assertThat(unanswered).hasSizeLessThanOrEqualTo(known * 15 / 100);
  }

  private static List<String> reference(boolean aggregates) {
    return Reference.examples().stream()
        .filter(example -> !example.isQuery() && example.aggregates == aggregates)
        .map(example -> example.hive)
        .toList();
  }

  private void compareAll(List<String> expressions, String frame) {
    // A window makes a job of the query, which takes the others' time too.
    for (boolean windowed : List.of(false, true)) {
      List<String> kind =
          expressions.stream().filter(text -> text.contains(" OVER ") == windowed).toList();
      for (int i = 0; i < kind.size(); i += AT_ONCE) {
        askHive(kind.subList(i, Math.min(kind.size(), i + AT_ONCE)), frame);
      }
    }
  }

  private void askHive(List<String> expressions, String frame) {
    List<List<String>> rows;
    try {
      rows = answers.onHive(query(frame, expressions));
    } catch (Server.Stopped stopped) {
      if (expressions.size() == 1) {
        unknownToHive.add(expressions.get(0));
      } else {
        askHive(expressions.subList(0, expressions.size() / 2), frame);
        askHive(expressions.subList(expressions.size() / 2, expressions.size()), frame);
      }
      return;
    }
    compare(expressions, 0, expressions.size(), frame, rows);
  }

  /** Halves the expressions until the one that is at fault stands alone. */
  private void compare(List<String> all, int from, int to, String frame, List<List<String>> rows) {
    List<List<String>> expected = new ArrayList<>();
    for (List<String> row : rows) {
      List<String> cells = new ArrayList<>(row.subList(from + 1, to + 1));
      cells.add(0, row.get(0));
      expected.add(cells);
    }
    String query = query(frame, all.subList(from, to));
    try {
      answers.assertSame(query, expected, ddl);
    } catch (Refusals | Server.Stopped | AssertionError fault) {
      if (to - from > 1) {
        compare(all, from, (from + to) / 2, frame, rows);
        compare(all, (from + to) / 2, to, frame, rows);
      } else if (fault instanceof AssertionError || (isUnplanned(fault) && !ddl.isEmpty())) {
        differences.add(all.get(from) + ": " + fault.getMessage());
      } else {
        unanswered.add(all.get(from));
        if (fault instanceof Server.Stopped
            && !isUnplanned(fault)
            && !query.matches(".* (OVER|GROUP BY|WHERE) .*")) {
          compareOtherRows(query, expected);
        }
      }
    }
  }

  private static boolean isUnplanned(Throwable fault) {
    return fault.getMessage().matches("(?s)TRINO_\\d+: line .*");
  }

  /** Halves rows on some of which the query stops. */
  private void compareOtherRows(String query, List<List<String>> rows) {
    if (rows.size() == 1) {
      return;
    }
    for (List<List<String>> half :
        List.of(rows.subList(0, rows.size() / 2), rows.subList(rows.size() / 2, rows.size()))) {
      try {
        answers.assertSame(
            query
                + half.stream()
                    .map(row -> row.get(0))
                    .collect(joining(", ", " WHERE id IN (", ")")),
            half,
            ddl);
      } catch (Server.Stopped stopped) {
        compareOtherRows(query, half);
      } catch (AssertionError difference) {
        differences.add(query + ": " + difference.getMessage());
      }
    }
  }

  private static String query(String frame, List<String> expressions) {
    return frame.formatted(
        IntStream.range(0, expressions.size())
            .mapToObj(i -> expressions.get(i) + " AS c" + i)
            .collect(joining(", ")));
  }
}
