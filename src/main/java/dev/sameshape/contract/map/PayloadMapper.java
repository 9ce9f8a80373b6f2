package dev.sameshape.contract.map;

import static java.util.Objects.requireNonNull;

import dev.sameshape.bytes.BoundedCache;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.IntList;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Rule;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.load.Contracts;
import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.format.csv.MissingColumns;
import dev.sameshape.path.Finder;
import dev.sameshape.path.Matches;
import dev.sameshape.path.Opening;
import dev.sameshape.path.Path;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.EmbeddedException;
import dev.sameshape.tree.Key;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.NodePaths;
import dev.sameshape.tree.PartNote;
import dev.sameshape.tree.Tree;
import dev.sameshape.value.StoredTimes;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Parses a payload once and maps its records by a contract. It throws on no data, but reports to a
 * {@link RecordSink}. It serves one thread.
 */
public final class PayloadMapper {
  static final Violation BLANK = malformed("the payload is NULL or blank");

  /** Where the data names the contract, it is JSON. */
  private static final ReadOptions NAMED_BY_DATA = ReadOptions.of(Format.JSON);

  /** A feed that needed all of one payload will likely need all of the next ones. */
  private static final int WHOLE_READS = 16;

  private final DocumentReader reader = new DocumentReader();
  private final Tree tree = reader.tree();
  private final Reading reading;
  private final PartGuard parts;
  private final Outlet sink;
  private final Key semtypeKey = new Key(Mapping.SEMTYPE);
  private final Finder topValues = topValues();
  private final Finder spareTopValues = topValues();
  private final IntList documents = new IntList();
  private final Finder topKeys = new Finder(Path.parse("$.*"));
  private final Finder ownSemtype = new Finder(Path.toMember(Mapping.SEMTYPE));
  private final BoundedCache<String, Optional<Mapping>> named = new BoundedCache<>(Contracts.KEPT);
  private final Contracts contracts;
  private final @Nullable Contract view;
  private final @Nullable Mapping fixed;
  private final Predicate<String> isRead;

  /** The mapping of the payload at hand; null if its records name their own. */
  private @Nullable Mapping given;

  private final Runnable measure;
  private boolean wasList;
  private boolean areSecretsHidden;

  /** That of the next record, counted through all the documents of a payload. */
  private int position;

  private int wholeReadsLeft;

  /** As the other constructor, for a caller that reads every column. */
  public PayloadMapper(
      Contracts contracts,
      @Nullable Contract view,
      @Nullable Contract fixed,
      @Nullable StoredTimes clocks) {
    this(contracts, view, fixed, clocks, column -> true);
  }

  /**
   * @param view the interface whose columns records get, or null for each implementation's own
   * @param fixed the implementation of every payload, or null if the data names it
   * @param clocks the dates and times that can be stored, or null if the records are not
   * @param isRead the names of the {@link Contract#columns} that are wanted; others may be null
   */
  public PayloadMapper(
      Contracts contracts,
      @Nullable Contract view,
      @Nullable Contract fixed,
      @Nullable StoredTimes clocks,
      Predicate<String> isRead) {
    this.isRead = isRead;
    reading = new Reading(tree, clocks, false);
    sink = new Outlet(reading.secrets);
    reading.violations = sink::violation;
    reading.unchanged = sink::unchanged;
    measure = () -> forEachRecord(Mapping::tryOut);
    parts = new PartGuard(reading);
    this.contracts = contracts;
    this.view = view;
    this.fixed = fixed == null ? null : mapping(fixed);
    if (fixed != null && this.fixed == null) {
      throw new CallException(
          fixed.isInterface()
              ? fixed.name() + " is an interface; a semtype names an implementation"
              : fixed.name() + " does not implement the interface " + requireNonNull(view).name());
    }
  }

  /** Whether one mapper must be given all the parts of a file, in order, as unique needs. */
  public static boolean needsPartsInOrder(Contract contract) {
    return PartGuard.uniqueField(contract) != null;
  }

  private static Finder topValues() {
    return new Finder(Path.parse("$")).opening(Opening.ALL);
  }

  private @Nullable Mapping mapping(Contract implementation) {
    Contract seen = view == null ? implementation : implementation.as(view);
    return seen == null || seen.isInterface()
        ? null
        : new Mapping(seen, implementation, reading, isRead);
  }

  private @Nullable Mapping named(@Nullable String semtype) {
    if (semtype == null || !Contracts.isName(semtype.trim())) {
      return null;
    }
    return named
        .get(semtype.trim(), name -> Optional.ofNullable(contracts.find(name)).map(this::mapping))
        .orElse(null);
  }

  /** Whether the last payload's records were a list, rather than one object. */
  boolean wasList() {
    return wasList;
  }

