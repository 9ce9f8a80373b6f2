package dev.sameshape.format;

import static dev.sameshape.function.Functions.text;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.Mutations;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What senders write beside the standards. */
class LeniencyTest {
  private static final Map<String, String> STRICT = Map.of("strict", "true");

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      {'a': 'say "九"', 'b': 'it\\'s\\n'} | {"a":"say \\"九\\"","b":"it's\\n"}
      ["it\\'s", 'a\\xa0b']                | ["it's","a\u00a0b"]
      ['\\U0001f600', '\\Users']          | ["😀","\\\\Users"]
      ["it's\\xa0\\x41\\n\\U0001f600"]    | ["it's\u00a0A\\n😀"]
      {"k\\xe9": "a\\\\xa0"}              | {"ké":"a\\\\xa0"}
      ["bin\\x64", "\\x3d"] | ["bin\\\\x64","="]
      ["D:\\x64", "..\\x86\\dir", "\\xe9"] | ["D:\\\\x64","..\\\\x86\\\\dir","é"]
      [True, False, None]                  | [true,false,null]
      [NaN, Infinity, -Infinity]           | ["NaN","Infinity","-Infinity"]
      ["C:\\dir\\users\\x41\\九"]          | ["C:\\\\dir\\\\users\\\\x41\\\\九"]
      {"a":1} {"a":2}[3]                   | [{"a":1},{"a":2},[3]]
      """)
  void readsJsonAsItWasMeant(String written, String meant) {
    assertThat(text("json_normalize", written, "")).isEqualTo(meant);
    assertThat(text("json_error", written, STRICT)).startsWith("malformed JSON at line 1");
  }

  @Test
  void aValueThatNoPathNeedsIsAsLenient() {
    assertThat(text("json_get", "{'x': {'k\\'': [None, '}', NaN]}, 'a': True}", "a"))
        .isEqualTo("true");
  }

  @Test
  void whatIsCutOffOrUnclearStaysAnError() {
    for (String json :
        List.of(
            "{'a': 'b",
            "{\"a\":1}{\"a\":",
            "[\"a\\",
            "[Non]",
            "[Truer]",
            "{a:1}",
            "1 2",
            "{},{}",
            "[-NaN]")) {
      assertThat(text("json_error", json)).as(json).startsWith("malformed JSON");
    }
    for (String xml :
        List.of(
            "<r>a & b</r>",
            "<r>&nbsp</r>",
            "<r>\0</r>",
            "<r>&#55357;</r>",
            "<r>&#55357;&#65;</r>",
            "<r>&#56832;</r>")) {
      assertThat(text("xml_error", xml)).as(xml).startsWith("malformed XML");
      assertThat(text("xml_error", "<!DOCTYPE r []>" + xml)).as(xml).startsWith("malformed XML");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a&nbsp;&euro;&thetasym;|a\u00a0€ϑ",
        "a\u0001\u001Bb|a\u0001\u001Bb",
        "&#xD83D;&#xDE00;|😀"
      })
  void readsXmlAsItWasMeantOnBothRoutes(String written, String meant) {
    for (String prolog : List.of("", "<!DOCTYPE r [<!ENTITY e 'x'>]>")) {
      String xml = prolog + "<r a='" + written + "'>" + written + "</r>";
      assertThat(text("xml_get", xml, "r")).isEqualTo(meant);
      assertThat(text("xml_get", xml, "r._a")).isEqualTo(meant);
      assertThat(text("xml_error", xml, STRICT)).startsWith("malformed XML");
    }
  }

  @Test
  void aDeclaredEntityWins() {
    assertThat(text("xml_get", "<!DOCTYPE r [<!ENTITY nbsp '_'>]><r>&nbsp;&copy;</r>", "r"))
        .isEqualTo("_©");
  }

  @ParameterizedTest
  @CsvSource({"gb2312,GB18030,喆€", "Shift_JIS,windows-31j,①髙", "euc-kr,x-windows-949,똠"})
  void readsTheSupersetOfADeclaredEncoding(String label, String actual, String name) {
    byte[] xml =
        ("<?xml version='1.0' encoding='" + label + "'?><n>" + name + "</n>")
            .getBytes(Charset.forName(actual));
    assertThat(text("xml_get", xml, "n")).isEqualTo(name);
    assertThat(text("xml_error", xml, STRICT)).isNull();
  }

  @Test
  void survivesMutatedPayloads() {
    List<String> tokens =
        List.of(
            "'",
            "\"",
            "\\",
            "\\x",
            "\\u",
            "None",
            "NaN",
            "{",
            "}",
            "[",
            "]",
            "<",
            "&",
            "&#55357;",
            "%",
            "=",
            ",",
            "\t",
            "\n",
            "\0",
            "é");
    Random random = new Random(5);
    for (int i = 0; i < 10_000; i++) {
      String seed = PayloadFuzzer.SEEDS.get(i % PayloadFuzzer.SEEDS.size());
      PayloadFuzzer.fuzzerTestOneInput(Mutations.mutate(seed.getBytes(UTF_8), tokens, random));
    }
  }
}
