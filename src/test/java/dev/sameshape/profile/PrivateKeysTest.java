package dev.sameshape.profile;

import static dev.sameshape.profile.Profiles.documents;
import static dev.sameshape.profile.Profiles.object;
import static dev.sameshape.profile.Profiles.rows;
import static dev.sameshape.profile.draft.Loading.assertLoads;
import static dev.sameshape.profile.draft.Loading.names;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sameshape.bytes.Bytes;
import dev.sameshape.function.Functions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrivateKeysTest {
  private static final String RECORD = "{\"id\":1,\"name\":\"x\"}";

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ann@shop.example",
        "+14155550123",
        "(415) 555-0123",
        "555-0123",
        "tel:+49 30 5550",
        "user_13800138000",
        "4111 1111 1111 1111",
        "123e4567-e89b-12d3-a456-426614174000",
        "tok_exampleEXAMPLEexample",
        "a1B2c3D4e5F6g7H8"
      })
  void oneInARecordIsNotStoredAndFoldsNothingElse(String key) {
    List<String> documents = new ArrayList<>(Collections.nCopies(50, RECORD));
    documents.add("{\"id\":2,\"name\":\"y\",\"" + key + "\":true}");
    String profile = Profiles.of(documents);
    assertThat(profile).doesNotContain(key);
    assertThat(rows("profile_paths", profile))
        .containsExactly(
            "$.id|51|51|51|0|1|[number]|Int",
            "$.name|51|51|51|0|1|[string]|String",
            "$.*|null|51|1|0|1|[boolean]|Boolean");
    String contract = Functions.text("profile_contract", profile);
    assertThat(names(contract, "")).hasToString("[id, name]");
    assertLoads(contract, documents);
    assertThat(Functions.text("json_map", documents.get(50), contract))
        .endsWith("\"extend_info\":{\"" + key + "\":true}}");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "customfield_10010",
        "sales_20240301",
        "2024-03-01",
        "x509CertificateSHA256Thumbprint",
        "ISO3166Alpha2CountryCode",
        "Q1FY2024Revenue",
        "TtlNtriesPerBkTxCd",
        "pk_customer_order_id",
        "members@odata.count",
        "icon@2x.png"
      })
  void namesAreKept(String key) {
    assertThat(PrivateKeys.isOne(Bytes.of(key))).isFalse();
  }

  @ParameterizedTest
  @CsvSource({"62, 24, 950", "62, 40, 995", "36, 32, 950", "16, 32, 995"})
  void findsRandomTokens(int alphabet, int length, int ofAThousand) {
    String letters = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    Random random = new Random(1);
    long found =
        IntStream.range(0, 1000)
            .mapToObj(
                i ->
                    String.join(
                        "", documents(length, j -> "" + letters.charAt(random.nextInt(alphabet)))))
            .filter(token -> PrivateKeys.isOne(Bytes.of(token)))
            .count();
    assertThat(found).isGreaterThanOrEqualTo(ofAThousand);
  }

  @Test
  void aKeyAmongManyPrivateOnesIsTakenForOne() {
    String map = object(20, i -> "\"" + (i == 0 ? "ann at home" : i + "@shop.example") + "\":1");
    assertThat(Profiles.of(map)).doesNotContain("ann", "shop");
  }

  @Test
  void aRecordStaysOneInAnyMergeAndBesideAnyNumberOfThem() {
    List<String> documents =
        new ArrayList<>(documents(6000, i -> "{\"id\":1,\"u" + i + "@shop.example\":2}"));
    documents.add("{\"ann@shop.example\":[3]}");
    String whole = Profiles.of(documents);
    assertThat(rows("profile_paths", whole)).hasSize(2).first().asString().startsWith("$.id|");
    List<String> days =
        new ArrayList<>(
            List.of(
                Profiles.of(documents.subList(0, 1)),
                Profiles.of(documents.subList(1, 6000)),
                Profiles.of(documents.get(6000))));
    for (int turn = 0; turn < 3; turn++) {
      Collections.rotate(days, 1);
      assertThat(Profiles.aggregate("profile_merge", days)).isEqualTo(whole);
    }
    assertThat(Functions.text("profile_array_keys", whole)).isEmpty();
  }

  @Test
  void theyComeAndGoWithNoBreakingChange() {
    String with = Profiles.of("{\"id\":1,\"name\":\"x\",\"+14155550123\":1}");
    assertThat(rows("profile_drift", Profiles.of(RECORD), with))
        .containsExactly("$.*|added|null|Int|false");
    assertThat(rows("profile_drift", with, Profiles.of(RECORD)))
        .containsExactly("$.*|removed|Int|null|false");
  }
}
