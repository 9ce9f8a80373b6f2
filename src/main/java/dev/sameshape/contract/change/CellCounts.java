package dev.sameshape.contract.change;

import static java.util.Objects.requireNonNull;

import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Conversion;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.contract.map.PayloadMapper;
import dev.sameshape.contract.map.RecordSink;
import dev.sameshape.format.Document;
import dev.sameshape.value.Cells;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Maps samples by two contracts, and counts the cells in which the results differ. */
public final class CellCounts {
  private final Origins origins;
  private final Side before;
  private final Side after;
  private final Map<Field, Long> differing = new HashMap<>();

  /** One contract's cells of a payload: for each plain field, its values in each record. */
  private static final class Side implements RecordSink {
    final PayloadMapper mapper;
    final List<FieldRoute> routes = new ArrayList<>();
    final Map<Field, Map<Integer, List<String>>> cells = new HashMap<>();

    Side(Contract contract) {
      mapper = new PayloadMapper(new Contracts(Collections.emptyList()), null, contract, null);
      Field.withMembers(contract.fields())
          .filter(field -> !field.isStruct())
          .forEach(
              field ->
                  routes.add(requireNonNull(FieldRoute.to(field.fullName(), contract.fields()))));
    }

    @Override
    public void record(int position, Contract contract, Cells row) {
      @Nullable Object[] values = RecordSink.values(row);
      for (FieldRoute route : routes) {
        List<String> texts = new ArrayList<>();
        route.forEachValue(values, value -> texts.add(comparable(value)));
        cells.computeIfAbsent(route.last(), first -> new HashMap<>()).put(position, texts);
      }
    }

    @Override
    public boolean wantsChecks() {
      return false;
    }

    // A value that is lost shows as a cell that the other side has.

    @Override
    public void violation(Violation violation) {}

    @Override
    public void lost(@Nullable Integer position, Violation violation) {}
  }

  /** Neither contract may be an interface. */
  public CellCounts(Comparison comparison) {
    origins = comparison.origins;
    before = new Side(comparison.from);
    after = new Side(comparison.to);
  }

  /** A value as a text that a wider type does not change. */
  private static String comparable(Object value) {
    if (value instanceof Number && !Conversion.isNotFinite(value)) {
      return new BigDecimal(value.toString()).stripTrailingZeros().toPlainString();
    }
    return Conversion.text(value instanceof LocalDate ? ((LocalDate) value).atStartOfDay() : value);
  }

  public void add(Document payload) {
    before.cells.clear();
    after.cells.clear();
    before.mapper.map(payload, before);
    after.mapper.map(payload, after);
    for (FieldRoute route : after.routes) {
      Field field = route.last();
      count(field, before.cells.remove(origins.of(field)), after.cells.get(field));
    }
    before.cells.forEach((gone, cells) -> count(gone, cells, null));
  }

  private void count(
      Field field,
      @Nullable Map<Integer, List<String>> old,
      @Nullable Map<Integer, List<String>> now) {
    Map<Integer, List<String>> left = old == null ? new HashMap<>() : old;
    if (now != null) {
      now.forEach(
          (record, texts) ->
              differing.merge(field, differing(left.remove(record), texts), Long::sum));
    }
    left.values().forEach(texts -> differing.merge(field, (long) texts.size(), Long::sum));
  }

  /** A value that is added to a list does not count the later ones as changed. */
  private static long differing(@Nullable List<String> old, List<String> now) {
    Map<String, Integer> surplus = new HashMap<>();
    now.forEach(text -> surplus.merge(text, 1, Integer::sum));
    if (old != null) {
      old.forEach(text -> surplus.merge(text, -1, Integer::sum));
    }
    long added = surplus.values().stream().filter(n -> n > 0).mapToLong(n -> n).sum();
    return Math.max(added, added - now.size() + (old == null ? 0 : old.size()));
  }

  /** The cells that differ in a field and its members or, for null, in all fields. */
  public long in(@Nullable Field field) {
    Stream<Field> fields =
        field == null
            ? differing.keySet().stream()
            : Field.withMembers(Collections.singletonList(field));
    return fields.mapToLong(each -> differing.getOrDefault(each, 0L)).sum();
  }
}
