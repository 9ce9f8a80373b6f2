package dev.sameshape.contract.map;

import static dev.sameshape.contract.Inline.contract;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.contract.Inline.violations;
import static dev.sameshape.function.Functions.list;
import static dev.sameshape.function.Functions.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How the records of a stream of changes are read. */
class ChangesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "'BOI='         | 12.50",
        "'+x4='         | -12.50",
        "'AA=='         | 0.00",
        "'1250'         | -26587.00",
        "12.5           | 12.50",
        "''             | null",
        "'12.50'        | type",
        "'BOI'          | type",
        "'f/////////8=' | type"
      })
  void readsKafkaConnectsDecimals(String value, String expected) {
    String contract = contract(null, "'n': {'dataType': 'Decimal(9,2)', 'base64Scale': 2}");
    String payload = "{'n': " + value + "}";

    if (expected.equals("type")) {
      assertThat(violations(payload, contract)).contains("type");
    } else {
      assertThat(text("json_map", json(payload), contract)).isEqualTo("{\"n\":" + expected + "}");
    }
  }

  @Test
  void aDeleteNeedsOnlyItsKeyAndItsVersion() {
    String contract =
        contract(
            "'key': 'k.id', 'latestBy': 'v', 'deleteWhen': '@.gone'",
            "'k': {'props': {'id': {'required': true}, 'x': {'required': true}}},"
                + " 'v': {'required': true}, 'name': {'required': true}");

    assertThat(violations("[{'gone': 1, 'k': {}}, {'k': {'id': 1, 'x': 1}, 'v': 1}]", contract))
        .isEqualTo(
            "[[k.id, $[0].k.id, missing, null], [v, $[0].v, missing, null],"
                + " [name, $[1].name, missing, null]]");
  }

  /** Each pair is an earlier and a later time, or version. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      12/31/23                        | 1/1/24                          | 2
      31.01.2024 10:00                | 01.02.2024 10:00                | 2
      Wed, 31 Jan 2024 10:00:00 GMT   | Thu, 01 Feb 2024 10:00:00 GMT   | 2
      Wed Jan 31 10:00:00 +0000 2024  | Thu Feb 01 10:00:00 +0000 2024  | 2
      January 31, 2024                | February 1, 2024                | 2
      31-JAN-24                       | 01-FEB-24                       | 2
      2024年9月30日                     | 2024年10月1日                     | 2
      2024/9/30                       | 2024/10/01                      | 1
      2024-03-01 9:05                 | 2024-03-01 10:05                | 1
      2024-03-01 11:00:00 AM          | 2024-03-01 01:00:00 PM          | 2
      2024/09/30 09:05:00             | 2024/10/01 09:05:00             | 0
      2024-03-01T10:00:00+02:00       | 2024-03-01T09:00:00.5Z          | 0
      2024.5                          | 20240301                        | 0
      10.0.1904                       | 10.0.1909                       | 0
      mysql-bin.000003                | mysql-bin.000010                | 0
      0/1634748                       | 0/16B3748                       | 0
      01HQWY5CG0-deca-1234            | 01HQWY5CG1                      | 0
      """)
  void aTimeThatDoesNotSortAsTextIsNoVersion(String earlier, String later, int reported) {
    String props = "'id': {}, 'v': {}, 'w': {'path': 'v'}";
    String contract = contract("'key': 'id', 'latestBy': 'v'", props);
    String payload = json("[{'id': 1, 'v': '%s'}, {'id': 1, 'v': '%s'}]".formatted(earlier, later));

    assertThat(list("contract_check", payload, contract))
        .hasSize(reported)
        .allSatisfy(each -> assertThat(each.toString()).startsWith("[v, ").contains(", order, "));
    assertThat(text("json_map", payload, contract)).contains(earlier, later);
  }

  @Test
  void anUnchangedValueOfAnyShapeBreaksNoRuleAndIsNotLeftOver() {
    String as = "'unchangedValues': '?', 'required': true";
    String contract =
        contract(
            "'key': 'id', 'closed': true",
            """
            'id': {}, 'n': {'dataType': 'Int', 'default': 5, %1$s}, 'l': {'isArr': true, %1$s},
            'm': {'isMap': true, %1$s}, 's': {'props': {'a': {}}, %1$s}, 'deep': {'path': 'd.e', %1$s}"""
                .formatted(as));
    String payload = "{'id': 1, 'n': '?', 'l': ['?'], 'm': '?', 's': '?', 'd': '?'}";

    for (String each : List.of(payload, payload.replace("'m': '?'", "'m': {'?': '?'}"))) {
      assertThat(violations(each, contract)).isEqualTo("[]");
      assertThat(text("json_map", json(each), contract))
          .isEqualTo(json("{'id':'1','n':null,'l':[],'m':{},'s':null,'deep':null}"));
    }
  }

  @ParameterizedTest
  @NullSource
  @ValueSource(strings = {"", " \n", "null"})
  void aTombstoneIsNoViolationOnlyWhereTheContractSaysSo(String payload) {
    String skipping = contract("'skipBlank': true", "'id': {}");

    assertThat(list("contract_check", payload, skipping)).isEmpty();
    assertThat(text("json_map", payload, skipping)).isNull();
    assertThat(list("contract_check", payload, contract(null, "'id': {}"))).hasSize(1);
  }
}
