package dev.sameshape.function;

import static dev.sameshape.function.Functions.call;
import static dev.sameshape.function.Functions.list;
import static dev.sameshape.function.Functions.text;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.Wrapping;
import dev.sameshape.tree.DataException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Documents at and past the limits, for {@link LimitsTest}. */
final class Extremes {
  private static final String KEEP_THE_REST =
      """
      {"semImpl": {"document": {"impl": {"extendInfo": "rest", "closed": true},
        "props": {"x": {"path": "..x", "isArr": true, "unique": true}}}}}""";

  private static final String HIDE_ONE =
      """
      {"ignore": "..x", "extendInfo": "rest", "props": {"all": {"path": "a"}}}""";

  private Extremes() {}

  public static void main(String[] args) {
    switch (args[0]) {
      case "refused" -> refused();
      case "oversized" -> refuses("128 MiB", "xml_to_json", (Object) new byte[(128 << 20) + 1]);
      case "deepest" -> deepest();
      case "widest" -> widest();
      case "longest" -> longest();
      case "endless" -> endless();
      case "overflowing" -> overflowing();
      case "shared" -> shared();
      case "bombs" -> bombs();
      case "wrapped" -> wrapped();
      default -> throw new IllegalArgumentException(args[0]);
    }
    System.out.println(args[0] + " held");
  }

  private static void refuses(String limit, String function, Object... arguments) {
    assertThatThrownBy(() -> call(function, arguments))
        .isInstanceOf(DataException.class)
        .hasMessageContaining(limit);
  }

  private static void refused() {
    refuses("limit of 256 levels", "xml_to_json", "<a>".repeat(1_000_000));
    refuses("limit of 256 levels", "xml_to_json", "<!DOCTYPE a []>" + "<a>".repeat(257));
    refuses("limit of 1000 levels", "json_normalize", "[".repeat(1_000_000), "");
    refuses("limit of 1000 levels", "json_get", "{\"skipped\":" + "[".repeat(1000), "a");

    String growth = "16 MiB plus 20 times";
    for (String seed : List.of("lol", "", "<i/>", "<!---->")) {
      String laughs =
          "<!DOCTYPE r [<!ENTITY e0 '"
              + seed
              + "'>"
              + each(12, i -> "<!ENTITY e" + (i + 1) + " '" + ("&e" + i + ";").repeat(10) + "'>");
      refuses(growth, "xml_to_json", laughs + "]><r>&e12;</r>");
      refuses(growth, "xml_to_json", laughs + "]><r a='&e12;'/>");
      if (!seed.startsWith("<")) {
        refuses(growth, "xml_to_json", laughs + "<!ATTLIST r a CDATA '&e12;'>]><r/>");
      }
    }
    String big = "x".repeat(100_000);
    refuses(
        growth,
        "xml_to_json",
        "<!DOCTYPE r [<!ENTITY e '" + big + "'>]><r>" + "&e;".repeat(50_000) + "</r>");
    refuses(growth, "xml_to_json", "<a>x".repeat(250) + big + "</a>".repeat(250));

    String nested = "{\"a\":".repeat(999) + "\"" + big.repeat(12) + "\"" + "}".repeat(999);
    refuses("1 GiB", "json_get", nested, "..a.list()");
    refuses("1 GiB", "json_get_all", nested, "..a");
    refuses(
        "1 GiB",
        "json_explode",
        "{\"p\":\"" + big + "\",\"i\":[" + "0,".repeat(20_000) + "0]}",
        "i",
        "^.p");
  }

  private static void bombs() {
    byte[] bomb = Wrapping.gzip(new byte[1 << 20], 600);
    refuses("128 MiB", "gunzip", (Object) bomb);
    refuses(
        "128 MiB", "json_get", "{\"d\":\"" + Wrapping.base64(bomb) + "\"}", "d.base64().gunzip()");
    String small = Wrapping.quoted(Wrapping.base64(Wrapping.gzip(new byte[1 << 20], 30)));
    refuses(
        "128 MiB",
        "json_get_all",
        "[" + (small + ",").repeat(99) + small + "]",
        "$.base64().gunzip().path()");
    refuses("128 MiB", "json_get", inStrings(100, "x".repeat(4 << 20)), "$" + ".a".repeat(101));
    String xml = "x".repeat(4 << 20);
    for (int i = 0; i < 100; i++) {
      xml = "<a>" + xml.replace("&", "&amp;").replace("<", "&lt;") + "</a>";
    }
    refuses("128 MiB", "xml_get", xml, "$" + ".a".repeat(101));
    refuses(
        "128 MiB",
        "xml_explode",
        "<a>".repeat(250) + "x".repeat(1 << 20) + "</a>".repeat(250),
        "$..a.markup().key()");
  }

