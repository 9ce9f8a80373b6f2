package dev.sameshape.contract.map;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.contract.Contract;
import dev.sameshape.contract.Conversion;
import dev.sameshape.contract.Field;
import dev.sameshape.contract.Violation;
import dev.sameshape.format.Document;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.format.json.TypedJson;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Kind;
import dev.sameshape.tree.Limits;
import dev.sameshape.value.Cells;
import dev.sameshape.value.Column;
import java.time.temporal.Temporal;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes a payload's records as JSON. JSON has nowhere to report a violation, so one that would
 * drop data is an error or, if lenient, a null in the place of what it costs.
 */
public final class JsonRecords implements RecordSink {
  public final PayloadMapper mapper;
  private final boolean lenient;
  private final ByteBuilder out = Limits.newBuffer();
  private JsonWriter json = new JsonWriter(out);
  private boolean hasResult;

  public JsonRecords(PayloadMapper mapper, boolean lenient) {
    this.mapper = mapper;
    this.lenient = lenient;
  }

  /** The JSON of a payload, which {@code mapping} hands to the mapper; valid until the next. */
  public @Nullable Bytes write(@Nullable Document payload, Consumer<RecordSink> mapping) {
    out.reset(payload == null ? 0 : payload.bytes().length());
    json = new JsonWriter(out).open(Kind.ARRAY);
    int firstRecord = json.mark();
    hasResult = true;
    mapping.accept(this);
    if (!hasResult) {
      return null;
    }
    return mapper.wasList() ? json.close(Kind.ARRAY).text() : out.from(firstRecord);
  }

  @Override
  public boolean wantsChecks() {
    return false;
  }

  @Override
  public boolean takesHalfPairs() {
    return true;
  }

  @Override
  public void violation(Violation violation) {
    if (!lenient) {
      throw new DataException(violation.toString());
    }
  }

  @Override
  public void lost(@Nullable Integer position, Violation violation) {
    hasResult = false;
    if (!violation.equals(PayloadMapper.BLANK)) {
      violation(violation);
    }
  }

  @Override
  public void blank() {
    hasResult = false;
  }

  @Override
  public void unreadable(DataException fault) {
    hasResult = false;
    if (!lenient) {
      throw fault;
    }
  }

  @Override
  public void record(int position, Contract contract, Cells row) {
    @Nullable Object[] values = RecordSink.values(row);
    List<Field> fields = contract.fields();
    json.open(Kind.OBJECT);
    for (int i = 0; i < fields.size(); i++) {
      Column column = fields.get(i).column();
      TypedJson.write(column.type(), values[i], json.key(column.key), JsonRecords::writePlain);
    }
    String extendInfo = contract.extendInfo();
    if (extendInfo != null) {
      json.key(Bytes.of(extendInfo)).json((Bytes) values[fields.size()]);
    }
    json.close(Kind.OBJECT);
  }

  /** Writes a number, a boolean or a time. */
  public static void writePlain(Object value, JsonWriter json) {
    if (value instanceof Temporal || Conversion.isNotFinite(value)) {
      json.string(Bytes.of(Conversion.text(value)));
    } else {
      json.json(Bytes.of(Conversion.text(value)));
    }
  }
}
