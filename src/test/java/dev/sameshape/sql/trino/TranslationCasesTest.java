package dev.sameshape.sql.trino;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.tree.DataException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Runs {@code trino/cases.txt}, which pins the text of translations; the differential test checks
 * their meaning. A case is a title after {@code #}, a script, and after {@code =>} its translation
 * or the start of its refusal. The table {@code t} is the reference's; others are not declared.
 */
class TranslationCasesTest {
  private static final Map<String, String> OPTIONS = Map.of("ddl", Reference.DDL);

  @TestFactory
  Stream<DynamicTest> cases() throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/trino/cases.txt")) {
      String text = new String(in.readAllBytes(), UTF_8).replace("\r\n", "\n");
      return Stream.of(text.strip().split("\n\n", -1)).map(TranslationCasesTest::test);
    }
  }

  private static DynamicTest test(String written) {
    String[] titled = written.split("\n", 2);
    String[] sides = titled[1].split("\n=>\n", 2);
    return DynamicTest.dynamicTest(
        titled[0],
        () -> {
          try {
            assertThat(new TrinoTranslator(OPTIONS).translate(sides[0])).isEqualTo(sides[1]);
          } catch (DataException refusal) {
            assertThat(refusal).hasMessageStartingWith(sides[1]);
          }
        });
  }
}
