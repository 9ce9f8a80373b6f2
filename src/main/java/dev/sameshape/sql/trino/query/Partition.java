package dev.sameshape.sql.trino.query;

import static java.util.stream.Collectors.toList;

import dev.sameshape.sql.bind.TableSchema.Entry;
import dev.sameshape.sql.parse.HiveCommandParser.PartitionContext;
import dev.sameshape.sql.parse.HiveCommandParser.PartitionTestContext;
import dev.sameshape.sql.parse.HiveQlLexer;
import dev.sameshape.sql.parse.Identifiers;
import dev.sameshape.sql.parse.Literals;
import dev.sameshape.sql.parse.Placeholders;
import dev.sameshape.sql.trino.value.Constants;
import dev.sameshape.sql.trino.value.Context;
import dev.sameshape.sql.trino.value.Expr;
import dev.sameshape.sql.trino.value.HiveType;
import dev.sameshape.sql.trino.value.HiveType.Kind;
import dev.sameshape.sql.trino.value.Refusal;
import dev.sameshape.sql.trino.value.Sql;
import dev.sameshape.sql.trino.value.Types;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.antlr.v4.runtime.Token;

/** The list after PARTITION, in a statement that adds, drops or empties some. */
final class Partition {
  private final Map<String, String> values = new LinkedHashMap<>();
  private final StringJoiner condition = new StringJoiner(" AND ");
  private final List<Entry> columns;

  /**
   * @param columns the table's partition columns; none if it is not declared
   */
  Partition(PartitionContext list, List<Entry> columns, Context context) {
    this.columns = columns;
    for (PartitionTestContext test : list.partitionTest()) {
      if (test.value.size() != 1) {
        throw Refusal.NOT_LITERAL.raise("a partition's value");
      }
      String name = Identifiers.of(test.name());
      String operator = test.EQ() != null ? "=" : test.op.getText();
      Expr value = literal(test.value.get(0));
      if (!columns.isEmpty()) {
        value = context.withoutRoutines().casts.cast(value, type(name));
      }
      condition.add(Sql.name(name) + " " + operator + " " + value.sql);
      values.put(
          name, value.type.is(Kind.STRING) ? value.sql : "CAST(" + value.sql + " AS VARCHAR)");
    }
  }

  /** Hive makes a name of a number by rules that differ for 01 and 1.50. */
  private static Expr literal(Token token) {
    String text = token.getText();
    if (token.getType() == HiveQlLexer.STRING && text.length() > 2) {
      return Constants.string(Literals.string(token));
    } else if (text.matches("0|[1-9]\\d*")) {
      return Constants.number(text);
    }
    throw Placeholders.hasVariable(text)
        ? Refusal.UNKNOWN_VARIABLE.raise()
        : Refusal.NOT_LITERAL.raise("a partition's value, in quotes and not empty");
  }

  private HiveType type(String column) {
    return columns.stream()
        .filter(entry -> entry.name.equals(column))
        .map(entry -> Types.of(entry.type))
        .findFirst()
        .orElseThrow(() -> Refusal.NO_SUCH_COLUMN.raise("a partition column"));
  }

  String condition() {
    return condition.toString();
  }

  /** The names and the values as two arrays, in the table's order, for a procedure. */
  String arguments() {
    List<String> names =
        columns.isEmpty()
            ? new ArrayList<>(values.keySet())
            : columns.stream().map(column -> column.name).collect(toList());
    if (names.size() != values.size()) {
      throw Refusal.COLUMN_COUNT.raise(
          values.size() + " values for " + names.size() + " partition columns");
    }
    return Sql.strings(names)
        + ", ARRAY["
        + String.join(", ", names.stream().map(values::get).collect(toList()))
        + "]";
  }
}