  /** Objects in strings in objects, with escapes that do not double from level to level. */
  private static String inStrings(int levels, String text) {
    String json = "{\"a\":\"" + text + "\"}";
    for (int i = 0; i < levels; i++) {
      json = "{\"a\":\"" + json.replace("\\", "\\u005c").replace("\"", "\\u0022") + "\"}";
    }
    return json;
  }

  /** Many strings to open, deep in a document and in each other, and a long table. */
  private static void wrapped() {
    assertThat(text("json_get", inStrings(150, "x"), "$" + ".a".repeat(151))).isEqualTo("x");
    int count = 300_000;
    String items = each(count, i -> "{\"e\":\"{\\\"n\\\":" + i + "}\",\"t\":\"[no] [text]\"},");
    String deep = "[".repeat(990) + items + "{}" + "]".repeat(990);
    assertThat(list("json_get_all", deep, "$.*.n")).hasSize(count).last().isEqualTo("299999");
    String xml = "<r>" + "<i><b/></i>".repeat(count) + "</r>";
    assertThat(list("xml_explode", xml, "r.i", "@.markup()")).hasSize(count);
    assertThat(text("json_get", "\"" + "k&".repeat(count) + "z=1\"", "$.form().z")).isEqualTo("1");
    assertThat(list("json_get_all", "{\"n\":1}".repeat(count), "n")).hasSize(count);
    assertThat(
            list(
                "contract_rows", "n\n" + "1\n".repeat(count), contract("'format':'csv'", "'n':{}")))
        .hasSize(count);
  }

  private static void deepest() {
    String xml = "<a><b/><a/>".repeat(255) + "</a>".repeat(255);
    assertThat(text("xml_to_json", xml, "a.a, b")).hasSizeGreaterThan(xml.length());
    assertThat(text("xml_to_json", xml, "a", Map.of("style", "org.json"))).startsWith("{\"a\":[");
    for (String json :
        List.of(
            "{\"a\":".repeat(999) + "{\"x\":1,\"y\":2}" + "}".repeat(999),
            "{\"a\":" + "[".repeat(998) + "{\"x\":1,\"y\":2}" + "]".repeat(998) + "}")) {
      assertThat(text("json_normalize", json, "")).isEqualTo(json);
      assertThat(text("json_get", json, "..x")).isEqualTo("1");
      assertThat(text("json_path", json, "$..x")).isEqualTo("[1]");
      assertThat(text("json_path", json, "$")).isEqualTo("[" + json + "]");
      assertThat(list("json_missing", json, "a.z")).hasSize(1);
      assertThat(text("json_map", json, KEEP_THE_REST))
          .contains("\"y\":2")
          .doesNotContain("\"x\":1");
      for (String top : List.of("{\"a\":", "{\"old\":")) {
        String hidden = text("json_map", top + json.substring(5), HIDE_ONE).replace("\\", "");
        assertThat(hidden).contains("\"y\":2").doesNotContain("\"x\"");
      }
      assertThat(text("json_path", json, "$..*.x")).isEqualTo("[1]");
      assertThat(text("json_path", json, "$..[?(@.x == 1)].y")).isEqualTo("[2]");
      assertThat(list("json_explode", json, "..x", "@.path()")).hasSize(1);
    }
  }

