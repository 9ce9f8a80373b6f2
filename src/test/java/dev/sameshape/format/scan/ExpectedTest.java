package dev.sameshape.format.scan;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a reader has read before changes no value and no error. */
class ExpectedTest {
  private final DocumentReader used = new DocumentReader();

  @ParameterizedTest
  @ValueSource(
      strings = {"{\"%1$s\":1,\"b%1$s\":2}", "{\n  \"a\": 1,\n  \"%s\": 2\n}", "<%1$s>1</%1$s>"})
  void oneOtherByteIsSeenWhereverItStands(String form) {
    Format format = form.startsWith("<") ? Format.XML : Format.JSON;
    for (int length = 1; length < 48; length++) {
      String usual = form.formatted("k".repeat(length));
      for (int at = 0; at < usual.length(); at++) {
        for (String rest : new String[] {"x" + usual.substring(at + 1), ""}) {
          String other = usual.substring(0, at) + rest;
          read(used, usual, format);
          assertThat(read(used, other, format))
              .as(other)
              .isEqualTo(read(new DocumentReader(), other, format));
        }
      }
    }
  }

  @Test
  void moreKeysThanAreKeptComeOutAsTheyWentIn() {
    Random random = new Random(3);
    for (int row = 0; row < 60; row++) {
      int first = random.nextInt(3) * 700;
      String document =
          IntStream.range(first, first + 1 + random.nextInt(3000))
              .mapToObj(key -> "\"k%d\":{\"a\":%1$d,\"b%d\":0}".formatted(key, key % 7))
              .collect(joining(",", "{", "}"));
      assertThat(read(used, document, Format.JSON)).isEqualTo(document);
    }
  }

  private static String read(DocumentReader reader, String document, Format format) {
    try {
      return reader.read(Document.text(document), ReadOptions.of(format))
          ? JsonWriter.text(reader.tree(), reader.tree().root(), Limits.newBuffer()).toString()
          : "";
    } catch (DataException fault) {
      return fault.getMessage();
    }
  }
}
