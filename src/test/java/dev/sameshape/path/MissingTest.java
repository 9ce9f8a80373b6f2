package dev.sameshape.path;

import static dev.sameshape.Wrapping.quoted;
import static dev.sameshape.contract.Inline.json;
import static dev.sameshape.function.Functions.list;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sameshape.RandomJson;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** {@code json_missing} agrees with {@code json_get_all}, and so with {@code json_get}. */
class MissingTest {
  /** A copy in which some containers are strings, or the text beside an attribute. */
  private static JsonNode wrapped(JsonNode node, Random random) {
    JsonNode copy = node.deepCopy();
    if (copy instanceof ObjectNode object) {
      object.remove("_VALUE");
      List.copyOf(object.properties())
          .forEach(member -> object.set(member.getKey(), wrapped(member.getValue(), random)));
    } else if (copy instanceof ArrayNode array) {
      for (int i = 0; i < array.size(); i++) {
        array.set(i, wrapped(node.get(i), random));
      }
    }
    JsonNodeFactory nodes = JsonNodeFactory.instance;
    return switch (node.isContainerNode() ? random.nextInt(4) : 0) {
      case 1 -> nodes.textNode(copy.toString());
      case 2 -> nodes.objectNode().put("_x", "1").put("_VALUE", copy.toString());
      default -> copy;
    };
  }

  private static boolean isBlank(Object value) {
    return value == null || value.toString().isBlank();
  }

  @Test
  void aPlaceIsMissingJustWhereNoValueIsFound() {
    int filled = 0;
    int places = 0;
    for (int seed = 0; seed < 8000; seed++) {
      Random random = new Random(seed);
      RandomJson source = new RandomJson(random);
      String document = wrapped(source.object(4), random).toString();
      String names = "$." + source.name() + (seed % 2 == 0 ? "" : "." + source.name());
      String path = seed % 3 > 0 ? names : names + "[*]." + source.name();
      String about = path + " in " + document;
      List<Object> values = list("json_get_all", document, path);
      List<Object> missing = list("json_missing", document, path);
      if (missing.isEmpty()) {
        assertThat(values).as(about).noneMatch(MissingTest::isBlank);
        assertThat(values.isEmpty() && !path.contains("*")).as(about).isFalse();
        filled += values.size();
      }
      // No index reaches into the text beside an attribute. Any other place reads back.
      for (Object place : missing) {
        if (!document.contains("_VALUE") || !place.toString().matches(".*\\[\\d.*")) {
          assertThat(list("json_get_all", document, place))
              .as("%s of %s", place, about)
              .allMatch(value -> isBlank(value) || List.of("[]", "{}").contains(value));
          places++;
        }
      }
    }
    assertThat(filled).isGreaterThan(1000);
    assertThat(places).isGreaterThan(3000);
  }

  @Test
  void placesReachIntoStringsAndThroughDecodings() {
    String items = quoted("[{\"b\":1},{},[{\"b\":\" \"}]]");
    assertThat(list("json_missing", "{\"a\":{\"_x\":1,\"_VALUE\":" + items + "}}", "a.b"))
        .containsExactly("$.a[1].b", "$.a[2][0].b");
    assertThat(list("json_missing", json("{'q':['a=1','b=2',null]}"), "q.form().a"))
        .containsExactly("$.q[1].form().a", "$.q[2].form().a");
    assertThat(list("json_missing", json("{'v':'!'}"), "v.base64()[*].a"))
        .containsExactly("$.v.base64()[*].a");
    String xml = quoted("<r xmlns:n='u'><n:t>1</n:t></r>");
    assertThat(list("json_missing", "{\"x\":" + xml + "}", "x.r.n:t, x.r.m:t"))
        .containsExactly("$.x.r.m:t");
  }
}
