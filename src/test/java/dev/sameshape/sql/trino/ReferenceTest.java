package dev.sameshape.sql.trino;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.sql.parse.HiveQlParser.CurrentTimeContext;
import dev.sameshape.sql.parse.HiveQlParser.FunctionCallContext;
import dev.sameshape.sql.parse.HiveQlParser.LikeContext;
import dev.sameshape.sql.parse.HiveQlParser.StatementContext;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Nodes;
import dev.sameshape.sql.script.ScriptReader;
import dev.sameshape.sql.trino.Reference.Example;
import dev.sameshape.sql.trino.rules.FunctionRule;
import dev.sameshape.sql.trino.rules.Rules;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.tree.DataException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.antlr.v4.runtime.ParserRuleContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Keeps docs/sql/trino-reference.md in step with the rules. */
class ReferenceTest {
  private static final String HEAD =
      """
      # Hive to Trino: reference

      <!-- Generated from the rules: mvn test -Dregenerate=true -->

      Read [the guide](trino.md) first.
      """;

  private static final Map<String, String> OPTIONS = Map.of("ddl", Reference.DDL);

  @Test
  void thePageIsCurrent() throws IOException {
    Path page = Path.of("docs", "sql", "trino-reference.md");
    String current = HEAD + refusals() + translations();
    if (Boolean.getBoolean("regenerate")) {
      Files.writeString(page, current);
    }
    assertThat(page).as("run mvn test -Dregenerate=true").hasContent(current);
  }

  @Test
  void everyRuleHasAnExampleThatUsesIt() {
    Set<FunctionRule> used = new HashSet<>();
    for (Example example : Reference.examples()) {
      StatementContext statement =
          ScriptReader.strict(null, Map.of())
              .plain(example.isQuery() ? example.hive : "SELECT " + example.hive)
              .parse()
              .statements()
              .get(0);
      for (ParserRuleContext node : Nodes.below(statement)) {
        if (node instanceof FunctionCallContext call
            && Rules.covers(Identifiers.of(call.functionName()))
            && call.TO() == null) {
          used.add(Rules.find(Identifiers.of(call.functionName()), call.arguments.size()));
        } else if (node instanceof CurrentTimeContext now) {
          used.add(Rules.find(Identifiers.of(now.name.getText()), 0));
        } else if (node instanceof LikeContext like) {
          used.add(Rules.find(Identifiers.of(like.op.getText()), 2));
        }
      }
    }
    assertThat(Rules.ALL)
        .filteredOn(rule -> !used.contains(rule))
        .extracting(rule -> rule.names)
        .isEmpty();
  }

  private static String example(Refusal refusal) {
    return switch (refusal) {
      case UNKNOWN_TYPE -> "SELECT paid / items FROM undeclared";
      case UNKNOWN_COLUMNS -> "SELECT * FROM undeclared a JOIN undeclared b USING (id)";
      case NO_SUCH_COLUMN -> "SELECT missing FROM t";
      case COLUMN_COUNT -> "INSERT INTO t SELECT 1, 2";
      case UNKNOWN_VARIABLE -> "SELECT split(s, '${sep}') FROM t";
      case UNKNOWN_FUNCTION -> "SELECT hash(s) FROM t";
      case APPROXIMATE -> "SELECT percentile_approx(x, 0.5) FROM t";
      case ARGUMENT_COUNT -> "SELECT rand(7)";
      case ARGUMENT_TYPE -> "SELECT year(n) FROM t";
      case ARGUMENT_VALUE -> "SELECT sha2(s, 224) FROM t";
      case NOT_LITERAL -> "SELECT date_format(day, s) FROM t";
      case MIXED_TYPES -> "SELECT flag = s FROM t";
      case DATE_PATTERN -> "SELECT date_format(day, 'yyyy-MM W') FROM t";
      case REGULAR_EXPRESSION -> "SELECT s RLIKE '\\\\p{Alpha}' FROM t";
      case JSON_PATH -> "SELECT get_json_object(doc, '$..a') FROM t";
      case OUT_OF_RANGE -> "SELECT 9223372036854775807 + 1";
      case INTERVAL -> "SELECT moment - moment FROM t";
      case NULL_QUOTIENT -> "SELECT coalesce(n / k, 0) FROM t";
      case OLDER_HIVE -> "SELECT to_date('2024-02-30')";
      case ROW_ORDER -> "SELECT collect_list(s) FROM (SELECT s FROM t SORT BY s) sorted";
      case SHARED_SOURCE ->
          "FROM (SELECT * FROM t LIMIT 5) s INSERT INTO t SELECT * INSERT INTO u SELECT 1";
      case STATEMENT -> "LOAD DATA INPATH '/in' INTO TABLE t";
      case NOT_HIVE -> "CREATE TABLE u (a INT) USING parquet";
      case SETTING -> "SET hive.default.nulls.last=false";
      case TABLE_OPTION -> "CREATE TABLE logs (line STRING) STORED BY 'org.example.Handler'";
      case QUALIFY -> "SELECT id FROM t QUALIFY row_number() OVER (ORDER BY id) = 1";
      case CORRELATION -> "SELECT id FROM t a WHERE n IN (SELECT max(k) FROM t b WHERE b.s = a.s)";
      case PLACEMENT -> "SELECT DISTINCT s FROM t ORDER BY length(s)";
      case NO_EQUAL -> "SELECT id FROM t TABLESAMPLE (BUCKET 1 OUT OF 2 ON id)";
      case TOO_LONG -> "SELECT concat(s" + ",s".repeat(127) + ") FROM t";
    };
  }