  private static void widest() {
    String siblings = "<r><id>7</id>" + "<i>1</i>".repeat(1_000_000) + "</r>";
    assertThat(text("xml_to_json", siblings, "r.i")).hasSizeGreaterThan(4_000_000);
    for (String prolog : List.of("", "<!DOCTYPE r []>")) {
      String attributes = prolog + "<r" + each(100_000, i -> " a" + i + "='1'") + "/>";
      assertThat(text("xml_to_json", attributes)).contains("\"_a99999\":\"1\"");
    }
    String names = "<r>" + each(100_000, i -> "<p:n" + i + "/><n" + i + "/>") + "<id>7</id></r>";
    assertThat(list("xml_explode", names, "r.*", "^.id", "$..id")).hasSize(200_001);
    String colliding = "<r>" + each(1 << 17, i -> "<" + collidingName(i) + "/>") + "</r>";
    String json = text("xml_to_json", colliding);
    assertThat(list("json_explode", json, "r.*", "@.key()")).hasSize(1 << 17);
    String records = "[" + each(200_000, i -> "{\"x\":" + i + ",\"y\":0},") + "{}]";
    assertThat(list("contract_check", records, KEEP_THE_REST)).hasSize(200_000);
    assertThat(list("json_missing", records, "z")).hasSize(200_001);
  }

  /** On a fresh heap: G1 never moves a large array, so what others left may leave it no room. */
  private static void longest() {
    assertThat(text("xml_error", "<r>" + "x".repeat(50_000_000) + "</r>")).isNull();
  }

  /** A contract whose output is over the limit reports that, and gives no part of it. */
  private static void overflowing() {
    String order = "{'O':{'I':[" + "{'Sku':'ABCDEFGHIJKLMNOPQR'},".repeat(15_000) + "{}]}}";
    String payload = order.replace('\'', '"');
    for (String contract :
        List.of(
            contract("'records':'O.I'", "'s':{'path':'^O..Sku'}"),
            contract("'records':'O.I'", "'s':{'path':'^O..Sku','isArr':true}"),
            contract("", "'i':{'path':'O.I','isArr':true,'props':{'s':{'path':'^O..Sku'}}}"))) {
      assertThat(list("contract_check", payload, contract)).last().asString().contains("1 GiB");
      assertThat(list("contract_rows", payload, contract))
          .singleElement()
          .asString()
          .contains("1 GiB");
      assertThat(text("try_json_map", payload, contract)).isNull();
    }
  }

  /** Many rows that each read what they all share. */
  private static void shared() {
    int count = 300_000;
    String keyed =
        "{\"d\":{" + each(count, i -> "\"k" + i + "\":{\"x\":1},") + "\"z\":{\"y\":\"2\"}}}";
    String listed =
        "{\"d\":{\"b\":["
            + "\"\",".repeat(count)
            + "\"\"],\"i\":["
            + "{\"x\":1},".repeat(count)
            + "{\"y\":2}]}}";
    for (String props :
        List.of(
            "'v':{'path':'^.gone','required':true}",
            "'v':{'path':'^','props':{'y':{'path':'..y'},'z':{'path':'z.y'},'g':{'required':true}}}",
            "'v':{'path':'$','props':{'y':{'path':'..y'}}}")) {
      assertThat(list("contract_rows", keyed, contract("'records':'d.*'", props)))
          .hasSize(count + 1);
    }
    assertThat(
            list(
                "contract_rows",
                listed,
                contract("'records':'d.i'", "'v':{'path':['^.b','$.d.i','x','y']}")))
        .hasSize(count + 1);
    assertThat(
            list(
                "json_explode",
                listed,
                "d.i[?($.d.i.x == 2 || ^.b == 'no' || $.d == 'no' || @.y)]"))
        .hasSize(1);
  }

  private static String contract(String impl, String props) {
    return ("{'semImpl':{'document':{'impl':{" + impl + "},'props':{" + props + "}}}}")
        .replace('\'', '"');
  }

  /** Names that all have one String hash code. */
  private static String collidingName(int number) {
    return each(17, bit -> (number >> bit & 1) == 0 ? "Aa" : "BB");
  }

  /** A million documents with ever-new names, in a heap that could not hold the names. */
  private static void endless() {
    Functions.Bound xml = Functions.bind(List.of(), "xml_to_json", "", "r.i");
    Functions.Bound json = Functions.bind(List.of(), "json_get", "", "r.i.list()");
    for (int i = 0; i < 1_000_000; i++) {
      String name = "a-name-that-is-new-" + i;
      Object converted =
          xml.on("<r xmlns:p='" + name + "' " + name + "='1'><p:" + name + "/><i>1</i></r>");
      assertThat(json.on(converted)).isEqualTo("[\"1\"]");
    }
  }

  private static String each(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining());
  }
}
