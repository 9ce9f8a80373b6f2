package dev.sameshape.function.payload;

import static dev.sameshape.function.Declaration.GIVES_NULL;
import static dev.sameshape.function.Declaration.function;
import static dev.sameshape.function.Parameter.document;
import static dev.sameshape.function.Parameter.list;
import static dev.sameshape.function.Parameter.options;

import dev.sameshape.bytes.ByteBuilder;
import dev.sameshape.bytes.Bytes;
import dev.sameshape.format.Document;
import dev.sameshape.format.DocumentReader;
import dev.sameshape.format.Format;
import dev.sameshape.format.Gzip;
import dev.sameshape.format.ReadOptions;
import dev.sameshape.format.SharedReader;
import dev.sameshape.format.csv.CsvOptions;
import dev.sameshape.format.json.JsonWriter;
import dev.sameshape.format.scan.Selection;
import dev.sameshape.function.Call;
import dev.sameshape.function.Compiled;
import dev.sameshape.function.Parameter;
import dev.sameshape.function.Reads;
import dev.sameshape.function.Row;
import dev.sameshape.function.ScalarFunction.Evaluator;
import dev.sameshape.function.SqlFunction;
import dev.sameshape.normalize.Reshaper;
import dev.sameshape.normalize.Shape;
import dev.sameshape.path.PathList;
import dev.sameshape.tree.DataException;
import dev.sameshape.tree.Limits;
import dev.sameshape.value.Options;
import dev.sameshape.value.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that convert, normalize and check whole documents. */
final class DocumentFunctions {
  static final List<SqlFunction> ALL =
      Arrays.asList(
          function("xml_to_json", document("xml"), list("forceArrayKeys").optional(), options())
              .reads(Reads.DOCUMENT)
              .summary("Converts XML to JSON in which the given keys are always arrays.")
              .details(
                  "Every value stays a string. An attribute is _name, and text beside attributes"
                      + " is _VALUE. A rule that names a parent (Items.Item) gives [] for zero"
                      + " members. Options: forceObjectKeys, forceTextKeys, otherRepeats,"
                      + " attributePrefix, valueTag, keepPrefixes, ignoreNamespace,"
                      + " ignoreSurroundingSpaces, style.")
              .example(
                  "SELECT xml_to_json('<Items><Item qty=\"2\">007</Item></Items>', 'Items.Item')",
                  "{\"Items\":{\"Item\":[{\"_qty\":\"2\",\"_VALUE\":\"007\"}]}}")
              .example("SELECT xml_to_json('<Items/>', 'Items.Item')", "{\"Items\":{\"Item\":[]}}")
              .example(
                  "SELECT xml_to_json('<t>CO<sub>2</sub></t>', '', map('forceTextKeys', 't'))",
                  "{\"t\":\"CO2\"}")
              .findBadRowsWith("xml_error")
              .orTry(GIVES_NULL, "SELECT try_xml_to_json('<Items><Item>')", "NULL")
              .scalar(Type.STRING, call -> reshape(call, Format.XML)),
          function("json_normalize", document("json"), list("forceArrayKeys"), options())
              .reads(Reads.DOCUMENT)
              .summary("Rewrites JSON so that the given keys are always arrays.")
              .details(
                  "It applies the rules of xml_to_json to JSON that has already landed. Numbers"
                      + " keep their spelling. Options: forceObjectKeys, otherRepeats, valueTag.")
              .example(
                  "SELECT json_normalize('{\"Items\": {\"Item\": {\"price\": 1.10}}}', 'Items.Item')",
                  "{\"Items\":{\"Item\":[{\"price\":1.10}]}}")
              .findBadRowsWith("json_error")
              .orTry(GIVES_NULL, "SELECT try_json_normalize('{\"Items\":', 'Items.Item')", "NULL")
              .scalar(Type.STRING, call -> reshape(call, Format.JSON)),
          function("csv_to_json", document("text"), options())
              .reads(Reads.DOCUMENT)
              .summary("Converts a flat file to a JSON array, with an object for each row.")
              .details(
                  "The keys are the header's names, and every value is a string. A file that could be read in two ways is an error, which names the option that settles it. Options: delimiter, quote, escape, header, footer, footerStart, textMark, encoding, and columns, the names by which to know the header.")
              .example(
                  "SELECT csv_to_json(concat('sku|qty', chr(10), '007|2'))",
                  "[{\"sku\":\"007\",\"qty\":\"2\"}]")
              .orTry(
                  GIVES_NULL, "SELECT try_csv_to_json('sku,qty', map('columns', 'price'))", "NULL")
              .scalar(Type.STRING, DocumentFunctions::flatFile),
          function("gunzip", Parameter.binary("bytes"))
              .reads(Reads.DOCUMENT)
              .summary("Gives the text that gzip bytes hold.")
              .details(
                  "The text is UTF-8, or in the encoding that its byte order mark or XML declaration names, and at most 128 MiB. Bytes after the gzip data are an error, unless they are zeros. For base64 in a document, a path has the steps .base64().gunzip().")
              .example(
                  "SELECT gunzip(unbase64('H4sIAAAAAAACA6tWylOyUnqyc65SLQCH1kpVCwAAAA=='))",
                  "{\"n\":\"九\"}")
              .orTry(GIVES_NULL, "SELECT try_gunzip(unbase64('H4sIAAAA'))", "NULL")
              .scalar(Type.STRING, call -> DocumentFunctions::gunzip),
          function("xml_error", document("xml"), options())
              .summary("Says why a document cannot be read as XML; NULL when it can.")
              .details(
                  "With the option strict, HTML's entities, raw control characters and a surrogate pair as two references are faults too.")
              .example(
                  "SELECT xml_error('<Item><Sku>A</Item>')",
                  "malformed XML at line 1, column 13: expected </Sku> but found </Item>")
              .scalar(Type.STRING, call -> error(call, Format.XML)),
          function("json_error", document("json"), options())
              .summary("Says why a document cannot be read as JSON; NULL when it can.")
              .details(
                  "With the option strict, three more things are faults: JSON as Python and JavaScript write it, a stray backslash, and several documents in a row.")
              .example(
                  "SELECT json_error('{\"a\": 1,}')",
                  "malformed JSON at line 1, column 9: expected a key in double quotes but found"
                      + " '}'")
              .scalar(Type.STRING, call -> error(call, Format.JSON)));