  @ParameterizedTest
  @EnumSource
  void eachRefusalHasAnExampleThatMeetsIt(Refusal refusal) {
    String version = refusal == Refusal.OLDER_HIVE ? "3" : "4";
    Map<String, String> options = Map.of("ddl", Reference.DDL, "hiveVersion", version);
    assertThatThrownBy(() -> new TrinoTranslator(options).translate(example(refusal)))
        .isInstanceOf(DataException.class)
        .hasMessageMatching("line 1, column \\d+: cannot translate .+")
        .hasMessageContaining(refusal.reason)
        .hasMessageEndingWith(refusal.help + ".");
  }

  private static String refusals() {
    StringBuilder text =
        new StringBuilder(
            "\n## What is refused\n\n| For example | Why | What helps |\n|---|---|---|\n");
    for (Refusal refusal : Refusal.values()) {
      String example = example(refusal).replaceAll("(,s){3,}", ", s, ...");
      text.append(
          "| %s | %s | %s |\n"
              .formatted(code(example), refusal.reason, refusal.help.replace("<", "&lt;")));
    }
    return text.toString();
  }

  private static String translations() {
    TreeSet<String> names =
        new TreeSet<>(
            List.of("explode", "posexplode", "inline", "stack", "json_tuple", "parse_url_tuple"));
    Rules.ALL.forEach(rule -> names.addAll(rule.names));
    StringBuilder text = new StringBuilder("\n## What is translated\n\n");
    text.append(
        "These %s functions have rules: %s.\n\n"
            .formatted(
                names.size(), String.join(", ", names.stream().map(ReferenceTest::code).toList())));
    text.append(
        "A name that starts with `hive_` is a routine, declared before the query. The examples are for Hive 4 and this table:\n\n```sql\n"
            + Reference.DDL
            + "\n```\n");
    String heading = "";
    for (Example example : Reference.examples()) {
      if (!example.heading.equals(heading)) {
        heading = example.heading;
        text.append("\n### " + heading + "\n\n| Hive | Trino |\n|---|---|\n");
      }
      text.append("| %s | %s |\n".formatted(code(example.hive), code(translate(example))));
    }
    return text.toString();
  }

  /** Without the routines that it declares, and the setting that timestamps need. */
  private static String translate(Example example) {
    String query =
        new TrinoTranslator(OPTIONS)
            .translate(example.isQuery() ? example.hive : "SELECT " + example.hive + " FROM t")
            .replaceFirst("(?s)^SET SESSION [^;]*;\n(.*);\nRESET SESSION \\S*$", "$1")
            .replaceFirst("(?s)^WITH FUNCTION .*?\n(?=SELECT )", "")
            .replaceAll("\n *", " ");
    return example.isQuery()
        ? query
        : query.substring("SELECT ".length(), query.length() - " FROM t".length());
  }

  private static String code(String sql) {
    String cell = sql.replace("|", "\\|");
    return cell.contains("`") ? "`` " + cell + " ``" : "`" + cell + "`";
  }
}
