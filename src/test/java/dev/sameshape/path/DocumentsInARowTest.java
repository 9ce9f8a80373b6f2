package dev.sameshape.path;

import static dev.sameshape.Wrapping.quoted;
import static dev.sameshape.contract.Inline.contract;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.function.Functions.list;
import static dev.sameshape.function.Functions.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.RandomJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Each of several documents in a row gives what it would give alone. */
class DocumentsInARowTest {
  private static List<String> documents(RandomJson source, Random random) {
    return Stream.generate(
            () ->
                switch (random.nextInt(8)) {
                  case 0 -> "[]";
                  case 1 -> "[" + source.object(3) + "," + source.object(3) + "]";
                  case 2 -> "{\"0\":" + source.object(2) + "}";
                  default -> source.object(4).toString();
                })
        .limit(2 + random.nextInt(3))
        .toList();
  }

  @Test
  void pathsGiveTheValuesOfEach() {
    int values = 0;
    for (int seed = 0; seed < 1000; seed++) {
      Random random = new Random(seed);
      RandomJson source = new RandomJson(random);
      List<String> documents = documents(source, random);
      String path = List.of("$", "$[*]", "$" + source.steps(), "a[?($.b)]").get(seed % 4);
      String[] columns = {path, "@", "$" + source.steps() + ".list()", "^.c.list()"};
      List<Object> all = new ArrayList<>();
      List<Object> rows = new ArrayList<>();
      int missing = 0;
      for (String document : documents) {
        all.addAll(list("json_get_all", document, path));
        for (Object row : explode(document, columns)) {
          rows.add(renumbered(row, rows.size()));
        }
        missing += list("json_missing", document, "$[*].a, b[*].c").size();
      }
      String row = String.join("\n", documents);
      assertThat(list("json_get_all", row, path)).as("%s in %s", path, row).isEqualTo(all);
      assertThat(explode(row, columns)).as("%s in %s", List.of(columns), row).isEqualTo(rows);
      assertThat(list("json_missing", row, "$[*].a, b[*].c")).as(row).hasSize(missing);
      values += all.size();
    }
    assertThat(values).isGreaterThan(1500);
  }

  private static List<Object> explode(String document, String[] paths) {
    return list("json_explode", Stream.concat(Stream.of(document), Stream.of(paths)).toArray());
  }

  private static List<Object> renumbered(Object row, int position) {
    List<Object> cells = new ArrayList<>((List<?>) row);
    cells.set(0, cells.get(0) == null ? null : position);
    return cells;
  }

  @Test
  void aContractGivesTheRowsOfEach() {
    int records = 0;
    for (int seed = 0; seed < 1500; seed++) {
      Random random = new Random(seed);
      RandomJson source = new RandomJson(random);
      List<String> documents = documents(source, random);
      String path = List.of("$", "$[*]", "$[1]", "a", "a[*]", "a.b").get(random.nextInt(6));
      String contract =
          contract(
              (seed % 4 == 0 ? "" : "'records': '" + path + "', ")
                  + (seed % 3 == 0 ? "'errorWhen': '$.c', " : "")
                  + (seed % 5 == 0 ? "'extendInfo': 'rest'" : "'closed': " + (seed % 5 == 1)),
              "'b': {'required': true}, 'top': {'path': '$.名称', 'required': true}, 'l': {'path': 'c', 'isArr': true, 'props': {'top': {'path': '$.b'}}}");
      List<Object> expected = new ArrayList<>();
      int position = 0;
      for (int i = 0; i < documents.size(); i++) {
        for (Object row : list("contract_rows", documents.get(i), contract)) {
          expected.add(renumbered(row, position));
          position += ((List<?>) row).get(0) == null ? 0 : 1;
        }
      }
      String row = String.join("", documents);
      String payload = seed % 7 == 0 && row.matches("\\{.*}") ? quoted(row) : row;
      assertThat(lessIndexes(list("contract_rows", payload, contract)))
          .as("%s by %s", payload, contract)
          .isEqualTo(lessIndexes(expected));
      records += position;
    }
    assertThat(records).isGreaterThan(2000);
  }

  private static String lessIndexes(Object rows) {
    return rows.toString().replaceAll("\\$(\\[\\d+])+", "\\$");
  }

  @Test
  void anErrorPageHasItsPlaceAndTakesNoPosition() {
    String contract =
        contract("'records': 'd', 'errorWhen': '@.code != 0'", "'t': {'dataType': 'Int'}");
    String row = json("{'d':[{'t':1}]} {'error':'slow'} {'code':5,'d':[{'t':2}]} {'d':{'t':'x'}}");
    assertThat(list("contract_rows", row, contract))
        .map(Object::toString)
        .containsExactly(
            "[0, 1, []]",
            "[null, null, [[null, $[1], unrecognized, error]]]",
            "[null, null, [[null, $[2], unrecognized, code,d]]]",
            "[1, null, [[t, $[3].d[0].t, type, x]]]");
    assertThatThrownBy(() -> text("json_map", row, contract)).hasMessageContaining("no d in $[1]");
    assertThat(text("try_json_map", row, contract)).isNull();
  }

  @Test
  void aPositionCountsDocumentsThatAreObjects() {
    String row = json("{'day':1} {'id':2} {'id':3}");
    assertThat(text("json_get", row, "$[1].id")).isEqualTo("2");
    assertThat(list("json_explode", row, "id", "@", "$[0].day", "$.day"))
        .hasToString("[[0, 2, 1, null], [1, 3, 1, null]]");
    assertThat(list("json_missing", row, "id, $[*].day"))
        .containsExactly("$[0].id", "$[1].day", "$[2].day");
    assertThat(list("json_get_all", "[1,2] [3,4]", "$[1]")).containsExactly("2", "4");
  }

  @Test
  void outputOverTheLimitIsRefusedBeforeMuchOfItIsMade() {
    String page = "{\"big\":\"" + "x".repeat(100_000) + "\",\"d\":[" + "{},".repeat(999) + "{}]}";
    String contract = contract("'records': 'd'", "'big': {'path': '$.big'}");
    List<Object> rows = list("contract_rows", page.repeat(12), contract);
    assertThat(rows.size()).isLessThan(100);
    assertThat(rows.get(rows.size() - 1).toString()).contains("malformed", "limit");
  }
}
