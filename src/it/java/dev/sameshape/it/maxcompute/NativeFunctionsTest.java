package dev.sameshape.it.maxcompute;

import static dev.sameshape.it.Inline.contract;
import static dev.sameshape.it.Sql.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.odps.data.Binary;
import com.aliyun.odps.data.SimpleStruct;
import com.aliyun.odps.data.Varchar;
import com.aliyun.odps.io.Text;
import com.aliyun.odps.io.Writable;
import com.aliyun.odps.type.StructTypeInfo;
import com.aliyun.odps.type.TypeInfoParser;
import com.aliyun.odps.udf.Aggregator;
import com.aliyun.odps.udf.UDF;
import com.aliyun.odps.udf.annotation.UdfProperty;
import com.aliyun.odps.udf.local.runner.BaseRunner;
import dev.sameshape.it.Product;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class NativeFunctionsTest {
  private final LocalRunner project;

  NativeFunctionsTest() throws Exception {
    project = new LocalRunner(Product.ROOT.resolve("test-resources/contracts"));
  }

  private static Object[] call(Object... arguments) {
    return arguments;
  }

  /** The control: were there no sandbox, this would pass. */
  public static final class FileExists extends UDF {
    public Boolean evaluate(String file) {
      return new File(file).exists();
    }
  }

  @Test
  void theSandboxIsOnAndHadoopIsAbsent() {
    assertThatThrownBy(() -> project.runner(new FileExists()).feed(call("absent.txt")))
        .rootCause()
        .isInstanceOf(SecurityException.class);
    assertThatThrownBy(() -> Class.forName("org.apache.hadoop.conf.Configuration"))
        .isInstanceOf(ClassNotFoundException.class);
  }

  @Test
  void everyFunctionRunsInTheSandbox() throws Exception {
    Object profile = project.value("xml_profile", "<a><b>1</b></a>");
    String sql = "INSERT INTO t SELECT a FROM s";
    assertThat(project.functions()).isNotEmpty();
    for (Product.Function function : Product.functions()) {
      List<Object> arguments = new ArrayList<>();
      for (String parameter : function.requiredParameters()) {
        arguments.add(
            switch (parameter) {
              case "xml" -> "<!DOCTYPE a [<!ENTITY e '1'>]><a>&e;</a>";
              case "json" -> "{\"a\":[1]}";
              case "payload" -> "{\"semtype\":\"AppVideo\",\"a\":[1]}";
              case "profile", "before", "after" -> profile;
              case "sql" -> function.name().contains("trino") ? "SELECT 1" : sql;
              case "semtype", "contract" ->
                  contract("\"a\":{\"isArr\":true,\"pattern\":\"\\\\d\"}");
              case "counts" -> List.of("1 payloads");
              case "problem" -> "";
              case "scripts", "jobs" -> List.of(sql);
              case "text" -> "a,b\n1,2";
              case "bytes" ->
                  new Binary(
                      Base64.getDecoder().decode("H4sIAAAAAAACA6tWylOyUnqyc65SLQCH1kpVCwAAAA=="));
              default -> "$.a";
            });
      }
      if (function.name().endsWith("sql_impact")) {
        arguments.add(Map.of("column", "s.a"));
      }
      project.run(function.name(), arguments.toArray());
      assertThat(
              project
                  .create(function.name())
                  .getClass()
                  .getAnnotation(UdfProperty.class)
                  .isDeterministic())
          .isTrue();
    }
  }

  @Test
  void anArgumentMayChangeFromRowToRow() throws Exception {
    String json = "{\"a\":1,\"b\":2}";
    assertThat(
            project.run(
                "json_get",
                call(json, "a"),
                call(json, "a"),
                call(json, "b"),
                call(null, "a"),
                call(json, null),
                call(json, "a")))
        .containsExactly(
            row("1"), row("1"), row("2"), row((Object) null), row((Object) null), row("1"));
  }

  @Test
  void aTableFunctionTakesAnyTextOrBinaryAfterANull() throws Exception {
    byte[] latin = "<?xml version='1.0' encoding='ISO-8859-1'?><a>é</a>".getBytes(ISO_8859_1);
    assertThat(
            project.run(
                "xml_explode",
                call(null, "a"),
                call(new Binary(latin), "a"),
                call(new Varchar("<a>书</a>"), "a")))
        .containsExactly(row(0, "é"), row(0, "书"));
    assertThat(project.error("xml_explode", 7L, "a")).contains("argument 1", "Long");
  }

  @Test
  void aListThatMaxComputeReusesIsReadAgain() throws Exception {
    List<String> keys = new ArrayList<>(List.of("a"));
    BaseRunner runner = project.runner(project.create("xml_to_json")).feed(call("<a>1</a>", keys));
    keys.set(0, "b");

    assertThat(runner.feed(call("<a>1</a>", keys)).yield())
        .containsExactly(call("{\"a\":[\"1\"]}"), call("{\"a\":\"1\"}"));
  }

  @Test
  void contractsComeFromResourcesAndAnUnknownSemtypeIsDataInAnyRow() throws Exception {
    String order = Files.readString(Product.ROOT.resolve("test-resources/mws/orders/one.xml"));
    List<List<Object>> rows =
        project.run(
            "contract_rows", call(order, "Order", "Ordres"), call(order, "Order", "MwsOrder"));

    assertThat(rows).hasSize(2);
    assertThat((String) rows.get(0).get(rows.get(0).size() - 1)).contains("\"rule\":\"semtype\"");
    assertThat(rows.get(1)).startsWith(0).endsWith("[]");
    assertThat(project.value("try_json_map", order, "Ordres")).isNull();
    assertThat(project.error("json_map", order, "Ordres")).contains("Ordres.json", "USING");
    assertThat(project.error("contract_rows", order, "Ordres")).contains("Ordres.json", "USING");
    assertThat(project.error("try_json_map", order, contract("\"v\":{\"pth\":\"a\"}")))
        .contains("pth");
  }

  @Test
  void typedFieldsAreTheTextThatCastAndFromJsonRead() throws Exception {
    String props =
        """
        "n": {"dataType": "Decimal(38,9)"}, "ok": {"dataType": "Boolean"}, "day": {"dataType": "Date"},
        "at": {"dataType": "Timestamp"},
        "parts": {"isArr": true, "props": {"n": {"dataType": "Decimal(12,2)"}, "ok": {"dataType": "Boolean"}, "at": {"dataType": "Timestamp"}}}""";
    String payload =
        """
        {"n": 1e-9, "ok": false, "day": "2017-01-19", "at": "2017-01-19T12:58:36.778Z",
         "parts": [{"n": "10.25", "ok": true, "at": "2017-01-19 00:00:00"}, {}]}""";

    assertThat(project.run("contract_rows", call(payload, contract(props))))
        .containsExactly(
            row(
                0,
                "0.000000001",
                "false",
                "2017-01-19",
                "2017-01-19 20:58:36.778",
                "[{\"n\":\"10.25\",\"ok\":true,\"at\":\"2017-01-19 00:00:00\"},{\"n\":null,\"ok\":null,\"at\":null}]",
                "[]"));
  }

  private static SimpleStruct noRows(String columns) {
    String type = "struct<col1:array<struct<" + columns + ">>>";
    return new SimpleStruct(
        (StructTypeInfo) TypeInfoParser.getTypeInfoFromTypeString(type), List.of(List.of()));
  }

  @Test
  void theCheckOfColumnsNamesTheFirstThatDiffers() throws Exception {
    SimpleStruct wanted = noRows("Id:string,n:decimal(12,2)");

    assertThat(project.value("assert_columns", "No.", noRows("id:string,n:decimal(12,2)"), wanted))
        .isEqualTo("ok");
    assertThat(project.error("assert_columns", "No.", noRows("id:string,n:decimal(12,1)"), wanted))
        .isEqualTo("No. Column 2 is n decimal(12,1), and should be n decimal(12,2).");
    assertThat(project.error("assert_columns", "No.", noRows("id:string"), wanted))
        .contains("Column 2 is absent");
  }

  @Test
  void aResultOverTheCellLimitIsAnErrorOrNullForTry() throws Exception {
    String quotes = "<r><a>1</a><a><b>" + "\"".repeat(5 << 20) + "</b></a></r>";

    assertThat(project.error("xml_to_json", quotes))
        .contains("xml_to_json: ", "10,485,7", "8 MB", "try_xml_to_json");
    assertThat(project.error("xml_explode", quotes, "r.a")).contains("xml_explode: ", "8 MB");
    assertThat(project.value("try_xml_to_json", quotes)).isNull();
    assertThat(project.run("try_xml_explode", call(quotes, "r.a"))).isEmpty();
    assertThat((String) project.value("xml_get", quotes, "r.a.b")).hasSize(5 << 20);
  }

  @Test
  void aProfileIsTheSameFromBinaryAndThroughAReusedBuffer() throws Exception {
    Object whole =
        project
            .run("xml_profile", call("<a>1</a>"), call((Object) null), call("<b>书</b>"))
            .get(0)
            .get(0);
    assertThat(
            project.run(
                "xml_profile",
                call(new Binary("<b>书</b>".getBytes(UTF_8))),
                call(new Binary("<a>1</a>".getBytes(UTF_8)))))
        .containsExactly(row(whole));

    Aggregator profile = (Aggregator) project.create("xml_profile");
    Writable total = profile.newBuffer();
    Writable received = profile.newBuffer();
    for (String document : List.of("<a>1</a>", "<b>书</b>")) {
      Writable part = profile.newBuffer();
      profile.iterate(part, new Writable[] {new Text(document)});
      ByteArrayOutputStream sent = new ByteArrayOutputStream();
      part.write(new DataOutputStream(sent));
      received.readFields(new DataInputStream(new ByteArrayInputStream(sent.toByteArray())));
      profile.merge(total, received);
    }
    assertThat(profile.terminate(total)).hasToString((String) whole);
  }
}
