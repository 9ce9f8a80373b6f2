package dev.sameshape.function;

import static java.util.Collections.emptyList;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.value.Cells;
import dev.sameshape.value.Column;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A function that gives any number of rows for each row. */
public final class TableFunction extends SqlFunction {
  /** Takes the output rows. */
  public interface Sink extends Consumer<@Nullable Object[]> {
    /** One cell a column. The array and its values are valid only during this call. */
    @Override
    void accept(@Nullable Object[] cells);

    /** The same, for a sink that can spare the boxing. */
    default void acceptCells(Cells row) {
      accept(row.toArray(0, row.size()));
    }

    /** Takes a row whose text, in lists too, is Strings. */
    default void acceptPlain(List<? extends @Nullable Object> values) {
      accept(values.stream().map(TableFunction::cell).toArray());
    }
  }

  /** Evaluates one call, row by row. */
  public static final class Evaluator {
    private final List<Column> columns;
    private final BiConsumer<Row, Sink> generator;

    public Evaluator(List<Column> columns, BiConsumer<Row, Sink> generator) {
      this.columns = columns;
      this.generator = generator;
    }

    public List<Column> columns() {
      return columns;
    }

    public void evaluate(Row row, Sink sink) {
      generator.accept(row, sink);
    }
  }

  /** The first columns, which every call gives. */
  public final List<Column> fixedColumns;

  /** The further columns, which depend on the call, in words; empty if there are none. */
  public final String moreColumns;

  private final Function<Call, Evaluator> binder;

  TableFunction(
      Declaration declaration,
      List<Column> fixedColumns,
      String moreColumns,
      Function<Call, Evaluator> binder) {
    super(declaration);
    this.fixedColumns = fixedColumns;
    this.moreColumns = moreColumns;
    this.binder = binder;
  }

  /** The fault of a task that finds other columns than its query was planned with. */
  public static CallException columnsChanged(String function) {
    return new CallException(
        function + ": the contract's fields changed after this query was planned. Run it again.");
  }

  @Override
  SqlFunction tryForm(Declaration declared) {
    return declared.table(fixedColumns, moreColumns, binder);
  }

  private static @Nullable Object cell(@Nullable Object value) {
    if (value instanceof List) {
      return ((List<?>) value).stream().map(TableFunction::cell).collect(toList());
    }
    return value instanceof String ? Bytes.of((String) value) : value;
  }

  /** Copies the text of cells, which the next row would overwrite. Other values last. */
  private static @Nullable Object[] copy(@Nullable Object[] cells) {
    return Arrays.stream(cells)
        .map(cell -> cell instanceof Bytes ? Bytes.of(((Bytes) cell).toArray()) : cell)
        .toArray();
  }

  @Override
  public String returns() {
    return fixedColumns.stream()
        .map(Column::toString)
        .collect(joining(", ", "rows of ", moreColumns.isEmpty() ? "" : ", " + moreColumns));
  }

  public Evaluator bind(Call call) {
    Evaluator evaluator = checkAndBind(call, binder);
    return new Evaluator(
        evaluator.columns(),
        isTryForm()
            ? (row, sink) -> allOrNone(evaluator, row).forEach(sink)
            : (row, sink) -> succeeds(evaluator, row, sink));
  }

  private List<@Nullable Object[]> allOrNone(Evaluator evaluator, Row row) {
    List<@Nullable Object[]> held = new ArrayList<>();
    return succeeds(evaluator, row, cells -> held.add(copy(cells))) ? held : emptyList();
  }

  private boolean succeeds(Evaluator evaluator, Row row, Sink sink) {
    try {
      evaluator.evaluate(row, sink);
      return true;
    } catch (CallException | DataException fault) {
      failUnlessTry(fault);
      return false;
    }
  }
}
