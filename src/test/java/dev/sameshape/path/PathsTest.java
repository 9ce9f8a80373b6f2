package dev.sameshape.path;

import static dev.sameshape.function.Functions.call;
import static dev.sameshape.function.Functions.list;
import static dev.sameshape.function.Functions.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.jayway.jsonpath.JsonPath;
import com.jayway.jsonpath.JsonPathException;
import com.jayway.jsonpath.PathNotFoundException;
import dev.sameshape.RandomJson;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.function.Functions;
import dev.sameshape.tree.CallException;
import dev.sameshape.tree.Limits;
import dev.sameshape.tree.Tree;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PathsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {"a":[[1,2],3]}                   ; a                  ; [[1,2], 3]
          {"a":[[1,2],3]}                   ; a[0]               ; [[1,2]]
          {"a":[[1,2],3]}                   ; a[0][*]            ; [1, 2]
          {"a":[[{"b":1}],{"b":2}]}         ; a.b                ; [1, 2]
          {"a":[{"b":[1,2]},{"b":3}]}       ; a.b[-1]            ; [2, 3]
          {"a":null}                        ; a[0]               ; []
          {"a":[null]}                      ; a                  ; [null]
          {"a":1,"b":2,"c":3}               ; ['c', "a"]         ; [3, 1]
          {"a":{"_u":1,"b":null,"c":2}}     ; a.*                ; [1, 2]
          {"a":{"a":{"b":1},"b":2}}         ; ..a..b             ; [1, 2]
          {"a":{"_VALUE":null,"_u":1}}      ; a                  ; [null]
          {"a.b":{"c":[1]}}                 ; ..c.path()         ; [$['a.b'].c]
          {"a":[1,2]}                       ; a.key()            ; [a, a]
          [1]                               ; $.key()            ; []
          {"list":{"key":1}}                ; list.key           ; [1]
          {"it's":1}                        ; ['it\\'s']         ; [1]
          {"ชื่อ":1}                          ; ชื่อ                 ; [1]
          ["1e1","10.0","x",9,null]         ; [?(@ == 10)]       ; [1e1, 10.0]
          ["1e1","x",9]                     ; [?(@ != 10)]       ; [9]
          ["1e3000000000","-1e3000000000"]  ; [?(5 < @)]         ; [1e3000000000]
          ["b","a","é"]                     ; [?(@ >= "b")]      ; [b, é]
          [{"t":[1,5],"n":1},{"t":2,"n":2}] ; [?(@.t > 4)].n     ; [1]
          [{"x":0,"n":1},{"x":null,"n":2}]  ; [?(!@.x)].n        ; [2]
          [{"a":1,"n":1},{"b":1,"c":1,"n":2},{"b":1,"n":3}] ; [?(@.a || @.b && (@.c))].n ; [1, 2]
          [{"a":1,"b":[2,"1"],"n":1},{"a":1,"b":1.0,"n":2}] ; [?(@.a == @.b)].n ; [1]
          [{"a":[null],"b":[null],"n":1},{"n":2}] ; [?(@.a == @.b)].n ; []
          {"new":[3,2],"old":[2,1]}         ; old[?(!(@ == $.new))] ; [1]
          [{"on":true,"n":1},{"on":false}]  ; [?(@.on == true)].n ; [1]
          """)
  void values(String json, String path, String values) {
    assertThat(list("json_get_all", json, path)).hasToString(values);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          a[            ; expected a position
          a[1:2]        ; expected ] but found ':'
          a.length()    ; the only functions
          a.list().b    ; may only stand last
          ^.a           ; only a column
          $ref          ; ['$ref']
          a[?(@.b = 1)] ; == != <
          a[?(@.b == x)] ; a string in quotes
          a[?(@.b != @.c)] ; only == compares two paths
          a[?(@.b == null)] ; !@.name
          ` `           ; it is empty
          """)
  void anInvalidPathFailsAtPlanning(String path, String advice) {
    assertThatThrownBy(() -> text("try_json_get", null, path))
        .isInstanceOf(CallException.class)
        .hasMessageContaining(advice);
  }

  @Test
  void aPrefixedStepTakesOnlyWhatWasWrittenSo() {
    String xml = "<r><dc:t>1</dc:t><m:t>2</m:t><m:t>3</m:t><m:o><m:t>4</m:t></m:o></r>";
    assertThat(call("xml_explode", xml, "r", "dc:t", "m:t[1]", "t.list()", "..m:t.list()"))
        .hasToString("[[0, 1, 3, [\"1\",\"2\",\"3\"], [\"2\",\"3\",\"4\"]]]");
    assertThat(call("xml_explode", xml, "..m:o.t", "^m:o.^.dc:t")).hasToString("[[0, 1]]");
  }

  @Test
  void aRowThatIsAnArrayIsOneValue() {
    assertThat(call("json_explode", "{\"m\":[[1,2],[3]]}", "m", "@", "@[0]", "^Nowhere.x"))
        .hasToString("[[0, [1,2], 1, null], [1, [3], 3, null]]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {"o":[{"t":1},{}]}        ; o.t         ; [$.o[1].t]
          {"o":[]}                  ; o.t         ; [$.o.t]
          {"o":[]}                  ; o[*].t      ; []
          {"p":null}                ; p.o[*].t    ; [$.p.o[*].t]
          {"o":[null,{"i":{}}]}     ; o[*].i[*].s ; [$.o[0].i[*].s, $.o[1].i[0].s]
          {"t":["x"," "]}           ; t           ; [$.t[1]]
          [{"a":1},{}]              ; b,a         ; [$[0].b, $[1].b, $[1].a]
          {"w":"5","a b":{}}        ; w._VALUE,['a b'] ; [$['a b']]
          """)
  void missing(String json, String required, String places) {
    assertThat(list("json_missing", json, required)).hasToString(places);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      quoteCharacter = '`',
      textBlock =
          """
          {"a":[1.10,12345678901234567890.5]} ; $.a             ; [[1.10,12345678901234567890.5]]
          {"a":[1,2]}                         ; $.a[*]          ; [1,2]
          {"a":[1,2]}                         ; $.a.length()    ; [2]
          {"a":[1,2]}                         ; $.a.sum()       ; [3.0]
          {"a":[1,2,3]}                       ; $.a[?(@ in [1,3])] ; [1,3]
          {"a":null}                          ; $.a             ; [null]
          {"a":1}                             ; $.b.c           ; []
          {"a":{"b":1}}                       ; $.a[0].b        ; []
          """)
  void jsonPathFollowsJayway(String json, String path, String matches) {
    assertThat(text("json_path", json, path)).isEqualTo(matches);
  }

  @Property(tries = 4000, seed = "9")
  void jsonPathAgreesWithJaywayOnPlainMaps(@ForAll Random random) throws Exception {
    List<String> steps =
        List.of(
            ".a",
            ".b",
            ".名称",
            ".*",
            "..a",
            "..['a','b']",
            "[0]",
            "[*]",
            "['a','c']",
            "[?(@.a)]",
            "[?(@.a == @.b)]");
    // Jayway's own drops matches if a step follows one of these.
    List<String> scans = List.of("..*", "..[0]", "..[?(@.a)]", "..[?(@.a != 1)]", "..[?(@ > 1)]");
    String last = random.nextInt(3) == 0 ? scans.get(random.nextInt(scans.size())) : "";
    String path =
        random
            .ints(1 + random.nextInt(3), 0, steps.size())
            .mapToObj(steps::get)
            .collect(Collectors.joining("", "$", last));
    String document = new RandomJson(random).object(4).toString();
    ObjectMapper jackson = new ObjectMapper();
    Object expected;
    try {
      Object found = JsonPath.read(jackson.readValue(document, Object.class), path);
      expected = JsonPath.isPathDefinite(path) ? Collections.singletonList(found) : found;
    } catch (PathNotFoundException absent) {
      expected = List.of();
    } catch (JsonPathException failed) {
      assertThat(text("try_json_path", document, path)).isNull();
      return;
    }
    assertThat(jackson.readValue(text("json_path", document, path), Object.class))
        .isEqualTo(expected);
  }

  @Property(tries = 2000, seed = "8")
  void anObjectAndAListOfOneGiveTheSameAnswer(@ForAll Random random) {
    RandomJson json = new RandomJson(random);
    ObjectNode document = json.object(4);
    String wrapped = wrapSome(document.deepCopy(), random).toString();
    // Containers are left out of the answer, since their text shows the wrapping itself.
    String path = "$" + json.steps();
    assertThat(scalars(list("json_get_all", wrapped, path)))
        .isEqualTo(scalars(list("json_get_all", document.toString(), path)));
    String required = json.name() + (random.nextBoolean() ? "[*]." : ".") + json.name();
    assertThat(list("json_missing", wrapped, required))
        .hasSameSizeAs(list("json_missing", document.toString(), required));
  }

  private static List<String> scalars(List<?> values) {
    return values.stream()
        .map(value -> String.valueOf(value).replaceFirst("^[\\[{].*", "{}"))
        .toList();
  }

  private static JsonNode wrapSome(JsonNode node, Random random) {
    node.forEach(child -> wrapSome(child, random));
    if (node instanceof ObjectNode object) {
      for (var member : List.copyOf(object.properties())) {
        JsonNode value = member.getValue();
        if (!value.isArray()
            && !value.isNull()
            && !member.getKey().equals("_VALUE")
            && random.nextBoolean()) {
          object.putArray(member.getKey()).add(value);
        }
      }
    }
    return node;
  }

  @Property(tries = 3000, seed = "9")
  void skippingWhatNoPathNeedsChangesNoAnswer(@ForAll Random random) {
    RandomJson json = new RandomJson(random);
    Bytes document = Bytes.of(json.object(4).toString());
    String start = List.of("@", "^", "^.^", "^a", "$").get(random.nextInt(5));
    String column = start + (random.nextInt(4) == 0 ? "" : json.steps()) + ".list()";
    Explosion explosion =
        new Explosion(
            "$" + json.steps(), random.nextInt(4) == 0 ? List.of() : List.of(column, "@.path()"));
    DocumentReader reader = new DocumentReader();
    reader.read(Document.text(document), ReadOptions.of(Format.JSON).with(explosion.selection()));
    List<String> selected = rows(explosion, reader.tree());
    reader.read(Document.text(document), ReadOptions.of(Format.JSON));
    assertThat(selected).isEqualTo(rows(explosion, reader.tree()));
  }

  private static List<String> rows(Explosion explosion, Tree tree) {
    List<String> rows = new ArrayList<>();
    explosion.explode(tree, Limits.newBuffer(), cells -> rows.add(Arrays.toString(cells)));
    return rows;
  }

  @Test
  void valuesComeInTheOrderOfTheDocument() {
    String xml = "<l n='0'><a><v>1</v></a><b><v>2</v></b><a><v>3</v></a></l>";
    for (String path : List.of("$..v", "l.*.v")) {
      assertThat(Functions.text("xml_get", xml, path + ".list()")).isEqualTo("[\"1\",\"2\",\"3\"]");
    }
    assertThat(Functions.text("xml_get", "<l n='0'>t<a/><b/><a/></l>", "l.*.list()"))
        .isEqualTo("[\"0\",\"t\",\"\",\"\",\"\"]");
    String json = "{\"a\":0,\"b\":{\"v\":1},\"a\":{\"v\":2}}";
    assertThat(Functions.call("json_explode", json, "$..v", "@")).hasToString("[[0, 1], [1, 2]]");
    assertThat(Functions.call("json_explode", json, "$..v", "@", "$.a.x"))
        .hasToString("[[0, 1, null], [1, 2, null]]");
  }

  @Test
  void jaywayComparesListsOfNumbersByValue() {
    assertThat(
            Functions.text(
                "json_path", "[{\"l\":[1.50,2]},{\"l\":[1.51,2]}]", "$[?(@.l == [1.50,2])]"))
        .isEqualTo("[{\"l\":[1.50,2]}]");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      textBlock =
          """
          $..[*].n             ; [4,1,2,3]
          $..*.n               ; [4,1,2,3]
          $..[1].n             ; [2]
          $..[-1].n            ; [3]
          $..[1].m.k           ; [6]
          $..[?(@.n != 2)].n   ; [1,3,4]
          $.l[?(@.m)]..*.k     ; [5,6]
          $[?(6 in @..m.k)].o.n ; [4]
          $..[*].n.sum()       ; [10.0]
          $.max($.l..[:2].n)   ; [2.0]
          $.l.append(7)..n     ; [[{"n":1,"m":{"k":5}},{"n":2,"m":{"k":6}},{"n":3},7],1,2,3]
          $.l.append(7)        ; [[{"n":1,"m":{"k":5}},{"n":2,"m":{"k":6}},{"n":3},7]]
          """)
  void aScanLosesNoMatchInAListOrAfterOne(String path, String matches) {
    String json =
        "{'l':[{'n':1,'m':{'k':5}},{'n':2,'m':{'k':6}},{'n':3}],'o':{'n':4}}".replace('\'', '"');
    assertThat(text("json_path", json, path)).isEqualTo(matches);
  }

  @Property(tries = 500, seed = "10")
  void stepsAfterAScanApplyToEachOfItsMatches(@ForAll Random random) {
    String scan = List.of("$..*", "$..[0]", "$..[-1]", "$..[1:]").get(random.nextInt(4));
    String rest = List.of(".a", ".*", "[0]", ".a.b", "..a", "..*.b").get(random.nextInt(6));
    Functions.Bound call = Functions.bind(List.of(), "json_path", "", scan + rest);
    for (int row = 0; row < 3; row++) {
      String json = new RandomJson(random).object(4).toString();
      assertThat(call.on(json))
          .as("%s%s of %s", scan, rest, json)
          .isEqualTo(text("json_path", text("json_path", json, scan), "$[*]" + rest));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "$..sum(), needs a name",
    "$[?(1 in @..*.a)], must end after",
    "$.l[?(@.a in $.b..[0].a)].c, must end after"
  })
  void aScanThatJaywayWouldGetWrongIsAFaultOfTheCall(String path, String cause) {
    assertThatThrownBy(() -> text("try_json_path", "[1]", path))
        .isInstanceOf(CallException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void anObjectThatJaywayCannotTestIsAFaultOfTheData() {
    assertThat(text("try_json_path", "[{\"x\":{}}]", "$[?(@.x empty true)]")).isNull();
  }
}
