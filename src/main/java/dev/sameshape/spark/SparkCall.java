package dev.sameshape.spark;

import dev.sameshape.catalog.Catalog;
import dev.sameshape.function.Argument;
import dev.sameshape.function.Binding;
import dev.sameshape.function.Call;
import dev.sameshape.function.Row;
import dev.sameshape.function.ScalarFunction;
import dev.sameshape.function.SqlFunction;
import dev.sameshape.function.TableFunction;
import dev.sameshape.hadoop.HadoopSession;
import dev.sameshape.value.Type;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * A scalar or table function bound to its arguments, for one thread. A table function gives its
 * rows as one array of structs, which are valid until the next call.
 */
final class SparkCall {
  final Binding<Function<Row, @Nullable Object>> binding;
  private final DataType[] columnTypes;
  private DataType resultType = DataTypes.NullType;

  /** {@code constants} is null at the first binding, and from then on what that one found. */
  SparkCall(
      String name,
      List<Expression> arguments,
      @Nullable String constants,
      HadoopSession session,
      Predicate<String> isRead) {
    List<Argument> planned = new ArrayList<>();
    for (Expression argument : arguments) {
      boolean isConstant =
          constants == null
              ? SparkInput.hasValue(argument)
              : constants.charAt(planned.size()) == '1';
      planned.add(isConstant ? SparkInput.constant(argument) : SparkInput.column(argument));
    }
    binding =
        new Binding<>(
            new Call(planned, session, isRead),
            call -> bind(Catalog.get(name), call, session.zone()));
    columnTypes =
        IntStream.of(binding.columns)
            .mapToObj(i -> arguments.get(i).dataType())
            .toArray(DataType[]::new);
  }

  private Function<Row, @Nullable Object> bind(SqlFunction function, Call call, ZoneId zone) {
    if (function instanceof ScalarFunction) {
      ScalarFunction.Evaluator scalar = ((ScalarFunction) function).bind(call);
      SparkOutput output = new SparkOutput(((ScalarFunction) function).resultType(), zone);
      resultType = output.dataType();
      return row -> output.convert(scalar.evaluate(row));
    }
    TableFunction.Evaluator table = ((TableFunction) function).bind(call);
    SparkOutput output = new SparkOutput(Type.struct(table.columns()), zone);
    resultType = DataTypes.createArrayType(output.dataType(), false);
    SparkRows rows = new SparkRows(output);
    return row -> {
      rows.clear();
      table.evaluate(row, rows);
      return rows.toArray();
    };
  }

  DataType resultType() {
    return resultType;
  }

  /** Takes a value for each of the columns. */
  @Nullable Object evaluate(@Nullable Object[] values) {
    int[] columns = binding.columns;
    Row row = binding.row;
    for (int i = 0; i < columns.length; i++) {
      row.set(columns[i], SparkInput.read(values[i], columnTypes[i]));
    }
    // Spark makes a string for each value that it reads, so one that comes again is that value.
    row.setDocumentOwner(
        columns.length > 0 && columns[0] == 0 && values[0] instanceof UTF8String
            ? values[0]
            : null);
    return binding.evaluator.apply(row);
  }
}
