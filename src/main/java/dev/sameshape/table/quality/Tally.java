package dev.sameshape.table.quality;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Conversion;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.FieldRoute;
import dev.sameshape.contract.Policy;
import dev.sameshape.contract.Violation;
import dev.sameshape.contract.map.RecordSink;
import dev.sameshape.value.Cells;
import dev.sameshape.value.Column;
import dev.sameshape.value.IsoTime;
import dev.sameshape.value.Type;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.Temporal;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Counts one payload's violations, and what they are a share of, as rows for SQL to add up. A value
 * that must not repeat is a row of its own, since only SQL sees all payloads.
 */
public final class Tally implements RecordSink {
  public static final List<Column> COLUMNS =
      Arrays.asList(
          new Column("field", Type.STRING),
          new Column("item", Type.STRING),
          new Column("value", Type.STRING),
          new Column("n", Type.BIGINT),
          new Column("path", Type.STRING));

  // The items that are no rule.
  static final String PAYLOADS = "payloads";
  static final String RECORDS = "records";
  static final String REJECTED = "rejected_";

  /** Payloads that break a check that does not only warn, and those that break a strict one. */
  static final String FAULTY = "faulty";

  static final String FAILING = "failing";

  /** The structs that a field has, and so the values that each of its members could have. */
  static final String STRUCTS = "structs";

  /** The members of a list beyond the first. */
  static final String FURTHER = "further";

  static final String UNIQUE = "unique";
  static final String KEY = "key";
  static final String BLANK = "blank";

  /** A key with its latestBy, and the same with all else that the record holds. */
  public static final String VERSION = "version";

  public static final String CONTENT = "content";

  private static final Pattern NUMBER = Pattern.compile("-?[0-9]{1,38}(\\.[0-9]{1,38})?");

  private final Contract contract;
  private final Map<String, Policy> policies = new HashMap<>();
  private final List<FieldRoute> key;
  private final List<FieldRoute> latestBy;
  private final boolean isKeySensitive;

  /** For each version, what its last record holds. Within a payload, position settles a tie. */
  private final Map<String, String> versions = new LinkedHashMap<>();

  /** What the next record holds beside its values. */
  private final StringBuilder marks = new StringBuilder();

  private final Map<List<@Nullable String>, Count> counts = new LinkedHashMap<>();
  private Consumer<@Nullable Object[]> sink = row -> {};

  private static final class Count {
    long n;
    @Nullable String path;
  }

  public Tally(Contract contract) {
    this.contract = contract;
    Field.withMembers(contract.fields())
        .forEach(field -> policies.put(field.fullName(), field.policy));
    key = FieldRoute.toEach(contract.tableRules.key, contract.fields());
    isKeySensitive = key.stream().anyMatch(part -> part.last().sensitive);
    latestBy = FieldRoute.toEach(contract.tableRules.latestBy, contract.fields());
  }

  /** Gives the rows for the payload that {@code mapping} maps into this. */
  public void count(Consumer<RecordSink> mapping, Consumer<@Nullable Object[]> rows) {
    sink = rows;
    counts.clear();
    versions.clear();
    marks.setLength(0);
    add(null, PAYLOADS, 1);
    mapping.accept(this);
    counts.forEach((item, count) -> emit(item.get(0), item.get(1), null, count.n, count.path));
    versions.forEach(
        (version, content) -> {
          emit(null, VERSION, version, 1, null);
          emit(null, CONTENT, version + content, 1, null);
        });
  }

  private Count add(@Nullable String field, String item, long n) {
    Count count = counts.computeIfAbsent(Arrays.asList(field, item), first -> new Count());
    count.n += n;
    return count;
  }

  private void emit(
      @Nullable String field,
      @Nullable String item,
      @Nullable String value,
      long n,
      @Nullable String path) {
    sink.accept(
        new @Nullable Object[] {
          Bytes.ofNullable(field),
          Bytes.ofNullable(item),
          Bytes.ofNullable(value),
          n,
          Bytes.ofNullable(path)
        });
  }

  @Override
  public boolean wantsChecks() {
    return true;
  }

  @Override
  public void violation(Violation violation) {
    note(violation, policies.getOrDefault(violation.field(), Policy.STRICT));
  }

  @Override
  public void lost(@Nullable Integer position, Violation violation) {
    Count rejected = add(null, REJECTED + violation.rule(), 0);
    // Several documents in a row are still one payload.
    if (position != null || rejected.n == 0) {
      rejected.n++;
      note(violation, contract.tableRules.rejects);
    }
  }

