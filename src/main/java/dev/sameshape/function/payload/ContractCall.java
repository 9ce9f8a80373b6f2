package dev.sameshape.function.payload;

import static java.util.Objects.requireNonNull;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.contract.map.JsonRecords;
import dev.sameshape.contract.map.PayloadMapper;
import dev.sameshape.contract.map.RecordSink;
import dev.sameshape.contract.map.Violations;
import dev.sameshape.function.Call;
import dev.sameshape.function.Row;
import dev.sameshape.function.ScalarFunction;
import dev.sameshape.function.TableFunction;
import dev.sameshape.table.dialect.TableFormat;
import dev.sameshape.tree.CallException;
import dev.sameshape.value.Cells;
import dev.sameshape.value.Column;
import dev.sameshape.value.StoredTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One call of a contract function: which contract each row gets, and what becomes of its records.
 */
final class ContractCall {
  private final PayloadMapper mapper;

  /** The contract that gives a table function its columns. */
  private @Nullable Contract contract;

  /** The argument that names each row's semtype, or -1 if no column does. */
  private final int semtypeColumn;

  private ContractCall(
      Call call,
      Contracts contracts,
      @Nullable Contract view,
      int semtype,
      @Nullable StoredTimes clocks,
      Predicate<String> isRead) {
    String constant = call.newRow().text(semtype);
    mapper =
        new PayloadMapper(
            contracts, view, constant == null ? null : contracts.get(constant), clocks, isRead);
    semtypeColumn = constant == null && semtype < call.size() ? semtype : -1;
  }

  private ContractCall(Call call, @Nullable StoredTimes clocks) {
    this(call, new Contracts(call.session().contractSources()), null, 1, clocks, column -> true);
  }

  void map(Row row, RecordSink sink) {
    if (semtypeColumn < 0) {
      mapper.map(row.document(), sink);
    } else {
      mapper.map(row.document(), row.text(semtypeColumn), sink);
    }
  }

  static ScalarFunction.Evaluator toJson(Call call, boolean lenient) {
    ContractCall mapping = new ContractCall(call, null);
    JsonRecords json = new JsonRecords(mapping.mapper, lenient);
    return row -> json.write(row.document(), sink -> mapping.map(row, sink));
  }

  static ScalarFunction.Evaluator check(Call call) {
    ContractCall mapping = new ContractCall(call, call.session().storedTimes(null));
    return row -> {
      Violations violations = new Violations();
      mapping.map(row, violations);
      return Violation.structs(violations.list());
    };
  }

  /** The contract that argument 2 names for the whole query. */
  static Contract named(Call call, Contracts contracts) {
    String name = call.newRow().text(1);
    if (name == null) {
      throw new CallException("argument 2 gives the columns, so it must be a literal");
    }
    return contracts.get(name);
  }

  /** A call whose argument 2 gives the columns. If that is an interface, {@code semtype} counts. */
  static ContractCall typed(Call call, int semtype) {
    return typed(call, semtype, null, column -> true);
  }

  /**
   * As above, for rows that go to files of a known format, or of which only some columns are read.
   */
  static ContractCall typed(
      Call call, int semtype, @Nullable TableFormat format, Predicate<String> isRead) {
    Contracts contracts = new Contracts(call.session().contractSources());
    StoredTimes clocks = call.session().storedTimes(format);
    Contract contract = named(call, contracts);
    if (!contract.isInterface()
        && (!call.isConstant(semtype) || call.newRow().text(semtype) != null)) {
      throw new CallException(
          contract.name() + " is an implementation; with a semtype, name its interface");
    }
    ContractCall mapping =
        contract.isInterface()
            ? new ContractCall(call, contracts, contract, semtype, clocks, isRead)
            : new ContractCall(call, contracts, null, 1, clocks, isRead);
    mapping.contract = contract;
    return mapping;
  }

  Contract contract() {
    return requireNonNull(contract);
  }

  static TableFunction.Evaluator rows(Call call) {
    ContractCall mapping = typed(call, 2, null, call::isRead);
    boolean checks = call.isRead(Contract.VIOLATIONS.name());
    List<Column> columns = mapping.contract().columns();
    TypedRows rows = new TypedRows(columns, checks);
    return new TableFunction.Evaluator(columns, (row, sink) -> mapping.map(row, rows.begin(sink)));
  }

  /** Makes a row of each record, with the violations that were found in it. */
  private static final class TypedRows implements RecordSink {
    private final Cells nulls;
    private final boolean checks;
    private TableFunction.Sink sink = cells -> {};
    private final List<Violation> violations = new ArrayList<>();

    TypedRows(List<Column> columns, boolean checks) {
      nulls = new Cells(columns);
      this.checks = checks;
    }

    TypedRows begin(TableFunction.Sink sink) {
      this.sink = sink;
      violations.clear();
      return this;
    }

    @Override
    public boolean wantsChecks() {
      return checks;
    }

    @Override
    public void violation(Violation violation) {
      violations.add(violation);
    }

    @Override
    public void record(int position, Contract contract, Cells row) {
      row.setPacked(0, position);
      emit(row);
    }

    @Override
    public void lost(@Nullable Integer position, Violation violation) {
      violations.add(violation);
      nulls.set(0, position);
      emit(nulls);
    }

    private void emit(Cells row) {
      row.set(row.size() - 1, checks ? Violation.structs(violations) : null);
      violations.clear();
      sink.acceptCells(row);
    }
  }
}
