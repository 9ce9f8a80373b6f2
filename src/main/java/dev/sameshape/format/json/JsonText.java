package dev.sameshape.format.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamWriteConstraints;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.bytes.Utf8;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes JSON with Jackson, where the speed of a row is not at stake. */
public final class JsonText {
  /** What writes one value. */
  public interface Content {
    void writeTo(JsonGenerator json) throws IOException;
  }

  /** Our readers have set the limits. */
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
          .streamWriteConstraints(
              StreamWriteConstraints.builder().maxNestingDepth(Integer.MAX_VALUE).build())
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNestingDepth(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxStringLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private JsonText() {}

  public static Bytes of(Content content) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (JsonGenerator json = FACTORY.createGenerator(out)) {
      content.writeTo(json);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return Bytes.of(out.toByteArray());
  }

  /** A value, as {@link #write} takes it, on one line. */
  public static Bytes compact(@Nullable Object value) {
    return of(json -> write(value, json));
  }

  public static Bytes indented(@Nullable Object value) {
    return of(json -> write(value, json.useDefaultPrettyPrinter()));
  }

  /** Writes null, a number, a Boolean, a collection or a map of these, or anything else as text. */
  public static void write(@Nullable Object value, JsonGenerator json) throws IOException {
    if (value instanceof Map) {
      json.writeStartObject();
      for (Map.Entry<?, ?> member : ((Map<?, ?>) value).entrySet()) {
        json.writeFieldName(member.getKey().toString());
        write(member.getValue(), json);
      }
      json.writeEndObject();
    } else if (value instanceof Collection) {
      json.writeStartArray();
      for (Object item : (Collection<?>) value) {
        write(item, json);
      }
      json.writeEndArray();
    } else if (value == null || value instanceof Number || value instanceof Boolean) {
      json.writeObject(value);
    } else {
      json.writeString(
          value instanceof Bytes ? Utf8.decodeWithHalfPairs((Bytes) value) : value.toString());
    }
  }

  /** Indents JSON for people, and changes no value. */
  public static Bytes indent(Bytes compact) {
    DefaultIndenter lines = new DefaultIndenter("  ", "\n");
    Separators separators =
        Separators.createDefaultInstance()
            .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
            .withObjectEmptySeparator("")
            .withArrayEmptySeparator("");
    return of(
        json -> {
          json.setPrettyPrinter(
              new DefaultPrettyPrinter(separators)
                  .withObjectIndenter(lines)
                  .withArrayIndenter(lines));
          try (JsonParser in = FACTORY.createParser(compact.toString())) {
            while (in.nextToken() != null) {
              if (in.currentToken().isNumeric()) {
                json.writeNumber(in.getText());
              } else {
                json.copyCurrentEvent(in);
              }
            }
          }
        });
  }
}