  private void note(Violation violation, Policy policy) {
    Count count = add(violation.field(), violation.rule().toString(), 1);
    if (count.path == null || violation.path().compareTo(count.path) < 0) {
      count.path = violation.path();
    }
    if (!policy.onlyWarns) {
      add(null, FAULTY, 0).n = 1;
    }
    if (policy.isStrict()) {
      add(null, FAILING, 0).n = 1;
    }
  }

  @Override
  public void blank() {
    add(null, BLANK, 0).n = 1;
  }

  @Override
  public void deletion() {
    marks.append('-');
  }

  @Override
  public void unchanged(Field field) {
    marks.append(field.name()).append('=');
  }

  @Override
  public void record(int position, Contract mapped, Cells row) {
    @Nullable Object[] values = RecordSink.values(row);
    add(null, RECORDS, 1);
    countMembers(contract.fields(), values);
    countKey(values);
    marks.setLength(0);
  }

  private void countMembers(List<Field> fields, @Nullable Object[] values) {
    for (int i = 0; i < fields.size(); i++) {
      countValue(fields.get(i), values[i]);
    }
  }

  private void countValue(Field field, @Nullable Object value) {
    if (value instanceof List || value instanceof Map) {
      Collection<?> members = value instanceof Map ? ((Map<?, ?>) value).values() : (List<?>) value;
      if (members.size() > 1) {
        add(field.fullName(), FURTHER, members.size() - 1L);
      }
      members.forEach(member -> countValue(field, member));
    } else if (value instanceof Object[]) {
      add(field.fullName(), STRUCTS, 1);
      countMembers(field.members(), (Object[]) value);
    } else if (value != null
        && field.isUnique()
        && !(value instanceof Bytes && ((Bytes) value).isBlank())) {
      emit(field.fullName(), UNIQUE, shown(Conversion.text(value), field.sensitive), 1, null);
    }
  }

  /** As in the views, a record has no key if that lacks a required part, or all. */
  private void countKey(@Nullable Object[] values) {
    StringBuilder text = new StringBuilder();
    for (FieldRoute part : key) {
      if (!append(part, values, Conversion::text, text) && part.last().isRequired()) {
        return;
      }
    }
    if (text.length() == key.size()) {
      return;
    }
    emit(null, KEY, shown(text.toString(), isKeySensitive), 1, null);
    if (!latestBy.isEmpty()) {
      latestBy.forEach(part -> append(part, values, Tally::rank, text));
      spell(values, marks);
      versions.put(shown(text.toString(), isKeySensitive), digest(marks.toString()));
    }
  }

  /** SQL only asks which values are equal, and a digest tells that too. */
  private static String shown(String value, boolean isSensitive) {
    return isSensitive ? digest(value) : value;
  }

  private static String digest(String text) {
    return UUID.nameUUIDFromBytes(text.getBytes(UTF_8)).toString();
  }

  /** Appends one part of a key or a version, and says whether it has a value that is not blank. */
  private static boolean append(
      FieldRoute part,
      @Nullable Object[] record,
      Function<Object, String> spelling,
      StringBuilder text) {
    int start = text.append('|').length();
    part.forEachValue(
        record,
        value -> {
          if (!(value instanceof Bytes && ((Bytes) value).isBlank())) {
            spell(spelling.apply(value), text);
          }
        });
    return text.length() > start;
  }

  /** The views take 007 and 7.0 for one version, and so two spellings of one time. */
  private static String rank(Object value) {
    String text = Conversion.text(value).trim();
    if (NUMBER.matcher(text).matches()) {
      return new BigDecimal(text).stripTrailingZeros().toPlainString();
    }
    Temporal time = IsoTime.parse(Bytes.of(text));
    if (time instanceof OffsetDateTime) {
      return Instant.from(time).toString();
    } else if (time instanceof LocalDate) {
      time = ((LocalDate) time).atStartOfDay();
    }
    return time == null ? text : Conversion.instant(time).toString();
  }

  /** Appends a value, so that no other gives the same text. */
  private static void spell(@Nullable Object value, StringBuilder text) {
    if (value instanceof Object[] || value instanceof List) {
      text.append('[');
      (value instanceof List ? (List<?>) value : Arrays.asList((Object[]) value))
          .forEach(member -> spell(member, text));
      text.append(']');
    } else if (value instanceof Map) {
      Map<String, @Nullable Object> sorted = new TreeMap<>();
      ((Map<?, ?>) value).forEach((name, member) -> sorted.put(String.valueOf(name), member));
      spell(new Object[] {sorted.keySet().toArray(), sorted.values().toArray()}, text);
    } else {
      String written = value == null ? null : Conversion.text(value);
      text.append(written == null ? "-" : written.length() + ":" + written);
    }
  }
}
