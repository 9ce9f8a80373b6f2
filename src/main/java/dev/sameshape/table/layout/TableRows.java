package dev.sameshape.table.layout;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toList;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.map.RecordSink;
import dev.sameshape.value.Cells;
import dev.sameshape.value.Column;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Cuts each record into the rows of all its tables, as {@code contract_tables} gives them. */
public final class TableRows implements RecordSink {
  static final Column TARGET = new Column("target", Type.STRING);
  public static final Column ROW_KEY =
      new Column("row_key", Type.STRING, "Identifies the row, in any partition");
  public static final Column PARENT_KEY =
      new Column("parent_key", Type.STRING, "The row_key of its parent");

  /** The first columns, which say where a row belongs. */
  public static final List<Column> KEYS = Arrays.asList(TARGET, ROW_KEY, PARENT_KEY, Contract.POS);

  private final List<Column> columns = new ArrayList<>(KEYS);
  private final boolean emptyIsNull;
  private final Writer top;
  private final Bytes rejects;
  private final @Nullable VersionNotes notes;
  private final List<Violation> violations = new ArrayList<>();

  /** Why documents of the payload gave no record. They share one reject, which holds it whole. */
  private final List<Violation> unread = new ArrayList<>();

  private final @Nullable Object[] cells;
  private Bytes payloadKey = Bytes.of("");
  private Consumer<@Nullable Object[]> sink = row -> {};

  public TableRows(Contract contract) {
    this(contract, false, false);
  }

  /**
   * @param emptyIsNull whether an empty array or map is given as NULL
   * @param withNotes whether a last column has each record's {@link VersionNotes}
   */
  public TableRows(Contract contract, boolean emptyIsNull, boolean withNotes) {
    this.emptyIsNull = emptyIsNull;
    columns.add(Contract.VIOLATIONS);
    ContractTable table = ContractTable.of(contract);
    top = new Writer(table);
    rejects = Bytes.of(table.rejectsName());
    notes = withNotes ? new VersionNotes(contract) : null;
    if (withNotes) {
      columns.add(VersionNotes.COLUMN);
    }
    cells = new Object[columns.size()];
  }

  public List<Column> columns() {
    return columns;
  }

  /** Turns to a payload. Each row is valid only while the sink has it. */
  public TableRows begin(Bytes payloadKey, Consumer<@Nullable Object[]> sink) {
    this.payloadKey = payloadKey;
    this.sink = sink;
    violations.clear();
    unread.clear();
    if (notes != null) {
      notes.clear();
    }
    return this;
  }

  /** Gives the payload's own reject, if it has one. */
  public void end() {
    if (!unread.isEmpty()) {
      violations.addAll(unread);
      emit(rejects, payloadKey, null, null);
    }
  }

  @Override
  public boolean wantsChecks() {
    return true;
  }

  @Override
  public void violation(Violation violation) {
    violations.add(violation);
  }

  @Override
  public void deletion() {
    if (notes != null) {
      notes.noteDeletion();
    }
  }

  @Override
  public void unchanged(Field field) {
    if (notes != null) {
      notes.noteUnchanged(field);
    }
  }

  @Override
  public void record(int position, Contract contract, Cells row) {
    @Nullable Object[] values = RecordSink.values(row);
    if (notes != null) {
      cells[cells.length - 1] = notes.take(values);
    }
    if (contract.extendInfo() != null) {
      top.row[0] = values[values.length - 1];
    }
    top.write(key(payloadKey, position), null, position, values);
  }

  @Override
  public void lost(@Nullable Integer position, Violation violation) {
    violations.add(violation);
    if (position != null) {
      emit(rejects, key(payloadKey, position), null, position);
    } else {
      unread.addAll(violations);
      violations.clear();
    }
  }

  private void emit(
      Bytes target, Bytes key, @Nullable Bytes parentKey, @Nullable Integer position) {
    cells[0] = target;
    cells[1] = key;
    cells[2] = parentKey;
    cells[3] = position;
    cells[4] = parentKey == null ? stored(Violation.structs(violations)) : null;
    violations.clear();
    sink.accept(cells);
    if (notes != null) {
      cells[cells.length - 1] = null;
    }
  }

  private static Bytes key(Bytes parent, int position) {
    int digits = 1;
    for (int rest = position; rest >= 10; rest /= 10) {
      digits++;
    }
    byte[] key = new byte[parent.length() + 1 + digits];
    System.arraycopy(parent.array(), parent.start(), key, 0, parent.length());
    key[parent.length()] = '.';
    for (int at = key.length - 1, rest = position; at > parent.length(); at--, rest /= 10) {
      key[at] = (byte) ('0' + rest % 10);
    }
    return Bytes.of(key);
  }

  private @Nullable Object stored(@Nullable Object value) {
    return emptyIsNull ? withoutEmpties(value) : value;
  }