  static Violation malformed(@Nullable String reason) {
    return new Violation(null, "$", Rule.MALFORMED, reason, null);
  }

  /** Maps by the fixed implementation or, with none, by each record's own {@code semtype}. */
  public void map(@Nullable Document payload, RecordSink to) {
    mapBy(fixed, payload, to);
  }

  /** Maps by a semtype that comes from the data. */
  public void map(@Nullable Document payload, @Nullable String semtype, RecordSink to) {
    Mapping mapping = named(semtype);
    if (mapping == null && payload != null && !payload.isBlank()) {
      to.lost(null, new Violation(null, "$", Rule.SEMTYPE, semtype, null));
    } else {
      mapBy(mapping, payload, to);
    }
  }

  /** Builds only what the mapping reaches, and starts again if it must look at more after all. */
  private void mapBy(@Nullable Mapping mapping, @Nullable Document payload, RecordSink to) {
    given = mapping;
    Contract known = known();
    reading.secrets.areKept = known != null && known.privacy.isOn;
    sink.begin(to);
    reading.isPartial = mapping != null && mapping.isPartial() && wholeReadsLeft == 0;
    wholeReadsLeft = Math.max(0, wholeReadsLeft - 1);
    try {
      mapOnce(payload);
    } catch (Reading.WholeNeeded partial) {
      reading.isPartial = false;
      wholeReadsLeft = WHOLE_READS;
      sink.again();
      mapOnce(payload);
    }
  }

  /** The contract as far as it is known before the payload is read. */
  private @Nullable Contract known() {
    return given != null ? given.contract : view;
  }

  private void mapOnce(@Nullable Document payload) {
    try {
      if (read(payload)) {
        mapDocuments();
      }
    } catch (Limits.TooMuchOutput | EmbeddedException refused) {
      sink.unreadable(refused);
    }
  }

  private boolean read(@Nullable Document payload) {
    ReadOptions options = given == null ? NAMED_BY_DATA : given.readOptions(reading.isPartial);
    try {
      if (payload == null || !reader.read(payload, options)) {
        if (skipsBlank()) {
          sink.blank();
        } else {
          sink.lost(null, BLANK);
        }
        return false;
      }
    } catch (MissingColumns other) {
      sink.lost(
          null, new Violation(null, "$", Rule.UNRECOGNIZED, other.names(), Violation.NO_HEADER));
      return false;
    } catch (DataException unreadable) {
      sink.unreadable(unreadable);
      return false;
    }
    parts.enter(tree.part(), given, sink.wantsChecks());
    reading.beginPayload(sink.wantsChecks());
    reading.keepsHalfPairs = sink.takesHalfPairs();
    return true;
  }

  private boolean skipsBlank() {
    Contract known = known();
    return known != null && known.tableRules.skipBlank;
  }

  /** Each of several documents in a row is judged as if it had come alone. */
  private void mapDocuments() {
    tree.documents(tree.embedded().open(tree.root()), documents);
    PartNote part = tree.part();
    position = part == null ? 0 : part.firstRecord;
    areSecretsHidden = false;
    for (int i = 0; i < documents.size(); i++) {
      int document = documents.get(i);
      if (tree.isNull(document) && skipsBlank()) {
        // Some tools write a tombstone as JSON's null. Among other documents it is just no record.
        if (documents.size() == 1) {
          sink.blank();
        }
        continue;
      }
      Mapping mapping = mappingOf(document);
      hideSecrets(mapping);
      RecordFinder byPath = byPath(mapping);
      String reason = mapping == null ? null : mapping.records.error(document);
      if (reason == null && byPath != null) {
        reason = byPath.find(document);
        reason = part != null && part.cutsDocument ? null : reason; // other parts have records
      } else if (reason == null && !tree.isContainer(document)) {
        reason = "it is no object and no list";
      }
      wasList = byPath != null || tree.isArray(document) || tree.isItem(document);
      if (reason == null) {
        mapRecords(document, mapping);
      } else if (part == null || !part.continuesDocument) {
        String place = NodePaths.brief(tree, document);
        sink.lost(null, new Violation(null, place, Rule.UNRECOGNIZED, topKeys(document), reason));
      }
    }
  }

  /** The mapping of all of a document's records; null if each has to name its own. */
  private @Nullable Mapping mappingOf(int document) {
    return given == null && tree.isObject(document) ? ownMapping(document) : given;
  }

  private static @Nullable RecordFinder byPath(@Nullable Mapping mapping) {
    return mapping == null || mapping.layout.records.isEmpty() ? null : mapping.records;
  }

