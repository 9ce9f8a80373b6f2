package dev.sameshape.profile.draft;

import static dev.sameshape.profile.draft.Loading.assertLoads;
import static dev.sameshape.profile.draft.Loading.field;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.function.Functions;
import dev.sameshape.profile.Profiles;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What drafts make of values that a careless one would lose or change. */
class KeptValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v         | 1.1  | 1.10 | String
          v         | 1.50 | 2.25 | Decimal(38,6)
          v         | 1.5  | 2.25 | Decimal(38,6)
          v         | .5   | 0.5  | String
          v         | 1    | true | String
          unitPrice | 1.1  | 1.10 | Decimal(38,6)
          sku_price | 5    | 5.00 | Decimal(38,6)
          金额      | 1.1  | 1.10 | Decimal(38,6)
          amount    | 15   | 1.200 | String
          amount    | 950  | 3.361 | String
          Betrag    | 1.200 | 2.500 | String
          icd       | 250.01 | 401.9 | String
          people    | 11.989 | 3.360 | String
          people    | 11.989 | 0.361 | Decimal(38,6)
          people    | 11.989 | 3.36 | Decimal(38,6)
          weight    | 11.989 | 3.360 | Decimal(38,6)
          version   | 1.10 | 1.11 | String
          tax_code  | 1.1  | 1.2  | String
          """)
  void textsAreDecimalsOnlyWhereThatChangesNone(String key, String a, String b, String type) {
    String document = "<" + key + ">%s</" + key + ">";
    String profile = Profiles.of(document.formatted(a), document.formatted(b));
    assertThat(field(Functions.text("profile_contract", profile), key))
        .contains("dataType:" + type + ",");
  }

  /** Two samples, and what their draft makes of the second. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {"t":"gone"}            | {"t":"[404]"}                | {"t":"[404]"}
          {"t":""}                | {"t":"[404]"}                | {"t":[404]}
          <t>[]</t>               | <t>["a","b"]</t>             | {"t":["a","b"]}
          {"t":"<p>x</p>"}        | {"t":"<p>a <b>b</b></p>"}    | {"t":"<p>a <b>b</b></p>"}
          {"t":"<o><n>x</n></o>"} | {"t":"<o><n>y</n></o>"}      | {"t":{"o":{"n":"y"}}}
          <t>water</t>            | <t a="1">CO<sub>2</sub></t>  | {"t":"CO<sub>2</sub>","t_a":"1"}
          {"l":[{"n":1}]}         | {"l":{"1041":{"n":2}}}       | {"l":[{"key":"1041","n":2}]}
          {"l":{"1041":{"n":2}}}  | {"l":[{"n":1}]}              | {"l":[{"key":null,"n":1}]}
          {"l":["a"]}             | {"l":{"1041":"b"}}           | {"l":[{"key":"1041","value":"b"}]}
          {"l":["a"]}             | {"l":{"0":"b","2":"c"}}      | {"l":["b","c"]}
          {"m":5}                 | {"m":{"1041":2}}             | {"m":"{\\"1041\\":2}"}
          <e>{"n":1}</e>          | <e a="x">{"n":2}</e>         | {"e":{"n":2,"a":"x"}}
          <e>gone</e>             | <e a="x">{"n":2}</e>         | {"e":"{\\"n\\":2}","e_a":"x"}
          <p>9</p>                | <p>10<tax>2</tax></p>        | {"p":{"value":"10","tax":"2"}}
          <r/>                    | <r><w>5</w><w u="g">6</w></r> | {"r":{"w":[{"value":"5","u":null},{"value":"6","u":"g"}]}}
          <r><n>1</n><m:n>2</m:n></r> | <r><m:n>3</m:n></r>      | {"r":{"n":null,"m_n":"3"}}
          <r><n>1</n><m:n>2</m:n></r> | <r><x><m:n>3</m:n></x></r> | {"r":{"x":{"n":"3"},"n":null,"m_n":null}}
          """)
  void mixedShapesLoadWhole(String first, String second, String mapped) {
    String contract = Functions.text("profile_contract", Profiles.of(first, second));
    assertLoads(contract, List.of(first, second));
    assertThat(Functions.text("json_map", second, contract)).isEqualTo(mapped);
  }
}
