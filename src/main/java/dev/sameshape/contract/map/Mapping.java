package dev.sameshape.contract.map;

import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.Layout;
import dev.sameshape.contract.Rule;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.format.scan.Selection;
import dev.sameshape.normalize.Shape;
import dev.sameshape.path.Condition;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Tree;
import dev.sameshape.value.Cells;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An implementation made ready to read records, with buffers of its own. */
final class Mapping {
  static final String SEMTYPE = "semtype";

  final Contract contract;
  final Layout layout;

  final RecordFinder records;

  /** Hides the personal data of a record; null if the contract marks none. */
  final @Nullable IntConsumer hider;

  private final Contract implementation;
  private @Nullable ContractRecords splitBy;
  private final Key semtype = new Key(SEMTYPE);
  private final Reading reading;
  private final ReadOptions whole;
  private final ReadOptions selected;
  private final boolean isPartial;
  private final boolean keepsRest;
  private final boolean tracksReads;
  private final boolean needsMembers;

  private final Condition[] deleteWhen;

  /** Whether a field is one that a delete needs, or a struct around one. */
  private final Predicate<Field> identifies;

  private final StructReader columns;
  private final Cells row;

  /** The implementation's fields that an interface has no column for: known, though not shown. */
  private final List<Field> hidden;

  // Every field again, for trial runs. Only an odd record needs one, so they are made on demand.
  private final Reading trial;
  private @Nullable StructReader trialColumns;
  private final IntPredicate isRead = this::isRead;
  private int record;
  private boolean isTried;
  private long trialSerial;

  /** {@code contract} is {@code implementation}, maybe seen through one of its interfaces. */
  Mapping(Contract contract, Contract implementation, Reading reading, Predicate<String> isWanted) {
    this.contract = contract;
    this.implementation = implementation;
    this.reading = reading;
    layout = requireNonNull(contract.layout);
    whole =
        ReadOptions.of(layout.format)
            .with(Shape.layout(layout.xmlOptions))
            .with(FlatColumns.options(layout, implementation));
    records = new RecordFinder(layout, implementation.fields(), reading.tree);
    hider =
        contract.privacy.isOn
            ? SecretFinder.of(contract.privacy, reading.tree, reading.secrets)
            : null;
    boolean checks = isWanted.test(Contract.VIOLATIONS.name());
    keepsRest = contract.extendInfo() != null && isWanted.test(contract.extendInfo());
    tracksReads = keepsRest || (layout.closed && checks);
    needsMembers = Field.needMembers(contract.fields(), layout.format);
    Predicate<Field> isNeeded = field -> checks || keepsRest || isWanted.test(field.name());
    columns = new StructReader(contract.fields(), isNeeded, reading, layout, tracksReads);
    row = new Cells(contract.columns());
    Selection selection = records.selection();
    selection.enter(semtype);
    layout.deleteWhen.forEach(filter -> filter.addTo(selection));
    deleteWhen = layout.deleteWhen.stream().map(Condition::new).toArray(Condition[]::new);
    Set<Field> ofVersion = new HashSet<>();
    Stream.of(contract.tableRules.key, contract.tableRules.latestBy)
        .flatMap(names -> FieldRoute.toEach(names, contract.fields()).stream())
        .forEach(route -> ofVersion.addAll(route.fields()));
    identifies = ofVersion::contains;
    contract.fields().stream().filter(isNeeded).forEach(field -> select(field, selection));
    contract.privacy.ignored.forEach(path -> path.addTo(selection, false));
    contract.privacy.fields.stream()
        .filter(Field::holdsSensitive)
        .forEach(field -> select(field, selection));
    selected = whole.with(selection);
    isPartial = !tracksReads && !selection.keepsEverything() && layout.format != Format.CSV;

    hidden = new ArrayList<>(implementation.fields());
    hidden.removeAll(new HashSet<>(contract.fields()));
    trial = new Reading(reading.tree, reading.clocks, true);
  }

  private static void select(Field field, Selection selection) {
    field.paths.forEach(path -> path.addTo(selection, !field.isStruct() || field.isMap()));
    field.members().forEach(member -> select(member, selection));
  }

  /** How a large file must have been cut for this. */
  ContractRecords splitBy() {
    splitBy = splitBy != null ? splitBy : new ContractRecords(implementation);
    return splitBy;
  }

  /** Whether some of a payload can be left out of its tree. */
  boolean isPartial() {
    return isPartial;
  }

  ReadOptions readOptions(boolean partial) {
    return partial ? selected : whole;
  }

  /** Turns to a record, or to {@link Tree#NONE}. */
  void begin(int record) {
    this.record = record;
    isTried = false;
    reading.isRead = isRead;
  }

  /** Whether the record is a plain value that no field can do anything with. */
  boolean isStray() {
    Tree tree = reading.tree;
    return needsMembers
        && !tree.isContainer(record)
        && !tree.holdsNothing(record)
        && !isRead(record);
  }

  /** The {@link Contract#columns}, of which the first and the last are left to the sink. */
  Cells read(RecordSink sink) {
    reading.isDue = field -> true;
    if (isDeletion()) {
      reading.isDue = identifies;
      sink.deletion();
    }
    if (isStray()) {
      reading.reportStop(null, record);
    }
    columns.read(record, row, 1);
    if (tracksReads) {
      markSemtypeRead();
      reading.leftovers.settle();
    }
    if (keepsRest) {
      row.set(row.size() - 2, reading.leftovers.write(record, reading.buffer()));
    }
    if (layout.closed && reading.checking) {
      reportUnknown();
    }
    return row;
  }

  private boolean isDeletion() {
    for (Condition condition : deleteWhen) {
      if (condition.passes(reading.tree, record)) {
        return true;
      }
    }
    return false;
  }

  private boolean isRead(int node) {
    if (!isTried && record != Tree.NONE) {
      tryOut(record);
      isTried = true;
    }
    return isTried && trial.leftovers.isRead(node);
  }

  /** Reads a record and keeps nothing. It throws when the payload's output passes the limit. */
  void tryOut(int someRecord) {
    reading.requireWhole();
    if (trialColumns == null) {
      List<Field> fields = new ArrayList<>(contract.fields());
      fields.addAll(hidden);
      trialColumns = new StructReader(fields, field -> true, trial, layout, true);
    }
    if (trialSerial != reading.tree.serial()) {
      trialSerial = reading.tree.serial();
      trial.beginPayload(reading.checking);
    }
    isTried = false;
    trial.beginRecord();
    trialColumns.read(someRecord);
  }

  private void markSemtypeRead() {
    Tree tree = reading.tree;
    int member = tree.isObject(record) ? tree.member(record, semtype.in(tree)) : Tree.NONE;
    if (member != Tree.NONE) {
      reading.leftovers.markRead(member);
    }
  }

  private void reportUnknown() {
    if (!hidden.isEmpty()) {
      tryOut(record);
      trial.leftovers.settle();
      reading.leftovers.addAll(trial.leftovers);
    }
    reading.leftovers.forEachUnread(
        record,
        node -> {
          if (!reading.isReportedStop(node)) {
            Bytes json = JsonWriter.text(reading.tree, node, reading.buffer());
            reading.report(null, reading.locator.of(node), Rule.UNKNOWN, json);
          }
        });
  }
}