  private void mapRecords(int document, @Nullable Mapping mapping) {
    RecordFinder byPath = byPath(mapping);
    IntList nodes = byPath != null ? byPath.records : topValues.findAt(tree, document).nodes();
    int marker = marker(nodes, mapping);
    int count = nodes.size() - (marker == Tree.NONE ? 0 : 1);
    PartNote part = tree.part();
    boolean isOnly = count == 1 && (part == null || !part.cutsDocument);
    if (count == 0 && byPath != null && !byPath.stops.isEmpty()) {
      reading.beginRecord();
      // In a part, the records that would have carried the others are in another.
      IntStream.range(0, part == null ? 1 : byPath.stops.size())
          .map(byPath.stops::get)
          .distinct()
          .forEach(stop -> sink.lost(null, reading.stop(null, stop)));
    }
    long share = Limits.growth(tree.documentBytes()) / Math.max(1, (long) documents.size() * count);
    for (int i = 0; i < count; i++) {
      int record = nodes.get(i);
      reading.beginRecord();
      reading.allow(share, measure);
      Mapping own = mapping != null ? mapping : ownMapping(namer(record, marker));
      if (own != null) {
        hideSecrets(own);
        own.begin(record);
      }
      if (own != null && isOnly && !tree.isItem(record) && own.isStray()) {
        sink.lost(null, reading.stop(null, record)); // a message in the place of the list
        return;
      }
      reading.locator.enter(
          byPath != null ? byPath.pathOf(record) : topValues.path(), record, wasList);
      for (int stop = 0; i == 0 && byPath != null && stop < byPath.stops.size(); stop++) {
        reading.reportStop(null, byPath.stops.get(stop));
      }
      if (own != null) {
        sink.record(position, own.contract, own.read(sink));
      } else {
        int namer = namer(record, marker);
        String place = reading.locator.of(namer) + "." + Mapping.SEMTYPE;
        sink.lost(
            wasList ? position : null,
            new Violation(null, place, Rule.SEMTYPE, semtypeOf(namer), null));
      }
      position++;
    }
  }

  /** Hides the personal data of all records at once, since a field may look beyond its own. */
  private void hideSecrets(@Nullable Mapping met) {
    if (met != null && met.hider != null && !areSecretsHidden) {
      areSecretsHidden = true;
      reading.secrets.areKept = true;
      forEachRecord(
          (own, record) -> {
            if (own.hider != null) {
              own.hider.accept(record);
            }
          });
    }
  }

  /** Visits every record of the payload, with finders that are not in use. */
  private void forEachRecord(ObjIntConsumer<Mapping> action) {
    for (int i = 0; i < documents.size(); i++) {
      int document = documents.get(i);
      Mapping mapping = mappingOf(document);
      RecordFinder byPath = byPath(mapping);
      if ((mapping != null && mapping.records.error(document) != null)
          || (byPath != null && byPath.twin().find(document) != null)) {
        continue;
      }
      IntList nodes =
          byPath != null ? byPath.twin().records : spareTopValues.findAt(tree, document).nodes();
      int marker = marker(nodes, mapping);
      for (int at = 0; at < nodes.size() && nodes.get(at) != marker; at++) {
        Mapping own = mapping != null ? mapping : ownMapping(namer(nodes.get(at), marker));
        if (own != null) {
          action.accept(own, nodes.get(at));
        }
      }
    }
  }

  /** The node whose {@code semtype} member counts for a record. */
  private int namer(int record, int marker) {
    return marker == Tree.NONE || semtypeOf(record) != null ? record : marker;
  }

  /** Where nothing else names the contract, an array's last item if it holds only a semtype. */
  private int marker(IntList records, @Nullable Mapping mapping) {
    int last = mapping != null || records.isEmpty() ? Tree.NONE : records.get(records.size() - 1);
    if (last == Tree.NONE || !tree.isListed(last) || !tree.isObject(last)) {
      return Tree.NONE;
    }
    int only = tree.firstChild(last);
    boolean isMarker =
        only != Tree.NONE
            && tree.key(only) == semtypeKey.in(tree)
            && tree.nextSibling(only) == Tree.NONE;
    return isMarker ? last : Tree.NONE;
  }

  private @Nullable Mapping ownMapping(int record) {
    Mapping mapping = named(semtypeOf(record));
    return mapping == null || mapping.layout.format != Format.JSON ? null : mapping;
  }

  private @Nullable String semtypeOf(int record) {
    Matches names = ownSemtype.find(tree, record);
    if (names.size() == 0) {
      return null;
    }
    Bytes name = names.size() == 1 ? names.text(0, reading.buffer()) : names.list(reading.buffer());
    return name == null ? null : name.toString();
  }

  private String topKeys(int document) {
    reading.requireWhole();
    IntList members = new IntList();
    topKeys.reach(tree, document, 1, members);
    Set<String> keys = new LinkedHashSet<>();
    for (int i = 0; i < members.size(); i++) {
      keys.add(tree.keyText(members.get(i)).toString());
    }
    return String.join(",", keys);
  }
}