  private DocumentFunctions() {}

  private static Evaluator reshape(Call call, Format format) {
    Compiled<Shape> shapes =
        new Compiled<>(call, row -> Shape.of(format, row.get(1), row.options(2)));
    Reshaper reshaper = new Reshaper();
    return row -> {
      Document document = row.document();
      return document == null ? null : reshaper.reshape(document, shapes.of(row));
    };
  }

  private static Evaluator flatFile(Call call) {
    Compiled<ReadOptions> tables = new Compiled<>(call, row -> tableOptions(row.options(1)));
    DocumentReader reader = new DocumentReader();
    ByteBuilder out = Limits.newBuffer();
    return row -> {
      Document text = row.document();
      if (text == null || !reader.read(text, tables.of(row))) {
        return null;
      }
      out.reset(text.bytes().length());
      return JsonWriter.text(reader.tree(), reader.tree().root(), out);
    };
  }

  private static ReadOptions tableOptions(Map<String, String> given) {
    List<String> names = new ArrayList<>(CsvOptions.NAMES);
    names.add("columns");
    Options options = new Options(given, names);
    CsvOptions table = CsvOptions.DEFAULT;
    for (String name : CsvOptions.NAMES) {
      table = options.has(name) ? table.with(name, options.text(name, "")) : table;
    }
    return ReadOptions.of(Format.CSV)
        .with(table.withColumns(PathList.entries(options.text("columns", ""))));
  }

  private static @Nullable Bytes gunzip(Row row) {
    Bytes packed = row.bytes(0);
    return packed == null || packed.length() == 0 ? null : Gzip.text(packed, 0);
  }

  private static ReadOptions errorOptions(Format format, Map<String, String> given) {
    boolean strict =
        new Options(given, Collections.singletonList("strict")).isTrue("strict", false);
    ReadOptions buildingNothing = ReadOptions.of(format).with(new Selection());
    return strict ? buildingNothing.strict() : buildingNothing;
  }

  private static Evaluator error(Call call, Format format) {
    SharedReader reader = new SharedReader();
    Compiled<ReadOptions> options =
        new Compiled<>(call, row -> errorOptions(format, row.options(1)));
    return row -> {
      Document document = row.document();
      try {
        return document == null ? null : reader.read(document, options.of(row), tree -> null);
      } catch (DataException unreadable) {
        return Bytes.of(String.valueOf(unreadable.getMessage()));
      }
    };
  }
}
