package dev.sameshape.it.spark;

import static dev.sameshape.it.Sql.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.sameshape.it.Engine;
import dev.sameshape.it.Inline;
import dev.sameshape.it.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIf;

/** {@code SameShape.register} and the {@code spark.udf} classes, in a session with no extension. */
@DisabledIf("dev.sameshape.it.spark.Spark#isNative")
class LiveSessionTest {
  private final Spark spark = (Spark) Engine.get();
  private final SparkSession session = spark.session().newSession();

  @Test
  void registerLetsColumnPruningReachATableFunction() throws Exception {
    String table = spark.table("doc STRING", List.of(row("[1]")));
    register();
    assertThat(
            lines(
                    "EXPLAIN SELECT item FROM %s LATERAL VIEW json_explode(doc, '$') x"
                        .formatted(table))
                .get(0))
        .contains("reading [item]");
  }

  @Test
  void registerAddsEveryKindOfFunction() throws Exception {
    String table = spark.table("doc STRING", List.of(row("<r><a>1</a><a>2</a></r>")));
    assertThatThrownBy(() -> lines("SELECT xml_to_json('<r/>')"))
        .hasMessageContaining("xml_to_json");

    register();
    register();

    assertThat(lines("SELECT xml_to_json(doc) FROM " + table))
        .containsExactly("{\"r\":{\"a\":[\"1\",\"2\"]}}");
    assertThat(lines("SELECT x.* FROM " + table + " LATERAL VIEW xml_explode(doc, 'r.a') x"))
        .containsExactly("0\t1", "1\t2");
    assertThat(lines("SELECT * FROM json_explode('[5]', '$')")).containsExactly("0\t5");
    assertThat(lines("SELECT json_get(xml_profile(doc), 'documents') FROM " + table))
        .containsExactly("1");
  }

  @Test
  void taskFailureKeepsItsMessage() throws Exception {
    register();

    assertThatThrownBy(() -> lines("SELECT xml_to_json(concat('<a>', id)) FROM range(1)"))
        .hasMessageContaining("xml_to_json: malformed XML");
  }

  @Test
  void plainFunctionsTakeTextBinaryAndArrays() throws Exception {
    String xml = "<r><a>1</a></r>";
    String table =
        spark.table(
            "doc STRING, raw BINARY", List.of(row(null, null), row(xml, xml.getBytes(UTF_8))));
    for (String name : List.of("XmlToJson", "JsonNormalize", "JsonGet")) {
      session.udf().register(name, plainFunction(name), DataTypes.StringType);
    }
    String query =
        """
        SELECT XmlToJson(doc, 'a'), JsonNormalize(XmlToJson(raw, NULL), array('a')),
               JsonGet(XmlToJson(raw, 'r'), 'r.a')
        FROM %s""";

    assertThat(lines(query.formatted(table)))
        .containsExactly("NULL\tNULL\tNULL", "{\"r\":{\"a\":[\"1\"]}}\t{\"r\":{\"a\":[\"1\"]}}\t1");
    assertThatThrownBy(() -> lines("SELECT JsonGet(1, 'a') FROM " + table))
        .hasStackTraceContaining("json_get: argument 1");
  }

  @Test
  void plainJsonMapSeesAnEditInTheNextQuery() throws Exception {
    Path folder = Engine.newFolder("contracts");
    String table = spark.table("doc STRING", List.of(row("{\"a\":1,\"b\":2}")));
    session.udf().register("JsonMap", plainFunction("JsonMap"), DataTypes.StringType);
    session.conf().set(spark.contractsSetting(), folder.toUri().toString());

    for (String path : List.of("a", "b")) {
      Files.writeString(folder.resolve("Plain.json"), Inline.reading(path));
      String expected = path.equals("a") ? "{\"v\":\"1\"}" : "{\"v\":\"2\"}";

      assertThat(lines("SELECT JsonMap(doc, 'Plain') FROM " + table)).containsExactly(expected);
      // The driver itself evaluates a query over VALUES.
      assertThat(lines("SELECT JsonMap(doc, 'Plain') FROM VALUES ('{\"a\":1,\"b\":2}') t(doc)"))
          .containsExactly(expected);
    }
  }

  @Test
  void threadsMayShareOneExpression() throws Exception {
    register();
    Project plan =
        (Project)
            session
                .sql("SELECT xml_to_json(doc, 'a') FROM VALUES ('') t(doc)")
                .queryExecution()
                .analyzed();
    Expression call = ((Expression) plan.projectList().head()).children().head();
    Expression shared =
        call.mapChildren(
            child -> child.foldable() ? child : new BoundReference(0, DataTypes.StringType, true));

    assertRightInEveryThread(
        i -> {
          InternalRow row = new GenericInternalRow(new Object[] {UTF8String.fromString(xml(i))});
          return shared.eval(row).toString();
        });
  }

  @Test
  void threadsMayShareOnePlainFunction() throws Exception {
    UDF2<Object, Object, String> shared = plainFunction("XmlToJson");

    assertRightInEveryThread(
        i -> {
          try {
            return shared.call(xml(i), "a");
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        });
  }

  @Test
  void manyTasksGetTheirOwnResults() throws Exception {
    register();
    String query =
        """
        SELECT count_if(json_get(xml_to_json(concat('<a>', id, '</a>')), 'a') = CAST(id AS STRING))
        FROM range(0, 100000, 1, 8)""";

    assertThat(lines(query)).containsExactly("100000");
  }

  private static String xml(int i) {
    return "<a>" + String.valueOf(i).repeat(i % 50 + 1) + "</a>";
  }

  private static void assertRightInEveryThread(IntFunction<String> convert) {
    Runnable work =
        () -> {
          for (int i = 0; i < 20_000; i++) {
            assertThat(convert.apply(i))
                .isEqualTo(xml(i).replace("<a>", "{\"a\":[\"").replace("</a>", "\"]}"));
          }
        };
    IntStream.range(0, 4)
        .mapToObj(n -> CompletableFuture.runAsync(work, task -> new Thread(task).start()))
        .toList()
        .forEach(CompletableFuture::join);
  }

  private void register() throws ReflectiveOperationException {
    load("SameShape").getMethod("register", SparkSession.class).invoke(null, session);
  }

  @SuppressWarnings("unchecked")
  private UDF2<Object, Object, String> plainFunction(String name)
      throws ReflectiveOperationException {
    return (UDF2<Object, Object, String>) load("udf." + name).getConstructor().newInstance();
  }

  /** A class of the jar that ADD JAR gave the session. */
  private Class<?> load(String name) throws ClassNotFoundException {
    return session.sharedState().jarClassLoader().loadClass("dev.sameshape.spark." + name);
  }

  private List<String> lines(String query) {
    return Sql.lines(Spark.rows(session.sql(query)));
  }
}