  private static @Nullable Object withoutEmpties(@Nullable Object value) {
    if (value instanceof Object[]) {
      return Arrays.stream((Object[]) value).map(TableRows::withoutEmpties).toArray();
    } else if (value instanceof List) {
      List<?> list = (List<?>) value;
      return list.isEmpty() ? null : list.stream().map(TableRows::withoutEmpties).collect(toList());
    } else if (value instanceof Map) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      ((Map<?, ?>) value).forEach((key, entry) -> map.put(key, withoutEmpties(entry)));
      return map.isEmpty() ? null : map;
    }
    return value;
  }

  /** A value of a field that holds a table, less what goes to that table. */
  private static @Nullable Object pruned(Field field, @Nullable Object value) {
    if (value == null || !ContractTable.holdsTable(field)) {
      return value;
    } else if (value instanceof List) {
      return ((List<?>) value).stream().map(member -> pruned(field, member)).collect(toList());
    }
    List<Field> members = field.members();
    return Arrays.stream(keptIndexes(members))
        .mapToObj(i -> pruned(members.get(i), ((Object[]) value)[i]))
        .toArray();
  }

  private static int[] keptIndexes(List<Field> fields) {
    return IntStream.range(0, fields.size())
        .filter(i -> ContractTable.kept(fields.get(i)) != null)
        .toArray();
  }

  /** Writes the rows of one table. */
  private final class Writer {
    private final ContractTable table;
    private final Bytes name;

    /** The places or extendInfo, then the fields that stay in this table. */
    private final @Nullable Object[] row;

    private final int cell = columns.size();
    private final int[] kept;
    private final boolean prunes;
    private final List<Writer> children = new ArrayList<>();
    private int position;

    Writer(ContractTable table) {
      this.table = table;
      name = Bytes.of(table.name);
      row = new Object[table.columns.size()];
      kept = keptIndexes(table.fields);
      prunes = Arrays.stream(kept).mapToObj(table.fields::get).anyMatch(ContractTable::holdsTable);
      if (row.length > 0) {
        List<Column> members = new ArrayList<>();
        table.columns.forEach(
            column ->
                members.add(new Column(ContractTable.memberName(column.name()), column.type())));
        columns.add(new Column(table.rowColumn(), Type.struct(members)));
      }
      table.children.forEach(child -> children.add(new Writer(child)));
    }

    void write(Bytes key, @Nullable Bytes parentKey, int at, @Nullable Object[] values) {
      for (int i = 0; i < kept.length; i++) {
        Object value = values[kept[i]];
        row[row.length - kept.length + i] =
            prunes ? pruned(table.fields.get(kept[i]), value) : value;
      }
      emitRow(key, parentKey, at);
      for (Writer child : children) {
        child.position = 0;
        child.follow(key, values, 0, 0);
      }
    }

    private void emitRow(Bytes key, @Nullable Bytes parentKey, int at) {
      if (row.length == 0) {
        emit(name, key, parentKey, at);
        return;
      }
      cells[cell] = stored(row);
      emit(name, key, parentKey, at);
      cells[cell] = null;
    }

    /**
     * Takes a step from a struct towards the table's list, with so many places noted on the way.
     */
    private void follow(Bytes parentKey, @Nullable Object struct, int step, int places) {
      FieldRoute route = requireNonNull(table.route);
      Object value = struct == null ? null : ((Object[]) struct)[route.index(step)];
      if (step == route.fields().size() - 1) {
        writeMembers(parentKey, value, places);
      } else if (value instanceof List) {
        List<?> list = (List<?>) value;
        for (int i = 0; i < list.size(); i++) {
          row[places] = i;
          follow(parentKey, list.get(i), step + 1, places + 1);
        }
      } else {
        follow(parentKey, value, step + 1, places);
      }
    }

    private void writeMembers(Bytes parentKey, @Nullable Object many, int places) {
      if (many instanceof List) {
        for (Object member : (List<?>) many) {
          writeMember(parentKey, member);
        }
      } else if (many instanceof Map) {
        for (Map.Entry<?, ?> entry : ((Map<?, ?>) many).entrySet()) {
          row[places] = entry.getKey();
          if (entry.getValue() instanceof List) {
            writeMembers(parentKey, entry.getValue(), places);
          } else {
            writeMember(parentKey, entry.getValue());
          }
        }
      }
    }

    /** A null among structs keeps its position, but gives no row of NULLs. */
    private void writeMember(Bytes parentKey, @Nullable Object member) {
      int at = position++;
      if (table.fields.isEmpty()) {
        row[row.length - 1] = member;
        emitRow(key(parentKey, at), parentKey, at);
      } else if (member != null) {
        write(key(parentKey, at), parentKey, at, (Object[]) member);
      }
    }
  }
}
